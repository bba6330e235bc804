//! Checks one certificate from end to end, in a folder or in a bundle.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use unica_model::puzzle::{Clock, Placement, Status};
use unica_model::words::counted;

use super::audit::{Audit, AuditError};
use super::bundle::{Entry, Evidence};
use super::certificate::{LARGEST_JSON, require_modest};
use super::refutation::{Refutation, Text};
use super::{
    CLAIM_FILE, Certificate, DRAT_FILE, FORMULA_FILE, LRAT_FILE, Rejection, Timed, TreeError, lrat, rup, walk,
};

/// A claim that is true, and the size of the refutation that it rests on.
#[derive(Debug)]
pub struct Checked {
    /// From a tree, it has at most two of the solutions.
    pub certificate: Certificate,
    /// The number of solutions, unless it is only proved that there are several.
    pub count: Option<u64>,
    pub clauses: u64,
    /// A tree has a lemma for each leaf.
    pub lemmas: u64,
}

pub fn verify(folder: &Path, clock: &Clock) -> Result<Checked, Rejection> {
    let refute = |refutation: &Refutation| {
        // An outside checker may be handed either proof, so each that is there must hold.
        let [has_drat, has_lrat] =
            [DRAT_FILE, LRAT_FILE].map(|file| folder.join(file).symlink_metadata().is_ok());
        let mut sizes = (0, 0);
        if has_drat || !has_lrat {
            let (formula, proof) = (&mut open(folder, FORMULA_FILE)?, &mut open(folder, DRAT_FILE)?);
            sizes = refutation.check::<rup::Database>(Text(FORMULA_FILE, formula), Text(DRAT_FILE, proof))?;
        }
        if has_lrat {
            let (formula, proof) = (&mut open(folder, FORMULA_FILE)?, &mut open(folder, LRAT_FILE)?);
            sizes =
                refutation.check::<lrat::Database>(Text(FORMULA_FILE, formula), Text(LRAT_FILE, proof))?;
        }
        Ok(sizes)
    };
    let checked = read_claim(folder, clock).and_then(|claim| check(claim, CLAIM_FILE, clock, refute));
    checked.map_err(|rejection| rejection.unless_stopped(clock))
}

/// Checks one line of a bundle.
pub fn verify_entry(line: &[u8], clock: &Clock) -> Result<Checked, Rejection> {
    let checked = Entry::from_line(line).and_then(|Entry { claim, evidence }| match evidence {
        Evidence::Tree { splits, count } => check_tree(claim, &splits, count, clock),
        Evidence::Drat { formula, proof } => check(claim, Entry::CLAIM, clock, |refutation| {
            let (formula, proof) = (&mut formula.as_bytes(), &mut proof.as_bytes());
            refutation.check::<rup::Database>(Text("its formula", formula), Text("its proof", proof))
        }),
    });
    checked.map_err(|rejection| rejection.unless_stopped(clock))
}

/// `part` is the name of the claim in a rejection. `refute` gives the numbers of clauses and lemmas.
fn check(
    certificate: Certificate,
    part: &'static str,
    clock: &Clock,
    refute: impl FnOnce(&Refutation) -> Result<(u64, u64), Rejection>,
) -> Result<Checked, Rejection> {
    let listed = certificate.solutions.len() as u64;
    let count = check_status(&certificate, listed).map_err(|cause| Rejection::unsound(part, cause))?;
    check_solutions(&certificate).map_err(|cause| Rejection::unsound(part, cause))?;
    let audit = Audit::new(&certificate, clock).map_err(|error| match error {
        AuditError::TooWide(_) => Rejection::too_large(part, error),
        _ => Rejection::unsound(part, error),
    })?;
    let (clauses, lemmas) =
        if count.is_some() { refute(&Refutation::new(&certificate, &audit, clock))? } else { (0, 0) };
    Ok(Checked { certificate, count, clauses, lemmas })
}

fn check_tree(
    mut certificate: Certificate,
    splits: &[Placement],
    claimed: Option<u64>,
    clock: &Clock,
) -> Result<Checked, Rejection> {
    let (limit, mut leaves) = (if certificate.is_exact { u64::MAX } else { 2 }, 0);
    let found = walk(&certificate.puzzle, splits, limit, clock, |_, solution| {
        leaves += 1;
        if certificate.solutions.len() < 2 {
            certificate.solutions.extend(solution);
        }
    });
    let found = found.map_err(|error| match error {
        TreeError::TooDeep => Rejection::too_large("its splits", error),
        _ => Rejection::unsound("its splits", error),
    })?;
    if let Some(claimed) = claimed.filter(|&claimed| claimed != found) {
        return Err(Rejection::unsound(
            Entry::CLAIM,
            format!("its count is {claimed}, and its tree has {found}"),
        ));
    }
    let count = check_status(&certificate, found).map_err(|cause| Rejection::unsound(Entry::CLAIM, cause))?;
    Ok(Checked { certificate, count, clauses: 0, lemmas: leaves })
}

/// Refuses a pipe or a device, which could block or never end.
fn open(folder: &Path, file: &'static str) -> Result<File, Rejection> {
    let path = folder.join(file);
    if !path.metadata().map_err(|error| Rejection::unsound(file, error))?.is_file() {
        return Err(Rejection::unsound(file, "it is not a regular file"));
    }
    File::open(path).map_err(|error| Rejection::unsound(file, error))
}

fn read_claim(folder: &Path, clock: &Clock) -> Result<Certificate, Rejection> {
    let mut json = Vec::new();
    let read = Timed(open(folder, CLAIM_FILE)?, clock).take(LARGEST_JSON as u64).read_to_end(&mut json);
    read.map_err(|error| Rejection::unsound(CLAIM_FILE, error))?;
    require_modest(&json).map_err(|cause| Rejection::too_large(CLAIM_FILE, cause))?;
    Certificate::from_json(&json, clock).map_err(|error| Rejection::unsound(CLAIM_FILE, error))
}

/// Holds the status to the number of solutions that are `shown`. Returns that number if the claim is that there
/// is no other.
fn check_status(certificate: &Certificate, shown: u64) -> Result<Option<u64>, String> {
    let Certificate { puzzle, status, is_exact, .. } = certificate;
    let needed = match status {
        Status::Unique => 1,
        Status::Multiple if *is_exact => shown.max(2),
        Status::Multiple => 2,
        _ => 0,
    };
    if shown != needed {
        Err(format!("{status} takes {}, and it shows {shown}", counted(needed, "solution")))
    } else if puzzle.is_contradictory() != (*status == Status::Contradictory) {
        let clashing = if puzzle.is_contradictory() { "some" } else { "no" };
        Err(format!("the status is {status}, but {clashing} givens clash"))
    } else {
        Ok(certificate.needs_refutation().then_some(shown))
    }
}

fn check_solutions(Certificate { puzzle, solutions, .. }: &Certificate) -> Result<(), String> {
    let mut seen = HashSet::new();
    for (number, solution) in (1..).zip(solutions) {
        if !puzzle.is_solved_by(solution) {
            return Err(format!("solution {number} does not solve the puzzle"));
        } else if !seen.insert(solution) {
            return Err(format!("solution {number} and an earlier one are the same"));
        }
    }
    Ok(())
}
