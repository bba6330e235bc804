//! What the cells of a shape hold.

use std::fmt;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::{Cell, Placement, Shape, Value};

/// Grids up to the classic size live inline, so that a batch of them allocates nothing.
const INLINE_CELLS: usize = 81;

/// The contents of a 9x9 grid in reading order, with no value above 9.
pub type ClassicCells = [Option<Value>; INLINE_CELLS];

/// Turns the numbers 1 to 9 into values, and 0 into an empty cell. Unlike `map`, the loop is always vectorised.
#[inline]
pub fn classic_cells(numbers: &[u8; INLINE_CELLS]) -> ClassicCells {
    let mut cells = [None; INLINE_CELLS];
    for (cell, &number) in cells.iter_mut().zip(numbers) {
        *cell = Value::new(number);
    }
    cells
}

/// A value or nothing for each cell. It prints as one line in reading order, `.` for empty.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(SmallVec<[Option<Value>; INLINE_CELLS]>);

impl Grid {
    /// Makes a grid of this shape with every cell empty.
    #[inline]
    pub fn empty(shape: &Shape) -> Grid {
        Grid(SmallVec::from_elem(None, shape.cell_count()))
    }

    #[inline]
    #[doc(hidden)]
    pub fn classic(cells: ClassicCells) -> Grid {
        Grid(SmallVec::from_buf(cells))
    }

    /// Reads the one-line form, and nothing looser.
    #[doc(hidden)]
    pub fn from_line(line: &str) -> Option<Grid> {
        let content = |symbol| if symbol == '.' { Some(None) } else { Value::from_symbol(symbol).map(Some) };
        line.chars().map(content).collect()
    }

    /// The cells' contents in reading order.
    #[inline]
    pub fn contents(&self) -> &[Option<Value>] {
        &self.0
    }

    /// Gives the contents if there are 81, which does not yet mean that the shape is the classic one.
    #[inline]
    #[doc(hidden)]
    pub fn as_classic(&self) -> Option<&ClassicCells> {
        self.contents().try_into().ok()
    }

    #[inline]
    pub(super) fn contents_mut(&mut self) -> &mut [Option<Value>] {
        &mut self.0
    }

    /// The number of cells that hold a value.
    #[inline]
    pub fn filled(&self) -> usize {
        // A narrow sum is vectorised well, and a cell's number has 16 bits too.
        self.0.iter().map(|content| u16::from(content.is_some())).sum::<u16>().into()
    }

    /// The filled cells in reading order.
    #[doc(hidden)]
    #[inline]
    pub fn placements(&self) -> impl Iterator<Item = Placement> + Clone {
        let contents = self.0.iter().enumerate();
        contents.filter_map(|(index, &content)| Some(Cell::at(index).holding(content?)))
    }

    /// The cells whose contents are not the same in both grids.
    #[doc(hidden)]
    #[inline]
    pub fn differences(&self, other: &Grid) -> impl Iterator<Item = Cell> {
        (0..self.0.len()).map(Cell::at).filter(|&cell| self[cell] != other[cell])
    }

    /// Appends the one-line form.
    #[inline]
    #[doc(hidden)]
    pub fn write_line(&self, text: &mut Vec<u8>) {
        text.extend(self.0.iter().map(|&content| Value::symbol(content)));
    }
}

/// The derived one would copy cell by cell.
impl Clone for Grid {
    #[inline]
    fn clone(&self) -> Grid {
        Grid(SmallVec::from_slice(&self.0))
    }
}

impl FromIterator<Option<Value>> for Grid {
    fn from_iter<I: IntoIterator<Item = Option<Value>>>(contents: I) -> Grid {
        Grid(contents.into_iter().collect())
    }
}

impl Index<Cell> for Grid {
    type Output = Option<Value>;
    #[inline]
    fn index(&self, cell: Cell) -> &Option<Value> {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Value> {
        &mut self.0[cell.index()]
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.write_line(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
