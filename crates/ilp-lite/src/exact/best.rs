//! The examples as the search sees them, and the best program so far.

use crate::prolog::Term;

/// Without noise, one wrong example outweighs any size.
const COST_OF_AN_ERROR: usize = 1 << 12;

/// Reports a better program's size, false negatives and false positives.
pub type Observer<'a> = &'a mut dyn FnMut(Tally);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub size: usize,
    pub missed: usize,
    pub wrong: usize,
}

pub struct Best<'a> {
    pub positives: Vec<Term>,
    pub negatives: Vec<Term>,
    pub is_noisy: bool,
    pub clauses: Vec<Term>,
    pub tally: Tally,
    /// Whether the program ends only with its target tabled.
    pub is_tabled: bool,
    /// Why a cheaper program may have been missed.
    pub doubt: Option<String>,
    observer: Observer<'a>,
}

impl<'a> Best<'a> {
    /// Starts with the empty program.
    pub fn new(
        positives: Vec<Term>,
        negatives: Vec<Term>,
        is_noisy: bool,
        observer: Observer<'a>,
    ) -> Self {
        let tally = Tally {
            missed: positives.len(),
            ..Tally::default()
        };
        Self {
            positives,
            negatives,
            is_noisy,
            clauses: Vec::new(),
            tally,
            is_tabled: false,
            doubt: None,
            observer,
        }
    }

    /// What a missed positive example costs, in literals.
    pub fn miss_cost(&self) -> usize {
        if self.is_noisy { 1 } else { COST_OF_AN_ERROR }
    }

    pub fn cost_of(&self, tally: Tally) -> usize {
        tally
            .size
            .saturating_add((tally.missed + tally.wrong).saturating_mul(self.miss_cost()))
    }

    /// What a program has to cost less than. One that needs no table wins a tie with one that does.
    pub fn cost(&self) -> usize {
        self.cost_of(self.tally) + usize::from(self.is_tabled)
    }

    pub fn is_beaten_by(&self, tally: Tally) -> bool {
        self.cost_of(tally) < self.cost_of(self.tally)
    }

    /// Keeps the program if it costs less.
    pub fn offer(&mut self, tally: Tally, clauses: impl FnOnce() -> Vec<Term>) {
        if self.cost_of(tally) < self.cost() {
            if self.is_beaten_by(tally) {
                (self.observer)(tally);
            }
            (self.tally, self.clauses, self.is_tabled) = (tally, clauses(), false);
        }
    }
}
