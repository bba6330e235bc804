//! `unica experiment`

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::draft::write_whole;
use super::input::Input;
use super::options::Common;
use super::output::{Output, write_failure};
use super::shard::{Assignment, EXPERIMENT_FILE, Shards, Work};
use super::{Exit, Failure, console};
use crate::experiment::{self, ExperimentError, Overrides, Progress, ShardResults, Share, Venue};
use crate::format::read::Options;
use crate::puzzle::Puzzle;
use crate::words::{counted, grouped};

/// Run the study that a manifest describes, and write its tables, plots and a report
#[derive(clap::Args)]
#[command(after_help = "\
A race of engines is timed on one thread, and if it was stopped it goes on from where it was.

Example:
  unica experiment experiments/engines.toml --puzzles collection.txt --first 200 -o my-results")]
pub(super) struct Args {
    manifest: PathBuf,
    /// A file of puzzles to use in place of the manifest's; may be repeated
    #[arg(long, value_name = "FILE")]
    puzzles: Vec<PathBuf>,
    /// Use only so many puzzles of each set
    #[arg(long, value_name = "N")]
    first: Option<NonZeroUsize>,
    /// In place of the manifest's
    #[arg(long)]
    seed: Option<u64>,
    /// Discard an unfinished run
    #[arg(long)]
    restart: bool,
    /// [default: results/NAME, after the manifest]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    if common.shard.is_some() && args.output.is_none() {
        return Err("a shard needs a folder of its own; name one with -o".to_owned().into());
    }
    conduct(args, common, common.shard.map_or(Share::Whole, Share::One))
}

/// Concludes the study of `shards`, whose arguments these are.
pub(super) fn merge(
    args: Args,
    common: &Common,
    shards: &Shards,
    folder: Option<&Path>,
) -> Result<Exit, Failure> {
    let provenance = |work: &Work| match work {
        Work::Experiment { provenance, .. } => provenance.clone(),
        _ => Default::default(),
    };
    let share = Share::Merged {
        provenances: shards.works().map(provenance).collect(),
        results: shards.lines().collect::<Result<_, _>>()?,
    };
    conduct(Args { output: folder.map(Path::to_owned), restart: false, ..args }, common, share)
}

fn keep(
    ShardResults { total, provenance, results }: ShardResults,
    folder: &Path,
    common: &Common,
) -> Result<(), Failure> {
    let file = folder.join(EXPERIMENT_FILE);
    write_whole(&file, &results).map_err(|error| write_failure(&file.display().to_string(), error))?;
    let assignment = common.shard.map(|shard| Assignment { shard, file });
    assignment
        .map_or(Ok(()), |assignment| assignment.seal(common, None, Work::Experiment { total, provenance }))
}

fn conduct(args: Args, common: &Common, share: Share) -> Result<Exit, Failure> {
    let first = args.first.map(NonZeroUsize::get);
    let puzzles = args
        .puzzles
        .iter()
        .map(|path| read_set(path, first.unwrap_or(usize::MAX), common))
        .collect::<Result<_, _>>()?;
    let overrides = Overrides {
        puzzles,
        first,
        seed: args.seed,
        timeout: common.timeout.map(|timeout| timeout.as_secs_f64()),
    };
    let failure = |error: ExperimentError| match error {
        ExperimentError::Manifest { .. } => format!("{}, {error}", args.manifest.display()),
        _ => error.to_string(),
    };
    let folder = args
        .output
        .clone()
        .unwrap_or_else(|| Path::new("results").join(args.manifest.file_stem().unwrap_or_default()));

    let bar = if common.quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
    bar.set_style(
        ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} runs, {eta} left")
            .expect("the template is valid"),
    );
    let mut told = HashSet::new();
    let progress = &mut |progress: Progress| match progress {
        Progress::Started { done, total } => {
            if done > 0 && !common.quiet {
                console::remark(&format!("Going on after {} of {}.", grouped(done), counted(total, "run")));
            }
            bar.set_length(total);
            bar.set_position(done);
            bar.reset_eta();
        }
        Progress::Ran(runs) => bar.inc(runs),
        Progress::Failed(cause) if told.len() < 10 && told.insert(cause.to_owned()) => {
            bar.suspend(|| console::error(cause))
        }
        Progress::Failed(_) => {}
    };
    let venue = Venue { folder: &folder, restart: args.restart, threads: common.threads(), share, progress };
    let keep = |part| keep(part, &folder, common).map_err(Failure::into_message);
    let conclusion = experiment::run(&args.manifest, overrides, venue, keep);
    bar.finish_and_clear();
    let Some(conclusion) = conclusion.map_err(failure)? else { return Ok(Exit::Done) };

    let mut output = Output::standard()?;
    let printed =
        output.write(if output.is_terminal() { &conclusion.text } else { &conclusion.csv }.as_bytes());
    if conclusion.has_dispute {
        console::error(&conclusion.verdict);
    } else if !common.quiet {
        let report = folder.join("report.html");
        console::remark(format!("{} The report is {}.", conclusion.verdict, report.display()).trim_start());
    }
    let exits = [(conclusion.has_dispute, Exit::Disagreement), (conclusion.has_failure, Exit::BadInput)];
    Ok(exits
        .into_iter()
        .find(|&(applies, _)| applies)
        .map_or(Exit::Done, |(_, exit)| exit)
        .max(printed.map_or_else(Failure::report, |()| Exit::Done)))
}

fn read_set(path: &Path, most: usize, common: &Common) -> Result<(String, Vec<Puzzle>), Failure> {
    let mut input = Input::open(
        &[path.into()],
        Options { boxes: common.boxes, variants: common.variants.clone(), ..Options::default() },
        common.quiet,
    )?;
    let mut puzzles = Vec::new();
    while puzzles.len() < most
        && let Some(batch) = input.next_batch((most - puzzles.len()).min(1024))
    {
        batch.errors.into_iter().next().map_or(Ok(()), Err)?;
        for record in &batch.records {
            puzzles.push(record.puzzle.clone().map_err(|cause| record.locate(&cause))?);
        }
    }
    if puzzles.is_empty() {
        return Err(format!("{} holds no puzzle", path.display()).into());
    }
    Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), puzzles))
}
