//! The programs that a learner may consider.

use crate::hash::Set;
use crate::prolog::{Functor, Origin, Term};

pub const MAX_VARS: usize = 16;
pub const MAX_ARITY: usize = 8;
pub const MAX_BODY: usize = 30;
pub const MAX_CLAUSES: usize = 100;
pub const MAX_PREDICATES: usize = 10_000;

/// How a predicate may be used.
#[derive(Clone, Debug)]
pub struct Signature {
    pub functor: Functor,
    /// For each argument, the constant that stands there, or [`Term::FREE`] for a variable.
    pub constants: Vec<Term>,
    /// For each variable.
    pub types: Option<Vec<Term>>,
    /// A bit for each variable that must be bound before the call.
    pub inputs: Option<u8>,
    pub origin: Origin,
}

impl Signature {
    pub fn new(functor: Functor, origin: Origin) -> Self {
        Self {
            functor,
            constants: vec![Term::FREE; functor.1],
            types: None,
            inputs: None,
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
            has_repeats: false,
            type_counts: Vec::new(),
            most_uses: Vec::new(),
            bans: Vec::new(),
            bad_literals: Set::default(),
        }
    }
}
