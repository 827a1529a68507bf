//! Variable bindings by structure sharing: a value is a stored term plus the frame that holds its
//! variables. Every walk over a value is a loop that counts steps, so a cyclic one ends too.

use std::cmp::Ordering;

use super::budget::Budget;
use super::halt::Fault;
use super::terms::{Node, Term, Terms};
use crate::hash::Map;

/// About what one part of a value takes while it is walked over or built.
pub const BYTES_OF_A_PART: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value {
    pub term: Term,
    pub frame: u32,
}

impl Value {
    const FREE: Self = Self::ground(Term::FREE);

    pub const fn ground(term: Term) -> Self {
        Self { term, frame: 0 }
    }

    /// Another term of the same clause.
    #[inline]
    pub fn with(self, term: Term) -> Self {
        Self { term, ..self }
    }

    /// The error for a resolved value that is not what was `expected`.
    pub fn wrong_type(self, terms: &Terms, expected: &'static str) -> Fault {
        if terms.is_var(self.term) {
            Fault::Unbound
        } else {
            Fault::Type(expected, self)
        }
    }
}

/// A state of the bindings to go back to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    slots: u32,
    trail: u32,
}

#[derive(Clone, Default)]
pub struct Bindings {
    slots: Vec<Value>,
    trail: Vec<u32>,
    pairs: Vec<(Value, Value)>,
    pub budget: Budget,
}

impl Bindings {
    #[inline]
    pub fn step(&mut self) -> Result<(), Fault> {
        self.budget.spend(1)
    }

    #[inline]
    pub fn steps(&mut self, count: usize) -> Result<(), Fault> {
        self.budget.spend(count)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..]) + size_of_val(&self.trail[..])
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark {
            slots: self.slots.len() as u32,
            trail: self.trail.len() as u32,
        }
    }

    #[inline]
    pub fn undo(&mut self, mark: Mark) {
        for slot in self.trail.drain(mark.trail as usize..) {
            self.slots[slot as usize] = Value::FREE;
        }
        self.slots.truncate(mark.slots as usize);
    }

    /// `term` with `slots` new variables. Large frames cost steps, which bounds the memory.
    #[inline]
    pub fn fresh(&mut self, term: Term, slots: usize) -> Result<Value, Fault> {
        self.steps(slots / 8)?;
        let frame = self.slots.len();
        self.slots.resize(frame + slots, Value::FREE);
        Ok(Value {
            term,
            frame: frame as u32,
        })
    }

    /// A stored term, with new variables.
    #[inline]
    pub fn instance(&mut self, terms: &Terms, term: Term) -> Result<Value, Fault> {
        self.fresh(term, terms.slots(term))
    }

    /// `shape`, with its first variables standing for `parts`.
    pub fn fill(
        &mut self,
        terms: &Terms,
        shape: Term,
        parts: impl IntoIterator<Item = Value>,
    ) -> Result<Value, Fault> {
        let whole = self.instance(terms, shape)?;
        let slots = self.slots[whole.frame as usize..].iter_mut();
        slots.zip(parts).for_each(|(slot, part)| *slot = part);
        Ok(whole)
    }

    /// What `value` stands for, and its slot if that is a free variable.
    #[inline]
    pub fn follow(&self, terms: &Terms, mut value: Value) -> (Value, Option<u32>) {
        while let Node::Var(number) = terms.node(value.term) {
            let slot = value.frame + number;
            match self.slots[slot as usize] {
                Value {
                    term: Term::FREE, ..
                } => return (value, Some(slot)),
                bound => value = bound,
            }
        }
        (value, None)
    }

    #[inline]
    pub fn resolve(&self, terms: &Terms, value: Value) -> Value {
        self.follow(terms, value).0
    }

    pub fn unify(&mut self, terms: &Terms, a: Value, b: Value) -> Result<bool, Fault> {
        self.pairs.clear();
        let mut pair = Some((a, b));
        while let Some((a, b)) = pair {
            match (self.follow(terms, a), self.follow(terms, b)) {
                ((_, Some(first)), (_, Some(second))) if first == second => {}
                // The younger variable points to the older, which keeps chains short.
                ((older, Some(first)), (_, Some(second))) if first < second => {
                    self.bind(second, older)
                }
                ((_, Some(slot)), (value, _)) | ((value, _), (_, Some(slot))) => {
                    self.bind(slot, value)
                }
                ((a, _), (b, _)) if terms.is_ground(a.term) && terms.is_ground(b.term) => {
                    if a.term != b.term {
                        return Ok(false);
                    }
                }
                ((a, _), (b, _)) if terms.functor(a.term) == terms.functor(b.term) => {
                    self.descend(terms, a, b)?;
                }
                _ => return Ok(false),
            }
            pair = self.pairs.pop();
        }
        Ok(true)
    }

    #[inline]
    fn bind(&mut self, slot: u32, value: Value) {
        self.slots[slot as usize] = value;
        self.trail.push(slot);
    }

    #[inline]
    fn descend(&mut self, terms: &Terms, a: Value, b: Value) -> Result<(), Fault> {
        let args = terms.args(a.term).iter().zip(terms.args(b.term));
        self.steps(1 + args.len() / 8)?;
        self.budget.hold(self.pairs.len(), BYTES_OF_A_PART)?;
        self.pairs
            .extend(args.rev().map(|(&x, &y)| (a.with(x), b.with(y))));
        Ok(())
    }

    /// The standard order of terms.
    pub fn compare(&mut self, terms: &Terms, a: Value, b: Value) -> Result<Ordering, Fault> {
        self.pairs.clear();
        self.pairs.push((a, b));
        while let Some((a, b)) = self.pairs.pop() {
            let ((a, first), (b, second)) = (self.follow(terms, a), self.follow(terms, b));
            let order = match (first, second) {
                (Some(first), Some(second)) => first.cmp(&second),
                _ if a.term == b.term && terms.is_ground(a.term) => continue,
                _ => compare_tops(terms, a.term, b.term),
            };
            if order.is_ne() {
                return Ok(order);
            }
            self.descend(terms, a, b)?;
        }
        Ok(Ordering::Equal)
    }

    /// `value` as a stored term. Its free variables are numbered anew, and appended to `free`.
    pub fn copy(
        &mut self,
        terms: &mut Terms,
        value: Value,
        free: &mut Vec<Value>,
    ) -> Result<Term, Fault> {
        let value = self.resolve(terms, value);
        if terms.is_ground(value.term) {
            return Ok(value.term);
        }
        let mut numbers = Map::default();
        let (mut to_visit, mut copied) = (vec![(value, false)], Vec::new());
        while let Some((value, has_copied_args)) = to_visit.pop() {
            let (value, slot) = self.follow(terms, value);
            let copy = match (slot, terms.functor(value.term)) {
                (Some(slot), _) => terms.var(*numbers.entry(slot).or_insert_with(|| {
                    free.push(value);
                    free.len() - 1
                })),
                (_, Some((name, arity))) if has_copied_args => {
                    let first = copied.len() - arity;
                    let whole = terms.compound(name, &copied[first..]);
                    copied.truncate(first);
                    whole
                }
                (_, Some((_, arity))) if !terms.is_ground(value.term) => {
                    self.steps(1 + arity / 4)?;
                    self.budget
                        .hold(to_visit.len() + copied.len(), BYTES_OF_A_PART)?;
                    to_visit.push((value, true));
                    let args = terms.args(value.term).iter().rev();
                    to_visit.extend(args.map(|&arg| (value.with(arg), false)));
                    continue;
                }
                _ => value.term,
            };
            copied.push(copy);
        }
        Ok(copied[0])
    }

    /// `value` as a stored term.
    pub fn store(&mut self, terms: &mut Terms, value: Value) -> Result<Term, Fault> {
        self.copy(terms, value, &mut Vec::new())
    }

    /// The items of a proper list.
    pub fn items(&mut self, terms: &Terms, list: Value) -> Result<Vec<Value>, Fault> {
        let (mut items, mut rest) = (Vec::new(), self.resolve(terms, list));
        while let (Some((Term::CONS, 2)), &[item, tail]) =
            (terms.functor(rest.term), terms.args(rest.term))
        {
            self.step()?;
            self.budget.hold(items.len(), BYTES_OF_A_PART)?;
            items.push(self.resolve(terms, rest.with(item)));
            rest = self.resolve(terms, rest.with(tail));
        }
        match rest.term {
            Term::NIL => Ok(items),
            tail if terms.is_var(tail) => Err(Fault::Unbound),
            _ => Err(Fault::Type("list", self.resolve(terms, list))),
        }
    }

    pub fn list(&mut self, terms: &mut Terms, items: &[Value]) -> Result<Value, Fault> {
        self.steps(items.len())?;
        self.budget.hold(items.len(), BYTES_OF_A_PART)?;
        // Numbered from the end, so that the shapes of all lengths share their tails.
        let holes = Vec::from_iter((0..items.len()).rev().map(|number| terms.var(number)));
        let shape = terms.list(&holes, Term::NIL);
        self.fill(terms, shape, items.iter().rev().copied())
    }

    /// `name(args)`.
    pub fn compound(
        &mut self,
        terms: &mut Terms,
        name: Term,
        args: &[Value],
    ) -> Result<Value, Fault> {
        let shape = terms.open((name, args.len()));
        self.fill(terms, shape, args.iter().copied())
    }

    /// What `goal` stands for, without any `module:` in front.
    pub fn unqualified(&mut self, terms: &Terms, goal: Value) -> Result<Value, Fault> {
        let mut goal = self.resolve(terms, goal);
        while terms.functor(goal.term) == Some((Term::COLON, 2)) {
            self.step()?;
            goal = self.resolve(terms, goal.with(terms.args(goal.term)[1]));
        }
        Ok(goal)
    }

    /// The first argument of `goal`, if it is ground.
    pub fn first_argument(&self, terms: &Terms, goal: Value) -> Option<Term> {
        let first = self.resolve(terms, goal.with(*terms.args(goal.term).first()?));
        terms.is_ground(first.term).then_some(first.term)
    }
}

/// Compares two terms without their arguments.
fn compare_tops(terms: &Terms, a: Term, b: Term) -> Ordering {
    let key = |term| match terms.node(term) {
        Node::Var(_) => (0, 0.0, 0, ""),
        Node::Float(bits) => (1, f64::from_bits(bits), i128::MIN, ""),
        Node::Int(number) => (1, number as f64, number.into(), ""),
        Node::Text(atom) => (2, 0.0, 0, terms.name(atom)),
        Node::Atom { .. } => (3, 0.0, (term != Term::NIL).into(), terms.name(term)),
        Node::Compound { arity, .. } => (4, 0.0, arity.into(), terms.name(term)),
    };
    key(a).partial_cmp(&key(b)).unwrap_or(Ordering::Equal)
}
