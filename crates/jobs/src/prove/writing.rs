//! Writes one certificate as a folder, which gets its name only when the checker has accepted it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use unica_model::puzzle::{Clock, Puzzle, Status};
use unica_proof::{
    CLAIM_FILE, Certificate, DRAT_FILE, FILES, FORMULA_FILE, Fault, LRAT_FILE, Rejection, Timed, verify,
};
use unica_solve::sat::Trimmed;
use unica_solve::scratch::Scratch;
use varisat::CnfFormula;

use super::{ProofFormat, ProveError, Prover};

/// The extension of a certificate's folder while it is written.
pub(super) const UNFINISHED: &str = "partial";

impl Prover {
    /// Makes `folder` with the certificate in it, unless it holds that already. An error leaves nothing new.
    /// The one `clock` is for encoding, solving, writing and checking together.
    pub fn certify(
        &self,
        puzzle: &Puzzle,
        id: Option<&str>,
        folder: &Path,
        clock: &Clock,
    ) -> Result<Status, ProveError> {
        if folder.exists() {
            return match verify(folder, clock) {
                Ok(earlier)
                    if earlier.certificate.puzzle == *puzzle
                        && self.would_write(&earlier.certificate, folder) =>
                {
                    Ok(earlier.certificate.status)
                }
                Err(Rejection { fault: Fault::Stopped(stop), .. }) => Err(stop.into()),
                _ => Err(ProveError::Taken(folder.to_owned())),
            };
        }
        write_folder(folder, self.format, clock, |draft, drat| {
            let (claim, formula) = self.refute(puzzle, id, clock, drat)?;
            if claim.needs_refutation() {
                write_file(&draft.join(FORMULA_FILE), clock, |file| formula.write_dimacs(file))?;
            }
            Ok((claim, formula.clauses))
        })
    }

    /// Whether the certificate in `folder` is of the kind that is asked for.
    fn would_write(&self, earlier: &Certificate, folder: &Path) -> bool {
        let proof = if self.format == ProofFormat::Lrat { LRAT_FILE } else { DRAT_FILE };
        (earlier.is_exact || !self.counts) && (!earlier.needs_refutation() || folder.join(proof).exists())
    }
}

/// `refute` gives a claim and its formula. If the claim needs a refutation, it writes the formula into the draft
/// of the folder, and DRAT to the stream.
pub(super) fn write_folder(
    folder: &Path,
    format: ProofFormat,
    clock: &Clock,
    refute: impl FnOnce(&Path, &mut dyn Write) -> Result<(Certificate, CnfFormula), ProveError>,
) -> Result<Status, ProveError> {
    let draft = start_draft(folder)?;
    let write = || {
        let drat = draft.path().join(DRAT_FILE);
        let (claim, formula) = refute(draft.path(), &mut File::create(&drat)?)?;
        if claim.needs_refutation() && format == ProofFormat::Lrat {
            let trimmed = Trimmed::new(&formula, &fs::read(&drat)?, clock)?;
            write_file(&draft.path().join(LRAT_FILE), clock, |file| trimmed.write_lrat(file))?;
        }
        if !claim.needs_refutation() || format == ProofFormat::Lrat {
            fs::remove_file(drat)?;
        }
        Ok(write_file(&draft.path().join(CLAIM_FILE), clock, |file| claim.write_json(file))?)
    };
    write().map_err(|error: ProveError| error.unless_stopped(clock))?;
    let status = verify(draft.path(), clock)?.certificate.status;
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
            if !FILES.iter().any(|own| name == *own) {
                return Err(ProveError::Taken(draft));
            }
        }
        fs::remove_dir_all(&draft)?;
    }
    Ok(Scratch::at(draft)?)
}

pub(super) fn write_file(
    path: &Path,
    clock: &Clock,
    write: impl FnOnce(&mut BufWriter<Timed<File>>) -> io::Result<()>,
) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 16, Timed(File::create(path)?, clock));
    write(&mut file)?;
    file.flush()
}
