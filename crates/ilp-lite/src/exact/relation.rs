//! One predicate's tuples, indexed by whichever arguments a call binds.

use smallvec::SmallVec;

use crate::bits::ones;
use crate::hash::Map;
use crate::prolog::{Engine, Term};
use crate::task::Signature;

#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub first: u32,
    pub count: u32,
    pub is_doubtful: bool,
}

/// The answers to the calls that bind one set of arguments.
#[derive(Default)]
pub struct Table {
    pub answers: Map<u128, Answers>,
    pub most_answers: usize,
    pub step_limits: u32,
}

pub struct Relation {
    pub signature: Signature,
    pub arity: usize,
    pub goal: Term,
    /// How many of the first tuples are its facts, if it has nothing but ground facts.
    pub facts: Option<usize>,
    pub tuples: Vec<Term>,
    pub tuple_count: usize,
    /// By the positions that are bound.
    pub tables: Vec<Option<Table>>,
}

impl Relation {
    /// Facts are copied in the order of their keys, so that a call's answers stand together.
    pub fn add_table(&mut self, bound: u8, engine: &mut Engine) {
        let (mut table, arity) = (Table::default(), self.arity);
        let key = |number| {
            (
                key_of(&self.tuples[number * arity..][..arity], bound, engine),
                number,
            )
        };
        let mut keyed: Vec<_> = (0..self.facts.unwrap_or(0)).map(key).collect();
        keyed.sort_unstable();
        for run in keyed.chunk_by(|a, b| a.0 == b.0) {
            table.answers.insert(
                run[0].0,
                Answers {
                    first: self.tuple_count as u32,
                    count: run.len() as u32,
                    is_doubtful: false,
                },
            );
            table.most_answers = table.most_answers.max(run.len());
            self.tuple_count += run.len();
            for &(_, number) in run {
                self.tuples
                    .extend_from_within(number * arity..(number + 1) * arity);
            }
        }
        self.tables[usize::from(bound)] = Some(table);
    }
}

/// One number for the values at the positions `bound`.
#[inline]
pub fn key_of(values: &[Term], bound: impl Into<u64>, engine: &mut Engine) -> u128 {
    let bound = bound.into();
    let values = ones(bound).map(|position| values[position]);
    if bound.count_ones() <= 4 {
        values.fold(0, |key, value| key << 32 | value.index() as u128)
    } else {
        engine
            .terms
            .compound(Term::CURLY, &SmallVec::<[Term; 8]>::from_iter(values))
            .index() as u128
    }
}
