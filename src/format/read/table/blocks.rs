//! Grids as blocks of cells, in which an empty cell is a blank.
//!
//! So an empty row or column at the edge may belong to the grid, and the filled cells alone need not
//! show where it starts. Then the extent of the table decides, or else the one place at which the
//! givens fit the boxes.

use std::ops::Range;

use super::{TableRow, is_cell, is_numbering};
use crate::format::read::fault::Fault;
use crate::format::read::field;
use crate::format::read::options::{Corner, Options};
use crate::format::read::sink::{Entry, Reading, Sink};
use crate::format::read::spelling::{assemble, boxes_for, tokens_of};
use crate::format::read::text::tidy;
use crate::puzzle::{BoxSize, House, Puzzle, Value, Values};

const MOST_ROWS: usize = 200_000;
/// The sizes that a block with an empty edge is taken to have.
const COMMON_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];
/// Empty rows or columns at the edges of a grid, or between two grids.
const MOST_EMPTY: usize = 3;

/// The rows since the last title.
pub(super) struct Blocks {
    rows: Vec<TableRow>,
    title: Option<TableRow>,
    is_rectangular: bool,
}

fn is_filled(field: &str) -> bool {
    !field.trim().is_empty() && is_cell(field)
}

impl Blocks {
    pub fn new(is_rectangular: bool) -> Blocks {
        Blocks { rows: Vec::new(), title: None, is_rectangular }
    }

    pub fn push(&mut self, mut row: TableRow, options: &Options, sink: &mut Sink) {
        row.fields.iter_mut().for_each(|field| *field = tidy(field).trim().to_owned());
        let filled = row.fields.iter().filter(|field| is_filled(field)).count();

        let is_text =
            (filled == 0 && !row.is_empty() || row.is_total() || self.is_rectangular && row.fields.len() < 4)
                && !is_numbering(&row.fields);
        if let Some(corner) = options.corner {
            self.rows.extend(
                (corner.row + 1..=corner.row + Value::MAX as u64).contains(&row.number).then_some(row),
            );
        } else if is_text {
            self.close(options, sink);
            self.title = Some(row);
        } else if filled > Value::MAX + 1 || self.is_rectangular && row.fields.len() >= 81 && filled > 0 {
            self.close(options, sink);
            sink.push(Entry::new(row.number, on_one_row(&row, options)));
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

    pub fn close(&mut self, options: &Options, sink: &mut Sink) {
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
                sink.push(Entry::new(corner.row + 1, grid(&block, corner.column, size, options)));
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
        match area.grids(options, sink) {
            Ok(entries) => {
                entries.into_iter().for_each(|entry| sink.push(entry.named(&id.take().unwrap_or_default())))
            }
            Err((at, fault)) => sink.push_fault(at.unwrap_or(line), fault),
        }
    }
}

/// A row with a column for each cell of a grid.
fn on_one_row(row: &TableRow, options: &Options) -> Reading {
    let trailing = usize::from(
        field::boxes_of(row.fields.len(), options).is_none()
            && row.fields.last().is_some_and(String::is_empty)
            && row.fields[..row.fields.len() - 1].iter().all(|field| !field.is_empty()),
    );
    let cells = &row.fields[..row.fields.len() - trailing];
    let boxes =
        field::boxes_of(cells.len(), options).ok_or_else(|| field::wrong_count(cells.len(), options))?;
    assemble(&tokens_of(cells.iter().map(String::as_str), boxes.size())?, boxes, options)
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
    if is_numbering(&header) && bottom - top == size && BoxSize::usual_for(size).is_some() {
        let left = rows[top].fields.iter().take_while(|field| field.is_empty()).count();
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
    if columns.len() == size && spans.iter().all(|&span| span <= size + size.isqrt()) && !is_larger_grid {
        rows.retain(|row| !row.is_empty());
        for row in rows {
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

fn grid(rows: &[TableRow], left: usize, size: usize, options: &Options) -> Reading {
    let cells =
        (0..size * size).map(|place| rows.get(place / size).map_or("", |row| row.field(left + place % size)));
    assemble(&tokens_of(cells, size)?, boxes_for(size, None, options)?, options)
}

/// Whether filling the cells that have one value left leads to no dead end. For a grid that is
/// read a row or a column off, it nearly always does.
fn fits_the_boxes(mut puzzle: Puzzle) -> bool {
    let shape = puzzle.shape().clone();
    let single = |puzzle: &Puzzle| {
        shape
            .cells()
            .filter(|&cell| puzzle.givens()[cell].is_none())
            .find_map(|cell| Some(cell.holding(puzzle.unseen(cell).single()?)))
    };
    while let Some(placement) = single(&puzzle) {
        puzzle = puzzle.edited(&[placement.into()]);
    }
    let has_all_values = |house: &House| {
        house.cells.iter().map(|&cell| puzzle.unseen(cell)).collect::<Values>() == shape.values()
    };
    shape.cells().all(|cell| !puzzle.unseen(cell).is_empty()) && shape.houses().iter().all(has_all_values)
}

/// Some rows, and the part of them that is filled.
struct Area<'a> {
    rows: &'a [TableRow],
    filled_rows: Range<usize>,
    filled_columns: Range<usize>,
    is_rectangular: bool,
    has_title: bool,
}

/// A fault, and its line if that is not the area's first.
type Misfit = (Option<u64>, Fault);

impl<'a> Area<'a> {
    fn of(rows: &'a [TableRow], is_rectangular: bool, has_title: bool) -> Option<Area<'a>> {
        let span = |places: &mut dyn Iterator<Item = usize>| {
            places.fold(None, |span: Option<Range<usize>>, at| {
                Some(span.map_or(at..at + 1, |span| span.start.min(at)..span.end.max(at + 1)))
            })
        };
        let filled_rows = span(&mut (0..rows.len()).filter(|&place| !rows[place].is_empty()))?;
        let filled_columns = span(
            &mut rows
                .iter()
                .flat_map(|row| (0..row.fields.len()).filter(|&column| is_filled(row.field(column)))),
        )?;
        Some(Area { rows, filled_rows, filled_columns, is_rectangular, has_title })
    }

    fn grids(&self, options: &Options, sink: &mut Sink) -> Result<Vec<Entry>, Misfit> {
        let (height, width) = (self.filled_rows.len(), self.filled_columns.len());
        let body = &self.rows[self.filled_rows.clone()];
        let expected = body[0].fields.len();
        if self.rows.len() > MOST_ROWS {
            return Err((None, Fault::EndlessRun(MOST_ROWS)));
        } else if let Some(row) = body.iter().find(|row| self.is_rectangular && row.fields.len() != expected)
        {
            return Err((Some(row.number), Fault::FieldCount { found: row.fields.len(), expected }));
        }
        let misfit = (None, Fault::BlockSize { rows: height, columns: width });
        let size = self
            .size(options)
            .filter(|size| width <= *size && size - width <= MOST_EMPTY && height + MOST_EMPTY >= *size)
            .ok_or(misfit.clone())?;
        if height <= size {
            return Ok(vec![self.place(size, options, sink)?]);
        }
        // Grids below each other, with equal gaps.
        let is_gap = |gap: &usize| {
            (height + gap).is_multiple_of(size + gap)
                && body.chunks(size + gap).all(|chunk| chunk[size..].iter().all(TableRow::is_empty))
        };
        let gap = (0..=MOST_EMPTY).rev().find(is_gap).filter(|_| width == size).ok_or(misfit)?;
        let entry = |chunk: &[TableRow]| {
            Entry::new(chunk[0].number, grid(chunk, self.filled_columns.start, size, options))
        };
        Ok(body.chunks(size + gap).map(entry).collect())
    }

    fn size(&self, options: &Options) -> Option<usize> {
        let (height, width) = (self.filled_rows.len(), self.filled_columns.len());
        let values =
            self.rows.iter().flat_map(|row| &row.fields).filter_map(|field| field.parse::<usize>().ok());
        let highest = values.filter(|&value| value <= width + MOST_EMPTY).max().unwrap_or(0);
        let in_csv = Some(self.rows[self.filled_rows.start].fields.len())
            .filter(|&fields| self.is_rectangular && fields == self.rows.len());
        let is_size = |size: &usize| BoxSize::usual_for(*size).is_some() && highest <= *size;
        let by_content = Some(width)
            .filter(|_| height >= width && (height == width || height >= 2 * width))
            .filter(is_size);
        let least = width.max(highest).max(if height < 2 * width { height } else { 0 });
        let common = COMMON_SIZES.into_iter().find(|&size| size >= least);
        options
            .boxes
            .map(BoxSize::size)
            .or(by_content.filter(|size| COMMON_SIZES.contains(size)))
            .or(in_csv.filter(is_size))
            .or(by_content)
            .or(common)
    }

    /// The one grid in the area.
    fn place(&self, size: usize, options: &Options, sink: &mut Sink) -> Result<Entry, Misfit> {
        let mentioned = || self.rows.iter().filter(|row| !row.fields.is_empty());
        let first_mentioned = self.rows.iter().position(|row| !row.fields.is_empty()).unwrap_or(0);
        let columns = mentioned().map(|row| row.start).min().unwrap_or(0)
            ..mentioned().map(|row| row.fields.len()).max().unwrap_or(0);
        let starts = |filled: &Range<usize>, extent: Range<usize>| {
            if extent.len() == size {
                extent.start..extent.start + 1
            } else {
                filled.end.saturating_sub(size)..filled.start + 1
            }
        };
        let (tops, lefts) = (
            starts(&self.filled_rows, first_mentioned..self.rows.len()),
            starts(&self.filled_columns, columns),
        );
        // CSV has a line for every row, so a grid that runs past the last has lost one.
        let tops = tops.filter(|top| !self.is_rectangular || top + size <= self.rows.len());
        let lefts = lefts.filter(|left| {
            !self.is_rectangular || left + size <= self.rows[self.filled_rows.start].fields.len()
        });
        let places: Vec<(usize, usize)> =
            tops.flat_map(|top| lefts.clone().map(move |left| (top, left))).collect();
        let corner = |(top, column): (usize, usize)| Corner { row: self.rows[top].number - 1, column };
        let entry = |(top, left): (usize, usize)| {
            Entry::new(self.rows[top].number, grid(&self.rows[top..], left, size, options))
        };
        let is_clean = |place: &&(usize, usize)| entry(**place).puzzle.is_ok_and(fits_the_boxes);
        // What looks like a title just above a short block may be its first row, damaged.
        let is_doubtful = self.has_title
            && self.filled_rows.start == 0
            && self.filled_rows.len() < size
            && self.rows.len() < size;
        match (&places[..], &places.iter().filter(is_clean).collect::<Vec<_>>()[..]) {
            ([only], _) if !is_doubtful => Ok(entry(*only)),
            (_, &[&clean]) => {
                let message = format!(
                    "an edge of the grid is empty; it is taken to start at {}, where the givens fit the boxes (see --corner)",
                    corner(clean)
                );
                sink.warn(self.rows[clean.0].number, &message);
                Ok(entry(clean))
            }
            (_, &[&a, &b, ..]) | (&[a, b, ..], _) => {
                Err((None, entry(a).puzzle.err().unwrap_or(Fault::BlockPlace(corner(a), corner(b)))))
            }
            _ => Err((
                None,
                Fault::BlockSize { rows: self.filled_rows.len(), columns: self.filled_columns.len() },
            )),
        }
    }
}
