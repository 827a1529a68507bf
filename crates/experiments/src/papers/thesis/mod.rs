//! Hecker's thesis (TU Darmstadt, 2017): its levels, and its tables, figures and claims beside our runs.

mod claims;
mod evidence;
mod figures;
mod page;
mod published;
mod suite;
mod summary;
mod tables;

use anyhow::Result;

pub use published::RUNS;
pub use suite::{LevelSet, has_builtin_levels};
use summary::Summaries;
use tables::AgentTable;

use crate::report::{Charts, Printing, Report};
use crate::runs::Plan;
use crate::terminal::output;

/// The command of a plan that gets this report.
pub const COMMAND: &str = "thesis";

/// Puts the thesis's agents in its order, and the others after them by name.
pub fn sort_agents(plan: &mut Plan) {
    (plan.agents)
        .sort_by_key(|agent| published::table_number(&agent.name).ok_or(agent.name.clone()));
}

/// Writes all files of a whole experiment, and prints its tables.
pub fn publish(report: &Report<'_>, printing: Printing) -> Result<()> {
    let (plan, folder) = (&report.results.plan, &report.folder);
    let standings = report.write_data()?;
    let ours = Summaries::of(&report.rows);
    let published = match has_builtin_levels(plan) {
        true => Summaries::default(),
        false => published::summaries()?,
    };
    let table_of = |agent| AgentTable::new(agent, report, &ours, &published);
    let tables = Vec::from_iter(plan.agent_names().into_iter().map(table_of));
    tables.iter().try_for_each(|table| table.write(folder))?;

    let charts = Charts::new(report.results, &standings);
    let overall = [charts.summary(), charts.score()];
    let games = figures::by_game(plan, &charts.series, &ours, &published);
    let own_figures = games
        .iter()
        .flat_map(|game| game.pairs.iter().map(|(ours, _)| ours));
    overall
        .iter()
        .chain(own_figures)
        .try_for_each(|figure| figure.write(folder))?;
    page::write(report, &overall, &games, &tables, [&ours, &published])?;

    match printing {
        Printing::Json => (tables.iter().flat_map(AgentTable::json))
            .try_for_each(|row| output::print_json(&row))?,
        Printing::Tables => {
            let texts = Vec::from_iter(tables.iter().map(|it| it.table().markdown()));
            output::print(&texts.join("\n"))?;
        }
        Printing::Nothing => {}
    }
    report.finish(printing)
}
