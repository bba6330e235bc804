//! The keys of a race's manifest.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::results::{Entrant, FORCED, Presentation};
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
    "forced-cells",
    "baseline",
    "labels",
    "scatter",
    "by-givens",
    "by-size",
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
    #[serde(default)]
    pub forced_cells: bool,
    baseline: Option<Word>,
    #[serde(default)]
    labels: BTreeMap<Word, String>,
    scatter: Option<Spanned<Vec<String>>>,
    by_givens: Option<Spanned<Vec<String>>>,
    by_size: Option<Spanned<Vec<String>>>,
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
    /// A command whose first line is the program's version.
    pub version: Option<Spanned<Vec<String>>>,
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

    /// Reads the keys that say how the results are shown.
    pub fn presentation(
        &self,
        manifest: &Manifest,
        entrants: Vec<Entrant>,
    ) -> Result<Presentation, ExperimentError> {
        let mut presentation = Presentation::new(entrants);
        if let Some(words) = &self.baseline {
            presentation.set_baseline(words.get_ref()).map_err(|cause| manifest.mistake(words, cause))?;
        }
        if let Some(pair) = &self.scatter {
            presentation.set_scatter(pair.get_ref()).map_err(|cause| manifest.mistake(pair, cause))?;
        }
        for (words, label) in self.labels.iter().sorted_by_key(|(words, _)| words.span().start) {
            presentation.relabel(words.get_ref(), label).map_err(|cause| manifest.mistake(words, cause))?;
        }
        if let Some(names) = &self.by_givens {
            presentation.set_by_givens(names.get_ref()).map_err(|cause| manifest.mistake(names, cause))?;
        }
        if let Some(names) = &self.by_size {
            presentation.set_by_size(names.get_ref()).map_err(|cause| manifest.mistake(names, cause))?;
        }
        let mut lists = self.by_givens.iter().chain(&self.by_size);
        match lists.find(|names| names.get_ref().iter().any(|name| name == FORCED.name)) {
            Some(names) if !self.forced_cells => {
                Err(manifest.mistake(names, "to plot them, set forced-cells = true"))
            }
            _ => Ok(presentation),
        }
    }

    pub fn repeats(&self) -> u32 {
        self.repeats.as_ref().map_or(1, |repeats| *repeats.get_ref())
    }
}
