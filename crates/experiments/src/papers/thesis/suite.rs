//! The levels of `thesis` and `ablation`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gridgame::builtin;

use super::published::GAMES;
use crate::games::vgdl;
use crate::registry::Registry;
use crate::runs::{GameLevels, Plan};
use crate::terminal::output;

#[derive(clap::Args)]
pub struct LevelSet {
    /// A GVGAI checkout, which holds examples/gridphysics. Without it, the built-in levels are played
    #[arg(long, value_name = "DIR")]
    gvgai: Option<PathBuf>,
    /// The games, or `all` [default: the thesis's six, or the built-in ones]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    games: Vec<String>,
}

/// A built-in game is opened by its name, and one of a checkout by its path.
pub fn has_builtin_levels(plan: &Plan) -> bool {
    plan.games.iter().all(|game| game.argument == game.name)
}

impl LevelSet {
    /// The games, sorted by name, with all their levels.
    pub fn load(&self, registry: &Registry) -> Result<Vec<GameLevels>> {
        let folder =
            (self.gvgai.as_ref()).map(|checkout| checkout.join("examples").join("gridphysics"));
        let available = match &folder {
            Some(folder) => games_in(folder)?,
            None => builtin::GAMES.iter().map(|it| it.name().into()).collect(),
        };
        let names = match &self.games[..] {
            asked if asked.iter().any(|name| name.eq_ignore_ascii_case("all")) => available,
            [] if folder.is_none() => available,
            [] => GAMES.map(String::from).into(),
            asked => asked
                .iter()
                .map(|name| as_spelt_in(&available, name.trim()))
                .collect(),
        };
        let load = |name: String| {
            let game = match &folder {
                Some(folder) => registry.open(folder.join(format!("{name}.txt")))?,
                None => registry.open(builtin::find(&name).with_context(|| {
                    format!("`{name}` is not a built-in game: see `gameplan list`, or add `--gvgai DIR`")
                })?.name())?,
            };
            game.warnings().iter().for_each(output::warn);
            ensure!(
                !game.level_numbers().is_empty(),
                "{}: there is no {name}_lvl0.txt beside it",
                game.argument()
            );
            GameLevels::load(&game, |_| true)
        };
        names.into_iter().map(load).collect()
    }
}

fn as_spelt_in(available: &BTreeSet<String>, name: &str) -> String {
    let in_any_case = || {
        available
            .iter()
            .find(|known| known.eq_ignore_ascii_case(name))
    };
    available
        .get(name)
        .or_else(in_any_case)
        .map_or(name, String::as_str)
        .into()
}

/// The games that have a level.
fn games_in(folder: &Path) -> Result<BTreeSet<String>> {
    let unreadable = || {
        format!(
            "{}: cannot read the folder (`--gvgai` takes the top of a GVGAI checkout, which `gameplan fetch` makes. \
             For other folders, use `gameplan compare`)",
            folder.display()
        )
    };
    let mut names = BTreeSet::new();
    for entry in folder.read_dir().with_context(unreadable)? {
        let name =
            vgdl::split_level_name(&entry.with_context(unreadable)?.path()).map(|(name, _)| name);
        names.extend(
            name.filter(|name| {
                !name.starts_with("._") && folder.join(format!("{name}.txt")).exists()
            }),
        );
    }
    ensure!(
        !names.is_empty(),
        "{}: no game here has a `_lvlN.txt`",
        folder.display()
    );
    Ok(names)
}
