//! Which fields of a report are not what their own run took, because it did not finish or was one of a batch.

use unica_model::puzzle::Counter;

/// The outcomes and statuses of a run that did not finish.
const UNFINISHED: [&str; 9] = [
    "timeout",
    "timed-out",
    "stalled",
    "node-limit",
    "unsupported",
    "failed",
    "wrong",
    "unknown",
    "unsolved",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    Measured,
    /// The true value is unknown and higher. An empty time is higher than all others.
    Censored,
    /// The time is the mean of a batch, and says nothing of how times are distributed.
    BatchMean,
}

/// What a column measures.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Time,
    /// A count that would have grown if the run had gone on.
    Work,
    Other,
}

pub(super) struct Censoring {
    /// The column that says how a row's run ended.
    ending: Option<usize>,
    /// The column that says whether a row's run was one of a batch.
    mode: Option<usize>,
    measures: Vec<Measure>,
}

pub(super) fn is_time(column: &str) -> bool {
    matches!(column.to_lowercase().rsplit('_').next(), Some("seconds" | "time" | "ms"))
}

impl Censoring {
    pub fn new(names: &[String]) -> Censoring {
        let place = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let measure = |name: &String| match &*name.to_lowercase() {
            name if is_time(name) => Measure::Time,
            // The variables and clauses of a formula do not depend on how its run ended.
            "variables" | "clauses" => Measure::Other,
            name if name == "solutions" || Counter::NAMES.contains(&name) => Measure::Work,
            _ => Measure::Other,
        };
        Censoring {
            ending: place("outcome").or(place("status")),
            mode: place("mode"),
            measures: names.iter().map(measure).collect(),
        }
    }

    pub fn standing(&self, row: &[String], column: usize) -> Standing {
        let says = |place: Option<usize>, words: &[&str]| {
            place.is_some_and(|place| words.iter().any(|word| word.eq_ignore_ascii_case(row[place].trim())))
        };
        match self.measures[column] {
            Measure::Time if says(self.ending, &UNFINISHED) => Standing::Censored,
            Measure::Time if says(self.mode, &["batch"]) => Standing::BatchMean,
            Measure::Work if says(self.ending, &UNFINISHED) && !row[column].trim().is_empty() => {
                Standing::Censored
            }
            _ => Standing::Measured,
        }
    }
}
