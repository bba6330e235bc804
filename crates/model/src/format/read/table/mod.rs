//! Tables, from CSV or from a workbook: a puzzle in each row, or a grid as a block of cells.

mod area;
mod blocks;
mod cells;
mod columns;
mod delimited;
pub(super) mod workbook;

use std::io;
use std::sync::Arc;

use self::blocks::Blocks;
use self::cells::CellColumns;
use self::columns::Columns;
pub(super) use self::delimited::Delimited;
use super::fault::Fault;
use super::grid::look;
use super::input::refusal;
use super::options::Options;
use super::record::content::Content;
use super::record::names::{are_equal, has_coordinates};
use super::record::notes::Notes;
use super::sink::Sink;

/// At most this many rows may come before the first with a grid.
const MOST_ROWS_ABOVE: usize = 10_000;
/// The content of a workbook's cell whose formula was never worked out.
const FORMULA: &str = "#FORMULA?";

#[derive(Clone, Debug)]
struct TableRow {
    /// Rows are numbered from 1.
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

    /// Whether it could be the row of units, such as `-` or `(s)`, that may follow a header.
    fn is_units(&self) -> bool {
        let is_unit = |field: &String| {
            !field.contains(|c: char| c.is_alphanumeric() || c == '.')
                || field.starts_with(['(', '[']) && field.len() < 30
        };
        self.fields.iter().all(is_unit)
    }

    /// Whether it is the header of a table with a row for each given.
    fn names_coordinates(&self) -> bool {
        has_coordinates(|name| self.fields.iter().any(|field| are_equal(field, name)))
    }

    fn is_total(&self) -> bool {
        self.fields
            .iter()
            .any(|field| ["total", "sum"].iter().any(|label| field.trim().eq_ignore_ascii_case(label)))
    }
}

/// Whether a field could be one cell of a block. A spreadsheet's error may stand for a value.
fn is_cell(field: &str) -> bool {
    look::is_cell(field)
        || field == "#N/A"
        || field.starts_with('#') && field.ends_with(['!', '?']) && !field.contains(' ')
}

fn is_filled(field: &str) -> bool {
    !field.trim().is_empty() && is_cell(field)
}

/// Whether a line with these fields is the header of a table with a puzzle in each row.
pub(super) fn is_header(fields: &[String]) -> bool {
    let is_name = |field: &String| field.len() < 60 && !Content::Text(field).is_grid();
    CellColumns::of(fields).is_some() || Columns::are_named_in(fields) && fields.iter().all(is_name)
}

enum State {
    /// The kind of table is not known yet; these are the rows read so far.
    Undecided(Vec<TableRow>),
    Columns(Box<Columns>),
    Blocks(Blocks),
}

/// What a table has turned out to be.
enum Outcome {
    Puzzles,
    Notes,
}

/// Takes the rows of one table, and finds out from the first of them how it is laid out.
struct Table {
    state: State,
    cell_columns: Option<CellColumns>,
    notes: Notes,
    has_grid: bool,
    /// Whether rows must have equally many fields, as in CSV.
    is_rectangular: bool,
    options: Arc<Options>,
}

impl Table {
    fn new(is_rectangular: bool, options: Arc<Options>) -> Table {
        let state = State::Undecided(Vec::new());
        Table { state, cell_columns: None, notes: Notes::default(), has_grid: false, is_rectangular, options }
    }

    fn has_columns(&self) -> bool {
        matches!(self.state, State::Columns(_))
    }

    fn push(&mut self, mut row: TableRow, sink: &mut Sink) -> io::Result<()> {
        let is_comment = row.field(0).starts_with("# ") || row.field(0) == "#";
        match (&self.cell_columns, &self.state) {
            _ if row.is_empty() || is_comment && row.fields.len() < 16 => {}
            (Some(cells), _) if self.is_rectangular && row.fields.len() < cells.width => {
                sink.push_fault(
                    row.number,
                    Fault::FieldCount { found: row.fields.len(), expected: cells.width },
                );
                return Ok(());
            }
            (Some(_), State::Undecided(_)) if row.is_units() => return Ok(()),
            (Some(cells), _) => row.fields = cells.row(row.fields),
            (None, State::Undecided(_)) => {
                self.cell_columns = CellColumns::of(&row.fields);
                if let Some(cells) = &self.cell_columns {
                    row.fields = cells.header(&row.fields);
                }
            }
            _ => {}
        }
        let State::Undecided(above) = &mut self.state else {
            self.take(row, sink);
            return Ok(());
        };
        let has_grid = self.options.corner.is_none()
            && row.fields.iter().any(|field| Content::Text(field).is_grid_with(&self.options));
        // A comment above the header may show a grid, or only a long rule of dashes.
        let has_grid = has_grid && !(is_comment && above.iter().all(|row| row.field(0).starts_with('#')));
        self.has_grid |= has_grid;
        above.push(row);
        if has_grid || above.len() > MOST_ROWS_ABOVE {
            self.decide(has_grid, sink)?;
        }
        Ok(())
    }

    fn take(&mut self, row: TableRow, sink: &mut Sink) {
        match &mut self.state {
            State::Columns(_) if row.is_empty() => {}
            State::Columns(columns) if !columns.is_note(&row) => {
                self.notes.emit(columns.read(&row, &self.options), &self.options, sink);
            }
            State::Columns(columns) if columns.repeats_header(&row) => {}
            State::Blocks(blocks) => blocks.push(row, &mut self.notes, &self.options, sink),
            _ => self.add_note(&row),
        }
    }

    fn add_note(&mut self, row: &TableRow) {
        if !row.is_empty() {
            self.notes.add(row.number, &row.fields.join(" "), &self.options);
        }
    }

    fn finish(mut self, sink: &mut Sink) -> io::Result<Outcome> {
        self.decide(false, sink)?;
        let has_puzzles = match &mut self.state {
            State::Blocks(blocks) => {
                blocks.close(&mut self.notes, &self.options, sink);
                blocks.has_grid
            }
            _ => true,
        };
        if !has_puzzles {
            return Ok(Outcome::Notes);
        }
        self.notes.finish(&self.options, sink);
        Ok(Outcome::Puzzles)
    }

    /// If `has_grid`, the last row so far is the first that has one.
    fn decide(&mut self, has_grid: bool, sink: &mut Sink) -> io::Result<()> {
        let State::Undecided(rows) = &mut self.state else { return Ok(()) };
        let (rows, options) = (std::mem::take(rows), self.options.clone());
        let has_cells = |row: &TableRow| row.fields.iter().filter(|field| is_filled(field)).count() >= 2;
        let is_blocks = options.corner.is_some()
            || !has_grid
                && options.column.is_none()
                && rows.iter().any(has_cells)
                && !rows.iter().any(|row| Columns::are_named_in(&row.fields));
        if is_blocks
            && options.corner.is_none()
            && let Some(header) = rows.iter().find(|row| row.names_coordinates())
        {
            let fault = Fault::Foreign("a table with a row for each cell", "write the givens as a grid");
            return Err(refusal(format!("line {}: {fault}", header.number)));
        }
        let above = &rows[..rows.len() - usize::from(has_grid)];
        let header = Columns::find_header(above, rows.get(above.len()), &options);
        let first = header.map_or(above.len(), |place| {
            place + 1 + above[place + 1..].iter().take_while(|row| row.is_units()).count()
        });
        let names = header.map_or(&[][..], |place| &rows[place].fields);
        let sample = rows.get(above.len()).or(rows.get(first));
        let may_have_columns = !is_blocks && (has_grid || header.is_some() || options.column.is_some());
        let columns =
            if may_have_columns { Columns::new(names, sample, self.is_rectangular, &options)? } else { None };
        let first = if columns.is_some() { first } else { 0 };
        self.state = columns.map_or_else(
            || State::Blocks(Blocks::new(self.is_rectangular)),
            |columns| State::Columns(columns.into()),
        );
        for (place, row) in rows.into_iter().enumerate() {
            if place >= first {
                self.take(row, sink);
            } else if Some(place) != header {
                self.add_note(&row);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
