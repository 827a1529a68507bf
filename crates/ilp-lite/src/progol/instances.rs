//! Random instances of the targets. The share of them that a clause covers tells how general it is.

use crate::hash::mix;
use crate::prolog::{Engine, Term};
use crate::task::{Mode, frozen};

const MOST_INSTANCES: usize = 3_000;
const MOST_VALUES: usize = 10_000;

/// Every instance of `mode` if they are few, or else a sample that is the same in each run.
pub fn instances(engine: &mut Engine, mode: &Mode, examples: &[Term]) -> Vec<Term> {
    let domains: Vec<_> = mode
        .places
        .iter()
        .map(|&(_, kind)| values_of(engine, mode, kind, examples))
        .collect();
    let all = domains
        .iter()
        .fold(1usize, |count, domain| count.saturating_mul(domain.len()));
    let instance = |number: usize| {
        let mut code = number;
        let pick = |(place, domain): (usize, &Vec<Term>)| {
            let choice = if all <= MOST_INSTANCES {
                code
            } else {
                (mix(number as u64, place as u64) >> 33) as usize
            };
            code /= domain.len();
            domain[choice % domain.len()]
        };
        let values: Vec<_> = domains.iter().enumerate().map(pick).collect();
        engine.terms.substitute(mode.shape, &values)
    };
    (0..all.min(MOST_INSTANCES)).map(instance).collect()
}

/// What the type's own predicate lists, or else what the examples have in places of that type.
fn values_of(engine: &mut Engine, mode: &Mode, kind: Term, examples: &[Term]) -> Vec<Term> {
    let mut values = Vec::new();
    if engine.origin_of((kind, 1)).is_some() {
        let (goal, value) = (engine.terms.open((kind, 1)), engine.terms.var(0));
        // A recursive type, such as a list, has no end of values.
        let (listed, halt) = engine.instances(value, goal, &[], MOST_VALUES);
        if halt.is_none()
            && listed.len() < MOST_VALUES
            && listed.iter().all(|&value| engine.terms.is_ground(value))
        {
            values = listed;
        }
    }
    let is_listed = !values.is_empty();
    for &example in examples.iter().filter(|_| !is_listed) {
        let found = matched(engine, mode, example)
            .unwrap_or_default()
            .into_iter()
            .zip(&mode.places);
        let is_wanted =
            |(value, place): &(Term, &(_, Term))| place.1 == kind && engine.terms.is_ground(*value);
        values.extend(found.filter(is_wanted).map(|(value, _)| value));
    }
    values.sort_unstable();
    values.dedup();
    values
}

/// What `example` has in the places of `mode`, if it fits the mode.
pub fn matched(engine: &mut Engine, mode: &Mode, example: Term) -> Option<Vec<Term>> {
    let example = frozen(engine, example);
    let (goal, mut values) = (engine.terms.named("=", &[mode.shape, example]), None);
    let ended = engine.solve(goal, &[], |_, answer| {
        values.replace(answer.to_vec()).is_some()
    });
    values.filter(|_| ended.is_ok())
}
