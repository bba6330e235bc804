//! How much faster a contestant is than the baseline, over all puzzles of a group.
//!
//! All that is known of an unsolved run is that a solution would take it the timeout or longer. Leaving such
//! runs out would compare only the easy puzzles, so they turn the figure into a bound.

use std::collections::BTreeMap;

use itertools::izip;
use unica_jobs::stats::{bootstrap, mean, median};

use super::row::Row;
use crate::experiment::sets::{Instance, rng_for};

/// The geometric mean of the baseline's time over the contestant's.
#[derive(Clone, Copy)]
pub(super) enum SpeedUp {
    /// Both solved every instance. The 95% interval comes from resampling whole puzzles, since the isomorphs of
    /// one are not independent.
    Measured { factor: f64, interval: Option<[f64; 2]> },
    /// Only the baseline left instances unsolved.
    AtLeast(f64),
    /// Only the contestant left instances unsolved.
    AtMost(f64),
    /// Both left instances unsolved, so the true figure could be any.
    Unknown,
}

/// Gives each instance the median time of its repeats, in which an unsolved run counts as `unsolved`.
pub(super) fn times(runs: &[Vec<&Row>], unsolved: f64) -> Vec<f64> {
    runs.iter()
        .filter_map(|repeats| median(repeats.iter().map(|row| row.seconds.unwrap_or(unsolved))))
        .collect()
}

impl SpeedUp {
    /// `runs` has the baseline's and the contestant's repeats of each instance of `group`.
    pub fn of(group: &[Instance], runs: [&[Vec<&Row>]; 2], timeout: f64, seed: u64) -> SpeedUp {
        let [baseline, contestant] = runs.map(|runs| times(runs, timeout));
        let mut by_puzzle: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
        for (instance, base, own) in izip!(group, baseline, contestant) {
            by_puzzle.entry(instance.number).or_default().push((base / own).ln());
        }
        let logs: Vec<f64> = by_puzzle.values().filter_map(|logs| mean(logs)).collect();
        let Some(factor) = mean(&logs).map(f64::exp) else { return SpeedUp::Unknown };
        match runs.map(|runs| times(runs, f64::INFINITY).into_iter().all(f64::is_finite)) {
            [true, true] => {
                let interval = bootstrap(&logs, &mut rng_for(seed, "bootstrap"));
                SpeedUp::Measured { factor, interval: interval.map(|ends| ends.map(f64::exp)) }
            }
            [false, true] => SpeedUp::AtLeast(factor),
            [true, false] => SpeedUp::AtMost(factor),
            [false, false] => SpeedUp::Unknown,
        }
    }
}
