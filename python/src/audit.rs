//! `audit`, and what an audit across machines needs.

use pyo3::prelude::*;
use unica_jobs::audit::command::Options;
use unica_jobs::audit::{Collected, Fault, Faults, Offender, class_keys};
use unica_jobs::check::Checker;
use unica_jobs::job::Records;
use unica_jobs::options::Options as _;
use unica_model::puzzle::{Record, Status};
use unica_model::symmetry::Fingerprint;

use crate::errors::raised;
use crate::jobs::Given;
use crate::puzzles::Puzzles;
use crate::work::Work;

/// It has the fields of the Python class `Offender`.
type OffenderRow = (u64, Vec<&'static str>, Option<u64>, Option<u64>, Option<u64>);

fn records(puzzles: &Puzzles) -> impl Iterator<Item = Record> + Send {
    (0..puzzles.0.count()).map(|place| puzzles.0.record(place).into_owned())
}

/// Gives the summary as JSON, the report as HTML, and the records with any fault.
#[pyfunction]
pub fn audit(
    py: Python,
    puzzles: &Puzzles,
    against: Option<&Puzzles>,
    options: Given,
    work: Work,
) -> PyResult<(String, String, Vec<OffenderRow>)> {
    let options: Options = options.checked(&Options::declarations())?.read().map_err(raised)?;
    let collected = work.run(py, || {
        let mut auditor = options.auditor(work.limits.clone());
        if let Some(others) = against {
            auditor.compare_with_all(records(others))?;
        }
        auditor.collect(records(puzzles))
    });
    let Collected { offenders, solution_sharers, summary } = collected?.map_err(raised)?;
    let row = |it: Offender| (it.position, it.faults, it.duplicate_of, it.overlaps, it.solution_of);
    let mut rows = Vec::from_iter(offenders.into_iter().chain(solution_sharers).map(row));
    rows.sort_by_key(|row| row.0);
    Ok((summary.to_json().to_string(), summary.to_html(), rows))
}

/// Names the faults that are no offence by default.
#[pyfunction]
pub fn harmless_faults() -> Vec<&'static str> {
    Fault::ALL.into_iter().filter(|&fault| !Faults::DEFAULT.contains(fault)).map(Fault::name).collect()
}

/// Gives two keys for each record. The first is the same for all the records that an audit could call
/// duplicates, and the second for all that it could find to share a solution.
#[pyfunction]
pub fn keys(py: Python, puzzles: &Puzzles, work: Work) -> PyResult<Vec<(Option<String>, Option<String>)>> {
    let checker = Checker::with_engines(&["native"]).map_err(|error| raised(error.into()))?;
    let checker = checker.with_budget(work.limits.budget.clone());
    let text = |Fingerprint([a, b, c])| format!("{a:08x}{b:08x}{c:08x}");
    let keys = |record: Record| {
        let Ok(puzzle) = record.puzzle else { return (None, None) };
        let mut verdict = checker.check(&puzzle);
        let solution = verdict.solutions.pop().filter(|_| verdict.status == Status::Unique);
        let (key, solution_key) = class_keys(&puzzle, solution.as_ref());
        (Some(text(key)), solution_key.map(text))
    };
    work.run(py, || {
        records(puzzles)
            .map(|record| work.limits.unless_cancelled().map(|()| keys(record)))
            .collect::<Result<_, _>>()
    })?
    .map_err(raised)
}
