//! What the end of a playout is worth.

use search_core::{Game, Player, Sim, Status};

use crate::playout::finite_reward;

/// Judges the state in which a playout ends. A closure with the arguments of
/// [`reward`](Self::reward) is one.
pub trait Evaluator<G: Game> {
    /// What `state` is worth to `player`, on any scale. NaN counts as 0.
    fn reward(&mut self, sim: &Sim<'_, G>, state: &G::State, player: Player) -> f64;
}

impl<G: Game, F: FnMut(&Sim<'_, G>, &G::State, Player) -> f64> Evaluator<G> for F {
    #[inline]
    fn reward(&mut self, sim: &Sim<'_, G>, state: &G::State, player: Player) -> f64 {
        self(sim, state, player)
    }
}

/// The game's score, plus a bonus for a win or minus it for a loss. The default bonus is 10⁷.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    bonus: f64,
}

impl Score {
    /// Values a win at `bonus` points.
    pub fn with_bonus(bonus: f64) -> Self {
        Self {
            bonus: finite_reward(bonus),
        }
    }
}

impl Default for Score {
    fn default() -> Self {
        Self::with_bonus(1e7)
    }
}

impl<G: Game> Evaluator<G> for Score {
    #[inline]
    fn reward(&mut self, sim: &Sim<'_, G>, state: &G::State, player: Player) -> f64 {
        // Arithmetic, because a branch on a random game's result cannot be predicted.
        let status = sim.status(state, player);
        let sign = i8::from(status == Status::Won) - i8::from(status == Status::Lost);
        sim.score(state, player) + self.bonus * f64::from(sign)
    }
}
