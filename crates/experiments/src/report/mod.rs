//! Statistics, tables and figures of a finished experiment. They depend only on its runs.

mod charts;
pub mod comparison;
pub mod data;
pub mod escape;
pub mod figure;
mod folder;
pub mod html;
mod pairs;
mod played;
mod replay;
mod standings;
pub mod stats;
pub mod table;
mod tables;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;
use maud::{Markup, html};

pub use charts::Charts;
pub use folder::Folder;
pub use played::Played;
use standings::Standings;

use crate::files;
use crate::runs::Results;
use crate::terminal::output;

const MOST_FAILURES_NAMED: usize = 100;

/// What a command prints besides writing its files.
#[derive(Clone, Copy)]
pub enum Printing {
    Tables,
    Json,
    Nothing,
}

/// The parts that every report has.
pub struct Report<'a> {
    pub results: &'a Results,
    /// In the order of `runs.csv`.
    pub rows: Vec<Played<'a>>,
    pub folder: Folder<'a>,
}

impl<'a> Report<'a> {
    pub fn new(results: &'a Results, folder: &'a Path) -> Self {
        Self {
            results,
            rows: Played::all(results),
            folder: Folder::new(folder),
        }
    }

    /// Writes the runs alone, which is all that a part of an experiment has.
    pub fn publish_runs(&self) -> Result<()> {
        self.write_runs()?;
        self.folder.remove_outdated()
    }

    fn write_runs(&self) -> Result<()> {
        self.failures()
            .into_iter()
            .chain(self.agents_warnings())
            .for_each(output::warn);
        for subfolder in [figure::FOLDER, replay::ACTIONS_FOLDER] {
            files::remove_drafts(&self.folder.path.join(subfolder));
        }
        data::write_runs(&self.results.plan, &self.rows, &self.folder)?;
        data::write_stale_runs(self.results, &self.folder)?;
        replay::write(&self.rows, &self.folder)
    }

    /// Writes the runs and the statistics of a whole experiment.
    pub fn write_data(&self) -> Result<Vec<Standings<'a>>> {
        self.write_runs()?;
        let standings = Standings::all(self.results, &self.rows);
        data::write_statistics(&self.results.plan, &standings, &self.folder)?;
        Ok(standings)
    }

    /// How the runs of the `chosen` agents were made, in a few words.
    pub fn conditions(&self, chosen: impl Fn(&str) -> bool) -> String {
        let plan = &self.results.plan;
        let rows = || self.rows.iter().filter(|it| chosen(it.row.agent));
        let versions: BTreeSet<_> = rows().map(|it| it.run.program.gameplan.as_str()).collect();
        let mut text = format!(
            "gameplan {}, budget {}, {} run(s) a level from seed {}, {} overrun(s)",
            Vec::from_iter(versions).join(" and "),
            plan.budgets.join(" and "),
            plan.runs,
            plan.first_seed,
            rows().fold(0, |sum: u64, it| sum.saturating_add(it.seat().overruns)),
        );
        let panics = rows().filter(|it| it.seat().panic.is_some()).count();
        if panics > 0 {
            text += &format!(", {panics} run(s) FAILED because the agent panicked");
        }
        text
    }

    /// The size of the experiment, and its conditions.
    pub fn method(&self) -> String {
        let plan = &self.results.plan;
        format!(
            "{} simulated games on {} level(s): {}. The first tick gets 25 times the budget.",
            self.rows
                .iter()
                .filter(|it| !it.row.repeats_a_run())
                .count(),
            plan.level_count(),
            self.conditions(|_| true),
        )
    }

    /// A line for each run in which an agent panicked, or that met a limit of the engine.
    fn failures(&self) -> Vec<String> {
        let mut failures = Vec::new();
        for Played { row, run } in self.rows.iter().filter(|it| !it.row.repeats_a_run()) {
            let remark = run.outcome.remark.as_ref();
            failures.extend(remark.map(|it| escape::printable(&format!("{}: {it}", row.key()))));
            for (seat, result) in run.outcome.seats.iter().enumerate() {
                let Some(message) = &result.panic else {
                    continue;
                };
                let key = row.key();
                failures.push(escape::printable(&match row.opponent {
                    Some(_) => format!("in {key}, {} panicked: {message}", key.agents[seat]),
                    None => format!("{key} panicked: {message}"),
                }));
            }
        }
        let unnamed = failures.len().saturating_sub(MOST_FAILURES_NAMED);
        failures.truncate(MOST_FAILURES_NAMED);
        failures.extend((unnamed > 0).then(|| format!("{unnamed} more run(s) failed")));
        failures
    }

    /// A line for each agent that warned of its own play.
    fn agents_warnings(&self) -> impl Iterator<Item = String> {
        self.rows
            .chunk_by(|a, b| a.row.agent == b.row.agent)
            .filter_map(|rows| {
                let mut warned = rows
                    .iter()
                    .filter_map(|it| Some((it.row, it.seat().warning.as_ref()?)));
                let (row, first) = warned.next()?;
                let (agent, count, key) = (row.agent, 1 + warned.count(), row.key());
                Some(escape::printable(&format!(
                    "{agent} gave a warning in {count} run(s). In {key}: {first}"
                )))
            })
    }

    /// What a reader must know before trusting the figures.
    pub fn warnings(&self) -> Markup {
        let stale = self.results.stale.len();
        html! {
            @for failure in self.failures() { p.failed { "Failed: " (failure) } }
            @for warning in self.agents_warnings() { p.note { (warning) } }
            @if stale > 0 {
                p.note {
                    (stale) " earlier run(s), of agents that have changed since, are left out. They are in "
                    code { (data::STALE_RUNS) } "."
                }
            }
        }
    }

    pub fn replay_section(&self) -> Markup {
        replay::section(
            &self.results.plan.agent_names(),
            &self.rows,
            self.folder.path,
        )
    }

    /// Ends a report whose files have all been written.
    pub fn finish(&self, printing: Printing) -> Result<()> {
        self.folder.remove_outdated()?;
        if !matches!(printing, Printing::Nothing) {
            let path = self.folder.path.join(html::FILE_NAME);
            output::tell(format_args!("the report is {}", path.display()));
        }
        Ok(())
    }
}
