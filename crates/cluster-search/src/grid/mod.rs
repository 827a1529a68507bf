//! The thesis's choices for grid games (5.1). Nothing here reads a rule or a name.

mod agent;
mod blocked_moves;
mod knowledge;
mod learner;
mod paths;
mod walker;

use search_core::grid::{Action, Glance, GridView};
use search_core::{Observe, Puzzle, Sim};

pub use agent::ClusterAgent;
pub use blocked_moves::SkipBlockedMoves;
pub(crate) use knowledge::Experience;
pub use learner::{Approach, GridMacros};
pub(crate) use walker::{MAX_PRESSES_A_CELL, judge};

use crate::Clustering;

/// Any puzzle that is played with GVGAI's actions and can be seen as a grid.
pub trait SeenAsGrid: Puzzle<Action = Action> + Observe<Glance> + Observe<GridView> {}

impl<G: Puzzle<Action = Action> + Observe<Glance> + Observe<GridView>> SeenAsGrid for G {}

/// Clusters states that differ only in the avatar's position (5.1.2).
///
/// It is incomplete, as published: with the avatar on the other side of a box, the same objects
/// can offer other moves, and those are never tried.
#[derive(Clone, Copy, Debug, Default)]
pub struct ObjectLayout;

impl<G: Puzzle + Observe<Glance>> Clustering<G> for ObjectLayout {
    /// The hash of the objects, and the avatar's type.
    type Id = (u64, Option<u16>);

    fn cluster_of(&mut self, sim: &Sim<'_, G>, state: &G::State) -> Self::Id {
        let seen = glance(sim, state);
        (seen.layout, seen.avatar.map(|avatar| avatar.kind))
    }
}

#[inline]
pub(crate) fn glance<G: Observe<Glance>>(sim: &Sim<'_, G>, state: &G::State) -> Glance {
    let mut glance = Glance::default();
    sim.observe(state, &mut glance);
    glance
}
