//! What the runs say about the agents: rates, scores, ranks, tests and ratings.

use std::collections::HashMap;

use super::pairs::{self, Meetings, Pair};
use super::played::{Levels, Played, level_means};
use super::stats::{self, Interval, elo};
use crate::runs::{Results, Row};

/// A mean over levels, or over the runs if there is only one level.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub mean: f64,
    pub error: Option<f64>,
}

/// One agent in one game.
pub struct InGame {
    pub runs: usize,
    pub wins: usize,
    pub win_rate: Estimate,
    pub win_interval: Interval,
    pub score: Estimate,
    pub normalised_score: f64,
    pub ticks: f64,
    pub f1_points: u32,
}

/// One agent over all games.
pub struct Overall<'a> {
    pub agent: &'a str,
    pub runs: usize,
    pub win_rate: Interval,
    pub win_rate_error: Option<f64>,
    pub normalised_score: Interval,
    pub f1_points: u32,
    /// If there are games for several players.
    pub elo: Option<Interval>,
    /// In the plan's order.
    pub games: Vec<InGame>,
}

/// All agents under one budget.
pub struct Standings<'a> {
    pub budget: &'a str,
    pub agents: Vec<Overall<'a>>,
    pub pairs: Vec<Pair<'a>>,
}

/// The lowest and the highest score of each game, over all agents and budgets.
struct ScoreRanges<'a>(HashMap<&'a str, (f64, f64)>);

impl<'a> ScoreRanges<'a> {
    fn of(rows: &[Played<'a>]) -> Self {
        let mut ranges = HashMap::new();
        for played in rows {
            let score = played.seat().score;
            let range = (ranges.entry(played.row.game.name.as_str())).or_insert((score, score));
            *range = (score.min(range.0), score.max(range.1));
        }
        Self(ranges)
    }

    fn normalised(&self, played: &Played<'_>) -> f64 {
        let (low, high) = self.0[played.row.game.name.as_str()];
        // Halves keep the difference of any two finite scores finite.
        match low < high {
            true => (played.seat().score / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0),
            false => 0.0,
        }
    }
}

impl<'a> Standings<'a> {
    /// The standings under each budget. `rows` are all those of a whole experiment.
    pub fn all(results: &'a Results, rows: &[Played<'a>]) -> Vec<Self> {
        let mut cells: HashMap<_, Vec<_>> = HashMap::new();
        for level in Played::by_level(rows) {
            let Row { agent, budget, .. } = level[0].row;
            cells.entry((agent, budget)).or_default().push(level);
        }
        let (names, ranges) = (results.plan.agent_names(), ScoreRanges::of(rows));
        let under = |budget: &'a String| {
            let levels_of = |&agent| cells[&(agent, budget.as_str())].as_slice();
            let levels: Vec<_> = names.iter().map(levels_of).collect();
            let mut agents: Vec<_> = levels.iter().map(|it| overall(it, &ranges)).collect();
            award_f1_points(&mut agents);
            let mut pairs = pairs::by_sign(&names, &levels, wins);
            let score = |played: &Played<'_>| ranges.normalised(played);
            pairs.extend(pairs::by_rank(&names, &levels, score));
            if results.plan.has_opponents() {
                let meetings = Meetings::of(&names, &levels);
                pairs.extend(meetings.tests(&names));
                let ratings = elo::ratings(&meetings.points());
                (agents.iter_mut().zip(ratings)).for_each(|(it, rating)| it.elo = Some(rating));
            }
            Self {
                budget,
                agents,
                pairs,
            }
        };
        results.plan.budgets.iter().map(under).collect()
    }
}

fn wins(played: &Played<'_>) -> f64 {
    played.seat().won.into()
}

/// The independent values of `measure`: runs of one level resemble each other, so a level counts once.
fn units(levels: &Levels<'_, '_>, measure: impl Fn(&Played<'_>) -> f64) -> Vec<f64> {
    match levels {
        [rows] => rows.iter().map(measure).collect(),
        _ => level_means(levels, measure),
    }
}

fn win_interval(levels: &Levels<'_, '_>) -> Interval {
    let values = units(levels, wins);
    match levels {
        [rows] => stats::wilson(stats::mean(&values), rows.len()),
        _ => stats::bootstrap(&values),
    }
}

fn overall<'a>(levels: &Levels<'_, 'a>, ranges: &ScoreRanges<'_>) -> Overall<'a> {
    let games = levels.chunk_by(|a, b| a[0].row.game.name == b[0].row.game.name);
    let games: Vec<_> = games.map(|levels| in_game(levels, ranges)).collect();
    Overall {
        agent: levels[0][0].row.agent,
        runs: games.iter().map(|game| game.runs).sum(),
        win_rate: match &games[..] {
            [only] => only.win_interval,
            _ => win_interval(levels),
        },
        win_rate_error: stats::standard_error(&units(levels, wins)),
        normalised_score: stats::bootstrap(&units(levels, |it| ranges.normalised(it))),
        f1_points: 0,
        elo: None,
        games,
    }
}

fn in_game(levels: &Levels<'_, '_>, ranges: &ScoreRanges<'_>) -> InGame {
    let rows = || levels.iter().copied().flatten();
    let runs = rows().count();
    // One sum over the runs, so that agents with equal totals tie exactly.
    let mean = |measure: fn(&Played<'_>) -> f64| rows().map(measure).sum::<f64>() / runs as f64;
    InGame {
        runs,
        wins: rows().filter(|it| it.seat().won).count(),
        win_rate: Estimate {
            mean: mean(wins),
            error: stats::standard_error(&units(levels, wins)),
        },
        win_interval: win_interval(levels),
        score: Estimate {
            mean: mean(|it| it.seat().score),
            error: stats::standard_error(&units(levels, |it| it.seat().score)),
        },
        normalised_score: stats::mean(&units(levels, |it| ranges.normalised(it))),
        ticks: mean(|it| it.run.outcome.ticks.into()),
        f1_points: 0,
    }
}

fn award_f1_points(agents: &mut [Overall<'_>]) {
    for game in 0..agents[0].games.len() {
        let results = agents.iter().map(|agent| &agent.games[game]);
        let merits: Vec<_> = (results.map(|it| (it.wins, it.score.mean, -it.ticks))).collect();
        for (agent, points) in agents.iter_mut().zip(stats::f1_points(&merits)) {
            agent.games[game].f1_points = points;
            agent.f1_points += points;
        }
    }
}
