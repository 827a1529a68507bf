//! Means, standard errors and 95% confidence intervals.

use search_core::Dice;
use search_core::rand::SeedableRng;
use search_core::rand::distr::{Distribution, Uniform};

use super::Z;

/// A bootstrap draws about this many values, within its bounds on resamples.
const DRAWS: usize = 10_000_000;
const FEWEST_RESAMPLES: usize = 1_000;
const MOST_RESAMPLES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn point(value: f64) -> Self {
        Self {
            mean: value,
            low: value,
            high: value,
        }
    }

    pub fn times(self, factor: f64) -> Self {
        Self {
            mean: factor * self.mean,
            low: factor * self.low,
            high: factor * self.high,
        }
    }
}

pub fn mean(values: &[f64]) -> f64 {
    // Adding zero turns -0 into 0.
    values.iter().sum::<f64>() / values.len() as f64 + 0.0
}

/// Of the mean. One value has none.
pub fn standard_error(values: &[f64]) -> Option<f64> {
    let (centre, count) = (mean(values), values.len() as f64);
    let squares: f64 = values.iter().map(|it| (it - centre) * (it - centre)).sum();
    (count > 1.0).then(|| (squares / (count - 1.0) / count).sqrt())
}

/// The percentile bootstrap of the mean. Its seed is fixed, so equal values give equal intervals.
pub fn bootstrap(values: &[f64]) -> Interval {
    let varies = values.iter().any(|&value| value != values[0]);
    let (true, Ok(index)) = (varies, Uniform::new(0, values.len() as u32)) else {
        return Interval::point(mean(values));
    };
    let resamples = (DRAWS / values.len()).clamp(FEWEST_RESAMPLES, MOST_RESAMPLES);
    let mut dice = Dice::seed_from_u64(0);
    let mut sums = vec![0.0; resamples];
    for sum in &mut sums {
        for _ in values {
            *sum += values[index.sample(&mut dice) as usize];
        }
    }
    sums.sort_unstable_by(f64::total_cmp);
    let tail = resamples / 40;
    Interval {
        mean: mean(values),
        low: sums[tail] / values.len() as f64,
        high: sums[resamples - 1 - tail] / values.len() as f64,
    }
}

/// Wilson's interval for `rate`, measured in `trials` trials.
pub fn wilson(rate: f64, trials: usize) -> Interval {
    let weight = Z * Z / trials as f64;
    let centre = (rate + weight / 2.0) / (1.0 + weight);
    let reach = (weight * rate * (1.0 - rate) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    Interval {
        mean: rate,
        low: (centre - reach).clamp(0.0, rate),
        high: (centre + reach).clamp(rate, 1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    #[test]
    fn wilsons_intervals_match_newcombes_examples() {
        for (wins, trials, expected) in [
            (81, 263, [2553, 3662]),
            (0, 20, [0, 1611]),
            (1, 29, [61, 1718]),
        ] {
            let Interval { low, high, .. } = wilson(f64::from(wins) / trials as f64, trials);
            assert_eq!([low, high].map(|it| (it * 1e4).round() as u32), expected);
        }
    }

    #[test]
    fn the_error_and_the_bootstrap_match_scipys() {
        let values: Vec<_> = (0..30).map(|n| f64::from(n * n % 31).powi(3)).collect();
        assert_close(standard_error(&values).unwrap(), 1.164672704736e+03, 1e-12);
        let Interval { low, high, .. } = bootstrap(&values);
        assert_close(low, 2465.2, 0.02);
        assert_close(high, 6915.6, 0.02);
        assert_eq!(standard_error(&[3.0]), None);
        assert_eq!(bootstrap(&[0.5, 0.5]), Interval::point(0.5));
    }
}
