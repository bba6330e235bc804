//! A job on records in memory. The findings are kept, and a field is made only when it is asked for.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

use serde_json::Value as Json;
use unica_model::Refusal;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::{Budget, Grid, PlainRecords, Puzzle, Record, Stop};

use super::selection::as_written;
use super::work::{RowsBy, Worked};
use super::{Heading, Job, Kind, Row, Selection};
use crate::batch;
use crate::options::Settings;
use crate::run::{Chunk, Exit, MOST_LOOKED_AHEAD, Note, Run, Summary};

/// A collection whose records may be made only as they are needed.
pub trait Records: Send + Sync {
    fn count(&self) -> usize;

    fn record(&self, place: usize) -> Cow<'_, Record>;

    fn stretch(&self, places: Range<usize>) -> Cow<'_, [Record]>;

    /// Gives the same records as [`Records::stretch`], if all are plain and it is cheaper to have them so.
    fn plain_stretch(&self, _places: Range<usize>) -> Option<PlainRecords> {
        None
    }
}

impl Records for Vec<Record> {
    fn count(&self) -> usize {
        self.len()
    }

    fn record(&self, place: usize) -> Cow<'_, Record> {
        Cow::Borrowed(&self[place])
    }

    fn stretch(&self, places: Range<usize>) -> Cow<'_, [Record]> {
        Cow::Borrowed(&self[places])
    }
}

/// The time for each puzzle, and the threads.
#[derive(Clone, Debug)]
pub struct Limits {
    pub budget: Budget,
    pub threads: NonZeroUsize,
}

/// The default is one thread, and no limit on the time.
impl Default for Limits {
    fn default() -> Limits {
        Limits { budget: Budget::default(), threads: NonZeroUsize::MIN }
    }
}

impl Limits {
    pub fn unless_cancelled(&self) -> Result<(), Refusal> {
        match self.budget.start().check() {
            Err(stop @ Stop::Cancelled) => Err(Refusal::Stopped { work: "the job", stop }),
            _ => Ok(()),
        }
    }
}

/// The table that a job gave.
pub struct Rows {
    headings: Vec<Heading>,
    records: Arc<dyn Records>,
    /// For each row, the place of its record and its place among that record's rows. It is `None` if each
    /// record has one row.
    places: Option<Vec<(usize, usize)>>,
    findings: Box<dyn Findings>,
    lacks_spec: bool,
}

/// Gives `own` with other givens, unless they are of another size, as a claimed solution may be.
fn fitting(own: &Puzzle, givens: Grid) -> Option<Puzzle> {
    Some(own.with_givens(Puzzle::new(own.shape().clone(), givens).ok()?.givens().clone()))
}

/// Hides the type of a job's findings.
trait Findings: Send + Sync {
    fn field<'a>(&'a self, record: &'a Record, at: (usize, usize), column: usize) -> Field<'a>;
}

impl<F: Send + Sync, N: PartialEq + Sync> Findings for (Selection<F, N>, Vec<Option<F>>) {
    fn field<'a>(&'a self, record: &'a Record, (place, copy): (usize, usize), column: usize) -> Field<'a> {
        let finding = self.1.get(place).and_then(Option::as_ref);
        self.0.field(Row { record, number: place as u64 + 1, finding, copy }, column)
    }
}

impl Rows {
    /// Runs a job. What the command would call an error is a refusal, unless the column `reason` can say it.
    pub fn of<J: Job>(
        settings: &Settings,
        records: Arc<dyn Records>,
        limits: &Limits,
    ) -> Result<Rows, Refusal> {
        let total = records.count();
        let ahead = (0..total.min(MOST_LOOKED_AHEAD)).map(|place| records.record(place));
        let first = || ahead.into_iter().find(|record| record.puzzle.is_ok()).map(Cow::into_owned);
        let selection = Selection::new(J::COLUMNS, settings, first)?;
        let job = J::new(settings.read()?, &selection, limits.budget.clone())?;

        let mut next = 0;
        let source = |size| {
            let places = next..total.min(next + size);
            next = places.end;
            (!places.is_empty()).then_some(places)
        };
        let work = |places: Range<usize>| {
            let (before, mut chunk) = (places.start as u64, Chunk::default());
            if let Some(way) = job.short_way()
                && let Some(plain) = records.plain_stretch(places.clone())
            {
                let mut findings = Vec::with_capacity(places.len());
                way.run(&job, &plain, before, RowsBy::Record, &mut chunk, |_, finding, _| {
                    findings.push(Some(finding))
                });
                return (findings, chunk);
            }
            let batch = records.stretch(places);
            let mut findings = Worked::new(&job, &batch, before, &mut chunk).findings.into_iter();
            let finding = |record: &Record| if record.puzzle.is_ok() { findings.next() } else { None };
            (Vec::from_iter(batch.iter().map(finding)), chunk)
        };
        let (mut all, mut summary, has_reasons) =
            (Vec::with_capacity(total), Summary::default(), selection.has("reason"));
        let largest = if job.short_way().is_some() { batch::LARGEST_PLAIN } else { batch::LARGEST };
        batch::stream_up_to(largest, limits.threads, source, work, |(findings, chunk): (Vec<_>, Chunk)| {
            limits.unless_cancelled()?;
            all.extend(findings);
            summary.merge(chunk.summary);
            for note in chunk.notes {
                match note {
                    Note::Error(Exit::Disagreement, cause) if !has_reasons => {
                        return Err(Refusal::Disputed(cause));
                    }
                    Note::Error(_, cause) if !has_reasons => return Err(Refusal::Unsupported(cause)),
                    _ => {}
                }
            }
            chunk.failure.map_or(Ok(()), Err)
        })?;
        let run = Run::of(summary);
        job.finish(&run)?;
        if let Some(shortfall) = job.shortfall(&run) {
            return Err(Refusal::Rejected(shortfall));
        }
        let counts = || all.iter().map(|finding| J::row_count(finding.as_ref()));
        let copies = |(place, count)| (0..count).map(move |copy| (place, copy));
        let places =
            counts().any(|count| count != 1).then(|| counts().enumerate().flat_map(copies).collect());
        Ok(Rows { places, ..Rows::new(selection, records, all) })
    }

    /// Makes a row for each record from findings that are there already.
    pub fn new<F: Send + Sync, N: PartialEq + Sync>(
        selection: Selection<F, N>,
        records: Arc<dyn Records>,
        findings: Vec<Option<F>>,
    ) -> Rows {
        Rows {
            headings: selection.headings().collect(),
            records,
            places: None,
            lacks_spec: selection.lacks("spec"),
            findings: Box::new((selection, findings)),
        }
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    pub fn count(&self) -> usize {
        self.places.as_ref().map_or(self.records.count(), Vec::len)
    }

    /// Gives the place of the record that a row is about.
    pub fn place(&self, row: usize) -> usize {
        self.locate(row).0
    }

    fn locate(&self, row: usize) -> (usize, usize) {
        self.places.as_ref().map_or((row, 0), |places| places[row])
    }

    /// Shows `read` one field, and the record that it is about.
    pub fn read<T>(&self, row: usize, column: usize, read: impl FnOnce(Field, &Record) -> T) -> T {
        let at = self.locate(row);
        let record = self.records.record(at.0);
        read(self.findings.field(&record, at, column), &record)
    }

    /// Gives a field as JSON Lines have it.
    pub fn json(&self, row: usize, column: usize) -> Json {
        self.read(row, column, |field, record| as_written(field, record, false).into_json())
    }

    /// Gives a field that is a puzzle, or a grid with the shape and the rules of its row's puzzle.
    pub fn puzzle(&self, row: usize, column: usize) -> Option<Puzzle> {
        self.read(row, column, |field, record| match (field, self.headings[column].kind) {
            (Field::Puzzle(puzzle), _) => Some(puzzle.clone()),
            (Field::Grid(grid), _) => fitting(record.puzzle.as_ref().ok()?, grid.clone()),
            (Field::Text(line), Kind::Grid) => {
                let own = record.puzzle.as_ref().ok()?;
                fitting(own, own.shape().read_line(&line).ok()?)
            }
            _ => None,
        })
    }

    /// Gives a row as JSON Lines have it.
    pub fn object(&self, row: usize) -> Json {
        self.headings
            .iter()
            .enumerate()
            .map(|(column, heading)| (heading.name, self.json(row, column)))
            .collect()
    }

    /// Gives the text that the command would write.
    pub fn text(&self, format: TableFormat) -> Vec<u8> {
        let table = Table::new(format, &Vec::from_iter(self.headings.iter().map(|heading| heading.name)));
        let mut text = table.header();
        for row in 0..self.count() {
            let at = self.locate(row);
            let record = self.records.record(at.0);
            let field =
                |column| as_written(self.findings.field(&record, at, column), &record, self.lacks_spec);
            table.write_row(|column| Some(field(column)), &mut text);
        }
        text
    }
}
