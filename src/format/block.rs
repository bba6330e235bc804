//! A run of short lines: a drawn grid with its title, or else a record a line.
//!
//! A drawing is judged only when it has ended, so that a missing or an extra row can never shift
//! the cells into a grid that the user did not mean.

use super::fault::Fault;
use super::row::{Row, assemble, interval};
use crate::puzzle::{BoxSize, Puzzle, Symbols, Value};

pub(super) const MOST_LINES: usize = 50_000;

/// Enough lines to tell the largest drawing from a list.
const LINES_TO_DECIDE: usize = 32;

/// A record that does not yet know its source and index.
pub(super) struct Entry {
    pub line: u64,
    pub id: Option<Box<str>>,
    pub content: Result<(Puzzle, Symbols), Fault>,
}

pub(super) struct ShortLine {
    pub number: u64,
    pub text: Box<str>,
    pub row: Result<Row, Fault>,
}

impl ShortLine {
    fn width(&self) -> Option<usize> {
        self.row.as_ref().ok().map(|row| row.cells.len())
    }
}

pub(super) struct Block {
    /// The box size that the user asked for.
    boxes: Option<BoxSize>,
    lines: Vec<ShortLine>,
    /// After how many lines each border or empty line came.
    breaks: Vec<usize>,
    /// How many lines came before the last empty one.
    paragraph: usize,
}

impl Block {
    pub fn new(boxes: Option<BoxSize>) -> Block {
        Block { boxes, lines: Vec::new(), breaks: Vec::new(), paragraph: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Adds a line, and returns the entries that this settles.
    pub fn push(&mut self, line: ShortLine) -> Vec<Entry> {
        let width = self.lines.last().and_then(ShortLine::width);
        let follows_whole_grid = line.width() != width && self.ends_with_whole_grid();
        let is_list = self.lines.len() == LINES_TO_DECIDE && self.drawn_size(&self.lines).is_none();
        let settled = if follows_whole_grid || is_list { self.close() } else { Vec::new() };
        if self.lines.len() <= MOST_LINES {
            self.lines.push(line);
        }
        settled
    }

    pub fn push_border(&mut self) {
        if !self.is_empty() && self.breaks.last() != Some(&self.lines.len()) {
            self.breaks.push(self.lines.len());
        }
    }

    /// An empty line ends the block if it follows a whole drawing or another empty line. After
    /// fewer rows it may stand between bands, where it cannot be told from one between grids.
    pub fn push_empty(&mut self) -> Vec<Entry> {
        self.push_border();
        let start = std::mem::replace(&mut self.paragraph, self.lines.len());
        let paragraph = &self.lines[start..];
        let is_drawing = self.drawn_size(paragraph).is_some_and(|size| start == 0 || paragraph.len() >= size);
        if paragraph.is_empty() || is_drawing { self.close() } else { Vec::new() }
    }

    pub fn close(&mut self) -> Vec<Entry> {
        let entries = match self.drawn_size(&self.lines) {
            Some(size) => self.as_drawing(size),
            None => self.lines.drain(..).map(|line| Block::as_record(line, self.boxes)).collect(),
        };
        *self = Block::new(self.boxes);
        entries
    }

    /// Whether the last lines are the rows of a whole number of grids.
    fn ends_with_whole_grid(&self) -> bool {
        let size =
            self.lines.last().and_then(ShortLine::width).filter(|&size| BoxSize::usual_for(size).is_some());
        let rows = self.lines.iter().rev().take_while(|line| line.width() == size);
        size.is_some_and(|size| rows.count().is_multiple_of(size))
    }

    /// The side of the grid that `lines` draw, if over half of its rows are here.
    fn drawn_size(&self, lines: &[ShortLine]) -> Option<usize> {
        let rows_of =
            |size| lines.iter().flat_map(|line| &line.row).filter(move |row| row.cells.len() == size);
        let sizes = (0..=Value::MAX).filter(|&size| BoxSize::usual_for(size).is_some());
        let size = sizes
            .filter(|&size| rows_of(size).count() > size / 2)
            .max_by_key(|&size| rows_of(size).count())?;
        // Sixteen cells are a row of a 16x16 grid or a whole 4x4 one; the values tell which.
        let exceeds_four = |row: &&Row| row.cells.iter().flatten().any(|value| value.number() > 4);
        let are_small_grids = size == 16
            && match self.boxes {
                Some(boxes) => boxes.size() == 4,
                None => 2 * rows_of(size).filter(exceeds_four).count() < rows_of(size).count(),
            };
        (!are_small_grids).then_some(size)
    }

    fn as_record(line: ShortLine, boxes: Option<BoxSize>) -> Entry {
        Entry { line: line.number, id: None, content: line.row.and_then(|row| row.into_puzzle(boxes)) }
    }

    fn as_drawing(&self, size: usize) -> Vec<Entry> {
        // A heading in brackets starts a section of a saved game, whose grid need not be a puzzle.
        let is_title = |line: &ShortLine| {
            line.width() != Some(size)
                && line.text.contains(char::is_alphabetic)
                && !line.text.starts_with('[')
        };
        let leading = self.lines.iter().take_while(|line| is_title(line)).count();
        // A mistyped first row looks like a title, but then the rows are too few.
        let titles = if (self.lines.len() - leading).is_multiple_of(size) { leading } else { 0 };
        let title = self.lines[..titles].iter().map(|line| &*line.text).collect::<Vec<_>>().join(" ");
        let mut id = (titles > 0).then(|| title.into());
        let lines = &self.lines[titles..];
        match self.rows(lines, size) {
            Err((line, fault)) => vec![Entry { line, id, content: Err(fault) }],
            Ok(rows) => (rows.chunks(size).zip((0..).step_by(size)))
                .map(|(rows, first)| Entry {
                    line: lines[first].number,
                    id: id.take(),
                    content: self.boxes_drawn(rows, titles + first).and_then(|boxes| assemble(rows, boxes)),
                })
                .collect(),
        }
    }

    /// The rows of one or more whole grids, or the first fault and its line.
    fn rows<'a>(&self, lines: &'a [ShortLine], size: usize) -> Result<Vec<&'a Row>, (u64, Fault)> {
        if self.lines.len() > MOST_LINES {
            return Err((self.lines[0].number, Fault::EndlessDrawing));
        }
        let mut rows: Vec<&Row> = Vec::new();
        for line in lines {
            let row = line.row.as_ref().map_err(|fault| (line.number, fault.clone()))?;
            let first = rows.first().unwrap_or(&row);
            if row.cells.len() != size {
                return Err((line.number, Fault::RowLength { found: row.cells.len(), size }));
            } else if row.bars != first.bars || !row.bars.is_empty() && interval(&row.bars, size).is_none() {
                return Err((line.number, Fault::IrregularBars));
            } else if !row.is_evenly_spaced() {
                return Err((line.number, Fault::UnevenSpacing));
            }
            rows.push(row);
        }
        if rows.len().is_multiple_of(size) {
            Ok(rows)
        } else {
            Err((lines[0].number, Fault::RowCount { found: rows.len(), size }))
        }
    }

    /// The boxes of the grid whose `rows` start at line `first` of the block: as asked for, or as
    /// drawn, or the usual ones.
    fn boxes_drawn(&self, rows: &[&Row], first: usize) -> Result<BoxSize, Fault> {
        let size = rows.len();
        if let Some(boxes) = self.boxes {
            return if boxes.size() == size {
                Ok(boxes)
            } else {
                Err(Fault::NotTheBox { found: size, size: boxes.size() })
            };
        }
        let later = &self.breaks[self.breaks.partition_point(|&at| at <= first)..];
        let inner = later.iter().take_while(|&&at| at < first + size);
        let height = interval(&inner.map(|at| at - first).collect::<Vec<_>>(), size);
        let by_width = rows[0].box_width().and_then(|width| BoxSize::new(size / width, width).ok());
        let by_height = height.and_then(|height| BoxSize::new(height, size / height).ok());
        by_width.or(by_height).or(BoxSize::usual_for(size)).ok_or(Fault::Fragment(size))
    }
}
