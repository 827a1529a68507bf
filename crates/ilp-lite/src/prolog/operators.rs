//! The parts of the syntax that a program may set: operators, and the meaning of double quotes.

use super::terms::{Term, Terms};
use crate::hash::Map;

/// An operator's priority, and the highest that each operand may have.
#[derive(Clone, Copy, Debug)]
pub struct Operator {
    pub priority: u16,
    pub left: u16,
    pub right: u16,
}

/// SWI-Prolog's, then those of `library(clpfd)`, mode declarations and bias files.
const STANDARD: &[(u16, &str, &str)] = &[
    (1200, "xfx", ":- --> =>"),
    (1200, "fx", ":- ?-"),
    (
        1150,
        "fx",
        "dynamic discontiguous initialization meta_predicate module_transparent multifile public table thread_local",
    ),
    (1100, "xfy", ";"),
    (1050, "xfy", "-> *->"),
    (1000, "xfy", ","),
    (900, "fy", "\\+"),
    (
        700,
        "xfx",
        "< = =.. =@= \\=@= =:= =< == =\\= > >= @< @=< @> @>= \\= \\== as is",
    ),
    (600, "xfy", ":"),
    (500, "yfx", "+ - /\\ \\/ xor"),
    (400, "yfx", "* / // mod rem div rdiv << >>"),
    (200, "xfx", "**"),
    (200, "xfy", "^"),
    (200, "fy", "- + \\"),
];
const ONLY_READ: &[(u16, &str, &str)] = &[
    (900, "fy", "not"),
    (700, "xfx", "#= #\\= #< #> #=< #>= != <="),
    (450, "xfx", ".."),
    (200, "fy", "# #count"),
];

/// What text in double quotes is read as.
#[derive(Clone, Copy, Default)]
pub enum TextKind {
    #[default]
    String,
    Atom,
    Codes,
    Chars,
}

impl TextKind {
    pub fn term(self, terms: &mut Terms, text: &str) -> Term {
        match self {
            Self::String => terms.text(text),
            Self::Atom => terms.atom(text),
            Self::Codes => terms.codes(text),
            Self::Chars => {
                let atom = |character: char| terms.atom(character.encode_utf8(&mut [0; 4]));
                let characters = Vec::from_iter(text.chars().map(atom));
                terms.list(&characters, Term::NIL)
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Operators {
    pub double_quotes: TextKind,
    pub prefix: Map<Term, Operator>,
    pub infix: Map<Term, Operator>,
    pub postfix: Map<Term, Operator>,
}

impl Operators {
    pub fn new(terms: &mut Terms) -> Self {
        let mut operators = Self::default();
        for &(priority, kind, names) in STANDARD.iter().chain(ONLY_READ) {
            for name in names.split(' ') {
                operators.define(priority, kind, terms.atom(name));
            }
        }
        operators
    }

    /// Does what `op/3` does. False if `kind` is no kind of operator.
    pub fn define(&mut self, priority: u16, kind: &str, name: Term) -> bool {
        let table = match kind {
            "fx" | "fy" => &mut self.prefix,
            "xfx" | "xfy" | "yfx" => &mut self.infix,
            "xf" | "yf" => &mut self.postfix,
            _ => return false,
        };
        if priority == 0 {
            table.remove(&name);
        } else {
            let left = priority - u16::from(kind.starts_with('x'));
            let right = priority - u16::from(kind.ends_with('x'));
            table.insert(
                name,
                Operator {
                    priority,
                    left,
                    right,
                },
            );
        }
        true
    }
}

/// The priority of an infix operator that every SWI-Prolog knows.
pub fn standard_infix(name: &str) -> Option<u16> {
    standard(name)
        .find(|(_, kind)| kind.len() == 3)
        .map(|(priority, _)| priority)
}

pub fn is_standard(name: &str) -> bool {
    standard(name).next().is_some()
}

fn standard(name: &str) -> impl Iterator<Item = (u16, &'static str)> {
    let rows = STANDARD.iter();
    rows.filter(move |(_, _, names)| names.split(' ').any(|known| known == name))
        .map(|&(priority, kind, _)| (priority, kind))
}
