//! `gameplan merge`.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::experiment::PrintFlags;
use crate::report::Report;
use crate::runs::{self, Journal};
use crate::terminal::output;

#[derive(clap::Args)]
pub struct Options {
    /// The --out folders of shards, or of experiments with different agents, games, levels or budgets
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the joined results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Join the runs even if some are missing, so that `compare` or `thesis` can play the rest
    #[arg(long)]
    partial: bool,
    /// Take agents of one name and revision to be the same in all folders
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    printing: PrintFlags,
}

pub fn execute(options: &Options) -> Result<()> {
    let mut merged = runs::merge(&options.folders, options.trust)?;
    let (missing, out) = (merged.missing.take(), &options.out);
    if let (Some(missing), false) = (&missing, options.partial) {
        bail!(
            "the folders do not make one whole experiment{missing}\n\
             Finish them first, or add --partial and play the rest in the joined folder"
        );
    }
    let mut journal = Journal::open(out, &merged.plan, |earlier| merged.plan.omissions(earlier))?;
    merged.write_to(&mut journal)?;
    let Some(missing) = missing else {
        return options.printing.publish(&mut journal.results, out);
    };
    let (command, folder) = (&journal.results.plan.command, out.display());
    output::warn(format_args!(
        "there is no report until `{command} --out {folder}` plays the{missing}"
    ));
    Report::new(&journal.results, out).publish_runs()
}
