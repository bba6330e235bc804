//! One run of one contestant on one puzzle.

use serde::{Deserialize, Serialize};

use super::keys::Task;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Row {
    pub set: String,
    pub puzzle: usize,
    pub isomorph: u32,
    pub givens: usize,
    pub repeat: u32,
    pub contestant: String,
    pub engine: String,
    pub encoding: Option<String>,
    pub strategy: Option<String>,
    pub order: Option<String>,
    pub mode: Mode,
    pub task: Task,
    pub outcome: Outcome,
    /// The time is there only if the outcome is `solved`.
    pub seconds: Option<f64>,
    pub status: String,
    pub solutions: u64,
    pub exact: bool,
    /// The first solution is hashed, so that rows can be compared without holding the puzzle.
    pub solution_hash: Option<String>,
    pub rules_level: Option<String>,
    pub nodes: Option<u64>,
    pub guesses: Option<u64>,
    pub passes: Option<u64>,
    pub peak_nodes: Option<u64>,
    pub variables: Option<u64>,
    pub clauses: Option<u64>,
    pub conflicts: Option<u64>,
    pub decisions: Option<u64>,
    /// The agreement is known only when all runs are done.
    pub agree: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    Single,
    Batch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Outcome {
    /// The contestant did what the task asks.
    Solved,
    Timeout,
    Stalled,
    NodeLimit,
    Unsupported,
    Failed,
    /// The contestant gave a grid that is no solution.
    Wrong,
}

impl Row {
    /// Gives the counts in the order of [`unica_model::puzzle::Counter::NAMES`].
    pub fn counts(&self) -> [Option<u64>; 8] {
        [
            self.nodes,
            self.guesses,
            self.passes,
            self.peak_nodes,
            self.variables,
            self.clauses,
            self.conflicts,
            self.decisions,
        ]
    }
}

pub(super) fn to_csv(rows: &[Row], with_header: bool) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(with_header).from_writer(Vec::new());
    let written =
        rows.iter().try_for_each(|row| writer.serialize(row)).ok().and_then(|()| writer.into_inner().ok());
    String::from_utf8_lossy(&written.expect("rows are written to memory")).into_owned()
}
