//! Readable strategies for tic-tac-toe and other m,n,k games, evolved as mask trees.
//!
//! A [`Tree`] tests the board against masks and plays the action at the leaf it reaches, as in
//! Kubo, Odaka and Ogura's *Getting Tic-Tac-Toe's Strategy Using the Genetic Algorithms*.
//! An [`Evolution`] breeds trees, and a [`Judge`] plays one against every opponent line.
//!
//! ```
//! use mask_tree_ga::{Evolution, Settings};
//!
//! let mut evolution = Evolution::new(Settings::default())?;
//! evolution.run_to(20_000);
//! let tree = evolution.leader();
//! assert!(evolution.judge().verdict(tree)?.never_loses());
//! println!("{tree}");
//! # Ok::<(), mask_tree_ga::BoardError>(())
//! ```
//!
//! [`MnkGame`] is a [`Game`](search_core::Game), and a tree is an [`Agent`](search_core::Agent)
//! for it.

mod board;
mod evolve;
mod game;
mod judge;
mod mask;
mod symmetry;
mod tree;

pub use board::{Board, BoardError, Cell};
pub use evolve::{CheckpointError, Evolution, Gains, Method, Sample, Settings};
pub use game::{MnkGame, Position};
pub use judge::{Goal, Judge, LostGame, Rates, SeatVerdict, Tally, Verdict};
pub use search_core;
pub use tree::{Reading, Tree};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
