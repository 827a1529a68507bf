//! Plans in a model of a pushing puzzle: a floor, boxes that move one at a time, and goals.
//!
//! Nothing here knows a game. `best` learns the model from play, and plays each plan through in
//! the forward model before it is trusted.

mod blocking;
mod board;
mod box_paths;
mod corrals;
mod distances;
mod evaluator;
mod feature_search;
mod fewest_moves;
mod macros;
mod matching;
mod packing;
mod parts;
mod pushes;
mod solver;

pub(crate) use board::{Cell, Position, WALL};
pub(crate) use fewest_moves::MoveSearch;
pub(crate) use parts::Parts;
pub use parts::PushPart;
pub(crate) use pushes::{Model, Outcome, Push};
pub(crate) use solver::Solver;
