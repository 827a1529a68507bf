//! Statistics, on plain numbers. The expected values in the tests are SciPy's.

pub mod elo;
mod interval;
mod paired;

pub use interval::{Interval, bootstrap, mean, standard_error, wilson};
pub use paired::{holm, sign_test, signed_rank_test};

/// The 97.5th percentile of the normal distribution.
const Z: f64 = 1.959_963_984_540_054;
const F1_POINTS: [u32; 10] = [25, 18, 15, 12, 10, 8, 6, 4, 2, 1];

/// GVGAI's points for one game, where a greater merit is better. A tie shares the higher rank.
pub fn f1_points<M: PartialOrd>(merits: &[M]) -> Vec<u32> {
    let points = |own: &M| {
        let ahead = merits.iter().filter(|&other| other > own).count();
        F1_POINTS.get(ahead).copied().unwrap_or(0)
    };
    merits.iter().map(points).collect()
}

#[cfg(test)]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    let error = (found - expected).abs();
    assert!(error <= tolerance * expected.abs(), "{found}, {expected}");
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_tie_shares_the_higher_rank_and_the_eleventh_gets_nothing() {
        assert_eq!(
            super::f1_points(&[9, 9, 8, 7, 7, 7, 6, 5, 4, 3, 2]),
            [25, 25, 15, 12, 12, 12, 6, 4, 2, 1, 0]
        );
    }
}
