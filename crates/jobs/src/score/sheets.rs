//! The answer sheets of a round: any file of grids, with each player's pair and call if it is a table.

use std::io::{self, Cursor};

use unica_model::format::read::{Options, Reader};
use unica_model::puzzle::{Claim, Grid, Puzzle, Record};

use super::{Call, Entry};

/// These columns name the players of a table in which the reader finds no id.
const NAME_COLUMNS: [&str; 3] = ["player", "student", "pupil"];
const PAIR_COLUMNS: [&str; 1] = ["pair"];
const CALL_COLUMNS: [&str; 2] = ["call", "called"];

/// Gives the entries and the reader's warnings. Without a column for the pairs, neighbours are a pair.
pub(crate) fn read_entries(
    source: &str,
    bytes: &[u8],
    options: &Options,
    puzzle: &Puzzle,
) -> io::Result<(Vec<Entry>, Vec<String>)> {
    let options = &Options { are_answers: true, ..options.clone() };
    let (records, warnings) = read_all(source, bytes, options.clone())?;
    // The reader refuses to keep a column that is not there, so each is asked for by itself.
    let column = |names: &[&str]| {
        names.iter().find_map(|&name| {
            let options = Options { keep: vec![name.to_owned()], ..options.clone() };
            let kept = |record: &Record| record.details().kept.first().cloned().flatten().unwrap_or_default();
            let fields: Vec<Box<str>> = read_all(source, bytes, options).ok()?.0.iter().map(kept).collect();
            (fields.len() == records.len() && fields.iter().any(|field| !field.is_empty())).then_some(fields)
        })
    };
    let (names, pairs, calls) = (column(&NAME_COLUMNS), column(&PAIR_COLUMNS), column(&CALL_COLUMNS));
    let is_beside_puzzle =
        records.iter().flat_map(|record| &record.puzzle).all(|own| own.givens() == puzzle.givens());
    let entry = |(place, record): (usize, &Record)| {
        let refuse = |cause: String| io::Error::other(format!("line {}: {cause}", record.line));
        let name = names.as_ref().map(|names| &*names[place]).filter(|name| !name.is_empty());
        Ok(Entry {
            name: name.or(record.id()).map_or_else(|| format!("entry {}", record.index), str::to_owned),
            pair: match pairs.as_ref().map(|pairs| &*pairs[place]) {
                Some("") => return Err(refuse("the pair is missing".to_owned())),
                Some(pair) => pair.to_owned(),
                None => (place / 2 + 1).to_string(),
            },
            answer: answer(record, puzzle, is_beside_puzzle).map_err(|cause| record.locate(&cause)),
            call: calls.as_ref().map_or(Ok(None), |calls| call(&calls[place])).map_err(refuse)?,
        })
    };
    Ok((records.iter().enumerate().map(entry).collect::<io::Result<_>>()?, warnings))
}

/// In a table that repeats the puzzle in every row, the answer is what the reader takes for the solution.
fn answer(record: &Record, puzzle: &Puzzle, is_beside_puzzle: bool) -> Result<Grid, String> {
    let grid = match record.details().claim.as_ref().filter(|_| is_beside_puzzle) {
        None => record.puzzle.as_ref().map_err(ToString::to_string)?.givens(),
        Some(Claim::Grid(grid)) => grid,
        Some(Claim::Missing) => return Err("the answer is missing".to_owned()),
        Some(Claim::NotAGrid(cause)) => return Err(format!("the answer is not a grid: {cause}")),
        Some(Claim::Destroyed) => return Err("a spreadsheet has rounded the answer".to_owned()),
    };
    Puzzle::new(puzzle.shape().clone(), grid.clone()).map(|_| grid.clone()).map_err(|error| error.to_string())
}

fn read_all(source: &str, bytes: &[u8], options: Options) -> io::Result<(Vec<Record>, Vec<String>)> {
    let mut reader = Reader::open(source, Box::new(Cursor::new(bytes.to_vec())), &options.into())?;
    let mut records = Vec::new();
    while reader.read_into(&mut records, 64)? {}
    Ok((records, reader.take_warnings()))
}

fn call(field: &str) -> Result<Option<Call>, String> {
    let add = |sum: u64, part: &str| sum.checked_mul(60)?.checked_add(part.parse().ok()?);
    match field.to_lowercase().as_str() {
        "" | "no" | "n" | "false" | "0" | "-" => Ok(None),
        "yes" | "y" | "true" | "x" => Ok(Some(Call { moment: None })),
        time => match time.split(':').try_fold(0, add) {
            Some(moment) => Ok(Some(Call { moment: Some(moment) })),
            None => {
                Err(format!("the call is {field:?}; write yes, no, a time such as 7:45, or a whole number"))
            }
        },
    }
}
