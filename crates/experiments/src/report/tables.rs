//! The tables of a comparison.

use super::standings::{Estimate, InGame, Overall, Standings};
use super::stats::Interval;
use super::table::{Cell, Table};
use crate::runs::Plan;

const SIGNIFICANCE: f64 = 0.05;
/// With fewer levels, no test over levels can be significant.
const FEWEST_TELLING_LEVELS: usize = 6;

/// How the intervals were made.
pub fn interval_method(plan: &Plan) -> String {
    let bootstrap = "95% confidence intervals by a bootstrap over";
    match plan.level_count() {
        1 => "95% confidence intervals over the runs of the one level".into(),
        few @ ..FEWEST_TELLING_LEVELS => {
            format!("{bootstrap} only {few} levels, which makes them too narrow")
        }
        levels => format!("{bootstrap} {levels} levels"),
    }
}

/// A table with the `rows` of each budget. With several budgets, a first column names them.
fn by_budget(
    (name, title): (&str, &str),
    standings: &[Standings<'_>],
    (headings, left_columns): (Vec<Cell>, usize),
    rows: impl Fn(&Standings<'_>) -> Vec<Vec<Cell>>,
    note: String,
) -> Table {
    let has_budgets = standings.len() > 1;
    let led_by = |first: Cell, rest: Vec<Cell>| {
        has_budgets
            .then_some(first)
            .into_iter()
            .chain(rest)
            .collect()
    };
    let mut lines = vec![led_by(Cell::plain("budget"), headings)];
    for standing in standings {
        let rows = rows(standing).into_iter();
        lines.extend(rows.map(|row| led_by(Cell::name(standing.budget), row)));
    }
    Table {
        name: name.into(),
        title: title.into(),
        lines,
        left_columns: left_columns + usize::from(has_budgets),
        notes: vec![note],
    }
}

/// A cell for each value and its text. The highest is marked, unless all are equal.
fn with_best(entries: Vec<(f64, String)>) -> Vec<Cell> {
    let best = entries.iter().fold(f64::MIN, |best, it| it.0.max(best));
    let is_best = |value: f64| best - value <= 1e-12 * best.abs();
    let differ = !entries.iter().all(|it| is_best(it.0));
    let cell = |(value, text)| Cell::best_if(differ && is_best(value), text);
    entries.into_iter().map(cell).collect()
}

fn with_interval(Interval { mean, low, high }: Interval, decimals: usize) -> (f64, String) {
    (
        mean,
        format!("{mean:.decimals$} [{low:.decimals$}, {high:.decimals$}]"),
    )
}

fn with_error(estimate: Estimate, factor: f64, decimals: usize) -> (f64, String) {
    let error = (estimate.error).map(|error| format!(" ± {:.decimals$}", factor * error));
    let mean = factor * estimate.mean;
    (
        mean,
        format!("{mean:.decimals$}{}", error.unwrap_or_default()),
    )
}

pub fn summary(plan: &Plan, standings: &[Standings<'_>]) -> Table {
    type Column = fn(&Overall<'_>) -> (f64, String);
    let mut columns: Vec<(&str, Column)> = vec![
        ("win rate (%)", |it| {
            with_interval(it.win_rate.times(100.0), 1)
        }),
        ("normalised score", |it| {
            with_interval(it.normalised_score, 2)
        }),
        ("F1 points", |it| {
            (it.f1_points.into(), it.f1_points.to_string())
        }),
    ];
    let mut note = format!("In brackets are {}.", interval_method(plan));
    if plan.has_opponents() {
        columns.push(("Elo", |it| {
            it.elo.map(|it| with_interval(it, 0)).unwrap_or_default()
        }));
        note += " Those of Elo ratings take each game as independent.";
    }
    let rows = |standing: &Standings<'_>| {
        let agents = &standing.agents;
        let mut rows: Vec<_> = agents.iter().map(|it| vec![Cell::name(it.agent)]).collect();
        for (_, column) in &columns {
            let cells = with_best(agents.iter().map(column).collect());
            rows.iter_mut()
                .zip(cells)
                .for_each(|(row, cell)| row.push(cell));
        }
        rows
    };
    let headings = std::iter::once("agent").chain(columns.iter().map(|it| it.0));
    let headings = (headings.map(Cell::plain).collect(), 1);
    by_budget(
        ("summary", "All games"),
        standings,
        headings,
        rows,
        note + " The best is in bold.",
    )
}

/// The games by agents tables of win rates and of scores.
pub fn by_game(plan: &Plan, standings: &[Standings<'_>]) -> [Table; 2] {
    let table = |names, entry: fn(&InGame) -> (f64, String)| {
        let agents = plan.agent_names().into_iter().map(Cell::name);
        let headings = std::iter::once(Cell::plain("game")).chain(agents).collect();
        let rows = |standing: &Standings<'_>| {
            let row = |(index, name): (usize, &str)| {
                let entries = standing.agents.iter().map(|it| entry(&it.games[index]));
                [vec![Cell::name(name)], with_best(entries.collect())].concat()
            };
            (plan.games.iter().map(|game| game.name.as_str()))
                .enumerate()
                .map(row)
                .collect()
        };
        let note = "Means with their standard errors over a game's levels, or over the runs if it \
            has one level. The best is in bold.";
        by_budget(names, standings, (headings, 1), rows, note.into())
    };
    [
        table(("wins", "Win rate (%) in each game"), |it| {
            with_error(it.win_rate, 100.0, 1)
        }),
        table(("scores", "Score in each game"), |it| {
            with_error(it.score, 1.0, 2)
        }),
    ]
}

/// There is none for a single agent.
pub fn pairs(plan: &Plan, standings: &[Standings<'_>]) -> Option<Table> {
    let p_value = |p: f64| match p < 0.001 {
        true => format!("{p:.1e}"),
        false => format!("{p:.3}"),
    };
    let rows = |standing: &Standings<'_>| {
        let rows = standing.pairs.iter().map(|pair| {
            let mut row = vec![Cell::plain(pair.measure.replace('_', " "))];
            row.extend(pair.agents.map(Cell::name));
            row.extend([pair.ahead[0], pair.ahead[1], pair.ties].map(Cell::plain));
            row.push(Cell::plain(p_value(pair.p)));
            row.push(Cell::best_if(
                pair.p_holm < SIGNIFICANCE,
                p_value(pair.p_holm),
            ));
            row
        });
        rows.collect()
    };
    let headings = [
        "measure", "A", "B", "A ahead", "B ahead", "ties", "p", "p (Holm)",
    ];
    let mut note = String::from(
        "Two-sided tests over levels: the exact sign test for wins, and Wilcoxon's signed-rank test \
         for normalised scores.",
    );
    if plan.has_opponents() {
        note += " Head to head is the sign test over the games between the two.";
    }
    note += " Holm's correction is among the pairs of one measure and budget. Values below 0.05 are in bold.";
    let headings = (headings.map(Cell::plain).into(), 3);
    (plan.agents.len() > 1)
        .then(|| by_budget(("pairs", "Paired tests"), standings, headings, rows, note))
}
