//! A planner for grid games that move by themselves. `play` decides each tick, `search` grows the
//! `tree` of lines, and the other modules serve those two.

mod ambush;
mod novelty;
mod play;
mod probe;
mod progress;
mod risk;
mod route;
mod search;
mod tree;
mod walk;

use search_core::grid::Action;
use search_core::{Agent, Decision, Explanation, Player, Sim};

use super::Watchable;
use crate::policy::within;
use play::Play;

/// Plans whole lines of play in grid games with chance, moving things or a second player.
///
/// - A line is made of macros: walks to an object, held actions and random ones. They start from
///   the best line, or from the most novel node.
/// - A line pays for points, resources, new meetings, and types that get fewer than ever. It is
///   doubted until it has survived to the [horizon](Self::horizon).
/// - Without chance the tree is exact, and is kept. With chance the best line is replayed and
///   mended in each tick, and the next action is tried many times for its [risk](Self::caution).
/// - Where it is stuck and can wait safely, it waits and grows one large tree.
///
/// It takes other players for random ones.
///
/// ```
/// use mcts::GridPlanner;
/// use search_core::{Episode, Status};
///
/// let maze = gridgame::builtin::find("hedges").ok_or("it is built in")?.load(4)?;
/// let record = Episode::new(&maze).play(&mut GridPlanner::default().horizon(40))?;
/// assert_eq!(record.seats[0].status, Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GridPlanner<G: Watchable> {
    horizon: usize,
    caution: f32,
    play: Option<Play<G>>,
}

impl<G: Watchable> Default for GridPlanner<G> {
    fn default() -> Self {
        Self {
            horizon: Self::DEFAULT_HORIZON,
            caution: Self::DEFAULT_CAUTION,
            play: None,
        }
    }
}

impl<G: Watchable> GridPlanner<G> {
    /// The default of [`horizon`](Self::horizon).
    pub const DEFAULT_HORIZON: usize = 25;
    /// The default of [`caution`](Self::caution).
    pub const DEFAULT_CAUTION: f32 = 100.0;

    /// Sets the ticks that a line has to survive to count as safe, from 1 to 1,000. That is tripled
    /// in a game without chance, and in one that can be lost far from the avatar.
    #[must_use]
    pub fn horizon(mut self, ticks: usize) -> Self {
        self.horizon = ticks.clamp(1, 1_000);
        self
    }

    /// Sets what a certain loss in the next ticks costs, in points of score, from 0 to 10⁶.
    #[must_use]
    pub fn caution(mut self, points: f32) -> Self {
        self.caution = within(points, 1e6);
        self
    }
}

impl<G: Watchable> Agent<G> for GridPlanner<G> {
    fn act(&mut self, root: &G::State, sim: &mut Sim<'_, G>) -> Decision<Action> {
        let begin = || Play::new(self.horizon, self.caution, root, sim);
        self.play.get_or_insert_with(begin).act(root, sim)
    }

    fn watch(&mut self, player: Player, action: Action) {
        if let Some(play) = &mut self.play {
            play.watch(player, action);
        }
    }

    fn explain(&self) -> Explanation<Action> {
        self.play.as_ref().map(Play::explain).unwrap_or_default()
    }
}
