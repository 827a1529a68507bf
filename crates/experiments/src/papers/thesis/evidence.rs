//! Looks figures up for a claim, and notes each, so that the report can show what decided it.

use std::cell::RefCell;

use super::summary::{Summaries, Summary, rounded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// Levels won. A level that is won in some runs counts in part.
    Wins,
    Score,
    Ticks,
    Simulations,
}

impl Quantity {
    fn of(self, summary: Summary) -> f64 {
        match self {
            Self::Wins => summary.win_rate(),
            _ => summary.spreads[self as usize - 1].mean,
        }
    }
}

/// Every method answers `None` if an agent or a level was not run.
pub struct Evidence<'a> {
    summaries: &'a Summaries,
    notes: RefCell<Vec<String>>,
}

impl<'a> Evidence<'a> {
    pub fn new(summaries: &'a Summaries) -> Self {
        Self {
            summaries,
            notes: RefCell::default(),
        }
    }

    pub fn into_notes(self) -> Vec<String> {
        self.notes.into_inner()
    }

    /// For each agent, the sum of `quantity` over some `levels` of `game`.
    pub fn sums<const N: usize>(
        &self,
        quantity: Quantity,
        agents: [&str; N],
        game: &str,
        levels: &[usize],
    ) -> Option<[f64; N]> {
        let sums = self.unnoted_sums(quantity, agents, game, levels)?;
        let levels: Vec<_> = levels.iter().map(usize::to_string).collect();
        let what = format!("{quantity:?} in {game} {}", levels.join("+"));
        self.note(&what, agents, sums);
        Some(sums)
    }

    /// Whether `holds` is true of the agents' figures in each of the `levels`.
    pub fn in_each<const N: usize>(
        &self,
        quantity: Quantity,
        agents: [&str; N],
        (game, levels): (&str, &[usize]),
        holds: impl Fn([f64; N]) -> bool,
    ) -> Option<bool> {
        let figures = levels
            .iter()
            .map(|&level| self.sums(quantity, agents, game, &[level]));
        Some(figures.collect::<Option<Vec<_>>>()?.into_iter().all(holds))
    }

    pub fn unnoted_sums<const N: usize>(
        &self,
        quantity: Quantity,
        agents: [&str; N],
        game: &str,
        levels: &[usize],
    ) -> Option<[f64; N]> {
        let mut sums = [0.0; N];
        for (sum, agent) in sums.iter_mut().zip(agents) {
            for &level in levels {
                *sum += quantity.of(self.summaries.get(agent, game, level)?);
            }
        }
        Some(sums)
    }

    pub fn note<const N: usize>(&self, what: &str, agents: [&str; N], figures: [f64; N]) {
        let figure = |number: f64| {
            if number < 1e3 {
                rounded(number)
            } else {
                number.round()
            }
        };
        let pairs = agents.into_iter().zip(figures);
        let pairs: Vec<_> = pairs
            .map(|(agent, number)| format!("{agent} {}", figure(number)))
            .collect();
        self.notes
            .borrow_mut()
            .push(format!("{what}: {}", pairs.join(", ")));
    }
}
