//! The `gameplan` command as a library, so that your own agent can join its comparisons.
//!
//! This program has every command of `gameplan`. `run`, `play` and `thesis` know one agent more:
//!
//! ```no_run
//! use search_core::RandomAgent;
//!
//! fn main() -> std::process::ExitCode {
//!     experiments::Gameplan::new()
//!         .agent("mine", "What `list` says about it", || RandomAgent)
//!         .main()
//! }
//! ```

mod ablation;
mod agents;
mod check;
mod cli;
mod display;
mod duel;
mod evolution;
mod fetch;
mod learning;
mod list;
mod loading;
mod output;
mod play;
mod recording;
mod replay;
mod report;
mod roster;
mod run;
mod sokoban;
mod speed;
mod thesis;
mod trace;

pub use cli::Gameplan;
pub use gridgame;
pub use search_core;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
