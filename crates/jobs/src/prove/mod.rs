//! Writes the certificate of one puzzle, and has the checker accept it before it gets its name.

pub(crate) mod inventory;
pub mod job;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::puzzle::{Clock, Effort, Grid, Puzzle, Shape, Status, Stop};
use unica_model::words::grouped;
use unica_proof::{
    CLAIM_FILE, Certificate, Definition, FORMULA_FILE, Fault, PROOF_FILE, Rejection, Timed, verify,
};
use unica_solve::sat::{Encoding, Meaning, Session, Variables, Varisat, model_or_proof};
use unica_solve::scratch::Scratch;
use varisat::{CnfFormula, Lit};

use crate::exchange::Formula;
use crate::reconcile::status_of;

/// The extension of a certificate's folder while it is written.
const UNFINISHED: &str = "partial";
/// A formula of this size takes about 1 GB in the solver.
const MOST_CLAUSES: usize = 8_000_000;

#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    #[error("the proof {0}, so there is no certificate")]
    Stopped(#[from] Stop),
    #[error("the formula has over {} clauses", grouped(MOST_CLAUSES as u64))]
    TooManyClauses,
    #[error("the proof is too large for the checker ({0})")]
    TooLarge(Rejection),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the checker rejects the SAT solver's certificate: {0}")]
    Rejected(Rejection),
    #[error("{} is there already, and is no certificate of this puzzle", .0.display())]
    Taken(PathBuf),
}

impl From<Rejection> for ProveError {
    fn from(rejection: Rejection) -> ProveError {
        match rejection.fault {
            Fault::Unsound => ProveError::Rejected(rejection),
            Fault::TooLarge => ProveError::TooLarge(rejection),
            Fault::Stopped(stop) => ProveError::Stopped(stop),
        }
    }
}

impl ProveError {
    /// `folder` is that of the certificate.
    pub fn into_refusal(self, folder: &Path) -> Refusal {
        match self {
            ProveError::Stopped(stop) => Refusal::Stopped { work: "the proof", stop },
            ProveError::TooManyClauses | ProveError::TooLarge(_) => Refusal::Unsupported(self.to_string()),
            ProveError::Io(error) => Refusal::unwritable(folder.display(), error),
            ProveError::Rejected(_) => Refusal::Disputed(self.to_string()),
            ProveError::Taken(_) => Refusal::usage(self),
        }
    }
}

/// Makes `folder` with the certificate in it, unless it holds one already. An error leaves nothing new.
/// The one `clock` is for encoding, solving, writing and checking together.
pub fn prove(puzzle: &Puzzle, id: Option<&str>, folder: &Path, clock: &Clock) -> Result<Status, ProveError> {
    if folder.exists() {
        return match verify(folder, clock) {
            Ok(earlier) if earlier.certificate.puzzle == *puzzle => Ok(earlier.certificate.status),
            Err(Rejection { fault: Fault::Stopped(stop), .. }) => Err(stop.into()),
            _ => Err(ProveError::Taken(folder.to_owned())),
        };
    }
    let draft = start_draft(folder)?;
    let status = write(puzzle, id, draft.path(), clock).map_err(|error| match (error, clock.check()) {
        // The clock stops the solver and the writers through their files.
        (ProveError::Io(_), Err(stop)) => stop.into(),
        (error, _) => error,
    })?;
    verify(draft.path(), clock)?;
    draft.keep_as(folder)?;
    Ok(status)
}

/// Clears away a draft that a killed run has left, and nothing else that has its name.
fn start_draft(folder: &Path) -> Result<Scratch, ProveError> {
    let mut name = folder.file_name().unwrap_or_default().to_owned();
    name.push(format!(".{UNFINISHED}"));
    let draft = folder.with_file_name(name);
    if draft.exists() {
        for entry in draft.read_dir()? {
            let name = entry?.file_name();
            if ![CLAIM_FILE, FORMULA_FILE, PROOF_FILE].iter().any(|own| name == *own) {
                return Err(ProveError::Taken(draft));
            }
        }
        fs::remove_dir_all(&draft)?;
    }
    Ok(Scratch::at(draft)?)
}

fn write(puzzle: &Puzzle, id: Option<&str>, folder: &Path, clock: &Clock) -> Result<Status, ProveError> {
    // The whole formula comes first, so that one past the limit never reaches a solver.
    let (encoding, mut clauses) = (Encoding { reduce: false, ..Encoding::default() }, CnfFormula::new());
    let variables = encoding.encode_while(puzzle, &mut clauses, |clauses| {
        clock.check()?;
        if clauses.len() > MOST_CLAUSES { Err(ProveError::TooManyClauses) } else { Ok(()) }
    })?;
    let mut solutions = Vec::from_iter(first_solution(puzzle, clock)?);
    let formula = Formula::of_encoded(puzzle, &encoding, (clauses, variables), &solutions);
    match model_or_proof(&formula.clauses, clock, File::create(folder.join(PROOF_FILE))?)? {
        Some(model) => {
            solutions.push(formula.variables.decode(&Grid::empty(puzzle.shape()), &model));
            fs::remove_file(folder.join(PROOF_FILE))?;
        }
        None => write_file(&folder.join(FORMULA_FILE), clock, |file| formula.write_dimacs(file))?,
    }
    let status = status_of(puzzle, solutions.len() as u64, true);
    let mut certificate = Certificate::new(id, puzzle, status, solutions);
    if status != Status::Multiple {
        certificate.definitions = definitions(&formula.variables, puzzle.shape());
    }
    write_file(&folder.join(CLAIM_FILE), clock, |file| certificate.write_json(file))?;
    Ok(status)
}

fn first_solution(puzzle: &Puzzle, clock: &Clock) -> Result<Option<Grid>, Stop> {
    let mut session = Session::new(Varisat::new(clock), puzzle, &Encoding::default(), clock)?;
    session.next_solution(puzzle, &mut Effort::within(clock.clone()))
}

fn write_file(
    path: &Path,
    clock: &Clock,
    write: impl FnOnce(&mut BufWriter<Timed<File>>) -> io::Result<()>,
) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 16, Timed(File::create(path)?, clock));
    write(&mut file)?;
    file.flush()
}

/// The default encoding has no auxiliary variables but those of the rules.
fn definitions(variables: &Variables, shape: &Shape) -> Vec<Definition> {
    let numbers = |literals: &[Lit]| literals.iter().map(|literal| literal.to_dimacs() as i32).collect();
    let define = |(variable, meaning): (i32, &Meaning)| match meaning {
        Meaning::Any(inputs) => Definition::Any { variable, of: numbers(inputs) },
        Meaning::All(inputs) => Definition::All { variable, of: numbers(inputs) },
        Meaning::Sum { cells, total } => Definition::Sum {
            variable,
            cells: cells.iter().map(|&cell| shape.cell_name(cell)).collect(),
            total: *total,
        },
    };
    (variables.placements().len() as i32 + 1..).zip(&variables.meanings).map(define).collect()
}

#[cfg(test)]
mod tests;
