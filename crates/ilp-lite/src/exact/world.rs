//! The background knowledge as tables. Facts are indexed by whichever arguments a call binds.
//! Rules are proved once for each call, and their answers kept.

use std::ops::Range;

use search_core::input::quoted;
use smallvec::SmallVec;

use super::clause::Literal;
use super::relation::{Answers, FactIndex, Relation, key_of};
use crate::clock::{Clock, Stop};
use crate::prolog::{Doubt, Engine, Halt, Term};
use crate::task::{MAX_ARITY, MAX_VARS, Signature};

/// A way of calling a predicate is given up after it has hit the step limit this often.
const MOST_STEP_LIMITS: u32 = 3;
const MOST_KEPT_VALUES: usize = 16 << 20;
const MOST_NEW_TERMS: usize = 20 << 20;
/// What a call of the prover costs beyond its steps, in units of work.
const COST_OF_A_PROOF: usize = 20;

/// The values of a clause's variables.
pub type Row = [Term; MAX_VARS];

pub fn row_of(args: &[Term]) -> Row {
    let mut row = [Term::FREE; MAX_VARS];
    row[..args.len()].copy_from_slice(args);
    row
}

/// All that a search needs to run clauses.
pub struct World<'a> {
    pub engine: &'a mut Engine,
    pub clock: &'a mut Clock,
    relations: Vec<Relation>,
    /// Terms are never freed, so the search stops when rules have made this many.
    most_terms: usize,
    /// Set by any call that looped, raised an error or left a variable unbound.
    pub met_doubt: bool,
    /// The first thing that was guessed or left out, after which nothing is proven smallest.
    pub doubt: Option<String>,
    /// Set when a clause was skipped by a rule of thumb, which a proof has to do without.
    pub took_shortcut: bool,
    index: FactIndex,
}

impl<'a> World<'a> {
    pub fn new(engine: &'a mut Engine, clock: &'a mut Clock) -> Self {
        Self {
            most_terms: engine.terms.count() + MOST_NEW_TERMS,
            engine,
            clock,
            relations: Vec::new(),
            met_doubt: false,
            doubt: None,
            took_shortcut: false,
            index: FactIndex::default(),
        }
    }

    /// Gives up the proof, because of `reason`.
    pub fn doubt(&mut self, reason: &str) {
        self.doubt.get_or_insert_with(|| reason.into());
    }

    /// Gives up the proof, because of what `fault` says about a predicate.
    pub fn doubt_predicate(&mut self, signature: &Signature, fault: impl std::fmt::Display) {
        if self.doubt.is_none() {
            let name = quoted(&self.engine.terms.show_functor(signature.functor));
            self.doubt = Some(format!("{name} {fault}"));
        }
    }

    /// Makes `signature` relation `number`, and drops any later one.
    pub fn set_relation(&mut self, number: usize, signature: &Signature) {
        self.relations.truncate(number);
        self.relations
            .push(Relation::new(self.engine, signature, &mut self.index));
    }

    pub fn has_relation(&self, number: usize) -> bool {
        number < self.relations.len()
    }

    pub fn goal(&self, relation: usize) -> Term {
        self.relations[relation].goal
    }

    /// The tuples of a relation that has only ground facts.
    pub fn facts(&self, relation: usize) -> Option<impl Iterator<Item = &[Term]>> {
        let count = self.relations[relation]
            .facts
            .filter(|_| !self.relations[relation].is_test)?;
        Some((0..count).map(move |number| self.tuple(relation, number)))
    }

    /// Whether a relation has only ground facts, or negates such.
    pub fn is_finite(&self, relation: usize) -> bool {
        self.relations[relation].facts.is_some()
    }

    /// Whether the arguments at `bound` determine the others. Of rules, it tells only what has
    /// been seen so far.
    pub fn is_function(&mut self, relation: usize, bound: u8) -> bool {
        let relation = &mut self.relations[relation];
        if relation.is_test {
            return false;
        }
        if relation.tables[usize::from(bound)].is_none() && relation.facts.is_some() {
            relation.add_table(bound, self.engine);
        }
        relation.tables[usize::from(bound)]
            .as_ref()
            .is_some_and(|table| table.most_answers <= 1)
    }

    #[inline]
    pub fn tuple(&self, relation: usize, number: usize) -> &[Term] {
        let relation = &self.relations[relation];
        &relation.tuples[number * relation.arity..][..relation.arity]
    }

    /// The tuples that match `literal`, where the variables that are free in `row` match anything.
    #[inline]
    pub fn matches(&mut self, literal: Literal, row: &Row) -> Result<Range<usize>, Stop> {
        self.clock.spend(2)?;
        let (mut values, mut bound) = ([Term::FREE; MAX_ARITY], 0);
        for (position, variable) in literal.args().enumerate() {
            values[position] = row[variable];
            bound |= u8::from(row[variable] != Term::FREE) << position;
        }
        let relation = &self.relations[literal.predicate()];
        if let (Some(range), 1) = (&relation.range, bound)
            && let Some(number) = self.engine.terms.number(values[0])
        {
            return Ok(0..usize::from(range.contains(&number)));
        }
        let (key, is_negated) = (
            key_of(&values, bound, self.engine),
            relation.signature.is_negated,
        );
        let answers = match relation.tables[usize::from(bound)]
            .as_ref()
            .map(|table| table.answers.get(&key))
        {
            Some(Some(&answers)) => answers,
            Some(None) if relation.facts.is_some() => return Ok(0..usize::from(is_negated)),
            _ => self.work_out(literal.predicate(), &values, bound, key)?,
        };
        self.met_doubt |= answers.is_doubtful;
        if is_negated {
            return Ok(0..usize::from(answers.count == 0 && !answers.is_doubtful));
        }
        Ok(answers.first as usize..(answers.first + answers.count) as usize)
    }

    /// Gives the variables of `literal` the values of one of its [matches](Self::matches).
    #[inline]
    pub fn bind(&self, literal: Literal, number: usize, row: &mut Row) {
        if self.relations[literal.predicate()].is_test {
            return;
        }
        for (position, &value) in self.tuple(literal.predicate(), number).iter().enumerate() {
            row[literal.arg(position)] = value;
        }
    }

    /// Calls `visit` with each solution of `body`, until it returns true. Returns whether it did.
    pub fn any_solution(
        &mut self,
        body: &[Literal],
        row: &Row,
        visit: &mut impl FnMut(&mut Self, &Row) -> bool,
    ) -> Result<bool, Stop> {
        let Some((&literal, rest)) = body.split_first() else {
            return Ok(visit(self, row));
        };
        let mut extended = *row;
        for number in self.matches(literal, row)? {
            self.bind(literal, number, &mut extended);
            if self.any_solution(rest, &extended, visit)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn covers(&mut self, body: &[Literal], example: Term) -> Result<bool, Stop> {
        self.any_solution(
            body,
            &row_of(self.engine.terms.args(example)),
            &mut |_, _| true,
        )
    }

    #[inline(never)]
    fn work_out(
        &mut self,
        number: usize,
        values: &[Term],
        bound: u8,
        key: u128,
    ) -> Result<Answers, Stop> {
        let relation = &mut self.relations[number];
        if relation.tables[usize::from(bound)].is_none() {
            relation.add_table(bound, self.engine);
        }
        let table = relation.tables[usize::from(bound)].get_or_insert_default();
        if relation.facts.is_some() {
            return Ok(table.answers.get(&key).copied().unwrap_or_default());
        }
        let mut answers = Answers {
            first: relation.tuple_count as u32,
            count: 0,
            is_doubtful: true,
        };
        if table.step_limits >= MOST_STEP_LIMITS {
            return Ok(answers);
        }
        let (is_test, mut is_ground) = (bound.count_ones() as usize == relation.arity, true);
        let mut found: Vec<SmallVec<[Term; 4]>> = Vec::new();
        let ended = self
            .engine
            .solve(relation.goal, &values[..relation.arity], |terms, tuple| {
                let tuple = &tuple[..relation.arity];
                is_ground = tuple.iter().all(|&value| terms.is_ground(value));
                found.extend(is_ground.then(|| tuple.into()));
                is_ground && !is_test
            });
        found.sort_unstable();
        found.dedup();
        relation.tuples.extend(found.iter().flatten());
        relation.tuple_count += found.len();
        answers.count = found.len() as u32;
        answers.is_doubtful = ended.is_err() || !is_ground;
        table.most_answers = table.most_answers.max(found.len());
        table.answers.insert(key, answers);
        if answers.is_doubtful {
            table.step_limits += u32::from(ended.as_ref().is_err_and(Halt::is_limit));
            let signature = relation.signature.clone();
            self.report(&signature, ended.err());
        } else if self.engine.doubt == Some(Doubt::SideEffect) {
            let signature = relation.signature.clone();
            self.doubt_predicate(
                &signature,
                "changes the database, so its answers may change too",
            );
        }
        self.clock
            .spend(COST_OF_A_PROOF + 4 * self.engine.steps_taken)?;
        if self.engine.terms.count() > self.most_terms {
            Err(Stop)
        } else {
            Ok(answers)
        }
    }

    /// Tells of a call that came to `halt`, or else left a variable unbound.
    #[cold]
    fn report(&mut self, signature: &Signature, halt: Option<Halt>) {
        let Some(halt) = halt else {
            return self.doubt_predicate(
                signature,
                "gave an answer with a variable in it, which the search cannot use",
            );
        };
        // Without types the search is bound to try a list where a number belongs.
        if !matches!(self.engine.doubt, Some(Doubt::Error | Doubt::Unbound))
            || signature.types.is_some()
        {
            self.engine
                .warn_of(&halt, signature.functor, signature.origin);
        }
        self.doubt_predicate(
            signature,
            format_args!("had a call that counted as failed: {halt}"),
        );
    }

    /// Forgets the answers of rules once they are too many. No match may be in use.
    pub fn evict_answers(&mut self) {
        let size = |relation: &Relation| {
            let calls = relation
                .tables
                .iter()
                .flatten()
                .map(|table| 8 * table.answers.len());
            relation.tuples.len() + calls.sum::<usize>()
        };
        let rules = self
            .relations
            .iter_mut()
            .filter(|relation| relation.facts.is_none());
        for relation in rules.filter(|relation| size(relation) > MOST_KEPT_VALUES) {
            relation.tuples.clear();
            relation.tuple_count = 0;
            relation
                .tables
                .iter_mut()
                .flatten()
                .for_each(|table| table.answers.clear());
        }
    }
}
