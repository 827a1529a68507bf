//! What an environment offers. An agent asks for the capabilities it needs in its trait bounds.

use std::fmt::Debug;
use std::hash::Hash;

use rand::{Rng, SeedableRng};

/// A seat at the table, counted from 0.
pub type Player = usize;

/// The usual source of chance. A seed gives the same numbers on every platform.
pub type Dice = rand_chacha::ChaCha8Rng;

/// How a game stands for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The game goes on.
    Playing,
    /// It is over, and the player has won.
    Won,
    /// It is over, and the player has lost.
    Lost,
    /// It is over, and the player has neither won nor lost.
    Drawn,
}

impl Status {
    /// Whether the game has ended.
    #[inline]
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

/// A forward model: immutable rules that move a [`State`](Self::State) on.
///
/// [`conformance::check_game`](crate::conformance::check_game) tests the promises made here.
pub trait Game {
    /// Everything that changes during play. Searches copy states with [`Clone::clone_from`],
    /// so write that by hand if the state owns heap memory: the derived one allocates.
    type State: Clone;
    /// A move.
    type Action: Copy + Eq + Debug;
    /// The source of chance: [`Dice`], unless the game must match another engine's numbers.
    type Dice: Rng + SeedableRng;

    /// The number of players.
    fn players(&self) -> usize {
        1
    }

    /// The opening state. A card game deals here.
    fn start(&self, dice: &mut Self::Dice) -> Self::State;

    /// Who acts next.
    fn turn(&self, _state: &Self::State) -> Player {
        0
    }

    /// Appends the distinct actions of the player to move: at least one while the game goes on.
    fn actions(&self, state: &Self::State, out: &mut Vec<Self::Action>);

    /// Plays an action that the game [`allows`](Self::allows). All chance comes from `dice`.
    fn apply(&self, state: &mut Self::State, action: Self::Action, dice: &mut Self::Dice);

    /// How the game stands for `player`. It ends for all players at once.
    fn status(&self, state: &Self::State, player: Player) -> Status;

    /// The points of `player`. By default 1 for a win, 0.5 for a draw and otherwise 0.
    fn score(&self, state: &Self::State, player: Player) -> f64 {
        match self.status(state, player) {
            Status::Won => 1.0,
            Status::Drawn => 0.5,
            Status::Playing | Status::Lost => 0.0,
        }
    }

    /// Redraws all that `viewer` cannot see, and keeps all that they can.
    ///
    /// Agents are only ever shown resampled states. There is no default, so that a game cannot
    /// show its hidden cards by omission. Leave the body empty if nothing is hidden.
    ///
    /// The other players' [pending actions](Self::pending_actions) are hidden too: draw new ones
    /// without reading the old.
    fn resample(&self, state: &mut Self::State, viewer: Player, dice: &mut Self::Dice);

    /// Whether `action` may be played. Any other is a foul. By default, those in
    /// [`actions`](Self::actions).
    fn allows(&self, state: &Self::State, action: Self::Action) -> bool {
        let mut actions = Vec::new();
        self.actions(state, &mut actions);
        actions.contains(&action)
    }

    /// The action that does nothing, such as GVGAI's `NIL`. It is played for an agent that is
    /// still thinking.
    fn idle(&self, _state: &Self::State) -> Option<Self::Action> {
        None
    }

    /// How many more actions can be played before a time limit ends the game.
    fn ticks_left(&self, _state: &Self::State) -> Option<u32> {
        None
    }

    /// The memory that `state` takes, heap included. Searches use it to keep their limits.
    fn state_bytes(&self, _state: &Self::State) -> usize {
        size_of::<Self::State>()
    }

    /// Whether `viewer` is told that the player to move played `action` in `state`. A private
    /// action, such as a card put face down, never reaches that agent's
    /// [`watch`](crate::Agent::watch), and [`resample`](Self::resample) must hide it too.
    fn sees_action(&self, _state: &Self::State, _action: Self::Action, _viewer: Player) -> bool {
        true
    }

    /// Whether this turn is part of a simultaneous tick: a run of turns whose actions stay hidden
    /// until the last is made. [`apply`](Self::apply) only notes the earlier ones, and the last
    /// carries them all out.
    ///
    /// A game that ever says yes also has [`pending_actions`](Self::pending_actions) and
    /// [`retract_pending`](Self::retract_pending).
    fn is_simultaneous(&self, _state: &Self::State) -> bool {
        false
    }

    /// How many actions of an unfinished simultaneous tick `state` holds.
    fn pending_actions(&self, _state: &Self::State) -> usize {
        0
    }

    /// Takes the pending actions back, so that a search can start where the tick began.
    fn retract_pending(&self, _state: &mut Self::State) {}
}

/// A game for one player, without chance or hidden information.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Puzzle`, and this agent plans only in puzzles",
    note = "if the game implements `AsPuzzle`, as `GridGame` does, wrap the agent: `FixedDice(agent)`",
    note = "if it has one player and no chance, implement `Puzzle`: it takes a `key` for each state"
)]
pub trait Puzzle: Game {
    /// Names a position.
    type Key: Clone + Eq + Hash;

    /// The same key for states with the same future. It leaves out the score, and the tick
    /// unless the rules read it for more than a time limit that loses.
    fn key(&self, state: &Self::State) -> Self::Key;

    /// What `action` costs in `state`.
    fn step_cost(&self, _state: &Self::State, _action: Self::Action) -> u32 {
        1
    }
}

/// A game that may have chance, and can offer itself with the dice fixed.
///
/// Wrap a puzzle agent in [`FixedDice`](crate::FixedDice) to let it play such a game. Wrap a
/// [`Puzzle`] in [`Deterministic`](crate::Deterministic) to give it this trait.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot offer itself with its dice fixed",
    note = "if the game is a `Puzzle`, drop `FixedDice` from the agent, or play `Deterministic(game)`",
    note = "otherwise implement `AsPuzzle`, or use an agent for any game, such as `Mcts`"
)]
pub trait AsPuzzle: Game {
    /// The same rules, with dice that fall the same way at every step.
    type Puzzle: Puzzle<State = Self::State, Action = Self::Action, Dice = Self::Dice>;

    /// The game with its dice fixed.
    fn as_puzzle(&self) -> &Self::Puzzle;
}

/// A game whose states can be seen as a `View`, such as [`GridView`](crate::grid::GridView).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be observed as a `{View}`, which this agent needs",
    note = "implement `Observe<{View}>`, or use an agent for any game, such as `Mcts`"
)]
pub trait Observe<View>: Game {
    /// Overwrites `view` with what can be seen of `state`.
    fn observe(&self, state: &Self::State, view: &mut View);

    /// Overwrites `view` with what `viewer` sees. By default, all seats see the same.
    #[inline]
    fn observe_as(&self, state: &Self::State, _viewer: Player, view: &mut View) {
        self.observe(state, view);
    }
}
