//! `certificate.json`: a puzzle, and what is claimed about it.

use std::io::{self, BufReader, Write};

use serde::{Deserialize, Serialize};
use unica_model::puzzle::{Clock, Grid, Puzzle, Spec, SpecError, Status};

use super::Timed;
use super::definition::Definition;

pub const CLAIM_FILE: &str = "certificate.json";
pub const FORMULA_FILE: &str = "formula.cnf";
pub const PROOF_FILE: &str = "proof.drat";

const FORMAT: &str = "unica-certificate";
const VERSION: u32 = 1;

/// A claim, which is well formed but may be false.
#[derive(Clone, Debug)]
pub struct Certificate {
    pub id: Option<String>,
    pub puzzle: Puzzle,
    pub status: Status,
    pub solutions: Vec<Grid>,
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
    solutions: Vec<String>,
    spec: Spec,
    #[serde(default)]
    definitions: Vec<Definition>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum CertificateError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("its format is not \"{FORMAT}\"")]
    Foreign,
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("spec: {0}")]
    Spec(#[from] SpecError),
    #[error("`puzzle` is not the givens of `spec`")]
    TwoPuzzles,
    #[error("the status is not unique, multiple, contradictory or inconsistent")]
    Status,
    #[error("solution {0} is not a grid of the puzzle's shape")]
    NotAGrid(usize),
    #[error("it lists more than two solutions")]
    ManySolutions,
}

impl Certificate {
    pub fn new(id: Option<&str>, puzzle: &Puzzle, status: Status, solutions: Vec<Grid>) -> Certificate {
        let id = id.map(str::to_owned);
        Certificate { id, puzzle: puzzle.clone(), status, solutions, definitions: Vec::new() }
    }

    pub fn write_json(&self, target: &mut impl Write) -> io::Result<()> {
        let shape = self.puzzle.shape();
        let stored = Stored {
            format: FORMAT.to_owned(),
            version: VERSION,
            id: self.id.clone(),
            puzzle: shape.line(self.puzzle.givens()),
            status: self.status.to_string(),
            solutions: self.solutions.iter().map(|solution| shape.line(solution)).collect(),
            spec: Spec::of(&self.puzzle),
            definitions: self.definitions.clone(),
        };
        serde_json::to_writer_pretty(&mut *target, &stored)?;
        writeln!(target)
    }

    pub(super) fn from_json(json: &[u8], clock: &Clock) -> Result<Certificate, CertificateError> {
        /// The heading is read first, so that a later version is not reported as damage.
        #[derive(Deserialize)]
        struct Heading {
            format: String,
            version: u32,
        }
        let timed = || BufReader::new(Timed(json, clock));
        match serde_json::from_reader(timed())? {
            Heading { format, .. } if format != FORMAT => return Err(CertificateError::Foreign),
            Heading { version: VERSION, .. } => {}
            Heading { version, .. } => return Err(CertificateError::Version(version)),
        }
        let stored: Stored = serde_json::from_reader(timed())?;
        let puzzle = stored.spec.to_puzzle()?;
        if puzzle.shape().line(puzzle.givens()) != stored.puzzle {
            return Err(CertificateError::TwoPuzzles);
        }
        let status = [Status::Unique, Status::Multiple, Status::Contradictory, Status::Inconsistent]
            .into_iter()
            .find(|status| status.name() == stored.status)
            .ok_or(CertificateError::Status)?;
        if stored.solutions.len() > 2 {
            return Err(CertificateError::ManySolutions);
        }
        let solutions = (1..)
            .zip(&stored.solutions)
            .map(|(number, line)| {
                puzzle.shape().read_line(line).map_err(|_| CertificateError::NotAGrid(number))
            })
            .collect::<Result<_, _>>()?;
        Ok(Certificate { id: stored.id, puzzle, status, solutions, definitions: stored.definitions })
    }
}
