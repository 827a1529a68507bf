//! What learning comes to, with counts from running the program.

use std::fmt;

use search_core::input::Warning;

use crate::prolog::{Engine, Halt, Term};
use crate::task::{Example, Examples, Modes};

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

impl Counts {
    /// The share of the examples that it gets right. `None` if there are none.
    pub fn accuracy(&self) -> Option<f64> {
        share(
            self.true_positives + self.true_negatives,
            self.false_negatives + self.false_positives,
        )
    }

    /// The share of positive examples among those that it proves. `None` if it proves none.
    pub fn precision(&self) -> Option<f64> {
        share(self.true_positives, self.false_positives)
    }

    /// The share of the positive examples that it proves. `None` if there are none.
    pub fn recall(&self) -> Option<f64> {
        share(self.true_positives, self.false_negatives)
    }

    pub(crate) fn errors(&self) -> usize {
        self.false_negatives + self.false_positives
    }
}

fn share(part: usize, rest: usize) -> Option<f64> {
    (part + rest > 0).then(|| part as f64 / (part + rest) as f64)
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            true_positives: a.true_positives + b.true_positives,
            false_negatives: a.false_negatives + b.false_negatives,
            true_negatives: a.true_negatives + b.true_negatives,
            false_positives: a.false_positives + b.false_positives,
        })
    }
}

/// Why learning ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No program in the language is smaller, or with noise, has a lower size plus errors.
    Optimal,
    /// No program in the language is right on all examples. Of those without recursion, this one
    /// misses the fewest.
    NoExactProgram,
    /// The time or work ran out.
    Stopped,
    /// The method is at its end, and has proved nothing. [`Learned::doubt`] says why.
    Unproven,
}

/// A learned program. It prints as Prolog text, a clause a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Learned {
    /// What the clauses need before them: `:- table p/2.` for a recursion over cyclic data.
    pub directives: Vec<String>,
    /// Each as Prolog text, with its full stop.
    pub clauses: Vec<String>,
    /// The number of literals, heads included.
    pub size: usize,
    /// From running the program on each example.
    pub counts: Counts,
    /// From running it on the held-out examples, if the task has any.
    pub test: Option<Counts>,
    /// Whether it is proven smallest, and if not, why.
    pub ending: Ending,
    /// What the search guessed or left out, so that it could prove nothing.
    pub doubt: Option<String>,
    /// What came up while learning, such as a call that hit the step limit.
    pub warnings: Vec<Warning>,
}

impl fmt::Display for Learned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.directives
            .iter()
            .chain(&self.clauses)
            .try_for_each(|clause| writeln!(f, "{clause}"))
    }
}

/// What [`Learner::cross_validate`](crate::Learner::cross_validate) comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CrossValidation {
    /// For each fold, the program learned without it. Its [`test`](Learned::test) is on that fold.
    pub folds: Vec<Learned>,
    /// The sum of those scores, in which each example counts once.
    pub test: Counts,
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

/// Makes `program` the whole definition of the targets and of its own helpers.
pub(crate) fn install(engine: &mut Engine, modes: &Modes, program: &[Term]) {
    let heads = program
        .iter()
        .map(|&clause| engine.terms.head_and_body(clause).0);
    let mut functors = Vec::from_iter(heads.filter_map(|head| engine.terms.functor(head)));
    functors.extend(modes.heads.iter().map(|head| head.functor));
    functors.sort_unstable();
    functors.dedup();
    functors
        .into_iter()
        .for_each(|functor| engine.define_among(functor, program));
}

/// Tries to prove each example. Also tells whether every proof came to an end.
pub(crate) fn run(engine: &mut Engine, examples: &Examples) -> (Counts, bool) {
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
    let counts = Counts {
        true_positives,
        false_negatives,
        true_negatives,
        false_positives,
    };
    (counts, !has_warned)
}
