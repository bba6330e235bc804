//! `unica solve`

use super::options::{Common, ENGINE_OPTIONS, OneEngine, Sources};
use super::output::Resumable;
use super::pipeline::Pipeline;
use super::{Exit, Failure, check};
use crate::analysis::check::{Checker, Report};
use crate::engine::prime;
use crate::puzzle::Status;

/// Print a solution of each puzzle on a line; the line is empty where none is found
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica solve puzzles.txt -o solutions.txt")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    destination: Resumable,
    #[command(flatten)]
    using: OneEngine,
    /// With the engine prime: print its passes and index matrices, on lines that start with #
    #[arg(long, help_heading = ENGINE_OPTIONS)]
    trace: bool,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    if args.trace && args.using.engine.name != "prime" {
        return Err("--trace needs --engine prime".to_owned().into());
    }
    let checker =
        Checker::new(&[args.using.engine], &args.using.tuning.settings()?)?.with_budget(common.budget());
    let mut input = args.sources.open(common)?;
    if args.destination.is_terminal()
        && !args.trace
        && let Some((record, puzzle)) = input.lone_puzzle()
    {
        return check::show(&record, &puzzle, &checker, &[]);
    }

    let run = Pipeline::new(common, input, &args.destination)?.run(|batch, chunk| {
        let reports = checker.reports(&batch.puzzles());
        for (record, report) in batch.with(&reports) {
            for line in record.puzzle.iter().filter(|_| args.trace).flat_map(prime::trace) {
                chunk.data.extend(format!("# {line}\n").bytes());
            }
            if let Some(solution) = report.and_then(|report| report.verdict.solutions.first()) {
                record.details().symbols.write_line(solution, &mut chunk.data);
            }
            chunk.data.push(b'\n');
        }
        chunk.survey(batch.with(&reports), |chunk, record, _, Report { verdict, .. }| {
            let reason = verdict.reason.as_deref().unwrap_or_default();
            match verdict.status {
                _ if verdict.dispute().is_some() => chunk.report_error(Exit::Disagreement, record, reason),
                Status::Unique => {}
                Status::Multiple => {
                    chunk.warn(record, "there are several solutions, and this is one of them")
                }
                status => chunk.warn(record, &format!("{status}: {reason}")),
            }
            Some(verdict.status)
        });
    });
    Ok(run.exit)
}
