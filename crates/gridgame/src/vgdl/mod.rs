//! Reads a game description into rules that hold for any level.

mod interactions;
mod mapping;
mod names;
mod outline;
mod settings;
mod sprites;
mod terminations;

pub(crate) use interactions::{Change, Effect, Interaction, Partner};
pub(crate) use mapping::Mapping;
pub(crate) use sprites::{Class, Kind, KindId, Kinds};
pub(crate) use terminations::{Condition, Termination};

use crate::{Error, Source, Warning};
use outline::{Line, Outline};
use settings::Settings;

/// A VGDL game without a level. [`GridGame::new`](crate::GridGame::new) adds one.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(crate) file: String,
    pub(crate) square_size: Option<u32>,
    pub(crate) kinds: Kinds,
    pub(crate) mapping: Mapping,
    /// In the order in which they run.
    pub(crate) interactions: Vec<Interaction>,
    pub(crate) terminations: Vec<Termination>,
    warnings: Vec<Warning>,
}

impl Rules {
    /// Reads a game description.
    ///
    /// # Errors
    /// It is not VGDL, or uses a part of VGDL that is not supported yet.
    pub fn parse(source: &Source) -> Result<Self, Error> {
        let outline = Outline::read(source)?;
        let mut warnings = Vec::new();
        let square_size = read_square_size(&outline.header, &mut warnings)?;
        let kinds = Kinds::read(&outline.sprites, &mut warnings)?;
        let mapping = Mapping::read(outline.mapping)?;
        let interactions = interactions::read(&outline.interactions, &kinds, &mut warnings)?;
        let terminations = terminations::read(&outline.terminations, &kinds, &mut warnings)?;
        warnings.sort_by_key(|warning| warning.line);
        let file = source.name().into();
        Ok(Self {
            file,
            square_size,
            kinds,
            mapping,
            interactions,
            terminations,
            warnings,
        })
    }

    /// Likely mistakes that do not stop the game from being played.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

fn read_square_size(header: &Line<'_>, warnings: &mut Vec<Warning>) -> Result<Option<u32>, Error> {
    let (_, mut settings) = Settings::read(header.place, header.text)?;
    let square_size = settings.number_in("square_size", 1..=1000)?;
    settings.allow_only("no_players", "1")?;
    settings.allow_only("no_counters", "0")?;
    settings.finish(names::GAME_SETTINGS, warnings)?;
    Ok(square_size)
}
