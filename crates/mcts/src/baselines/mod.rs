//! The agents that GVGAI papers compare with, for any [`Game`](search_core::Game).
//!
//! Each judges a state by its [`Score`](crate::Score), plans only its own actions, and takes the
//! other players to act at random. Lengths and depths count its own actions.
//!
//! ```
//! use mcts::ConnectFour;
//! use mcts::baselines::{OneStepLookAhead, Rhea};
//! use search_core::Episode;
//!
//! let (game, mut rhea) = (ConnectFour::default(), Rhea::default().length(4));
//! let record = Episode::new(&game).play_all(&mut [&mut rhea, &mut OneStepLookAhead::default()])?;
//! assert!(record.seats[0].status.is_over());
//! # Ok::<(), search_core::WrongAgentCount>(())
//! ```

mod line;
mod olets;
mod one_step;
mod random_search;
mod rhea;

pub use olets::Olets;
pub use one_step::OneStepLookAhead;
pub use random_search::RandomSearch;
pub use rhea::Rhea;
