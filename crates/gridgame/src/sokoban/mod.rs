//! Sokoban collections in the `.sok`, `.xsb` and Boxoban formats, and their levels as puzzles.
//!
//! ```
//! use gridgame::Source;
//! use gridgame::sokoban::{self, Sokoban};
//! use search_core::{BreadthFirst, Progress, Search};
//!
//! let levels = sokoban::read(&Source::new("tiny.xsb", "; First\n######\n#@ $.#\n######"))?;
//! let game = Sokoban::new(&levels[0]);
//! let Progress::Found(plan) = BreadthFirst::new().solve(&game, game.start_state(), 100) else {
//!     panic!("it can be solved");
//! };
//! assert_eq!((levels[0].title(), game.lurd(&plan).as_str()), ("First", "rR"));
//! # Ok::<(), gridgame::Error>(())
//! ```

mod board;
mod collection;
mod game;

pub use collection::{Format, Level, read, write};
pub use game::{Position, Sokoban};
