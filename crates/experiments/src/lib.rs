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

mod agents;
mod commands;
mod files;
mod games;
mod papers;
mod report;
mod runs;
mod terminal;

pub use commands::Gameplan;
pub use gridgame;
pub use search_core;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
