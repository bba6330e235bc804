//! From rows to one line for each contestant on each group of puzzles.
//!
//! An instance's time is the median over its repeats. An unsolved run counts as infinite, so it can
//! make a figure unknown but never make it look small.

use std::collections::HashMap;

use unica_jobs::stats::{mean, median, quantile, rounded, sorted};
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::Counter;
use unica_solve::logic::Level;

use super::Race;
use super::row::{Outcome, Row};
use super::speed_up::{SpeedUp, times};
use crate::experiment::sets::Instance;

pub(super) struct Summary {
    /// The lines are ordered by set, then group, then contestant.
    pub lines: Vec<Line>,
    /// The puzzles on which some answers cannot all be true.
    pub disputed: usize,
    /// The runs in which an outside program gave no answer.
    pub failed: usize,
}

pub(super) struct Line {
    pub set: String,
    pub group: Option<usize>,
    pub contestant: String,
    /// There is one time for each instance.
    pub times: Vec<f64>,
    /// The mean time, with twice the timeout for each unsolved run.
    pub par2: f64,
    pub speed_up: SpeedUp,
    /// The instances that both it and the baseline solved.
    compared: usize,
    pub disagreements: usize,
    pub median_solutions: Option<f64>,
    median_counts: [Option<f64>; Counter::NAMES.len()],
    /// The share of the instances that each level solves, if the contestant is the rules.
    pub level_shares: Option<[f64; Level::ALL.len()]>,
}

impl Line {
    pub fn solved(&self) -> usize {
        self.times.iter().filter(|time| time.is_finite()).count()
    }

    /// Gives a quantile of the times, or `None` if it rests on an unsolved instance.
    pub fn quantile(&self, share: f64) -> Option<f64> {
        quantile(&sorted(self.times.clone()), share).filter(|time| time.is_finite())
    }
}

/// Whether the rows about one puzzle and its isomorphs can all be true.
fn agree(rows: &[&mut Row]) -> bool {
    let most = rows.iter().map(|row| row.solutions).max().unwrap_or(0);
    let is_unique = most == 1 && rows.iter().any(|row| row.exact);
    let mut hashes = HashMap::new();
    rows.iter().all(|row| {
        let is_same = |hash| *hashes.entry(row.isomorph).or_insert(hash) == hash;
        (!row.exact || row.solutions == most)
            && row.solution_hash.as_ref().filter(|_| is_unique).is_none_or(is_same)
    })
}

/// Fills the column `agree`, and returns the number of puzzles in dispute.
fn cross_check(rows: &mut [Row]) -> usize {
    let mut by_puzzle: HashMap<(String, usize), Vec<&mut Row>> = HashMap::new();
    rows.iter_mut().for_each(|row| by_puzzle.entry((row.set.clone(), row.puzzle)).or_default().push(row));
    let is_disputed = |rows: &mut Vec<&mut Row>| {
        let agree = agree(rows);
        rows.iter_mut().for_each(|row| row.agree = Some(agree && row.outcome != Outcome::Wrong));
        rows.iter().any(|row| row.agree == Some(false))
    };
    by_puzzle.values_mut().map(is_disputed).filter(|&is_disputed| is_disputed).count()
}

impl Race<'_> {
    pub(super) fn summarise(&self, rows: &mut [Row]) -> Summary {
        let disputed = cross_check(rows);
        let mut runs: HashMap<_, Vec<&Row>> = HashMap::new();
        rows.iter().for_each(|row| {
            runs.entry((&*row.set, &*row.contestant, row.puzzle, row.isomorph)).or_default().push(row)
        });
        let mut lines = Vec::new();
        for (set, group) in self.groups() {
            let of = |label: &str| -> Vec<Vec<&Row>> {
                let repeats = |instance: &Instance| {
                    runs.get(&(&*set.name, label, instance.number, instance.isomorph)).cloned()
                };
                group.iter().filter_map(repeats).collect()
            };
            let baseline = of(&self.contestants[self.baseline].label);
            lines.extend(
                self.contestants.iter().map(|contestant| self.line(group, &of(&contestant.label), &baseline)),
            );
        }
        Summary { lines, disputed, failed: rows.iter().filter(|row| row.outcome == Outcome::Failed).count() }
    }

    /// `runs` has the repeats of each instance of `group`.
    fn line(&self, group: &[Instance], runs: &[Vec<&Row>], baseline: &[Vec<&Row>]) -> Line {
        let [times, base_times] = [runs, baseline].map(|runs| times(runs, f64::INFINITY));
        let (firsts, all) = (runs.iter().map(|repeats| repeats[0]), runs.concat());
        let solved_at = |level: Level| {
            firsts
                .clone()
                .filter(|row| {
                    Level::ALL
                        .iter()
                        .any(|easier| *easier <= level && row.rules_level.as_deref() == Some(easier.name()))
                })
                .count()
        };
        // What an unsolved run had counted is only a lower bound, so the median must not depend on it.
        let median_of = |count: &dyn Fn(&Row) -> Option<u64>, is_final: fn(&Row) -> bool| {
            let least = |row: &Row| count(row).unwrap_or(0) as f64;
            let most =
                median(firsts.clone().map(|row| if is_final(row) { least(row) } else { f64::INFINITY }));
            median(firsts.clone().map(least))
                .filter(|&median| Some(median) == most && firsts.clone().any(|row| count(row).is_some()))
        };
        Line {
            set: all[0].set.clone(),
            group: group[0].group,
            contestant: all[0].contestant.clone(),
            par2: mean(
                &all.iter().map(|row| row.seconds.unwrap_or(2.0 * self.manifest.timeout)).collect::<Vec<_>>(),
            )
            .unwrap_or_default(),
            disagreements: runs
                .iter()
                .filter(|repeats| repeats.iter().any(|row| row.agree == Some(false)))
                .count(),
            median_solutions: median_of(&|row| Some(row.solutions), |row| row.exact),
            median_counts: std::array::from_fn(|counter| {
                median_of(&|row| row.counts()[counter], |row| row.outcome == Outcome::Solved)
            }),
            level_shares: (all[0].engine == "rules")
                .then(|| Level::ALL.map(|level| solved_at(level) as f64 / runs.len() as f64)),
            speed_up: SpeedUp::of(group, [baseline, runs], self.manifest.timeout, self.manifest.seed),
            compared: times
                .iter()
                .zip(base_times)
                .filter(|(own, base)| own.is_finite() && base.is_finite())
                .count(),
            times,
        }
    }
}

impl Summary {
    pub fn to_csv(&self) -> String {
        let first = "set givens contestant instances solved median p90 par2 speed_up speed_up_low speed_up_high compared disagreements median_solutions";
        let counters = Counter::NAMES.map(|name| format!("median_{name}"));
        let levels = Level::ALL.map(|level| format!("share_{}", level.name().replace('-', "_")));
        let bounds = ["speed_up_at_least", "speed_up_at_most"].map(String::from);
        let table = Table {
            format: TableFormat::Csv,
            names: first.split(' ').map(String::from).chain(counters).chain(levels).chain(bounds).collect(),
        };
        let real = |value: Option<f64>| value.map(|value| Field::Real(rounded(value, 3))).into();
        let rows = self.lines.iter().map(|line| {
            let (factor, interval, bounds) = match line.speed_up {
                SpeedUp::Measured { factor, interval } => (Some(factor), interval, [None, None]),
                SpeedUp::AtLeast(bound) => (None, None, [Some(bound), None]),
                SpeedUp::AtMost(bound) => (None, None, [None, Some(bound)]),
                SpeedUp::Unknown => (None, None, [None, None]),
            };
            let fields = [
                (*line.set).into(),
                line.group.into(),
                (*line.contestant).into(),
                line.times.len().into(),
                line.solved().into(),
                real(line.quantile(0.5)),
                real(line.quantile(0.9)),
                real(Some(line.par2)),
                real(factor),
                real(interval.map(|[low, _]| low)),
                real(interval.map(|[_, high]| high)),
                line.compared.into(),
                line.disagreements.into(),
            ];
            let medians = [line.median_solutions]
                .into_iter()
                .chain(line.median_counts)
                .map(|median| median.map(Field::Real).into());
            fields
                .into_iter()
                .chain(medians)
                .chain(
                    (0..Level::ALL.len())
                        .map(move |level| real(line.level_shares.map(|shares| shares[level]))),
                )
                .chain(bounds.map(real))
        });
        String::from_utf8_lossy(&[table.header(), table.rows(rows)].concat()).into_owned()
    }
}
