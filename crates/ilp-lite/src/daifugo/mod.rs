//! The card game Daifugo, and the learning of its rules from played moves, after Shiho Mochizuki's
//! *Extracting the rules of card games with ILP*. It learns house rules too.
//!
//! ```
//! use ilp_lite::daifugo::{Daifugo, Extraction, Habit, Log, Rules, Variant};
//!
//! let truth = Rules::of(Variant::SameSuit);
//! let games = Daifugo::new(truth.clone(), 4)?.simulate(Habit::Weakest, 3, 0);
//! let log: Log = games.into_iter().collect();
//!
//! let found = Extraction::best(&log)?;
//! assert_eq!(found.rulebook.rules(), &truth);
//! assert_eq!(found.words, ["A card may be played if it has the same suit and is stronger."]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod background;
mod cards;
mod computer;
mod exceptions;
mod extraction;
mod facts;
mod fit;
mod game;
mod house_rules;
mod induction;
mod log;
mod notation;
mod paper;
mod planner;
mod relation;
mod rulebook;
mod rules;
mod seats;
mod tabulation;
mod vocabulary;
mod words;

pub use background::{ParseSuitOrderError, SuitOrder};
pub use cards::{Card, Hand, Move, Play, Suit};
pub use computer::{Computer, Habit};
pub use extraction::{Doubt, Extraction};
pub use game::{Daifugo, Table, WrongPlayerCount};
pub use house_rules::{HouseRule, ParseHouseRuleError};
pub use log::Log;
pub use notation::ParseMoveError;
pub use planner::Planner;
pub use rulebook::Rulebook;
pub use rules::{Rules, Sequel, Variant};
