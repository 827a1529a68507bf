//! Clauses as the search sees them: a list of literals over numbered variables. The head's
//! variables come first.

use smallvec::SmallVec;

use crate::hash::mix;
use crate::task::MAX_VARS;

/// A set of variables.
pub type Vars = u16;

pub fn first_vars(count: usize) -> Vars {
    ((1u32 << count) - 1) as Vars
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    /// Four bits for each argument.
    args: u32,
    predicate: u16,
    arity: u8,
}

pub type Body = SmallVec<[Literal; 7]>;

impl Literal {
    pub fn new(predicate: usize, args: impl IntoIterator<Item = usize>) -> Self {
        let mut literal = Self {
            args: 0,
            predicate: predicate as u16,
            arity: 0,
        };
        for variable in args {
            literal.args |= (variable as u32) << (4 * literal.arity);
            literal.arity += 1;
        }
        literal
    }

    #[inline]
    pub fn predicate(self) -> usize {
        self.predicate.into()
    }

    #[inline]
    pub fn arity(self) -> usize {
        self.arity.into()
    }

    #[inline]
    pub fn arg(self, position: usize) -> usize {
        (self.args >> (4 * position) & 15) as usize
    }

    #[inline]
    pub fn args(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.arity()).map(move |position| self.arg(position))
    }

    #[inline]
    pub fn vars(self) -> Vars {
        self.args().fold(0, |vars, variable| vars | 1 << variable)
    }

    /// A bit for each argument that is one of `vars`.
    #[inline]
    pub fn positions_of(self, vars: Vars) -> u8 {
        let bit = |(position, variable): (usize, usize)| ((vars >> variable & 1) as u8) << position;
        self.args().enumerate().map(bit).sum()
    }
}

/// The same number for bodies that differ only in the order of literals and the names of the
/// variables after the first `fixed`. Variables are renamed in the order of what surrounds them.
/// Where that leaves a tie, equal bodies may get two numbers, which costs only time.
pub fn fingerprint(body: &[Literal], fixed: usize) -> u64 {
    let count = body
        .iter()
        .flat_map(|literal| literal.args())
        .fold(fixed, |count, variable| count.max(variable + 1));
    let hash = |literal: &Literal, colours: &[u64; MAX_VARS]| {
        let fold = |state: u64, variable: usize| {
            (state.rotate_left(17) ^ colours[variable]).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        mix(
            literal.args().fold(literal.predicate.into(), fold),
            literal.predicate.into(),
        )
    };
    let mut colours: [u64; MAX_VARS] =
        std::array::from_fn(|variable| 1 + variable.min(fixed) as u64);
    if count > fixed + 1 {
        for _ in 0..2 {
            let mut next = colours;
            for literal in body {
                let hash = hash(literal, &colours);
                for (position, variable) in literal
                    .args()
                    .enumerate()
                    .filter(|&(_, variable)| variable >= fixed)
                {
                    next[variable] =
                        next[variable].wrapping_add(hash.rotate_left(7 * position as u32));
                }
            }
            colours = next;
        }
        let surroundings = colours;
        for variable in fixed..count {
            let is_before =
                |&other: &usize| (surroundings[other], other) < (surroundings[variable], variable);
            colours[variable] = (1 + fixed + (fixed..count).filter(is_before).count()) as u64;
        }
    }
    let colours = colours.map(|colour| mix(0, colour));
    body.iter()
        .fold(0, |sum, literal| sum.wrapping_add(hash(literal, &colours)))
}
