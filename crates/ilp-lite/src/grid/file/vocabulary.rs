//! The Prolog names of conditions and effects, for reading and for writing.

use crate::grid::frame::Type;
use crate::grid::rule::{
    AHEAD, AVATAR, BUMPS, COUNT, Condition, DIRECTIONS, EDGE, Effect, FACES, HERE, MODES, MOVER,
    MOVES, NEW, PRESENT, PRESSED, PUSHED, RESTS, TIME_UP, TOOK, Topic, USES,
};

pub const VERSION: i64 = 1;
/// What stands before the rules in every file, and what stands after them.
pub const DECLARATIONS: &str = include_str!("declarations.pl");
pub const BACKGROUND: &str = include_str!("background.pl");

/// In the order of `Action::ALL`, which begins with that of `Direction::ALL`.
pub const KEYS: [&str; 5] = ["up", "down", "left", "right", "use"];
pub const TOPICS: [(Topic, &str); 4] = [
    (Topic::Row, "row"),
    (Topic::Step, "step"),
    (Topic::Tick, "tick"),
    (Topic::Position, "position"),
];
pub const SETS: [(usize, &str); 4] = [
    (MOVER, "mover"),
    (HERE, "here"),
    (AHEAD, "ahead"),
    (PRESENT, "present"),
];
pub const FLAG_NAMES: [(u64, &str); 12] = [
    (AVATAR, "avatar"),
    (PUSHED, "pushed"),
    (PRESSED, "pressed"),
    (FACES, "faces"),
    (NEW, "new"),
    (TOOK, "took"),
    (EDGE, "edge"),
    (TIME_UP, "time_up"),
    (MOVES, "moves"),
    (BUMPS, "bumps"),
    (USES, "uses"),
    (RESTS, "rests"),
];

/// An argument of a condition or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Type(Type),
    /// A type, or health.
    Resource(Type),
    Way(u8),
    Number(i32),
}

pub type Atom = (&'static str, Vec<Argument>);

pub fn name_in<T: PartialEq>(table: &[(T, &'static str)], item: &T) -> &'static str {
    table.iter().find(|it| it.0 == *item).map_or("", |it| it.1)
}

pub fn condition_atom(condition: Condition) -> Atom {
    use Argument::{Number, Resource, Type, Way};
    match condition {
        Condition::Flag(flag) if flag & DIRECTIONS != 0 => {
            ("heading", vec![Way(flag.trailing_zeros() as u8)])
        }
        Condition::Flag(flag) => (name_in(&FLAG_NAMES, &flag), vec![]),
        Condition::Has(set, kind) => (name_in(&SETS, &set), vec![Type(kind)]),
        Condition::AtLeast(quantity @ COUNT.., least) => {
            ("count", vec![Type(quantity - COUNT), Number(least)])
        }
        Condition::AtLeast(resource, least) => ("holds", vec![Resource(resource), Number(least)]),
    }
}

pub fn effect_atom(effect: Effect) -> Atom {
    use Argument::{Number, Resource, Type, Way};
    match effect {
        Effect::Stopped => ("stopped", vec![]),
        Effect::Pushes(kind) => ("pushes", vec![Type(kind)]),
        Effect::Removes(kind) => ("removes", vec![Type(kind)]),
        Effect::RemovesHere(kind) => ("removes_here", vec![Type(kind)]),
        Effect::Clears(kind) => ("clears", vec![Type(kind)]),
        Effect::Replaces(old, new) => ("replaces", vec![Type(old), Type(new)]),
        Effect::Vanishes => ("vanishes", vec![]),
        Effect::Becomes(kind) => ("becomes", vec![Type(kind)]),
        Effect::Creates(kind) => ("creates", vec![Type(kind)]),
        Effect::CreatesHere(kind) => ("creates_here", vec![Type(kind)]),
        Effect::Turns(way) => ("turns", vec![Way(way)]),
        Effect::Teleports(kind) => ("teleports", vec![Type(kind)]),
        Effect::Gains(resource, gain) => ("gains", vec![Resource(resource), Number(gain)]),
        Effect::Scores(points) => ("scores", vec![Number(points)]),
        Effect::Lost => ("lost", vec![]),
        Effect::Won => ("won", vec![]),
    }
}

/// Every effect, with the arguments `first` and `second`.
pub fn all_effects([first, second]: [i32; 2]) -> Vec<Effect> {
    let kind = first as Type;
    vec![
        Effect::Stopped,
        Effect::Pushes(kind),
        Effect::Removes(kind),
        Effect::RemovesHere(kind),
        Effect::Clears(kind),
        Effect::Replaces(kind, second as Type),
        Effect::Vanishes,
        Effect::Becomes(kind),
        Effect::Creates(kind),
        Effect::CreatesHere(kind),
        Effect::Turns(kind),
        Effect::Teleports(kind),
        Effect::Gains(kind, second),
        Effect::Scores(first),
        Effect::Lost,
        Effect::Won,
    ]
}

/// Every condition, with the arguments `first` and `second`.
pub fn all_conditions([first, second]: [i32; 2]) -> Vec<Condition> {
    let kind = first as Type % COUNT;
    let flags = FLAG_NAMES
        .iter()
        .map(|it| it.0)
        .chain([1 << (kind % 4)])
        .map(Condition::Flag);
    let sets = SETS.iter().map(|it| Condition::Has(it.0, kind));
    let amounts = [kind, COUNT + kind].map(|quantity| Condition::AtLeast(quantity, second));
    flags.chain(sets).chain(amounts).collect()
}

/// Whether `condition` is known when a rule for `effect` is asked.
pub fn is_known_to(effect: Effect, condition: Condition) -> bool {
    let is_ending = effect.topic() == Topic::Position;
    match condition {
        Condition::Flag(TIME_UP) | Condition::AtLeast(COUNT.., _) => is_ending,
        Condition::Flag(AVATAR) => true,
        Condition::Flag(flag) if flag & MODES != 0 => {
            !is_ending && !matches!(effect, Effect::Stopped | Effect::Pushes(_))
        }
        Condition::Flag(_) | Condition::Has(AHEAD, _) => !is_ending,
        _ => true,
    }
}
