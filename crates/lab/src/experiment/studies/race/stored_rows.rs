//! Reads the rows of a race back, also after a spreadsheet, pandas or R has saved them.

use std::io;

use csv::{ErrorKind, StringRecord};
use unica_model::format::read::Report;

use super::row::{Outcome, Row};
use crate::experiment::manifest::plain;

/// Every release has written these columns, and a row cannot do without them.
const NEEDED: [&str; 13] = [
    "set",
    "puzzle",
    "isomorph",
    "givens",
    "repeat",
    "contestant",
    "engine",
    "mode",
    "task",
    "outcome",
    "status",
    "solutions",
    "exact",
];
/// No clock tells a shorter time, and no timeout is longer.
const TIMES: std::ops::RangeInclusive<f64> = 1e-9..=1e9;

pub(super) fn read(mut report: Report) -> io::Result<Vec<Row>> {
    let header: StringRecord =
        report.names.iter().map(|name| name.to_lowercase().replace([' ', '-'], "_")).collect();
    if let Some(name) = NEEDED.iter().chain(&["seconds"]).find(|&&name| !header.iter().any(|own| own == name))
    {
        return Err(io::Error::other(format!(
            "its first line has no column {name}, as the header of a race's rows does"
        )));
    }
    let mut rows = Vec::new();
    while let Some(fields) = report.next_row()? {
        if fields.iter().all(|field| field.trim().is_empty()) {
            continue;
        }
        let record: StringRecord =
            header.iter().zip(&fields).map(|(name, field)| as_written(name, field)).collect();
        let row =
            record.deserialize(Some(&header)).map_err(|error| describe(&error, &header)).and_then(checked);
        rows.push(row.map_err(|cause| io::Error::other(format!("row {}: {cause}", rows.len() + 1)))?);
    }
    if rows.is_empty() { Err(io::Error::other("it has no row")) } else { Ok(rows) }
}

/// Undoes capitals and decimal commas, R's word for an empty field, and the point that pandas gives whole numbers.
fn as_written(column: &str, field: &str) -> String {
    match (column, field.trim()) {
        ("set" | "contestant" | "engine", name) => name.to_owned(),
        (_, "NA") => String::new(),
        ("mode" | "task" | "outcome" | "exact" | "agree", word) => word.to_lowercase(),
        (_, number) => number.replace(',', ".").trim_end_matches(".0").to_owned(),
    }
}

fn describe(error: &csv::Error, header: &StringRecord) -> String {
    let ErrorKind::Deserialize { err: cause, .. } = error.kind() else { return error.to_string() };
    match cause.field().and_then(|place| header.get(place as usize)) {
        Some(column) => format!("in the column {column}, {}", cause.kind()),
        None => cause.kind().to_string(),
    }
}

fn checked(row: Row) -> Result<Row, String> {
    let parts = [row.encode_seconds, row.solve_seconds, row.cpu_seconds, row.startup_seconds];
    let faults = [
        (plain(&row.set) != row.set, "the name of a set has up to 40 letters, digits, - and _"),
        (row.contestant.is_empty(), "it names no contestant"),
        (
            row.seconds.is_some() != (row.outcome == Outcome::Solved),
            "a run has seconds if, and only if, it is solved",
        ),
        (
            [row.seconds, row.timeout].iter().flatten().any(|time| !TIMES.contains(time))
                || parts.iter().flatten().any(|time| !(0.0..=*TIMES.end()).contains(time)),
            "a time is a number of seconds above 0",
        ),
        (
            [row.forced_low, row.forced_high].iter().flatten().any(|share| !(0.0..=1.0).contains(share)),
            "a share is from 0 to 1",
        ),
        (row.size == Some(0), "a size is above 0"),
    ];
    match faults.into_iter().find(|&(is_there, _)| is_there) {
        Some((_, cause)) => Err(cause.to_owned()),
        None => Ok(row),
    }
}
