//! The examples of a task, and what makes a set of them unfit to learn from.

use search_core::input::{Error, Source, quoted};

use crate::hash::{Map, Set};
use crate::prolog::{Dialect, Engine, Functor, Origin, Term};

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
            let (head, body) = engine.terms.head_and_body(clause);
            let (list, atom) = match engine.terms.view(head) {
                ("pos", &[atom]) => (&mut examples.positives, atom),
                ("neg", &[atom]) => (&mut examples.negatives, atom),
                (":-" | "?-", [_]) => return Ok(false),
                _ => {
                    let message = format!(
                        "expected `pos(...)` or `neg(...)`, but found {}",
                        engine.quote(head)
                    );
                    return Err(engine.place(origin).syntax(message));
                }
            };
            if body == Term::TRUE {
                list.push(Example { atom, origin });
                return Ok(true);
            }
            let (atoms, halt) = engine.instances(atom, body, &[], usize::MAX);
            list.extend(atoms.into_iter().map(|atom| Example { atom, origin }));
            halt.map_or(Ok(true), |halt| {
                Err(engine
                    .place(origin)
                    .syntax(format!("cannot list these examples: {halt}")))
            })
        })?;
        Ok(examples)
    }

    /// Each example is a ground atom of one of `targets`, and `file` has a positive one.
    pub fn check(&self, engine: &Engine, targets: &[Functor], file: &str) -> Result<(), Error> {
        let terms = &engine.terms;
        for &Example { atom, origin } in self.positives.iter().chain(&self.negatives) {
            let fault = if !terms
                .functor(atom)
                .is_some_and(|functor| targets.contains(&functor))
            {
                format!(
                    "is not of {}, the predicate to learn",
                    quoted(&terms.show_functor(targets[0]))
                )
            } else if !terms.is_ground(atom) {
                "has a variable; put a name that starts with a capital in quotes".into()
            } else {
                continue;
            };
            return Err(engine
                .place(origin)
                .syntax(format!("the example {} {fault}", engine.quote(atom))));
        }
        if self.positives.is_empty() {
            return Err(super::at_start(
                file,
                "no positive examples: the set to learn from is empty",
            ));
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

/// The atoms of `examples`, each only once if `is_distinct`.
pub fn atoms(examples: &[Example], is_distinct: bool) -> Vec<Term> {
    let mut seen = Set::default();
    examples
        .iter()
        .map(|example| example.atom)
        .filter(|&atom| !is_distinct || seen.insert(atom))
        .collect()
}
