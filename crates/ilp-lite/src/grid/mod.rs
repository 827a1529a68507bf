//! Learns the rules of a grid game by watching it, and plays by them.
//!
//! A [`GameLearner`] sees only what an agent sees: type numbers on a grid, the score, and how the
//! game stands. It gives a [`Model`], whose text is a Prolog program. [`Model::game`] compiles that
//! into a [`ModelGame`], in which any agent can plan. A [`ModelAgent`] plays the real game by such
//! plans, and learns again when it is surprised.
//!
//! ```
//! use ilp_lite::Source;
//! use ilp_lite::grid::{GameLearner, Model, ModelAgent};
//! use search_core::grid::{Avatar, Category, Cell, GridView, Object};
//! use search_core::{BreadthFirst, Budget, Episode, Status};
//!
//! // Any game that can be seen as a grid will do. This one is itself a model.
//! let secret = Model::parse(&Source::new("maze.pl", "
//!     model_format(1).
//!     type(0, walker). type(1, flag).
//!     stopped(S) :- edge(S).
//!     removes(S, flag) :- avatar(S), moves(S).
//!     won(S) :- \\+ present(S, flag).
//!     end_of_model."))?;
//! let level = |size: u16| {
//!     let (mut view, far) = (GridView::default(), i32::from(size) - 1);
//!     view.reset(size, size);
//!     (view.kinds, view.avatar) = (2, Some(Avatar::new(Cell::default(), 0)));
//!     view.add(Object::new(Cell { x: far, y: far }, 1, Category::Portal));
//!     secret.game(&view)
//! };
//!
//! let learned = GameLearner::new().learn(&[&level(3)?])?;
//! assert_eq!(learned.fit.share(), 1.0);
//! let mut agent = ModelAgent::new(learned.model, Budget::default(), BreadthFirst::new);
//! let record = Episode::new(&level(9)?).play(&mut agent)?;
//! assert_eq!(record.seats[0].status, Status::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod evidence;
mod explore;
mod file;
mod frame;
mod game;
mod learn;
mod model;
mod observe;
mod rule;
mod step;

pub use agent::ModelAgent;
pub use explore::{GameLearner, LearnedGame};
pub use frame::GameError;
pub use game::{ModelGame, ModelState};
pub use model::{Fit, Model};
pub use observe::History;
