//! What the thesis reports of one agent on one level.

use std::collections::BTreeMap;

use crate::runs::{Results, Run};

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub mean: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    fn of(runs: &[&Run], measure: fn(&Run) -> f64) -> Self {
        let values = || runs.iter().copied().map(measure);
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
    fn of(runs: &[&Run]) -> Self {
        Self {
            runs: runs.len(),
            wins: runs.iter().filter(|run| run.won).count(),
            spreads: [
                Spread::of(runs, |run| run.score),
                Spread::of(runs, |run| run.ticks.into()),
                Spread::of(runs, |run| run.simulations as f64),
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
    pub fn of(results: &Results) -> Self {
        let mut summaries = Self::default();
        let runs: Vec<_> = results.runs.values().collect();
        for runs in runs.chunks(results.settings.runs as usize) {
            let task = results.settings.task(runs[0].number);
            summaries.insert(
                task.agent,
                &task.level.game,
                task.level.level,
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

/// Wilson's 95% interval for `rate`, measured in `trials` trials.
pub fn confidence_interval(rate: f64, trials: usize) -> (f64, f64) {
    let weight = Z * Z / trials as f64;
    let centre = (rate + weight / 2.0) / (1.0 + weight);
    let reach = (weight * rate * (1.0 - rate) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    ((centre - reach).max(0.0), (centre + reach).min(1.0))
}

/// To two decimals, as in the thesis.
pub fn rounded(number: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (number * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    #[test]
    fn intervals_match_newcombes_examples() {
        for (wins, trials, expected) in [
            (81, 263, (2553, 3662)),
            (0, 20, (0, 1611)),
            (1, 29, (61, 1718)),
        ] {
            let (low, high) = super::confidence_interval(f64::from(wins) / trials as f64, trials);
            assert_eq!(
                ((low * 1e4).round() as u32, (high * 1e4).round() as u32),
                expected
            );
        }
    }
}
