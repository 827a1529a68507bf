//! Clauses by predicate, with an index for each argument that a call binds.

use std::ops::Range;

use super::builtins::Builtin;
use super::terms::{Functor, Term, Terms};
use crate::hash::Map;

const FEWEST_CLAUSES_TO_INDEX: usize = 8;

/// A line of one of the files that were read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: u32,
    pub line: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Clause {
    pub head: Term,
    pub body: Term,
    pub slots: u32,
    pub origin: Origin,
}

impl Clause {
    pub fn new(terms: &Terms, clause: Term, origin: Origin) -> Self {
        let (head, body) = terms.head_and_body(clause);
        Self {
            head,
            body,
            slots: terms.slots(clause) as u32,
            origin,
        }
    }

    pub fn is_ground_fact(&self) -> bool {
        self.body == Term::TRUE && self.slots == 0
    }
}

#[derive(Clone, Default)]
enum Index {
    #[default]
    NotBuilt,
    /// Some clause has a variable in this argument.
    Impossible,
    /// For each value, its clauses' places in [`Procedure::listed`].
    Built(Map<Term, Range<u32>>),
}

#[derive(Clone, Default)]
pub struct Procedure {
    pub clauses: Vec<Clause>,
    pub builtin: Option<Builtin>,
    /// It came with the prover, and a file's own definition replaces it.
    pub is_library: bool,
    indexes: Vec<Index>,
    listed: Vec<u32>,
}

/// The clauses that a call has yet to try.
#[derive(Clone, Debug)]
pub struct Candidates {
    places: Range<u32>,
    is_listed: bool,
}

impl Candidates {
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }
}

impl Procedure {
    /// Whether it is nothing but ground facts.
    pub fn has_only_facts(&self) -> bool {
        self.builtin.is_none() && self.clauses.iter().all(Clause::is_ground_fact)
    }

    pub fn add(&mut self, clause: Clause) {
        self.clauses.push(clause);
        self.indexes.clear();
        self.listed.clear();
    }

    /// The fewest clauses that any of the ground arguments, given with their positions, leaves.
    #[inline]
    pub fn candidates(
        &mut self,
        terms: &Terms,
        ground: impl Iterator<Item = (usize, Term)>,
    ) -> Candidates {
        let mut best = Candidates {
            places: 0..self.clauses.len() as u32,
            is_listed: false,
        };
        if self.clauses.len() < FEWEST_CLAUSES_TO_INDEX {
            return best;
        }
        for (position, value) in ground {
            if matches!(self.indexes.get(position), None | Some(Index::NotBuilt)) {
                self.build_index(terms, position);
            }
            if let Index::Built(index) = &self.indexes[position] {
                let places = index.get(&value).cloned().unwrap_or_default();
                if places.len() < best.places.len() {
                    best = Candidates {
                        places,
                        is_listed: true,
                    };
                }
            }
            if best.places.len() <= 1 {
                break;
            }
        }
        best
    }

    #[inline]
    pub fn next(&self, candidates: &mut Candidates) -> Option<Clause> {
        let place = candidates.places.next()? as usize;
        Some(
            self.clauses[if candidates.is_listed {
                self.listed[place] as usize
            } else {
                place
            }],
        )
    }

    fn build_index(&mut self, terms: &Terms, position: usize) {
        self.indexes
            .resize_with(self.indexes.len().max(position + 1), Index::default);
        let values = self
            .clauses
            .iter()
            .map(|clause| terms.args(clause.head)[position]);
        let mut numbered: Vec<(Term, u32)> = values.zip(0..).collect();
        if numbered.iter().any(|&(value, _)| !terms.is_ground(value)) {
            self.indexes[position] = Index::Impossible;
            return;
        }
        numbered.sort_unstable();
        let mut index = Map::default();
        for run in numbered.chunk_by(|a, b| a.0 == b.0) {
            let start = self.listed.len() as u32;
            self.listed.extend(run.iter().map(|&(_, number)| number));
            index.insert(run[0].0, start..self.listed.len() as u32);
        }
        self.indexes[position] = Index::Built(index);
    }
}

#[derive(Clone, Default)]
pub struct Database {
    numbers: Map<Functor, usize>,
    pub procedures: Vec<Procedure>,
}

impl Database {
    #[inline]
    pub fn number(&self, functor: Functor) -> Option<usize> {
        self.numbers.get(&functor).copied()
    }

    pub fn get(&self, functor: Functor) -> Option<&Procedure> {
        self.number(functor).map(|number| &self.procedures[number])
    }

    /// The procedure of `functor`, which exists from now on.
    pub fn declare(&mut self, functor: Functor) -> &mut Procedure {
        let number = *self.numbers.entry(functor).or_insert(self.procedures.len());
        if number == self.procedures.len() {
            self.procedures.push(Procedure::default());
        }
        &mut self.procedures[number]
    }

    /// Makes `clauses` the whole definition of `functor`.
    pub fn define(&mut self, functor: Functor, clauses: Vec<Clause>) {
        *self.declare(functor) = Procedure {
            clauses,
            ..Procedure::default()
        };
    }

    pub fn functors(&self) -> impl Iterator<Item = Functor> + '_ {
        self.numbers.keys().copied()
    }
}
