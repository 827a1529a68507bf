//! Finds the constants and the thresholds that literals may have. Each choice becomes a predicate
//! of its own, so that the searches need know nothing of them.

use std::cmp::Reverse;

use super::clause::Literal;
use super::language::{ANY, fits, types_of};
use super::values::Values;
use super::world::{World, row_of};
use crate::clock::Stop;
use crate::hash::{Map, Set};
use crate::prolog::{Term, Terms};
use crate::task::{Bias, MAX_PREDICATES, Signature, Threshold, without_bits};
use search_core::store::ones;

const MOST_CONSTANTS_OF_RULES: usize = 1_000;
/// With more than this many, those that only one example gave are dropped.
const MOST_RARE_CONSTANTS: usize = 200;
/// Recursion tries every base clause with each recursive one, so it can afford fewer.
const MOST_CONSTANTS_WITH_RECURSION: usize = 40;
const MOST_THRESHOLDS: usize = 1_000;
/// Rules are asked for their constants on this many examples of a kind.
const MOST_EXAMPLES_FOR_RULES: usize = 50;
/// For one predicate, in one layer of one example.
const MOST_CALLS: usize = 3_000;
const MOST_NEW_VALUES: usize = 100;
/// An example with this many values gets no further layer.
const MOST_VALUES: usize = 100;
/// With recursion it goes on from its last layer, if that is narrow, for this many layers.
const MOST_LAYERS: usize = 2_000;
const NARROW_LAYER: usize = 8;

/// A predicate, and the sets of arguments that it can be called with.
pub type Callable = (Signature, Vec<u8>);
/// The constants for one predicate of the bias.
type Choice = (usize, Vec<Term>);

/// What following the examples through the background knowledge has met.
#[derive(Default)]
struct Sampler {
    /// In how many positive, and how many negative, examples a rule gave each choice.
    choices: [Map<Choice, usize>; 2],
    /// For positive and for negative examples: each number with its type, and its first layer.
    numbers: [Map<(Term, Term), usize>; 2],
    has_gaps: bool,
}

/// The predicates of `bias`, which are the relations of `world`, with their constants filled in.
pub fn fill(
    world: &mut World<'_>,
    bias: &Bias,
    modes: &[Vec<u8>],
    [positives, negatives]: [&[Term]; 2],
) -> Result<Vec<Callable>, Stop> {
    let asks_rule = |number: usize| bias.body[number].unfilled != 0 && !world.is_finite(number);
    let (rule, mut sampler) = (
        (0..bias.body.len()).find(|&number| asks_rule(number)),
        Sampler::default(),
    );
    // The sampler calls rules with constants left open, which the search never does.
    let before = (world.doubt.clone(), world.engine.warnings.len());
    for (index, &example) in positives.iter().chain(negatives).enumerate() {
        let is_positive = index < positives.len();
        let stride = if is_positive { positives } else { negatives }
            .len()
            .div_ceil(MOST_EXAMPLES_FOR_RULES);
        let asks_rules =
            rule.is_some() && (is_positive || bias.has_recursion) && index % stride == 0;
        if asks_rules || !bias.thresholds.is_empty() {
            sampler.follow(world, bias, modes, example, (is_positive, asks_rules))?;
        }
    }
    if let Some(rule) = rule {
        world.doubt = before.0;
        world.engine.warnings.truncate(before.1);
        world.doubt_predicate(
            &bias.body[rule],
            "was tried only with the constants that it gave for some examples",
        );
    }
    let [mut of_rules, of_negatives] = std::mem::take(&mut sampler.choices);
    if of_rules.len() > MOST_RARE_CONSTANTS && of_rules.values().any(|&count| count > 1) {
        of_rules.retain(|_, count| *count > 1);
    }
    // A walk along a list meets many constants in every example, such as each shorter length.
    for (choice, count) in &mut of_rules {
        *count = count.saturating_sub(of_negatives.get(choice).copied().unwrap_or(0));
    }
    let mut choices = commonest(
        world,
        of_rules,
        match bias.has_recursion {
            true => MOST_CONSTANTS_WITH_RECURSION,
            false => MOST_CONSTANTS_OF_RULES,
        },
    );
    let of_facts = choices_of_facts(world, bias);
    choices.extend(commonest(world, of_facts, MAX_PREDICATES));
    let plain = (0..bias.body.len()).filter(|&number| bias.body[number].unfilled == 0);
    choices.extend(plain.map(|number| (number, Vec::new())));
    choices.sort_unstable();
    let mut filled = Vec::from_iter(choices.into_iter().map(|(number, constants)| {
        let (signature, unfilled) = (&bias.body[number], bias.body[number].unfilled);
        let modes = modes[number]
            .iter()
            .map(|&mode| without_bits(mode, unfilled));
        (
            signature.with_constants(unfilled, &constants),
            modes.collect(),
        )
    }));
    filled.extend(equations(world, bias, positives));
    for threshold in &bias.thresholds {
        filled.extend(sampler.comparisons(world, threshold));
    }
    Ok(filled)
}

fn choices_of_facts(world: &World<'_>, bias: &Bias) -> Map<Choice, usize> {
    let mut counts = Map::default();
    for (number, signature) in bias
        .body
        .iter()
        .enumerate()
        .filter(|(_, signature)| signature.unfilled != 0)
    {
        for tuple in world.facts(number).into_iter().flatten() {
            let constants = ones(signature.unfilled).map(|position| tuple[position]);
            *counts.entry((number, constants.collect())).or_default() += 1;
        }
    }
    counts
}

/// The `most` with the highest counts.
fn commonest<T: Ord>(world: &mut World<'_>, counts: Map<T, usize>, most: usize) -> Vec<T> {
    let mut ranked = Vec::from_iter(
        counts
            .into_iter()
            .map(|(item, count)| (Reverse(count), item)),
    );
    if ranked.len() > most {
        world.doubt(&format!("only the {most} commonest constants were tried"));
    }
    ranked.sort_unstable();
    ranked
        .into_iter()
        .take(most)
        .map(|(_, item)| item)
        .collect()
}

/// `Variable = constant`, for what the positive examples have in the head's places for constants.
fn equations(world: &mut World<'_>, bias: &Bias, positives: &[Term]) -> Vec<Callable> {
    let (types, mut counts) = (types_of(&bias.head), Map::default());
    for position in ones(bias.head_constants) {
        for &example in positives {
            *counts
                .entry((types[position], world.engine.terms.args(example)[position]))
                .or_default() += 1;
        }
    }
    let equals = world.engine.terms.atom("=");
    let equation = |(kind, value)| {
        let signature = Signature {
            constants: vec![Term::FREE, value],
            types: (kind != ANY).then(|| vec![kind]),
            ..Signature::new((equals, 2), bias.head.origin)
        };
        (signature, vec![0])
    };
    commonest(world, counts, MOST_CONSTANTS_OF_RULES)
        .into_iter()
        .map(equation)
        .collect()
}

impl Sampler {
    /// Calls each predicate on the values of `example`, then on those that this gives, and so on.
    fn follow(
        &mut self,
        world: &mut World<'_>,
        bias: &Bias,
        modes: &[Vec<u8>],
        example: Term,
        (is_positive, asks_rules): (bool, bool),
    ) -> Result<(), Stop> {
        let (mut values, mut choices, mut noted) = (Values::default(), Set::default(), 0);
        let args = world.engine.terms.args(example).iter().copied();
        values.add(args.zip(types_of(&bias.head)), MOST_NEW_VALUES);
        let layers = if bias.has_recursion || bias.has_invention {
            MOST_LAYERS
        } else {
            bias.max_body
        };
        for layer in 0..layers {
            for &(value, kind) in &values.all[noted..] {
                if world.engine.terms.number(value).is_some() {
                    let first = self.numbers[usize::from(!is_positive)]
                        .entry((value, kind))
                        .or_insert(layer);
                    *first = layer.min(*first);
                }
            }
            self.has_gaps |= layer + 1 == MOST_LAYERS;
            if asks_rules
                && bias.has_recursion
                && noted > NARROW_LAYER
                && values.all.len() - noted <= NARROW_LAYER
            {
                // A walk along a long list. Its earlier values would only be asked about again.
                let last = values.all.split_off(noted);
                (values.all, noted, self.has_gaps) = (last, 0, true);
            }
            if noted == values.all.len() || noted > MOST_VALUES {
                self.has_gaps |= noted < values.all.len() || values.has_gaps;
                break;
            }
            noted = values.all.len();
            let mut found = Vec::new();
            for (number, signature) in bias.body.iter().enumerate() {
                let is_asked = signature.unfilled != 0 && !world.is_finite(number);
                if is_asked && !asks_rules {
                    continue;
                }
                let (types, mut given) = (types_of(signature), Vec::new());
                for tuple in self.answers(world, number, signature, &modes[number], &values)? {
                    let tuple = world.tuple(number, tuple);
                    let variables =
                        (0..types.len()).filter(|place| signature.unfilled >> place & 1 == 0);
                    given.extend(variables.map(|place| (tuple[place], types[place])));
                    let constants = ones(signature.unfilled).map(|place| tuple[place]);
                    choices.extend(is_asked.then(|| (number, constants.collect())));
                }
                found.push(given);
            }
            found
                .into_iter()
                .for_each(|given| values.add(given, MOST_NEW_VALUES));
        }
        self.has_gaps |= values.has_gaps;
        for choice in choices {
            *self.choices[usize::from(!is_positive)]
                .entry(choice)
                .or_default() += 1;
        }
        world.evict_answers();
        Ok(())
    }

    /// The tuples that calls of a relation with `values` give.
    fn answers(
        &mut self,
        world: &mut World<'_>,
        number: usize,
        signature: &Signature,
        modes: &[u8],
        values: &Values,
    ) -> Result<Vec<usize>, Stop> {
        let (types, mut tuples) = (types_of(signature), Vec::new());
        let mut modes = Vec::from_iter(modes.iter().map(|mode| mode & !signature.unfilled));
        if signature.inputs.is_none() && modes.contains(&0) {
            // A literal is joined to its clause by one of its variables.
            let joints = (0..types.len()).map(|place| 1 << place);
            modes = joints
                .filter(|joint| joint & signature.unfilled == 0)
                .collect();
        }
        for inputs in modes {
            let (calls, is_complete) = values.calls(&types, inputs, MOST_CALLS);
            self.has_gaps |= !is_complete;
            world.clock.spend(values.all.len() + 5 * calls.len())?;
            for call in calls {
                tuples.extend(world.matches(Literal::new(number, 0..types.len()), &row_of(&call))?);
            }
        }
        Ok(tuples)
    }

    /// A comparison with each number that is worth trying. Those nearest to the examples come first.
    fn comparisons(&self, world: &mut World<'_>, threshold: &Threshold) -> Vec<Callable> {
        let layers = self
            .numbers
            .iter()
            .flat_map(Map::values)
            .max()
            .map_or(0, |last| last + 1);
        let (mut chosen, mut seen, mut has_gaps) = (Vec::new(), Set::default(), self.has_gaps);
        for layer in 0..layers {
            let mut new = self.boundaries(&mut world.engine.terms, threshold, layer);
            new.retain(|&number| seen.insert(number));
            let room = MOST_THRESHOLDS.saturating_sub(chosen.len());
            has_gaps |= new.len() > room;
            let stride = new.len().div_ceil(room.max(1)).max(1);
            chosen.extend(new.into_iter().step_by(stride).take(room));
        }
        if has_gaps {
            world.doubt("there were too many numbers to try each as a threshold");
        }
        let comparison = |number| {
            let signature = Signature {
                constants: vec![Term::FREE, number],
                types: threshold.kind.map(|kind| vec![kind]),
                inputs: Some(1),
                ..Signature::new((threshold.comparison, 2), threshold.origin)
            };
            (signature, vec![1])
        };
        chosen.into_iter().map(comparison).collect()
    }

    /// The numbers of positive examples, up to `layer`, that lie just past one of a negative
    /// example. Any other threshold can be moved to one of these at no loss.
    fn boundaries(&self, terms: &mut Terms, threshold: &Threshold, layer: usize) -> Vec<Term> {
        let sign = if terms.name(threshold.comparison) == ">=" {
            1.0
        } else {
            -1.0
        };
        let mut line = Vec::new();
        for (numbers, is_negative) in self.numbers.iter().zip([false, true]) {
            for (&(term, kind), &first) in numbers {
                let is_wanted = first <= layer && fits(kind, threshold.kind.unwrap_or(ANY));
                let number = terms.number(term).filter(|_| is_wanted);
                line.extend(number.map(|number| (sign * number + 0.0, is_negative, term)));
            }
        }
        line.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        let starts = line
            .chunk_by(|a, b| a.1 == b.1)
            .map(|run| run[0])
            .filter(|start| !start.1);
        let within_bounds = |(key, _, term): (f64, bool, Term)| match (sign * key)
            .clamp(*threshold.range.start(), *threshold.range.end())
        {
            number if number == sign * key => term,
            number if number.fract() == 0.0 => terms.int(number as i64),
            number => terms.float(number),
        };
        starts.map(within_bounds).collect()
    }
}
