//! Cluster Search, from Hecker's 2017 thesis at TU Darmstadt.
//!
//! States that differ only in ways that hardly matter, such as where the player stands, form one
//! *cluster*. The search runs over clusters, and moves between them by *macros*: sequences of
//! actions that it learns as it goes. [`ClusterSearch`] is the algorithm for any puzzle
//! (chapter 4). [`ClusterAgent`] is the thesis's agent for grid games (section 5.1).
//!
//! ```
//! use cluster_search::ClusterAgent;
//! use search_core::{Episode, FixedDice, Status};
//!
//! let game = gridgame::builtin::GAMES[0].load(1)?;
//! let record = Episode::new(&game).play(&mut FixedDice(ClusterAgent::new()))?;
//! assert_eq!(record.seats[0].status, Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backward;
mod best;
mod breadth_first;
mod clustering;
mod graph;
mod grid;
mod live;
mod macros;
mod order;
mod push;
mod search;

pub use best::{
    AnytimeAgent, BestSearch, FewestMoves, FloodMacros, Novelty, Nudge, RegionId, Regions,
};
pub use breadth_first::BreadthFirstMacros;
pub use clustering::Clustering;
pub use grid::{Approach, ClusterAgent, GridMacros, ObjectLayout, SeenAsGrid, SkipBlockedMoves};
pub use macros::{Macro, MacroLearner, Run};
pub use order::{
    AsLearned, ClusterId, ClusterOrder, Fifo, FifoFromRecord, LowestFirst, MacroOrder, NewCluster,
    ShortestFirst,
};
pub use push::PushPart;
pub use search::{ClusterSearch, Statistics};
pub use search_core;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
