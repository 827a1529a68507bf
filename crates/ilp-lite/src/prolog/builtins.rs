//! The predicates that are written in Rust. The rest are in `library.pl`.

use std::cmp::Ordering;

use super::Halt;
use super::arithmetic::evaluate;
use super::bindings::{Bindings, Value};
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
}

type Test = fn(&mut Call<'_>) -> Result<bool, Halt>;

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
    ("is", 2, is),
    ("=..", 2, univ),
    ("copy_term", 2, copy_term),
    ("term_variables", 2, term_variables),
    ("atom_codes", 2, atom_codes),
    ("$sort", 2, sort),
    ("$unbound", 0, |_| Err(Halt::Unbound)),
    ("$wrong_type", 0, |_| {
        Err(Halt::Error("an argument has the wrong type".into()))
    }),
];

/// A call of a built-in predicate.
pub struct Call<'a> {
    pub terms: &'a mut Terms,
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

    fn unify(&mut self, position: usize, value: Value) -> Result<bool, Halt> {
        self.bindings.unify(self.terms, self.arg(position), value)
    }

    fn unify_list(&mut self, position: usize, items: &[Value]) -> Result<bool, Halt> {
        let list = self.bindings.list(self.terms, items)?;
        self.unify(position, list)
    }

    fn items(&mut self, position: usize) -> Result<Vec<Value>, Halt> {
        self.bindings
            .items(self.terms, self.arg(position))?
            .ok_or(Halt::Unbound)
    }

    /// A copy of an argument, and its free variables.
    fn copy(&mut self, position: usize) -> Result<(Term, Vec<Value>), Halt> {
        let (value, mut free) = (self.arg(position), Vec::new());
        Ok((self.bindings.copy(self.terms, value, &mut free)?, free))
    }

    fn order(&mut self) -> Result<Ordering, Halt> {
        self.bindings.compare(self.terms, self.arg(0), self.arg(1))
    }

    fn numeric_order(&mut self) -> Result<Ordering, Halt> {
        let (left, right) = (self.arg(0), self.arg(1));
        let left = evaluate(self.bindings, self.terms, left)?;
        Ok(left.compare(evaluate(self.bindings, self.terms, right)?))
    }
}

fn is(call: &mut Call<'_>) -> Result<bool, Halt> {
    let expression = call.arg(1);
    let result = evaluate(call.bindings, call.terms, expression)?.term(call.terms);
    call.unify(0, Value::ground(result))
}

fn univ(call: &mut Call<'_>) -> Result<bool, Halt> {
    let whole = call.arg(0);
    if !call.terms.is_var(whole.term) {
        let name = call
            .terms
            .functor(whole.term)
            .map_or(whole.term, |(name, _)| name);
        let parts = std::iter::once(&name).chain(call.terms.args(whole.term));
        let parts: Vec<_> = parts.map(|&part| whole.with(part)).collect();
        return call.unify_list(1, &parts);
    }
    match call.items(1)?.split_first() {
        Some((&only, [])) => call.unify(0, only),
        Some((name, args)) if call.terms.is_atom(name.term) => {
            let shape = call.terms.open((name.term, args.len()));
            let built = call
                .bindings
                .fill(call.terms, shape, args.iter().copied())?;
            call.unify(0, built)
        }
        _ => Err(Halt::Error(
            "`=..` needs a list that starts with an atom".into(),
        )),
    }
}

fn copy_term(call: &mut Call<'_>) -> Result<bool, Halt> {
    let (copy, free) = call.copy(0)?;
    let copy = call.bindings.fresh(copy, free.len())?;
    call.unify(1, copy)
}

fn term_variables(call: &mut Call<'_>) -> Result<bool, Halt> {
    let (_, free) = call.copy(0)?;
    call.unify_list(1, &free)
}

fn atom_codes(call: &mut Call<'_>) -> Result<bool, Halt> {
    let term = call.arg(0).term;
    let text = match call.terms.node(term) {
        Node::Atom { .. } => call.terms.name(term).to_owned(),
        Node::Text(atom) => call.terms.name(atom).to_owned(),
        Node::Int(_) | Node::Float(_) => call.terms.show(term),
        Node::Compound { .. } => return Err(Halt::Error("`atom_codes` needs an atom".into())),
        Node::Var(_) => {
            let codes = call.items(1)?;
            let character =
                |code: &Value| char::from_u32(call.terms.natural(code.term)?.try_into().ok()?);
            let text: Option<String> = codes.iter().map(character).collect();
            let atom = call.terms.atom(&text.ok_or(Halt::Unbound)?);
            return call.unify(0, Value::ground(atom));
        }
    };
    let code = |character: char| Value::ground(call.terms.int(u32::from(character).into()));
    let codes: Vec<_> = text.chars().map(code).collect();
    call.unify_list(1, &codes)
}

/// Sorts in the standard order, and keeps duplicates. It merges by hand because a comparison can
/// hit the step limit, which the standard library's sorts cannot pass on.
fn sort(call: &mut Call<'_>) -> Result<bool, Halt> {
    let mut items = call.items(0)?;
    let mut width = 1;
    while width < items.len() {
        let mut merged = Vec::with_capacity(items.len());
        for runs in items.chunks(2 * width) {
            let (mut left, mut right) = runs.split_at(width.min(runs.len()));
            while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
                call.bindings.step()?;
                let is_left = call.bindings.compare(call.terms, a, b)?.is_le();
                merged.extend(if is_left { &mut left } else { &mut right }.split_off_first());
            }
            merged.extend(left.iter().chain(right));
        }
        (items, width) = (merged, 2 * width);
    }
    call.unify_list(1, &items)
}
