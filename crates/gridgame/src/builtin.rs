//! Games of our own, with five levels each from easy to hard.
//!
//! The six in [`GAMES`] have the mechanics of the six games in Hecker's thesis. They are not those
//! games, and their levels are not the thesis's. [`all`] adds one for two players and one with
//! continuous physics.

use crate::{Error, ErrorKind, GridGame, Rules, Source};

/// A game that is compiled into the library.
#[derive(Debug)]
pub struct BuiltinGame {
    name: &'static str,
    rules: &'static str,
    levels: &'static [&'static str],
}

macro_rules! game {
    ($name:literal) => {
        game!($name, 0, 1, 2, 3, 4)
    };
    ($name:literal, $($level:literal),+) => {
        BuiltinGame {
            name: $name,
            rules: include_str!(concat!("../games/", $name, ".txt")),
            levels: &[$(include_str!(concat!("../games/", $name, "_lvl", $level, ".txt"))),+],
        }
    };
}

/// The six puzzles.
pub static GAMES: &[BuiltinGame] = &[
    game!("depot"),
    game!("dungeon"),
    game!("hedges"),
    game!("quarry"),
    game!("rink"),
    game!("springs"),
];

static OTHERS: &[BuiltinGame] = &[game!("joust"), game!("moonshot")];

/// Every built-in game: the puzzles, then the others.
pub fn all() -> impl Iterator<Item = &'static BuiltinGame> + Clone {
    GAMES.iter().chain(OTHERS)
}

/// The built-in game called `name`, in any letter case.
pub fn find(name: &str) -> Option<&'static BuiltinGame> {
    all().find(|game| game.name.eq_ignore_ascii_case(name))
}

impl BuiltinGame {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line on how it is played.
    pub fn summary(&self) -> &'static str {
        self.rules
            .lines()
            .next()
            .unwrap_or_default()
            .trim_start_matches(['#', ' '])
    }

    /// The number of levels. They count from 0.
    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Its VGDL.
    pub fn rules(&self) -> Source {
        Source::new(format!("{}.txt", self.name), self.rules)
    }

    /// The text of one level.
    ///
    /// # Errors
    /// There is no such level.
    pub fn level(&self, number: usize) -> Result<Source, Error> {
        let missing = || {
            let last = self.levels.len() - 1;
            let message = format!("there is no level {number}: the levels are 0 to {last}");
            Error::in_file(self.name, ErrorKind::UnknownName, message)
        };
        let text = self.levels.get(number).ok_or_else(missing)?;
        Ok(Source::new(format!("{}_lvl{number}.txt", self.name), text))
    }

    /// One level, ready to play.
    ///
    /// # Errors
    /// There is no such level.
    pub fn load(&self, level: usize) -> Result<GridGame, Error> {
        GridGame::new(&Rules::parse(&self.rules())?, &self.level(level)?)
    }
}
