//! The first stage of `best`: a steady-state population that evolves until a tree has no fault.

use serde::{Deserialize, Serialize};

use search_core::store::BitSet;

use super::breeder::Breeder;
use super::member::Member;
use super::member::Variation::{self, *};
use crate::{Judge, Tree};

/// Each variation with its share in a hundred children.
const MIX: [(usize, Variation); 11] = [
    (40, Patch),
    (15, Divert),
    (10, Loosen),
    (8, DropRule),
    (8, BorrowRule),
    (5, RewriteMask),
    (5, MoveRule),
    (3, RewriteAction),
    (3, Cross),
    (2, Delete),
    (1, Swap),
];

/// In choosing who dies, a fault weighs as much as this many nodes.
const NODES_PER_FAULT: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Reach {
    pub members: Vec<Member>,
}

impl Reach {
    /// A population of one random tree. It takes an evaluation.
    pub fn new(judge: &Judge, breeder: &mut Breeder<'_>) -> Self {
        let first = Member::judged(breeder.initial_tree(), judge, breeder.settings.goal);
        Self {
            members: vec![first],
        }
    }

    pub fn leader(&self) -> &Member {
        let rank = |member: &&Member| (member.fault_count, member.tree.nodes());
        self.members
            .iter()
            .min_by_key(rank)
            .unwrap_or(&self.members[0])
    }

    /// Makes and judges one tree.
    pub fn step(&mut self, judge: &Judge, breeder: &mut Breeder<'_>) {
        let goal = breeder.settings.goal;
        if self.members.len() < breeder.settings.population_size() {
            return self
                .members
                .push(Member::judged(breeder.initial_tree(), judge, goal));
        }
        let (parent, mate) = (self.lexicase(breeder), self.lexicase(breeder));
        let child = breeder.retry(|breeder| {
            let child = parent.vary(&parent.tree, &mate.tree, &MIX, judge, breeder);
            child.filter(|child| *child != parent.tree)
        });
        let child = child.unwrap_or_else(|| breeder.initial_tree());
        self.admit(Member::judged(child, judge, goal));
    }

    /// No two members keep the same faults, so the population stays diverse.
    fn admit(&mut self, child: Member) {
        let is_duplicate = |member: &&mut Member| {
            member.fault_count == child.fault_count && member.faults == child.faults
        };
        if let Some(duplicate) = self.members.iter_mut().find(is_duplicate) {
            if child.tree.nodes() <= duplicate.tree.nodes() {
                *duplicate = child;
            }
            return;
        }
        let cost =
            |member: &&mut Member| member.fault_count * NODES_PER_FAULT + member.tree.nodes();
        if let Some(worst) = self.members.iter_mut().max_by_key(cost) {
            *worst = child;
        }
    }

    /// Goes through the positions in random order, and keeps those who get each one right.
    /// Only a position on which they differ can part them, so only those are drawn.
    fn lexicase(&self, breeder: &mut Breeder<'_>) -> &Member {
        let mut left: Vec<_> = self.members.iter().collect();
        let mut disputed = BitSet::default();
        loop {
            let first = left[0];
            disputed.reset(first.faults.words().len() * 64);
            for other in &left[1..] {
                let pairs = first.faults.words().iter().zip(other.faults.words());
                for (word, (one, another)) in disputed.words_mut().iter_mut().zip(pairs) {
                    *word |= one ^ another;
                }
            }
            match breeder.any_of(&disputed) {
                Some(position) => left.retain(|member| !member.faults.contains(position)),
                None => return left[breeder.below(left.len())],
            }
        }
    }

    pub fn trees(&self) -> Vec<&Tree> {
        self.members.iter().map(|member| &member.tree).collect()
    }
}
