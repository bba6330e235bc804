//! One run of one contestant on one puzzle.

use serde::{Deserialize, Serialize};

use super::keys::Task;

/// New columns go at the end and may be left out, so that the rows of every release can be read.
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
    /// The number that the manifest asked for, if the set was generated with several.
    #[serde(default)]
    pub givens_asked: Option<usize>,
    #[serde(default)]
    pub size: Option<usize>,
    /// A row has it just if it has the measures that follow.
    #[serde(default)]
    pub timeout: Option<f64>,
    #[serde(default)]
    pub propagations: Option<u64>,
    #[serde(default)]
    pub encode_seconds: Option<f64>,
    #[serde(default)]
    pub solve_seconds: Option<f64>,
    #[serde(default)]
    pub cpu_seconds: Option<f64>,
    /// The part of the time that an outside program would have taken with nothing to do.
    #[serde(default)]
    pub startup_seconds: Option<f64>,
    /// The bounds on the share of the empty cells that are the same in every solution.
    #[serde(default)]
    pub forced_low: Option<f64>,
    #[serde(default)]
    pub forced_high: Option<f64>,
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

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Solved => "solved",
            Outcome::Timeout => "timeout",
            Outcome::Stalled => "stalled",
            Outcome::NodeLimit => "node-limit",
            Outcome::Unsupported => "unsupported",
            Outcome::Failed => "failed",
            Outcome::Wrong => "wrong",
        }
    }
}

pub(super) fn to_csv(rows: &[Row], with_header: bool) -> String {
    let mut writer = csv::WriterBuilder::new().has_headers(with_header).from_writer(Vec::new());
    let written =
        rows.iter().try_for_each(|row| writer.serialize(row)).ok().and_then(|()| writer.into_inner().ok());
    String::from_utf8_lossy(&written.expect("rows are written to memory")).into_owned()
}
