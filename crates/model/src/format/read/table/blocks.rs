//! Grids as blocks of cells, in which an empty cell is a blank. This gathers the rows between titles,
//! and takes off labels and spacers.

use super::area::{Area, COMMON_SIZES, MOST_EMPTY, MOST_ROWS, grid};
use super::{TableRow, is_cell, is_filled};
use crate::format::read::entry::{Entry, Reading};
use crate::format::read::grid::line;
use crate::format::read::grid::look::is_numbering;
use crate::format::read::grid::spelling::{assemble, shape_for};
use crate::format::read::grid::token::{tidy, tokens_of};
use crate::format::read::options::Options;
use crate::format::read::record::notes::Notes;
use crate::format::read::sink::Sink;
use crate::puzzle::{BoxSize, Value};

/// The rows since the last title.
pub(super) struct Blocks {
    rows: Vec<TableRow>,
    title: Option<TableRow>,
    is_rectangular: bool,
    /// Whether any block has become a record.
    pub has_grid: bool,
}

impl Blocks {
    pub fn new(is_rectangular: bool) -> Blocks {
        Blocks { rows: Vec::new(), title: None, is_rectangular, has_grid: false }
    }

    pub fn push(&mut self, mut row: TableRow, notes: &mut Notes, options: &Options, sink: &mut Sink) {
        row.fields.iter_mut().for_each(|field| *field = tidy(field).trim().to_owned());
        let filled = row.fields.iter().filter(|field| is_filled(field)).count();

        let is_text =
            (filled == 0 && !row.is_empty() || row.is_total() || self.is_rectangular && row.fields.len() < 4)
                && !is_numbering(&row.fields);
        let words: Vec<&str> =
            row.fields.iter().map(String::as_str).filter(|field| !is_cell(field)).collect();
        let words = words.join(" ");
        if !words.is_empty() && (!is_text || options.corner.is_some()) {
            notes.add_remark(row.number, &words, options);
        }
        if let Some(corner) = options.corner {
            self.rows.extend(
                (corner.row + 1..=corner.row + Value::MAX as u64).contains(&row.number).then_some(row),
            );
        } else if is_text {
            self.close(notes, options, sink);
            notes.add(row.number, &row.fields.join(" "), options);
            self.title = Some(row);
        } else if filled > Value::MAX + 1 || self.is_rectangular && row.fields.len() >= 81 && filled > 0 {
            self.close(notes, options, sink);
            self.emit(Entry::new(row.number, on_one_row(&row, options)), notes, options, sink);
        } else if self.rows.len() <= MOST_ROWS {
            // A sheet leaves out its empty rows. In CSV, only those with separators are rows.
            let skipped =
                self.rows.last().or(self.title.as_ref()).map_or(0, |last| last.number) + 1..row.number;
            let skipped =
                skipped.rev().take(if self.is_rectangular { 0 } else { 2 * Value::MAX }).collect::<Vec<_>>();
            self.rows.extend(skipped.into_iter().rev().map(|number| TableRow {
                number,
                fields: Vec::new(),
                start: 0,
            }));
            self.rows.push(row);
        }
    }

    pub fn close(&mut self, notes: &mut Notes, options: &Options, sink: &mut Sink) {
        let (mut rows, title) = (std::mem::take(&mut self.rows), self.title.take());
        if let Some(corner) = options.corner {
            let size = options.boxes.map_or(9, BoxSize::size);
            let row = |number| {
                rows.iter().find(|row| row.number == number).cloned().unwrap_or(TableRow {
                    number,
                    fields: Vec::new(),
                    start: 0,
                })
            };
            let block: Vec<TableRow> = (corner.row + 1..).take(size).map(row).collect();
            if block.iter().any(|row| !row.is_empty()) {
                self.emit(
                    Entry::new(corner.row + 1, grid(&block, corner.column, size, options)),
                    notes,
                    options,
                    sink,
                );
            }
            return;
        }
        if self.is_rectangular {
            restore_empty_lines(&mut rows);
        }
        strip_labels(&mut rows);
        drop_spacers(&mut rows);
        let Some(area) = Area::of(&rows, self.is_rectangular, title.is_some()) else { return };
        let line = rows[area.filled_rows.start].number;
        if area.filled_columns.len() < 3 {
            return sink.warn(line, "these cells are too few for a grid, and are skipped");
        }
        let mut id = title.and_then(|title| {
            title
                .fields
                .into_iter()
                .find(|field| !field.is_empty() && !field.starts_with('#') && !is_cell(field))
        });
        match area.grids(options) {
            Ok(entries) => {
                for entry in entries {
                    self.emit(entry.named(&id.take().unwrap_or_default()), notes, options, sink);
                }
            }
            Err((at, fault)) => self.emit(Entry::new(at.unwrap_or(line), Err(fault)), notes, options, sink),
        }
    }

    fn emit(&mut self, entry: Entry, notes: &mut Notes, options: &Options, sink: &mut Sink) {
        self.has_grid = true;
        notes.emit(entry, options, sink);
    }
}

/// A row with a column for each cell of a grid.
fn on_one_row(row: &TableRow, options: &Options) -> Reading {
    let trailing = usize::from(
        line::size_of(row.fields.len(), options).is_none()
            && row.fields.last().is_some_and(String::is_empty)
            && row.fields[..row.fields.len() - 1].iter().all(|field| !field.is_empty()),
    );
    let cells = &row.fields[..row.fields.len() - trailing];
    let size = line::size_of(cells.len(), options).ok_or_else(|| line::wrong_count(cells.len(), options))?;
    assemble(&tokens_of(cells.iter().map(String::as_str), size)?, shape_for(size, None, options)?, options)
}

/// Some programs write an empty row without its separators. Such lines are rows if they make the
/// block square.
fn restore_empty_lines(rows: &mut Vec<TableRow>) {
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
    let (top, size) = (first.number, first.fields.len());
    if last.number - top + 1 == size as u64 && size - rows.len() <= MOST_EMPTY && COMMON_SIZES.contains(&size)
    {
        for (place, number) in (top..).take(size).enumerate() {
            if rows[place].number != number {
                rows.insert(place, TableRow { number, fields: vec![String::new(); size], start: 0 });
            }
        }
    }
}

/// Blanks the numbers or letters above the columns and before the rows of a single grid.
fn strip_labels(rows: &mut Vec<TableRow>) {
    let Some(top) = rows.iter().position(|row| !row.is_empty()) else { return };
    let bottom = rows.iter().rposition(|row| !row.is_empty()).unwrap_or(top);
    let header: Vec<&String> = rows[top].fields.iter().filter(|field| !field.is_empty()).collect();
    let size = header.len();
    if is_numbering(&header) && bottom - top == size && BoxSize::default_for(size).is_some() {
        // R writes no field above the names of the rows.
        let has_row_names = rows[top].fields.len() == size && rows[bottom].fields.len() == size + 1;
        let left =
            rows[top].fields.iter().take_while(|field| field.is_empty()).count() + usize::from(has_row_names);
        rows.drain(..=top);
        for row in rows.iter_mut() {
            row.fields.iter_mut().take(left).for_each(String::clear);
            row.start = left;
        }
    }
}

/// Takes out empty rows and columns that only set the boxes apart. They show when the others are
/// just enough for a grid.
fn drop_spacers(rows: &mut Vec<TableRow>) {
    let filled: Vec<usize> = (0..rows.len()).filter(|&place| !rows[place].is_empty()).collect();
    let size = filled.len();
    if size < 9 || !COMMON_SIZES.contains(&size) {
        return;
    }
    let width = rows.iter().map(|row| row.fields.len()).max().unwrap_or(0);
    let columns: Vec<usize> =
        (0..width).filter(|&column| rows.iter().any(|row| is_filled(row.field(column)))).collect();
    let span = |places: &[usize]| places.last().map_or(0, |last| last - places[0] + 1);
    let spans = [span(&filled), span(&columns)];
    let is_larger_grid = spans[0] == spans[1] && COMMON_SIZES.contains(&spans[0]);
    let has_spacer_columns = columns.len() == size;
    if (has_spacer_columns || spans[1] == size)
        && spans.iter().all(|&span| span <= size + size.isqrt())
        && !is_larger_grid
    {
        rows.retain(|row| !row.is_empty());
        if has_spacer_columns {
            for row in rows.iter_mut() {
                let is_spacer = |column: usize, field: &str| {
                    field.is_empty()
                        && !columns.contains(&column)
                        && (columns[0]..columns[size - 1]).contains(&column)
                };
                row.fields = row
                    .fields
                    .drain(..)
                    .enumerate()
                    .filter(|(column, field)| !is_spacer(*column, field))
                    .map(|(_, field)| field)
                    .collect();
            }
        }
    }
}
