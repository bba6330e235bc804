//! Each record as a row with all that it came with, for a copy in another format.

use std::io::{self, BufRead};

use serde_json::Value as Json;
use unica_model::puzzle::{Puzzle, Record, Spec};

use super::document::has_fields_of;
use super::scan;
use crate::claim;

pub type Row = Vec<(String, Json)>;

/// The text of each record as it was written, which shows what the reader has left out.
pub enum Originals<'a> {
    Unknown,
    /// The lines that are still to come, and the number of those that have passed.
    Lines(Box<dyn Iterator<Item = io::Result<Vec<u8>>>>, u64),
    Values(&'a [u8], std::vec::IntoIter<scan::Member>),
}

impl<'a> Originals<'a> {
    pub fn lines(text: impl BufRead + 'static) -> Originals<'a> {
        let parted = |line: io::Result<Vec<u8>>| match line {
            Ok(line) => {
                let line = line.strip_suffix(b"\r").unwrap_or(&line);
                line.split(|&byte| byte == b'\r').map(|part| Ok(part.to_vec())).collect()
            }
            Err(error) => vec![Err(error)],
        };
        Originals::Lines(Box::new(text.split(b'\n').flat_map(parted)), 0)
    }

    /// Gives `None` unless the document is a plain list, or a sequence, of as many values as it has `records`.
    pub fn values(text: &'a [u8], records: u64) -> Option<Originals<'a>> {
        let roots = scan::roots(text);
        let items = match &roots[..] {
            [list] if text[list.value.start] == b'[' => scan::members(text, &list.value),
            _ => Vec::new(),
        };
        let values = [items, roots].into_iter().find(|values| values.len() as u64 == records)?;
        Some(Originals::Values(text, values.into_iter()))
    }

    /// It must be asked for every record, in order.
    pub fn of(&mut self, record: &Record) -> io::Result<Vec<u8>> {
        let original = match self {
            Originals::Unknown => None,
            Originals::Lines(lines, passed) => {
                let skipped = record.line.saturating_sub(std::mem::replace(passed, record.line) + 1);
                lines.nth(skipped as usize).transpose()?
            }
            Originals::Values(text, values) => values.next().map(|member| text[member.value].to_vec()),
        };
        Ok(original.unwrap_or_default())
    }
}

/// Gives the spec of a puzzle that its line of givens does not describe.
pub fn spec_if_needed(puzzle: &Puzzle) -> Option<Json> {
    (!puzzle.fits_a_line()).then(|| Spec::of(puzzle).to_json())
}

/// Gives the row of a record of JSON, or `None` if its `original` holds more than a row can.
pub fn of_json(record: &Record, original: &[u8]) -> Option<Row> {
    let whole = scan::next_token(original, 0)..original.len();
    let members = scan::members(original, &whole);
    let row = record.details().row.clone();
    if row.is_empty() {
        let shape = record.puzzle.as_ref().ok()?.shape();
        let grids = 1 + usize::from(record.details().claim.is_some());
        let is_only_grids = [0, grids, shape.extent().0, shape.cell_count()].contains(&members.len());
        return of_grid(record).filter(|_| is_only_grids && original.get(whole.start) != Some(&b'{'));
    } else if !has_fields_of(record, original, &members) {
        return None;
    }
    Some(row)
}

/// Gives the row of a record of a table or of text, or `None` if nothing of it could be read.
pub fn of_text(record: &Record, line: &[u8]) -> Option<Row> {
    if !record.details().row.is_empty() {
        return Some(record.details().row.clone());
    }
    let (mut row, line) = (of_grid(record)?, String::from_utf8_lossy(line));
    let cells = record.puzzle.as_ref().ok()?.shape().cell_count();
    let is_grid = |word: &&str| word.len() >= cells && !word.contains(['=', '/']);
    let last_grid = line.split([' ', '\t', ',', ';']).rfind(is_grid);
    let remark = last_grid.and_then(|grid| line.rsplit_once(grid)).map(|(_, rest)| rest);
    let remark = remark.unwrap_or_default().trim_matches([' ', '\t', ',', ';']).replace('\t', " ");
    if !remark.is_empty() && record.id() != Some(&remark) {
        row.push(("remark".to_owned(), remark.into()));
    }
    Some(row)
}

fn of_grid(record: &Record) -> Option<Row> {
    let puzzle = record.puzzle.as_ref().ok()?;

    let fields = [
        ("id", record.id().map(Json::from)),
        ("puzzle", Some(puzzle.shape().line(puzzle.givens()).into())),
        ("solution", claim::grid(record).map(|grid| grid.to_string().into())),
        ("spec", spec_if_needed(puzzle)),
    ];
    Some(fields.into_iter().filter_map(|(name, json)| Some((name.to_owned(), json?))).collect())
}

/// A table cannot have the fields of a spec as its columns, so they become the columns `puzzle` and `spec`.
pub fn with_spec_in_one_cell(mut row: Row, record: &Record) -> Row {
    let has = |wanted: &str| row.iter().any(|(name, _)| name == wanted);
    let is_spec = has("size") && (has("givens") || has("version")) && !has("spec") && !has("puzzle");
    let is_own = |(name, _): &(String, Json)| Spec::FIELDS.contains(&name.as_str());
    if is_spec && let (Ok(puzzle), Some(place)) = (&record.puzzle, row.iter().position(is_own)) {
        row.retain(|field| !is_own(field));
        row.insert(place, ("puzzle".to_owned(), puzzle.shape().line(puzzle.givens()).into()));
        row.insert(place + 1, ("spec".to_owned(), Spec::of(puzzle).to_json()));
    }
    row
}
