//! `gameplan compare`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use search_core::Budget;

use super::choice::ignore;
use super::experiment::{MOST_RUNS, RunFlags, find_agents};
use super::level_range::LevelRange;
use crate::LoadedGame;
use crate::registry::Registry;
use crate::runs::{Design, Experiment, GameLevels, Plan, Split};
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    /// VGDL files, Sokoban collections, folders of either, or games' names from `gameplan list`
    #[arg(long, value_name = "GAME", num_args = 1.., required = true)]
    games: Vec<PathBuf>,
    /// The agents, each as NAME or NAME:key=value, in the order for tables and figures
    #[arg(long, value_name = "AGENT", value_delimiter = ',', num_args = 1.., required = true)]
    agents: Vec<String>,
    /// The levels of each game, such as 0-2, 3- or 0,4 [default: all]
    #[arg(long, value_name = "A-B", value_delimiter = ',', num_args = 1..)]
    levels: Vec<LevelRange>,
    /// Runs of each level. In a round robin, that many for each opponent and seat
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..=MOST_RUNS))]
    runs: u32,
    /// The allowance a tick: steps (1,000), cpu (40 ms), steps=N or cpu=MS. Several give a curve
    #[arg(long, default_value = "steps", value_delimiter = ',', num_args = 1..)]
    budget: Vec<Budget>,
    /// The folder for the results. Runs that are already there are not played again
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let agents = find_agents(registry, &options.agents)?;
    let mut games = Vec::new();
    for path in options.games.iter().flat_map(|it| split_at_commas(it)) {
        for game in registry.open_all(path)? {
            games.push(load(&game, &options.levels)?);
        }
    }
    let experiment = Experiment::new(Design {
        command: "compare",
        agents,
        games,
        budgets: options.budget.clone(),
        first_seed: options.flags.seed,
        runs: options.runs,
        shard: options.flags.shard,
        split: Split::ByKey,
    })?;
    // A run is stored under all that decides it, so any plan can follow any other.
    let no_conflicts = |earlier: &Plan| {
        for change in experiment.plan.changed_levels(earlier) {
            output::warn(format_args!(
                "{change} as before, so the runs of the old files are not used"
            ));
        }
        Vec::new()
    };
    options
        .flags
        .run(&experiment, &options.out, registry, no_conflicts)
}

/// A comma parts two games, unless it is in the name of a file.
fn split_at_commas(games: &Path) -> Vec<PathBuf> {
    match games.to_str().filter(|_| !games.exists()) {
        Some(list) => list.split(',').map(PathBuf::from).collect(),
        None => vec![games.into()],
    }
}

fn load(game: &LoadedGame, ranges: &[LevelRange]) -> Result<GameLevels> {
    let (name, numbers) = (output::printable(game.argument()), game.level_numbers());
    if !ranges.is_empty() && !game.has_levels() {
        ignore("levels", &format!("{name} has no levels"));
    }
    if ranges.is_empty() || !game.has_levels() {
        return GameLevels::load(game, |_| true);
    }
    let loaded = GameLevels::load(game, |number| ranges.iter().any(|it| it.contains(number)))?;
    let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
    ensure!(
        !loaded.levels.is_empty(),
        "{name}: it has none of these --levels. Its first is {first}, and its last {last}"
    );
    for missing in ranges
        .iter()
        .filter_map(|range| range.first_missing(numbers))
    {
        output::warn(format_args!(
            "{name} has no level {missing}. The --levels that it has are played"
        ));
    }
    Ok(loaded)
}
