//! Which fields of a report are only lower bounds, because the run of their row did not finish.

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
    measures: Vec<Measure>,
}

impl Censoring {
    pub fn new(names: &[String]) -> Censoring {
        let place = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let measure = |name: &String| {
            let name = name.to_lowercase();
            match name.rsplit('_').next() {
                Some("seconds" | "time" | "ms") => Measure::Time,
                // The variables and clauses of a formula do not depend on how its run ended.
                _ if name == "variables" || name == "clauses" => Measure::Other,
                _ if name == "solutions" || Counter::NAMES.contains(&&*name) => Measure::Work,
                _ => Measure::Other,
            }
        };
        Censoring {
            ending: place("outcome").or(place("status")),
            measures: names.iter().map(measure).collect(),
        }
    }

    /// Whether the true value of this field is unknown and higher. An empty time is higher than all others.
    pub fn applies(&self, row: &[String], column: usize) -> bool {
        let is_measured = match self.measures[column] {
            Measure::Time => true,
            Measure::Work => !row[column].trim().is_empty(),
            Measure::Other => false,
        };
        let is_unfinished =
            |ending: usize| UNFINISHED.iter().any(|word| word.eq_ignore_ascii_case(row[ending].trim()));
        is_measured && self.ending.is_some_and(is_unfinished)
    }
}
