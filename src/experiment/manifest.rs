//! The TOML file that describes an experiment. Each value knows its place, for messages.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::{ExperimentError, Overrides, at};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 16 << 20;

pub(super) type Word = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Entries {
    #[serde(rename = "version")]
    _version: Option<u32>,
    pub title: Option<String>,
    pub notes: Option<String>,
    #[serde(default)]
    pub task: Task,
    pub limit: Option<Spanned<u64>>,
    timeout: Option<Spanned<f64>>,
    repeats: Option<Spanned<u32>>,
    isomorphs: Option<Spanned<u32>>,
    seed: Option<u64>,
    pub engines: Spanned<Vec<Word>>,
    pub encodings: Option<Spanned<Vec<Word>>>,
    pub strategies: Option<Spanned<Vec<Word>>>,
    pub orders: Option<Spanned<Vec<Word>>>,
    pub node_limit: Option<usize>,
    pub baseline: Option<Word>,
    #[serde(default)]
    pub puzzles: Vec<Spanned<SetEntry>>,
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
pub(super) struct SetEntry {
    pub name: Word,
    pub file: Option<Word>,
    pub grids: Option<Vec<Word>>,
    pub generate: Option<Spanned<u32>>,
    pub kind: Option<Spanned<Kind>>,
    pub givens: Option<Spanned<Vec<usize>>>,
    #[serde(rename = "box")]
    pub boxes: Option<Word>,
    pub first: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Unique,
    Solvable,
    Miscopied,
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
    /// It is a SAT solver.
    Model,
    OneSolution,
    AllSolutions,
}

pub(super) struct Manifest {
    pub text: String,
    pub name: String,
    /// Paths in the manifest start here.
    pub folder: PathBuf,
    pub entries: Entries,
    pub timeout: f64,
    pub repeats: u32,
    pub isomorphs: u32,
    pub seed: u64,
}

fn mistake(text: &str, span: Range<usize>, cause: impl ToString) -> ExperimentError {
    let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    ExperimentError::Manifest { line, cause: cause.to_string() }
}

impl Manifest {
    pub fn load(path: &Path, overrides: &Overrides) -> Result<Manifest, ExperimentError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<u32>>,
        }
        let mut text = String::new();
        if File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_string(&mut text))
            .map_err(at(path))? as u64
            == LARGEST_FILE
        {
            return Err(mistake("", 0..0, "the file is over 16 MB, so it is no manifest"));
        }
        let syntax =
            |error: toml::de::Error| mistake(&text, error.span().unwrap_or_default(), error.message());
        let Versioned { version } = toml::from_str(&text).map_err(syntax)?;
        if let Some(other) = version.filter(|version| *version.get_ref() != VERSION) {
            return Err(mistake(&text, other.span(), format!("this release reads version {VERSION}")));
        }
        let entries: Entries = toml::from_str(&text).map_err(syntax)?;
        let within = |number: &Option<Spanned<u32>>, least: u32| match number {
            Some(number) if !(least..=10_000).contains(number.get_ref()) => {
                Err(mistake(&text, number.span(), format!("give a number from {least} to 10000")))
            }
            _ => Ok(number.as_ref().map_or(least, |number| *number.get_ref())),
        };
        if let Some(timeout) =
            entries.timeout.as_ref().filter(|timeout| !(1e-9..=1e9).contains(timeout.get_ref()))
        {
            return Err(mistake(&text, timeout.span(), "give a number of seconds above 0"));
        } else if let Some(limit) =
            entries.limit.as_ref().filter(|limit| *limit.get_ref() == 0 || entries.task != Task::Count)
        {
            return Err(mistake(&text, limit.span(), "a limit is at least 1, and needs task = \"count\""));
        }
        Ok(Manifest {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            folder: path.parent().unwrap_or(path).to_owned(),
            timeout: overrides
                .timeout
                .or(entries.timeout.as_ref().map(|timeout| *timeout.get_ref()))
                .unwrap_or(10.0)
                .min(1e9),
            repeats: within(&entries.repeats, 1)?,
            isomorphs: within(&entries.isomorphs, 0)?,
            seed: overrides.seed.or(entries.seed).unwrap_or(1),
            entries,
            text,
        })
    }

    pub fn mistake<T>(&self, place: &Spanned<T>, cause: impl ToString) -> ExperimentError {
        mistake(&self.text, place.span(), cause)
    }

    /// Names go into file names and CSV, where only plain ones are safe.
    pub fn plain_name(&self, name: &Word) -> Result<String, ExperimentError> {
        Some(plain(name.get_ref())).filter(|plain| plain == name.get_ref()).ok_or_else(|| {
            self.mistake(
                name,
                "a name has up to 40 letters, digits, - and _, and starts with a letter or a digit",
            )
        })
    }
}

pub(super) fn plain(name: &str) -> String {
    let name = name.trim_start_matches(|c: char| !c.is_alphanumeric());
    let name: String =
        name.chars().map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' }).take(40).collect();
    if name.is_empty() { "unnamed".to_owned() } else { name }
}
