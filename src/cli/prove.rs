//! `unica prove`

use std::path::PathBuf;

use super::options::{Common, Sources};
use super::output::{prepare_folder, write_failure};
use super::pipeline::Pipeline;
use super::{Exit, Failure};
use crate::analysis::prove::{ProveError, prove};
use crate::puzzle::Status;

/// Write a certificate of each puzzle's verdict, which `verify` or any DRAT checker can check
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica prove puzzles.txt -o certificates")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// The folder that gets 1/, 2/ and so on, one for each record
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Keep the certificates that are there already, after checking them, and write the others
    #[arg(long)]
    resume: bool,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let input = args.sources.open(common)?;
    if args.resume {
        std::fs::create_dir_all(&args.output)
            .map_err(|error| write_failure(&args.output.display().to_string(), error))?;
    } else {
        prepare_folder(&args.output)?;
    }
    let run = Pipeline::without_output(common, input).run(|batch, chunk| {
        let numbers = batch.numbers();
        chunk.survey(batch.with(&numbers), |chunk, record, puzzle, number| {
            let folder = args.output.join(number.to_string());
            match prove(puzzle, record.id(), &folder, &common.budget().start()) {
                Ok(status) => return Some(status),
                Err(error @ ProveError::Stopped(_)) => chunk.warn(record, &error.to_string()),
                Err(error @ ProveError::Rejected(_)) => {
                    chunk.report_error(Exit::Disagreement, record, &error.to_string())
                }
                Err(error @ ProveError::Taken(_)) => chunk.fail(record.locate(&error.to_string()).into()),
                Err(ProveError::Io(error)) => chunk.fail(write_failure(&folder.display().to_string(), error)),
            }
            Some(Status::Unknown)
        });
    });
    Ok(run.exit)
}
