//! What the rows measure, and its median.
//!
//! A run that did not finish gives only bounds. A median is known if it is the same at both ends of all the bounds,
//! so an unsolved run can make a figure unknown but never make it look small.

use unica_jobs::plot::{Reading, Scale};
use unica_jobs::stats::median;
use unica_model::words::listed;

use super::groups::{Instance, Repeats, commonest_ending};
use super::{Outcome, Row};

const INFINITE: f64 = f64::INFINITY;

/// The least and the most that a value can be.
pub(super) type Bounds = [f64; 2];

pub struct Measure {
    /// Its name in manifests, options and the names of files.
    pub name: &'static str,
    pub(super) title: &'static str,
    pub(super) scale: Scale,
    /// It gives `None` if the row does not tell.
    bounds: fn(&Row) -> Option<Bounds>,
}

pub(super) const TIME: Measure = time("time", "time", |row| Some([row.seconds.unwrap_or(INFINITE); 2]));
pub(super) const START_UP: Measure =
    time("startup_seconds", "start-up", |row| Some([row.startup_seconds?; 2]));

pub(super) const PARTS_OF_TIME: [Measure; 4] = [
    // An outside solver's formula is written anew for each solution.
    time("encode_seconds", "time to encode", |row| {
        so_far(row.encode_seconds, is_solved(row) || is_encoded(row) && row.startup_seconds.is_none())
    }),
    time("solve_seconds", "time to solve", |row| Some([row.solve_seconds?; 2])),
    time("cpu_seconds", "CPU time", |row| Some([row.cpu_seconds?; 2])),
    START_UP,
];

pub(super) const COUNTERS: [Measure; 9] = [
    count("nodes", "nodes", |row| work(row.nodes, is_solved(row))),
    count("guesses", "guesses", |row| work(row.guesses, is_solved(row))),
    count("passes", "passes", |row| work(row.passes, is_solved(row))),
    count("peak_nodes", "peak nodes", |row| work(row.peak_nodes, is_solved(row))),
    count("variables", "variables", |row| work(row.variables, is_solved(row) || is_encoded(row))),
    count("clauses", "clauses", |row| work(row.clauses, is_solved(row) || is_encoded(row))),
    count("conflicts", "conflicts", |row| work(row.conflicts, is_solved(row))),
    count("decisions", "decisions", |row| work(row.decisions, is_solved(row))),
    count("propagations", "propagations", |row| work(row.propagations, is_solved(row))),
];

/// This and [`FORCED`] are measures of the puzzle, whoever solves it.
pub(super) const SOLUTIONS: Measure =
    count("solutions", "solutions", |row| work(Some(row.solutions), row.exact));
pub const FORCED: Measure = Measure {
    name: "forced",
    title: "percentage of forced cells",
    scale: Scale::Linear,
    bounds: |row| Some([row.forced_low?, row.forced_high?]),
};

const fn time(name: &'static str, title: &'static str, bounds: fn(&Row) -> Option<Bounds>) -> Measure {
    Measure { name, title, scale: Scale::Times, bounds }
}

const fn count(name: &'static str, title: &'static str, bounds: fn(&Row) -> Option<Bounds>) -> Measure {
    Measure { name, title, scale: Scale::Counts, bounds }
}

fn is_solved(row: &Row) -> bool {
    row.outcome == Outcome::Solved
}

/// The clauses are counted once the solver has them all.
fn is_encoded(row: &Row) -> bool {
    row.clauses > Some(0)
}

fn so_far(value: Option<f64>, is_final: bool) -> Option<Bounds> {
    value.map(|value| [value, if is_final { value } else { INFINITE }])
}

fn work(count: Option<u64>, is_final: bool) -> Option<Bounds> {
    so_far(count.map(|count| count as f64), is_final)
}

fn median_bounds(all: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    let (lows, highs): (Vec<f64>, Vec<f64>) = all.map(|[low, high]| (low, high)).unzip();
    Some([median(lows)?, median(highs)?])
}

fn reading<'a>([low, high]: Bounds, rows: impl Iterator<Item = &'a Row>) -> Reading {
    if low == high && low.is_finite() { Reading::Known(low) } else { commonest_ending(rows) }
}

impl Measure {
    fn all() -> impl Iterator<Item = &'static Measure> + Clone {
        [&TIME].into_iter().chain(&PARTS_OF_TIME).chain(&COUNTERS).chain([&SOLUTIONS, &FORCED])
    }

    pub(super) fn named(name: &str) -> Result<&'static Measure, String> {
        // The rows call the time so.
        let wanted = if name == "seconds" { TIME.name } else { name };
        let known = || listed(Measure::all().map(|measure| measure.name));
        Measure::all()
            .find(|measure| measure.name == wanted)
            .ok_or_else(|| format!("{name:?} is not one of {}", known()))
    }

    /// Gives one contestant's median over instances, or `None` if none of its runs tells this measure.
    pub(super) fn median(&self, runs: &[&Repeats]) -> Option<Reading> {
        let rows = runs.iter().flat_map(|repeats| repeats.iter().copied());
        rows.clone().find_map(self.bounds)?;
        // A race that an earlier release began has runs that measured less.
        let has_later_runs = rows.clone().any(|row| row.timeout.is_some());
        // Any other run that tells nothing, where some do, did no such work or was stopped first.
        let of_row = |row: &&Row| match ((self.bounds)(row), is_solved(row), self.scale) {
            (Some(bounds), ..) => bounds,
            (None, ..) if has_later_runs && row.timeout.is_none() => [0.0, INFINITE],
            (None, true, _) => [0.0; 2],
            (None, false, Scale::Times) => [INFINITE; 2],
            (None, false, _) => [0.0, INFINITE],
        };
        let bounds =
            median_bounds(runs.iter().filter_map(|repeats| median_bounds(repeats.iter().map(of_row))))?;
        Some(reading(bounds, rows))
    }

    /// Bounds the median of a measure of the puzzles, by all that any run tells of each.
    pub(super) fn of_puzzles(&self, instances: &[&Instance]) -> Option<Bounds> {
        let tightest = |a: Bounds, b: Bounds| [a[0].max(b[0]), a[1].min(b[1])];
        median_bounds(
            instances.iter().filter_map(|instance| instance.rows().filter_map(self.bounds).reduce(tightest)),
        )
    }

    pub(super) fn median_of_puzzles(&self, instances: &[&Instance]) -> Option<Reading> {
        Some(reading(self.of_puzzles(instances)?, instances.iter().flat_map(|instance| instance.rows())))
    }
}
