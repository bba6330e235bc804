//! The transformations that turn a puzzle into an equivalent one, with as many solutions.

mod canonical;
mod fingerprint;
mod labelling;
mod minlex;
mod pairs;

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

pub use self::canonical::{Canonical, NoForm};
pub use self::fingerprint::Fingerprint;
use crate::puzzle::{Cell, Grid, PerCell, Puzzle, Shape, Value};

/// The longest side of a grid that the minlex search takes.
const SIDE: usize = 9;

/// A row in the minlex search: a value's number for each column, 0 for an empty cell.
type Line = [u8; SIDE];

/// Relabels the values, permutes the bands, the stacks and the lines within them, and may transpose.
pub struct Transformation {
    /// For each cell of the image, the cell that it comes from.
    sources: PerCell<Cell>,
    labels: Vec<Value>,
}

impl Transformation {
    /// Draws a transformation uniformly. Only square boxes survive transposing, and a shape with more than
    /// boxes is only relabelled.
    pub fn random(shape: &Shape, rng: &mut impl Rng) -> Transformation {
        let mut labels: Vec<Value> = shape.values().iter().collect();
        let Some(boxes) = shape.boxes() else {
            labels.shuffle(rng);
            return Transformation { sources: PerCell::new(shape, |cell| cell), labels };
        };
        let (size, height, width) = (shape.size(), boxes.height(), boxes.width());
        let mut lines = |in_a_group: usize| {
            let mut groups: Vec<Vec<usize>> =
                (0..size).collect::<Vec<_>>().chunks(in_a_group).map(Vec::from).collect();
            groups.shuffle(rng);
            groups.iter_mut().for_each(|group| group.shuffle(rng));
            groups.concat()
        };
        let (rows, columns) = (lines(height), lines(width));
        labels.shuffle(rng);
        let is_transposed = height == width && rng.random_bool(0.5);
        let source = |cell| {
            let (row, column) = shape.position(cell);
            let (row, column) = if is_transposed { (column, row) } else { (row, column) };
            Cell::at(rows[row] * size + columns[column])
        };
        Transformation { sources: PerCell::new(shape, source), labels }
    }

    pub fn of_grid(&self, grid: &Grid) -> Grid {
        self.sources.iter().map(|&source| Some(self.labels[grid[source]?.index()])).collect()
    }

    /// Transforms a puzzle, which must have no rules but houses and candidates.
    pub fn of_puzzle(&self, puzzle: &Puzzle) -> Puzzle {
        let mut image = Puzzle::empty(puzzle.shape()).with_givens(self.of_grid(puzzle.givens()));
        if !puzzle.is_plain() {
            for cell in puzzle.shape().cells() {
                image.restrict(
                    cell,
                    puzzle.allowed(self.sources[cell]).iter().map(|value| self.labels[value.index()]),
                );
            }
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::*;

    #[test]
    fn the_images_of_the_solutions_solve_the_image() {
        let rng = &mut seeded(1);
        for puzzle in
            ["2x2", "2x3", "4x2", "3x3"].into_iter().flat_map(|boxes| assorted(1, boxes, 0.5..0.7, 16))
        {
            let transformation = Transformation::random(puzzle.shape(), rng);
            let images: HashSet<Grid> =
                reference_solutions(&puzzle, 999).iter().map(|grid| transformation.of_grid(grid)).collect();
            assert_eq!(
                images,
                reference_solutions(&transformation.of_puzzle(&puzzle), 999).into_iter().collect()
            );
        }
    }

    #[test]
    fn the_4x4_grids_fall_into_their_two_known_classes() {
        let rng = &mut seeded(2);
        let mut class = |grid| {
            let full = puzzle(grid);
            (0..5000)
                .map(|_| Transformation::random(full.shape(), rng).of_grid(full.givens()))
                .collect::<HashSet<_>>()
                .len()
        };
        assert_eq!([class("1234341221434321"), class("1234341223414123")], [96, 192]);
    }
}
