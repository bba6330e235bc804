//! The keys of a race's manifest.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use crate::experiment::ExperimentError;
use crate::experiment::manifest::{Manifest, Word};

pub(super) const NAMES: &[&str] = &[
    "task",
    "limit",
    "repeats",
    "isomorphs",
    "engines",
    "encodings",
    "strategies",
    "orders",
    "node-limit",
    "baseline",
    "puzzles",
    "programs",
];

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Keys {
    #[serde(default)]
    pub task: Task,
    pub limit: Option<Spanned<u64>>,
    repeats: Option<Spanned<u32>>,
    pub engines: Spanned<Vec<Word>>,
    pub encodings: Option<Spanned<Vec<Word>>>,
    pub strategies: Option<Spanned<Vec<Word>>>,
    pub orders: Option<Spanned<Vec<Word>>>,
    pub node_limit: Option<usize>,
    pub baseline: Option<Word>,
    #[serde(default)]
    pub programs: Vec<ProgramEntry>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Task {
    /// Find one solution.
    Solve,
    #[default]
    Uniqueness,
    Count,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProgramEntry {
    pub name: Word,
    pub prints: Prints,
    pub command: Spanned<Vec<String>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Prints {
    /// The program is a SAT solver, and prints a model.
    Model,
    OneSolution,
    AllSolutions,
}

impl Keys {
    pub fn of(manifest: &Manifest) -> Result<Keys, ExperimentError> {
        let keys: Keys = manifest.own_keys()?;
        manifest.count(&keys.repeats, 1)?;
        match keys.limit.as_ref().filter(|limit| *limit.get_ref() == 0 || keys.task != Task::Count) {
            Some(limit) => Err(manifest.mistake(limit, "a limit is at least 1, and needs task = \"count\"")),
            None => Ok(keys),
        }
    }

    pub fn repeats(&self) -> u32 {
        self.repeats.as_ref().map_or(1, |repeats| *repeats.get_ref())
    }
}
