//! The improvements that the thesis's chapter 8 asks for. Nothing here reads a rule or a name.

mod agent;
mod bit_boards;
mod deadlock_patterns;
mod distance_to_score;
mod fewest_moves;
mod flood_macros;
mod novelty;
mod push_planner;
mod push_rules;
mod regions;
mod score_queues;
mod step_outcomes;
mod type_effects;
mod walks;

pub use agent::AnytimeAgent;
pub use fewest_moves::FewestMoves;
pub use flood_macros::{FloodMacros, Nudge};
pub use novelty::Novelty;
pub use regions::{RegionId, Regions};

use crate::{ClusterSearch, SeenAsGrid};

/// The strongest Cluster Search for grid puzzles. It is complete: it reports
/// [`Exhausted`](search_core::Progress::Exhausted) before a win only if there is none.
///
/// ```
/// use cluster_search::{AnytimeAgent, BestSearch};
/// use search_core::{Episode, FixedDice, Status};
///
/// let game = gridgame::builtin::GAMES[0].load(4)?;
/// let mut agent = FixedDice(AnytimeAgent::new(BestSearch::for_grid()));
/// assert_eq!(Episode::new(&game).play(&mut agent)?.seats[0].status, Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type BestSearch<G> = ClusterSearch<G, Regions, FloodMacros<G>, Novelty>;

impl<G: SeenAsGrid> BestSearch<G> {
    /// 1.5 GB, so that two searches at once stay within the thesis's 4 GB.
    pub const MEMORY_LIMIT: usize = 1_500_000_000;

    /// [`Regions`], [`FloodMacros`] and [`Novelty`], with [live paths](Self::live_paths) and
    /// [`MEMORY_LIMIT`](Self::MEMORY_LIMIT).
    pub fn for_grid() -> Self {
        ClusterSearch::new(Regions::default(), FloodMacros::new())
            .cluster_order(Novelty::default())
            .live_paths()
            .memory_limit(Self::MEMORY_LIMIT)
    }
}
