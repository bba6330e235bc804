//! How a contestant compares with the baseline, over all puzzles of a group.
//!
//! All that is known of an unsolved run is that a solution would take it the timeout or longer. Leaving such runs
//! out would compare only the easy puzzles. So they turn the speed-up into a bound, and in the tests they lose to
//! any solved run. The unit is the puzzle, since the isomorphs of one are not independent.

use std::collections::BTreeMap;

use unica_jobs::stats::paired::{sign_test, signed_rank_test};
use unica_jobs::stats::{bootstrap, mean, median};

use super::Conditions;
use super::groups::{Repeats, time};
use crate::experiment::sets::rng_for;

/// The baseline's and the contestant's repeats of each instance.
pub(super) type Pair<'a> = [&'a [&'a Repeats<'a>]; 2];

/// The geometric mean of the baseline's time over the contestant's.
#[derive(Clone, Copy, Default)]
pub(super) enum SpeedUp {
    /// Both solved every instance. The 95% interval comes from resampling the puzzles.
    Measured { factor: f64, interval: Option<[f64; 2]> },
    /// Only the baseline left instances unsolved.
    AtLeast(f64),
    /// Only the contestant left instances unsolved.
    AtMost(f64),
    /// Both left instances unsolved, so the true figure could be any. A batch has none either.
    #[default]
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Tests {
    /// The puzzles on which the contestant is faster, and those on which it is slower.
    pub wins: usize,
    pub losses: usize,
    /// The p-values of the sign test and of the signed-rank test.
    pub p: [f64; 2],
    /// The same, corrected for all the comparisons of the race.
    pub corrected: [f64; 2],
}

/// Gives each puzzle the logarithm of the baseline's time over the contestant's, as a mean over its isomorphs.
fn log_ratios([baseline, contestant]: Pair, time: impl Fn(&Repeats) -> f64) -> Vec<f64> {
    let mut by_puzzle: BTreeMap<usize, Vec<f64>> = BTreeMap::new();
    for (base, own) in baseline.iter().zip(contestant) {
        by_puzzle.entry(base[0].puzzle).or_default().push(time(base).ln() - time(own).ln());
    }
    by_puzzle.values().filter_map(|logs| mean(logs)).collect()
}

impl SpeedUp {
    pub fn of(pair: Pair, &Conditions { timeout, seed, .. }: &Conditions) -> SpeedUp {
        let at_least = |repeats: &Repeats| median(repeats.iter().map(|row| row.seconds.unwrap_or(timeout)));
        let logs = log_ratios(pair, |repeats| at_least(repeats).unwrap_or(timeout));
        let Some(factor) = mean(&logs).map(f64::exp) else { return SpeedUp::Unknown };
        match pair.map(|runs| runs.iter().all(|repeats| time(repeats).known().is_some())) {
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

impl Tests {
    /// An unsolved run counts as twice the timeout on either side, so the two sides stay exchangeable if they are
    /// equally fast. One puzzle is too few for a test.
    pub fn of(pair: Pair, timeout: f64) -> Option<Tests> {
        let logs = log_ratios(pair, |repeats| time(repeats).known().unwrap_or(2.0 * timeout));
        let [wins, losses] = [1.0, -1.0].map(|sign| logs.iter().filter(|&&log| sign * log > 0.0).count());
        let p = [sign_test(wins, losses), signed_rank_test(&logs)];
        (logs.len() > 1).then_some(Tests { wins, losses, p, corrected: p })
    }
}
