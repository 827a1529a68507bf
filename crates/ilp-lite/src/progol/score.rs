//! How Progol's method ranks clauses, and which it may keep.

use crate::task::{Score, Settings};

/// What a clause covers of the examples still in play, and its body literals.
#[derive(Clone, Copy)]
pub struct Coverage {
    pub positives: usize,
    pub negatives: usize,
    pub length: usize,
}

pub struct Scorer<'a> {
    pub settings: &'a Settings,
    /// How many examples are in play.
    pub positives: usize,
    pub negatives: usize,
}

impl Scorer<'_> {
    /// Aleph's functions. From positives alone it is Muggleton's Bayesian measure: the log of the
    /// examples covered over the share of random instances covered, less the size for each.
    pub fn score(&self, covered: Coverage) -> f64 {
        let [p, n, length] =
            [covered.positives, covered.negatives, covered.length].map(|count| count as f64);
        let all = (self.positives + self.negatives) as f64;
        let prior = self.positives as f64 / all;
        match self.settings.score.unwrap_or(Score::Compression) {
            _ if self.settings.is_positive_only => {
                p.ln() + self.rarity(covered.negatives) - (length + 1.0) / p
            }
            Score::Compression => p - n - length,
            Score::Coverage => p - n,
            Score::Accuracy => p / (p + n),
            Score::Laplace => (p + 1.0) / (p + n + 2.0),
            Score::MEstimate => {
                let m = self.settings.m.unwrap_or((p + n).sqrt());
                (p + m * prior) / (p + n + m)
            }
            Score::WeightedAccuracy => (p - prior * (p + n)) / all,
        }
    }

    /// The highest score that a refinement could have.
    pub fn hope(&self, covered: Coverage) -> f64 {
        self.score(Coverage {
            negatives: 0,
            length: covered.length + 1,
            ..covered
        })
    }

    pub fn covers_enough(&self, covered: Coverage) -> bool {
        covered.positives >= self.settings.coverage.fewest_positives
            && covered.positives as f64 >= self.settings.least_share * self.positives as f64
    }

    /// Whether a clause may join the theory: it is right, and says more than the examples do.
    pub fn accepts(&self, covered: Coverage) -> bool {
        let (
            Coverage {
                positives,
                negatives,
                length,
            },
            settings,
        ) = (covered, self.settings);
        let is_right = match settings.is_positive_only {
            true => {
                positives > 1
                    && (length == 0 || positives as f64 * self.rarity(negatives) > length as f64)
            }
            false => {
                // Otherwise the example, as a fact, makes no more mistakes.
                (positives > negatives || settings.coverage.fewest_positives > 1)
                    && settings.coverage.allow(positives, negatives)
                    && (!settings.must_compress || positives > negatives + length + 1)
            }
        };
        is_right
            && self.covers_enough(covered)
            && settings
                .least_score
                .is_none_or(|least| self.score(covered) >= least)
    }

    /// Minus the log of the share of random instances that a clause covers.
    fn rarity(&self, covered: usize) -> f64 {
        ((self.negatives + 2) as f64 / (covered + 1) as f64).ln()
    }
}
