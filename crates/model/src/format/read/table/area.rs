//! Where the grids are among some rows of cells.
//!
//! An empty row or column at the edge may belong to a grid, so the filled cells alone need not show
//! where it starts. Then the extent of the table decides, or else the user must.

use std::ops::Range;

use super::{FORMULA, TableRow, is_filled};
use crate::format::read::entry::{Entry, Reading};
use crate::format::read::fault::Fault;
use crate::format::read::grid::spelling::{assemble, shape_for};
use crate::format::read::grid::token::tokens_of;
use crate::format::read::options::{Corner, Options};
use crate::puzzle::BoxSize;

pub(super) const MOST_ROWS: usize = 200_000;
/// The sizes that a block with an empty edge is taken to have.
pub(super) const COMMON_SIZES: [usize; 6] = [4, 6, 9, 12, 16, 25];
/// At most this many rows or columns may be empty at the edges of a grid, or between two grids.
pub(super) const MOST_EMPTY: usize = 3;

pub(super) fn grid(rows: &[TableRow], left: usize, size: usize, options: &Options) -> Reading {
    let cells =
        (0..size * size).map(|place| rows.get(place / size).map_or("", |row| row.field(left + place % size)));
    if cells.clone().any(|cell| cell == FORMULA) {
        return Err(Fault::Formula);
    }
    assemble(&tokens_of(cells, size)?, shape_for(size, None, options)?, options)
}

/// Some rows, and the part of them that is filled.
pub(super) struct Area<'a> {
    rows: &'a [TableRow],
    pub filled_rows: Range<usize>,
    pub filled_columns: Range<usize>,
    is_rectangular: bool,
    has_title: bool,
}

/// A fault, and its line if that is not the area's first.
type Misfit = (Option<u64>, Fault);

impl<'a> Area<'a> {
    pub fn of(rows: &'a [TableRow], is_rectangular: bool, has_title: bool) -> Option<Area<'a>> {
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

    pub fn grids(&self, options: &Options) -> Result<Vec<Entry>, Misfit> {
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
            return Ok(vec![self.place(size, options)?]);
        }
        // Grids below each other, with equal gaps.
        let is_gap = |gap: &usize| {
            (height + gap).is_multiple_of(size + gap)
                && body.chunks(size + gap).all(|chunk| chunk[size..].iter().all(TableRow::is_empty))
        };
        if width != size {
            return Err(misfit);
        }
        let gap = (0..=MOST_EMPTY).rev().find(is_gap).ok_or(misfit)?;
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
        let is_size = |size: &usize| options.allow_size(*size) && highest <= *size;
        let fits_height = height >= width && (height == width || height >= 2 * width);
        let by_content = (fits_height && is_size(&width)).then_some(width);
        let least = width.max(highest).max(if height < 2 * width { height } else { 0 });
        let common = COMMON_SIZES.into_iter().find(|&size| size >= least);
        options
            .boxes
            .map(BoxSize::size)
            .or(by_content.filter(|size| COMMON_SIZES.contains(size) || options.is_latin()))
            .or(in_csv.filter(is_size))
            .or(by_content)
            .or(common)
    }

    /// The one grid in the area.
    fn place(&self, size: usize, options: &Options) -> Result<Entry, Misfit> {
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
        // What looks like a title just above a short block may be its first row, damaged.
        let is_doubtful = self.has_title
            && self.filled_rows.start == 0
            && self.filled_rows.len() < size
            && self.rows.len() < size;
        match places[..] {
            [only] if !is_doubtful => Ok(entry(only)),
            [first, second, ..] => Err((
                None,
                entry(first).puzzle.err().unwrap_or(Fault::BlockPlace(corner(first), corner(second))),
            )),
            _ => Err((
                None,
                Fault::BlockSize { rows: self.filled_rows.len(), columns: self.filled_columns.len() },
            )),
        }
    }
}
