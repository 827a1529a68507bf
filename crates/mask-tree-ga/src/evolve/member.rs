//! A judged tree in a population of `best`, and the ways it has children.

use serde::{Deserialize, Serialize};

use search_core::store::BitSet;

use super::breeder::Breeder;
use crate::judge::Faults;
use crate::{Goal, Judge, Tree};

/// Only the tree is stored. [`Member::judged`] gives the rest again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Member {
    pub tree: Tree,
    #[serde(skip)]
    pub faults: BitSet,
    #[serde(skip)]
    pub fault_count: usize,
}

#[derive(Clone, Copy)]
pub(super) enum Variation {
    Patch,
    Divert,
    /// Drops one rule and patches with another.
    Replace,
    RewriteMask,
    RewriteAction,
    Loosen,
    Delete,
    DropRule,
    MoveRule,
    Turn,
    Swap,
    BorrowRule,
    Cross,
}

impl Member {
    pub fn judged(tree: Tree, judge: &Judge, goal: Goal) -> Self {
        let mut faults = Faults::default();
        Self {
            fault_count: judge.all_faults(&tree, goal, &mut faults),
            faults: faults.places,
            tree,
        }
    }

    /// A child of `tree`, which is this member's tree or a variation of it.
    pub fn vary(
        &self,
        tree: &Tree,
        mate: &Tree,
        mix: &[(usize, Variation)],
        judge: &Judge,
        breeder: &mut Breeder<'_>,
    ) -> Option<Tree> {
        let fault = |breeder: &mut Breeder<'_>| Some(judge.view(breeder.any_of(&self.faults)?));
        match breeder.weighted(mix) {
            Variation::Patch => fault(breeder).and_then(|fault| breeder.patch(tree, fault)),
            Variation::Divert => fault(breeder).and_then(|fault| breeder.divert(tree, fault)),
            Variation::Replace => {
                let (fault, rest) = (fault(breeder)?, breeder.drop_rule(tree)?);
                breeder.patch(&rest, fault)
            }
            Variation::RewriteMask => breeder.rewrite_mask(tree),
            Variation::RewriteAction => breeder.rewrite_action(tree),
            Variation::Loosen => breeder.loosen(tree),
            Variation::Delete => breeder.delete(tree),
            Variation::DropRule => breeder.drop_rule(tree),
            Variation::MoveRule => breeder.move_rule(tree),
            Variation::Turn => breeder.turn(tree),
            Variation::Swap => breeder.swap(tree),
            Variation::BorrowRule => breeder.borrow_rule(tree, mate),
            Variation::Cross => breeder.cross(tree, mate),
        }
    }
}
