//! `expand`: one entry of a bundle as a folder, with a formula and a proof for an outside checker.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::puzzle::{Clock, Status};
use unica_model::words::counted;
use unica_proof::bundle::{Entry, Evidence};
use unica_proof::{Certificate, FORMULA_FILE, MOST_SOLUTIONS, verify_entry};
use unica_solve::sat::dimacs;
use varisat::{CnfFormula, ExtendFormula, Lit};

use super::writing::{write_file, write_folder};
use super::{ProofFormat, ProveError, refute_by_tree};
use crate::command::Command;
use crate::run::{Context, Exit};
use crate::verify::{bundle, refusal_of};

pub const COMMAND: Command = Command::new::<Options>(
    "expand",
    "Write one certificate of a bundle as CNF and a proof, for an outside checker",
    "Example:\n  unica expand proofs.jsonl 7 --proof lrat -o seventh",
    run,
);

crate::options! {
    pub struct Options {
        /// A file that `unica prove --bundle` wrote
        #[option(positional, value = "BUNDLE")]
        bundle: PathBuf,
        /// The number of the record, from 1
        #[option(positional, value = "N")]
        number: NonZeroU64,
        /// The new folder of the certificate
        #[option(short = 'o', value = "DIR")]
        output: PathBuf,
        /// The format of the proof
        #[option(value = "FORMAT", default = "drat")]
        proof: ProofFormat,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let options: Options = context.options()?;
    let (status, folder) = (expand(&options, &context.budget().start())?, options.output.display());
    context.console.remark(&if options.output.join(FORMULA_FILE).exists() {
        format!("{folder} proves that the puzzle is {status}.")
    } else {
        format!("{folder} lists two solutions, which need no formula and no proof.")
    });
    Ok(Exit::Done)
}

/// Gives the status that the entry proves. An error leaves nothing new.
pub fn expand(Options { bundle, number, output, proof }: &Options, clock: &Clock) -> Result<Status, Refusal> {
    if output.exists() && !output.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Refusal::Usage(format!("{} is already there; choose a new folder", output.display())));
    }
    let (line, name) = (find(bundle, number.get(), clock)?, bundle::entry_name(bundle, number.get()));
    let count = verify_entry(&line, clock).map_err(|rejection| refusal_of(&name, &rejection))?.count;
    if count > Some(MOST_SOLUTIONS as u64) {
        return Err(ProveError::TooManySolutions(MOST_SOLUTIONS as u64).into_refusal(output));
    }
    let entry = Entry::from_line(&line).map_err(|rejection| refusal_of(&name, &rejection))?;
    write_folder(output, *proof, clock, |draft, drat| unfold(entry, &draft.join(FORMULA_FILE), drat, clock))
        .map_err(|error| error.into_refusal(output))
}

fn find(path: &Path, number: u64, clock: &Clock) -> Result<Vec<u8>, Refusal> {
    let (mut reader, name) = (bundle::open(path)?, path.display());
    while let Some(line) =
        reader.next_entry().map_err(|cause| Refusal::Rejected(format!("{name} is rejected: {cause}")))?
    {
        clock.check().map_err(|stop| Refusal::Stopped { work: "the search for the entry", stop })?;
        if reader.records == number {
            return Ok(line);
        }
    }
    Err(Refusal::Usage(format!(
        "{name} has {}, so there is no number {number}",
        counted(reader.records, "certificate")
    )))
}

fn unfold(
    Entry { claim, evidence }: Entry,
    formula_file: &Path,
    drat: &mut dyn Write,
    clock: &Clock,
) -> Result<(Certificate, CnfFormula), ProveError> {
    match evidence {
        Evidence::Tree { splits, .. } => {
            let (claim, formula) = refute_by_tree(claim, &splits, clock, drat)?;
            if claim.needs_refutation() {
                write_file(formula_file, clock, |file| formula.write_dimacs(file))?;
            }
            Ok((claim, formula.clauses))
        }
        Evidence::Drat { .. } if !claim.needs_refutation() => Ok((claim, CnfFormula::new())),
        Evidence::Drat { formula: text, proof } => {
            let (shape, mut formula) = (claim.puzzle.shape(), CnfFormula::new());
            formula.set_var_count(shape.cell_count() * shape.size() + claim.definitions.len());
            for clause in dimacs::read_clauses(&text).map_err(io::Error::other)? {
                formula.add_clause(&Vec::from_iter(clause.literals.into_iter().map(Lit::from_dimacs)));
            }
            write_file(formula_file, clock, |file| file.write_all(text.as_bytes()))?;
            drat.write_all(proof.as_bytes())?;
            Ok((claim, formula))
        }
    }
}
