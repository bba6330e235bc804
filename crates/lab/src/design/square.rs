//! A square of symbols, and the definitions that it may meet.

use std::ops::{Index, IndexMut};

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;
use unica_model::puzzle::BoxSize;

/// A square that is indexed by `(row, column)`. Rows, columns and symbols all count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    order: usize,
    symbols: Vec<usize>,
}

impl Square {
    pub fn new(order: usize, mut symbol: impl FnMut(usize, usize) -> usize) -> Square {
        Square { order, symbols: (0..order * order).map(|cell| symbol(cell / order, cell % order)).collect() }
    }

    pub fn order(&self) -> usize {
        self.order
    }

    /// Lists the cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> + Clone + use<> {
        (0..self.order).cartesian_product(0..self.order)
    }

    pub(super) fn is_latin(&self) -> bool {
        self.is_balanced(|(row, _)| row) && self.is_balanced(|(_, column)| column)
    }

    pub(super) fn is_sudoku(&self, boxes: BoxSize) -> bool {
        self.is_latin() && self.is_balanced(|cell| boxes.number_at(cell))
    }

    /// Whether both are Latin, and each pair of their symbols occurs once.
    pub(super) fn is_mate_of(&self, other: &Square) -> bool {
        self.order == other.order
            && self.is_latin()
            && other.is_latin()
            && self.is_balanced(|cell| other[cell])
    }

    /// Whether each symbol below the square of the order occurs once, and all rows and columns and
    /// both diagonals have one sum.
    pub(super) fn is_magic(&self) -> bool {
        let n = self.order;
        let sum = |cell: &dyn Fn(usize) -> (usize, usize)| (0..n).map(|at| self[cell(at)]).sum::<usize>();
        let lines = (0..n).flat_map(|line| [sum(&|at| (line, at)), sum(&|at| (at, line))]);
        self.symbols.iter().copied().sorted_unstable().eq(0..n * n)
            && lines.chain([sum(&|at| (at, at)), sum(&|at| (at, n - 1 - at))]).all_equal()
    }

    /// Whether each part of the square has each symbol below the order once.
    fn is_balanced(&self, part: impl Fn((usize, usize)) -> usize) -> bool {
        let pairs = self.cells().map(|cell| (part(cell), self[cell]));
        pairs.sorted_unstable().eq(self.cells())
    }

    /// Gives the square with its lines in these orders, and its symbols renamed at random.
    pub(super) fn rearranged(&self, rows: &[usize], columns: &[usize], rng: &mut impl Rng) -> Square {
        let names = shuffled_lines(self.order, 1, rng);
        Square::new(self.order, |row, column| names[self[(rows[row], columns[column])]])
    }
}

/// A random order of `groups` groups of `length` lines that keeps each group together.
pub(super) fn shuffled_lines(length: usize, groups: usize, rng: &mut impl Rng) -> Vec<usize> {
    let mut groups =
        (0..groups).map(|group| (group * length..(group + 1) * length).collect_vec()).collect_vec();
    groups.shuffle(rng);
    groups.iter_mut().for_each(|group| group.shuffle(rng));
    groups.concat()
}

impl Index<(usize, usize)> for Square {
    type Output = usize;
    fn index(&self, (row, column): (usize, usize)) -> &usize {
        &self.symbols[row * self.order + column]
    }
}

impl IndexMut<(usize, usize)> for Square {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut usize {
        &mut self.symbols[row * self.order + column]
    }
}
