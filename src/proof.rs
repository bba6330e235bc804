//! Certificates.

use std::path::Path;

use unica_jobs::job::Limits;
use unica_jobs::verify::Accepted;
use unica_proof::{Checked, Fault};

use crate::{Budget, Grid, Puzzle, Refusal, Status};

/// A claim that [`verify`] has found to be true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certificate {
    /// The puzzle that the claim is about. Compare it with the one that you mean.
    pub puzzle: Puzzle,
    /// The verdict that is proved.
    pub status: Status,
    /// The solution of a unique puzzle, or two of a puzzle with several.
    pub solutions: Vec<Grid>,
    /// The number of clauses that are refuted.
    pub clauses: u64,
    /// The number of lemmas in the refutation.
    pub lemmas: u64,
}

/// Writes the certificate of a puzzle's verdict into a new `folder`, and gives that verdict. A certificate of
/// the same puzzle that is there already is checked and kept.
///
/// ```
/// let (puzzle, budget) = ("1.....1..3.....2".parse()?, unica::Budget::default());
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path().join("certificate");
/// assert_eq!(unica::prove(&puzzle, &folder, &budget)?, unica::Status::Unique);
/// assert_eq!(unica::verify(&folder, &budget)?.puzzle, puzzle);
///
/// std::fs::write(folder.join("formula.cnf"), "p cnf 1 2\n1 0\n-1 0\n")?;
/// assert!(matches!(unica::verify(&folder, &budget), Err(unica::Refusal::Rejected(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn prove(puzzle: &Puzzle, folder: impl AsRef<Path>, budget: &Budget) -> Result<Status, Refusal> {
    let folder = folder.as_ref();
    unica_jobs::prove::prove(puzzle, None, folder, &budget.start())
        .map_err(|error| error.into_refusal(folder))
}

/// Checks the one certificate in `folder`, and trusts nothing in it.
pub fn verify(folder: impl AsRef<Path>, budget: &Budget) -> Result<Certificate, Refusal> {
    let clock = budget.start();
    let Checked { certificate, clauses, lemmas } =
        unica_proof::verify(folder.as_ref(), &clock).map_err(|rejection| match rejection.fault {
            Fault::Stopped(stop) => Refusal::Stopped { work: "the checker", stop },
            Fault::Unsound | Fault::TooLarge => Refusal::Rejected(rejection.to_string()),
        })?;
    Ok(Certificate {
        puzzle: certificate.puzzle,
        status: certificate.status,
        solutions: certificate.solutions,
        clauses,
        lemmas,
    })
}

/// Checks a folder of numbered certificates as the command `unica verify` does. It is refused if one of them is
/// rejected, missing or unfinished. `budget` holds for each.
///
/// ```
/// let (puzzle, budget) = ("1.....1..3.....2".parse()?, unica::Budget::default());
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// unica::prove(&puzzle, folder.join("1"), &budget)?;
/// assert_eq!(unica::verify_all(folder, &budget)?.len(), 1);
///
/// unica::prove(&puzzle, folder.join("3"), &budget)?;
/// assert!(unica::verify_all(folder, &budget).unwrap_err().to_string().contains("no certificate for 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify_all(folder: impl AsRef<Path>, budget: &Budget) -> Result<Vec<Certificate>, Refusal> {
    let (limits, mut all) = (Limits { budget: budget.clone(), ..Limits::default() }, Vec::new());
    unica_jobs::verify::for_each(folder.as_ref(), &limits, |record, accepted| {
        let puzzle = record
            .puzzle
            .map_err(|cause| Refusal::Rejected(format!("{} is rejected: {cause}", record.source)))?;
        if let Some(Accepted { status, solutions, clauses, lemmas }) = accepted {
            all.push(Certificate { puzzle, status, solutions, clauses, lemmas });
        }
        Ok(())
    })?;
    Ok(all)
}
