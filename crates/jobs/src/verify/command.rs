//! `verify`: its options, its columns and its summary.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::Spec;
use unica_model::words::{counted, grouped};
use unica_proof::FILES;

use super::folder::Seen;
use super::{Accepted, Collection, Expected, Outcome, examine_all, for_each};
use crate::command::{Action, Command};
use crate::job::{self, Kind, Limits, Records, Row, Rows, Selection};
use crate::options::{Arity, Options as _, Reading, Settings};
use crate::prove::inventory::INVENTORY_FILE;
use crate::run::{Console, Context, Exit, Input, Output, Source, TableOutput};

/// Further rejections are left to a table that gives their reasons.
const MOST_REJECTIONS_TOLD: u64 = 20;

pub const COMMAND: Command = Command {
    action: Action::Run {
        declarations: || [vec![Selection::declaration(COLUMNS)], Options::declarations()].concat(),
        run,
    },
    ..Command::new::<()>(
        "verify",
        "Check certificates, trusting nothing in them, and list the claims",
        "Examples:\n  unica verify certificates\n  unica verify proofs.jsonl --puzzles puzzles.txt",
        run,
    )
};

crate::options! {
    struct Options {
        /// Folders or bundles that `unica prove` wrote, or the folders of single certificates
        #[option(positional, required, arity = Arity::Repeated, value = "DIR|FILE")]
        certificates: Vec<PathBuf>,
        /// Accept only certificates of exactly these puzzles, in their order
        #[option(arity = Arity::Repeated, value = "INPUT")]
        puzzles: Vec<OsString>,
        table: TableOutput,
        #[option(advanced, heading = "Reading the puzzles")]
        reading: Reading,
    }
}

type Column = job::Column<Accepted, ()>;

const COLUMNS: &[Column] = &[
    Column::new("certificate", Kind::Text, "Its folder, or its place in a bundle", |row| {
        Some((*row.record.source).into())
    }),
    Column::new("accepted", Kind::Flag, "Whether its claim is true", |row| {
        Some(Field::Flag(row.finding.is_some()))
    }),
    Column::new("status", Kind::Text, "The verdict that it proves", |row| {
        Some(Field::Word(row.finding?.status.name()))
    }),
    Column::PUZZLE,
    Column::ID,
    Column::new("clauses", Kind::Integer, "The clauses of its formula", |row| {
        Some(Field::Number(row.finding?.clauses))
    }),
    Column::new("lemmas", Kind::Integer, "The lemmas of its proof, or the leaves of its tree", |row| {
        Some(Field::Number(row.finding?.lemmas))
    }),
    Column::new("reason", Kind::Text, "Why it is rejected", |row| {
        Some((**row.record.puzzle.as_ref().err()?).into())
    }),
    Column::new("spec", Kind::Json, "The whole puzzle, if it is more than its givens", |row| {
        Some(Field::Json(Spec::of(row.puzzle().filter(|puzzle| !puzzle.fits_a_line())?).to_json()))
    }),
    Column::new("count", Kind::Integer, "The exact number of solutions, if it proves that", |row| {
        Some(Field::Number(row.finding?.count?))
    })
    .on_request(),
];

/// Gives the command's table for one folder or bundle, and its warnings. The only setting is `columns`.
/// A rejection is an error, unless it `keeps` those as rows.
pub fn rows(
    path: &Path,
    puzzles: Option<&dyn Records>,
    settings: &Settings,
    keeps: bool,
    limits: &Limits,
) -> Result<(Rows, Vec<String>), Refusal> {
    settings.check(&[Selection::declaration(COLUMNS)])?;
    let (selection, mut records, mut findings) =
        (Selection::new(COLUMNS, settings, || None)?, Vec::new(), Vec::new());
    let expected =
        puzzles.map(|all| Expected::new((0..all.count()).map(|place| Ok(all.record(place).into_owned()))));
    let warning = for_each(path, expected, limits, |outcome| {
        if !keeps {
            outcome.require_accepted()?;
        }
        records.push(outcome.record);
        findings.push(outcome.accepted);
        Ok(())
    })?;
    Ok((Rows::new(selection, Arc::new(records), findings), Vec::from_iter(warning)))
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let (Options { certificates, puzzles, table, reading }, console) =
        (context.options()?, &*context.console);
    let (selection, format) = (Selection::new(COLUMNS, &context.settings, || None)?, table.format()?);
    let input = (!puzzles.is_empty()).then(|| Input::open(&puzzles, reading.into(), context)).transpose()?;
    let (collections, refusals): (Vec<_>, Vec<_>) =
        certificates.iter().map(|path| Collection::open(path)).partition_result();
    let exit = refusals.into_iter().fold(Exit::Done, |exit, refusal| exit.max(console.report(refusal)));
    let folders = Vec::from_iter(collections.iter().filter_map(Collection::folder));
    if input.is_none() {
        for warning in folders.iter().filter_map(|folder| folder.warning.as_ref()) {
            console.warn(warning);
        }
    }
    if folders.len() == collections.len() && folders.iter().all(|folder| folder.certificates.is_empty()) {
        // A run that checks nothing does not pass, and leaves an earlier table as it is.
        for folder in folders {
            let fault = folder.fault(Seen::default());
            let fault = fault.as_deref().unwrap_or("name the folder, and not its inventory");
            console.error(&format!("{} is rejected: {fault}", folder.path.display()));
        }
        return Ok(exit.max(Exit::Unmet));
    }

    let own = collections.iter().flat_map(files_of).map(Source::File);
    let sources = Vec::from_iter(own.chain(input.iter().flat_map(Input::sources).cloned()));
    let output = Some(table.destination.open(&sources, context)?);
    let mut report = Report { console, selection, format, output, table: None, counts: Counts::default() };
    let limits = Limits { budget: context.budget(), threads: context.threads };
    let expected = input.map(|input| Expected::new(input.into_records()));
    let examined = examine_all(&collections, expected, &limits, |outcomes| report.add(&outcomes));
    let noun = match folders.len() {
        0 => "bundle",
        count if count == collections.len() => "folder",
        _ => "collection",
    };
    Ok(exit.max(report.finish(examined, noun)))
}

/// Lists the files that the table must not replace.
fn files_of(collection: &Collection) -> Vec<PathBuf> {
    let Some(folder) = collection.folder() else { return vec![collection.path().to_owned()] };
    let files = folder.certificates.iter().flat_map(|(_, path)| FILES.map(|file| path.join(file)));
    files.chain([folder.path.join(INVENTORY_FILE)]).collect()
}

struct Report<'a> {
    console: &'a (dyn Console + 'static),
    selection: Selection<Accepted, ()>,
    format: TableFormat,
    /// The output moves beside the table when the first row has settled the columns.
    output: Option<Output>,
    table: Option<(Table, Output)>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    accepted: u64,
    rejected: u64,
    /// The names of the folders and bundles that are incomplete.
    incomplete: Vec<Arc<str>>,
}

impl Report<'_> {
    fn add(&mut self, outcomes: &[Outcome]) -> Result<(), Refusal> {
        let (Some(first), mut text) = (outcomes.first(), Vec::new()) else { return Ok(()) };
        if let Some(output) = self.output.take() {
            if !self.selection.is_named && first.accepted.as_ref().is_some_and(|claim| claim.is_exact) {
                self.selection.extend(COLUMNS.iter().filter(|column| column.heading.name == "count"));
            }
            let table = self.selection.table(self.format, &[])?;
            text = table.header();
            let output = output.holding(&table)?;
            self.table = Some((table, output));
        }
        for outcome in outcomes {
            self.note(outcome);
        }
        let Some((table, output)) = &mut self.table else { return Ok(()) };
        for Outcome { record, accepted, .. } in outcomes {
            self.selection.write(table, Row::alone(record, accepted.as_ref()), &mut text);
        }
        output.write(&text)
    }

    fn most_told(&self) -> u64 {
        if self.selection.has("reason") { MOST_REJECTIONS_TOLD } else { u64::MAX }
    }

    fn note(&mut self, outcome: &Outcome) {
        let Outcome { record, is_certificate, .. } = outcome;
        let Err(rejection) = outcome.require_accepted() else {
            self.counts.accepted += 1;
            return;
        };
        if *is_certificate {
            self.counts.rejected += 1;
        } else if !self.counts.incomplete.contains(&record.source) {
            self.counts.incomplete.push(record.source.clone());
        }
        if !is_certificate || self.counts.rejected <= self.most_told() {
            self.console.error(&rejection.to_string());
        }
    }

    /// `noun` is what the summary calls the things that hold the certificates.
    fn finish(mut self, examined: Result<(), Refusal>, noun: &str) -> Exit {
        let (most_told, Counts { accepted, rejected, incomplete }) = (self.most_told(), self.counts);
        if let Err(refusal) =
            examined.and_then(|()| self.table.as_mut().map_or(Ok(()), |(_, output)| output.finish()))
        {
            // A certificate that was never reached is not accepted.
            return self.console.report(refusal).max(Exit::Unmet);
        }
        if let untold @ 1.. = rejected.saturating_sub(most_told) {
            self.console
                .error(&format!("{} more are rejected; the column `reason` says why", grouped(untold)));
        }
        let total = counted(accepted + rejected, "certificate");
        let mut summary = format!("{total}: {} accepted, {} rejected", grouped(accepted), grouped(rejected));
        if !incomplete.is_empty() {
            summary += &format!("; {} incomplete", counted(incomplete.len() as u64, noun));
        }
        self.console.remark(&summary);
        if rejected == 0 && incomplete.is_empty() { Exit::Done } else { Exit::Unmet }
    }
}
