//! Elo ratings by maximum likelihood (the Bradley-Terry model), so the order of games plays no part.

use std::f64::consts::LN_10;

use super::{Interval, Z};

const MEAN_RATING: f64 = 1500.0;
const POINTS_PER_LOG_ODDS: f64 = 400.0 / LN_10;
/// Each pair is given one drawn game. Without it, an agent that never loses has no finite rating.
const PRIOR_POINTS: f64 = 0.5;
const MOST_ITERATIONS: usize = 200;

/// The ratings, where `points[a][b]` is what `a` took from `b`: 1 for a win and a half for a draw.
///
/// The intervals are Wald's, from the Fisher information.
pub fn ratings(points: &[Vec<f64>]) -> Vec<Interval> {
    let count = points.len();
    let share = 1.0 / count as f64;
    let (mut strengths, mut covariance) = (vec![0.0_f64; count], Vec::new());
    for _ in 0..MOST_ITERATIONS {
        // Only differences of strength matter. The added constant fixes their mean at 0.
        let mut information = vec![vec![share; count]; count];
        let mut gradient = vec![0.0; count];
        for a in 0..count {
            for b in (0..count).filter(|&b| b != a) {
                let games = points[a][b] + points[b][a] + 2.0 * PRIOR_POINTS;
                let chance = 1.0 / (1.0 + libm::exp(strengths[b] - strengths[a]));
                gradient[a] += points[a][b] + PRIOR_POINTS - games * chance;
                information[a][a] += games * chance * (1.0 - chance);
                information[a][b] -= games * chance * (1.0 - chance);
            }
        }
        covariance = inverse(information);
        let newton_step = |row: &Vec<f64>| row.iter().zip(&gradient).map(|(a, b)| a * b).sum();
        let steps: Vec<f64> = covariance.iter().map(newton_step).collect();
        let longest = steps.iter().fold(0.0, |most, step| step.abs().max(most));
        if longest < 1e-10 {
            break;
        }
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
    }
    let rating = |agent: usize| {
        let mean = MEAN_RATING + POINTS_PER_LOG_ODDS * strengths[agent];
        let reach = Z * POINTS_PER_LOG_ODDS * (covariance[agent][agent] - share).max(0.0).sqrt();
        Interval {
            mean,
            low: mean - reach,
            high: mean + reach,
        }
    };
    (0..count).map(rating).collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            (row.iter_mut().zip(&pivot_row)).for_each(|(entry, above)| *entry -= factor * above);
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    #[test]
    fn three_points_in_four_are_191_points_of_rating() {
        let found = ratings(&[vec![0.0, 74.5], vec![24.5, 0.0]]);
        assert_close(found[0].mean - found[1].mean, 400.0 * 3.0_f64.log10(), 1e-9);
    }

    #[test]
    fn ratings_match_scipys_minimum_even_for_an_agent_that_never_scores() {
        let points = [
            vec![0.0, 13.5, 17.0, 20.0],
            vec![6.5, 0.0, 12.0, 20.0],
            vec![3.0, 8.0, 0.0, 20.0],
            vec![0.0; 4],
        ];
        let expected = [
            (1791.924, 111.015),
            (1648.409, 101.610),
            (1560.759, 100.279),
            (998.908, 212.525),
        ];
        for (found, (rating, reach)) in ratings(&points).into_iter().zip(expected) {
            assert_close(found.mean, rating, 1e-5);
            assert_close(found.high - found.mean, reach, 1e-4);
        }
    }
}
