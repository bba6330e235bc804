//! Checks one certificate's folder from end to end.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use unica_model::puzzle::{Clock, Status, Stop};
use unica_model::words::counted;

use super::audit::{Audit, AuditError};
use super::rup::Database;
use super::text::{Line, Lines};
use super::{CLAIM_FILE, Certificate, FORMULA_FILE, PROOF_FILE, Timed};

const LARGEST_CLAIM: u64 = 64 << 20;
/// An entry of a list takes 2 bytes in the file, and up to 100 in memory.
const MOST_ENTRIES: usize = 4_000_000;
/// The most literals kept at once, for each cell and value: 24 MB for 9x9. This bounds the work
/// for each line too, so the time grows no faster than the file.
const ROOM_PER_PLACEMENT: usize = 1 << 13;
/// The room for any shape: 768 MB.
const LARGEST_ROOM: usize = 3 << 26;

/// A claim that is true, and the size of the refutation that it rests on.
#[derive(Debug)]
pub struct Checked {
    pub certificate: Certificate,
    pub clauses: u64,
    pub lemmas: u64,
}

/// The first step at which a certificate fails.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct Rejection {
    file: &'static str,
    line: Option<u64>,
    cause: String,
    pub fault: Fault,
}

/// Whether a rejection says anything about the certificate's truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The certificate is damaged or false.
    Unsound,
    /// The certificate is past a limit of the checker.
    TooLarge,
    Stopped(Stop),
}

fn rejection(file: &'static str, cause: impl ToString) -> Rejection {
    Rejection { file, line: None, cause: cause.to_string(), fault: Fault::Unsound }
}

fn too_large(file: &'static str, cause: impl ToString) -> Rejection {
    Rejection { fault: Fault::TooLarge, ..rejection(file, cause) }
}

pub fn verify(folder: &Path, clock: &Clock) -> Result<Checked, Rejection> {
    // Any step fails once the time is over, and then its own cause means nothing.
    check(folder, clock).map_err(|rejection| match clock.check() {
        Ok(()) => rejection,
        Err(stop) => {
            Rejection { cause: format!("the check {stop}"), fault: Fault::Stopped(stop), ..rejection }
        }
    })
}

fn check(folder: &Path, clock: &Clock) -> Result<Checked, Rejection> {
    let certificate = read_claim(folder, clock)?;
    check_solutions(&certificate).map_err(|cause| rejection(CLAIM_FILE, cause))?;
    let audit = Audit::new(&certificate, clock).map_err(|error| match error {
        AuditError::TooWide(_) => too_large(CLAIM_FILE, error),
        _ => rejection(CLAIM_FILE, error),
    })?;
    if certificate.status == Status::Multiple {
        return Ok(Checked { certificate, clauses: 0, lemmas: 0 });
    }
    let shape = certificate.puzzle.shape();
    let room = LARGEST_ROOM.min(ROOM_PER_PLACEMENT * shape.cell_count() * shape.size());
    let mut refutation = Refutation { folder, clock, room, database: Database::new(audit.variables), audit };
    let (clauses, lemmas) = (refutation.load_formula()?, refutation.check_proof()?);
    Ok(Checked { certificate, clauses, lemmas })
}

/// Refuses a pipe or a device, which could block or never end.
fn open(folder: &Path, file: &'static str) -> Result<File, Rejection> {
    let path = folder.join(file);
    if !path.metadata().map_err(|error| rejection(file, error))?.is_file() {
        return Err(rejection(file, "it is not a regular file"));
    }
    File::open(path).map_err(|error| rejection(file, error))
}

fn read_claim(folder: &Path, clock: &Clock) -> Result<Certificate, Rejection> {
    let mut json = Vec::new();
    let read = Timed(open(folder, CLAIM_FILE)?, clock).take(LARGEST_CLAIM).read_to_end(&mut json);
    if read.map_err(|error| rejection(CLAIM_FILE, error))? as u64 == LARGEST_CLAIM {
        return Err(too_large(CLAIM_FILE, "it is over 64 MB long"));
    } else if json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count() > MOST_ENTRIES {
        return Err(too_large(CLAIM_FILE, "it has over 4,000,000 entries"));
    }
    Certificate::from_json(&json, clock).map_err(|error| rejection(CLAIM_FILE, error))
}

/// Checks all of the claim except "there is no other solution".
fn check_solutions(Certificate { puzzle, status, solutions, .. }: &Certificate) -> Result<(), String> {
    let needed = match status {
        Status::Unique => 1,
        Status::Multiple => 2,
        _ => 0,
    };
    if solutions.len() as u64 != needed {
        Err(format!("{status} takes {}, and it lists {}", counted(needed, "solution"), solutions.len()))
    } else if let Some(wrong) = solutions.iter().position(|solution| !puzzle.is_solved_by(solution)) {
        Err(format!("solution {} does not solve the puzzle", wrong + 1))
    } else if needed == 2 && solutions[0] == solutions[1] {
        Err("the two solutions are the same".to_owned())
    } else if puzzle.is_contradictory() != (*status == Status::Contradictory) {
        Err(format!(
            "the status is {status}, but {} givens clash",
            if puzzle.is_contradictory() { "some" } else { "no" }
        ))
    } else {
        Ok(())
    }
}

struct Refutation<'a> {
    folder: &'a Path,
    clock: &'a Clock,
    audit: Audit<'a>,
    database: Database,
    room: usize,
}

impl Refutation<'_> {
    /// Audits and stores the formula. Returns the number of clauses.
    fn load_formula(&mut self) -> Result<u64, Rejection> {
        let (mut announced, mut found) = (None, 0);
        self.for_each_line(FORMULA_FILE, |audit, database, line| match (line, announced) {
            (Line::Header { variables, .. }, None) if variables != audit.variables as u64 => {
                Err(format!("the header has {variables} variables, and the puzzle has {}", audit.variables))
            }
            (Line::Header { clauses, .. }, None) => {
                announced = Some(clauses);
                Ok(())
            }
            (Line::Clause(clause), Some(_)) if audit.accepts(clause) => {
                database.add(clause);
                found += 1;
                Ok(())
            }
            (Line::Clause(_), Some(_)) => {
                Err("the clause is not a rule of the puzzle, a given or the blocking clause".to_owned())
            }
            _ => Err("a formula is one header and then clauses".to_owned()),
        })?;
        match announced {
            Some(announced) if announced == found => Ok(found),
            Some(announced) => {
                Err(rejection(FORMULA_FILE, format!("it announces {announced} clauses and has {found}")))
            }
            None => Err(rejection(FORMULA_FILE, "it has no header")),
        }
    }

    /// Checks each lemma of the proof. Returns the number of lemmas.
    fn check_proof(&mut self) -> Result<u64, Rejection> {
        let (mut lemmas, mut is_complete) = (0, false);
        self.for_each_line(PROOF_FILE, |_, database, line| {
            match line {
                Line::Clause(lemma) if database.implies(lemma) => {
                    database.add(lemma);
                    lemmas += 1;
                    is_complete |= lemma.is_empty();
                }
                Line::Clause(_) => return Err("the lemma does not follow by unit propagation".to_owned()),
                Line::Deletion(clause) => database.forget(clause),
                Line::Header { .. } => return Err("a proof has no header".to_owned()),
            }
            Ok(())
        })?;
        if is_complete { Ok(lemmas) } else { Err(rejection(PROOF_FILE, "it ends before the empty clause")) }
    }

    fn for_each_line(
        &mut self,
        file: &'static str,
        mut take: impl FnMut(&Audit, &mut Database, Line) -> Result<(), String>,
    ) -> Result<(), Rejection> {
        let mut lines =
            Lines::new(BufReader::new(Timed(open(self.folder, file)?, self.clock)), self.audit.variables);
        let mut take_all = || {
            while let Some(line) = lines.next()? {
                take(&self.audit, &mut self.database, line)?;
                self.clock.check().map_err(|stop| format!("the check {stop}"))?;
                if self.database.size > self.room {
                    return Err("it keeps more clauses than a proof for this shape may".to_owned());
                }
            }
            Ok(())
        };
        take_all().map_err(|cause: String| {
            let fault = if self.database.size > self.room { Fault::TooLarge } else { Fault::Unsound };
            Rejection { file, line: Some(lines.number), cause, fault }
        })
    }
}
