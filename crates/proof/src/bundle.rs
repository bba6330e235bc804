//! A bundle: the certificates of many puzzles as JSON Lines, between a header and a line that counts them.

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};
use serde_json::json;
use unica_model::puzzle::{BoxSize, Cell, Grid, Placement, Puzzle, Shape, Spec, Value};

use super::certificate::{
    CertificateError, Heading, LARGEST_JSON, read_solutions, read_status, require_modest,
};
use super::{Certificate, Definition, Rejection};

const FORMAT: &str = "unica-bundle";
const VERSION: u32 = 1;
/// In this base a split of a 9x9 grid takes two bytes.
const RADIX: u32 = 36;
const LONGEST_HEADER: u64 = 1 << 10;

pub const HEADER: &str = "{\"format\":\"unica-bundle\",\"version\":1}\n";
/// The line of a record that got no certificate. It keeps the later ones in their places.
pub const MISSING: &str = "{\"missing\":true}\n";
const TRAILER_START: &str = "{\"records\":";

/// Gives the last line of a bundle with so many records.
pub fn trailer(records: u64) -> String {
    format!("{TRAILER_START}{records}}}\n")
}

/// One certificate, which is well formed but may be false.
pub struct Entry {
    /// With a tree it lists no solutions, since the tree leads to them.
    pub claim: Certificate,
    pub evidence: Evidence,
}

pub enum Evidence {
    Tree {
        splits: Vec<Placement>,
        /// There is a count just if the claim is exact.
        count: Option<u64>,
    },
    /// The texts that a folder has as files. They are empty if the claim needs no refutation.
    Drat { formula: String, proof: String },
}

/// An entry as JSON. An unknown field is an error, since a reader might take it to have been checked.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spec: Option<Spec>,
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    splits: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drat: Option<StoredDrat>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredDrat {
    solutions: Vec<String>,
    definitions: Vec<Definition>,
    formula: String,
    proof: String,
}

impl Entry {
    /// The name of an entry's claim in a rejection.
    pub(super) const CLAIM: &str = "its claim";

    pub fn into_line(self) -> Vec<u8> {
        let Certificate { id, puzzle, status, solutions, is_exact, definitions } = self.claim;
        let (shape, mut stored) =
            (puzzle.shape(), Stored { id, status: status.to_string(), ..Stored::default() });
        if puzzle.fits_a_line() {
            stored.puzzle = Some(puzzle.givens().to_string());
        } else {
            stored.spec = Some(Spec::of(&puzzle));
        }
        match self.evidence {
            Evidence::Tree { splits, count } => {
                (stored.count, stored.splits) = (count, Some(write_splits(shape, &splits)));
            }
            Evidence::Drat { formula, proof } => {
                stored.count = is_exact.then_some(solutions.len() as u64);
                let solutions = solutions.iter().map(|solution| shape.line(solution)).collect();
                stored.drat = Some(StoredDrat { solutions, definitions, formula, proof });
            }
        }
        let mut line = serde_json::to_vec(&stored).expect("all keys are strings");
        line.push(b'\n');
        line
    }

    pub fn from_line(line: &[u8]) -> Result<Entry, Rejection> {
        if line.trim_ascii() == MISSING.trim_ascii().as_bytes() {
            return Err(Rejection::unsound("it is missing", "`prove` made no certificate for this record"));
        }
        require_modest(line).map_err(|cause| Rejection::too_large("its line", cause))?;
        let stored = serde_json::from_slice(line).map_err(|error| Rejection::unsound("its line", error))?;
        Entry::from_stored(stored).map_err(|error| Rejection::unsound(Entry::CLAIM, error))
    }

    fn from_stored(
        Stored { id, puzzle, spec, status, count, splits, drat }: Stored,
    ) -> Result<Entry, CertificateError> {
        let puzzle = match (puzzle, spec) {
            (Some(line), None) => with_usual_boxes(&line).ok_or(CertificateError::NotAPuzzle)?,
            (None, Some(spec)) => spec.to_puzzle()?,
            _ => return Err(CertificateError::OneOf("puzzle", "spec")),
        };
        let (status, is_exact) = (read_status(&status)?, count.is_some());
        let mut claim =
            Certificate { id, puzzle, status, solutions: Vec::new(), is_exact, definitions: Vec::new() };
        let shape = claim.puzzle.shape();
        let evidence = match (splits, drat) {
            (Some(splits), None) => Evidence::Tree { splits: read_splits(shape, &splits)?, count },
            (None, Some(StoredDrat { solutions, definitions, formula, proof })) => {
                if count.is_some_and(|count| count != solutions.len() as u64) {
                    return Err(CertificateError::Miscounted);
                }
                (claim.solutions, claim.definitions) = (read_solutions(shape, &solutions)?, definitions);
                Evidence::Drat { formula, proof }
            }
            _ => return Err(CertificateError::OneOf("splits", "drat")),
        };
        Ok(Entry { claim, evidence })
    }
}

fn with_usual_boxes(line: &str) -> Option<Puzzle> {
    let shape = Shape::with_boxes(BoxSize::default_for(line.len().isqrt())?);
    Puzzle::new(shape, Grid::from_line(line)?).ok()
}

/// Each split is written with as many digits as the shape's highest variable has.
fn width(shape: &Shape) -> u32 {
    ((shape.cell_count() * shape.size()) as u32).ilog(RADIX) + 1
}

fn write_splits(shape: &Shape, splits: &[Placement]) -> String {
    let digits = |&Placement { cell, value }: &Placement| {
        let variable = (cell.index() * shape.size() + value.index() + 1) as u32;
        (0..width(shape))
            .rev()
            .filter_map(move |place| char::from_digit(variable / RADIX.pow(place) % RADIX, RADIX))
    };
    splits.iter().flat_map(digits).collect()
}

fn read_splits(shape: &Shape, text: &str) -> Result<Vec<Placement>, CertificateError> {
    let (width, size) = (width(shape) as usize, shape.size());
    let read = |digits: &[u8]| {
        let index = usize::from_str_radix(str::from_utf8(digits).ok()?, RADIX).ok()?.checked_sub(1)?;
        let value = Value::new((index % size) as u8 + 1)?;
        (digits.len() == width && index / size < shape.cell_count())
            .then(|| Cell::at(index / size).holding(value))
    };
    let splits = (1..).zip(text.as_bytes().chunks(width));
    splits.map(|(number, digits)| read(digits).ok_or(CertificateError::NotAVariable(number))).collect()
}

/// Gives the lines of a bundle's entries, and sees to it that they are all there.
pub struct Reader<R> {
    input: R,
    /// The number of entries so far.
    pub records: u64,
}

impl<R: BufRead> Reader<R> {
    /// Reads the header.
    pub fn new(mut input: R) -> Result<Reader<R>, String> {
        let mut header = Vec::new();
        (&mut input)
            .take(LONGEST_HEADER)
            .read_until(b'\n', &mut header)
            .map_err(|error| error.to_string())?;
        match serde_json::from_slice(&header) {
            Ok(Heading { format, version: VERSION }) if format == FORMAT => Ok(Reader { input, records: 0 }),
            Ok(Heading { format, version }) if format == FORMAT => {
                Err(format!("the bundle has version {version}, and this release reads version {VERSION}"))
            }
            _ => Err("it does not start like a bundle".to_owned()),
        }
    }

    /// Gives the next entry, or `None` at the end of a whole bundle. It must not be called after that, or after an error.
    pub fn next_entry(&mut self) -> Result<Option<Vec<u8>>, String> {
        let cut_short =
            "it lacks its last line, so it is cut short, or `prove` could not read all of its input";
        let line = self.next_line()?.ok_or(cut_short)?;
        if !line.starts_with(TRAILER_START.as_bytes()) {
            self.records += 1;
            Ok(Some(line))
        } else if serde_json::from_slice(&line).ok() != Some(json!({"records": self.records})) {
            Err(format!("it has {} entries, and its last line says otherwise", self.records))
        } else if self.next_line()?.is_some() {
            Err("it goes on after its last line".to_owned())
        } else if self.records == 0 {
            Err("it holds no certificate".to_owned())
        } else {
            Ok(None)
        }
    }

    /// Reads the next line that is not empty.
    fn next_line(&mut self) -> Result<Option<Vec<u8>>, String> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            match (&mut self.input).take(LARGEST_JSON as u64).read_until(b'\n', &mut line) {
                Ok(0) => return Ok(None),
                Ok(LARGEST_JSON) => return Err(format!("entry {} is over 64 MB long", self.records + 1)),
                Ok(_) => {}
                Err(error) => return Err(error.to_string()),
            }
        }
        Ok(Some(line))
    }
}
