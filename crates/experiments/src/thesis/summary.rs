//! What the thesis reports of one agent on one level.

use super::runner::Run;

#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pub mean: f64,
    pub least: f64,
    pub most: f64,
}

impl Spread {
    fn of(runs: &[Run<'_>], measure: fn(&Run<'_>) -> f64) -> Self {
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
    pub fn of(runs: &[Run<'_>]) -> Self {
        Self {
            runs: runs.len(),
            wins: runs.iter().filter(|run| run.outcome.won).count(),
            spreads: [
                Spread::of(runs, |run| run.outcome.score),
                Spread::of(runs, |run| run.outcome.ticks.into()),
                Spread::of(runs, |run| run.simulations as f64),
            ],
        }
    }

    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.runs as f64
    }
}
