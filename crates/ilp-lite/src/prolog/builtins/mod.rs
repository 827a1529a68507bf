//! The predicates that are written in Rust. The rest are in `library/`.

mod clauses;
mod format;
mod terms;
mod text;

use std::cmp::Ordering;

use super::arithmetic::{Number, evaluate};
use super::bindings::{Bindings, Value};
use super::database::Database;
use super::halt::Fault;
use super::terms::{Node, Term, Terms};

/// The predicates that steer the search. The machine runs them itself.
#[derive(Clone, Copy, Debug)]
pub enum Control {
    And,
    Or,
    IfThen,
    Not,
    Cut,
    Call,
    FindAll,
    Catch,
}

pub type Test = fn(&mut Call<'_>) -> Result<bool, Fault>;

#[derive(Clone, Copy, Debug)]
pub enum Builtin {
    Control(Control),
    /// It succeeds at most once.
    Test(Test),
}

pub const CONTROLS: &[(&str, std::ops::RangeInclusive<usize>, Control)] = &[
    (",", 2..=2, Control::And),
    (";", 2..=2, Control::Or),
    ("->", 2..=2, Control::IfThen),
    ("*->", 2..=2, Control::IfThen),
    ("\\+", 1..=1, Control::Not),
    ("!", 0..=0, Control::Cut),
    ("call", 1..=8, Control::Call),
    ("findall", 3..=3, Control::FindAll),
    ("$catch", 3..=3, Control::Catch),
];

/// Those of the ISO standard, which a file may not define again.
pub const FIXED_TESTS: &[(&str, usize, Test)] = &[
    ("true", 0, |_| Ok(true)),
    ("fail", 0, |_| Ok(false)),
    ("false", 0, |_| Ok(false)),
    ("=", 2, |call| call.unify(0, call.arg(1))),
    ("==", 2, |call| Ok(call.order()?.is_eq())),
    ("\\==", 2, |call| Ok(call.order()?.is_ne())),
    ("@<", 2, |call| Ok(call.order()?.is_lt())),
    ("@>", 2, |call| Ok(call.order()?.is_gt())),
    ("@=<", 2, |call| Ok(call.order()?.is_le())),
    ("@>=", 2, |call| Ok(call.order()?.is_ge())),
    ("=:=", 2, |call| Ok(call.numeric_order()?.is_eq())),
    ("=\\=", 2, |call| Ok(call.numeric_order()?.is_ne())),
    ("<", 2, |call| Ok(call.numeric_order()?.is_lt())),
    (">", 2, |call| Ok(call.numeric_order()?.is_gt())),
    ("=<", 2, |call| Ok(call.numeric_order()?.is_le())),
    (">=", 2, |call| Ok(call.numeric_order()?.is_ge())),
    ("var", 1, |call| Ok(matches!(call.node(0), Node::Var(_)))),
    ("nonvar", 1, |call| {
        Ok(!matches!(call.node(0), Node::Var(_)))
    }),
    ("atom", 1, |call| {
        Ok(matches!(call.node(0), Node::Atom { .. }) && call.arg(0).term != Term::NIL)
    }),
    ("integer", 1, |call| {
        Ok(matches!(call.node(0), Node::Int(_)))
    }),
    ("float", 1, |call| {
        Ok(matches!(call.node(0), Node::Float(_)))
    }),
    ("number", 1, |call| {
        Ok(matches!(call.node(0), Node::Int(_) | Node::Float(_)))
    }),
    ("compound", 1, |call| {
        Ok(matches!(call.node(0), Node::Compound { .. }))
    }),
    ("atomic", 1, |call| {
        Ok(!matches!(
            call.node(0),
            Node::Var(_) | Node::Compound { .. }
        ))
    }),
    ("ground", 1, |call| Ok(call.copy(0)?.1.is_empty())),
    ("is", 2, |call| {
        let result = call.number(1)?.term(call.terms);
        call.unify_term(0, result)
    }),
    ("=..", 2, terms::univ),
    ("copy_term", 2, terms::copy_term),
    ("term_variables", 2, terms::term_variables),
    ("atom_codes", 2, text::atom_codes),
    ("$delay", 0, |_| Err(Fault::Delayed)),
];

/// Those that a file may define again.
pub const OTHER_TESTS: [&[(&str, usize, Test)]; 4] =
    [terms::TESTS, text::TESTS, format::TESTS, clauses::TESTS];

/// A call of a built-in predicate.
pub struct Call<'a> {
    pub terms: &'a mut Terms,
    pub database: &'a mut Database,
    pub bindings: &'a mut Bindings,
    pub goal: Value,
}

impl Call<'_> {
    fn arg(&self, position: usize) -> Value {
        let arg = self.terms.args(self.goal.term)[position];
        self.bindings.resolve(self.terms, self.goal.with(arg))
    }

    fn node(&self, position: usize) -> Node {
        self.terms.node(self.arg(position).term)
    }

    fn unify(&mut self, position: usize, value: Value) -> Result<bool, Fault> {
        self.bindings.unify(self.terms, self.arg(position), value)
    }

    fn unify_list(&mut self, position: usize, items: &[Value]) -> Result<bool, Fault> {
        let list = self.bindings.list(self.terms, items)?;
        self.unify(position, list)
    }

    fn unify_term(&mut self, position: usize, term: Term) -> Result<bool, Fault> {
        let value = self.bindings.instance(self.terms, term)?;
        self.unify(position, value)
    }

    fn unify_count(&mut self, position: usize, count: usize) -> Result<bool, Fault> {
        let count = self.terms.int(count as i64);
        self.unify_term(position, count)
    }

    fn is_var(&self, position: usize) -> bool {
        self.terms.is_var(self.arg(position).term)
    }

    fn integer(&self, position: usize) -> Result<i64, Fault> {
        match self.node(position) {
            Node::Int(number) => Ok(number),
            _ => Err(self.arg(position).wrong_type(self.terms, "integer")),
        }
    }

    fn number(&mut self, position: usize) -> Result<Number, Fault> {
        let expression = self.arg(position);
        evaluate(self.bindings, self.terms, expression)
    }

    fn items(&mut self, position: usize) -> Result<Vec<Value>, Fault> {
        self.bindings.items(self.terms, self.arg(position))
    }

    /// A copy of an argument, and its free variables.
    fn copy(&mut self, position: usize) -> Result<(Term, Vec<Value>), Fault> {
        let (value, mut free) = (self.arg(position), Vec::new());
        Ok((self.bindings.copy(self.terms, value, &mut free)?, free))
    }

    fn order(&mut self) -> Result<Ordering, Fault> {
        self.bindings.compare(self.terms, self.arg(0), self.arg(1))
    }

    fn numeric_order(&mut self) -> Result<Ordering, Fault> {
        Ok(self.number(0)?.compare(self.number(1)?))
    }
}
