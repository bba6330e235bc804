//! Writes the certificate of one puzzle, and has the checker accept it before it gets its name.

pub mod job;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::puzzle::{Clock, Effort, Grid, Puzzle, Shape, Status, Stop};
use unica_proof::{CLAIM_FILE, Certificate, Definition, FORMULA_FILE, PROOF_FILE, Rejection, verify};
use unica_solve::sat::{Encoding, Meaning, Session, Variables, Varisat, model_or_proof};
use varisat::Lit;

use crate::exchange::Formula;
use crate::reconcile::status_of;

/// The extension of a certificate's folder while it is written.
pub(crate) const UNFINISHED: &str = "partial";

#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    #[error("the SAT solver {0}, so there is no certificate")]
    Stopped(#[from] Stop),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the checker rejects the SAT solver's certificate: {0}")]
    Rejected(#[from] Rejection),
    #[error("{} is there already, and is no certificate of this puzzle", .0.display())]
    Taken(PathBuf),
}

impl ProveError {
    /// `folder` is that of the certificate.
    pub fn into_refusal(self, folder: &Path) -> Refusal {
        match self {
            ProveError::Stopped(stop) => Refusal::Stopped { work: "the SAT solver", stop },
            ProveError::Io(error) => Refusal::unwritable(folder.display(), error),
            ProveError::Rejected(_) => Refusal::Disputed(self.to_string()),
            ProveError::Taken(_) => Refusal::usage(self),
        }
    }
}

/// Makes `folder` with the certificate in it, unless it holds one already. An error leaves nothing new.
pub fn prove(puzzle: &Puzzle, id: Option<&str>, folder: &Path, clock: &Clock) -> Result<Status, ProveError> {
    if folder.exists() {
        let earlier =
            verify(folder, &Clock::default()).ok().filter(|checked| checked.certificate.puzzle == *puzzle);
        return earlier
            .map(|checked| checked.certificate.status)
            .ok_or_else(|| ProveError::Taken(folder.to_owned()));
    }
    let draft = folder.with_extension(UNFINISHED);
    if draft.exists() {
        fs::remove_dir_all(&draft)?;
    }
    fs::create_dir(&draft)?;
    let written = write(puzzle, id, &draft, clock).and_then(|status| {
        verify(&draft, &Clock::default())?;
        fs::rename(&draft, folder)?;
        Ok(status)
    });
    if written.is_err() {
        // The first error is the one to report.
        let _ = fs::remove_dir_all(&draft);
    }
    written
}

fn write(puzzle: &Puzzle, id: Option<&str>, folder: &Path, clock: &Clock) -> Result<Status, ProveError> {
    let mut session = Session::new(Varisat::new(clock), puzzle, &Encoding::default());
    let mut solutions = Vec::from_iter(session.next_solution(puzzle, &mut Effort::within(clock.clone()))?);
    let formula = Formula::new(puzzle, &Encoding { reduce: false, ..Encoding::default() }, &solutions);
    let model = model_or_proof(&formula.clauses, clock, File::create(folder.join(PROOF_FILE))?);
    match model.map_err(|error| clock.check().map_or_else(ProveError::from, |()| error.into()))? {
        Some(model) => {
            solutions.push(formula.variables.decode(&Grid::empty(puzzle.shape()), &model));
            fs::remove_file(folder.join(PROOF_FILE))?;
        }
        None => fs::write(folder.join(FORMULA_FILE), formula.dimacs())?,
    }
    let status = status_of(puzzle, solutions.len() as u64, true);
    let mut certificate = Certificate::new(id, puzzle, status, solutions);
    if status != Status::Multiple {
        certificate.definitions = definitions(&formula.variables, puzzle.shape());
    }
    fs::write(folder.join(CLAIM_FILE), certificate.to_json())?;
    Ok(status)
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
