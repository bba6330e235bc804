//! Tables, from CSV or from a workbook: a puzzle in each row, or a grid as a block of cells.

mod area;
mod blocks;
mod columns;
mod delimited;
pub(super) mod workbook;

use std::io;
use std::sync::Arc;

use self::blocks::Blocks;
use self::columns::Columns;
pub(super) use self::delimited::{Delimited, split};
use super::field;
use super::options::Options;
use super::sink::Sink;
use super::spelling::Token;
use super::text::tidy;

/// So many rows may come before the first with a grid.
const MOST_ROWS_ABOVE: usize = 64;

#[derive(Clone, Debug)]
struct TableRow {
    /// From 1.
    number: u64,
    fields: Vec<String>,
    /// The first column that the file mentions, if only as an empty cell.
    start: usize,
}

impl TableRow {
    fn field(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", String::as_str)
    }

    fn is_empty(&self) -> bool {
        self.fields.iter().all(|field| field.trim().is_empty())
    }

    fn is_total(&self) -> bool {
        self.fields
            .iter()
            .any(|field| ["total", "sum"].iter().any(|label| field.trim().eq_ignore_ascii_case(label)))
    }
}

/// Whether a field could be one cell of a grid.
pub(super) fn is_cell(field: &str) -> bool {
    Token::of_word(tidy(field).trim(), 9).is_some_and(|token| !matches!(token, Token::PencilMarks(_)))
        || Token::of_word(field.trim(), 25).is_some()
}

/// Whether the words count up from 0, 1 or A, as the labels of rows and columns do.
pub(super) fn is_numbering(words: &[impl AsRef<str>]) -> bool {
    let number = |word: &str| word.trim_start_matches(['r', 'c', 'R', 'C', 'V']).parse::<usize>().ok();
    let letters: String = words.iter().map(|word| word.as_ref().trim().to_ascii_uppercase()).collect();
    let counts_from = |first| {
        words.iter().zip(first..).all(|(word, expected)| number(word.as_ref().trim()) == Some(expected))
    };
    let is_alphabet = letters.len() == words.len()
        && ["ABCDEFGHIJKLMNOPQRSTUVWXY", "ABCDEFGHJ"].iter().any(|all| all.starts_with(&letters));
    words.len() >= 4 && (counts_from(0) || counts_from(1) || is_alphabet)
}

enum State {
    /// With the rows so far.
    Undecided(Vec<TableRow>),
    Columns(Columns),
    Blocks(Blocks),
}

/// Takes the rows of one table, and finds out from the first of them how it is laid out.
struct Table {
    state: State,
    /// Whether rows of one block must have equally many fields, as in CSV.
    is_rectangular: bool,
    options: Arc<Options>,
}

impl Table {
    fn new(is_rectangular: bool, options: Arc<Options>) -> Table {
        Table { state: State::Undecided(Vec::new()), is_rectangular, options }
    }

    fn push(&mut self, row: TableRow, sink: &mut Sink) -> io::Result<()> {
        match &mut self.state {
            State::Columns(columns) => columns.push(&row, &self.options, sink),
            State::Blocks(blocks) => blocks.push(row, &self.options, sink),
            State::Undecided(above) => {
                let has_grid =
                    self.options.corner.is_none() && row.fields.iter().any(|field| field::is_grid(field));
                above.push(row);
                if has_grid || above.len() > MOST_ROWS_ABOVE {
                    self.decide(has_grid, sink)?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether the table has a column of puzzles, which may be empty.
    fn finish(mut self, sink: &mut Sink) -> io::Result<bool> {
        self.decide(false, sink)?;
        if let State::Blocks(blocks) = &mut self.state {
            blocks.close(&self.options, sink);
        }
        Ok(matches!(self.state, State::Columns(_)))
    }

    /// If `has_grid`, the last row so far is the first that has one.
    fn decide(&mut self, has_grid: bool, sink: &mut Sink) -> io::Result<()> {
        let State::Undecided(rows) = &mut self.state else { return Ok(()) };
        let rows = std::mem::take(rows);
        let has_cells = rows.iter().any(|row| {
            row.fields.iter().filter(|field| !field.trim().is_empty() && is_cell(field)).count() >= 2
        });
        let is_blocks = self.options.corner.is_some()
            || !has_grid && has_cells && self.options.column.is_none() && !Columns::are_named_in(&rows);
        let columns = if is_blocks { None } else { Columns::find(&rows, has_grid, &self.options)? };
        let first = columns.as_ref().map_or(0, |(_, first)| *first);
        self.state = columns.map_or_else(
            || State::Blocks(Blocks::new(self.is_rectangular)),
            |(columns, _)| State::Columns(columns),
        );
        rows.into_iter().skip(first).try_for_each(|row| self.push(row, sink))
    }
}

#[cfg(test)]
mod tests;
