//! Reads a game description into rules that hold for any level.

mod classes;
mod conduct;
mod effect;
mod effect_names;
mod interactions;
mod kind_set;
mod looks;
mod mapping;
mod names;
mod nature;
mod outline;
mod reader;
mod settings;
mod sprites;
mod terminations;

pub(crate) use conduct::{Approach, Conduct, Controls, Gait, Hunting, Roaming, Spawning, Spread};
pub(crate) use effect::{Change, Effect, EffectName, Life, Manner, Movement, Site, Stock, Test};
pub(crate) use interactions::{Interaction, Timer};
pub(crate) use kind_set::KindSet;
pub(crate) use mapping::Mapping;
pub(crate) use nature::Nature;
pub(crate) use sprites::{Kind, KindId, Kinds};
pub(crate) use terminations::{Condition, Termination};

use crate::{Error, Source, Warning};
use outline::Outline;
use reader::Reader;
use settings::Settings;

/// A VGDL game without a level. [`GridGame::new`](crate::GridGame::new) adds one.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) file: String,
    pub(crate) square_size: Option<u32>,
    /// `obs`: the types that path finders go round.
    pub(crate) obstacles: KindSet,
    pub(crate) kinds: Kinds,
    pub(crate) mapping: Mapping,
    /// In the order in which they run.
    pub(crate) interactions: Vec<Interaction>,
    pub(crate) timers: Vec<Timer>,
    pub(crate) terminations: Vec<Termination>,
    warnings: Vec<Warning>,
}

impl Rules {
    /// Reads a game description.
    ///
    /// # Errors
    /// It is not VGDL, or uses a part of VGDL that is not supported yet.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let mut outline = Outline::read(source)?;
        let mut warnings = Vec::from_iter(outline.drop_unread());
        let place = outline.header.place;
        let (_, mut settings) = Settings::read(place, outline.header.text)?;
        settings.allow_only("no_players", "1", "two-player VGDL")?;
        settings.allow_only("no_counters", "0", "two-player VGDL")?;
        let square_size = settings.number_in("square_size", 1..=1000)?;
        let kinds = Kinds::read(&outline.sprites, &mut warnings)?;
        let mut header = Reader {
            settings,
            place,
            kinds: &kinds,
            word: "BasicGame",
        };
        let obstacles = header.kinds("obs")?.into_iter().collect();
        header
            .settings
            .finish(names::GAME_SETTINGS, &mut warnings)?;
        let mapping = Mapping::read(outline.mapping)?;
        warnings.extend(mapping.unusable_entries(&kinds));
        let (interactions, timers) =
            interactions::read(&outline.interactions, &kinds, &mut warnings)?;
        let terminations = terminations::read(&outline.terminations, &kinds, &mut warnings)?;
        warnings.sort_by_key(|warning| warning.line);
        let file = source.name().into();
        Ok(Self {
            file,
            square_size,
            obstacles,
            kinds,
            mapping,
            interactions,
            timers,
            terminations,
            warnings,
        })
    }

    /// Likely mistakes that do not stop the game from being played.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
