//! A game with its numbered levels.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use search_core::input::{Source, Warning};

use super::Level;
use crate::Error;

type Load<Name> = Arc<dyn Fn(&Name) -> Result<Level, Error> + Send + Sync>;

/// A game and its numbered levels, from [`Gameplan::open`](crate::Gameplan::open). A level is
/// loaded when it is asked for.
#[derive(Clone)]
pub struct LoadedGame {
    pub(super) name: String,
    pub(super) argument: String,
    pub(super) numbers: Vec<usize>,
    pub(super) has_levels: bool,
    pub(super) warnings: Vec<Warning>,
    /// The level that is played if none is named.
    pub(super) first: usize,
    pub(super) load_number: Load<usize>,
    pub(super) load_text: Option<Load<Source>>,
}

impl LoadedGame {
    /// `load` is called only with one of the `numbers`.
    pub(super) fn new(
        name: String,
        numbers: std::ops::Range<usize>,
        load: impl Fn(usize) -> Result<Level, Error> + Send + Sync + 'static,
    ) -> Self {
        let (game, known) = (name.clone(), numbers.clone());
        let load_number = move |&number: &usize| match known.contains(&number) {
            true => load(number),
            false => Err(Error::Other(format!(
                "{game}: there is no level {number}: the levels are {} to {}",
                known.start,
                known.end.saturating_sub(1)
            ))),
        };
        Self {
            argument: name.clone(),
            name,
            first: numbers.start,
            numbers: numbers.collect(),
            has_levels: true,
            warnings: Vec::new(),
            load_number: Arc::new(load_number),
            load_text: None,
        }
    }

    /// Its name in results. For a file, that is the file's stem.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value of `--game` that names it.
    pub fn argument(&self) -> &str {
        &self.argument
    }

    /// The numbers of its levels, in order and past any gap. A game without levels has the number 0.
    pub fn level_numbers(&self) -> &[usize] {
        &self.numbers
    }

    /// Whether `--level` means anything to it.
    pub fn has_levels(&self) -> bool {
        self.has_levels
    }

    /// Likely mistakes in the game's file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Loads a level by its number.
    ///
    /// # Errors
    /// There is no such level, or it cannot be played.
    pub fn level(&self, number: usize) -> Result<Level, Error> {
        (self.load_number)(&number)
    }

    /// Loads a level of a VGDL game from its text.
    ///
    /// # Errors
    /// It is another kind of game, or the level is refused.
    pub fn level_from(&self, text: &Source) -> Result<Level, Error> {
        let refusal = || {
            Error::Usage(format!(
                "{} takes a level's number, not its text",
                self.name
            ))
        };
        self.load_text.as_ref().ok_or_else(refusal)?(text)
    }

    /// Loads a level as `--level` names it: by its number or its file, or else the first.
    ///
    /// # Errors
    /// There is no such level, or it cannot be played.
    pub fn level_named(&self, name: Option<&Path>) -> Result<Level, Error> {
        let Some(name) = name else {
            return self.level(self.first);
        };
        match (level_number(name), &self.load_text) {
            (Some(number), _) => self.level(number),
            (None, Some(load)) => load(&Source::read(name)?),
            (None, None) => Err(Error::Usage(format!(
                "{} takes a level's number, not {}",
                self.name,
                name.display()
            ))),
        }
    }
}

impl fmt::Debug for LoadedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("LoadedGame").field(&self.argument).finish()
    }
}

pub(super) fn level_number(name: &Path) -> Option<usize> {
    name.to_str()?.parse().ok()
}
