//! What `compare`, `thesis` and `merge` share: their flags, and the way from a plan to a report.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;

use crate::AgentSpec;
use crate::papers::thesis;
use crate::registry::Registry;
use crate::report::{Printing, Report, comparison};
use crate::runs::{Experiment, Journal, Plan, Policy, Results, Shard, Workers};

pub const MOST_RUNS: i64 = 1_000_000;

#[derive(clap::Args)]
pub struct RunFlags {
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Play only part I of N, counted from 0, for `merge` to join
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE)]
    pub shard: Shard,
    /// The seed of each level's first run. The others count up from it
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Play no stored run again to see whether its agent has changed
    #[arg(long)]
    trust: bool,
    /// Play every stored run again to see whether its agent has changed
    #[arg(long, conflicts_with = "trust")]
    recheck: bool,
    #[command(flatten)]
    printing: PrintFlags,
}

#[derive(clap::Args)]
pub struct PrintFlags {
    /// Print JSON objects: for `compare` the rows of summary.csv, for `thesis` those of table-AGENT.csv
    #[arg(long)]
    json: bool,
    /// Print nothing but warnings and errors
    #[arg(long, conflicts_with = "json")]
    pub quiet: bool,
}

pub fn find_agents(registry: &Registry, names: &[String]) -> Result<Vec<AgentSpec>> {
    names
        .iter()
        .map(|name| Ok(registry.find_agent(name)?))
        .collect()
}

impl RunFlags {
    /// Plays what `folder` lacks, and writes the report. For `conflicts`, see [`Journal::open`].
    pub fn run(
        &self,
        experiment: &Experiment,
        folder: &Path,
        registry: &Registry,
        conflicts: impl Fn(&Plan) -> Vec<String>,
    ) -> Result<()> {
        let policy = match (self.trust, self.recheck) {
            (true, _) => Policy::Trust,
            (_, true) => Policy::Recheck,
            _ => Policy::Sample,
        };
        let jobs = self
            .jobs
            .or_else(|| std::thread::available_parallelism().ok());
        let workers = Workers {
            jobs: jobs.map_or(1, usize::from),
            should_stop: &|| registry.should_stop(),
            is_quiet: self.printing.quiet,
        };
        let mut journal = Journal::open(folder, &experiment.plan, conflicts)?;
        experiment.complete(&mut journal, policy, &workers)?;
        if self.shard == Shard::WHOLE {
            return self.printing.publish(&mut journal.results, folder);
        }
        Report::new(&journal.results, folder).publish_runs()?;
        workers.tell(format_args!(
            "shard {} is in {}: `gameplan merge` joins it with the others",
            self.shard,
            folder.display()
        ));
        Ok(())
    }
}

impl PrintFlags {
    /// Writes the report of a whole experiment, in the form of the command that planned it.
    pub fn publish(&self, results: &mut Results, folder: &Path) -> Result<()> {
        let printing = match (self.json, self.quiet) {
            (true, _) => Printing::Json,
            (_, true) => Printing::Nothing,
            _ => Printing::Tables,
        };
        if results.plan.command != thesis::COMMAND {
            return comparison::publish(&Report::new(results, folder), printing);
        }
        thesis::sort_agents(&mut results.plan);
        thesis::publish(&Report::new(results, folder), printing)
    }
}
