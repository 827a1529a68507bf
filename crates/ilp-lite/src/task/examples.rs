//! The examples of a task, and what makes a set of them unfit to learn from.

use search_core::input::{Error, Source, quoted};

use crate::hash::{Map, Set};
use crate::prolog::{Dialect, Engine, Functor, HIGHEST_STEP_LIMIT, Origin, Term};

#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub atom: Term,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub struct Examples {
    pub positives: Vec<Example>,
    pub negatives: Vec<Example>,
}

impl Examples {
    /// Reads Popper's `exs.pl`: `pos/1` and `neg/1`, as facts or as rules.
    pub fn read(engine: &mut Engine, source: &Source) -> Result<Self, Error> {
        let mut examples = Self::default();
        engine.consult_with(source, Dialect::Prolog, &mut |engine, clause, origin| {
            let is_taken = examples.take_labelled(engine, clause, origin)?;
            if !is_taken && engine.directive_of(clause).is_none() {
                let head = engine.quote(engine.terms.head_and_body(clause).0);
                let message = format!("expected `pos(...)` or `neg(...)`, but found {head}");
                return Err(engine.place(origin).syntax(message));
            }
            Ok(is_taken)
        })?;
        Ok(examples)
    }

    /// Adds the examples of `clause`. False if it is not for `pos/1` or `neg/1`.
    pub fn take_labelled(
        &mut self,
        engine: &mut Engine,
        clause: Term,
        origin: Origin,
    ) -> Result<bool, Error> {
        let (head, body) = engine.terms.head_and_body(clause);
        let (label @ ("pos" | "neg"), &[atom]) = engine.terms.view(head) else {
            return Ok(false);
        };
        let list = self.labelled(label == "pos");
        if body == Term::TRUE {
            list.push(Example { atom, origin });
            return Ok(true);
        }
        let (atoms, halt) = engine.instances(atom, body, &[], usize::MAX);
        list.extend(atoms.into_iter().map(|atom| Example { atom, origin }));
        halt.map_or(Ok(true), |halt| {
            let message = format!("cannot list these examples: {halt}");
            Err(engine.place(origin).syntax(message))
        })
    }

    pub fn labelled(&mut self, is_positive: bool) -> &mut Vec<Example> {
        match is_positive {
            true => &mut self.positives,
            false => &mut self.negatives,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Example> {
        self.positives.iter().chain(&self.negatives)
    }

    /// The same without copies, unless `keeps_copies`.
    pub fn distinct_unless(&self, keeps_copies: bool) -> Self {
        let [positives, negatives] = [&self.positives, &self.negatives].map(|examples| {
            let mut seen = Set::default();
            let is_kept = |example: &&Example| keeps_copies || seen.insert(example.atom);
            examples.iter().filter(is_kept).copied().collect()
        });
        Self {
            positives,
            negatives,
        }
    }

    /// The atoms of the positive and of the negative examples.
    pub fn atoms(&self) -> [Vec<Term>; 2] {
        [&self.positives, &self.negatives]
            .map(|examples| examples.iter().map(|example| example.atom).collect())
    }

    /// Each example is an atom of one of `targets`.
    pub fn check(&self, engine: &mut Engine, targets: &[Functor]) -> Result<(), Error> {
        for &Example { atom, origin } in self.all() {
            let terms = &engine.terms;
            if !terms
                .functor(atom)
                .is_some_and(|functor| targets.contains(&functor))
            {
                let (atom, target) = (engine.quote(atom), quoted(&terms.show_functor(targets[0])));
                let message =
                    format!("the example {atom} is not of {target}, the predicate to learn");
                return Err(engine.place(origin).syntax(message));
            }
            let args = terms.args(atom);
            let stands_alone = |&arg: &Term| {
                terms.is_var(arg)
                    && args
                        .iter()
                        .filter(|&&other| !terms.is_ground(other))
                        .count()
                        == 1
            };
            if args.iter().any(stands_alone) {
                let atom = engine.quote(atom);
                engine.warn(origin, format!(
                    "the example {atom} has a variable; put a name that starts with a capital in quotes"
                ));
            }
        }
        Ok(())
    }

    /// No example is both positive and negative.
    pub fn check_consistent(&self, engine: &Engine) -> Result<(), Error> {
        let positives: Map<_, _> = self
            .positives
            .iter()
            .map(|example| (example.atom, example.origin))
            .collect();
        for negative in &self.negatives {
            if let Some(&origin) = positives.get(&negative.atom) {
                let (atom, place) = (engine.quote(negative.atom), engine.place(origin));
                return Err(engine.place(negative.origin).syntax(format!(
                    "the examples contradict each other: {atom} is negative here and positive at {}:{}; \
                     remove one, or learn with noise allowed",
                    place.file, place.line
                )));
            }
        }
        Ok(())
    }
}

/// `term` with a constant of its own for each variable.
pub fn frozen(engine: &mut Engine, term: Term) -> Term {
    let terms = &mut engine.terms;
    if terms.is_ground(term) {
        return term;
    }
    let constants = Vec::from_iter((0..terms.slots(term)).map(|slot| {
        let number = terms.int(slot as i64);
        terms.named("$frozen", &[number])
    }));
    let limit = std::mem::replace(&mut engine.step_limit, HIGHEST_STEP_LIMIT);
    let copy = engine.instances(term, Term::TRUE, &constants, 1).0.pop();
    engine.step_limit = limit;
    copy.unwrap_or(term)
}
