//! Finds out which arguments a rule needs bound, where no direction says so.

use super::world::World;
use crate::bits::ones;
use crate::clock::Stop;
use crate::prolog::{Halt, Term, Terms};
use crate::task::Signature;

const MOST_SAMPLES: usize = 40;
const MOST_PROBES: usize = 400;

/// Values to call rules with: the arguments of the first examples, and their parts.
pub fn samples(terms: &Terms, examples: &[Term]) -> Vec<Term> {
    let (mut samples, mut next) = (Vec::new(), 0);
    let mut parents = examples[..examples.len().min(MOST_SAMPLES / 4)].to_vec();
    while let Some(&parent) = parents.get(next).filter(|_| samples.len() < MOST_SAMPLES) {
        next += 1;
        for &part in terms.args(parent) {
            if !samples.contains(&part) {
                samples.push(part);
                parents.push(part);
            }
        }
    }
    samples
}

/// The smallest sets of arguments with which calls of `relation` end, and give ground answers.
pub fn probe(
    world: &mut World<'_>,
    relation: usize,
    signature: &Signature,
    samples: &[Term],
) -> Result<Vec<u8>, Stop> {
    let all = ((1u32 << signature.arity()) - 1) as u8;
    let mut choices: Vec<u8> = (0..=all).collect();
    choices.sort_by_key(|inputs| inputs.count_ones());
    let mut modes: Vec<u8> = Vec::new();
    for inputs in choices {
        let is_implied = modes.iter().any(|mode| mode & !inputs == 0);
        if !is_implied && (inputs == all || works(world, relation, signature, inputs, samples)?) {
            modes.push(inputs);
        }
    }
    Ok(modes)
}

/// A mode in which every call fails does not count: tests such as `nonvar/1` and `\+` do that.
fn works(
    world: &mut World<'_>,
    relation: usize,
    signature: &Signature,
    inputs: u8,
    samples: &[Term],
) -> Result<bool, Stop> {
    let (goal, mut has_answer, mut is_ground) = (world.goal(relation), false, true);
    for mut code in 0..samples
        .len()
        .saturating_pow(inputs.count_ones())
        .min(MOST_PROBES)
    {
        let mut values = vec![Term::FREE; signature.arity()];
        for position in ones(inputs) {
            values[position] = samples[code % samples.len()];
            code /= samples.len();
        }
        let ended = world.engine.solve(goal, &values, |terms, answer| {
            has_answer = true;
            is_ground = answer.iter().all(|&value| terms.is_ground(value));
            is_ground
        });
        if ended == Err(Halt::StepLimit) {
            world.is_exhaustive = false;
            world
                .engine
                .warn_of(&Halt::StepLimit, signature.functor, signature.origin);
        }
        world.clock.spend(4 * world.engine.steps_taken)?;
        if !is_ground || matches!(ended, Err(Halt::StepLimit | Halt::Unbound)) {
            return Ok(false);
        }
    }
    Ok(has_answer)
}
