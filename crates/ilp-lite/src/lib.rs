//! Inductive logic programming: learns Prolog programs from examples, with no Prolog installed.
//!
//! ```
//! use ilp_lite::{Ending, Learner, Predicate, Task};
//!
//! let task = Task::builder(Predicate::new("grandparent", 2))
//!     .body(Predicate::new("parent", 2))
//!     .fact("parent", ["ann", "bob"])
//!     .fact("parent", ["bob", "cat"])
//!     .fact("parent", ["cat", "dan"])
//!     .positive(["ann", "cat"])
//!     .positive(["bob", "dan"])
//!     .negative(["ann", "bob"])
//!     .negative(["ann", "dan"])
//!     .build()?;
//! let learned = Learner::new().learn(&task)?;
//! assert_eq!(learned.clauses, ["grandparent(A,B) :- parent(A,C), parent(C,B)."]);
//! assert_eq!(learned.ending, Ending::Optimal);
//! # Ok::<(), ilp_lite::Error>(())
//! ```
//!
//! A [`Task`] also comes from Popper's, Aleph's or Progol's files. A [`Learner`] finds the smallest
//! program for it, or follows Progol's method. A [`Prover`] runs programs. The module [`daifugo`]
//! learns a card game's rules from the moves that people play, and [`grid`] those of a grid game.

mod choices;
mod clock;
pub mod daifugo;
mod exact;
pub mod grid;
mod hash;
mod learner;
mod outcome;
mod progol;
mod prolog;
mod search;
mod task;

pub use learner::{Learner, Method};
pub use outcome::{Counts, CrossValidation, Ending, Improvement, Learned};
pub use prolog::{Halt, Prover};
pub use search_core;
pub use search_core::input::{Error, ErrorKind, Source, Warning};
pub use task::{Direction, Predicate, Task, TaskBuilder, Value};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
