//! Many records that differ only in their 9x9 grid and their place, kept as just the grids.

use std::sync::Arc;

use super::{ClassicCells, Puzzle, Record};

/// Records at even steps in one source, each of them a 9x9 grid with nothing beside it.
pub struct PlainRecords {
    source: Arc<str>,
    first_index: u64,
    first_line: u64,
    /// Both the index and the line go on by this much from one record to the next.
    step: u64,
    pub grids: Vec<ClassicCells>,
}

impl PlainRecords {
    /// Makes room for `capacity` records, of which the first is to have the place of `first`.
    pub fn from_place_of(first: &Record, capacity: usize) -> PlainRecords {
        let (source, grids) = (first.source.clone(), Vec::with_capacity(capacity));
        PlainRecords { source, first_index: first.index, first_line: first.line, step: 1, grids }
    }

    /// Gives the grid of a record that has nothing else.
    pub fn grid_of(record: &Record) -> Option<&ClassicCells> {
        let puzzle = record.puzzle.as_ref().ok()?;
        let is_plain = record.details.is_none() && puzzle.is_plain() && puzzle.shape().is_classic();
        if is_plain { puzzle.givens().as_classic() } else { None }
    }

    /// The line on which one more record would have to stand.
    pub fn next_line(&self) -> u64 {
        self.first_line + self.step * self.grids.len() as u64
    }

    /// Adds the source's next record if it fits, and says whether it did.
    pub fn try_push(&mut self, record: &Record) -> bool {
        let grid = PlainRecords::grid_of(record).filter(|_| record.line == self.next_line());
        self.grids.extend(grid);
        grid.is_some()
    }

    /// Keeps the record at the place `first`, and every `step`-th after it.
    pub fn keep_every(&mut self, first: usize, step: usize) {
        self.grids = self.grids.iter().skip(first).step_by(step).copied().collect();
        self.first_index += self.step * first as u64;
        self.first_line += self.step * first as u64;
        self.step *= step as u64;
    }

    /// Gives a record that can be overwritten with each of these in turn.
    #[inline]
    pub fn cursor(&self) -> Cursor<'_> {
        let puzzle = Ok(Puzzle::of_classic([None; 81]));
        Cursor { all: self, record: Record { source: self.source.clone(), ..Record::alone(puzzle) } }
    }

    pub fn to_records(&self) -> Vec<Record> {
        let mut cursor = self.cursor();
        (0..self.grids.len()).map(|place| cursor.at(place).0.clone()).collect()
    }
}

pub struct Cursor<'a> {
    all: &'a PlainRecords,
    record: Record,
}

impl Cursor<'_> {
    /// Gives the record at this place, and its puzzle.
    #[inline]
    pub fn at(&mut self, place: usize) -> (&Record, &Puzzle) {
        let (all, record, distance) = (self.all, &mut self.record, self.all.step * place as u64);
        (record.index, record.line) = (all.first_index + distance, all.first_line + distance);
        if let Ok(puzzle) = &mut record.puzzle {
            puzzle.givens.contents_mut().copy_from_slice(&all.grids[place]);
        }
        (record, record.puzzle.as_ref().expect("the cursor's record is a puzzle"))
    }
}
