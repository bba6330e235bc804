//! Estimates from puzzles that come in groups. Those of one full grid are not independent of each
//! other, so every error is worked out from the grids' totals.

use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Estimate {
    pub value: f64,
    /// One standard error.
    pub error: f64,
}

/// The observation of one puzzle. Those of one grid must be consecutive.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub grid: u64,
    pub weight: f64,
    pub value: f64,
}

fn by_grid(observations: &[Observation], term: impl Fn(&Observation) -> f64) -> Vec<f64> {
    observations.chunk_by(|a, b| a.grid == b.grid).map(|group| group.iter().map(&term).sum()).collect_vec()
}

/// Estimates the weighted mean, with the linearised error of a ratio. It needs at least two grids.
pub(super) fn mean(observations: &[Observation]) -> Option<Estimate> {
    let total: f64 = observations.iter().map(|one| one.weight).sum();
    let value = observations.iter().map(|one| one.weight * one.value).sum::<f64>() / total;
    let residuals = by_grid(observations, |one| one.weight * (one.value - value));
    let (grids, squares) =
        (residuals.len() as f64, residuals.iter().map(|residual| residual.powi(2)).sum::<f64>());
    (grids > 1.0).then(|| Estimate { value, error: (squares * grids / (grids - 1.0)).sqrt() / total })
}

/// The mean of a grid's weighted total, over so many `grids`, most of which gave nothing.
pub(super) fn total_for_a_grid(observations: &[Observation], grids: u64) -> Option<Estimate> {
    let (totals, grids) = (by_grid(observations, |one| one.weight * one.value), grids as f64);
    let value = totals.iter().sum::<f64>() / grids;
    let squares = totals.iter().map(|total| total.powi(2)).sum::<f64>() - grids * value.powi(2);
    (grids > 1.0 && value > 0.0)
        .then(|| Estimate { value, error: (squares.max(0.0) / (grids - 1.0) / grids).sqrt() })
}

#[cfg(test)]
mod tests {
    use unica_jobs::stats::{rounded, standard_deviation};

    use super::*;

    fn observed(values: &[(u64, f64)]) -> Vec<Observation> {
        values.iter().map(|&(grid, value)| Observation { grid, weight: 1.0, value }).collect()
    }

    #[test]
    fn a_second_puzzle_from_each_grid_is_no_new_evidence() {
        let values = [(0, 1.0), (1, 2.0), (2, 6.0)];
        let doubled = values.into_iter().flat_map(|one| [one, one]).collect_vec();
        let textbook = standard_deviation(&[1.0, 2.0, 6.0]).unwrap() / 3_f64.sqrt();
        for estimate in [&values[..], &doubled].map(|values| mean(&observed(values)).unwrap()) {
            assert_eq!((estimate.value, rounded(estimate.error, 9)), (3.0, rounded(textbook, 9)));
        }
    }

    #[test]
    fn grids_that_gave_nothing_count() {
        let estimate = total_for_a_grid(&observed(&[(0, 1.0), (0, 2.0), (3, 5.0)]), 4).unwrap();
        let textbook = standard_deviation(&[3.0, 0.0, 0.0, 5.0]).unwrap() / 2.0;
        assert_eq!((estimate.value, rounded(estimate.error, 9)), (2.0, rounded(textbook, 9)));
    }
}
