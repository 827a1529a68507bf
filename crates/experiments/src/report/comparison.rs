//! The report of `compare`.

use anyhow::Result;
use maud::html;

use super::charts::Charts;
use super::html::{gallery, paragraphs, write_page};
use super::table::Table;
use super::{Printing, Report, data, tables};
use crate::terminal::output;

const STATISTICS: [&str; 3] = [
    "The level is the unit, because the runs of one level resemble each other: rates and scores are \
     means of the levels' means, and intervals come from a percentile bootstrap over levels. If every \
     level gave the same value, that interval has no width. With few levels it is too narrow. With one \
     level, the units are its runs, and the interval of a win rate is Wilson's.",
    "A normalised score runs from 0 to 1 between the lowest and the highest score of any run in that \
     game. It therefore depends on which agents took part.",
    "F1 points are GVGAI's. In each game the agents are ranked by wins, then score, then fewer ticks, \
     and get 25, 18, 15, 12, 10, 8, 6, 4, 2 and 1 points. A tie shares the higher rank.",
];
const ROUND_ROBIN: &str = "In a game for several players, each agent plays each seat against each \
    other agent, which takes the remaining seats. Elo ratings are the maximum-likelihood fit to those \
    games, with a mean of 1500. A draw is half a win, and each pair is given one more draw, which keeps \
    the ratings finite.";

/// Writes the tables, the figures and the page, and prints the tables.
pub fn publish(report: &Report<'_>, printing: Printing) -> Result<()> {
    let (plan, folder) = (&report.results.plan, &report.folder);
    let standings = report.write_data()?;
    let summary = tables::summary(plan, &standings);
    let [wins, scores] = tables::by_game(plan, &standings);
    let pairs = tables::pairs(plan, &standings);
    let tables: Vec<&Table> = [&summary, &wins, &scores]
        .into_iter()
        .chain(&pairs)
        .collect();
    let charts = Charts::new(report.results, &standings);
    let mut overall = vec![charts.summary(), charts.score()];
    overall.extend(charts.elo().into_iter().chain(charts.budgets()));
    let games = charts.games();

    tables.iter().try_for_each(|table| table.write(folder))?;
    (overall.iter().chain([&games])).try_for_each(|figure| figure.write(folder))?;
    let mut sections = vec![
        (
            "Summary",
            html! { (gallery(&overall)) (report.warnings()) (summary.html()) },
        ),
        (
            "Games",
            html! { (gallery([&games])) (wins.html()) (scores.html()) },
        ),
    ];
    sections.extend(pairs.as_ref().map(|pairs| ("Tests", pairs.html())));
    let method = html! {
        (paragraphs([report.method()]))
        (paragraphs(STATISTICS))
        (paragraphs(plan.has_opponents().then_some(ROUND_ROBIN)))
    };
    sections.extend([("Method", method), ("Replay", report.replay_section())]);
    let games = match &plan.games[..] {
        [game] => game.name.clone(),
        games => format!("{} games", games.len()),
    };
    let agents = match &plan.agents[..] {
        [agent] => agent.name.clone(),
        agents => format!("{} agents", agents.len()),
    };
    write_page(folder, &format!("{agents} on {games}"), &sections)?;

    match printing {
        Printing::Json => data::summaries(&standings).try_for_each(|it| output::print_json(&it))?,
        Printing::Tables => {
            let mut texts: Vec<_> = tables.iter().map(|table| table.markdown()).collect();
            // The summary goes last, where it stays on the screen.
            texts.rotate_left(1);
            output::print(&texts.join("\n"))?;
        }
        Printing::Nothing => {}
    }
    report.finish(printing)
}
