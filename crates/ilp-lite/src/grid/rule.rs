//! The language of rules: what can be said of a step, and what a step can cause.

use search_core::grid::Direction;

use super::frame::{Amounts, Type, Types, types_in};

/// Sets of types, and a set of flags. The constants below index it.
pub type Facts = [u64; 5];

/// The type that takes the step.
pub const MOVER: usize = 0;
/// What else is in the cell that it steps from.
pub const HERE: usize = 1;
/// What is in the cell that it steps to.
pub const AHEAD: usize = 2;
/// What is anywhere on the grid.
pub const PRESENT: usize = 3;
pub const FLAGS: usize = 4;

/// The first four flags are the directions.
pub const DIRECTIONS: u64 = 0b1111;
pub const AVATAR: u64 = 1 << 4;
pub const PUSHED: u64 = 1 << 5;
/// An arrow key began the step.
pub const PRESSED: u64 = 1 << 6;
/// The sprite that began the step already faced that way.
pub const FACES: u64 = 1 << 7;
/// The sprite that began the step got its type in the last tick.
pub const NEW: u64 = 1 << 8;
/// The step crosses the edge of the grid.
pub const EDGE: u64 = 1 << 9;
pub const TIME_UP: u64 = 1 << 10;
pub const MOVES: u64 = 1 << 11;
pub const BUMPS: u64 = 1 << 12;
pub const USES: u64 = 1 << 13;
pub const RESTS: u64 = 1 << 14;
/// The avatar slides, and removed something in the last tick.
pub const TOOK: u64 = 1 << 15;
/// How a step turned out. It has one of these.
pub const MODES: u64 = MOVES | BUMPS | USES | RESTS;

/// A quantity below this is a resource that the avatar holds. From here on, it counts a type.
pub const COUNT: u8 = 64;

/// All that a rule can see of a step, or of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    pub facts: Facts,
    pub amounts: Amounts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Condition {
    Flag(u64),
    /// One of the sets of [`Facts`] has this type.
    Has(usize, Type),
    /// A quantity is at least this.
    AtLeast(u8, i32),
}

impl Condition {
    pub fn holds(self, context: &Context) -> bool {
        match self {
            Self::Flag(flag) => context.facts[FLAGS] & flag != 0,
            Self::Has(set, kind) => context.facts[set] >> kind & 1 == 1,
            Self::AtLeast(quantity, least) => context.amounts.get(quantity) >= least,
        }
    }

    /// One for each bit of `facts`.
    pub fn all_in(facts: Facts) -> impl Iterator<Item = Self> {
        let flags = types_in(facts[FLAGS]).map(|bit| Self::Flag(1 << bit));
        let members = move |set| types_in(facts[set]).map(move |kind| Self::Has(set, kind));
        flags.chain((0..FLAGS).flat_map(members))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal {
    pub is_negated: bool,
    pub condition: Condition,
}

impl From<Condition> for Literal {
    fn from(condition: Condition) -> Self {
        Self {
            is_negated: false,
            condition,
        }
    }
}

/// The head of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Effect {
    Stopped,
    Pushes(Type),
    /// From the cell ahead.
    Removes(Type),
    /// From the cell that the step began in.
    RemovesHere(Type),
    /// From the whole grid.
    Clears(Type),
    /// Each of the first type on the whole grid turns into the second.
    Replaces(Type, Type),
    Vanishes,
    Becomes(Type),
    Creates(Type),
    CreatesHere(Type),
    /// To this one of [`Direction::ALL`].
    Turns(u8),
    /// To a cell with this type.
    Teleports(Type),
    Gains(Type, i32),
    Scores(i32),
    Lost,
    Won,
}

/// What an example is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Topic {
    /// Whether a row of steps, each pushing the next, is stopped.
    Row,
    /// What one step does to its own cells.
    Step,
    /// What some step of a tick does to the whole game.
    Tick,
    /// Whether a position ends the game.
    Position,
}

impl Effect {
    pub fn topic(self) -> Topic {
        match self {
            Self::Stopped => Topic::Row,
            Self::Clears(_) | Self::Replaces(..) | Self::Scores(_) => Topic::Tick,
            Self::Lost | Self::Won => Topic::Position,
            _ => Topic::Step,
        }
    }

    /// The types that it moves, adds or takes away.
    pub fn changed_types(self) -> Types {
        match self {
            Self::Pushes(kind)
            | Self::Removes(kind)
            | Self::RemovesHere(kind)
            | Self::Clears(kind)
            | Self::Becomes(kind)
            | Self::Creates(kind)
            | Self::CreatesHere(kind) => 1 << kind,
            Self::Replaces(old, new) => 1 << old | 1 << new,
            _ => 0,
        }
    }
}

pub fn flag_of(direction: Direction) -> u64 {
    1 << direction as u8
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    pub effect: Effect,
    pub body: Vec<Literal>,
}

pub fn all_hold(body: &[Literal], context: &Context) -> bool {
    body.iter()
        .all(|it| it.condition.holds(context) != it.is_negated)
}

/// The distinct effects that `rules` give to one context.
pub fn effects_of(rules: &[Rule], topic: Topic, context: &Context) -> Vec<Effect> {
    let fires = |rule: &&Rule| rule.effect.topic() == topic && all_hold(&rule.body, context);
    let mut effects: Vec<_> = rules.iter().filter(fires).map(|it| it.effect).collect();
    effects.sort_unstable();
    effects.dedup();
    effects
}
