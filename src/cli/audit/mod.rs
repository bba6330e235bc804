//! `unica audit`

mod clean;
mod feed;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::PossibleValue;
use itertools::Itertools;

use self::clean::Cleaner;
use self::feed::Feed;
use super::input::Input;
use super::options::{Common, Sources};
use super::output::{Destination, Output};
use super::pipeline::progress_bar;
use super::source::Source;
use super::{Exit, Failure, columns, console};
use crate::analysis::audit::clean::Selection;
use crate::analysis::audit::{AuditError, Auditor, Fault, Faults, Sample, Settings, offenders};
use crate::format::read::Options;
use crate::format::write::table::to_json_text;
use crate::words::{counted, grouped};

/// A sample is held in memory.
const LARGEST_SAMPLE: usize = 100_000;
const FILES: &str = "Further files";

/// Find what is wrong with a data set: broken puzzles, wrong solutions, duplicates and overlap
#[derive(clap::Args)]
#[command(after_help = "\
Puzzles are duplicates if they are equivalent, as by relabelling or by reordering rows. The summary also gives the \
givens, and the minimality and difficulty of a sample.

Examples:
  unica audit train.csv --against test.csv --report audit.html --offenders faults.csv
  unica audit train.csv --clean tidy.csv --drop broken,wrong-solution,exact-duplicate")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// A collection that the input should not overlap, in puzzles or in solutions; may be repeated
    #[arg(long, value_name = "OTHER")]
    against: Vec<OsString>,
    /// Of the summary [default: by the extension of the output, or else text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
    /// Unique puzzles whose minimality and difficulty are worked out: a number, or all [default: 2000]
    #[arg(long, value_name = "N|all", value_parser = sample)]
    sample: Option<Sample>,
    /// Of the sample
    #[arg(long, default_value_t = Settings::default().seed)]
    seed: u64,
    /// Write the summary as a page with plots, too
    #[arg(long, visible_alias = "html", value_name = "FILE", help_heading = FILES)]
    report: Option<PathBuf>,
    /// Write a table of the offending records
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    offenders: Option<PathBuf>,
    /// Write the input without the offending records
    #[arg(long, value_name = "FILE", help_heading = FILES)]
    clean: Option<PathBuf>,
    /// The kinds that offend; broken is any status but unique, and duplicate is exact or equivalent
    /// [default: broken,wrong-solution,duplicate,overlap]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = FILES)]
    drop: Vec<Kind>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "jsonl")]
    Json,
    Html,
}

#[derive(Clone, Copy)]
struct Kind(&'static str, &'static [Fault]);

impl ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Kind] {
        static KINDS: std::sync::LazyLock<Vec<Kind>> = std::sync::LazyLock::new(|| {
            let all: &'static [Fault] = &Fault::ALL;
            let groups = [
                Kind("broken", &all[..=Fault::Unreadable as usize]),
                Kind("duplicate", &[Fault::ExactDuplicate, Fault::Equivalent]),
            ];
            groups.into_iter().chain(all.chunks(1).map(|one| Kind(one[0].name(), one))).collect()
        });
        &KINDS
    }

    /// The names in the JSON summary are taken too.
    fn to_possible_value(&self) -> Option<PossibleValue> {
        let plural = format!("{}s", self.0);
        Some(PossibleValue::new(self.0).aliases([plural.replace('-', "_"), self.0.replace('-', "_"), plural]))
    }
}

fn sample(text: &str) -> Result<Sample, String> {
    match text.parse() {
        Ok(size) if size <= LARGEST_SAMPLE => Ok(Sample::AtMost(size)),
        _ if text == "all" => Ok(Sample::All),
        _ => Err(format!("give a number up to {LARGEST_SAMPLE}, or all")),
    }
}

impl From<AuditError> for Failure {
    fn from(halt: AuditError) -> Failure {
        halt.to_string().into()
    }
}

impl Args {
    fn format(&self) -> Result<Format, Failure> {
        match (self.format, self.destination.extension().as_deref()) {
            (Some(format), _) => Ok(format),
            (None, Some("json" | "jsonl")) => Ok(Format::Json),
            (None, Some("html" | "htm")) => Ok(Format::Html),
            (None, Some("csv" | "xlsx")) => {
                Err("the summary is text, JSON or HTML; --offenders and --clean write tables"
                    .to_owned()
                    .into())
            }
            (None, _) => Ok(Format::Text),
        }
    }

    fn kinds(&self) -> Result<Faults, Failure> {
        match &self.drop[..] {
            [] => Ok(Faults::DEFAULT),
            _ if self.clean.is_none() && self.offenders.is_none() => {
                Err("--drop goes with --clean or --offenders".to_owned().into())
            }
            kinds => Ok(kinds.iter().flat_map(|kind| kind.1).copied().collect()),
        }
    }

    fn check_outputs(&self) -> Result<(), Failure> {
        let summary = self.destination.path().unwrap_or(Path::new("-"));
        let others = [&self.report, &self.offenders, &self.clean].into_iter().flatten().map(PathBuf::as_path);
        match others.chain([summary]).duplicates().next() {
            Some(path) if path == Path::new("-") => {
                Err("standard output can take only one output; see -o".to_owned().into())
            }
            Some(path) => Err(format!("{} is named for two outputs", path.display()).into()),
            None => Ok(()),
        }
    }

    /// With the options of the input, unless it has another layout.
    fn open_other(&self, common: &Common) -> Result<Input, Failure> {
        let options = self.sources.options(common, &[]);
        let mut other = Input::open(&self.against, options.clone(), common.quiet)?;
        if other.length().is_none() || other.first_readable().is_some() {
            return Ok(other);
        }
        let Options { boxes, variants, ignore, charset, .. } = options;
        Input::open(
            &self.against,
            Options { boxes, variants, ignore, charset, ..Options::default() },
            common.quiet,
        )
    }
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let (format, kinds, ()) = (args.format()?, args.kinds()?, args.check_outputs()?);
    let input = args.sources.open(common)?;
    let other = (!args.against.is_empty()).then(|| args.open_other(common)).transpose()?;
    let sources: Vec<Source> = [&input].into_iter().chain(&other).flat_map(Input::sources).cloned().collect();
    if sources.iter().filter(|source| matches!(source, Source::StandardInput)).count() > 1 {
        return Err("standard input can be read only once".to_owned().into());
    }
    let cleaner = args.clean.as_ref().map(|path| Cleaner::new(path, &input)).transpose()?;
    let [report, table] = [&args.report, &args.offenders].map(|path| path.as_deref().map(Destination::at));
    let layout = table.as_ref().map(columns::format_of).transpose()?.map(offenders::table);

    // All are opened before the long work, and none is left behind if that fails.
    let mut outputs = Outputs::default();
    let destinations = [
        Some(&args.destination),
        report.as_ref(),
        table.as_ref(),
        cleaner.as_ref().map(Cleaner::destination),
    ];
    for (output, destination) in outputs.0.iter_mut().zip(destinations) {
        *output = destination.map(|destination| destination.open(&sources)).transpose()?;
    }
    let [summary_output, report_output, table_output, clean_output] = &mut outputs.0;
    if let Some(layout) = &layout {
        *table_output = table_output.take().map(|output| output.holding(layout)).transpose()?;
        table_output.iter_mut().try_for_each(|output| output.write(&layout.header()))?;
    }

    let (budget, threads, sample) =
        (common.budget(), common.threads(), args.sample.unwrap_or(Sample::DEFAULT));
    let (mut auditor, mut exit) =
        (Auditor::new(Settings { budget, threads, sample, seed: args.seed }), Exit::Done);
    if let Some(mut feed) = other.map(|other| Feed::new(other, common)) {
        auditor.compare_with(|most| feed.next(most))?;
        exit = feed.finish()?;
    }
    let (mut feed, mut selection) =
        (Feed::new(input, common), cleaner.is_some().then(|| Selection::new(kinds)));
    auditor.examine(
        |most| feed.next(most),
        |findings| {
            selection
                .iter_mut()
                .for_each(|selection| findings.iter().for_each(|finding| selection.add(finding)));
            let mut table = table_output.iter_mut().zip(&layout);
            table.try_for_each(|(output, layout)| output.write(&offenders::rows(layout, findings, kinds)))
        },
    )?;
    exit = exit.max(feed.finish()?);

    let bar = progress_bar(common, Some(1)).with_message("rating");
    let summary = auditor.finish(|done, total| {
        bar.set_length(total);
        bar.set_position(done);
    });
    bar.finish_and_clear();
    let summary = summary?;
    if summary.puzzles == 0 && !common.quiet {
        console::warning("the input holds no puzzle");
    }
    table_output.take().map_or(Ok(()), |output| output.complete(&[]))?;
    report_output.take().map_or(Ok(()), |output| output.complete(summary.to_html().as_bytes()))?;
    if let Some((cleaner, selection)) = cleaner.zip(selection) {
        cleaner.write(clean_output, &selection, args.sources.options(common, &[]), common.quiet)?;
        if !common.quiet {
            console::remark(&format!(
                "Kept {} of {}.",
                grouped(selection.kept),
                counted(summary.puzzles, "puzzle")
            ));
        }
    }
    let text = match format {
        Format::Text => summary.to_text(),
        Format::Json => to_json_text(&summary.to_json()) + "\n",
        Format::Html => summary.to_html(),
    };
    summary_output.take().map_or(Ok(()), |output| output.complete(text.as_bytes()))?;
    Ok(exit)
}

/// Those that are not complete when it is dropped are removed.
#[derive(Default)]
struct Outputs([Option<Output>; 4]);

impl Drop for Outputs {
    fn drop(&mut self) {
        self.0.iter_mut().filter_map(Option::take).for_each(|output| output.abandon(false));
    }
}
