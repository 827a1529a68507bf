//! The ways in which a proof can end other than by success or failure.

use search_core::input::{Error, quoted};

use super::bindings::Value;
use super::terms::{Functor, Term, Terms};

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
    /// A built-in predicate raised this error, or the program threw it, and nothing caught it.
    #[error("{0}")]
    Error(String),
    /// The proof needed more memory than its limit.
    #[error("the proof hit the memory limit")]
    MemoryLimit,
    /// The proof was still running when its CPU time ran out.
    #[error("the proof hit the time limit")]
    TimeLimit,
}

impl Halt {
    /// Whether the proof ran out of steps, memory or time.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::StepLimit | Self::MemoryLimit | Self::TimeLimit)
    }
}

/// Why the result of a query is not a plain success or failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// SWI-Prolog raises it too, for these values.
    #[error("a call raised an error")]
    Error,
    #[error("a call needed an argument that was not bound")]
    Unbound,
    /// SWI-Prolog, whose integers are unbounded, would have an answer.
    #[error("an integer overflowed 64 bits")]
    Overflow,
    #[error("a call needed a predicate or a feature that does not exist here")]
    Missing,
    #[error("a proof hit a limit")]
    Limit,
    /// The query may have succeeded or failed, but the next one may answer differently.
    #[error("a call changed the database")]
    SideEffect,
}

/// A [`Halt`] inside the machine, where it is cheap to make and may yet be caught.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    Steps,
    Memory,
    Time,
    /// This function has no result in 64 bits.
    Overflow(Functor),
    Unknown(Functor),
    Unsupported(&'static str),
    Unbound,
    /// A constraint would have to wait for its variables.
    Delayed,
    /// What was expected, and what was found.
    Type(&'static str, Value),
    Domain(&'static str, Value),
    NotEvaluable(Functor),
    /// ISO's name for the error, and the function.
    Evaluation(&'static str, Functor),
    /// A change to a predicate that is not dynamic.
    Static(Functor),
    Syntax(&'static str),
    Thrown(Term),
}

impl Fault {
    pub fn explain(self, terms: &Terms) -> (Halt, Doubt) {
        let name = |functor| quoted(&terms.show_functor(functor));
        let found = |value: Value| match terms.functor(value.term) {
            Some((Term::CONS, 2)) => "a list".into(),
            Some(functor @ (_, 1..)) => name(functor),
            _ => quoted(&terms.show(value.term)),
        };
        let message = match self {
            Self::Steps => return (Halt::StepLimit, Doubt::Limit),
            Self::Memory => return (Halt::MemoryLimit, Doubt::Limit),
            Self::Time => return (Halt::TimeLimit, Doubt::Limit),
            Self::Unbound | Self::Delayed => return (Halt::Unbound, Doubt::Unbound),
            Self::Unknown(functor) => {
                let halt = Halt::UnknownPredicate(terms.show_functor(functor));
                return (halt, Doubt::Missing);
            }
            Self::Unsupported(what) => {
                let message = format!("{what} is not supported");
                return (Halt::Error(message), Doubt::Missing);
            }
            Self::Overflow(functor) => {
                let message = format!("{} overflows: it has no 64-bit result", name(functor));
                return (Halt::Error(message), Doubt::Overflow);
            }
            Self::Type(expected, value) | Self::Domain(expected, value) => {
                format!("expected {expected}, but found {}", found(value))
            }
            Self::NotEvaluable(functor) => format!("{} is no number or function", name(functor)),
            Self::Evaluation(cause, functor) => {
                format!("{} has no result: {cause}", name(functor))
            }
            Self::Static(functor) => format!("{} is not declared dynamic", name(functor)),
            Self::Syntax(cause) => format!("syntax error in a text: {cause}"),
            Self::Thrown(ball) => match terms.view(ball) {
                ("error", &[cause, _]) if terms.name(cause) == "instantiation_error" => {
                    return (Halt::Unbound, Doubt::Unbound);
                }
                ("error", &[cause, _]) => quoted(&terms.show(cause)),
                _ => format!("{} was thrown and not caught", quoted(&terms.show(ball))),
            },
        };
        (Halt::Error(message), Doubt::Error)
    }
}
