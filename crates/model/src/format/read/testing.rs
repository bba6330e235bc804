//! Shorthands for the readers' tests.

use std::io::{Cursor, Read};

use super::{Options, Reader};
use crate::puzzle::{Claim, Record};
pub use crate::testing::*;

pub const GRID: &str = EASTER_MONSTER;
pub const SOLUTION: &str =
    "174385962293467158586192734451923876928674315367851249719548623635219487842736591";

/// Gives its bytes one at a time, as a slow pipe may.
struct Trickle(Cursor<Vec<u8>>);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let room = buffer.len().min(1);
        self.0.read(&mut buffer[..room])
    }
}

/// The records and the warnings, or why the source is refused.
pub fn try_reading(bytes: impl AsRef<[u8]>, options: &Options) -> Result<(Vec<Record>, Vec<String>), String> {
    let read = |bytes: super::Bytes, most_plain: Option<usize>| {
        let read_all = || -> std::io::Result<_> {
            let (mut reader, mut records) = (Reader::open("f", bytes, &options.clone().into())?, Vec::new());
            loop {
                match most_plain.and_then(|most| reader.read_plain(most)) {
                    Some(plain) => records.extend(plain.to_records()),
                    None if reader.read_into(&mut records, 7)? => {}
                    None => return Ok((records, reader.take_warnings())),
                }
            }
        };
        read_all().map_err(|error| error.to_string())
    };
    let bytes = Cursor::new(bytes.as_ref().to_vec());
    let whole = read(Box::new(bytes.clone()), None);
    for most in if bytes.get_ref().len() < 500_000 { &[1, 3, 5000][..] } else { &[] } {
        let short = read(Box::new(bytes.clone()), Some(*most));
        assert_eq!(format!("{whole:?}"), format!("{short:?}"), "the short way changes the reading");
    }
    if let (Ok(whole), true) = (&whole, bytes.get_ref().len() < 2000) {
        let trickled = read(Box::new(Trickle(bytes)), Some(3)).unwrap();
        assert_eq!(format!("{whole:?}"), format!("{trickled:?}"), "a slow pipe changes the reading");
    }
    whole
}

pub fn records(bytes: impl AsRef<[u8]>, options: &Options) -> Vec<Record> {
    try_reading(bytes, options).unwrap().0
}

/// Each record as its grid, or as its line and cause; then its id and its solution, if it has them.
pub fn read_with(bytes: impl AsRef<[u8]>, options: &Options) -> Vec<String> {
    let reading = |record: &Record| {
        let id = record.id().map(|id| format!(" id={id}")).unwrap_or_default();
        match (&record.puzzle, &record.details().claim) {
            (Ok(puzzle), Some(Claim::Grid(grid))) => format!("{}{id} {grid}", puzzle.givens()),
            (Ok(puzzle), _) => format!("{}{id}", puzzle.givens()),
            (Err(cause), _) => format!("{}: {cause}", record.line),
        }
    };
    records(bytes, options).iter().map(reading).collect()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(bytes, &Options::default())
}

pub fn refusal_of(bytes: impl AsRef<[u8]>) -> String {
    try_reading(bytes, &Options::default()).unwrap_err()
}

/// Asserts that there is one record, which is unreadable for this cause.
#[track_caller]
pub fn assert_unreadable(bytes: impl AsRef<[u8]>, cause: &str) {
    let records = records(bytes, &Options::default());
    assert!(
        matches!(&records[..], [Record { puzzle: Err(found), .. }] if found.contains(cause)),
        "{records:?}"
    );
}

pub fn with_boxes(boxes: &str) -> Options {
    Options { boxes: boxes.parse().ok(), ..Options::default() }
}

pub fn rows(grid: &str) -> Vec<String> {
    let size = grid.len().isqrt();
    (0..size).map(|row| grid[row * size..][..size].to_owned()).collect()
}

/// The cells of a row with `separator` between them, and `blank` for each empty one.
pub fn separated(row: &str, separator: &str, blank: &str) -> String {
    row.chars().map(|cell| cell.to_string().replace('.', blank)).collect::<Vec<_>>().join(separator)
}

/// Describes each rule of the one puzzle in a text.
#[track_caller]
pub fn rules_of(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let [Record { puzzle: Ok(puzzle), .. }] = &records(&bytes, &Options::default())[..] else {
        panic!("{:?}", read(bytes))
    };
    puzzle.all_rules().iter().map(|rule| rule.describe(puzzle.shape())).collect()
}
