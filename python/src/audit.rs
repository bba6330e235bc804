//! `audit`

use pyo3::prelude::*;
use unica::{Auditor, Record};

use crate::puzzles::Puzzles;
use crate::refused;
use crate::table::{Field, Table};
use crate::work::Limits;

fn records(puzzles: &Puzzles) -> impl Iterator<Item = Record> + Send {
    (0..puzzles.__len__()).map(|place| puzzles.record(place))
}

/// The summary as JSON, the report as HTML, and the records with any fault. `sample` is its size and its seed.
#[pyfunction]
pub fn audit(
    py: Python,
    puzzles: &Puzzles,
    against: Option<&Puzzles>,
    sample: (usize, u64),
    timeout: Option<f64>,
    threads: Option<usize>,
) -> PyResult<(String, String, Table)> {
    let limits = Limits::new(timeout, threads)?;
    let auditor = Auditor::default()
        .with_budget(limits.budget.clone())
        .with_threads(limits.threads)
        .with_sample(sample.0, sample.1);
    let audit = limits.run(py, || match against {
        Some(others) => auditor.audit_against(records(puzzles), records(others)),
        None => auditor.audit(records(puzzles)),
    });
    let audit = audit?.map_err(refused)?;
    let (json, html) = (audit.to_json(), audit.to_html());
    let mut offenders = [audit.offenders, audit.solution_sharers].concat();
    offenders.sort_by_key(|offender| offender.position);
    let table = Table::new(offenders.len(), move |place, name| {
        let offender = &offenders[place];
        match name {
            "position" => Field::Number(offender.position),
            "faults" => Field::Tuple(offender.faults.iter().copied().map(Field::Word).collect()),
            "duplicate_of" => offender.duplicate_of.map(Field::Number).into(),
            "overlaps" => offender.overlaps.map(Field::Number).into(),
            _ => offender.solution_of.map(Field::Number).into(),
        }
    });
    Ok((json, html, table))
}
