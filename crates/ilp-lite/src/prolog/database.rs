//! Clauses by predicate, with an index for each argument that a call binds.

use std::ops::Range;

use super::builtins::Builtin;
use super::clauses::{Clause, DynamicClauses};
use super::halt::Fault;
use super::operators::Operators;
use super::tables::{Tables, Tabling};
use super::terms::{Functor, Term, Terms};
use crate::hash::Map;

const FEWEST_CLAUSES_TO_INDEX: usize = 8;
const BYTES_OF_A_DYNAMIC_CLAUSE: usize = 100;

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
    /// A file may not define it again.
    pub is_fixed: bool,
    pub is_dynamic: bool,
    pub tabling: Option<Tabling>,
    /// Once a running program changes it, these stand in for `clauses`, which calls that began
    /// earlier go on with.
    pub changed: Option<Box<DynamicClauses>>,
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
        self.builtin.is_none()
            && self.changed.is_none()
            && self.clauses.iter().all(Clause::is_ground_fact)
    }

    pub fn add(&mut self, terms: &Terms, clause: Clause) {
        if let Some(changed) = &mut self.changed {
            return changed.add(terms, clause, false);
        }
        self.clauses.push(clause);
        self.drop_indexes();
    }

    fn drop_indexes(&mut self) {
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
    pub operators: Operators,
    pub tables: Tables,
    /// How often running programs have changed it, and the clauses that they added, less those
    /// that they removed.
    pub changes: u64,
    asserted: usize,
    /// The procedures that may have [`Procedure::changed`] clauses.
    unsettled: Vec<usize>,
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
        self.tables.forget();
        let procedure = self.declare(functor);
        *procedure = Procedure {
            clauses,
            tabling: procedure.tabling,
            ..Procedure::default()
        };
    }

    /// The procedure of `functor`, as a program's own. A library's definition gives way.
    pub fn own(&mut self, functor: Functor) -> Result<&mut Procedure, Fault> {
        match self.get(functor) {
            Some(procedure) if procedure.is_fixed => return Err(Fault::Static(functor)),
            Some(procedure) if procedure.is_library && !procedure.is_dynamic => {
                self.define(functor, Vec::new());
            }
            _ => {}
        }
        Ok(self.declare(functor))
    }

    /// The clauses of `functor`, for a running program to change. A new predicate is dynamic.
    pub fn dynamic(
        &mut self,
        terms: &Terms,
        functor: Functor,
    ) -> Result<&mut DynamicClauses, Fault> {
        let procedure = self.own(functor)?;
        procedure.is_dynamic |= procedure.clauses.is_empty();
        if !procedure.is_dynamic {
            return Err(Fault::Static(functor));
        }
        if procedure.changed.is_none() {
            let changed = procedure.changed.insert(Box::default());
            for &clause in &procedure.clauses {
                changed.add(terms, clause, false);
            }
            self.unsettled.extend(self.number(functor));
        }
        Ok(self.declare(functor).changed.get_or_insert_default())
    }

    /// Counts a change by a running program, which added or removed this many clauses.
    pub fn note_change(&mut self, clauses: isize) {
        self.changes += 1;
        self.asserted = self.asserted.saturating_add_signed(clauses);
    }

    /// Stores what directives have asserted like the clauses of a file. No query may be running.
    pub fn settle(&mut self) {
        for number in std::mem::take(&mut self.unsettled) {
            let procedure = &mut self.procedures[number];
            if let Some(changed) = procedure.changed.take() {
                procedure.clauses = changed.into_vec();
                procedure.drop_indexes();
            }
        }
        self.asserted = 0;
    }

    /// About how much memory the tables and the asserted clauses take.
    pub fn bytes(&self) -> usize {
        self.tables.bytes + self.asserted * BYTES_OF_A_DYNAMIC_CLAUSE
    }

    pub fn functors(&self) -> impl Iterator<Item = Functor> + '_ {
        self.numbers.keys().copied()
    }
}
