//! Reads games in the Video Game Description Language and plays them exactly as the Java GVGAI
//! framework does. It runs all of that framework's single-player grid games, and refuses
//! continuous physics and two-player games by name.
//!
//! ```
//! use gridgame::{GridGame, Rules, Source};
//! use search_core::grid::Action::Right;
//! use search_core::{BreadthFirst, AsPuzzle, Progress, Search};
//!
//! let rules = Rules::parse(&Source::new("push.txt", "
//! BasicGame
//!     SpriteSet
//!         pit > Immovable
//!         box > Passive
//!     LevelMapping
//!         o > pit
//!         b > box
//!     InteractionSet
//!         avatar wall > stepBack
//!         box avatar > bounceForward
//!         box wall > undoAll
//!         box pit > killBoth scoreChange=1
//!     TerminationSet
//!         SpriteCounter stype=box limit=0 win=True
//! "))?;
//! let game = GridGame::new(&rules, &Source::new("push_lvl0.txt", "wAb ow"))?;
//!
//! let plan = BreadthFirst::new().solve(game.as_puzzle(), game.start_state(), 1_000);
//! assert_eq!(plan, Progress::Found(vec![Right, Right]));
//! # Ok::<(), gridgame::Error>(())
//! ```

pub mod builtin;
mod dice;
pub mod draw;
mod engine;
mod error;
mod game;
mod level;
mod recording;
mod snapshot;
pub mod sokoban;
mod source;
mod trace;
mod vgdl;

pub use dice::JavaRandom;
pub use engine::State;
pub use error::{Error, ErrorKind, Warning};
pub use game::{GridGame, GridPuzzle, Sprite};
pub use recording::{Outcome, Recording};
pub use search_core;
pub use search_core::input::Source;
pub use snapshot::{Snapshot, SnapshotError};
pub use trace::trace;
pub use vgdl::Rules;

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
