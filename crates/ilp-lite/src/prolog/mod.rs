//! A reader for Prolog text, and a prover with limits on steps, memory and time.

mod arithmetic;
mod bindings;
mod budget;
mod builtins;
mod calls;
mod clauses;
mod consult;
mod database;
mod engine;
mod halt;
mod lexer;
mod library;
mod machine;
mod operators;
mod reader;
mod shapes;
mod tables;
mod terms;
mod writer;

use std::fmt;
use std::time::Duration;

use search_core::input::{Error, Source, Warning};

pub(crate) use clauses::Origin;
pub(crate) use consult::read_file;
pub(crate) use engine::{DEFAULT_STEP_LIMIT, Engine, HIGHEST_STEP_LIMIT};
pub(crate) use halt::Doubt;
pub use halt::Halt;
pub(crate) use lexer::Dialect;
pub(crate) use tables::Tabling;
pub(crate) use terms::{Functor, Node, Term, Terms};
pub(crate) use writer::{atom_text, float_text};

use crate::clock::deadline_after;

/// A Prolog program that answers queries.
///
/// ```
/// use ilp_lite::{Prover, Source};
///
/// let mut prover = Prover::new();
/// prover.consult(&Source::new("lists.pl", "second([_, X | _], X)."))?;
/// assert!(prover.holds("second([a, b], b)")?);
/// assert_eq!(prover.answers("member(X, [1, 2]), Y is X * 10", 5)?, [["1", "10"], ["2", "20"]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Prover {
    engine: Engine,
    time_limit: Option<Duration>,
}

impl Prover {
    /// A prover that knows only the built-in predicates.
    pub fn new() -> Self {
        Self {
            engine: Engine::new(),
            time_limit: None,
        }
    }

    /// Sets the steps that one query may take: a million by default, and 100 million at most.
    #[must_use]
    pub fn step_limit(mut self, steps: u64) -> Self {
        self.engine.step_limit = steps.min(HIGHEST_STEP_LIMIT);
        self
    }

    /// Sets the bytes that one query may take: 256 MiB by default. Tables and asserted clauses
    /// count too.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Self {
        self.engine.memory_limit = bytes;
        self
    }

    /// Sets the CPU time that one query, or the reading of one source, may take. There is no limit
    /// by default.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Adds the clauses of `source`, runs its directives, and returns its warnings.
    ///
    /// # Errors
    /// The text has a syntax error or is past a limit. The clauses before that place are kept.
    pub fn consult(&mut self, source: &Source) -> Result<Vec<Warning>, Error> {
        self.engine.deadline = deadline_after(self.time_limit);
        self.engine.consult(source, Dialect::Prolog)?;
        Ok(std::mem::take(&mut self.engine.warnings))
    }

    /// Whether `query`, written without a full stop, can be proved.
    ///
    /// # Errors
    /// The proof halted first.
    pub fn holds(&mut self, query: &str) -> Result<bool, Halt> {
        let (goal, _) = self.read(query)?;
        self.engine.holds(goal, &[])
    }

    /// The first `most` answers. Each has the values of the named variables, as they first appear.
    ///
    /// # Errors
    /// The proof halted first.
    pub fn answers(&mut self, query: &str, most: usize) -> Result<Vec<Vec<String>>, Halt> {
        let (goal, named) = self.read(query)?;
        let template = self.engine.terms.list(&named, Term::NIL);
        let (found, halt) = self.engine.instances(template, goal, &[], most);
        let terms = &self.engine.terms;
        let show = |list| {
            terms
                .items(list)
                .0
                .into_iter()
                .map(|value| terms.show(value))
                .collect()
        };
        halt.map_or_else(|| Ok(found.into_iter().map(show).collect()), Err)
    }

    /// Starts the clock, and returns the goal with its named variables.
    fn read(&mut self, query: &str) -> Result<(Term, Vec<Term>), Halt> {
        let source = Source::new("query", &format!("{query}\n."));
        let mut reader = reader::Reader::new(&source, Dialect::Prolog);
        self.engine.deadline = deadline_after(self.time_limit);
        let (terms, operators) = (&mut self.engine.terms, &self.engine.database.operators);
        let bad = |error| Halt::BadQuery(Box::new(error));
        let goal = reader.clause(terms, operators).map_err(bad)?;
        let named = reader
            .variables()
            .iter()
            .map(|&(slot, _)| terms.var(slot))
            .collect();
        match (goal, reader.clause(terms, operators)) {
            (Some((goal, _)), Ok(None)) => Ok((goal, named)),
            _ => Err(bad(source
                .place(1)
                .syntax("a query is one goal, without a full stop"))),
        }
    }
}

impl Default for Prover {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Prover {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover")
            .field("files", &self.engine.files)
            .finish_non_exhaustive()
    }
}
