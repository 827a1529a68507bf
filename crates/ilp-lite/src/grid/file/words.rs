//! Says a rule in English.

use super::vocabulary::KEYS;
use crate::grid::frame::Type;
use crate::grid::rule::{
    AHEAD, AVATAR, BUMPS, COUNT, Condition, EDGE, Effect, FACES, HERE, Literal, MOVER, MOVES, NEW,
    PRESSED, PUSHED, RESTS, Rule, TIME_UP, TOOK, Topic, USES,
};

type Names<'a> = &'a dyn Fn(Type) -> String;

pub fn in_words(rule: &Rule, name: Names<'_>) -> String {
    let mut rest = rule.body.clone();
    let is_ending = rule.effect.topic() == Topic::Position;
    let mut parts = Vec::from_iter((!is_ending).then(|| meeting(&mut rest, name)));
    parts.extend(rest.iter().map(|&it| condition(it, is_ending, name)));
    let conditions = match parts.split_last() {
        None => "a tick has passed".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    };
    format!("If {conditions}, {}.", consequence(rule.effect, name))
}

/// Who steps how, and into what. It takes the literals that it has used out of `body`.
fn meeting(body: &mut Vec<Literal>, name: Names<'_>) -> String {
    let mut take = |flag| {
        let place = body
            .iter()
            .position(|&it| it == Condition::Flag(flag).into());
        place.map(|it| body.remove(it)).is_some()
    };
    let (is_avatar, is_pushed) = (take(AVATAR), take(PUSHED));
    let verbs = [
        (MOVES, "moves", "onto"),
        (BUMPS, "is stopped", "at"),
        (USES, "presses USE", "facing"),
        (RESTS, "stands still", "on"),
    ];
    let (_, verb, preposition) = verbs
        .into_iter()
        .find(|it| take(it.0))
        .unwrap_or((0, "steps", "towards"));
    let mut take_type = |wanted| {
        let (place, kind) = body
            .iter()
            .enumerate()
            .find_map(|(place, it)| match it.condition {
                Condition::Has(set, kind) if set == wanted && !it.is_negated => Some((place, kind)),
                _ => None,
            })?;
        body.remove(place);
        Some(name(kind))
    };
    let subject = match (is_avatar, take_type(MOVER)) {
        (true, Some(kind)) => format!("the avatar, as {kind},"),
        (true, None) => "the avatar".into(),
        (false, kind) => kind.unwrap_or("anything".into()),
    };
    let pushed = if is_pushed { " is pushed and" } else { "" };
    let object = take_type(AHEAD).map_or(String::new(), |it| format!(" {preposition} {it}"));
    format!("{subject}{pushed} {verb}{object}")
}

fn condition(
    Literal {
        is_negated,
        condition,
    }: Literal,
    is_ending: bool,
    name: Names<'_>,
) -> String {
    let either = |plain: &str, negated: &str| if is_negated { negated } else { plain }.to_owned();
    let (is, no) = (either("is", "is not"), either("", "no "));
    let it = if is_ending { "the avatar" } else { "it" };
    match condition {
        Condition::Flag(AVATAR) if is_ending => either("the avatar lives", "the avatar is gone"),
        Condition::Flag(AVATAR) => format!("it {is} the avatar"),
        Condition::Flag(PUSHED) => format!("it {is} pushed"),
        Condition::Flag(PRESSED) => either("a key began the step", "no key began the step"),
        Condition::Flag(FACES) => either("it already faces that way", "it faces another way"),
        Condition::Flag(NEW) => either("it has only just appeared", "it has not just appeared"),
        Condition::Flag(TOOK) => either(
            "it has just slid over something and removed it",
            "it has not just removed something",
        ),
        Condition::Flag(EDGE) => format!("the edge of the grid {is} ahead"),
        Condition::Flag(TIME_UP) => format!("time {is} up"),
        Condition::Flag(MOVES) => either("it moves", "it does not move"),
        Condition::Flag(BUMPS) => format!("it {is} stopped"),
        Condition::Flag(USES) => format!("USE {is} pressed"),
        Condition::Flag(RESTS) => format!("it {is} standing still"),
        Condition::Flag(way) => format!("it {is} heading {}", KEYS[way.trailing_zeros() as usize]),
        Condition::Has(MOVER, kind) => format!("{it} {is} of the type {}", name(kind)),
        Condition::Has(HERE, kind) => format!("{it} {is} on {}", name(kind)),
        Condition::Has(AHEAD, kind) => format!("{no}{} is ahead", name(kind)),
        Condition::Has(_, kind) => format!("there is {no}{} on the grid", name(kind)),
        Condition::AtLeast(quantity, least) => {
            let bound = either("at least", "fewer than");
            match (quantity, least) {
                (COUNT.., _) => format!("there are {bound} {least} of {}", name(quantity - COUNT)),
                (_, 1) => format!("{it} holds {no}{}", name(quantity)),
                _ => format!("{it} holds {bound} {least} of {}", name(quantity)),
            }
        }
    }
}

fn consequence(effect: Effect, name: Names<'_>) -> String {
    let verb = |change: i32| if change < 0 { "loses" } else { "gains" };
    match effect {
        Effect::Stopped => "it is stopped".into(),
        Effect::Pushes(kind) => format!("it pushes the {}", name(kind)),
        Effect::Removes(kind) => format!("the {} there is removed", name(kind)),
        Effect::RemovesHere(kind) => format!("the {} where it stood is removed", name(kind)),
        Effect::Clears(kind) => format!("every {} is removed", name(kind)),
        Effect::Replaces(old, new) => format!("every {} becomes {}", name(old), name(new)),
        Effect::Vanishes => "it is destroyed".into(),
        Effect::Becomes(kind) => format!("it becomes {}", name(kind)),
        Effect::Creates(kind) => format!("{} appears there", name(kind)),
        Effect::CreatesHere(kind) => format!("{} appears where it stood", name(kind)),
        Effect::Turns(way) => format!("it turns to head {}", KEYS[usize::from(way)]),
        Effect::Teleports(kind) => format!("it jumps to the first {}", name(kind)),
        Effect::Gains(kind, gain) => format!(
            "it {} {} of {}",
            verb(gain),
            gain.unsigned_abs(),
            name(kind)
        ),
        Effect::Scores(points) => format!("the score {} {}", verb(points), points.unsigned_abs()),
        Effect::Lost => "the game is lost".into(),
        Effect::Won => "the game is won".into(),
    }
}
