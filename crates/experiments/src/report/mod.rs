//! Everything that is written about a finished experiment. It depends only on the runs.

mod claims;
mod escape;
mod evidence;
mod figures;
mod formats;
mod html;
mod published;
mod summary;
mod table;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::runs::{Results, Run};
use crate::terminal::output;
pub use escape::csv_text;
use figures::Figure;
use summary::Summaries;
use table::Table;

pub struct Report<'a> {
    results: &'a Results,
    ours: Summaries,
    /// Empty for the built-in levels.
    published: Summaries,
}

impl Report<'_> {
    /// The thesis's agents in its order, then the others.
    fn agents(&self) -> Vec<&str> {
        let mut agents: Vec<_> = self
            .results
            .settings
            .agents
            .iter()
            .map(String::as_str)
            .collect();
        agents.sort_by_key(|agent| published::table_number(agent).ok_or(()));
        agents
    }

    /// How the runs of the `chosen` agents were made.
    fn method(&self, chosen: impl Fn(&str) -> bool) -> String {
        let Results { settings, runs } = self.results;
        let runs = || {
            runs.values()
                .filter(|run| chosen(settings.task(run.number).agent))
        };
        let versions: BTreeSet<_> = runs().map(|run| run.gameplan.as_str()).collect();
        let mut method = format!(
            "gameplan {}, budget {}, {} run(s) a level from seed {}, {} overrun(s)",
            Vec::from_iter(versions).join(" and "),
            settings.budget,
            settings.runs,
            settings.first_seed,
            runs().map(|run| run.overruns).sum::<u64>(),
        );
        let panics = runs().filter(|run| run.panic.is_some()).count();
        if panics > 0 {
            method += &format!(", {panics} run(s) FAILED because the agent panicked");
        }
        method
    }
}

/// A line for each run in which the agent panicked.
fn failures(results: &Results) -> impl Iterator<Item = String> {
    results
        .runs
        .values()
        .filter_map(|Run { number, panic, .. }| {
            let message = escape::printable(panic.as_ref()?);
            Some(format!(
                "{} panicked: {message}",
                results.settings.task(*number)
            ))
        })
}

/// Writes `runs.csv`, and warns of the runs that failed.
pub fn write_runs(results: &Results, folder: &Path) -> Result<()> {
    failures(results).for_each(|failure| output::tell(format_args!("warning: {failure}")));
    files::write_file(&folder.join("runs.csv"), &formats::runs_as_csv(results)?)
}

/// Writes all files of a whole experiment, and prints its tables.
pub fn publish(results: &Results, folder: &Path, as_json: bool) -> Result<()> {
    let report = Report {
        results,
        ours: Summaries::of(results),
        published: match results.settings.is_builtin {
            true => Summaries::default(),
            false => published::summaries()?,
        },
    };
    let write = |name: String, contents: String| files::write_file(&folder.join(name), &contents);
    write_runs(results, folder)?;
    let agents = report.agents();
    let tables: Vec<_> = agents
        .iter()
        .map(|agent| Table::new(agent, &report))
        .collect();
    for table in &tables {
        write(
            format!("table-{}.csv", table.agent),
            formats::as_csv(table)?,
        )?;
        write(
            format!("table-{}.md", table.agent),
            formats::as_markdown(table),
        )?;
        write(
            format!("table-{}.tex", table.agent),
            formats::as_latex(table),
        )?;
    }
    let figures = Figure::all(&report)?;
    files::make_folder(&folder.join("figures"))?;
    for figure in &figures {
        write(format!("figures/{}.svg", figure.name), figure.ours.clone())?;
    }
    write("report.html".into(), html::page(&report, &tables, &figures))?;

    if as_json {
        let mut rows = tables.iter().flat_map(formats::as_json);
        rows.try_for_each(|row| output::print_json(&row))?;
    } else {
        let texts: Vec<_> = tables.iter().map(formats::as_markdown).collect();
        output::print(&texts.join("\n"))?;
    }
    output::tell(format_args!(
        "the report is {}",
        folder.join("report.html").display()
    ));
    Ok(())
}
