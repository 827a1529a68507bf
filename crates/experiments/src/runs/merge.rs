//! `gameplan merge`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::journal::{Journal, Results};
use super::settings::RunNumber;
use crate::report;

const MOST_RUNS_NAMED: usize = 20;

#[derive(clap::Args)]
pub struct Options {
    /// The --out folders of the shards
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the joined results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print one JSON object for each agent and level
    #[arg(long)]
    json: bool,
}

pub fn execute(options: &Options) -> Result<()> {
    let read = options.shards.iter().map(|folder| Results::read(folder));
    let shards = read.collect::<Result<Vec<_>>>()?;
    let settings = shards[0].settings.whole();
    let mut holders: BTreeMap<RunNumber, Vec<String>> = BTreeMap::new();
    for (shard, folder) in shards.iter().zip(&options.shards) {
        let differences = settings.differences(&shard.settings.whole());
        ensure!(
            differences.is_empty(),
            "{}: it is not the same experiment as {}: {}",
            folder.display(),
            options.shards[0].display(),
            differences.join("; ")
        );
        for &number in shard.runs.keys() {
            holders
                .entry(number)
                .or_default()
                .push(folder.display().to_string());
        }
    }

    let split = shards[0].settings.shard;
    let missing = (settings
        .own_runs()
        .filter(|number| !holders.contains_key(number)))
    .map(|number| {
        format!(
            "{} (shard {})",
            settings.task(number),
            split.holding(number)
        )
    });
    let duplicate =
        (holders.iter().filter(|(_, folders)| folders.len() > 1)).map(|(&number, folders)| {
            format!("{} (in {})", settings.task(number), folders.join(" and "))
        });
    let faults = listed("missing", missing) + &listed("duplicate", duplicate);
    ensure!(
        faults.is_empty(),
        "the shards do not make one whole experiment{faults}"
    );

    let mut journal = Journal::open(&options.out, settings)?;
    let runs: BTreeMap<_, _> = shards.into_iter().flat_map(|shard| shard.runs).collect();
    for (number, run) in runs {
        if journal.results.runs.get(&number) != Some(&run) {
            journal.add(run)?;
        }
    }
    report::publish(&journal.results, &options.out, options.json)
}

fn listed(fault: &str, mut runs: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<_> = runs.by_ref().take(MOST_RUNS_NAMED).collect();
    let (named, more) = (lines.len(), runs.count());
    if more > 0 {
        lines.push(format!("and {more} more"));
    }
    match named {
        0 => String::new(),
        _ => format!(
            "\n{} {fault} run(s):\n  {}",
            named + more,
            lines.join("\n  ")
        ),
    }
}
