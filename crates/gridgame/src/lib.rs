//! Reads games in the Video Game Description Language and plays them exactly as the Java GVGAI
//! framework does. It runs all of that framework's games: for one player or two, on the grid or
//! with continuous physics.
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
mod colours;
mod compile;
mod dice;
pub mod draw;
mod error;
mod game;
mod recording;
mod rules;
mod snapshot;
pub mod sokoban;
mod source;
mod sprite;
mod state;
mod tick;
mod trace;
mod vgdl;

pub use dice::JavaRandom;
pub use error::{Error, ErrorKind, Warning};
pub use game::{GridGame, GridPuzzle, Sprite};
pub use recording::{Outcome, Recording};
pub use rules::Rules;
pub use search_core;
pub use search_core::input::Source;
pub use snapshot::{Snapshot, SnapshotError};
pub use state::State;
pub use trace::trace;
pub use vgdl::{Parameter, ParameterChoice};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
