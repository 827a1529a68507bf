//! The levels of an experiment.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridgame::{GridGame, builtin};

use super::settings::LevelId;
use crate::games::vgdl::Origin;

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
    pub game: GridGame,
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
    pub fn load(&self) -> Result<Vec<Level>> {
        load(self.gvgai.as_deref(), &self.games)
    }
}

fn load(gvgai: Option<&Path>, asked: &[String]) -> Result<Vec<Level>> {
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
        let origin = match &folder {
            Some(folder) => Origin::File(folder.join(format!("{name}.txt"))),
            None => Origin::Builtin(builtin::find(&name).with_context(|| {
                format!(
                    "`{name}` is not a built-in game: see `gameplan list`, or add `--gvgai DIR`"
                )
            })?),
        };
        let games = origin.load_all_levels()?.into_iter().enumerate();
        levels.extend(games.map(|(level, (game, checksum))| Level {
            id: LevelId {
                game: name.clone(),
                level,
                checksum,
            },
            game,
        }));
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
