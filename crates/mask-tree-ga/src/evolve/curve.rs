//! Learning curves, and the paper's third hope: gains that come in steps and are kept.

use serde::{Deserialize, Serialize};

use crate::{Judge, Rates, Tree};

/// How an evolution stood after some evaluations. Taking a sample does not change its course.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sample {
    /// The evaluations made by then.
    pub evaluations: u64,
    /// Whether a tree had reached the goal.
    pub goal_reached: bool,
    /// The size of the [leader](crate::Evolution::leader).
    pub leader_nodes: usize,
    /// The leader's chance of losing to a random opponent, from a random seat.
    pub leader_loss_chance: f64,
    /// The population's mean size.
    pub mean_nodes: f64,
    /// The population's mean chance of losing.
    pub mean_loss_chance: f64,
    /// The sum of the population's [rates in play](crate::Verdict::in_play).
    pub rates: Rates,
}

impl Sample {
    pub(super) fn take(
        judge: &Judge,
        leader: &Tree,
        population: &[&Tree],
        evaluations: u64,
        goal_reached: bool,
    ) -> Self {
        let (mut nodes, mut loss_chances, mut rates) = (0, 0.0, Rates::default());
        for tree in population {
            let performance = judge.performance(tree);
            nodes += tree.nodes();
            loss_chances += performance.0;
            rates += performance.1;
        }
        Self {
            evaluations,
            goal_reached,
            leader_nodes: leader.nodes(),
            leader_loss_chance: judge.performance(leader).0,
            mean_nodes: nodes as f64 / population.len() as f64,
            mean_loss_chance: loss_chances / population.len() as f64,
            rates,
        }
    }

    /// When the next sample is due: evenly on a logarithmic scale, but never far off.
    pub(super) fn next_due(&self) -> u64 {
        let gap = (self.evaluations / 4).clamp(10, 1_000_000);
        self.evaluations.saturating_add(gap)
    }
}

/// How a population's level rose before the goal was reached. The level is its mean chance of not
/// losing to a random opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Gains {
    /// The last level less the first.
    pub rise: f64,
    /// The samples that beat all earlier ones by [`STEP`](Self::STEP) or more.
    pub steps: usize,
    /// The steps of which no later sample lost more than half.
    pub steps_kept: usize,
    /// The furthest that the level fell below an earlier one.
    pub largest_fall: f64,
}

impl Gains {
    /// The least gain that counts as a step.
    pub const STEP: f64 = 0.03;

    /// The gains along a learning curve.
    pub fn along(curve: &[Sample]) -> Self {
        let learning = curve.iter().take_while(|sample| !sample.goal_reached);
        let levels: Vec<_> = learning
            .map(|sample| 1.0 - sample.mean_loss_chance)
            .collect();
        let mut gains = Self::default();
        let mut record = levels.first().copied().unwrap_or_default();
        for (index, &level) in levels.iter().enumerate() {
            if level - record >= Self::STEP {
                let half_way = record.midpoint(level);
                gains.steps += 1;
                gains.steps_kept +=
                    usize::from(levels[index..].iter().all(|&later| later >= half_way));
            }
            record = record.max(level);
            gains.largest_fall = gains.largest_fall.max(record - level);
            gains.rise = level - levels[0];
        }
        gains
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_a_leap_to_a_new_record_and_is_kept_while_half_of_it_stands() {
        let sample = |level: f64| Sample {
            evaluations: 0,
            goal_reached: level == 1.0,
            leader_nodes: 1,
            leader_loss_chance: 0.0,
            mean_nodes: 1.0,
            mean_loss_chance: 1.0 - level,
            rates: Rates::default(),
        };
        let levels = [0.125, 0.140625, 0.375, 0.3125, 0.75, 0.5, 0.625, 1.0, 0.0];
        let expected = Gains {
            rise: 0.5,
            steps: 2,
            steps_kept: 1,
            largest_fall: 0.25,
        };
        assert_eq!(Gains::along(&levels.map(sample)), expected);
        assert_eq!(Gains::along(&[]), Gains::default());
    }
}
