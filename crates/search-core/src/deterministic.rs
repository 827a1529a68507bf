//! Any puzzle, for the agents that ask for a game whose dice can be fixed.

use crate::{AsPuzzle, Game, Observe, Player, Puzzle, Status};

/// Lets a [`Puzzle`] be played wherever an [`AsPuzzle`] is asked for, as by
/// [`FixedDice`](crate::FixedDice) and [`Fallback`](crate::Fallback). It is the same game, with
/// the same views.
// A blanket implementation would clash with each game that implements both traits itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Deterministic<P>(pub P);

impl<P: Puzzle> AsPuzzle for Deterministic<P> {
    type Puzzle = P;

    fn as_puzzle(&self) -> &P {
        &self.0
    }
}

impl<P: Puzzle> Game for Deterministic<P> {
    type State = P::State;
    type Action = P::Action;
    type Dice = P::Dice;

    #[inline]
    fn start(&self, dice: &mut P::Dice) -> P::State {
        self.0.start(dice)
    }

    #[inline]
    fn actions(&self, state: &P::State, out: &mut Vec<P::Action>) {
        self.0.actions(state, out);
    }

    #[inline]
    fn apply(&self, state: &mut P::State, action: P::Action, dice: &mut P::Dice) {
        self.0.apply(state, action, dice);
    }

    #[inline]
    fn status(&self, state: &P::State, player: Player) -> Status {
        self.0.status(state, player)
    }

    #[inline]
    fn score(&self, state: &P::State, player: Player) -> f64 {
        self.0.score(state, player)
    }

    #[inline]
    fn resample(&self, state: &mut P::State, viewer: Player, dice: &mut P::Dice) {
        self.0.resample(state, viewer, dice);
    }

    #[inline]
    fn allows(&self, state: &P::State, action: P::Action) -> bool {
        self.0.allows(state, action)
    }

    #[inline]
    fn idle(&self, state: &P::State) -> Option<P::Action> {
        self.0.idle(state)
    }

    #[inline]
    fn ticks_left(&self, state: &P::State) -> Option<u32> {
        self.0.ticks_left(state)
    }

    #[inline]
    fn state_bytes(&self, state: &P::State) -> usize {
        self.0.state_bytes(state)
    }
}

impl<P: Puzzle> Puzzle for Deterministic<P> {
    type Key = P::Key;

    #[inline]
    fn key(&self, state: &P::State) -> P::Key {
        self.0.key(state)
    }

    #[inline]
    fn step_cost(&self, state: &P::State, action: P::Action) -> u32 {
        self.0.step_cost(state, action)
    }
}

impl<View, P: Puzzle + Observe<View>> Observe<View> for Deterministic<P> {
    #[inline]
    fn observe(&self, state: &P::State, view: &mut View) {
        self.0.observe(state, view);
    }
}
