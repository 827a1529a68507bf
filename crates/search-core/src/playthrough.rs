//! A game in progress.

use std::borrow::Borrow;

use rand::SeedableRng;

use crate::{Agent, Decision, Game, Observe, Player, SimState, Status};

/// Why a [`Playthrough`] did not take a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The game has ended.
    #[error("the game is over")]
    Over,
    /// The player to move may not play that action.
    #[error("the game does not allow that action now")]
    NotAllowed,
}

/// A game in progress, with its real state and dice. You drive it, where an
/// [`Episode`](crate::Episode) drives agents; one seed gives the same game in both.
///
/// It owns the game, or holds it through an `Owner` such as `&G` or `Arc<G>`. It is `Send` if its
/// parts are.
///
/// ```
/// use search_core::{Game, Playthrough, StepError};
///
/// /// The score after always playing the first legal action.
/// fn first_actions<G: Game>(game: G, seed: u64) -> Result<f64, StepError> {
///     let mut play = Playthrough::new(game, seed);
///     let mut actions = Vec::new();
///     while !play.is_over() {
///         play.actions(&mut actions);
///         play.step(actions[0])?;
///     }
///     Ok(play.score(0))
/// }
/// ```
pub struct Playthrough<G: Game, Owner = G> {
    game: Owner,
    state: G::State,
    dice: G::Dice,
    /// The copy that the last agent was shown, kept for its memory.
    shown: Option<G::State>,
}

impl<G: Game> Playthrough<G> {
    /// Starts `game` with its dice at `seed`.
    pub fn new(game: G, seed: u64) -> Self {
        Self::with_owner(game, seed)
    }
}

impl<G: Game, Owner: Borrow<G>> Playthrough<G, Owner> {
    /// As [`new`](Playthrough::new), for a game that is borrowed or shared.
    pub fn with_owner(game: Owner, seed: u64) -> Self {
        let mut dice = G::Dice::seed_from_u64(seed);
        let state = game.borrow().start(&mut dice);
        Self::resume(game, state, dice)
    }

    /// Goes on from a state of this game and its dice, as saved earlier.
    pub fn resume(game: Owner, state: G::State, dice: G::Dice) -> Self {
        Self {
            game,
            state,
            dice,
            shown: None,
        }
    }

    /// Starts again with the dice at `seed`.
    pub fn reset(&mut self, seed: u64) {
        self.dice = G::Dice::seed_from_u64(seed);
        self.state = self.game.borrow().start(&mut self.dice);
    }

    /// Plays `action` for the player to move.
    ///
    /// # Errors
    /// The game is over, or does not allow the action. Nothing has then changed.
    #[inline]
    pub fn step(&mut self, action: G::Action) -> Result<(), StepError> {
        if self.is_over() {
            return Err(StepError::Over);
        }
        if !self.game().allows(&self.state, action) {
            return Err(StepError::NotAllowed);
        }
        self.apply(action);
        Ok(())
    }

    #[inline]
    pub(crate) fn apply(&mut self, action: G::Action) {
        let game = self.game.borrow();
        game.apply(&mut self.state, action, &mut self.dice);
    }

    /// Gives `agent` a tick to decide for the player to move, on a copy of the state in which all
    /// that this player cannot see has been redrawn. `sim` is that seat's. Nothing is played.
    pub fn ask(&mut self, agent: &mut dyn Agent<G>, sim: &mut SimState<G>) -> Decision<G::Action> {
        let game = self.game.borrow();
        let shown = self.shown.get_or_insert_with(|| self.state.clone());
        shown.clone_from(&self.state);
        sim.same_tick(game).resample(shown, game.turn(&self.state));
        agent.act(shown, &mut sim.next_tick(game))
    }

    /// The rules.
    #[inline]
    pub fn game(&self) -> &G {
        self.game.borrow()
    }

    /// The real state, with all that is hidden from the players.
    #[inline]
    pub fn state(&self) -> &G::State {
        &self.state
    }

    /// The real dice.
    pub fn dice(&self) -> &G::Dice {
        &self.dice
    }

    /// Ends it, and gives the last state.
    pub fn into_state(self) -> G::State {
        self.state
    }

    /// Whether the game has ended.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.status(0).is_over()
    }

    /// Who acts next.
    #[inline]
    pub fn turn(&self) -> Player {
        self.game().turn(&self.state)
    }

    /// Replaces the contents of `out` with the actions of the player to move: none after the end.
    pub fn actions(&self, out: &mut Vec<G::Action>) {
        out.clear();
        if !self.is_over() {
            self.game().actions(&self.state, out);
        }
    }

    /// How the game stands for `player`.
    #[inline]
    pub fn status(&self, player: Player) -> Status {
        self.game().status(&self.state, player)
    }

    /// The points of `player`.
    #[inline]
    pub fn score(&self, player: Player) -> f64 {
        self.game().score(&self.state, player)
    }

    /// Overwrites `view` with what `viewer` sees.
    #[inline]
    pub fn observe<View>(&self, viewer: Player, view: &mut View)
    where
        G: Observe<View>,
    {
        self.game().observe_as(&self.state, viewer, view);
    }
}

impl<G: Game<Dice: Clone>, Owner: Borrow<G> + Clone> Clone for Playthrough<G, Owner> {
    fn clone(&self) -> Self {
        Self::resume(self.game.clone(), self.state.clone(), self.dice.clone())
    }
}
