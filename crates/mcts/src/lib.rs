//! Monte Carlo tree search for any [`search_core::Game`]: one player or many, with chance and
//! hidden information or without.
//!
//! ```
//! use mcts::{ConnectFour, Mcts};
//! use search_core::{Episode, RandomAgent, Status};
//!
//! let game = ConnectFour::default();
//!
//! // Ask about one position...
//! let board = game.after(&[3, 0, 4, 0]).ok_or("a column is full")?;
//! let analysis = Mcts::closed_loop().analyse(&game, &board, 10_000, 0);
//! assert_eq!(analysis.proven, Some(Status::Won));
//! assert!(matches!(analysis.best(), Some(2 | 5)));
//!
//! // ...or play a game.
//! let record = Episode::new(&game).play_all(&mut [&mut Mcts::closed_loop(), &mut RandomAgent])?;
//! assert_eq!(record.seats[0].status, Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | your game has | use |
//! | --- | --- |
//! | chance, hidden information or simultaneous moves | [`Mcts::open_loop`] |
//! | neither | [`Mcts::closed_loop`], which takes fewer steps and proves wins and losses |
//! | neither, and priors, a neural network, RAVE or transpositions | [`GraphMcts`] |
//! | a grid, an avatar and rewards far apart | [`GridPlanner`], or [`GridMcts`] |
//!
//! A playout goes down the tree by a [`TreePolicy`], on from there by a [`Rollout`], and is then
//! judged by an [`Evaluator`]. Each can be replaced. [`Mcts::threads`] grows several trees at once.

mod analysis;
pub mod baselines;
mod closed_loop;
mod connect_four;
mod decoupled;
mod evaluator;
mod graph;
mod grid;
mod open_loop;
mod parallel;
mod playout;
mod policy;
mod rollout;
mod search;
mod tree;

pub use analysis::{Analysis, Choice};
pub use connect_four::{Board, ConnectFour};
pub use evaluator::{Evaluator, Score};
pub use graph::{BatchEvaluator, GraphMcts, Leaf};
pub use grid::{GridMcts, GridPlanner, Watchable};
pub use parallel::RootParallel;
pub use policy::{ActionPolicy, Arm, ArmId, Puct, Rave, TreePolicy, Uct};
pub use rollout::{RandomRollout, Rollout};
pub use search::Mcts;
pub use search_core;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
