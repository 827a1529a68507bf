//! What learning comes to, with counts from running the program.

use std::fmt;

use search_core::input::Warning;

use crate::prolog::{Engine, Halt, Term};
use crate::task::{Example, Examples};

/// How a program does on the examples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Positive examples that it proves.
    pub true_positives: usize,
    /// Positive examples that it does not prove.
    pub false_negatives: usize,
    /// Negative examples that it does not prove.
    pub true_negatives: usize,
    /// Negative examples that it proves.
    pub false_positives: usize,
}

/// Why learning ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No program in the language is smaller, or with noise, has a lower size plus errors.
    Optimal,
    /// No program in the language is right on all examples. This one misses the fewest.
    NoExactProgram,
    /// The time or work ran out.
    Stopped,
    /// The method is at its end, and has proved nothing.
    Unproven,
}

/// A learned program. It prints as Prolog text, a clause a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Learned {
    /// Each as Prolog text, with its full stop.
    pub clauses: Vec<String>,
    /// The number of literals, heads included.
    pub size: usize,
    /// From running the program on each example.
    pub counts: Counts,
    /// Whether it is proven smallest, and if not, why.
    pub ending: Ending,
    /// What came up while learning, such as a call that hit the step limit.
    pub warnings: Vec<Warning>,
}

impl fmt::Display for Learned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clauses
            .iter()
            .try_for_each(|clause| writeln!(f, "{clause}"))
    }
}

/// News of a better program during a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Improvement {
    /// Its literals, heads included.
    pub size: usize,
    /// The examples that it gets wrong.
    pub errors: usize,
}

pub(crate) fn program_size(engine: &Engine, program: &[Term]) -> usize {
    let size = |&clause: &Term| match engine.terms.head_and_body(clause).1 {
        Term::TRUE => 1,
        body => 1 + engine.terms.conjuncts(body).len(),
    };
    program.iter().map(size).sum()
}

/// Adds `program` to the background knowledge, and tries to prove each example.
pub(crate) fn run(engine: &mut Engine, program: &[Term], examples: &Examples) -> Counts {
    for &clause in program {
        if let Some(functor) = engine.terms.functor(engine.terms.head_and_body(clause).0) {
            engine.define_among(functor, program);
        }
    }
    let mut has_warned = false;
    let [true_positives, false_positives] = [&examples.positives, &examples.negatives].map(|examples| {
        let is_proved = |example: &&Example| {
            engine.holds(example.atom, &[]).unwrap_or_else(|halt: Halt| {
                if !std::mem::replace(&mut has_warned, true) {
                    engine.warn(example.origin, format!("the program does not decide this example, which counts as not proved: {halt}"));
                }
                false
            })
        };
        examples.iter().filter(is_proved).count()
    });
    let (false_negatives, true_negatives) = (
        examples.positives.len() - true_positives,
        examples.negatives.len() - false_positives,
    );
    Counts {
        true_positives,
        false_negatives,
        true_negatives,
        false_positives,
    }
}
