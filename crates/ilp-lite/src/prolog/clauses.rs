//! A clause, and the store for those of a predicate that a running program changes.

use std::collections::{BTreeMap, BTreeSet};

use super::terms::{Term, Terms};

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

/// Clauses that can be added at either end and removed anywhere. Their numbers give their order,
/// and are never used twice.
#[derive(Clone, Default)]
pub struct DynamicClauses {
    clauses: BTreeMap<i64, Clause>,
    /// By first argument, or by [`Term::FREE`] where that is not ground.
    index: BTreeSet<(Term, i64)>,
    added: i64,
}

impl DynamicClauses {
    pub fn add(&mut self, terms: &Terms, clause: Clause, is_first: bool) {
        self.added += 1;
        let number = if is_first { -self.added } else { self.added };
        self.clauses.insert(number, clause);
        self.index.insert((key(terms, &clause), number));
    }

    /// False if the clause is gone already.
    pub fn remove(&mut self, terms: &Terms, number: i64) -> bool {
        let clause = self.clauses.remove(&number);
        clause.is_some_and(|clause| self.index.remove(&(key(terms, &clause), number)))
    }

    /// The clauses that may match a call whose first argument is `first`, if that is ground.
    pub fn matching(&self, first: Option<Term>) -> Vec<(i64, Clause)> {
        let Some(first) = first else {
            return self.clauses.iter().map(|(&n, &c)| (n, c)).collect();
        };
        let under = |key| self.index.range((key, i64::MIN)..=(key, i64::MAX));
        let both = under(first).chain(under(Term::FREE));
        let mut found = Vec::from_iter(both.map(|&(_, number)| (number, self.clauses[&number])));
        found.sort_by_key(|&(number, _)| number);
        found
    }

    pub fn into_vec(self) -> Vec<Clause> {
        self.clauses.into_values().collect()
    }
}

fn key(terms: &Terms, clause: &Clause) -> Term {
    let first = terms.args(clause.head).first().copied();
    first
        .filter(|&first| terms.is_ground(first))
        .unwrap_or(Term::FREE)
}
