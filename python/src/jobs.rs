//! The jobs that give a table.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use unica_jobs::options::{Declaration, Options, Settings};
use unica_model::puzzle::Puzzle;

use crate::errors::{raised, refused};
use crate::puzzles::Puzzles;
use crate::table::Table;
use crate::work::Work;

/// The texts of each option.
#[derive(FromPyObject)]
pub struct Given(BTreeMap<String, Vec<OsString>>);

impl Given {
    pub fn settings(self) -> Settings {
        let mut settings = Settings::default();
        for (name, texts) in self.0 {
            settings.set(&name, texts);
        }
        settings
    }

    pub fn checked(self, declarations: &[Declaration]) -> PyResult<Settings> {
        let settings = self.settings();
        settings.check(declarations).map_err(raised)?;
        Ok(settings)
    }
}

/// Gives each job's name with all its columns.
#[pyfunction]
pub fn jobs() -> Vec<(&'static str, Vec<&'static str>)> {
    unica_jobs::jobs().map(|(name, job)| (name, job.columns())).collect()
}

/// Gives the default columns of `rate`.
#[pyfunction]
pub fn default_ratings() -> Vec<&'static str> {
    unica_jobs::rate::job::default_columns().headings().map(|heading| heading.name).collect()
}

#[pyfunction]
pub fn run(py: Python, job: &str, puzzles: &Puzzles, options: Given, work: Work) -> PyResult<Table> {
    let job = unica_jobs::job_named(job).map_err(raised)?;
    work.run(py, || job.run(&options.settings(), puzzles.0.clone(), &work.limits))?.map(Table).map_err(raised)
}

#[pyfunction]
pub fn prove(py: Python, puzzles: &Puzzles, options: Given, work: Work) -> PyResult<Table> {
    use unica_jobs::prove::command::rows;
    work.run(py, || rows(&options.settings(), puzzles.0.clone(), &work.limits))?.map(Table).map_err(raised)
}

/// Gives the table and the warnings. A rejection is an error, unless it `keeps` those as rows.
#[pyfunction]
pub fn verify(
    py: Python,
    path: PathBuf,
    puzzles: Option<&Puzzles>,
    options: Given,
    keeps: bool,
    work: Work,
) -> PyResult<(Table, Vec<String>)> {
    use unica_jobs::verify::command::rows;
    let (puzzles, settings) = (puzzles.map(|puzzles| puzzles.0.clone()), options.settings());
    let (rows, warnings) = work
        .run(py, || rows(&path, puzzles.as_deref().map(|all| all as _), &settings, keeps, &work.limits))?
        .map_err(raised)?;
    Ok((Table(rows), warnings))
}

/// Gives the status that the certificate proves.
#[pyfunction]
pub fn expand(py: Python, options: Given, work: Work) -> PyResult<&'static str> {
    use unica_jobs::prove::expand;
    let options: expand::Options =
        options.checked(&expand::Options::declarations())?.read().map_err(raised)?;
    Ok(work.run(py, || expand::expand(&options, &work.limits.budget.start()))?.map_err(raised)?.name())
}

/// With a `start`, it gives the puzzles with the numbers from there, which may repeat.
#[pyfunction]
pub fn generate(
    py: Python,
    like: &Puzzles,
    options: Given,
    start: Option<u64>,
    work: Work,
) -> PyResult<Table> {
    use unica_jobs::generate::job::{TABULATOR, rows};
    let settings = options.checked(&(TABULATOR.declarations)())?;
    work.run(py, || rows(&settings, &*like.0, &work.limits, start))?.map(Table).map_err(raised)
}

/// `numbers` are those of a grid to show in place of the givens.
#[pyfunction]
pub fn draw(puzzle: &str, numbers: Option<Vec<u8>>) -> PyResult<String> {
    let puzzle: Puzzle = puzzle.parse().map_err(refused)?;
    let filled = numbers.map(|numbers| puzzle.with_numbers(&numbers)).transpose().map_err(refused)?;
    puzzle.to_svg(filled.as_ref().map(Puzzle::givens)).map_err(refused)
}
