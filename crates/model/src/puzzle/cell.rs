//! Cells, and tables that are indexed by them.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::{Shape, Value};

/// A cell, identified by its place in reading order. Its [`Shape`] knows its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    #[doc(hidden)]
    #[inline]
    pub fn at(index: usize) -> Cell {
        Cell(index as u16)
    }

    /// Returns the cell's place in reading order, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The statement that a cell holds a value: x_i_j_k, written `r3c5=7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Placement {
    pub cell: Cell,
    pub value: Value,
}

impl Cell {
    #[doc(hidden)]
    #[inline]
    pub fn holding(self, value: Value) -> Placement {
        Placement { cell: self, value }
    }
}

/// One `T` for each cell of a shape, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerCell<T>(Box<[T]>);

impl<T> PerCell<T> {
    pub fn new(shape: &Shape, entry: impl FnMut(Cell) -> T) -> PerCell<T> {
        shape.cells().map(entry).collect()
    }
}

impl<T> FromIterator<T> for PerCell<T> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> PerCell<T> {
        PerCell(entries.into_iter().collect())
    }
}

impl<T> Index<Cell> for PerCell<T> {
    type Output = T;
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell.index()]
    }
}

impl<T> IndexMut<Cell> for PerCell<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell.index()]
    }
}

impl<T> Deref for PerCell<T> {
    type Target = [T];
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for PerCell<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
