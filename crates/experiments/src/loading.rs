//! Finds games and levels by the names that the command line gives them.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use gridgame::builtin::{self, BuiltinGame};
use gridgame::{GridGame, Rules, Source, Warning};

use crate::output;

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
    pub fn load(&self) -> Result<GridGame> {
        let origin = match self.game.to_str().and_then(builtin::find) {
            Some(game) if !self.game.is_file() => Origin::Builtin(game),
            None if !self.game.exists() => {
                bail!(
                    "{}: no such file, and no built-in game of that name (see `gameplan list`)",
                    self.game.display()
                )
            }
            _ => Origin::File(self.game.clone()),
        };
        let rules = parse(&origin.rules()?)?;
        let level = match self.level.to_str().and_then(|text| text.parse().ok()) {
            Some(number) => origin.level(number)?,
            None => Source::read(&self.level)?,
        };
        compile(&rules, &level)
    }
}

/// Where a game and its numbered levels come from.
pub enum Origin {
    Builtin(&'static BuiltinGame),
    File(PathBuf),
}

impl Origin {
    /// Level 0, and those that follow it without a gap, each with a checksum of its text and the rules.
    pub fn load_all_levels(&self) -> Result<Vec<(GridGame, u32)>> {
        let text = self.rules()?;
        let rules = parse(&text)?;
        let exists = |&number: &usize| match self {
            Self::Builtin(game) => number < game.level_count(),
            Self::File(game) => number == 0 || level_path(game, number).exists(),
        };
        (0..)
            .take_while(exists)
            .map(|number| {
                let level = self.level(number)?;
                let checksum = crc32fast::hash([text.text(), level.text()].join("\0").as_bytes());
                Ok((compile(&rules, &level)?, checksum))
            })
            .collect()
    }

    fn rules(&self) -> Result<Source> {
        Ok(match self {
            Self::Builtin(game) => game.rules(),
            Self::File(path) => Source::read(path)?,
        })
    }

    fn level(&self, number: usize) -> Result<Source> {
        Ok(match self {
            Self::Builtin(game) => game.level(number)?,
            Self::File(game) => Source::read(level_path(game, number))?,
        })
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
