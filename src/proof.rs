//! Certificates.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::Path;
use std::sync::Arc;

use unica_jobs::job::Limits;
use unica_jobs::options::Settings;
use unica_jobs::prove::{ProofFormat, command, expand};
use unica_jobs::verify::{Accepted, Expected};
use unica_model::puzzle::Record;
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
    /// The solution of a unique puzzle, or at least two of a puzzle with several. The folder of a count has all.
    pub solutions: Vec<Grid>,
    /// The exact number of solutions, unless it is only proved that there are several.
    pub count: Option<u64>,
    /// The number of clauses that are refuted. A bundle's tree of case splits has none.
    pub clauses: u64,
    /// The number of lemmas in the refutation, or of leaves in the tree.
    pub lemmas: u64,
}

/// Writes certificates of any kind, as the commands `unica prove` and `unica expand` do.
///
/// ```
/// use unica::{Budget, ProofFormat, Prover, Puzzle};
///
/// let puzzles: [Puzzle; 2] = ["1.....1..3.....2".parse()?, "................".parse()?];
/// # let scratch = tempfile::tempdir()?;
/// # let (bundle, folder) = (scratch.path().join("proofs.jsonl"), scratch.path().join("second"));
/// Prover::default().counting().bundle(&puzzles, &bundle)?;
/// assert_eq!(unica::verify_against(&bundle, &puzzles, &Budget::default())?[1].count, Some(288));
/// assert!(unica::verify_against(&bundle, &puzzles[..1], &Budget::default()).is_err());
///
/// Prover::default().with_format(ProofFormat::Lrat).expand(&bundle, 2, &folder)?;
/// assert!(folder.join("proof.lrat").exists());
/// assert_eq!(unica::verify(&folder, &Budget::default())?.solutions.len(), 288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prover {
    format: ProofFormat,
    counts: bool,
    limits: Limits,
}

impl Default for Prover {
    fn default() -> Prover {
        Prover { format: ProofFormat::Drat, counts: false, limits: Limits::default() }
    }
}

impl Prover {
    /// Sets the format of the proof in a folder; the default is DRAT.
    pub fn with_format(self, format: ProofFormat) -> Prover {
        Prover { format, ..self }
    }

    /// Has each certificate prove the exact number of solutions.
    pub fn counting(self) -> Prover {
        Prover { counts: true, ..self }
    }

    /// Limits the work on each puzzle.
    pub fn with_budget(self, budget: Budget) -> Prover {
        Prover { limits: Limits { budget, ..self.limits }, ..self }
    }

    /// Sets the number of threads for a bundle; the default is one.
    pub fn with_threads(self, threads: NonZeroUsize) -> Prover {
        Prover { limits: Limits { threads, ..self.limits }, ..self }
    }

    /// Writes the certificate of a puzzle into a new `folder`, and gives its verdict. If that certificate is there
    /// already, it is checked and kept.
    pub fn prove(&self, puzzle: &Puzzle, folder: impl AsRef<Path>) -> Result<Status, Refusal> {
        let (prover, folder) = (unica_jobs::prove::Prover::new(self.format, self.counts), folder.as_ref());
        prover
            .certify(puzzle, None, folder, &self.limits.budget.start())
            .map_err(|error| error.into_refusal(folder))
    }

    /// Writes one file with the certificates of all the puzzles, and gives their verdicts. If a puzzle gets no
    /// certificate, that is an error and nothing is written. It replaces an earlier bundle, and no other file.
    ///
    /// ```
    /// use unica::{Budget, Prover, Puzzle, Refusal};
    ///
    /// let puzzles: [Puzzle; 1] = ["1.....1..3.....2".parse()?];
    /// # let scratch = tempfile::tempdir()?;
    /// # let file = scratch.path().join("proofs.jsonl");
    /// let hasty = Prover::default().with_budget(Budget::default().with_timeout(std::time::Duration::ZERO));
    /// assert!(matches!(hasty.bundle(&puzzles, &file), Err(Refusal::Stopped { .. })) && !file.exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn bundle<'a>(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
        file: impl AsRef<Path>,
    ) -> Result<Vec<Status>, Refusal> {
        let mut settings =
            Settings::default().with("bundle", true).with("count", self.counts).with("columns", "status");
        settings.set("output", [file.as_ref()]);
        let rows = command::rows(&settings, Arc::new(Vec::from_iter(records(puzzles))), &self.limits)?;
        let status = |row| Status::ALL.into_iter().find(|status| rows.json(row, 0) == status.name());
        Ok((0..rows.count()).filter_map(status).collect())
    }

    /// Writes the certificate with this number in `bundle`, from 1, into a new `folder`, and gives its verdict.
    pub fn expand(
        &self,
        bundle: impl AsRef<Path>,
        number: u64,
        folder: impl AsRef<Path>,
    ) -> Result<Status, Refusal> {
        let number =
            NonZeroU64::new(number).ok_or_else(|| Refusal::usage("certificates are numbered from 1"))?;
        let (bundle, output) = (bundle.as_ref().to_owned(), folder.as_ref().to_owned());
        expand::expand(
            &expand::Options { bundle, number, output, proof: self.format },
            &self.limits.budget.start(),
        )
    }
}

fn records<'a>(puzzles: impl IntoIterator<Item = &'a Puzzle>) -> impl Iterator<Item = Record> {
    (1..).zip(puzzles).map(|(index, puzzle)| Record { index, ..Record::alone(Ok(puzzle.clone())) })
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
    Prover::default().with_budget(budget.clone()).prove(puzzle, folder)
}

/// Checks the one certificate in `folder`, and trusts nothing in it.
pub fn verify(folder: impl AsRef<Path>, budget: &Budget) -> Result<Certificate, Refusal> {
    let clock = budget.start();
    let Checked { certificate, count, clauses, lemmas } = unica_proof::verify(folder.as_ref(), &clock)
        .map_err(|rejection| match rejection.fault {
            Fault::Stopped(stop) => Refusal::Stopped { work: "the checker", stop },
            Fault::Unsound | Fault::TooLarge => Refusal::Rejected(rejection.to_string()),
        })?;
    Ok(Certificate {
        puzzle: certificate.puzzle,
        status: certificate.status,
        solutions: certificate.solutions,
        count,
        clauses,
        lemmas,
    })
}

/// Checks a bundle or a folder of numbered certificates as the command `unica verify` does. It is refused if one of them is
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
pub fn verify_all(path: impl AsRef<Path>, budget: &Budget) -> Result<Vec<Certificate>, Refusal> {
    accepted(path.as_ref(), None, budget)
}

/// Works like [`verify_all`], and also refuses unless the certificates are about exactly these puzzles, in order.
pub fn verify_against<'a>(
    path: impl AsRef<Path>,
    puzzles: impl IntoIterator<Item = &'a Puzzle>,
    budget: &Budget,
) -> Result<Vec<Certificate>, Refusal> {
    let records = Vec::from_iter(records(puzzles));
    accepted(path.as_ref(), Some(Expected::new(records.into_iter().map(Ok))), budget)
}

fn accepted(path: &Path, expected: Option<Expected>, budget: &Budget) -> Result<Vec<Certificate>, Refusal> {
    let (limits, mut all) = (Limits { budget: budget.clone(), ..Limits::default() }, Vec::new());
    unica_jobs::verify::for_each(path, expected, &limits, |outcome| {
        outcome.require_accepted()?;
        if let (Ok(puzzle), Some(Accepted { status, solutions, count, clauses, lemmas, .. })) =
            (outcome.record.puzzle, outcome.accepted)
        {
            all.push(Certificate { puzzle, status, solutions, count, clauses, lemmas });
        }
        Ok(())
    })?;
    Ok(all)
}
