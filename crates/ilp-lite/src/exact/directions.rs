//! Finds out which arguments a rule needs bound, where no direction says so.
//!
//! Each way of calling it is tried on the values that examples, facts and other rules give. If that
//! leaves a way in question, the search proves nothing.

use super::language::types_of;
use super::values::Values;
use super::world::World;
use crate::clock::Stop;
use crate::hash::Map;
use crate::prolog::{Doubt, Halt, Term};
use crate::task::{Bias, first_bits};
use search_core::store::ones;

/// How many new values the examples, a column of facts, or one round of a rule may bring.
const MOST_NEW_VALUES: usize = 40;
const MOST_CALLS: usize = 2_000;
const MOST_ROUNDS: usize = 6;

/// What came of calling a rule with one set of inputs.
#[derive(Default)]
struct Probe {
    /// The answers to each call that ended well.
    answers: Map<Vec<Term>, Vec<Vec<Term>>>,
    has_answer: bool,
    /// Some call met an unbound argument, and some call did not.
    needs_more: bool,
    got_by: bool,
    left_a_variable: bool,
    /// A call hit a limit of the prover.
    was_cut_off: bool,
    /// A call has an answer or a failure that the prover could not reach.
    lost_a_call: bool,
    /// The last round made every call that its values allow.
    is_complete: bool,
}

impl Probe {
    fn works(&self) -> bool {
        self.has_answer && !self.needs_more && !self.is_abandoned()
    }

    fn is_abandoned(&self) -> bool {
        self.left_a_variable || self.was_cut_off
    }

    /// Makes the calls that it has not made yet, and adds what they give to `values`.
    fn extend(
        &mut self,
        world: &mut World<'_>,
        bias: &Bias,
        relation: usize,
        inputs: u8,
        values: &mut Values,
    ) -> Result<(), Stop> {
        let (signature, goal) = (&bias.body[relation], world.goal(relation));
        let (types, mut found) = (types_of(signature), Vec::new());
        let calls;
        (calls, self.is_complete) = values.calls(&types, inputs, MOST_CALLS);
        for call in calls {
            if self.is_abandoned() || self.answers.contains_key(&call) {
                continue;
            }
            let mut answers = Vec::new();
            let ended = world.engine.solve(goal, &call, |terms, answer| {
                self.left_a_variable = !answer.iter().all(|&value| terms.is_ground(value));
                answers.extend((!self.left_a_variable).then(|| answer.to_vec()));
                !self.left_a_variable && call.contains(&Term::FREE)
            });
            self.has_answer |= !answers.is_empty();
            self.got_by |= ended != Err(Halt::Unbound);
            found.extend(
                answers
                    .iter()
                    .flat_map(|answer| answer.iter().copied().zip(types.clone())),
            );
            match ended {
                Ok(()) => drop(self.answers.insert(call, answers)),
                Err(Halt::Unbound) => self.needs_more = true,
                Err(Halt::Error(_)) if world.engine.doubt == Some(Doubt::Error) => {}
                Err(halt) => {
                    // An overflow spoils one call, and a loop most likely all.
                    self.was_cut_off |= !matches!(halt, Halt::Error(_));
                    self.lost_a_call = true;
                    world
                        .engine
                        .warn_of(&halt, signature.functor, signature.origin);
                }
            }
            world.clock.spend(20 + 4 * world.engine.steps_taken)?;
        }
        values.add(found, MOST_NEW_VALUES);
        Ok(())
    }

    /// Whether its answers are those that `test`, which binds every argument, accepts.
    fn agrees_with(&self, test: &Self, inputs: u8) -> bool {
        test.answers.iter().all(|(tuple, proofs)| {
            let mut call = vec![Term::FREE; tuple.len()];
            ones(inputs).for_each(|position| call[position] = tuple[position]);
            let listed = self.answers.get(&call);
            listed.is_none_or(|listed| listed.contains(tuple) != proofs.is_empty())
        })
    }
}

/// For each predicate of `bias`, the smallest sets of arguments that it can be called with.
/// Predicate `n` is relation `n` of `world`.
pub fn infer(world: &mut World<'_>, bias: &Bias, examples: &[Term]) -> Result<Vec<Vec<u8>>, Stop> {
    let rules = Vec::from_iter((0..bias.body.len()).filter(|&number| !world.is_finite(number)));
    let mut modes = Vec::from_iter(
        bias.body
            .iter()
            .map(|signature| vec![signature.inputs.unwrap_or(0)]),
    );
    let is_open = |&number: &usize| bias.body[number].inputs.is_none();
    if !rules.iter().any(is_open) {
        return Ok(modes);
    }
    let mut values = first_values(world, bias, examples);
    let mut probes: Map<(usize, u8), Probe> = Map::default();
    // Each round stands for one more new variable in a clause.
    let needed = if bias.has_recursion || bias.has_invention {
        usize::MAX
    } else {
        bias.max_vars + 1 - bias.head.arity()
    };
    let mut is_closed = needed <= MOST_ROUNDS;
    for _ in 0..needed.min(MOST_ROUNDS) {
        let known = values.all.len();
        for &number in &rules {
            let (signature, mut working) = (&bias.body[number], Vec::<u8>::new());
            let all = first_bits(signature.arity());
            for inputs in signature.inputs.map_or(0..=all, |inputs| inputs..=inputs) {
                if inputs == all || working.iter().all(|mode| mode & !inputs != 0) {
                    let probe = probes.entry((number, inputs)).or_default();
                    probe.extend(world, bias, number, inputs, &mut values)?;
                    working.extend((probe.works() || inputs == all).then_some(inputs));
                }
            }
            if is_open(&number) {
                modes[number] = working;
            }
        }
        if values.all.len() == known {
            is_closed = true;
            break;
        }
    }
    for number in rules.into_iter().filter(is_open) {
        let all = first_bits(bias.body[number].arity());
        let is_implied = |inputs: u8| {
            modes[number]
                .iter()
                .any(|&mode| mode != inputs && mode & !inputs == 0)
        };
        for inputs in (0..all).filter(|&inputs| !is_implied(inputs)) {
            let has_all_values = inputs == 0 || is_closed && !values.has_gaps;
            if let Some(fault) = fault(
                &probes[&(number, inputs)],
                &probes[&(number, all)],
                inputs,
                has_all_values,
            ) {
                world.doubt_predicate(
                    &bias.body[number],
                    format_args!("{fault}; give it a `direction`"),
                );
            }
        }
    }
    Ok(modes)
}

/// Why using a way of calling, or doing without it, may miss a program.
fn fault(probe: &Probe, test: &Probe, inputs: u8, has_all_values: bool) -> Option<&'static str> {
    if probe.lost_a_call {
        Some("had a call that was cut short while its inputs were being guessed")
    } else if probe.left_a_variable {
        (inputs != 0).then_some("can give answers with variables, which the search does not use")
    } else if probe.works() {
        (!probe.agrees_with(test, inputs))
            .then_some("answers differently as more of its arguments are bound")
    } else {
        let is_useless =
            !probe.has_answer && (!probe.got_by || has_all_values && probe.is_complete);
        (!is_useless).then_some("had its inputs guessed from a sample of calls")
    }
}

/// The arguments of examples and of facts.
fn first_values(world: &World<'_>, bias: &Bias, examples: &[Term]) -> Values {
    let mut values = Values::default();
    for (position, kind) in types_of(&bias.head).into_iter().enumerate() {
        let column = examples
            .iter()
            .map(|&example| (world.engine.terms.args(example)[position], kind));
        values.add(column, MOST_NEW_VALUES);
    }
    for (number, signature) in bias.body.iter().enumerate() {
        for (position, kind) in types_of(signature).into_iter().enumerate() {
            let facts = world.facts(number).into_iter().flatten();
            values.add(facts.map(|tuple| (tuple[position], kind)), MOST_NEW_VALUES);
        }
    }
    values
}
