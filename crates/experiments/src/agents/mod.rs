//! Agents by name: their settings, what they need of a game, and the built-in ones.

pub mod builtin;
mod entry;
mod guard;
pub mod model;
pub mod settings;
mod spec;

pub use entry::{AgentEntry, AnyAgent, PlaysAnyGame, check_name};
pub use guard::{Guarded, panic_message};
pub use settings::Settings;
pub use spec::{AgentSpec, StopCheck};

/// Something that a game offers, and that an agent may need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    /// One player, and dice that can be fixed.
    Puzzle,
    /// GVGAI's actions and views.
    Grid,
    /// No chance, and nothing hidden.
    PerfectInformation,
}

impl Capability {
    fn description(self) -> &'static str {
        match self {
            Self::Puzzle => "a puzzle for one player (`AsPuzzle`)",
            Self::Grid => "a grid with an avatar (`Observe<GridView>`)",
            Self::PerfectInformation => "a game without chance or hidden information",
        }
    }
}

/// What decides whether an agent can play a kind of game.
#[derive(Clone, Debug)]
pub struct Offer {
    /// As `list` names the kind.
    pub kind: String,
    pub game_type: std::any::TypeId,
    pub capabilities: Vec<Capability>,
}

impl Offer {
    pub fn of<G: 'static>(kind: &str, capabilities: &[Capability]) -> Self {
        Self {
            kind: kind.into(),
            game_type: std::any::TypeId::of::<G>(),
            capabilities: capabilities.into(),
        }
    }
}
