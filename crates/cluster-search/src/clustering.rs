//! Which states belong together (4.3.3).

use std::hash::Hash;

use search_core::{Puzzle, Sim};

/// Sorts states into clusters. A state's cluster must never change.
///
/// Only the first state to reach a cluster is expanded. The search is therefore complete only
/// if every state of a cluster has the same ways out.
///
/// Any function from a state to a hashable value is a clustering.
pub trait Clustering<G: Puzzle> {
    /// Names a cluster.
    type Id: Hash + Eq;

    /// The cluster of `state`.
    fn cluster_of(&mut self, sim: &Sim<'_, G>, state: &G::State) -> Self::Id;

    /// Forgets any clusters that it stores, for a new search.
    fn clear(&mut self) {}

    /// About how much memory those take.
    fn bytes(&self) -> usize {
        0
    }

    /// The search has failed. Returns whether this clustering is now finer, so that another search
    /// could succeed.
    fn drop_assumptions(&mut self) -> bool {
        false
    }
}

impl<G: Puzzle, Id: Hash + Eq, F: FnMut(&G::State) -> Id> Clustering<G> for F {
    type Id = Id;

    fn cluster_of(&mut self, _: &Sim<'_, G>, state: &G::State) -> Id {
        self(state)
    }
}
