//! `unica generate`

mod request;
mod rows;
mod shards;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use self::request::RequestOptions;
use self::rows::{Column, Rows};
pub(super) use self::shards::merge;
use super::options::Common;
use super::output::{self, Destination, Output};
use super::shard::Assignment;
use super::source::Source;
use super::{Exit, Failure, columns, console};
use crate::analysis::generate::{Generator, Request, Shortfall, Totals};
use crate::format::write::table::TableFormat;
use crate::format::write::text;
use crate::puzzle::{Budget, Clock, Puzzle, Spec};
use crate::render::sheet::{Entry, sheets};
use crate::render::{Picture, terminal};
use crate::words::{counted, duration, grouped};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);
const MOST_ON_SHEETS: u64 = 1000;

/// Make random puzzles, each with exactly one solution
#[derive(clap::Args)]
#[command(after_help = "\
It prints a puzzle a line, as JSON if the givens do not say it all. It gives up, with exit status 1, once --timeout \
passes without a new puzzle; that is 60 seconds unless given.

Examples:
  unica generate -n 1000 --seed 1 -o puzzles.txt
  unica generate -n 12 --symmetry central --ser 2.0..4.4 -o sheets.html
  unica generate -n 4 --killer --givens 0 -o killers.html")]
pub(super) struct Args {
    /// Number of different puzzles
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    /// Time for the whole run; the puzzles made by then are kept
    #[arg(long, value_name = "SECONDS", value_parser = request::seconds)]
    time_limit: Option<Duration>,
    /// The columns of a table [default: puzzle, solution and clues, and what the method or the shape calls for]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<Column>,
    /// [default: by the extension of the output, or else lines]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    request: RequestOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One puzzle a line
    #[value(alias = "line")]
    Lines,
    Csv,
    Jsonl,
    Xlsx,
    /// Sheets to print, with the solutions on the last
    Html,
}

#[derive(clap::Args)]
pub(super) struct Seed {
    /// The same seed gives the same output [default: drawn, and printed]
    #[arg(long)]
    seed: Option<u64>,
}

impl Seed {
    /// A drawn one is told even under --quiet, as the run could not be repeated without it.
    pub fn given_or_drawn(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 16;
            console::remark(&format!("The seed is {seed}."));
            seed
        })
    }
}

/// The givens or, where those do not say it all, JSON.
pub(super) fn write_line(puzzle: &Puzzle, line: &mut Vec<u8>) {
    if text::line(puzzle, line).is_err() {
        line.extend(format!("{}\n", Spec::of(puzzle).to_json()).bytes());
    }
}

impl Args {
    fn format(&self) -> Result<Format, Failure> {
        let format = match (self.format, self.destination.extension().as_deref()) {
            (Some(format), _) => format,
            (None, Some("html" | "htm")) => Format::Html,
            (None, Some("csv")) => Format::Csv,
            (None, _) => match columns::format_of(&self.destination)? {
                TableFormat::JsonLines => Format::Jsonl,
                TableFormat::Xlsx => Format::Xlsx,
                TableFormat::Csv if self.columns.is_empty() => Format::Lines,
                TableFormat::Csv => Format::Csv,
            },
        };
        match format {
            Format::Lines | Format::Html if !self.columns.is_empty() => {
                Err("--columns applies only to tables".to_owned().into())
            }
            Format::Html if self.count > MOST_ON_SHEETS => {
                Err(format!("sheets hold at most {MOST_ON_SHEETS} puzzles").into())
            }
            _ => Ok(format),
        }
    }
}

/// A request that is ready to run.
struct Task {
    generator: Generator,
    format: Format,
    rows: Rows,
    sources: Vec<Source>,
    /// For one puzzle, and for all.
    timeout: Duration,
    whole: Clock,
}

impl Task {
    fn new(args: &Args, common: &Common) -> Result<Task, Failure> {
        let (format, (request, sources)) = (args.format()?, args.request.build(common)?);
        let table_format = match format {
            Format::Csv => Some(TableFormat::Csv),
            Format::Jsonl => Some(TableFormat::JsonLines),
            Format::Xlsx => Some(TableFormat::Xlsx),
            Format::Lines | Format::Html => None,
        };
        let timeout = common.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let whole =
            args.time_limit.map(|limit| Budget::default().with_timeout(limit).start()).unwrap_or_default();
        let budget = whole.remainder().with_timeout(timeout);
        let rows = Rows::new(&args.columns, &request, table_format, budget.clone(), common)?;
        let request = Request { seed: args.seed.given_or_drawn(), ..request };
        let generator = Generator::new(request, budget).map_err(|refusal| refusal.to_string())?;
        Ok(Task { generator, format, rows, sources, timeout, whole })
    }

    fn open(&self, destination: &Destination) -> Result<Output, Failure> {
        let mut output = destination.open(&self.sources)?;
        if let Some(table) = &self.rows.table {
            output = output.holding(table)?;
            output.write(&table.header())?;
        }
        Ok(output)
    }

    /// Says why there are only so many of `count` puzzles.
    fn fall_short(&self, shortfall: Shortfall, made: u64, count: u64) -> Exit {
        let cause = match shortfall {
            Shortfall::Stopped(_) if self.whole.check().is_err() => "--time-limit was reached".to_owned(),
            Shortfall::Stopped(_) => format!(
                "none came for {}, so the request may be impossible; --timeout allows longer",
                duration(self.timeout.as_secs_f64())
            ),
            Shortfall::OnlyRepeats(repeats) => {
                format!("the last {} were repeats, so there are few or no others", grouped(repeats))
            }
        };
        console::error(&format!("only {} of {}: {cause}", grouped(made), counted(count, "puzzle")));
        Exit::Unmet
    }
}

fn progress_bar(count: u64, common: &Common) -> ProgressBar {
    let bar = if common.quiet { ProgressBar::hidden() } else { ProgressBar::new(count) };
    if !bar.is_hidden() {
        let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} puzzles, {elapsed}");
        bar.set_style(style.expect("the template is valid"));
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    if let Some(assignment) = Assignment::of(common, &args.destination)? {
        return shards::run(&args, common, assignment);
    }
    let task = Task::new(&args, common)?;
    let Task { generator, format, rows, .. } = &task;
    let (mut output, bar) = (task.open(&args.destination)?, progress_bar(args.count, common));
    let is_drawn =
        args.count == 1 && args.format.is_none() && *format == Format::Lines && output.is_terminal();
    let mut entries = Vec::new();
    let tally = if *format == Format::Html {
        let entry = |one| Entry { caption: rows.caption(&one), puzzle: one.puzzle, solution: one.solution };
        generator.run(args.count, common.threads(), entry, |some| {
            bar.inc(some.len() as u64);
            entries.extend(some);
            Ok(())
        })
    } else {
        let prepare = |one| (rows.row(&one), is_drawn.then(|| terminal::draw(&Picture::of(&one.puzzle))));
        generator.run(args.count, common.threads(), prepare, |some| {
            bar.inc(some.len() as u64);
            let (lines, drawings): (Vec<_>, Vec<_>) = some.into_iter().unzip();
            let must_clear_bar = output.is_terminal();
            let mut write = || {
                drawings.iter().flatten().try_for_each(|drawing| output::show(drawing))?;
                output.write(&lines.concat())
            };
            if must_clear_bar { bar.suspend(write) } else { write() }
        })
    };
    bar.finish_and_clear();
    let tally = tally?;
    if tally.puzzles == 0 && tally.shortfall.is_some() {
        output.abandon(false);
    } else {
        output.complete(if *format == Format::Html { sheets(&entries) } else { String::new() }.as_bytes())?;
    }
    if !common.quiet && tally.puzzles > 0 {
        summarise(&tally);
    }
    Ok(tally.shortfall.map_or(Exit::Done, |shortfall| task.fall_short(shortfall, tally.puzzles, args.count)))
}

fn summarise(tally: &Totals) {
    if tally.with_doubts > 0 {
        console::warning(&format!(
            "in {} some givens were too hard to test, and stay; the solution is unique all the same",
            counted(tally.with_doubts, "puzzle")
        ));
    }
    let mut summary = counted(tally.puzzles, "puzzle");
    if tally.attempts > tally.puzzles + tally.repeats {
        summary += &format!(" in {}", counted(tally.attempts, "attempt"));
    }
    if tally.repeats > 0 {
        summary += &format!("; {} dropped", counted(tally.repeats, "repeat"));
    }
    console::remark(&summary);
}
