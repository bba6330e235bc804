//! The minlex form: of all equivalent grids, the one whose line sorts first, with `.` before `1`.

use super::minlex::{self, Arrangement};
use super::{SIDE, Transformation};
use crate::Refusal;
use crate::puzzle::{Cell, Grid, Puzzle, Shape, Value};

/// Two puzzles are equivalent just when they have the same shape and the same `form`.
pub struct Canonical {
    pub form: Grid,
    /// The number of permutations of the cells that, with some relabelling, leave the grid as it is. It is at least 1.
    pub automorphisms: u64,
    shape: Shape,
    arrangement: Arrangement,
}

/// Why a puzzle has no minlex form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoForm {
    #[error("the minlex form is for plain boxes up to 9x9, and this is a {0}")]
    Shape(Shape),
    #[error("the minlex form is for givens alone, and this puzzle has candidates or further rules")]
    Rules,
}

impl Puzzle {
    /// Returns the least of all equivalent puzzles (minlex, with `.` first). It takes plain boxes up to 9x9.
    ///
    /// ```
    /// let [a, b] = ["1.....1..3.....2", "4.....3..1.....3"].map(|text| text.parse::<unica::Puzzle>());
    /// assert_eq!(a?.canonical()?, b?.canonical()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Puzzle, Refusal> {
        let canonical = Canonical::of(self).map_err(|cause| Refusal::Unsupported(cause.to_string()))?;
        Ok(self.with_givens(canonical.form))
    }
}

impl Canonical {
    /// Finds the minlex form from the givens alone, which may have any number of solutions, or clash.
    pub fn of(puzzle: &Puzzle) -> Result<Canonical, NoForm> {
        let boxes = puzzle.shape().boxes().filter(|boxes| boxes.size() <= SIDE);
        let boxes = boxes.ok_or_else(|| NoForm::Shape(puzzle.shape().clone()))?;
        if !puzzle.is_plain() {
            return Err(NoForm::Rules);
        }
        let (mut arrangement, automorphisms) = minlex::least(puzzle.givens(), boxes);
        // The values that are not given take the labels that are left, in order.
        let mut used = arrangement.labels.into_iter().max().unwrap_or(0);
        for label in arrangement.labels[1..].iter_mut().filter(|label| **label == 0) {
            used += 1;
            *label = used;
        }
        let mut form = Grid::empty(puzzle.shape());
        arrangement.each_source(boxes.size(), |cell, source| {
            form[cell] =
                Value::new(arrangement.labels[usize::from(puzzle.givens()[source].map_or(0, Value::number))]);
        });
        Ok(Canonical { form, automorphisms, shape: puzzle.shape().clone(), arrangement })
    }

    /// Returns a transformation that turns the puzzle into its form.
    pub fn transformation(&self) -> Transformation {
        let mut sources = Vec::new();
        self.arrangement.each_source(self.shape.size(), |_, source| sources.push(source));
        Transformation { sources: sources.into_iter().collect(), labels: self.labels().collect() }
    }

    /// Whether [`Self::transformation`] begins by transposing.
    pub fn is_transposed(&self) -> bool {
        self.arrangement.is_transposed
    }

    /// The order in which the transformation takes the rows after any transposing. Rows are numbered from 1.
    pub fn rows(&self) -> impl Iterator<Item = u8> {
        self.arrangement.rows[..self.shape.size()].iter().map(|row| row + 1)
    }

    pub fn columns(&self) -> impl Iterator<Item = u8> {
        self.arrangement.columns[..self.shape.size()].iter().map(|column| column + 1)
    }

    /// The values into which the transformation turns 1, 2, 3 and so on.
    pub fn labels(&self) -> impl Iterator<Item = Value> {
        self.arrangement.labels[1..=self.shape.size()].iter().filter_map(|&label| Value::new(label))
    }
}

impl Arrangement {
    /// Shows `visit` each cell of the image in reading order, with the cell that it comes from.
    #[inline]
    fn each_source(&self, size: usize, mut visit: impl FnMut(Cell, Cell)) {
        let (down, across) = if self.is_transposed { (1, size) } else { (size, 1) };
        for (row, &from_row) in self.rows[..size].iter().enumerate() {
            for (column, &from_column) in self.columns[..size].iter().enumerate() {
                let source = down * usize::from(from_row) + across * usize::from(from_column);
                visit(Cell::at(row * size + column), Cell::at(source));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rand::RngExt;

    use super::*;
    use crate::testing::*;

    /// Returns the least of all images, and how many transformations give it.
    fn by_trying_all(puzzle: &Puzzle) -> (Grid, u64) {
        let boxes = puzzle.shape().boxes().unwrap();
        let size = boxes.size();
        let orders = |group: usize| {
            let keeps_groups = |order: &Vec<usize>| {
                order.chunks(group).all(|part| part.iter().map(|line| line / group).all_equal())
            };
            (0..size).permutations(size).filter(keeps_groups).collect_vec()
        };
        let (all_rows, all_columns) = (orders(boxes.height()), orders(boxes.width()));
        let turns = 0..1 + usize::from(boxes.height() == boxes.width());
        let images = itertools::iproduct!(turns, &all_rows, &all_columns).map(|(turn, rows, columns)| {
            let mut seen = Vec::new();
            let content = |(row, column): (&usize, &usize)| {
                let value = puzzle.givens()[Cell::at([row * size + column, column * size + row][turn])]?;
                seen.extend((!seen.contains(&value)).then_some(value));
                Value::new(1 + seen.iter().position(|&other| other == value)? as u8)
            };
            rows.iter().cartesian_product(columns).map(content).collect::<Grid>()
        });
        let least = images.min_set();
        (least[0].clone(), least.len() as u64)
    }

    #[test]
    fn form_and_automorphisms_are_those_of_trying_every_transformation() {
        let rng = &mut seeded(1);
        for (boxes, count) in [("2x2", 200), ("2x3", 24), ("3x2", 24)] {
            let mut puzzles = assorted(1, boxes, 0.0..1.0, count);
            puzzles.extend((0..6).map(|_| random_puzzle(rng, boxes, 1.0)));
            let blank = empty(boxes);
            let mut clashing = || blank.shape().cells().map(|_| Value::new(rng.random_range(0..3))).collect();
            puzzles.extend((0..count / 4).map(|_| blank.with_givens(clashing())));
            for puzzle in puzzles.iter().filter(|puzzle| puzzle.is_plain()) {
                let canonical = Canonical::of(puzzle).unwrap();
                assert_eq!(canonical.transformation().of_grid(puzzle.givens()), canonical.form);
                assert_eq!((canonical.form, canonical.automorphisms), by_trying_all(puzzle), "{puzzle:?}");
            }
        }
    }

    #[test]
    fn equivalent_puzzles_have_one_form() {
        let rng = &mut seeded(2);
        for (boxes, tenths) in ["2x4", "4x2", "3x3"].into_iter().cartesian_product(1..=10) {
            let puzzle = random_puzzle(rng, boxes, f64::from(tenths) / 10.0);
            let [one, other] =
                [&puzzle, &shuffled(rng, &puzzle)].map(|puzzle| Canonical::of(puzzle).unwrap());
            assert_eq!(one.transformation().of_grid(puzzle.givens()), other.form);
            assert_eq!(one.automorphisms, other.automorphisms);
        }
    }

    #[test]
    fn the_most_symmetric_grids_have_their_known_automorphisms() {
        let regular = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
        let count = |puzzle: Puzzle| Canonical::of(&puzzle).unwrap().automorphisms;
        assert_eq!([empty("3x3"), puzzle(regular)].map(count), [2 * 6_u64.pow(8), 648]);
    }
}
