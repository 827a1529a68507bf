//! Players.

use rand::seq::IndexedRandom;

use crate::{AsPuzzle, Game, Player, Sim};

/// An agent's answer for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision<Action> {
    /// Play this action.
    Play(Action),
    /// Spend the tick thinking. The game's [`idle`](Game::idle) action is played. If it has
    /// none, a lone player's game waits, and a player with opponents plays the first legal action.
    Think,
    /// Give up.
    Resign,
}

/// What an agent's search did in its last tick. An agent fills in what applies to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation<Action> {
    /// Which of its ways to play it is using.
    pub mode: Option<&'static str>,
    /// The size of its search.
    pub nodes: Option<u64>,
    /// How many actions it looked ahead.
    pub depth: Option<u32>,
    /// The actions that it expects.
    pub best_line: Vec<Action>,
    /// What it has learned of each type of object, by type number.
    pub types: Vec<(usize, String)>,
    /// What a user should know of how it is doing, such as that its model of the game is poor.
    pub warning: Option<String>,
}

impl<Action> Default for Explanation<Action> {
    fn default() -> Self {
        Self {
            mode: None,
            nodes: None,
            depth: None,
            best_line: Vec::new(),
            types: Vec::new(),
            warning: None,
        }
    }
}

/// A player of the game `G`. An agent plays one episode: make a new one for the next.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot play `{G}`",
    note = "an agent for puzzles plays a game that may have chance as `FixedDice(agent)`"
)]
pub trait Agent<G: Game> {
    /// Decides one tick. What the agent may not see in `state` has been resampled.
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action>;

    /// Sees each action that is played, the agent's own included. After an overrun, that is not
    /// the one it asked for.
    ///
    /// The actions of a [simultaneous tick](Game::is_simultaneous) come in order once the last is
    /// made. Another player's [private action](Game::sees_action) never comes.
    fn watch(&mut self, _player: Player, _action: G::Action) {}

    /// Tells what the last [`act`](Self::act) did, for a person to read.
    fn explain(&self) -> Explanation<G::Action> {
        Explanation::default()
    }
}

impl<G: Game, A: Agent<G> + ?Sized> Agent<G> for Box<A> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        (**self).act(state, sim)
    }

    fn watch(&mut self, player: Player, action: G::Action) {
        (**self).watch(player, action);
    }

    fn explain(&self) -> Explanation<G::Action> {
        (**self).explain()
    }
}

/// Lets an agent for puzzles play a game that may have chance.
///
/// The agent plans as if the dice were fixed. The real game still rolls its own.
#[derive(Clone, Debug, Default)]
pub struct FixedDice<A>(pub A);

impl<G: AsPuzzle, A: Agent<G::Puzzle>> Agent<G> for FixedDice<A> {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        self.0.act(state, &mut sim.as_puzzle())
    }

    fn watch(&mut self, player: Player, action: G::Action) {
        self.0.watch(player, action);
    }

    fn explain(&self) -> Explanation<G::Action> {
        self.0.explain()
    }
}

/// Plays each legal action with the same chance.
#[derive(Clone, Copy, Debug, Default)]
pub struct RandomAgent;

impl<G: Game> Agent<G> for RandomAgent {
    fn act(&mut self, state: &G::State, sim: &mut Sim<'_, G>) -> Decision<G::Action> {
        let mut actions = Vec::new();
        sim.actions(state, &mut actions);
        actions
            .choose(sim.rng())
            .map_or(Decision::Resign, |&action| Decision::Play(action))
    }
}
