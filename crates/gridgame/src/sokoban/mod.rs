//! Sokoban collections in the `.sok`, `.xsb`, `.slc` and Boxoban formats, and their levels as puzzles.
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
mod level;
mod notes;
mod slc;
mod sok;

pub use collection::{Format, MAX_FILE_BYTES, read, read_each, write};
pub use game::{Position, Sokoban};
pub use level::{Entry, Level};
