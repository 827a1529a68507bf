//! Two-sided tests of paired differences, and Holm's correction.

use statrs::function::beta::beta_reg;
use statrs::function::erf::erfc;

/// The exact signed-rank test costs the cube of the number of differences.
const MOST_EXACT_RANKS: usize = 100;

/// The exact sign test, with ties left out.
pub fn sign_test(ahead: usize, behind: usize) -> f64 {
    let (fewer, more) = (ahead.min(behind), ahead.max(behind));
    if more <= fewer + 1 {
        return 1.0;
    }
    // The binomial distribution function, as a regularised incomplete beta function.
    let p = (2.0 * beta_reg(more as f64, fewer as f64 + 1.0, 0.5)).min(1.0);
    // Its last digits are noise, which would turn 0.0625 into 0.06249999999999.
    format!("{p:.11e}").parse().unwrap_or(p)
}

/// Wilcoxon's signed-rank test. Zeros are left out, and equal sizes share their mean rank.
///
/// It is exact up to 100 differences, and takes the normal approximation above that.
pub fn signed_rank_test(differences: &[f64]) -> f64 {
    let mut sorted: Vec<_> = differences
        .iter()
        .copied()
        .filter(|&it| it != 0.0)
        .collect();
    sorted.sort_by(|a, b| a.abs().total_cmp(&b.abs()));
    // Twice a mean rank is a whole number.
    let (mut ranks, mut positive) = (Vec::new(), 0);
    for equal in sorted.chunk_by(|a, b| a.abs() == b.abs()) {
        let rank = 2 * ranks.len() + equal.len() + 1;
        positive += rank * equal.iter().filter(|&&it| it > 0.0).count();
        ranks.resize(ranks.len() + equal.len(), rank);
    }
    let total: usize = ranks.iter().sum();
    let smaller = positive.min(total - positive);
    if ranks.len() > MOST_EXACT_RANKS {
        let squares: f64 = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum();
        return erfc((total - 2 * smaller) as f64 / (2.0 * squares).sqrt());
    }
    // The chance of each sum up to `smaller`, if every sign is the toss of a coin.
    let mut chances = vec![0.0; smaller + 1];
    chances[0] = 1.0;
    for rank in ranks {
        for sum in (0..=smaller).rev() {
            let with_rank = sum.checked_sub(rank).map_or(0.0, |rest| chances[rest]);
            chances[sum] = (chances[sum] + with_rank) / 2.0;
        }
    }
    (2.0 * chances.iter().sum::<f64>()).min(1.0)
}

/// Holm's adjusted p-values, in the order given.
pub fn holm(p_values: &[f64]) -> Vec<f64> {
    let mut order: Vec<_> = (0..p_values.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));
    let (mut adjusted, mut highest) = (p_values.to_vec(), 0.0_f64);
    for (rank, index) in order.into_iter().enumerate() {
        highest = highest.max((p_values.len() - rank) as f64 * p_values[index]);
        adjusted[index] = highest.min(1.0);
    }
    adjusted
}

#[cfg(test)]
mod tests {
    use super::super::assert_close;
    use super::*;

    #[test]
    fn the_sign_test_matches_scipys_binomtest() {
        for (ahead, behind, expected) in [
            (0, 0, 1.0),
            (4, 3, 1.0),
            (0, 6, 3.125000000000e-02),
            (14, 5, 6.356811523438e-02),
            (230, 290, 9.606165060915e-03),
            (10100, 9900, 1.593834359847e-01),
        ] {
            assert_close(sign_test(ahead, behind), expected, 1e-8);
        }
        assert_eq!(sign_test(8, 0), 2.0 / 256.0);
    }

    #[test]
    fn the_signed_rank_test_matches_scipys_wilcoxon() {
        let distinct: Vec<_> = (1..=30)
            .map(|n| f64::from(if n % 4 == 0 { -n } else { n }))
            .collect();
        let tied = [1.0, -1.0, 2.0, 2.0, 0.0, -3.0, 3.0, 3.0, 5.0, 8.0, 0.0];
        let many: Vec<_> = (0..400).map(|n| f64::from(n * 7 % 23 - 10)).collect();
        assert_close(signed_rank_test(&distinct), 1.204762235284e-02, 1e-9);
        assert_close(signed_rank_test(&tied), 8.593750000000e-02, 1e-9);
        assert_close(signed_rank_test(&many), 3.927038035743e-03, 1e-8);
        assert_eq!(signed_rank_test(&[0.0]), 1.0);
    }

    #[test]
    fn holms_values_never_fall_and_stop_at_one() {
        let adjusted = holm(&[0.01, 0.04, 0.03, 0.005, 0.7, 0.6]);
        for (found, expected) in adjusted.into_iter().zip([0.05, 0.12, 0.12, 0.03, 1.0, 1.0]) {
            assert_close(found, expected, 1e-12);
        }
    }
}
