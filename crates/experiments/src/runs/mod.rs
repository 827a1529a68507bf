//! `gameplan thesis`: every agent plays every level several times (section 5.4).

mod journal;
pub mod merge;
mod runner;
mod settings;
mod suite;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use search_core::{Budget, ParseBudgetError};

use crate::registry::Registry;
use crate::report;
use crate::terminal::output;
use journal::Journal;
pub use journal::{Results, Run};
pub use settings::Settings;
use settings::Shard;
pub use suite::{Level, LevelSet, THESIS_GAMES};

pub const THESIS_RUNS: u32 = 25;
const MAX_RUNS: usize = 2_000_000;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    levels: LevelSet,
    /// The folder for the results. An experiment that is already there is resumed
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// Runs of each level [default: 25]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    runs: Option<u32>,
    /// One run of each level, unless --runs is given
    #[arg(long)]
    quick: bool,
    /// The agents
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        default_value = "cluster,yolobot,asimov,clmcts,cluster-best"
    )]
    agents: Vec<String>,
    /// The allowance a tick: steps (1,000), cpu (40 ms), steps=N or cpu=MS. The first tick gets 25 times that
    #[arg(long, default_value = "steps", value_parser = parse_budget)]
    budget: String,
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Play only part I of N, counted from 0, for `merge` to join
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    shard: Shard,
    /// The seed of each level's first run. The others count up from it
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Print one JSON object for each agent and level
    #[arg(long)]
    json: bool,
}

/// Spells a budget in one way, so that equal budgets are equal text.
fn parse_budget(text: &str) -> Result<String, ParseBudgetError> {
    Ok(text.parse::<Budget>()?.to_string())
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let levels = options.levels.load(registry)?;
    let mut agents: Vec<_> = options
        .agents
        .iter()
        .map(|name| Ok(registry.find_agent(name)?.name().to_owned()))
        .collect::<Result<_>>()?;
    agents.sort();
    agents.dedup();
    let settings = Settings {
        agents,
        is_builtin: options.levels.gvgai.is_none(),
        levels: levels.iter().map(|level| level.id.clone()).collect(),
        budget: options.budget.clone(),
        first_seed: options.seed,
        runs: options
            .runs
            .unwrap_or(if options.quick { 1 } else { THESIS_RUNS }),
        shard: options.shard,
    };
    ensure!(
        settings.run_count() <= MAX_RUNS,
        "more than the limit of {MAX_RUNS} runs"
    );
    let mut journal = Journal::open(&options.out, settings)?;

    crate::files::remove_drafts(&options.out);

    let jobs = options
        .jobs
        .or_else(|| std::thread::available_parallelism().ok());
    let began = ProcessTime::try_now()?;
    let simulations =
        runner::play_missing(&mut journal, &levels, registry, jobs.map_or(1, usize::from))?;
    if simulations > 0 {
        let seconds = began.try_elapsed()?.as_secs_f64();
        output::tell(format_args!(
            "{simulations} simulations in {seconds:.2} CPU seconds: {:.2} million a second",
            simulations as f64 / seconds / 1e6
        ));
    }
    if options.shard == Shard::WHOLE {
        return report::publish(&journal.results, &options.out, options.json);
    }
    report::write_runs(&journal.results, &options.out)?;
    output::tell(format_args!(
        "shard {} is in {}: `gameplan merge` joins it with the others",
        options.shard,
        options.out.display()
    ));
    Ok(())
}
