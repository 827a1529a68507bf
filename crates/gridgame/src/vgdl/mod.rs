//! Text to rules: reads a game description, and a level.
//!
//! This layer knows the grammar. The sprite classes and effects come from a [`Vocabulary`].

mod common;
mod dialect;
mod effect;
mod interactions;
mod kind_set;
mod level;
mod looks;
mod mapping;
mod outline;
mod parameters;
mod reader;
mod report;
mod settings;
mod sprites;
mod terminations;

pub use common::{Ability, CommonSettings, Controls, Gait, Physics};
pub use dialect::find_word;
pub use effect::{Change, Effect, EffectName, Rewards, Sprites, Who};
pub use interactions::{Interaction, Timer};
pub use kind_set::KindSet;
pub use level::Level;
pub use parameters::{Parameter, ParameterChoice};
pub use reader::Reader;
pub use sprites::{Kind, KindId, Kinds, WALL};
pub use terminations::{Condition, Termination, Winners};

use crate::error::Place;
use crate::{Error, Source, Warning};
use mapping::Mapping;
use outline::Outline;
use report::Report;
use settings::Settings;

pub const MAX_PLAYERS: usize = 2;
const MAX_COUNTERS: usize = 16;
/// These concern only the keyboard.
const COSMETIC_SETTINGS: &str = "key_handler";

/// The sprite classes and effects that a game may name. It keeps the logic of each one that it
/// reads, and gives that a number.
pub trait Vocabulary {
    /// Fails unless `word` names a sprite class.
    fn check_class(&self, place: Place<'_>, word: &str) -> Result<(), Error>;

    /// The presets of the class that `line` names, with the settings of that class alone.
    fn read_class(&mut self, line: &mut Reader<'_>) -> Result<CommonSettings, Error>;

    /// The effect that `line` names, with the settings of that effect alone.
    fn read_effect(&mut self, line: &mut Reader<'_>) -> Result<Effect, Error>;
}

/// What a game file says, for any level.
#[derive(Clone, Debug)]
pub struct Description {
    pub file: String,
    pub players: usize,
    pub counters: usize,
    pub square_size: Option<u32>,
    /// `obs`: the types that path finders go round.
    pub obstacles: KindSet,
    pub kinds: Kinds,
    mapping: Mapping,
    /// In the order in which they run.
    pub interactions: Vec<Interaction>,
    pub timers: Vec<Timer>,
    pub terminations: Vec<Termination>,
    pub parameters: Vec<Parameter>,
    pub warnings: Vec<Warning>,
}

impl Description {
    /// On failure, gives an error for each faulty line, in the order of the lines.
    pub fn read(
        source: &Source,
        choice: &ParameterChoice,
        vocabulary: &mut dyn Vocabulary,
    ) -> Result<Self, Vec<Error>> {
        let mut report = Report::default();
        let read = Self::read_reporting(source, choice, vocabulary, &mut report);
        match report.keep(read) {
            Some(mut description) if report.errors.is_empty() => {
                report.warnings.sort_by_key(|warning| warning.line);
                description.warnings = report.warnings;
                Ok(description)
            }
            _ => {
                report.errors.sort_by_key(|error| error.line);
                Err(report.errors)
            }
        }
    }

    /// Fails only on a fault after which the rest of the file cannot be understood.
    fn read_reporting(
        source: &Source,
        choice: &ParameterChoice,
        vocabulary: &mut dyn Vocabulary,
        report: &mut Report,
    ) -> Result<Self, Error> {
        let mut filled_in = Vec::new();
        let mut outline = Outline::read(source)?;
        report.warnings.extend(outline.drop_unread());
        let place = outline.header.place;
        let parameters = parameters::choose(&outline.parameters, choice, place)?;
        parameters::fill_in(&parameters, &mut outline, &mut filled_in, report);

        let (_, mut settings) = Settings::read(place, outline.header.text)?;
        let players = report.keep(settings.number_in("no_players", 1..=MAX_PLAYERS));
        let counters = report.keep(settings.number_in("no_counters", 0..=MAX_COUNTERS));
        let square_size = report.keep(settings.number_in("square_size", 1..=1000));
        let kinds = Kinds::read(&outline.sprites, vocabulary, report)?;
        let mut header = Reader::new(settings, place, &kinds, "BasicGame");
        let obstacles = report.keep(header.kinds("obs")).unwrap_or_default();
        header.settings.finish(COSMETIC_SETTINGS, "", report);
        let mapping = Mapping::read(outline.mapping, report);
        report.warnings.extend(mapping.unusable_entries(&kinds));
        let (interactions, timers) =
            interactions::read(&outline.interactions, &kinds, vocabulary, report)?;
        Ok(Self {
            file: source.name().into(),
            players: players.flatten().unwrap_or(1),
            counters: counters.flatten().unwrap_or(0),
            square_size: square_size.flatten(),
            obstacles: obstacles.into_iter().collect(),
            terminations: terminations::read(&outline.terminations, &kinds, report)?,
            kinds,
            mapping,
            interactions,
            timers,
            parameters,
            warnings: Vec::new(),
        })
    }
}
