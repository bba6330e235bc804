//! `certificate.json`: a puzzle, and what is claimed about it.

use std::io::{self, BufReader, Write};

use serde::{Deserialize, Serialize};
use unica_model::puzzle::{Clock, Grid, Puzzle, Shape, Spec, SpecError, Status};

use super::Timed;
use super::definition::Definition;

pub const CLAIM_FILE: &str = "certificate.json";
pub const FORMULA_FILE: &str = "formula.cnf";
pub const DRAT_FILE: &str = "proof.drat";
pub const LRAT_FILE: &str = "proof.lrat";
/// All the files that a certificate's folder may have.
pub const FILES: [&str; 4] = [CLAIM_FILE, FORMULA_FILE, DRAT_FILE, LRAT_FILE];
/// The most solutions that a certificate may list. Each takes a long blocking clause, which slows every lemma.
pub const MOST_SOLUTIONS: usize = 20_000;

const FORMAT: &str = "unica-certificate";
/// Version 2 adds `exact` and three kinds of definition. A certificate without those is written as version 1.
const VERSION: u32 = 2;
pub(super) const LARGEST_JSON: usize = 64 << 20;
/// An entry of a list takes 2 bytes in the file, and up to 100 in memory.
const MOST_ENTRIES: usize = 4_000_000;

/// A claim, which is well formed but may be false.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub id: Option<String>,
    pub puzzle: Puzzle,
    pub status: Status,
    pub solutions: Vec<Grid>,
    /// Whether it claims that a puzzle with several solutions has no more than it shows.
    pub is_exact: bool,
    pub definitions: Vec<Definition>,
}

/// A certificate as JSON. An unknown field is an error, since a reader might take it to have been checked.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: String,
    version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    puzzle: String,
    status: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    exact: bool,
    solutions: Vec<String>,
    spec: Spec,
    #[serde(default)]
    definitions: Vec<Definition>,
}

/// The heading is read first, so that a later version is not reported as damage.
#[derive(Deserialize)]
pub(super) struct Heading {
    pub format: String,
    pub version: u32,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum CertificateError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("its format is not \"{FORMAT}\"")]
    Foreign,
    #[error("it has format version {0}, and this release reads versions 1 and {VERSION}")]
    Version(u32),
    #[error("version 1 has no field `exact`, and no branches, diagrams or implied sums")]
    TooEarly,
    #[error("spec: {0}")]
    Spec(#[from] SpecError),
    #[error("`puzzle` is not the givens of `spec`")]
    TwoPuzzles,
    #[error("the status is not unique, multiple, contradictory or inconsistent")]
    Status,
    #[error("solution {0} is not a grid of the puzzle's shape")]
    NotAGrid(usize),
    #[error("it lists more than {MOST_SOLUTIONS} solutions")]
    ManySolutions,
    #[error("`count` is not the number of solutions that it lists")]
    Miscounted,
    #[error("it must have either `{0}` or `{1}`")]
    OneOf(&'static str, &'static str),
    #[error("`puzzle` is not a line of givens")]
    NotAPuzzle,
    #[error("split {0} is no variable of the puzzle")]
    NotAVariable(usize),
}

impl Certificate {
    pub fn new(id: Option<&str>, puzzle: &Puzzle, status: Status, solutions: Vec<Grid>) -> Certificate {
        let id = id.map(str::to_owned);
        Certificate {
            id,
            puzzle: puzzle.clone(),
            status,
            solutions,
            is_exact: false,
            definitions: Vec::new(),
        }
    }

    /// Whether it claims that there is no solution beyond those that it shows.
    pub fn needs_refutation(&self) -> bool {
        self.is_exact || self.status != Status::Multiple
    }

    pub fn write_json(&self, target: &mut impl Write) -> io::Result<()> {
        let shape = self.puzzle.shape();
        let stored = Stored {
            format: FORMAT.to_owned(),
            version: if is_of_version_1(self.is_exact, &self.definitions) { 1 } else { VERSION },
            id: self.id.clone(),
            puzzle: shape.line(self.puzzle.givens()),
            status: self.status.to_string(),
            exact: self.is_exact,
            solutions: self.solutions.iter().map(|solution| shape.line(solution)).collect(),
            spec: Spec::of(&self.puzzle),
            definitions: self.definitions.clone(),
        };
        serde_json::to_writer_pretty(&mut *target, &stored)?;
        writeln!(target)
    }

    pub(super) fn from_json(json: &[u8], clock: &Clock) -> Result<Certificate, CertificateError> {
        let timed = || BufReader::new(Timed(json, clock));
        match serde_json::from_reader(timed())? {
            Heading { format, .. } if format != FORMAT => return Err(CertificateError::Foreign),
            Heading { version: 1..=VERSION, .. } => {}
            Heading { version, .. } => return Err(CertificateError::Version(version)),
        }
        let stored: Stored = serde_json::from_reader(timed())?;
        let puzzle = stored.spec.to_puzzle()?;
        if puzzle.shape().line(puzzle.givens()) != stored.puzzle {
            return Err(CertificateError::TwoPuzzles);
        }
        if stored.version == 1 && !is_of_version_1(stored.exact, &stored.definitions) {
            return Err(CertificateError::TooEarly);
        }
        let (status, solutions) =
            (read_status(&stored.status)?, read_solutions(puzzle.shape(), &stored.solutions)?);
        let Stored { id, exact: is_exact, definitions, .. } = stored;
        Ok(Certificate { id, puzzle, status, solutions, is_exact, definitions })
    }
}

fn is_of_version_1(is_exact: bool, definitions: &[Definition]) -> bool {
    !is_exact && definitions.iter().all(Definition::is_of_version_1)
}

/// Refuses JSON that would take too much memory.
pub(super) fn require_modest(json: &[u8]) -> Result<(), &'static str> {
    if json.len() >= LARGEST_JSON {
        Err("it is over 64 MB long")
    } else if json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MOST_ENTRIES {
        Err("it has over 4,000,000 entries")
    } else {
        Ok(())
    }
}

pub(super) fn read_status(name: &str) -> Result<Status, CertificateError> {
    let verdicts = [Status::Unique, Status::Multiple, Status::Contradictory, Status::Inconsistent];
    verdicts.into_iter().find(|status| status.name() == name).ok_or(CertificateError::Status)
}

pub(super) fn read_solutions(shape: &Shape, lines: &[String]) -> Result<Vec<Grid>, CertificateError> {
    if lines.len() > MOST_SOLUTIONS {
        return Err(CertificateError::ManySolutions);
    }
    let read = |(number, line): (usize, &String)| {
        shape.read_line(line).map_err(|_| CertificateError::NotAGrid(number))
    };
    (1..).zip(lines).map(read).collect()
}
