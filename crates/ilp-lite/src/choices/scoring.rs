//! How surprising the observations are under a rule, in nats.

use std::cell::RefCell;

use crate::hash::Map;
use search_core::store::BitSet;

/// By how much a chooser's liking changes with each step up the scale, and what it costs to say so.
const HABITS: [(f64, f64); 8] = [
    (1.0, 0.0),
    (0.88, 2.0),
    (0.76, 2.0),
    (0.64, 2.0),
    (0.5, 2.0),
    (0.35, 2.0),
    (1.25, 2.0),
    (1.8, 2.0),
];

type PerHabit = [f64; HABITS.len()];

pub struct Observations {
    /// The distinct pairs of a context and an option, in order.
    pub pairs: Vec<(usize, usize)>,
    /// How often each was seen.
    pub counts: Vec<usize>,
    /// For each step of the scale, its options and how much they are liked.
    scale: Vec<(BitSet, PerHabit)>,
    /// For each option, the log of its liking.
    log_likings: Vec<PerHabit>,
    /// For each set of options met so far, the log of its liking. Few sets are ever met.
    log_totals: RefCell<Map<BitSet, PerHabit>>,
}

impl Observations {
    /// `steps` has each option's place on the scale.
    pub fn new(mut seen: Vec<(usize, usize)>, steps: &[usize]) -> Self {
        seen.sort_unstable();
        let (pairs, counts) = seen
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0], run.len()))
            .unzip();
        let liking = |step: usize| HABITS.map(|(factor, _)| factor.powi(step as i32));
        let options_at = |step| {
            BitSet::of(
                steps.len(),
                (0..steps.len()).filter(|&option| steps[option] == step),
            )
        };
        let scale = (0..=steps.iter().copied().max().unwrap_or(0))
            .map(|step| (options_at(step), liking(step)))
            .collect();
        Self {
            pairs,
            counts,
            scale,
            log_totals: RefCell::default(),
            log_likings: steps
                .iter()
                .map(|&step| liking(step).map(libm::log))
                .collect(),
        }
    }

    /// How many observations are of the pairs `chosen`.
    pub fn count(&self, chosen: &BitSet) -> usize {
        chosen.iter().map(|pair| self.counts[pair]).sum()
    }

    fn log_total(&self, allowed: &BitSet) -> PerHabit {
        let mut totals = PerHabit::default();
        for (members, liking) in &self.scale {
            let count = allowed.count_in(members) as f64;
            totals
                .iter_mut()
                .zip(liking)
                .for_each(|(total, liking)| *total += count * liking);
        }
        totals.map(libm::log)
    }

    /// The surprise of the pairs `covered` under the habit that fits them best, if `options` tells
    /// what a context allows.
    pub fn surprise(&self, covered: &BitSet, options: impl Fn(usize) -> BitSet) -> f64 {
        let (mut surprises, mut last) = (HABITS.map(|(_, cost)| cost), None);
        let mut log_totals = PerHabit::default();
        for pair in covered.iter() {
            let (context, option) = self.pairs[pair];
            if last.replace(context) != Some(context) {
                log_totals = *self
                    .log_totals
                    .borrow_mut()
                    .entry(options(context))
                    .or_insert_with_key(|allowed| self.log_total(allowed));
            }
            for (habit, surprise) in surprises.iter_mut().enumerate() {
                *surprise += self.counts[pair] as f64
                    * (log_totals[habit] - self.log_likings[option][habit]);
            }
        }
        surprises.into_iter().fold(f64::INFINITY, f64::min)
    }
}
