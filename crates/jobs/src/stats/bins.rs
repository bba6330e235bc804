//! The bins of a histogram, with round edges. Each holds its lower edge.

use super::rounded;

const MOST_BINS: usize = 20;
/// The edges within a power of ten that logarithmic bins may have, from the finest.
const DECADES: [&[f64]; 4] = [
    &[1.0, 1.25, 1.6, 2.0, 2.5, 3.2, 4.0, 5.0, 6.3, 8.0],
    &[1.0, 1.6, 2.5, 4.0, 6.3],
    &[1.0, 2.0, 5.0],
    &[1.0],
];

pub(super) struct Bins {
    edges: Vec<f64>,
    /// Whether each bin holds one whole number.
    are_single: bool,
}

impl Bins {
    /// Makes bins of equal ratios, with one more for 0 if that is among the values. Gives `None` if a value is
    /// negative, none is positive, or they span too many powers of ten.
    pub fn logarithmic(values: impl Iterator<Item = f64> + Clone) -> Option<Bins> {
        let least = values.clone().reduce(f64::min).filter(|&least| least >= 0.0)?;
        let (low, high) =
            (values.clone().filter(|&value| value > 0.0).reduce(f64::min)?, values.reduce(f64::max)?);
        let edges_by = |factors: &[f64]| {
            let powers = low.log10().floor() as i32 - 1..=high.log10().floor() as i32 + 2;
            let all = powers
                .flat_map(|power| factors.iter().map(move |factor| rounded(factor * 10_f64.powi(power), 3)));
            around(all.collect(), low, high)
        };
        let mut edges = DECADES.into_iter().map(edges_by).find(|edges| edges.len() <= MOST_BINS + 1)?;
        if least == 0.0 {
            edges.insert(0, 0.0);
        }
        Some(Bins { edges, are_single: false })
    }

    pub fn linear(values: impl Iterator<Item = f64> + Clone) -> Option<Bins> {
        let (low, high) = (values.clone().reduce(f64::min)?, values.clone().reduce(f64::max)?);
        let are_whole = values.clone().all(|value| value.fract() == 0.0);
        let narrowest = if are_whole { 1.0 } else { 1e-12 };
        let least = ((high - low) / MOST_BINS as f64).max(high.abs().max(low.abs()) * 1e-9).max(narrowest);
        let power = 10_f64.powf(least.log10().floor());
        let width = [1.0, 2.0, 5.0, 10.0]
            .into_iter()
            .map(|factor| factor * power)
            .find(|&width| width >= least)
            .filter(|width| width.is_finite())?;
        let first = (low / width).floor() - 1.0;
        let edges = (0..MOST_BINS + 5).map(|bin| rounded((first + bin as f64) * width, 13)).collect();
        Some(Bins { edges: around(edges, low, high), are_single: are_whole && width == 1.0 })
    }

    /// Gives the name of each bin, and how many of the values it holds.
    pub fn counts(&self, sorted: &[f64]) -> impl Iterator<Item = (String, usize)> {
        let below = |edge: f64| sorted.partition_point(|&value| value < edge);
        self.edges.windows(2).map(move |bin| {
            let name = if self.are_single { bin[0].to_string() } else { format!("[{}, {})", bin[0], bin[1]) };
            (name, below(bin[1]) - below(bin[0]))
        })
    }
}

/// Keeps the edges of the bins from that of `low` to that of `high`.
fn around(mut edges: Vec<f64>, low: f64, high: f64) -> Vec<f64> {
    edges.truncate(edges.partition_point(|&edge| edge <= high) + 1);
    edges.drain(..edges.partition_point(|&edge| edge <= low).saturating_sub(1));
    edges
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(values: &[f64]) -> Option<Vec<String>> {
        let bins = Bins::logarithmic(values.iter().copied())?;
        Some(bins.counts(values).map(|(name, count)| format!("{name} {count}")).collect())
    }

    #[test]
    fn logarithmic_bins_are_as_fine_as_their_number_allows() {
        assert_eq!(
            counts(&[0.0, 0.001, 0.0013]).unwrap(),
            ["[0, 0.001) 1", "[0.001, 0.00125) 1", "[0.00125, 0.0016) 1"]
        );
        let wide = counts(&[1e-5, 1.5e-5, 3.0]).unwrap();
        assert_eq!((wide.len(), &*wide[0], &*wide[16]), (17, "[0.00001, 0.00002) 2", "[2, 5) 1"));
        assert_eq!([&[-1.0, 1.0][..], &[0.0], &[1e-300, 1e300]].map(counts), [None, None, None]);
    }
}
