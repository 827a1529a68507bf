//! What the thesis reports of one agent on one level.

use std::collections::BTreeMap;

use crate::report::Played;

#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub mean: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    fn of(runs: &[Played<'_>], measure: fn(&Played<'_>) -> f64) -> Self {
        let values = || runs.iter().map(measure);
        Self {
            mean: values().sum::<f64>() / runs.len() as f64,
            least: values().fold(f64::INFINITY, f64::min),
            most: values().fold(f64::NEG_INFINITY, f64::max),
        }
    }
}

pub const MEASURES: [&str; 3] = ["score", "ticks", "simulations"];

#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub runs: usize,
    pub wins: usize,
    /// One for each of [`MEASURES`].
    pub spreads: [Spread; 3],
}

impl Summary {
    fn of(runs: &[Played<'_>]) -> Self {
        Self {
            runs: runs.len(),
            wins: runs.iter().filter(|it| it.seat().won).count(),
            spreads: [
                Spread::of(runs, |it| it.seat().score),
                Spread::of(runs, |it| it.run.outcome.ticks.into()),
                Spread::of(runs, |it| it.seat().simulations as f64),
            ],
        }
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.runs as f64
    }
}

/// Summaries by agent, then by game and level.
#[derive(Default)]
pub struct Summaries(BTreeMap<String, BTreeMap<(String, usize), Summary>>);

impl Summaries {
    /// The summaries of a whole experiment.
    pub fn of(rows: &[Played<'_>]) -> Self {
        let mut summaries = Self::default();
        for runs in Played::by_level(rows) {
            let row = runs[0].row;
            summaries.insert(
                row.agent,
                &row.game.name,
                row.level.number,
                Summary::of(runs),
            );
        }
        summaries
    }

    pub fn insert(&mut self, agent: &str, game: &str, level: usize, summary: Summary) {
        let levels = self.0.entry(agent.into()).or_default();
        levels.insert((game.into(), level), summary);
    }

    pub fn get(&self, agent: &str, game: &str, level: usize) -> Option<Summary> {
        self.0.get(agent)?.get(&(game.into(), level)).copied()
    }

    /// Each game and level of `agent`, in order.
    pub fn levels_of(&self, agent: &str) -> impl Iterator<Item = (&str, usize, Summary)> {
        let levels = self.0.get(agent).into_iter().flatten();
        levels.map(|((game, level), summary)| (game.as_str(), *level, *summary))
    }
}

/// To two decimals, as in the thesis.
pub fn rounded(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}
