//! Any job of the command line, with any of its options and columns.

use std::num::NonZeroUsize;
use std::sync::Arc;

use serde_json::Value as Json;
use unica_jobs::command::Tabulator;
use unica_jobs::job::{Limits, Rows};
use unica_jobs::options::Settings;
use unica_model::format::write::table::TableFormat;
use unica_model::puzzle;
use unica_model::refusal::named;

use crate::{Budget, Record, Refusal};

/// A command that has a table, such as `check`, `minimise` or `shuffle`. It gives the rows that the command writes.
///
/// ```
/// use unica::{Job, Puzzle};
///
/// let full: Puzzle = "1423321423414132".parse()?;
/// let minimal = Job::named("minimise")?.with("seed", 1).with_columns(["puzzle", "clues"]).run([full])?;
/// assert!(minimal.get(0, "clues").unwrap().as_u64() < Some(7));
///
/// let copies = Job::named("shuffle")?.with("seed", 1).with("copies", 3).run(minimal.puzzles("puzzle")?)?;
/// let levels = Job::named("check")?.with_columns(["status", "rules_level"]).run(copies.puzzles("puzzle")?)?;
/// assert_eq!(levels.column("status")?, ["unique"; 3]);
///
/// let empty_6x6: Puzzle = ".".repeat(36).parse()?;
/// let counts = Job::named("count")?.with("estimate", true).with("seed", 1).run([empty_6x6])?;
/// assert!((counts.get(0, "estimate").unwrap().as_f64().unwrap() / 28_200_960.0 - 1.0).abs() < 0.05);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Job {
    tabulator: Tabulator,
    settings: Settings,
    limits: Limits,
}

/// The rows that a [`Job`] gave. A field is what the command's JSON Lines would hold.
pub struct Table(Rows);

impl Job {
    /// Lists the names of the jobs.
    pub fn names() -> impl Iterator<Item = &'static str> {
        unica_jobs::jobs().map(|(name, _)| name)
    }

    /// Finds the job of the command with this name.
    pub fn named(name: &str) -> Result<Job, Refusal> {
        Ok(Job {
            tabulator: unica_jobs::job_named(name)?,
            settings: Settings::default(),
            limits: Limits::default(),
        })
    }

    /// Lists all the columns that can be asked for.
    pub fn columns(&self) -> Vec<&'static str> {
        self.tabulator.columns()
    }

    /// Sets an option as the command line would, as in `with("engines", "sat,dlx")` or `with("canonical", true)`.
    /// It is checked when the job runs. A job that draws random numbers needs a `seed`.
    pub fn with(self, option: &str, value: impl ToString) -> Job {
        Job { settings: self.settings.with(option, value), ..self }
    }

    /// Computes just these columns, in place of the default ones.
    pub fn with_columns<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Job {
        self.settings.set("columns", names);
        self
    }

    /// Limits the work on each puzzle.
    pub fn with_budget(self, budget: Budget) -> Job {
        Job { limits: Limits { budget, ..self.limits }, ..self }
    }

    /// Sets the number of threads; the default is one.
    pub fn with_threads(self, threads: NonZeroUsize) -> Job {
        Job { limits: Limits { threads, ..self.limits }, ..self }
    }

    /// Runs the job on puzzles or [`Record`]s. `generate` takes one for its shape and rules, or none.
    pub fn run(&self, records: impl IntoIterator<Item: Into<Record>>) -> Result<Table, Refusal> {
        let numbered = |(index, record): (u64, Record)| {
            if record.0.source.is_empty() { puzzle::Record { index, ..record.0 } } else { record.0 }
        };
        let records: Vec<_> = (1..).zip(records.into_iter().map(Into::into)).map(numbered).collect();
        self.tabulator.run(&self.settings, Arc::new(records), &self.limits).map(Table)
    }
}

impl Table {
    /// Counts the rows.
    pub fn len(&self) -> usize {
        self.0.count()
    }

    /// Whether there is no row.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Lists the names of the columns, in order.
    pub fn columns(&self) -> impl Iterator<Item = &'static str> {
        self.0.headings().iter().map(|heading| heading.name)
    }

    fn place(&self, column: &str) -> Result<usize, Refusal> {
        let headings = self.0.headings();
        named("column", column, 0..headings.len(), |&place| headings[place].name)
    }

    /// Gives one field, or `None` if there is no such row or column. An empty field is JSON's `null`.
    pub fn get(&self, row: usize, column: &str) -> Option<Json> {
        let place = self.place(column).ok()?;
        (row < self.len()).then(|| self.0.json(row, place))
    }

    /// Gives the fields of one column.
    pub fn column(&self, name: &str) -> Result<Vec<Json>, Refusal> {
        let place = self.place(name)?;
        Ok((0..self.len()).map(|row| self.0.json(row, place)).collect())
    }

    /// Gives a column of puzzles or grids as records that keep their shapes and rules. An empty field gives
    /// an unreadable record, so each row has one.
    pub fn puzzles(&self, column: &str) -> Result<Vec<Record>, Refusal> {
        let place = self.place(column)?;
        let missing = || Record::unreadable(&format!("the column {column} has no puzzle in this row"));
        Ok((0..self.len()).map(|row| self.0.puzzle(row, place).map_or_else(missing, Record::from)).collect())
    }

    /// Gives each row as a JSON object.
    pub fn rows(&self) -> impl Iterator<Item = Json> {
        (0..self.len()).map(|row| self.0.object(row))
    }

    /// Gives the CSV that the command would write.
    pub fn to_csv(&self) -> String {
        String::from_utf8_lossy(&self.0.text(TableFormat::Csv)).into_owned()
    }
}
