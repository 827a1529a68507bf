//! Builds and takes apart the common shapes of terms: lists, conjunctions, clauses and indicators.

use super::terms::{Functor, Node, Term, Terms};

impl Terms {
    /// The parts of `a, b, c`.
    pub fn conjuncts(&self, mut term: Term) -> Vec<Term> {
        let mut parts = Vec::new();
        while self.functor(term) == Some((Term::COMMA, 2)) {
            parts.push(self.args(term)[0]);
            term = self.args(term)[1];
        }
        parts.push(term);
        parts
    }

    /// The items of a list, and its tail, which is `[]` for a proper one.
    pub fn items(&self, mut term: Term) -> (Vec<Term>, Term) {
        let mut items = Vec::new();
        while self.functor(term) == Some((Term::CONS, 2)) {
            items.push(self.args(term)[0]);
            term = self.args(term)[1];
        }
        (items, term)
    }

    /// The members of a list or a conjunction.
    pub fn listed(&self, term: Term) -> Vec<Term> {
        match self.items(term) {
            (items, Term::NIL) => items,
            _ => self.conjuncts(term),
        }
    }

    /// `term` without any `module:` in front. All modules are one here.
    pub fn unqualified(&self, mut term: Term) -> Term {
        while self.functor(term) == Some((Term::COLON, 2)) {
            term = self.args(term)[1];
        }
        term
    }

    /// The predicate that `name/arity` means, or the grammar rule `name//arity`.
    pub fn indicated(&self, indicator: Term) -> Option<Functor> {
        let (slash, &[name, arity]) = self.view(self.unqualified(indicator)) else {
            return None;
        };
        let (name, arity) = (self.unqualified(name), self.natural(arity)?);
        match slash {
            "/" if self.is_atom(name) => Some((name, arity)),
            "//" if self.is_atom(name) => Some((name, arity.checked_add(2)?)),
            _ => None,
        }
    }

    /// The head and body of a clause. A fact's body is `true`.
    pub fn head_and_body(&self, clause: Term) -> (Term, Term) {
        match self.functor(clause) {
            Some((Term::NECK, 2)) => (self.args(clause)[0], self.args(clause)[1]),
            _ => (clause, Term::TRUE),
        }
    }

    /// [`Self::compound`], by the text of its name.
    pub fn named(&mut self, name: &str, args: &[Term]) -> Term {
        let name = self.atom(name);
        self.compound(name, args)
    }

    /// `name/arity`.
    pub fn indicator(&mut self, (name, arity): Functor) -> Term {
        let arity = self.int(arity as i64);
        self.named("/", &[name, arity])
    }

    /// The list of the character codes of `text`.
    pub fn codes(&mut self, text: &str) -> Term {
        let codes = Vec::from_iter(text.chars().map(|code| self.int(u32::from(code).into())));
        self.list(&codes, Term::NIL)
    }

    /// `name(_, ..., _)`, with variables numbered from 0.
    pub fn open(&mut self, (name, arity): Functor) -> Term {
        let args: Vec<_> = (0..arity).map(|number| self.var(number)).collect();
        self.compound(name, &args)
    }

    pub fn list(&mut self, items: &[Term], tail: Term) -> Term {
        let cons = |tail, &item| self.compound(Term::CONS, &[item, tail]);
        items.iter().rev().fold(tail, cons)
    }

    /// `a, b, c`, or `true` if there are no goals.
    pub fn conjunction(&mut self, goals: &[Term]) -> Term {
        let and = |rest, goal| self.compound(Term::COMMA, &[goal, rest]);
        goals
            .iter()
            .copied()
            .rev()
            .reduce(and)
            .unwrap_or(Term::TRUE)
    }

    /// `head :- body`, or `head` alone.
    pub fn clause(&mut self, head: Term, body: &[Term]) -> Term {
        match self.conjunction(body) {
            Term::TRUE => head,
            body => self.compound(Term::NECK, &[head, body]),
        }
    }

    /// `shape` with `values[n]` for variable `n`. It recurses down to the variables, so it is only
    /// for modes and the clauses made of them, whose size is limited.
    pub fn substitute(&mut self, shape: Term, values: &[Term]) -> Term {
        match self.node(shape) {
            Node::Var(number) => values[number as usize],
            Node::Compound { name, .. } if !self.is_ground(shape) => {
                let args = self.args(shape).to_vec().into_iter();
                let args: Vec<_> = args.map(|arg| self.substitute(arg, values)).collect();
                self.compound(name, &args)
            }
            _ => shape,
        }
    }
}
