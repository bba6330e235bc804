//! The table of the records that have a fault.

use itertools::Itertools;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::Status;

use super::clean::spec_if_needed;
use super::{Fault, Faults, Finding, Place};
use crate::claim;

const COLUMNS: [&str; 13] = [
    "source",
    "index",
    "line",
    "id",
    "puzzle",
    "status",
    "faults",
    "reason",
    "solution",
    "duplicate_of",
    "overlaps",
    "solution_of",
    "spec",
];

pub fn table(format: TableFormat) -> Table {
    Table { format, names: COLUMNS.map(String::from).into() }
}

/// Gives a row for each finding that has one of these `kinds` of fault.
pub fn rows(table: &Table, findings: &[Finding], kinds: Faults) -> Vec<u8> {
    table.rows(
        findings.iter().filter(|finding| finding.faults.meets(kinds)).map(|finding| row(finding).into_iter()),
    )
}

fn row(finding: &Finding) -> [Field<'_>; COLUMNS.len()] {
    let Finding { record, verdict, faults, .. } = finding;
    let puzzle = record.puzzle.as_ref().ok();
    let line = |grid| Some(Field::Text(puzzle?.shape().line(grid?).into()));
    let place = |place: &Option<Place>| {
        place.as_ref().map(|(source, index)| Field::Text(format!("{source}:{index}").into()))
    };
    let reasons = verdict.reason.iter().cloned().chain(why_wrong(finding)).join("; ");
    [
        (*record.source).into(),
        Field::Number(record.index),
        Field::Number(record.line),
        record.id().into(),
        line(puzzle.map(|puzzle| puzzle.givens())).into(),
        Field::Word(verdict.status.name()),
        Field::list(faults.iter().map(Fault::name)),
        (!reasons.is_empty()).then(|| Field::Text(reasons.into())).into(),
        line(verdict.solutions.first().filter(|_| verdict.status == Status::Unique)).into(),
        place(&finding.duplicate_of).into(),
        place(&finding.overlaps).into(),
        place(&finding.solution_of).into(),
        puzzle.and_then(spec_if_needed).map(Field::Json).into(),
    ]
}

/// Says what is wrong with the solution that came with the record, if anything is.
pub fn why_wrong(Finding { record, faults, .. }: &Finding) -> Option<String> {
    if !faults.contains(Fault::WrongSolution) {
        return None;
    }
    let flaw = claim::flaw(record.details().claim.as_ref()?, record.puzzle.as_ref().ok()?)?;
    Some(format!("the claimed solution {flaw}"))
}
