//! Says which examples bear on each head, and how its clauses begin.

use std::collections::{BTreeMap, BTreeSet};

use super::clauses::{Labelled, cover};
use crate::grid::evidence::{Evidence, Example};
use crate::grid::frame::types_in;
use crate::grid::rule::{
    AHEAD, AVATAR, Condition, Context, Effect, FLAGS, HERE, Literal, MODES, MOVER, MOVES, PRESENT,
    Rule, TIME_UP, Topic, effects_of,
};

/// Stands for all changes of score, which are learned together since they add up.
const SCORE: Effect = Effect::Scores(0);
const MOST_SCORES: usize = 16;
/// A game that needs more heads is not being understood. The rarest are left out.
const MOST_HEADS: usize = 200;

fn head_of(effect: Effect) -> Effect {
    match effect {
        Effect::Scores(_) => SCORE,
        effect => effect,
    }
}

/// Whether `head` holds of `example`, unless it would make no difference.
fn label(head: Effect, example: &Example) -> Option<bool> {
    let (effects, facts) = (example.effects(), example.contexts[0].facts);
    if effects.contains(&head) {
        return Some(true);
    }
    let has_none = |is_rival: fn(&Effect) -> bool| !effects.iter().any(is_rival);
    let is_gone = effects.contains(&Effect::Vanishes);
    let is_moot = match head {
        Effect::Pushes(_) => facts[FLAGS] & MOVES == 0,
        Effect::Becomes(kind) => {
            facts[MOVER] == 1 << kind && has_none(|it| matches!(it, Effect::Becomes(_)))
                || is_gone && facts[FLAGS] & AVATAR != 0
        }
        Effect::Creates(kind) => facts[AHEAD] >> kind & 1 == 1 && effects.is_empty(),
        Effect::Turns(way) => {
            is_gone || facts[FLAGS] >> way & 1 == 1 && has_none(|it| matches!(it, Effect::Turns(_)))
        }
        Effect::Gains(..) | Effect::Teleports(_) => is_gone,
        Effect::Won => effects == [Effect::Lost] && facts[FLAGS] & (AVATAR | TIME_UP) == 0,
        _ => false,
    };
    (!is_moot).then_some(false)
}

/// The literals that a clause for `head` must have, if it is to cover `context`. What the avatar
/// does is not assumed of an object, nor what one type of object does of another.
fn root_of(head: Effect, context: &Context) -> Vec<Literal> {
    let flags = context.facts[FLAGS];
    let mover = match flags & AVATAR {
        0 => Condition::Has(MOVER, context.facts[MOVER].trailing_zeros().min(63) as u8),
        _ => Condition::Flag(AVATAR),
    };
    let mode = Condition::Flag(flags & MODES);
    let conditions = match head {
        Effect::Stopped | Effect::Lost | Effect::Won => vec![],
        Effect::Pushes(kind) => vec![mover, Condition::Has(AHEAD, kind)],
        Effect::Removes(kind) => vec![mover, mode, Condition::Has(AHEAD, kind)],
        Effect::RemovesHere(kind) => vec![mover, mode, Condition::Has(HERE, kind)],
        Effect::Clears(kind) | Effect::Replaces(kind, _) => {
            vec![mover, mode, Condition::Has(PRESENT, kind)]
        }
        _ => vec![mover, mode],
    };
    conditions.into_iter().map(Literal::from).collect()
}

fn learn_head<'a>(head: Effect, labels: impl Iterator<Item = (&'a Example, bool)>) -> Vec<Rule> {
    let (mut examples, mut roots) = (Vec::new(), BTreeSet::new());
    for (example, is_positive) in labels {
        if is_positive {
            roots.extend(example.contexts.iter().map(|it| root_of(head, it)));
        }
        if is_positive && head == Effect::Stopped {
            // What is in the way is the likeliest cause, however little it tells on its own.
            let ahead = example
                .contexts
                .iter()
                .flat_map(|it| types_in(it.facts[AHEAD]));
            roots.extend(ahead.map(|kind| vec![Condition::Has(AHEAD, kind).into()]));
        }
        examples.push(Labelled {
            contexts: &example.contexts,
            is_positive,
            count: example.count(),
        });
    }
    let bodies = cover(head.topic(), &Vec::from_iter(roots), &examples);
    let rule = |mut body: Vec<Literal>| {
        body.sort_unstable();
        Rule { effect: head, body }
    };
    bodies.into_iter().map(rule).collect()
}

fn points_of(effects: &[Effect]) -> i64 {
    let points = |effect: &Effect| match *effect {
        Effect::Scores(points) => i64::from(points),
        _ => 0,
    };
    effects.iter().map(points).sum()
}

fn predicted(rules: &[Rule], example: &Example) -> Vec<Effect> {
    let each = example.contexts.iter();
    each.flat_map(|it| effects_of(rules, example.topic, it))
        .collect()
}

/// Learns the commonest change of score that the rules so far leave over, and so on.
fn learn_scores(examples: &[&Example]) -> Vec<Rule> {
    let seen: BTreeSet<_> = examples.iter().map(|it| points_of(it.effects())).collect();
    let mut rests: Vec<_> = examples.iter().map(|it| points_of(it.effects())).collect();
    let (mut rules, mut tried) = (Vec::new(), vec![0]);
    while tried.len() <= MOST_SCORES {
        let mut counts = BTreeMap::new();
        for (rest, example) in rests
            .iter()
            .zip(examples)
            .filter(|it| !tried.contains(it.0))
        {
            *counts.entry(*rest).or_insert(0) += u64::from(example.count());
        }
        let Some((points, _)) = counts
            .into_iter()
            .max_by_key(|&(rest, count)| (count, -rest.abs()))
        else {
            break;
        };
        tried.push(points);
        // Two things may have scored at once.
        let is_clear = |rest: i64| rest == points || rest == 0 || !seen.contains(&(rest - points));
        let clear = examples.iter().zip(&rests).filter(|it| is_clear(*it.1));
        let head = Effect::Scores(points.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let learned = learn_head(
            head,
            clear.map(|(&example, &rest)| (example, rest == points)),
        );
        for (rest, example) in rests.iter_mut().zip(examples) {
            *rest -= points_of(&predicted(&learned, example));
        }
        rules.extend(learned);
    }
    rules
}

/// A game may take a few ticks to notice that it is won. So if no rule covers some win, it learns
/// again without the positions that look like one.
fn learn_wins(examples: &[&Example]) -> Vec<Rule> {
    let labels = || {
        examples
            .iter()
            .filter_map(|&it| Some((it, label(Effect::Won, it)?)))
    };
    let rules = learn_head(Effect::Won, labels());
    let missed =
        labels().filter(|&(example, is_won)| is_won && predicted(&rules, example).is_empty());
    let missed = BTreeSet::from_iter(missed.map(|it| it.0.contexts[0].facts));
    if missed.is_empty() {
        return rules;
    }
    learn_head(
        Effect::Won,
        labels().filter(|&(it, is_won)| is_won || !missed.contains(&it.contexts[0].facts)),
    )
}

/// Replaces the rules for one head, as [`mispredicted`] names it.
pub fn relearn(rules: &mut Vec<Rule>, head: Effect, evidence: &Evidence) {
    rules.retain(|rule| head_of(rule.effect) != head);
    let examples = evidence
        .examples()
        .iter()
        .filter(|it| it.topic == head.topic());
    rules.extend(match head {
        SCORE => learn_scores(&Vec::from_iter(examples)),
        Effect::Won => learn_wins(&Vec::from_iter(examples)),
        _ => learn_head(head, examples.filter_map(|it| Some((it, label(head, it)?)))),
    });
    rules.sort_by_key(|rule| rule.effect);
}

pub fn learn_all(evidence: &Evidence) -> Vec<Rule> {
    let mut counts = BTreeMap::new();
    for example in evidence.examples() {
        for &effect in example.effects() {
            *counts.entry(head_of(effect)).or_insert(0) += u64::from(example.count());
        }
    }
    let mut heads = Vec::from_iter(counts);
    heads.sort_by_key(|&(head, count)| (head.topic() != Topic::Position, std::cmp::Reverse(count)));
    let mut rules = Vec::new();
    for (head, _) in heads.into_iter().take(MOST_HEADS) {
        relearn(&mut rules, head, evidence);
    }
    rules
}

/// The heads for which `rules` get `example` wrong.
pub fn mispredicted(rules: &[Rule], example: &Example) -> Vec<Effect> {
    let predicted = predicted(rules, example);
    let is_wrong = |&head: &Effect| match head {
        SCORE => points_of(&predicted) != points_of(example.effects()),
        _ => label(head, example) == Some(!predicted.contains(&head)),
    };
    let effects = predicted.iter().chain(example.effects());
    effects.map(|&it| head_of(it)).filter(is_wrong).collect()
}
