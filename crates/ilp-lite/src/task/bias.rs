//! The programs that a learner may consider.

use std::ops::RangeInclusive;

use super::restrictions::Restrictions;
use crate::hash::Set;
use crate::prolog::{Functor, Origin, Term, Terms};
use search_core::store::ones;

pub const MAX_VARS: usize = 16;
pub const MAX_ARITY: usize = 8;
pub const MAX_BODY: usize = 30;
pub const MAX_CLAUSES: usize = 100;
pub const MAX_PREDICATES: usize = 10_000;

/// How a predicate may be used.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub functor: Functor,
    /// For each argument, the constant that stands there, or [`Term::FREE`] for a variable.
    pub constants: Vec<Term>,
    /// For each variable.
    pub types: Option<Vec<Term>>,
    /// A bit for each variable that must be bound before the call.
    pub inputs: Option<u8>,
    /// A bit for each variable that the search is to replace by the constants that it finds.
    pub unfilled: u8,
    /// A bit for each argument that is written `_`. Only negated literals have such.
    pub wildcards: u8,
    /// Whether the literal is written after `\+`. All its variables are then inputs.
    pub is_negated: bool,
    pub origin: Origin,
}

impl Signature {
    pub fn new(functor: Functor, origin: Origin) -> Self {
        Self {
            functor,
            constants: vec![Term::FREE; functor.1],
            types: None,
            inputs: None,
            unfilled: 0,
            wildcards: 0,
            is_negated: false,
            origin,
        }
    }

    /// The number of variables.
    pub fn arity(&self) -> usize {
        self.constants
            .iter()
            .filter(|&&constant| constant == Term::FREE)
            .count()
    }

    /// All arguments, with `variables` in the places that are no constants.
    pub fn fill(&self, variables: impl IntoIterator<Item = Term>) -> Vec<Term> {
        let mut variables = variables.into_iter();
        let fill = |&constant| match constant {
            Term::FREE => variables.next().unwrap_or(Term::FREE),
            _ => constant,
        };
        self.constants.iter().map(fill).collect()
    }

    /// The call, without any negation. Wildcards take their variables from `unused`.
    pub fn goal(
        &self,
        terms: &mut Terms,
        variables: impl IntoIterator<Item = usize>,
        unused: &mut impl Iterator<Item = usize>,
    ) -> Term {
        let mut args = self.fill(variables.into_iter().map(|number| terms.var(number)));
        for (position, number) in ones(self.wildcards).zip(unused) {
            args[position] = terms.var(number);
        }
        terms.compound(self.functor.0, &args)
    }

    /// The same with `values` for the variables that have a bit in `replaced`.
    pub fn with_constants(&self, replaced: u8, values: &[Term]) -> Self {
        let mut filling = vec![Term::FREE; self.arity()];
        for (variable, &value) in ones(replaced).zip(values) {
            filling[variable] = value;
        }
        let kept = |types: &Vec<Term>| {
            let kept = (0..types.len()).filter(|variable| replaced >> variable & 1 == 0);
            kept.map(|variable| types[variable]).collect()
        };
        Self {
            constants: self.fill(filling),
            types: self.types.as_ref().map(kept),
            inputs: self.inputs.map(|inputs| without_bits(inputs, replaced)),
            unfilled: 0,
            ..*self
        }
    }

    /// Its negation, with `_` for the variables that have a bit in `ignored`.
    pub fn negated(&self, ignored: u8) -> Self {
        let mut negated = self.with_constants(ignored, &[Term::NIL; MAX_ARITY]);
        let changed =
            (0..self.functor.1).filter(|&arg| negated.constants[arg] != self.constants[arg]);
        negated.wildcards = changed.map(|arg| 1 << arg).sum();
        negated.inputs = Some(first_bits(negated.arity()));
        negated.is_negated = true;
        negated
    }

    pub fn has_constant(&self) -> bool {
        self.arity() + (self.wildcards.count_ones() as usize) < self.functor.1
    }
}

/// A bit for each of the first `count` arguments.
pub fn first_bits(count: usize) -> u8 {
    ((1u32 << count) - 1) as u8
}

/// `bits` with the positions `removed` taken out, and the later ones moved down.
pub fn without_bits(bits: u8, removed: u8) -> u8 {
    let kept = ones(!removed).enumerate();
    kept.map(|(to, from)| (bits >> from & 1) << to).sum()
}

/// Lets a clause compare a variable with a number that the search finds.
#[derive(Clone, Debug)]
pub struct Threshold {
    /// `>=` or `=<`.
    pub comparison: Term,
    /// The variable's type, if it has one.
    pub kind: Option<Term>,
    pub range: RangeInclusive<f64>,
    pub origin: Origin,
}

/// What a single clause has to cover, and may not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CoverageLimits {
    pub fewest_positives: usize,
    pub most_negatives: usize,
    /// The least share of positives among the examples that it covers.
    pub least_accuracy: f64,
}

impl CoverageLimits {
    pub const NONE: Self = Self {
        fewest_positives: 1,
        most_negatives: usize::MAX,
        least_accuracy: 0.0,
    };

    pub fn allow(&self, positives: usize, negatives: usize) -> bool {
        positives >= self.fewest_positives
            && negatives <= self.most_negatives
            && positives as f64 / (positives + negatives) as f64 >= self.least_accuracy
    }
}

/// Keeps predicates out of some clauses. `None` matches anything.
#[derive(Clone, Debug)]
pub struct Ban {
    /// 0 is any clause without recursion, and `n` the `n`th smallest with it.
    pub clause: Option<usize>,
    pub name: Option<Term>,
    pub arity: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Bias {
    pub head: Signature,
    pub body: Vec<Signature>,
    pub max_vars: usize,
    pub max_body: usize,
    pub max_clauses: Option<usize>,
    pub has_recursion: bool,
    pub has_invention: bool,
    pub has_negation: bool,
    /// A bit for each variable of the head that the body may equate with a constant.
    pub head_constants: u8,
    pub thresholds: Vec<Threshold>,
    /// The most literals in a clause that have a constant, and the most that have a threshold.
    pub most_constants: usize,
    pub most_thresholds: usize,
    /// How many layers of literals a clause may have, each taking its inputs from those before.
    pub depth: Option<usize>,
    pub coverage: CoverageLimits,
    pub restrictions: Restrictions,
    /// What the files ask for and the search lacks, so that it can prove nothing.
    pub left_out: Option<String>,
    /// Whether a variable may stand twice in one literal.
    pub has_repeats: bool,
    /// A bit for each variable of the head that the body must use.
    pub required: u16,
    /// The fewest and the most variables of a type in a clause.
    pub type_counts: Vec<(Term, usize, usize)>,
    /// The most literals of a name in a clause.
    pub most_uses: Vec<(Term, usize)>,
    pub bans: Vec<Ban>,
    /// Literals, by name and variables, that no clause may have.
    pub bad_literals: Set<(Term, Vec<usize>)>,
}

impl Bias {
    /// Popper's defaults.
    pub fn new(head: Signature) -> Self {
        Self {
            required: (1 << head.arity()) - 1,
            max_vars: head.arity().max(6),
            head,
            body: Vec::new(),
            max_body: 10,
            max_clauses: None,
            has_recursion: false,
            has_invention: false,
            has_negation: false,
            head_constants: 0,
            thresholds: Vec::new(),
            most_constants: usize::MAX,
            most_thresholds: usize::MAX,
            depth: None,
            coverage: CoverageLimits::NONE,
            restrictions: Restrictions::default(),
            left_out: None,
            has_repeats: false,
            type_counts: Vec::new(),
            most_uses: Vec::new(),
            bans: Vec::new(),
            bad_literals: Set::default(),
        }
    }
}
