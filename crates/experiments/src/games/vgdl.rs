//! Finds games and levels by the names that the command line gives them.

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridgame::builtin::{self, BuiltinGame};
use gridgame::{Error, GridGame, Rules, Source, Warning};
use search_core::input::suggestion;

use crate::files;
use crate::terminal::output;

#[derive(clap::Args)]
pub struct LevelChoice {
    /// A VGDL file, or a built-in game's name
    #[arg(long)]
    game: PathBuf,
    /// A level file, or a number N: `GAME_lvlN.txt` beside the game file, or the built-in level
    #[arg(long)]
    level: PathBuf,
}

impl LevelChoice {
    pub fn load(&self) -> Result<Loaded> {
        Loaded::named(&self.game, &self.level)
    }
}

/// A level that is ready to play, with the texts that it was made from.
pub struct Loaded {
    pub game: GridGame,
    pub rules: Source,
    pub level: Source,
}

impl Loaded {
    /// Takes the values of `--game` and `--level`.
    pub fn named(game: &Path, level: &Path) -> Result<Self> {
        let origin = Origin::named(game)?;
        Self::from_texts(origin.rules()?, origin.level_named(level)?)
    }

    pub fn from_texts(rules: Source, level: Source) -> Result<Self> {
        let game = compile(&parse(&rules)?, &level)?;
        Ok(Self { game, rules, level })
    }

    /// Fails if `file` cannot be written, or if writing it would destroy the game or the level.
    pub fn check_spared_by(&self, file: &Path) -> Result<()> {
        for input in [&self.rules, &self.level].map(|it| Path::new(it.name())) {
            if input.exists() {
                files::check_distinct(&[input, file])?;
            }
        }
        files::check_writable(file)
    }
}

/// Where a game and its numbered levels come from.
pub enum Origin {
    Builtin(&'static BuiltinGame),
    File(PathBuf),
}

impl Origin {
    /// A file, or else the built-in game of that name.
    pub fn named(game: &Path) -> Result<Self> {
        Ok(match game.to_str().and_then(builtin::find) {
            Some(builtin) if !game.is_file() => Self::Builtin(builtin),
            None if !game.exists() => bail!(
                "{}: no such file, and no built-in game of that name in `gameplan list`{}",
                game.display(),
                suggestion(
                    &game.to_string_lossy(),
                    builtin::GAMES.iter().map(BuiltinGame::name)
                )
            ),
            _ => Self::File(game.into()),
        })
    }

    /// The numbers of the levels, from 0 up to the first that is missing.
    pub fn level_numbers(&self) -> Range<usize> {
        0..match self {
            Self::Builtin(game) => game.level_count(),
            Self::File(game) => (0..)
                .take_while(|&it| level_path(game, it).exists())
                .count(),
        }
    }

    /// Each numbered level, with a checksum of its text and the rules. There must be a level 0.
    pub fn load_all_levels(&self) -> Result<Vec<(GridGame, u32)>> {
        let text = self.rules()?;
        let rules = parse(&text)?;
        (0..self.level_numbers().end.max(1))
            .map(|number| {
                let level = self.level(number)?;
                let checksum = crc32fast::hash([text.text(), level.text()].join("\0").as_bytes());
                Ok((compile(&rules, &level)?, checksum))
            })
            .collect()
    }

    pub fn rules(&self) -> Result<Source, Error> {
        match self {
            Self::Builtin(game) => Ok(game.rules()),
            Self::File(path) => Source::read(path),
        }
    }

    pub fn level(&self, number: usize) -> Result<Source, Error> {
        match self {
            Self::Builtin(game) => game.level(number),
            Self::File(game) => Source::read(level_path(game, number)),
        }
    }

    /// A level by its number or its file.
    pub fn level_named(&self, name: &Path) -> Result<Source, Error> {
        match name.to_str().and_then(|text| text.parse().ok()) {
            Some(number) => self.level(number),
            None => Source::read(name),
        }
    }
}

fn level_path(game: &Path, number: usize) -> PathBuf {
    let mut name = game.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_lvl{number}.txt"));
    game.with_file_name(name)
}

fn parse(text: &Source) -> Result<Rules> {
    let rules = Rules::parse(text)?;
    warn(rules.warnings());
    Ok(rules)
}

fn compile(rules: &Rules, level: &Source) -> Result<GridGame> {
    let game = GridGame::new(rules, level)?;
    warn(game.warnings());
    Ok(game)
}

fn warn(warnings: &[Warning]) {
    warnings
        .iter()
        .for_each(|warning| output::tell(format_args!("warning: {warning}")));
}
