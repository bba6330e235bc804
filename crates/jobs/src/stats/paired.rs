//! Two-sided tests of whether paired differences centre on 0, and a correction for making many of them.

use itertools::Itertools;

use super::sorted;

/// Beyond so many differences, the distribution of the rank sum is taken to be normal, as SciPy and R take it.
const MOST_EXACT: usize = 50;
/// No test gives a smaller p-value, so that none is rounded to 0.
const LEAST_P: f64 = 1e-300;

/// Gives the p-value of the exact sign test. Ties are not counted.
pub fn sign_test(wins: usize, losses: usize) -> f64 {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let total = wins + losses;
    let chance = |heads: usize| {
        let log_ways = log_factorial(total) - log_factorial(heads) - log_factorial(total - heads);
        (log_ways - total as f64 * std::f64::consts::LN_2).exp()
    };
    (2.0 * (0..=wins.min(losses)).map(chance).sum::<f64>()).clamp(LEAST_P, 1.0)
}

/// Gives the p-value of Wilcoxon's signed-rank test. Differences of 0 are dropped, and equal sizes share the mean
/// of their ranks.
pub fn signed_rank_test(differences: &[f64]) -> f64 {
    let sizes = sorted(differences.iter().map(|difference| difference.abs()).filter(|&size| size > 0.0));
    // Ranks are doubled, so that the shared ones are whole numbers too.
    let rank = |size: f64| {
        sizes.partition_point(|&other| other < size) + sizes.partition_point(|&other| other <= size) + 1
    };
    let ranks = sizes.iter().map(|&size| rank(size)).collect_vec();
    let total: usize = ranks.iter().sum();
    let positive: usize =
        differences.iter().filter(|&&difference| difference > 0.0).map(|&size| rank(size)).sum();
    let smaller = positive.min(total - positive);

    let tail = if ranks.len() <= MOST_EXACT {
        // Each rank is positive with a chance of one half.
        let mut chances = vec![0.0; total + 1];
        chances[0] = 1.0;
        for &rank in &ranks {
            for sum in (0..=total).rev() {
                chances[sum] = (chances[sum] + if sum >= rank { chances[sum - rank] } else { 0.0 }) / 2.0;
            }
        }
        chances[..=smaller].iter().sum()
    } else {
        let variance = ranks.iter().map(|&rank| (rank as f64).powi(2)).sum::<f64>() / 4.0;
        libm::erfc((total as f64 / 2.0 - smaller as f64) / (2.0 * variance).sqrt()) / 2.0
    };
    (2.0 * tail).clamp(LEAST_P, 1.0)
}

/// Corrects p-values by Holm's method, which bounds the chance of any false finding among them, however they depend
/// on each other.
pub fn holm(values: &[f64]) -> Vec<f64> {
    let (mut corrected, mut least) = (values.to_vec(), 0.0);
    for (rank, place) in (0..values.len()).sorted_by(|&a, &b| values[a].total_cmp(&values[b])).enumerate() {
        least = ((values.len() - rank) as f64 * values[place]).clamp(least, 1.0);
        corrected[place] = least;
    }
    corrected
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_close(value: f64, expected: f64) -> bool {
        (value / expected - 1.0).abs() < 1e-9
    }

    /// The expected values are those of `wilcoxon` and `binomtest` in SciPy 1.17.1, with their defaults.
    #[test]
    fn both_tests_give_the_values_of_scipy() {
        let cases = [
            ("distinct", (12, 7, 23, 8.3), 0.20361328125, 0.7744140625),
            ("ties", (12, 7, 23, 8.5), 0.244140625, 0.7744140625),
            ("ties and zeros", (13, 5, 7, 2.0), 0.0595703125, 0.2265625),
            ("the largest exact", (50, 37, 101, 38.3), 0.008587735636506721, 0.11892045255943628),
            ("normal", (200, 37, 41, 17.0), 0.00021978558259283239, 0.014688427213765079),
            ("far out", (300, 37, 41, 2.0), 7.989485769558076e-49, 7.102179874004909e-64),
        ];
        for (case, (count, step, modulus, shift), by_ranks, by_signs) in cases {
            let differences =
                (1..=count).map(|index| (f64::from(index * step % modulus) - shift) / 4.0).collect_vec();
            let [wins, losses] =
                [1.0, -1.0].map(|sign| differences.iter().filter(|&&one| one * sign > 0.0).count());
            assert!(is_close(signed_rank_test(&differences), by_ranks), "{case}");
            assert!(is_close(sign_test(wins, losses), by_signs), "{case}");
        }
    }

    #[test]
    fn no_evidence_gives_1_and_overwhelming_evidence_never_0() {
        assert_eq!([sign_test(0, 0), signed_rank_test(&[]), signed_rank_test(&[0.0; 99])], [1.0; 3]);
        assert_eq!([sign_test(5000, 0), signed_rank_test(&[1.0; 5000])], [LEAST_P; 2]);
    }

    #[test]
    fn holms_method_keeps_the_order_of_the_values() {
        assert_eq!(holm(&[0.03125, 0.0078125, 0.75, 0.0390625, 0.625]), [0.125, 0.0390625, 1.0, 0.125, 1.0]);
    }
}
