//! The TOML file that describes an experiment. Each value knows its place, for messages.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use toml::Spanned;
use unica_jobs::generate::Method;
use unica_model::Refusal;
use unica_model::words::listed;
use unica_solve::program::Program;
use unica_solve::sat::Recipe;

use super::{ExperimentError, Overrides};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 16 << 20;
const COMMON_KEYS: [&str; 6] = ["version", "study", "title", "notes", "seed", "timeout"];

pub(super) type Word = Spanned<String>;

/// The keys that mean the same in every kind of study.
#[derive(Deserialize)]
pub(super) struct Entries {
    pub study: Option<Word>,
    pub title: Option<String>,
    pub notes: Option<String>,
    timeout: Option<Spanned<f64>>,
    isomorphs: Option<Spanned<u32>>,
    seed: Option<u64>,
    #[serde(default)]
    pub puzzles: Vec<Spanned<SetEntry>>,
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
    pub method: Option<Spanned<Method>>,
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

pub(super) struct Manifest {
    pub text: String,
    pub name: String,
    pub path: PathBuf,
    /// Paths in the manifest start here.
    pub folder: PathBuf,
    pub entries: Entries,
    pub timeout: f64,
    pub isomorphs: u32,
    pub seed: u64,
}

fn mistake(text: &str, span: Range<usize>, cause: impl ToString) -> ExperimentError {
    let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
    ExperimentError::Manifest { line, cause: cause.to_string() }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ExperimentError> {
    toml::from_str(text).map_err(|error| mistake(text, error.span().unwrap_or_default(), error.message()))
}

impl Manifest {
    pub fn load(path: &Path, overrides: &Overrides) -> Result<Manifest, ExperimentError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<Spanned<u32>>,
        }
        let unreadable = |error| Refusal::unreadable(path.display(), error);
        let mut file = File::open(path).map_err(unreadable)?.take(LARGEST_FILE);
        let text = unica_model::charset::read_text(&mut file).map_err(unreadable)?;
        if file.limit() == 0 {
            return Err(mistake("", 0..0, "the file is over 16 MB, so it is no manifest"));
        }
        let Versioned { version } = parse(&text)?;
        if let Some(other) = version.filter(|version| *version.get_ref() != VERSION) {
            return Err(mistake(&text, other.span(), format!("this release reads version {VERSION}")));
        }
        let entries: Entries = parse(&text)?;
        if let Some(timeout) =
            entries.timeout.as_ref().filter(|timeout| !(1e-9..=1e9).contains(timeout.get_ref()))
        {
            return Err(mistake(&text, timeout.span(), "give a number of seconds above 0"));
        }
        let manifest = Manifest {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            path: path.to_owned(),
            folder: path.parent().unwrap_or(path).to_owned(),
            timeout: overrides
                .timeout
                .or(entries.timeout.as_ref().map(|timeout| *timeout.get_ref()))
                .unwrap_or(10.0)
                .min(1e9),
            isomorphs: 0,
            seed: overrides.seed.or(entries.seed).unwrap_or(1),
            entries,
            text,
        };
        Ok(Manifest { isomorphs: manifest.count(&manifest.entries.isomorphs, 0)?, ..manifest })
    }

    /// Refuses the first key that is neither common nor one of `own`, which the study of this name takes.
    pub fn require_keys(&self, study: &str, own: &[&str]) -> Result<(), ExperimentError> {
        let (keys, known) = (parse::<BTreeMap<Word, IgnoredAny>>(&self.text)?, [&COMMON_KEYS, own].concat());
        let unknown = keys.keys().filter(|key| !known.contains(&key.get_ref().as_str()));
        match unknown.min_by_key(|key| key.span().start) {
            Some(key) => Err(self
                .mistake(key, format!("unknown field `{key}`; the study {study} takes {}", listed(&known)))),
            None => Ok(()),
        }
    }

    /// Parses the keys of the kind of study. Unknown ones have been refused already.
    pub fn own_keys<T: DeserializeOwned>(&self) -> Result<T, ExperimentError> {
        parse(&self.text)
    }

    /// Reads a number of times, which is `least` if it is left out.
    pub fn count(&self, number: &Option<Spanned<u32>>, least: u32) -> Result<u32, ExperimentError> {
        match number {
            Some(number) if !(least..=10_000).contains(number.get_ref()) => {
                Err(self.mistake(number, format!("give a number from {least} to 10000")))
            }
            _ => Ok(number.as_ref().map_or(least, |number| *number.get_ref())),
        }
    }

    /// The path of a program starts at the manifest's folder.
    pub fn program(&self, command: &Spanned<Vec<String>>) -> Result<Program, ExperimentError> {
        let mut words = command.get_ref().clone();
        if let Some(path) = words.first_mut().filter(|path| path.contains(std::path::is_separator)) {
            *path = Path::new(".").join(&self.folder).join(&path).to_string_lossy().into_owned();
        }
        Program::new(words).map_err(|cause| self.mistake(command, cause))
    }

    /// Loads a built-in recipe, or one whose path starts at the manifest's folder.
    pub fn recipe(&self, name: &str) -> Result<Recipe, String> {
        let is_built_in = Recipe::names().any(|known| known == name);
        Recipe::load(&if is_built_in { name.into() } else { self.folder.join(name) })
            .map_err(|error| format!("{name}: {error}"))
    }

    /// Reads the members of a list, if the manifest has it.
    pub fn each<T>(
        &self,
        list: &Option<Spanned<Vec<Word>>>,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<Vec<T>>, ExperimentError> {
        let Some(list) = list else { return Ok(None) };
        if list.get_ref().is_empty() {
            return Err(self.mistake(list, "the list is empty"));
        }
        let member = |word: &Word| read(word.get_ref()).map_err(|cause| self.mistake(word, cause));
        list.get_ref().iter().map(member).collect::<Result<_, _>>().map(Some)
    }

    /// Gives the text with each absolute path cut down to its last part, since a report is for others to read.
    pub fn text_to_share(&self) -> String {
        let mut values: Vec<toml::Value> = parse(&self.text).into_iter().collect();
        let mut paths = Vec::new();
        while let Some(value) = values.pop() {
            match value {
                toml::Value::Table(table) => values.extend(table.into_iter().map(|(_, value)| value)),
                toml::Value::Array(array) => values.extend(array),
                toml::Value::String(text) => {
                    // A path may be the whole string, or a word of a shell's script or of an option.
                    let words = text.split([' ', '=', '"', '\'', ';', '<', '>']).chain([&*text]);
                    paths.extend(words.filter(|word| Path::new(word).is_absolute()).map(String::from));
                }
                _ => {}
            }
        }
        // A path may be the start of a longer one.
        paths.sort_by_key(|path| std::cmp::Reverse(path.len()));
        let mut text = self.text.clone();
        for path in &paths {
            if let [_root, _, .., last] = Vec::from_iter(Path::new(path))[..] {
                let short = format!("…/{}", last.to_string_lossy());
                text = text.replace(path, &short).replace(&path.replace('\\', "\\\\"), &short);
            }
        }
        text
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
