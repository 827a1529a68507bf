//! The conjunctions of features, each with its description length and its fit.

use std::collections::VecDeque;

use super::features::{Feature, Features, Grid};
use super::scoring::Observations;
use search_core::store::BitSet;

// Description lengths, in nats.
const LITERAL: f64 = 0.6;
/// A constant also costs twice the log of the number of its alternatives: once to name it, and once
/// because the run of a game makes values look alike that the rules do not.
const CONSTANT: f64 = 2.0;
const CLAUSE: f64 = 1.5;
/// The most that the features with constants may cost in one clause: two short ones.
const MOST_FOR_CONSTANTS: f64 = 15.5;
const MOST_FEATURES: usize = 3;

pub struct Clause {
    pub features: Vec<usize>,
    /// It has no constant.
    pub is_plain: bool,
    pub length: f64,
    pub covered: BitSet,
    pub surprise: f64,
    /// How much less surprising each covered observation is than under no rule.
    pub saving: f64,
}

fn length_of(feature: &Feature) -> f64 {
    let constant = if feature.is_plain() {
        0.0
    } else {
        CONSTANT + 2.0 * libm::log(feature.alternatives as f64)
    };
    (feature.literals() + usize::from(feature.is_negated)) as f64 * LITERAL + constant
}

/// Every clause that covers an observation, and has at most `most_constants` constants.
pub fn list(
    vocabulary: &Features,
    observations: &Observations,
    most_constants: usize,
) -> Vec<Clause> {
    let mut clauses = Vec::new();
    let (all, pairs) = (&vocabulary.all, &observations.pairs);
    let covers = |grid: &Grid| {
        BitSet::of(
            pairs.len(),
            (0..pairs.len()).filter(|&pair| grid[pairs[pair].0].contains(pairs[pair].1)),
        )
    };
    let covering: Vec<_> = all.iter().map(|feature| covers(&feature.grid)).collect();
    let mut open = VecDeque::from([(Vec::new(), BitSet::all(pairs.len()))]);
    while let Some((features, covered)) = open.pop_front() {
        let first = if features.len() < MOST_FEATURES {
            features.last().map_or(0, |last| last + 1)
        } else {
            all.len()
        };
        for added in (first..all.len()).filter(|&added| {
            features
                .iter()
                .all(|feature| !all[added].nested.contains(feature))
        }) {
            let longer = [&features[..], &[added]].concat();
            let fixed = longer
                .iter()
                .map(|&feature| &all[feature])
                .filter(|feature| !feature.is_plain());
            let (constants, narrower) = (
                fixed.clone().count(),
                covered.intersection(&covering[added]),
            );
            // Constants would single out almost any pair.
            let fewest = constants + 1;
            if constants <= most_constants
                && fixed.map(length_of).sum::<f64>() <= MOST_FOR_CONSTANTS
                && narrower.count() >= fewest
            {
                open.push_back((longer, narrower));
            }
        }
        let length = CLAUSE
            + features
                .iter()
                .map(|&feature| length_of(&all[feature]))
                .sum::<f64>();
        let is_plain = features.iter().all(|&feature| all[feature].is_plain());
        let surprise =
            observations.surprise(&covered, |context| vocabulary.options(&features, context));
        let saving =
            libm::log(vocabulary.values as f64) - surprise / observations.count(&covered) as f64;
        clauses.push(Clause {
            features,
            is_plain,
            length,
            covered,
            surprise,
            saving,
        });
    }
    clauses
}
