//! The `gameplan` command as a library, so that your own agents and games can join it.
//!
//! This program has every command of `gameplan`, and they know one agent more:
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
//!
//! An [`AgentEntry`] adds settings and other types of game, and a [`GameEntry`] adds a game.
//! [`Gameplan::find_agent`] and [`Gameplan::open`] give any agent or game by name, and a [`Level`]
//! plays them without a command line.

mod agents;
mod commands;
mod error;
mod files;
mod gameplan;
mod games;
mod papers;
mod registry;
mod report;
mod runs;
mod terminal;

pub use agents::{AgentEntry, AgentSpec, PlaysAnyGame, Settings};
pub use error::Error;
pub use gameplan::Gameplan;
pub use games::{
    AnyPlaythrough, GameEntry, Image, Level, LoadedGame, Notation, Origin, Playable, Played,
    RunReport, SeatResult,
};
pub use gridgame;
pub use search_core;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
