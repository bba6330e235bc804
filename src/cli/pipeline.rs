//! Runs a command over a whole input: in parallel, in order, with progress and a summary.

use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::input::{Batch, Input};
use super::options::Common;
use super::output::Output;
use super::summary::Summary;
use super::{Exit, Failure, console};
use crate::batch;
use crate::puzzle::{Puzzle, Record, Status};
use crate::words::counted;

/// Beyond this many, unreadable records are left to a table that gives their reasons.
const UNREADABLE_SHOWN_BESIDE_A_TABLE: u64 = 10;

/// What a command makes of one batch.
#[derive(Default)]
pub(super) struct Chunk {
    pub data: Vec<u8>,
    /// Ends the run, once the data is written.
    failure: Option<Failure>,
    summary: Summary,
    notes: Vec<Note>,
}

/// A message for standard error.
enum Note {
    Warning(String),
    Unreadable(String),
    Error(Exit, String),
}

impl Chunk {
    /// Enters what was found about each record into the summary, and has `remark` comment on it.
    /// Unreadable records are reported here.
    pub fn survey<'a, T: 'a>(
        &mut self,
        rows: impl Iterator<Item = (&'a Record, Option<&'a T>)>,
        mut remark: impl FnMut(&mut Chunk, &'a Record, &'a Puzzle, &'a T) -> Option<Status>,
    ) {
        for (record, finding) in rows {
            let status = match (&record.puzzle, finding) {
                (Ok(puzzle), Some(finding)) => remark(self, record, puzzle, finding),
                (Ok(_), None) => None,
                (Err(cause), _) => {
                    self.notes.push(Note::Unreadable(record.locate(cause)));
                    Some(Status::Unreadable)
                }
            };
            self.summary.add(record, status);
        }
    }

    /// Writes a result to a file of its own, in a folder that held no such file.
    pub fn write_file(&mut self, path: &Path, bytes: &[u8]) {
        if self.failure.is_none() {
            self.failure = Output::open(Some(path), &[]).and_then(|output| output.complete(bytes)).err();
        }
    }

    pub fn fail(&mut self, failure: Failure) {
        self.failure.get_or_insert(failure);
    }

    pub fn warn(&mut self, record: &Record, message: &str) {
        self.notes.push(Note::Warning(record.locate(message)));
    }

    pub fn report_error(&mut self, exit: Exit, record: &Record, message: &str) {
        self.notes.push(Note::Error(exit, record.locate(message)));
    }
}

impl Batch {
    /// The puzzles of the records that are readable.
    pub fn puzzles(&self) -> Vec<&Puzzle> {
        self.records.iter().filter_map(|record| record.puzzle.as_ref().ok()).collect()
    }

    /// The number of each readable record, counting all records of the run from 1.
    pub fn numbers(&self) -> Vec<u64> {
        let numbered = (self.records_before + 1..).zip(&self.records);
        numbered.filter(|(_, record)| record.puzzle.is_ok()).map(|(number, _)| number).collect()
    }

    /// Each record with its finding, given one finding for each of [`Batch::puzzles`] or none at all.
    pub fn with<'a, T>(&'a self, findings: &'a [T]) -> impl Iterator<Item = (&'a Record, Option<&'a T>)> {
        let mut findings = findings.iter();
        self.records
            .iter()
            .map(move |record| (record, if record.puzzle.is_ok() { findings.next() } else { None }))
    }
}

pub(super) struct Pipeline<'a> {
    pub common: &'a Common,
    pub input: Input,
    pub output: Output,
    /// Whether the output says why each unreadable record is so.
    pub output_has_reasons: bool,
}

/// How a run went.
#[derive(Default)]
pub(super) struct Run {
    pub exit: Exit,
    pub summary: Summary,
    /// The output was closed, or failed, before the input's end.
    pub was_cut_short: bool,
    unreadable: u64,
}

impl Pipeline<'_> {
    pub fn run(self, header: &[u8], work: impl Fn(&Batch, &mut Chunk) + Sync) -> Run {
        let Pipeline { common, mut input, mut output, output_has_reasons } = self;
        let most_unreadable = if output_has_reasons { UNREADABLE_SHOWN_BESIDE_A_TABLE } else { u64::MAX };
        let (progress, mut run) = (progress_bar(common, input.length()), Run::default());
        let work = |batch: Batch| {
            let mut chunk = Chunk::default();
            work(&batch, &mut chunk);
            chunk.notes.extend(batch.errors.into_iter().map(|error| Note::Error(Exit::BadInput, error)));
            (chunk, batch.bytes_read)
        };
        let written = output.write(header).and_then(|()| {
            let sink = |(chunk, bytes_read): (Chunk, u64)| {
                run.summary.merge(chunk.summary);
                progress.set_position(bytes_read);
                progress.set_message(counted(run.summary.records(), "puzzle"));
                let must_clear_bar = output.is_terminal() || !chunk.notes.is_empty();
                let write = || {
                    chunk.notes.into_iter().for_each(|note| run.tell(note, common, most_unreadable));
                    output.write(&chunk.data)
                };
                if must_clear_bar { progress.suspend(write) } else { write() }?;
                chunk.failure.map_or(Ok(()), Err)
            };
            batch::stream(common.threads(), |size| input.next_batch(size), work, sink)
        });
        progress.finish_and_clear();
        if run.unreadable > most_unreadable {
            console::error(&format!(
                "{} more are unreadable; the column `reason` says why",
                run.unreadable - most_unreadable
            ));
        }
        match written.and_then(|()| output.finish()) {
            Ok(()) if common.quiet || run.summary.records() == 0 && run.exit != Exit::Done => {}
            Ok(()) => run.summary.print(),
            Err(failure) => (run.exit, run.was_cut_short) = (run.exit.max(failure.report()), true),
        }
        run
    }
}

impl Run {
    fn tell(&mut self, note: Note, common: &Common, most_unreadable: u64) {
        match note {
            Note::Warning(_) if common.quiet => {}
            Note::Warning(message) => console::warning(&message),
            Note::Unreadable(message) => {
                self.exit = self.exit.max(Exit::BadInput);
                self.unreadable += 1;
                if self.unreadable <= most_unreadable {
                    console::error(&message);
                }
            }
            Note::Error(exit, message) => {
                self.exit = self.exit.max(exit);
                console::error(&message);
            }
        }
    }
}

/// A bar if the input's length is known, and a spinner if not. It shows only on a terminal.
fn progress_bar(common: &Common, length: Option<u64>) -> ProgressBar {
    let (bar, template) = match length {
        _ if common.quiet => return ProgressBar::hidden(),
        Some(length) => (ProgressBar::new(length), "{bar:40} {percent:>3}%  {msg}, {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {msg}"),
    };
    if !bar.is_hidden() {
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.set_message(counted(0, "puzzle"));
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar
}
