//! The traits that let any agent play any game, and the loop that makes them meet.
//!
//! A [`Game`] is a forward model. An [`Agent`] reaches it only through a [`Sim`], which counts
//! every step against a [`Budget`]. An [`Episode`] plays one game to its end, and a
//! [`Playthrough`] is one that you step yourself.
//!
//! ```
//! use search_core::{
//!     BreadthFirst, Budget, Dice, Episode, Game, Planner, Player, Puzzle, Status,
//! };
//!
//! /// Get from 1 to 100 by adding one or doubling.
//! struct Reach100;
//!
//! impl Game for Reach100 {
//!     type State = u32;
//!     type Action = char;
//!     type Dice = Dice;
//!
//!     fn start(&self, _: &mut Dice) -> u32 {
//!         1
//!     }
//!     fn actions(&self, _: &u32, out: &mut Vec<char>) {
//!         out.extend(['+', '*']);
//!     }
//!     fn apply(&self, n: &mut u32, action: char, _: &mut Dice) {
//!         *n += if action == '+' { 1 } else { *n };
//!     }
//!     fn status(&self, n: &u32, _: Player) -> Status {
//!         match n {
//!             ..100 => Status::Playing,
//!             100 => Status::Won,
//!             _ => Status::Lost,
//!         }
//!     }
//!     fn resample(&self, _: &mut u32, _: Player, _: &mut Dice) {} // Nothing is hidden.
//! }
//!
//! impl Puzzle for Reach100 {
//!     type Key = u32;
//!     fn key(&self, n: &u32) -> u32 {
//!         *n
//!     }
//! }
//!
//! let mut agent = Planner::new(BreadthFirst::new());
//! let record = Episode::new(&Reach100).budget(Budget::steps(10)).play(&mut agent)?;
//! assert_eq!(record.seats[0].status, Status::Won);
//! assert_eq!(record.actions.len(), 8);
//! # Ok::<(), search_core::WrongAgentCount>(())
//! ```

mod agent;
mod budget;
pub mod clock;
pub mod conformance;
mod deterministic;
mod episode;
mod fallback;
mod game;
pub mod grid;
pub mod grid_features;
pub mod input;
mod meter;
mod planner;
mod playthrough;
mod search;
mod sim;
pub mod store;

pub use agent::{Agent, Decision, Explanation, FixedDice, RandomAgent};
pub use budget::{Budget, OutOfBudget, ParseBudgetError};
pub use deterministic::Deterministic;
pub use episode::{Ending, Episode, Record, Seat, WrongAgentCount};
pub use fallback::Fallback;
pub use game::{AsPuzzle, Dice, Game, Observe, Player, Puzzle, Status};
pub use planner::Planner;
pub use playthrough::{Playthrough, StepError};
pub use rand;
pub use search::{
    AStar, BestFirst, BestFirstAgent, BreadthFirst, IteratedWidth, Progress, Pruning, Search,
    UniformCost,
};
pub use sim::{Sim, SimState, Simulator};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
