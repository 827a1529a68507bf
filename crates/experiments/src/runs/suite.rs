//! The levels of an experiment.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridgame::{GridGame, builtin};

use super::settings::LevelId;
use crate::registry::Registry;

pub const THESIS_GAMES: [&str; 6] = [
    "bait",
    "brainman",
    "catapults",
    "labyrinth",
    "realsokoban",
    "thecitadel",
];

pub struct Level {
    pub id: LevelId,
    pub game: Arc<GridGame>,
    pub level: crate::Level,
}

#[derive(clap::Args)]
pub struct LevelSet {
    /// A GVGAI checkout, which holds examples/gridphysics. Without it, the built-in levels are played
    #[arg(long, value_name = "DIR")]
    pub gvgai: Option<PathBuf>,
    /// The games, or `all` [default: the thesis's six, or the built-in ones]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    games: Vec<String>,
}

impl LevelSet {
    /// The levels, sorted by game and number.
    pub fn load(&self, registry: &Registry) -> Result<Vec<Level>> {
        load(registry, self.gvgai.as_deref(), &self.games)
    }
}

fn load(registry: &Registry, gvgai: Option<&Path>, asked: &[String]) -> Result<Vec<Level>> {
    let folder = gvgai.map(|checkout| checkout.join("examples").join("gridphysics"));
    let available = match &folder {
        Some(folder) => games_in(folder)?,
        None => builtin::GAMES
            .iter()
            .map(|game| game.name().into())
            .collect(),
    };
    let mut names = match asked {
        _ if asked.iter().any(|name| name.eq_ignore_ascii_case("all")) => available,
        [] if folder.is_none() => available,
        [] => THESIS_GAMES.map(String::from).into(),
        asked => asked
            .iter()
            .map(|name| as_spelt_in(&available, name.trim()))
            .collect(),
    };
    names.sort();
    names.dedup();

    let mut levels = Vec::new();
    for name in names {
        let path = match &folder {
            Some(folder) => folder.join(format!("{name}.txt")),
            None => builtin::find(&name)
                .map(|it| it.name().into())
                .with_context(|| {
                    format!(
                        "`{name}` is not a built-in game: see `gameplan list`, or add `--gvgai DIR`"
                    )
                })?,
        };
        for game in registry.open_all(path)? {
            for &number in game.level_numbers() {
                let level = game.level(number)?;
                level
                    .warnings()
                    .iter()
                    .for_each(crate::terminal::output::warn);
                levels.push(Level {
                    id: LevelId {
                        game: name.clone(),
                        level: number,
                        checksum: level.fingerprint(),
                    },
                    game: level
                        .downcast()
                        .with_context(|| format!("{name} is not a VGDL game"))?,
                    level,
                });
            }
        }
    }
    Ok(levels)
}

fn as_spelt_in(available: &[String], name: &str) -> String {
    let exact = available.iter().find(|known| *known == name);
    exact
        .or_else(|| {
            available
                .iter()
                .find(|known| known.eq_ignore_ascii_case(name))
        })
        .map_or(name, String::as_str)
        .into()
}

/// The games that have a level 0.
fn games_in(folder: &Path) -> Result<Vec<String>> {
    let unreadable = || {
        format!(
            "{}: cannot read the folder (`--gvgai` takes the top of a GVGAI checkout, which `gameplan fetch` makes)",
            folder.display()
        )
    };
    let mut names = Vec::new();
    for entry in folder.read_dir().with_context(unreadable)? {
        let file = entry.with_context(unreadable)?.file_name();
        let name = file
            .to_str()
            .and_then(|file| file.strip_suffix("_lvl0.txt"));
        names.extend(
            name.filter(|name| folder.join(format!("{name}.txt")).exists())
                .map(String::from),
        );
    }
    ensure!(
        !names.is_empty(),
        "{}: no game here has a `_lvl0.txt`",
        folder.display()
    );
    Ok(names)
}
