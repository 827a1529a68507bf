//! Which way a playout goes beyond the tree.

use search_core::rand::Rng;
use search_core::{Dice, Game, Sim};

/// Chooses the actions from a leaf to the end of a playout.
pub trait Rollout<G: Game> {
    /// One of the legal `actions`. `None` ends the playout in `state`.
    fn choose(
        &mut self,
        sim: &mut Sim<'_, G>,
        state: &G::State,
        actions: &[G::Action],
    ) -> Option<G::Action>;
}

/// Takes each legal action with the same chance.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomRollout;

impl<G: Game> Rollout<G> for RandomRollout {
    #[inline]
    fn choose(
        &mut self,
        sim: &mut Sim<'_, G>,
        _: &G::State,
        actions: &[G::Action],
    ) -> Option<G::Action> {
        actions.get(random_below(actions.len(), sim.rng())).copied()
    }
}

/// Its bias, of `count` in 2³², is not worth a rejection loop in the hottest place of the search.
#[inline]
fn random_below(count: usize, dice: &mut Dice) -> usize {
    ((u64::from(dice.next_u32()) * u64::from(count as u32)) >> 32) as usize
}
