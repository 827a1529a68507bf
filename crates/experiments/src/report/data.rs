//! The files for programs: `runs.csv` and the statistics as CSV.

use anyhow::Result;
use serde::Serialize;

use super::escape::csv_text;
use super::folder::Folder;
use super::played::Played;
use super::standings::Standings;
use crate::runs::{Plan, Results, Seat};

const RUN_COLUMNS: [&str; 8] = [
    "agent",
    "game",
    "level",
    "seed",
    "won",
    "score",
    "ticks",
    "simulations",
];
const PAIR_COLUMNS: [&str; 9] = [
    "a", "b", "measure", "p", "p_holm", "a_ahead", "b_ahead", "ties", "budget",
];
const GAME_COLUMNS: [&str; 14] = [
    "game",
    "agent",
    "budget",
    "runs",
    "wins",
    "win_rate",
    "win_rate_se",
    "win_rate_low",
    "win_rate_high",
    "score",
    "score_se",
    "normalised_score",
    "ticks",
    "f1_points",
];
pub const STALE_RUNS: &str = "stale-runs.csv";

/// A row of `summary.csv`.
#[derive(Serialize)]
pub struct Summary<'a> {
    agent: &'a str,
    win_rate: f64,
    win_rate_low: f64,
    win_rate_high: f64,
    f1_points: u32,
    win_rate_se: Option<f64>,
    normalised_score: f64,
    normalised_score_low: f64,
    normalised_score_high: f64,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    runs: usize,
    budget: &'a str,
}

pub fn summaries<'a>(standings: &'a [Standings<'a>]) -> impl Iterator<Item = Summary<'a>> {
    standings
        .iter()
        .flat_map(|Standings { budget, agents, .. }| {
            agents.iter().map(|it| Summary {
                agent: it.agent,
                win_rate: it.win_rate.mean,
                win_rate_low: it.win_rate.low,
                win_rate_high: it.win_rate.high,
                f1_points: it.f1_points,
                win_rate_se: it.win_rate_error,
                normalised_score: it.normalised_score.mean,
                normalised_score_low: it.normalised_score.low,
                normalised_score_high: it.normalised_score.high,
                elo: it.elo.map(|elo| elo.mean),
                elo_low: it.elo.map(|elo| elo.low),
                elo_high: it.elo.map(|elo| elo.high),
                runs: it.runs,
                budget,
            })
        })
}

/// Writes a CSV file. Without `columns`, the first line has the names of the rows' fields.
pub fn write_csv<R: Serialize>(
    folder: &Folder<'_>,
    name: &str,
    columns: &[&str],
    rows: impl IntoIterator<Item = R>,
) -> Result<()> {
    let mut csv =
        (csv::WriterBuilder::new().has_headers(columns.is_empty())).from_writer(Vec::new());
    if !columns.is_empty() {
        csv.write_record(columns)?;
    }
    rows.into_iter().try_for_each(|row| csv.serialize(row))?;
    folder.write(name, csv.into_inner()?)
}

fn result_columns(seat: &Seat, ticks: u32) -> (u8, String, u32, u64) {
    (
        seat.won.into(),
        seat.score.to_string(),
        ticks,
        seat.simulations,
    )
}

/// Writes `runs.csv`, which has further columns only where rows would otherwise look alike.
pub fn write_runs(plan: &Plan, rows: &[Played<'_>], folder: &Folder<'_>) -> Result<()> {
    let (has_budgets, has_opponents) = (plan.budgets.len() > 1, plan.has_opponents());
    let mut columns = RUN_COLUMNS.to_vec();
    columns.extend(has_budgets.then_some("budget"));
    columns.extend(
        ["opponent", "seat", "drawn"]
            .into_iter()
            .filter(|_| has_opponents),
    );
    let line = |played: &Played<'_>| {
        let (row, seat) = (played.row, played.seat());
        let mut more = Vec::from_iter(has_budgets.then(|| csv_text(row.budget)));
        if has_opponents {
            more.push(csv_text(row.opponent.unwrap_or_default()));
            more.extend([row.seat, seat.drawn.into()].map(|it| it.to_string()));
        }
        let name = (
            csv_text(row.agent),
            csv_text(&row.game.name),
            row.level.number,
            row.seed,
        );
        (name, result_columns(seat, played.run.outcome.ticks), more)
    };
    write_csv(folder, "runs.csv", &columns, rows.iter().map(line))
}

/// Writes a row for each seat of each stale run, if there is any.
pub fn write_stale_runs(results: &Results, folder: &Folder<'_>) -> Result<()> {
    if results.stale.is_empty() {
        return Ok(());
    }
    let columns = [&RUN_COLUMNS[..], &["budget", "seat", "reason"]].concat();
    let rows = results.stale.iter().flat_map(|stale| {
        let (key, outcome) = (&stale.key, &stale.run.outcome);
        let seats = key.agents.iter().zip(&outcome.seats).enumerate();
        seats.map(move |(number, (agent, seat))| {
            let name = (csv_text(agent), csv_text(&key.game), key.level, key.seed);
            let more = (csv_text(&key.budget), number, csv_text(&stale.reason));
            (name, result_columns(seat, outcome.ticks), more)
        })
    });
    write_csv(folder, STALE_RUNS, &columns, rows)
}

/// Writes `summary.csv`, `pairs.csv` and `games.csv`.
pub fn write_statistics(
    plan: &Plan,
    standings: &[Standings<'_>],
    folder: &Folder<'_>,
) -> Result<()> {
    write_csv(folder, "summary.csv", &[], summaries(standings))?;
    let (mut pairs, mut games) = (Vec::new(), Vec::new());
    for Standings {
        budget,
        agents,
        pairs: tests,
    } in standings
    {
        let test = |it: &super::pairs::Pair<'_>| (it.measure, it.p, it.p_holm, it.ahead, it.ties);
        pairs.extend(tests.iter().map(|it| (it.agents, test(it), budget)));
        for (index, game) in plan.games.iter().enumerate() {
            games.extend(agents.iter().map(|agent| {
                let it = &agent.games[index];
                let (rate, interval) = (it.win_rate, it.win_interval);
                (
                    (csv_text(&game.name), agent.agent, budget, it.runs, it.wins),
                    (rate.mean, rate.error, interval.low, interval.high),
                    (
                        it.score.mean,
                        it.score.error,
                        it.normalised_score,
                        it.ticks,
                        it.f1_points,
                    ),
                )
            }));
        }
    }
    write_csv(folder, "pairs.csv", &PAIR_COLUMNS, pairs)?;
    write_csv(folder, "games.csv", &GAME_COLUMNS, games)
}
