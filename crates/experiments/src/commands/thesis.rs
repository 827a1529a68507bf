//! `gameplan thesis`: `compare` with the thesis's games, agents and report (its section 5.4).

use std::path::PathBuf;

use anyhow::Result;
use search_core::Budget;

use super::experiment::{MOST_RUNS, RunFlags, find_agents};
use crate::papers::thesis::{self, LevelSet};
use crate::registry::Registry;
use crate::runs::{Design, Experiment, Plan, Split};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    levels: LevelSet,
    /// The folder for the results. An experiment that is already there is resumed, and may grow
    #[arg(long, value_name = "DIR", default_value = "results")]
    out: PathBuf,
    /// Runs of each level [default: 25]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MOST_RUNS))]
    runs: Option<u32>,
    /// One run of each level, unless --runs is given
    #[arg(long)]
    quick: bool,
    /// The agents, each as NAME or NAME:key=value
    #[arg(long, value_name = "A,B", value_delimiter = ',', num_args = 1..)]
    #[arg(default_value = "cluster,yolobot,asimov,clmcts,cluster-best")]
    agents: Vec<String>,
    /// The allowance a tick: steps (1,000), cpu (40 ms), steps=N or cpu=MS. The first tick gets 25 times that
    #[arg(long, default_value = "steps")]
    budget: Budget,
    #[command(flatten)]
    flags: RunFlags,
}

pub fn execute(options: &Options, registry: &Registry) -> Result<()> {
    let mut experiment = Experiment::new(Design {
        command: thesis::COMMAND,
        agents: find_agents(registry, &options.agents)?,
        games: options.levels.load(registry)?,
        budgets: vec![options.budget],
        first_seed: options.flags.seed,
        runs: options
            .runs
            .unwrap_or(if options.quick { 1 } else { thesis::RUNS }),
        shard: options.flags.shard,
        split: Split::ByRow,
    })?;
    thesis::sort_agents(&mut experiment.plan);
    let plan = &experiment.plan;
    let conflicts = |earlier: &Plan| {
        let gvgai = |plan| {
            if thesis::has_builtin_levels(plan) {
                "left out"
            } else {
                "given"
            }
        };
        match (gvgai(earlier), gvgai(plan)) {
            (then, now) if then != now => vec![format!("--gvgai is {then}, not {now}")],
            _ => plan.omissions(earlier),
        }
    };
    options
        .flags
        .run(&experiment, &options.out, registry, conflicts)
}
