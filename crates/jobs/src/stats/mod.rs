//! Statistics of numbers, and summaries of tables.

mod bins;
mod censoring;
pub(crate) mod command;
pub mod paired;
mod table;

use rand::{Rng, RngExt};

const RESAMPLES: usize = 2000;

pub fn sorted(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values
}

/// Interpolates linearly, as R and NumPy do by default. The quantile is infinite if it rests on an infinite value.
pub fn quantile(sorted: &[f64], share: f64) -> Option<f64> {
    let place = share * sorted.len().checked_sub(1)? as f64;
    let (below, above) = (sorted[place.floor() as usize], sorted[place.ceil() as usize]);
    Some(if below == above { below } else { below + (above - below) * place.fract() })
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(&sorted(values), 0.5)
}

pub fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// Gives the sample standard deviation, which needs at least two values.
pub fn standard_deviation(values: &[f64]) -> Option<f64> {
    let mean = mean(values).filter(|_| values.len() > 1)?;
    Some((values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (values.len() - 1) as f64).sqrt())
}

/// The 95% interval of the mean, by the percentile bootstrap. One value tells nothing of its spread.
pub fn bootstrap(values: &[f64], rng: &mut impl Rng) -> Option<[f64; 2]> {
    let count = u32::try_from(values.len()).ok().filter(|&count| count > 1)?;
    let mut resample =
        || (0..count).map(|_| values[rng.random_range(0..count) as usize]).sum::<f64>() / f64::from(count);
    let means = sorted((0..RESAMPLES).map(|_| resample()));
    Some([quantile(&means, 0.025)?, quantile(&means, 0.975)?])
}

/// Gives Pearson's correlation, or `None` if either series is constant.
pub fn pearson(a: &[f64], b: &[f64]) -> Option<f64> {
    let (mean_a, mean_b) = (mean(a)?, mean(b)?);
    let covariance =
        a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / (a.len() - 1) as f64;
    let varies = |values: &[f64]| values.iter().any(|&value| value != values[0]);
    Some(covariance / (standard_deviation(a)? * standard_deviation(b)?)).filter(|_| varies(a) && varies(b))
}

pub fn spearman(a: &[f64], b: &[f64]) -> Option<f64> {
    // Equal values share the mean of their ranks.
    let ranks = |values: &[f64]| -> Vec<f64> {
        let sorted = sorted(values.iter().copied());
        let rank = |value: &f64| {
            (sorted.partition_point(|other| other < value) + sorted.partition_point(|other| other <= value))
                as f64
        };
        values.iter().map(rank).collect()
    };
    pearson(&ranks(a), &ranks(b))
}

/// Rounds to this many significant digits, as more would only be noise.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.0$e}", digits - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate_and_never_hide_an_infinite_value() {
        let values = [1.0, 2.0, 4.0, f64::INFINITY];
        assert_eq!(
            [0.0, 0.5, 2.0 / 3.0, 0.9].map(|share| quantile(&values, share).unwrap()),
            [1.0, 3.0, 4.0, f64::INFINITY]
        );
        assert_eq!(quantile(&[], 0.5), None);
    }

    #[test]
    fn correlations_have_their_textbook_values() {
        let (a, b) = ([1.0, 2.0, 3.0, 4.0], [1.0, 3.0, 3.0, 100.0]);
        assert_eq!([pearson(&a, &b), spearman(&a, &b)].map(|r| rounded(r.unwrap(), 4)), [0.785, 0.9487]);
        assert_eq!(pearson(&a, &[0.1; 4]), None);
    }

    #[test]
    fn the_bootstrap_interval_is_as_wide_as_the_normal_one() {
        let values: Vec<f64> = (0..400).map(|index| f64::from(index % 2)).collect();
        let [low, high] = bootstrap(&values, &mut unica_model::testing::seeded(1)).unwrap();
        let margin = 1.96 * 0.5 / 20.0;
        assert!(
            (low - (0.5 - margin)).abs() < 0.006 && (high - (0.5 + margin)).abs() < 0.006,
            "{low} {high}"
        );
    }
}
