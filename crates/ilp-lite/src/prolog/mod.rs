//! A reader for Prolog text, and a prover with a step limit.

mod arithmetic;
mod bindings;
mod builtins;
mod consult;
mod database;
mod engine;
mod lexer;
mod machine;
mod operators;
mod reader;
mod terms;
mod writer;

use std::fmt;

use search_core::input::{Error, Source, Warning, quoted};

pub(crate) use consult::read_file;
pub(crate) use database::Origin;
pub(crate) use engine::{DEFAULT_STEP_LIMIT, Engine, HIGHEST_STEP_LIMIT};
pub(crate) use lexer::Dialect;
pub(crate) use terms::{Functor, Node, Term, Terms};
pub(crate) use writer::{atom_text, float_text};

/// Why a proof ended in neither success nor failure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// The query is not one well-formed goal.
    #[error(transparent)]
    BadQuery(Box<Error>),
    /// The proof took more steps than its limit.
    #[error("the proof hit the step limit")]
    StepLimit,
    /// It called this predicate, written `name/arity`, which does not exist.
    #[error("unknown predicate {}", quoted(.0))]
    UnknownPredicate(String),
    /// A built-in predicate met a variable where it needs a value.
    #[error("an argument is not bound yet")]
    Unbound,
    /// A built-in predicate raised this error.
    #[error("{0}")]
    Error(String),
}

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
pub struct Prover(Engine);

impl Prover {
    /// A prover that knows only the built-in predicates.
    pub fn new() -> Self {
        Self(Engine::new())
    }

    /// Sets the steps that one query may take: a million by default, and 100 million at most.
    #[must_use]
    pub fn step_limit(mut self, steps: u64) -> Self {
        self.0.step_limit = steps.min(HIGHEST_STEP_LIMIT);
        self
    }

    /// Adds the clauses of `source`, and returns its warnings.
    ///
    /// # Errors
    /// The text has a syntax error or is past a limit. The clauses before that place are kept.
    pub fn consult(&mut self, source: &Source) -> Result<Vec<Warning>, Error> {
        self.0.consult(source, Dialect::Prolog)?;
        Ok(std::mem::take(&mut self.0.warnings))
    }

    /// Whether `query`, written without a full stop, can be proved.
    ///
    /// # Errors
    /// The proof halted first.
    pub fn holds(&mut self, query: &str) -> Result<bool, Halt> {
        let (goal, _) = self.read(query)?;
        self.0.holds(goal, &[])
    }

    /// The first `most` answers. Each has the values of the named variables, as they first appear.
    ///
    /// # Errors
    /// The proof halted first.
    pub fn answers(&mut self, query: &str, most: usize) -> Result<Vec<Vec<String>>, Halt> {
        let (goal, named) = self.read(query)?;
        let template = self.0.terms.list(&named, Term::NIL);
        let (found, halt) = self.0.instances(template, goal, &[], most);
        let terms = &self.0.terms;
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

    /// The goal, and its named variables.
    fn read(&mut self, query: &str) -> Result<(Term, Vec<Term>), Halt> {
        let source = Source::new("query", &format!("{query}\n."));
        let mut reader = reader::Reader::new(&source, Dialect::Prolog);
        let Engine {
            terms, operators, ..
        } = &mut self.0;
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
            .field("files", &self.0.files)
            .finish_non_exhaustive()
    }
}
