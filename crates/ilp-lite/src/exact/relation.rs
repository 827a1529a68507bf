//! One predicate's tuples, indexed by whichever arguments a call binds.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

use crate::hash::{Map, Set};
use crate::prolog::{Engine, Functor, Term};
use crate::task::Signature;
use search_core::store::ones;

#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub first: u32,
    pub count: u32,
    pub is_doubtful: bool,
}

/// The answers to the calls that bind one set of arguments.
#[derive(Default)]
pub struct Table {
    pub answers: Map<u128, Answers>,
    pub most_answers: usize,
    pub step_limits: u32,
}

pub struct Relation {
    pub signature: Signature,
    pub arity: usize,
    pub goal: Term,
    /// How many of the first tuples are its facts, if it has nothing but ground facts.
    pub facts: Option<usize>,
    /// If it compares its variable with a number, the values for which it holds.
    pub range: Option<RangeInclusive<f64>>,
    /// It binds nothing: it is negated, or a comparison.
    pub is_test: bool,
    pub tuples: Vec<Term>,
    pub tuple_count: usize,
    /// By the positions that are bound.
    pub tables: Vec<Option<Table>>,
}

type Key = SmallVec<[Term; 4]>;
type FactsByKey = Map<Key, Vec<Term>>;

/// The facts of predicates, by their values in some arguments. It spares each of a predicate's
/// many constants a pass over all its facts.
#[derive(Default)]
pub struct FactIndex(Map<(Functor, u8), Option<FactsByKey>>);

impl FactIndex {
    /// The distinct facts that have the constants of `signature`. `None` if it has a rule.
    fn facts(&mut self, engine: &Engine, signature: &Signature) -> Option<&[Term]> {
        let Signature {
            functor,
            ref constants,
            wildcards,
            ..
        } = *signature;
        let fixed = (0..functor.1).filter(|&arg| constants[arg] != Term::FREE);
        let fixed = fixed.map(|arg| 1 << arg).sum::<u8>() & !wildcards;
        let key = |args: &[Term]| Key::from_iter(ones(fixed).map(|arg| args[arg]));
        if fixed == 0 {
            // An invented predicate changes its definition.
            self.0.remove(&(functor, 0));
        }
        let groups = self.0.entry((functor, fixed)).or_insert_with(|| {
            let procedure = engine
                .database
                .get(functor)
                .filter(|procedure| procedure.has_only_facts())?;
            let (mut groups, mut seen) = (Map::<_, Vec<_>>::default(), Set::default());
            for fact in procedure
                .clauses
                .iter()
                .filter(|fact| seen.insert(fact.head))
            {
                groups
                    .entry(key(engine.terms.args(fact.head)))
                    .or_default()
                    .push(fact.head);
            }
            Some(groups)
        });
        Some(
            groups
                .as_ref()?
                .get(&key(constants))
                .map_or(&[], Vec::as_slice),
        )
    }
}

impl Relation {
    /// A negated relation holds the tuples of its positive form.
    pub fn new(engine: &mut Engine, signature: &Signature, index: &mut FactIndex) -> Self {
        let arity = signature.arity();
        let goal = signature.goal(&mut engine.terms, 0..arity, &mut (arity..));
        let (facts, terms) = (index.facts(engine, signature), &engine.terms);
        let values = |&fact: &Term| {
            let args = terms.args(fact).iter().zip(&signature.constants);
            args.filter(|(_, constant)| **constant == Term::FREE)
                .map(|(arg, _)| *arg)
        };
        let range = match (terms.name(signature.functor.0), &signature.constants[..]) {
            (_, &[_, Term::FREE]) => None,
            (">=", &[Term::FREE, least]) => terms.number(least).map(|least| least..=f64::INFINITY),
            ("=<", &[Term::FREE, most]) => terms.number(most).map(|most| f64::NEG_INFINITY..=most),
            _ => None,
        };
        Self {
            signature: signature.clone(),
            arity,
            goal,
            facts: facts.map(<[_]>::len),
            is_test: signature.is_negated || range.is_some(),
            range: range.filter(|_| !signature.is_negated),
            tuples: facts.unwrap_or_default().iter().flat_map(values).collect(),
            tuple_count: facts.map_or(0, <[_]>::len),
            tables: (0..1 << arity).map(|_| None).collect(),
        }
    }

    /// Facts are copied in the order of their keys, so that a call's answers stand together.
    pub fn add_table(&mut self, bound: u8, engine: &mut Engine) {
        let (mut table, arity) = (Table::default(), self.arity);
        let key = |number| {
            (
                key_of(&self.tuples[number * arity..][..arity], bound, engine),
                number,
            )
        };
        let mut keyed: Vec<_> = (0..self.facts.unwrap_or(0)).map(key).collect();
        keyed.sort_unstable();
        for run in keyed.chunk_by(|a, b| a.0 == b.0) {
            table.answers.insert(
                run[0].0,
                Answers {
                    first: self.tuple_count as u32,
                    count: run.len() as u32,
                    is_doubtful: false,
                },
            );
            table.most_answers = table.most_answers.max(run.len());
            self.tuple_count += run.len();
            for &(_, number) in run {
                self.tuples
                    .extend_from_within(number * arity..(number + 1) * arity);
            }
        }
        self.tables[usize::from(bound)] = Some(table);
    }
}

/// One number for the values at the positions `bound`.
#[inline]
pub fn key_of(values: &[Term], bound: impl Into<u64>, engine: &mut Engine) -> u128 {
    let bound = bound.into();
    let values = ones(bound).map(|position| values[position]);
    if bound.count_ones() <= 4 {
        values.fold(0, |key, value| key << 32 | value.index() as u128)
    } else {
        engine
            .terms
            .compound(Term::CURLY, &SmallVec::<[Term; 8]>::from_iter(values))
            .index() as u128
    }
}
