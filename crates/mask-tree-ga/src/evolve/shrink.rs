//! The second stage of `best`: a search for smaller trees that still have no fault.
//!
//! The way to a smaller tree leads through faulty ones, so a few lineages trade faults against
//! size. A position that stays a fault weighs more and more, until mending it is worth a new
//! fault elsewhere. That keeps the lineages out of dead ends.

use serde::{Deserialize, Serialize};

use super::breeder::Breeder;
use super::member::Member;
use super::member::Variation::{self, *};
use crate::judge::Faults;
use crate::{Judge, Tree};

/// Each variation with its share in a hundred.
const MIX: [(usize, Variation); 13] = [
    (20, RewriteMask),
    (15, Divert),
    (15, Replace),
    (12, MoveRule),
    (10, Patch),
    (5, RewriteAction),
    (5, Loosen),
    (4, DropRule),
    (4, Turn),
    (4, BorrowRule),
    (2, Delete),
    (2, Swap),
    (2, Cross),
];

const LINEAGES: usize = 2;
/// What a fresh fault and a node cost.
const FAULT_COST: usize = 10;
const NODE_COST: usize = 15;
/// A child may have this many more nodes than the smallest tree without faults.
const SPARE_NODES: usize = 4;
/// One child in this many is the smallest tree with one check less.
const SIMPLIFY_EVERY: u64 = 50;
/// After this many children, each fault of each lineage weighs one more.
const RAISE_WEIGHTS_EVERY: u64 = 500;
/// After this many, a fifth of the added weight is forgotten.
const DECAY_WEIGHTS_EVERY: u64 = 20_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Shrink {
    pub smallest: Tree,
    pub lineages: Vec<Member>,
    /// The weight added to each place of the solved game, up to the last that has any.
    #[serde(rename = "pressure")]
    added_weights: Vec<u16>,
    children: u64,
    #[serde(skip)]
    scratch: Faults,
}

impl Shrink {
    pub fn new(solution: &Member) -> Self {
        Self {
            smallest: solution.tree.clone(),
            lineages: vec![solution.clone(); LINEAGES],
            added_weights: Vec::new(),
            children: 0,
            scratch: Faults::default(),
        }
    }

    pub fn trees(&self) -> Vec<&Tree> {
        self.lineages.iter().map(|member| &member.tree).collect()
    }

    /// Makes and judges one child.
    pub fn step(&mut self, judge: &Judge, breeder: &mut Breeder<'_>) {
        self.adjust_weights();
        if self.children.is_multiple_of(SIMPLIFY_EVERY) {
            self.simplify(judge, breeder);
        } else {
            self.breed(judge, breeder);
        }
    }

    /// Masks gather checks that play does not need, and those make a tree hard to read.
    fn simplify(&mut self, judge: &Judge, breeder: &mut Breeder<'_>) {
        if let Some(child) = breeder.loosen(&self.smallest)
            && judge.reaches(&child, breeder.settings.goal)
        {
            self.smallest = child;
        }
    }

    /// The child replaces its parent if it costs no more, or only a little.
    fn breed(&mut self, judge: &Judge, breeder: &mut Breeder<'_>) {
        let index = breeder.below(self.lineages.len());
        let parent = &self.lineages[index];
        let mate = &self.lineages[(index + 1) % self.lineages.len()].tree;
        let added_weights = &self.added_weights;
        let weight = |place| {
            FAULT_COST
                + added_weights
                    .get(place)
                    .map_or(0, |&added: &u16| added.into())
        };

        let mut allowance = parent.faults.iter().map(weight).sum::<usize>();
        allowance += parent.tree.nodes() * NODE_COST;
        // Now and then a slightly worse child is let through, as in annealing.
        while breeder.percent(60) {
            allowance += 2;
        }
        let most_nodes = (self.smallest.nodes() + SPARE_NODES).max(parent.tree.nodes());
        let most_nodes = most_nodes.min(allowance / NODE_COST);
        let child = breeder.retry(|breeder| {
            let mut child = parent.vary(&parent.tree, mate, &MIX, judge, breeder)?;
            while breeder.one_in(5) {
                child = parent.vary(&child, mate, &MIX, judge, breeder)?;
            }
            Some(child).filter(|child| child.nodes() <= most_nodes && *child != parent.tree)
        });
        let Some(child) = child else { return };

        let (goal, limit) = (breeder.settings.goal, allowance - child.nodes() * NODE_COST);
        if let Some(cost) = judge.find_faults(&child, goal, weight, limit, &mut self.scratch) {
            if cost == 0 && child.nodes() < self.smallest.nodes() {
                self.smallest = child.clone();
            }
            let member = &mut self.lineages[index];
            std::mem::swap(&mut member.faults, &mut self.scratch.places);
            (member.tree, member.fault_count) = (child, member.faults.count());
        }
    }

    fn adjust_weights(&mut self) {
        self.children = self.children.wrapping_add(1);
        if self.children.is_multiple_of(RAISE_WEIGHTS_EVERY) {
            for place in self.lineages.iter().flat_map(|member| member.faults.iter()) {
                self.added_weights
                    .resize(self.added_weights.len().max(place + 1), 0);
                self.added_weights[place] = self.added_weights[place].saturating_add(1);
            }
        }
        if self.children.is_multiple_of(DECAY_WEIGHTS_EVERY) {
            self.added_weights
                .iter_mut()
                .for_each(|added| *added -= added.div_ceil(5));
        }
    }
}
