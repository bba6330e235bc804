//! A scale with round ends and its ticks, and the kinds of unsolved runs that stand beyond it.

use itertools::Itertools;
use unica_model::words::{duration, grouped};

use super::Reading;
use super::figure::width_of;
use crate::stats::rounded;

/// The place of 0 on a scale of counts, in powers of ten. Between 0 and 1 that scale is linear.
const ZERO: f64 = -0.7;
/// A place may be off by this much through rounding.
const SLACK: f64 = 1e-9;
const MOST_STEPS: u32 = 9;
/// Shorter times are below what a clock can tell.
const SHORTEST_TIME: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Its ticks are whole numbers.
    Linear,
    /// It is logarithmic, with a place for 0.
    Counts,
    /// It is logarithmic, in seconds.
    Times,
    /// It is logarithmic, with a tick at each value and no others.
    Sizes,
}

#[derive(Clone, Debug)]
pub struct Axis {
    pub(super) title: String,
    scale: Scale,
    /// The places of the two ends. On a logarithmic scale they are powers of ten.
    ends: [f64; 2],
    /// The values that get a tick on a scale of sizes.
    sizes: Vec<f64>,
    pub(super) timeout: Option<f64>,
    /// The names of the strips beyond the scale, from the nearest.
    pub(super) strips: Vec<&'static str>,
}

impl Scale {
    fn place(self, value: f64) -> f64 {
        match self {
            Scale::Linear => value,
            Scale::Counts if value < 1.0 => ZERO * (1.0 - value),
            Scale::Counts | Scale::Sizes => value.log10(),
            Scale::Times => value.max(SHORTEST_TIME).log10(),
        }
    }

    /// Gives round values that hold `least` and `most` between them, and that differ.
    fn round_ends(self, least: f64, most: f64) -> [f64; 2] {
        match self {
            Scale::Linear => [least.floor(), most.ceil().max(least.floor() + 1.0)],
            Scale::Sizes => [least / 1.06, most * 1.06],
            Scale::Counts | Scale::Times => {
                let mut round =
                    round_numbers(&[1.0, 2.0, 5.0]).filter(|&value| self.has(value)).collect_vec();
                round.insert(0, 0.0);
                let below = round.partition_point(|&value| self.place(value) <= self.place(least)).max(1) - 1;
                let above = round.partition_point(|&value| value < most).max(below + 1);
                [round[below], round.get(above).copied().unwrap_or(most)]
            }
        }
    }

    fn has(self, round: f64) -> bool {
        self == Scale::Times || round >= 1.0
    }

    pub(super) fn label(self, value: f64) -> String {
        let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
        match (self, units.into_iter().find(|(size, _)| value >= *size)) {
            (Scale::Times, _) => duration(value),
            (Scale::Counts, Some((size, unit))) => format!("{}{unit}", grouped((value / size) as u64)),
            _ => grouped(value as u64),
        }
    }
}

/// Lists the `factors` times each power of ten, in order, from a nanosecond to beyond any count.
fn round_numbers(factors: &[f64]) -> impl Iterator<Item = f64> {
    (-9..=20).flat_map(|power| factors.iter().map(move |factor| rounded(factor * 10_f64.powi(power), 2)))
}

/// Lists the ways to take all of `ticks`, every second one, every third one and so on.
fn thinned(ticks: &[f64]) -> Vec<Vec<f64>> {
    let ways = (1..=ticks.len()).flat_map(|step| (0..step).map(move |first| (first, step)));
    ways.map(|(first, step)| ticks[first..].iter().copied().step_by(step).collect()).collect()
}

impl Axis {
    pub fn new(title: &str, scale: Scale, readings: impl IntoIterator<Item = Reading>) -> Axis {
        let readings = readings.into_iter().sorted_by(Reading::order).dedup().collect_vec();
        let values = readings.iter().filter_map(|reading| reading.known()).collect_vec();
        let strips = readings.iter().filter_map(|reading| match *reading {
            Reading::Unsolved(word) => Some(word),
            Reading::Known(_) => None,
        });
        let ends = scale.round_ends(*values.first().unwrap_or(&1.0), *values.last().unwrap_or(&1.0));
        Axis {
            title: title.to_owned(),
            scale,
            ends: ends.map(|end| scale.place(end)),
            sizes: if scale == Scale::Sizes { values } else { Vec::new() },
            timeout: None,
            strips: strips.collect(),
        }
    }

    pub fn of_values(title: &str, scale: Scale, values: impl IntoIterator<Item = f64>) -> Axis {
        Axis::new(title, scale, values.into_iter().map(Reading::Known))
    }

    /// Makes a scale of times. If a run timed out, the scale ends with a line at the timeout.
    pub fn of_times(title: &str, timeout: f64, readings: impl IntoIterator<Item = Reading>) -> Axis {
        let readings = Vec::from_iter(readings);
        if !readings.contains(&Reading::TIMEOUT) {
            return Axis::new(title, Scale::Times, readings);
        }
        let longest = readings.iter().filter_map(|reading| reading.known()).fold(timeout, f64::max);
        let axis =
            Axis::new(title, Scale::Times, readings.into_iter().chain([Reading::Known(timeout / 2.0)]));
        let end = Scale::Times.place(longest);
        Axis { ends: [axis.ends[0].min(end - 0.3), end], timeout: Some(timeout), ..axis }
    }

    /// Gives the share of the scale's length that lies below `value`.
    pub(super) fn share(&self, value: f64) -> f64 {
        (self.scale.place(value) - self.ends[0]) / (self.ends[1] - self.ends[0])
    }

    pub(super) fn label(&self, value: f64) -> String {
        self.scale.label(value)
    }

    /// Gives the values at the ends of a logarithmic scale.
    pub(super) fn span(&self) -> [f64; 2] {
        self.ends.map(|end| 10_f64.powf(end))
    }

    fn within(&self, values: impl Iterator<Item = f64>) -> Vec<f64> {
        values.filter(|&value| (-SLACK..=1.0 + SLACK).contains(&self.share(value))).collect()
    }

    /// Lists the ways to choose ticks.
    pub(super) fn tick_choices(&self) -> Vec<Vec<f64>> {
        let [start, end] = self.ends;
        let logarithmic = |factors: &[f64]| {
            let zero = (self.scale == Scale::Counts).then_some(0.0);
            self.within(zero.into_iter().chain(round_numbers(factors).filter(|&value| self.scale.has(value))))
        };
        let multiples =
            |step: f64| (0..=MOST_STEPS).map(move |count| ((start / step).ceil() + f64::from(count)) * step);
        match self.scale {
            Scale::Sizes => thinned(&self.sizes),
            Scale::Linear => round_numbers(&[1.0, 2.0, 5.0])
                .filter(|&step| step >= 1.0 && (end - start) / step <= f64::from(MOST_STEPS))
                .map(|step| self.within(multiples(step)))
                .collect(),
            Scale::Counts | Scale::Times => {
                let mut choices = thinned(&logarithmic(&[1.0]));
                if end - start < 2.0 {
                    choices.extend([logarithmic(&[1.0, 3.0]), logarithmic(&[1.0, 2.0, 5.0])]);
                }
                choices
            }
        }
    }

    /// Gives the width of the widest label that any choice of ticks has.
    pub(super) fn widest_label(&self) -> f64 {
        self.tick_choices().concat().into_iter().map(|value| width_of(&self.label(value))).fold(0.0, f64::max)
    }

    /// Lists the powers of ten on a scale of counts or times, which are ruled whether or not they have labels.
    pub(super) fn decades(&self) -> Vec<f64> {
        self.minor_ticks(0.0)
    }

    /// Lists the small ticks that show a scale of this length to be logarithmic.
    pub(super) fn minor_ticks(&self, length: f64) -> Vec<f64> {
        let is_roomy = length / (self.ends[1] - self.ends[0]) >= 20.0;
        let factors: &[f64] = match self.scale {
            Scale::Linear | Scale::Sizes => &[],
            _ if is_roomy => &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
            _ => &[1.0],
        };
        self.within(round_numbers(factors).filter(|&value| self.scale.has(value)))
    }
}
