//! `audit` from files to its summary, its report, its offenders and its clean copy.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::read;
use unica_model::format::write::table::{Table, TableFormat, to_json_text};
use unica_model::refusal::named;
use unica_model::words::{counted, grouped};

use super::clean::{Cleaner, Selection};
use super::feed::Feed;
use super::{Auditor, DEFAULT_SEED, Fault, Faults, Sample, Settings, offenders};
use crate::command::Command;
use crate::job::Limits;
use crate::options::{Arity, Reading, Value};
use crate::run::{Context, Destination, Exit, Input, Output, ProgressBar, Source, Sources};

/// A sample is held in memory.
const LARGEST_SAMPLE: usize = 100_000;
const FILES: &str = "Further files";

pub const COMMAND: Command = Command::new::<Arguments>(
    "audit",
    "Find what is wrong with a data set: broken puzzles, wrong solutions, duplicates and overlap",
    "\
Puzzles are duplicates if they are equivalent, as by relabelling or by reordering rows. The summary also gives the \
givens, and the minimality and difficulty of a sample.

Examples:
  unica audit train.csv --against test.csv --report audit.html --offenders faults.csv
  unica audit train.csv --clean tidy.csv --drop broken,wrong-solution,exact-duplicate",
    run,
);

crate::options! {
    pub struct Options {
        /// Unique puzzles whose minimality and difficulty are worked out: a number, or all
        #[option(value = "N|all", default = Sample::DEFAULT_SIZE)]
        sample: Sample,
        /// The seed of the sample
        #[option(default = DEFAULT_SEED)]
        seed: u64,
    }
}

impl Options {
    pub fn auditor(&self, Limits { budget, threads }: Limits) -> Auditor {
        Auditor::new(Settings { budget, threads, sample: self.sample, seed: self.seed })
    }
}

crate::options! {
    struct Arguments {
        /// A collection that the input should not overlap, in puzzles or in solutions; may be repeated
        #[option(arity = Arity::Repeated, value = "OTHER")]
        against: Vec<OsString>,
        /// The format of the summary [default: by the extension of the output, or else text]
        format: Option<Format>,
        destination: Destination,
        options: Options,
        /// Write the summary as a page with plots, too
        #[option(heading = FILES, alias = "html", value = "FILE")]
        report: Option<PathBuf>,
        /// Write a table of the offending records
        #[option(heading = FILES, value = "FILE")]
        offenders: Option<PathBuf>,
        /// Write the input without the offending records
        #[option(heading = FILES, value = "FILE")]
        clean: Option<PathBuf>,
        /// The kinds that offend: a status, wrong-solution, exact-duplicate, equivalent, overlap, shared-solution,
        /// equivalent-solution or solution-overlap; broken is any status but unique and unknown, and duplicate is
        /// exact or equivalent [default: broken,wrong-solution,duplicate,overlap, and for --offenders unknown]
        #[option(heading = FILES, value = "LIST")]
        drop: Vec<Faults>,
        sources: Sources,
    }
}

crate::choices! {
    enum Format {
        Text = "text",
        Json = "json" | "jsonl",
        Html = "html",
    }
}

impl Value for Sample {
    fn parse(text: &OsStr) -> Result<Sample, Refusal> {
        match usize::parse(text) {
            Ok(size @ ..=LARGEST_SAMPLE) => Ok(Sample::AtMost(size)),
            _ if text == "all" => Ok(Sample::All),
            _ => Err(Refusal::Usage(format!("give a number up to {LARGEST_SAMPLE}, or all"))),
        }
    }
}

/// The names in the JSON summary, which have underscores and may be plurals, are taken too.
impl Value for Faults {
    fn parse(text: &OsStr) -> Result<Faults, Refusal> {
        let all: &'static [Fault] = &Fault::ALL;
        let groups = [
            ("broken", &[Fault::Multiple, Fault::Contradictory, Fault::Inconsistent, Fault::Unreadable][..]),
            ("duplicate", &[Fault::ExactDuplicate, Fault::Equivalent]),
        ];
        let kinds = groups.into_iter().chain(all.chunks(1).map(|one| (one[0].name(), one)));
        let name = text.to_string_lossy().replace('_', "-");
        let (_, faults) = named("kind", name.strip_suffix('s').unwrap_or(&name), kinds, |kind| kind.0)?;
        Ok(faults.iter().copied().collect())
    }
}

impl Arguments {
    fn format(&self) -> Result<Format, Refusal> {
        match (self.format, self.destination.extension().as_deref()) {
            (Some(format), _) => Ok(format),
            (None, Some("json" | "jsonl")) => Ok(Format::Json),
            (None, Some("html" | "htm")) => Ok(Format::Html),
            (None, Some("csv" | "tsv" | "xlsx")) => {
                Err(Refusal::usage("the summary is text, JSON or HTML; --offenders and --clean write tables"))
            }
            (None, _) => self.destination.require_among(&["txt", "json", "html"]).map(|()| Format::Text),
        }
    }

    fn kinds(&self, default: Faults) -> Result<Faults, Refusal> {
        match &self.drop[..] {
            [] => Ok(default),
            _ if self.clean.is_none() && self.offenders.is_none() => {
                Err(Refusal::usage("--drop goes with --clean or --offenders"))
            }
            kinds => Ok(kinds.iter().flat_map(|kind| kind.iter()).collect()),
        }
    }

    fn check_outputs(&self) -> Result<(), Refusal> {
        if let Some(report) = &self.report {
            Destination::at(report).require_among(&["html", "htm"])?;
        }
        let summary = self.destination.path().unwrap_or(Path::new("-"));
        let others = [&self.report, &self.offenders, &self.clean].into_iter().flatten().map(PathBuf::as_path);
        match others.chain([summary]).duplicates().next() {
            Some(path) if path == Path::new("-") => {
                Err(Refusal::usage("standard output can take only one output; see -o"))
            }
            Some(path) => Err(Refusal::Usage(format!("{} is named for two outputs", path.display()))),
            None => Ok(()),
        }
    }

    /// Opens the other collection with the options of the input, unless it has another layout.
    fn open_other(&self, context: &Context) -> Result<Input, Refusal> {
        let options = read::Options::from(self.sources.reading.clone());
        let mut other = Input::open(&self.against, options.clone(), context)?;
        if other.length().is_none() || other.first_readable().is_some() {
            return Ok(other);
        }
        let read::Options { ignore, charset, .. } = options;
        Input::open(&self.against, read::Options { ignore, charset, ..context.common.reading() }, context)
    }
}

/// The outputs that are not complete yet. They are removed if this is dropped, so a failed audit leaves none.
#[derive(Default)]
struct Outputs {
    summary: Option<Output>,
    report: Option<Output>,
    offenders: Option<Output>,
    clean: Option<Output>,
}

impl Outputs {
    /// Opens them all before the long work.
    fn open(
        arguments: &Arguments,
        table: &Table,
        sources: &[Source],
        context: &Context,
    ) -> Result<Outputs, Refusal> {
        let mut outputs = Outputs::default();
        outputs.summary = Some(arguments.destination.open(sources, context)?);
        if let Some(path) = &arguments.report {
            outputs.report = Some(Destination::at(path).open(sources, context)?);
        }
        if let Some(path) = &arguments.offenders {
            let opened = Destination::at(path).open_table(table, sources, context);
            despite_closed_pipe(opened.map(|output| outputs.offenders = Some(output)))?;
        }
        if let Some(path) = &arguments.clean {
            outputs.clean = Some(Destination::at(path).open(sources, context)?);
        }
        Ok(outputs)
    }
}

impl Drop for Outputs {
    fn drop(&mut self) {
        for output in [&mut self.summary, &mut self.report, &mut self.offenders, &mut self.clean] {
            if let Some(output) = output.take() {
                output.abandon(false);
            }
        }
    }
}

fn is_closed_pipe(refusal: &Refusal) -> bool {
    matches!(refusal, Refusal::Unwritable { kind: io::ErrorKind::BrokenPipe, .. })
}

/// The reader of one output has had enough, which is no reason to cancel the others.
fn despite_closed_pipe(written: Result<(), Refusal>) -> Result<(), Refusal> {
    written.or_else(|refusal| if is_closed_pipe(&refusal) { Ok(()) } else { Err(refusal) })
}

fn complete(output: &mut Option<Output>, rest: impl FnOnce() -> String) -> Result<(), Refusal> {
    despite_closed_pipe(output.take().map_or(Ok(()), |output| output.complete(rest().as_bytes())))
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let arguments: Arguments = context.options()?;
    let (format, listed, dropped) =
        (arguments.format()?, arguments.kinds(Faults::DEFAULT)?, arguments.kinds(Faults::DROPPED)?);
    arguments.check_outputs()?;
    let mut input = arguments.sources.open(context)?;
    let other = (!arguments.against.is_empty()).then(|| arguments.open_other(context)).transpose()?;
    let sources: Vec<Source> = [&input].into_iter().chain(&other).flat_map(Input::sources).cloned().collect();
    if sources.iter().filter(|source| matches!(source, Source::StandardInput)).count() > 1 {
        return Err(Refusal::usage("standard input can be read only once"));
    }
    let reading = read::Options::from(arguments.sources.reading.clone());
    let cleaner =
        arguments.clean.as_ref().map(|path| Cleaner::new(path, &mut input, reading, context)).transpose()?;
    let named = arguments.offenders.as_ref().map_or(Ok(None), |path| Destination::at(path).table_format())?;
    let table = offenders::table(named.unwrap_or(TableFormat::Csv));
    let mut outputs = Outputs::open(&arguments, &table, &sources, context)?;

    let mut auditor =
        arguments.options.auditor(Limits { budget: context.budget(), threads: context.threads });
    let mut exit = Exit::Done;
    if let Some(mut feed) = other.map(|other| Feed::new(other, context)) {
        auditor.compare_with(|most| feed.next(most))?;
        let barren = feed.barren_source();
        exit = feed.finish()?;
        if let Some(name) = barren {
            return Err(Refusal::Unreadable(format!("there is no readable puzzle in {name}")));
        }
    }
    let (mut feed, mut selection) =
        (Feed::new(input, context), cleaner.is_some().then(|| Selection::new(dropped)));
    auditor.examine(
        |most| feed.next(most),
        |findings| {
            if let Some(selection) = &mut selection {
                findings.iter().for_each(|finding| selection.add(finding));
            }
            let Some(output) = &mut outputs.offenders else { return Ok(()) };
            let written = output.write(&offenders::rows(&table, findings, listed));
            if written.as_ref().is_err_and(is_closed_pipe) {
                outputs.offenders = None;
            }
            despite_closed_pipe(written)
        },
    )?;
    exit = exit.max(feed.finish()?);
    // A clean copy that is refused must leave no other file either.
    let copy =
        cleaner.zip(selection.as_ref()).map(|(cleaner, selection)| cleaner.copy(selection)).transpose()?;

    let bar = ProgressBar::new(&*context.console);
    let mut summary = auditor.finish(move |done, total| bar.count(done, total, "rating"))?;
    summary.read_with = Reading::in_force(&context.settings);
    if let Some((copy, selection)) = copy.zip(selection) {
        despite_closed_pipe(copy.write(&mut outputs.clean))?;
        let undecided = match selection.undecided {
            0 => String::new(),
            some => format!(", {} of them undecided", grouped(some)),
        };
        let (kept, all) = (grouped(selection.kept), counted(summary.puzzles, "puzzle"));
        context.console.remark(&format!("Kept {kept} of {all}{undecided}."));
    }
    complete(&mut outputs.offenders, String::new)?;
    complete(&mut outputs.report, || summary.to_html())?;
    let text = match format {
        Format::Text => summary.to_text(),
        Format::Json => to_json_text(&summary.to_json()) + "\n",
        Format::Html => summary.to_html(),
    };
    complete(&mut outputs.summary, || text)?;
    Ok(exit)
}
