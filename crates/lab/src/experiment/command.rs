//! `experiment`: its options, its progress, and its shards.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use unica_jobs::command::Command;
use unica_jobs::options::Arity;
use unica_jobs::run::shard::{Assignment, EXPERIMENT_FILE, Shards, Work};
use unica_jobs::run::{Context, Exit, Input, Output, ProgressBar, write_whole};
use unica_model::Refusal;
use unica_model::puzzle::Puzzle;
use unica_model::words::{counted, grouped};

use super::{Conclusion, Overrides, Progress, ShardResults, Share, Venue};

const MOST_FAILURES_TOLD: usize = 10;

pub const COMMAND: Command = Command::new::<Options>(
    "experiment",
    "Run the study that a manifest describes, and write its tables, plots and a report",
    "\
A race of engines is timed on one thread, and if it was stopped it goes on from where it was.

Example:
  unica experiment experiments/engines.toml --puzzles collection.txt --first 200 -o my-results",
    run,
)
.with_shards();

unica_jobs::options! {
    struct Options {
        /// The TOML file that describes the study
        #[option(positional)]
        manifest: PathBuf,
        /// A file of puzzles to use in place of the manifest's; may be repeated
        #[option(arity = Arity::Repeated, value = "FILE")]
        puzzles: Vec<PathBuf>,
        /// Use only so many puzzles of each set
        #[option(value = "N")]
        first: Option<NonZeroUsize>,
        /// The seed, in place of the manifest's
        seed: Option<u64>,
        /// Discard an unfinished run, or compute a finished shard again
        #[option(incidental)]
        restart: bool,
        /// The folder for the results [default: results/NAME, after the manifest]
        #[option(incidental, short = 'o', value = "DIR")]
        output: Option<PathBuf>,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let options: Options = context.options()?;
    if context.shard.is_some() && options.output.is_none() {
        return Err(Refusal::usage("a shard needs a folder of its own; name one with -o"));
    }
    if options.puzzles.is_empty() && (context.common.r#box.is_some() || !context.common.variant.is_empty()) {
        return Err(Refusal::usage(
            "--box and --variant are about the files of --puzzles, and do not change a manifest's own puzzles; \
            give the set a `box`, or make a file with `unica generate` and pass it with --puzzles",
        ));
    }
    conduct(context, options, context.shard.map_or(Share::Whole, Share::One))
}

/// Concludes the study of `shards`.
pub fn merge(context: &Context, shards: &Shards, folder: Option<&Path>) -> Result<Exit, Refusal> {
    let provenance = |work: &Work| match work {
        Work::Experiment { provenance, .. } => provenance.clone(),
        _ => Default::default(),
    };
    let whole = shards.context(COMMAND.declarations(), context)?;
    let share = Share::Merged {
        provenances: shards.works().map(provenance).collect(),
        results: shards.lines().collect::<Result<_, _>>()?,
    };
    conduct(&whole, Options { output: folder.map(Path::to_owned), ..whole.options()? }, share)
}

fn conduct(context: &Context, options: Options, share: Share) -> Result<Exit, Refusal> {
    let (first, console) = (options.first.map(NonZeroUsize::get), &*context.console);
    let puzzles = options.puzzles.iter().map(|path| read_set(path, first.unwrap_or(usize::MAX), context));
    let timeout = context.common.timeout.map(|timeout| timeout.as_secs_f64());
    let overrides = Overrides {
        puzzles: puzzles.collect::<Result<_, _>>()?,
        files: options.puzzles,
        first,
        seed: options.seed,
        timeout,
    };
    let folder = options
        .output
        .unwrap_or_else(|| Path::new("results").join(options.manifest.file_stem().unwrap_or_default()));

    let (bar, mut told, mut runs) = (ProgressBar::new(console), HashSet::new(), (0, 0));
    let progress = &mut |progress: Progress| {
        match progress {
            Progress::Started { done, total } => {
                if done > 0 {
                    console.remark(&format!(
                        "Going on after {} of {}.",
                        grouped(done),
                        counted(total, "run")
                    ));
                }
                runs = (done, total);
            }
            Progress::Ran(more) => runs.0 += more,
            Progress::AlreadyComplete => {
                return console.remark("The shard is complete already; --restart computes it again.");
            }
            Progress::Failed(cause) if told.len() < MOST_FAILURES_TOLD && told.insert(cause.to_owned()) => {
                console.error(cause)
            }
            Progress::Failed(_) => {}
        }
        bar.count(runs.0, runs.1, "run");
    };
    let venue =
        Venue { folder: &folder, restart: options.restart, threads: context.threads, share, progress };
    let conclusion = super::run(&options.manifest, overrides, venue, |part| keep(part, &folder, context));
    drop(bar);
    conclusion?.map_or(Ok(Exit::Done), |conclusion| tell(&conclusion, &folder, context))
}

fn keep(
    ShardResults { total, provenance, results }: ShardResults,
    folder: &Path,
    context: &Context,
) -> Result<(), Refusal> {
    let file = folder.join(EXPERIMENT_FILE);
    write_whole(&file, &results)?;
    let Some(shard) = context.shard else { return Ok(()) };
    Assignment { shard, file }.seal(context, None, Work::Experiment { total, provenance })
}

pub(super) fn tell(conclusion: &Conclusion, folder: &Path, context: &Context) -> Result<Exit, Refusal> {
    let (mut output, console) = (Output::create(None, &[], context)?, &*context.console);
    let table = if output.is_terminal() { &conclusion.text } else { &conclusion.csv };
    let exit = output.write(table.as_bytes()).map_or_else(|refusal| console.report(refusal), |()| Exit::Done);
    conclusion.remarks.iter().for_each(|remark| console.warn(remark));
    if conclusion.has_dispute {
        return Err(Refusal::Disputed(conclusion.verdict.clone()));
    }
    console.remark(
        format!("{} The report is {}.", conclusion.verdict, folder.join("report.html").display())
            .trim_start(),
    );
    Ok(if conclusion.has_failure { Exit::BadInput } else { exit })
}

fn read_set(path: &Path, most: usize, context: &Context) -> Result<(String, Vec<Puzzle>), Refusal> {
    let (mut input, mut puzzles) =
        (Input::open(&[path.into()], context.common.reading(), context)?, Vec::new());
    while puzzles.len() < most
        && let Some(batch) = input.next_batch((most - puzzles.len()).min(1024))
    {
        if let Some(error) = batch.errors.into_iter().next() {
            return Err(Refusal::Unreadable(error));
        }
        for record in &batch.records {
            puzzles.push(record.puzzle.clone().map_err(|cause| Refusal::Unreadable(record.locate(&cause)))?);
        }
    }
    if puzzles.is_empty() {
        return Err(Refusal::Unreadable(format!("{} holds no puzzle", path.display())));
    }
    Ok((path.file_stem().unwrap_or_default().to_string_lossy().into_owned(), puzzles))
}
