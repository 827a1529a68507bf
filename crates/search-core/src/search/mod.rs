//! Searches that can pause at any step (chapter 3 of Hecker 2017).

mod a_star;
mod best_first;
mod best_first_agent;
mod breadth_first;
mod iterated_width;
mod paths;

pub use a_star::{AStar, UniformCost};
pub use best_first::{BestFirst, Pruning};
pub use best_first_agent::BestFirstAgent;
pub use breadth_first::BreadthFirst;
pub use iterated_width::IteratedWidth;

use crate::{Budget, Game, Sim, Simulator};

/// Where a [`Search`] stands when it returns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress<Action> {
    /// These actions win from the root.
    Found(Vec<Action>),
    /// All that the search can reach has been tried, and no further win exists there.
    Exhausted,
    /// The tick's allowance is spent. Resume in the next one.
    OutOfBudget,
    /// The search has reached its memory limit.
    OutOfMemory,
}

/// A search for a win that keeps its place between ticks. Where it pauses does not change what
/// it finds.
pub trait Search<G: Game> {
    /// Forgets any earlier search and starts from `root`. It takes no steps.
    fn begin(&mut self, root: &G::State, sim: &Sim<'_, G>);

    /// Searches until there is something to report. After [`Progress::Found`] it goes on to the
    /// next win.
    fn resume(&mut self, sim: &mut Sim<'_, G>) -> Progress<G::Action>;

    /// Searches from `root` in one go, for at most `max_steps` steps.
    fn solve(&mut self, game: &G, root: &G::State, max_steps: u64) -> Progress<G::Action> {
        let mut simulator = Simulator::new(game, Budget::steps_with_first(max_steps, 0), 0);
        let mut sim = simulator.next_tick();
        self.begin(root, &sim);
        self.resume(&mut sim)
    }
}
