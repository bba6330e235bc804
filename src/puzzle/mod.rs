//! The model. It knows no solver and no file.

mod box_size;
mod budget;
mod cell;
mod clash;
mod edit;
mod effort;
mod grid;
mod house;
mod record;
mod shape;
mod spec;
mod symbols;
mod value;
mod verdict;

pub use box_size::BoxSize;
pub(crate) use budget::Clock;
pub use budget::{Budget, Stop};
pub use cell::Cell;
pub(crate) use cell::{PerCell, Placement};
pub(crate) use edit::Edit;
pub(crate) use effort::{Counter, Effort};
pub use grid::Grid;
pub(crate) use house::{House, HouseKind, Overlap};
pub(crate) use record::{Claim, Details, Record, locate};
pub use shape::Shape;
pub(crate) use spec::{Spec, SpecError};
pub(crate) use symbols::Symbols;
pub use value::Value;
pub(crate) use value::Values;
pub use verdict::{Status, Verdict};

/// A shape, its givens, and the values that each cell allows.
///
/// The givens always fit the shape, but they may clash: that is a verdict and not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    givens: Grid,
    /// `None` while every cell allows every value, so that a plain puzzle allocates nothing.
    allowed: Option<PerCell<Values>>,
}

/// Why some parts do not make a shape or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ModelError {
    #[error("{0:?} is not a box size; write height and width as in 2x3")]
    BoxSyntax(String),
    #[error("a box cannot be {height}x{width}: each side must be at least 2, and the area at most 25")]
    BoxOutOfRange { height: usize, width: usize },
    #[error("{found} cells, but a {size}x{size} grid has {}", size * size)]
    CellCount { found: usize, size: usize },
    #[error("{cell} holds {value}, which is not a value of a {size}x{size} grid")]
    ValueOutOfRange { cell: String, value: Value, size: usize },
}

impl Puzzle {
    /// A puzzle with these givens, which must have the shape's cells and values.
    pub fn new(shape: Shape, givens: Grid) -> Result<Puzzle, ModelError> {
        let (found, size) = (givens.contents().len(), shape.size());
        if found != shape.cell_count() {
            return Err(ModelError::CellCount { found, size });
        }
        if let Some(Placement { cell, value }) = givens.placements().find(|given| given.value.index() >= size)
        {
            return Err(ModelError::ValueOutOfRange { cell: shape.cell_name(cell), value, size });
        }
        Ok(Puzzle { shape, givens, allowed: None })
    }

    pub(crate) fn empty(shape: &Shape) -> Puzzle {
        Puzzle { shape: shape.clone(), givens: Grid::empty(shape), allowed: None }
    }

    /// A 9x9 puzzle from the digits 0 (empty) to 9, or `None` if a number is larger.
    #[inline]
    pub(crate) fn classic(digits: &[u8; 81]) -> Option<Puzzle> {
        // No early exit, so that the loop is vectorised.
        let largest = digits.iter().fold(0, |largest, &digit| digit.max(largest));
        (largest <= 9).then(|| Puzzle {
            shape: Shape::classic(),
            givens: Grid::classic(digits.map(Value::new)),
            allowed: None,
        })
    }

    /// The puzzle's cells, values and houses.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The cells that are filled at the start.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Limits `cell` to those of its allowed values that are among `values`.
    ///
    /// # Panics
    /// If the cell belongs to a larger shape.
    pub fn restrict(&mut self, cell: Cell, values: impl IntoIterator<Item = Value>) {
        let shape = &self.shape;
        let allowed = self.allowed.get_or_insert_with(|| PerCell::new(shape, |_| shape.values()));
        allowed[cell] = allowed[cell] & values.into_iter().collect();
    }

    /// Whether `grid` is complete, keeps the givens and obeys every rule.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        let (givens, contents) = (self.givens.contents(), grid.contents());
        // A fold has no early exit, so it is vectorised.
        let kept = givens
            .iter()
            .zip(contents)
            .fold(true, |kept, (given, held)| kept & (given.is_none() | (given == held)));
        let is_allowed = |Placement { cell, value }| self.allowed(cell).contains(value);
        // An empty cell sets bit 0, and value k sets bit k.
        let bit = |cell: &Cell| 1_u32 << contents[cell.index()].map_or(0, Value::number);
        let is_whole = |house: &House| {
            house.cells.iter().fold(0, |bits, cell| bits | bit(cell)) == self.shape.values().bits() << 1
        };
        contents.len() == givens.len()
            && kept
            && self.shape.houses().iter().all(is_whole)
            && (self.is_plain() || grid.placements().all(is_allowed))
    }

    /// Whether the puzzle is nothing more than its shape and its givens.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.allowed.is_none()
    }

    /// The placements that [`Puzzle::allowed`] rules out, in the order of cells and values.
    pub(crate) fn forbidden(&self) -> impl Iterator<Item = Placement> {
        let candidates = (!self.is_plain()).then(|| self.shape().placements());
        candidates.into_iter().flatten().filter(|at| !self.allowed(at.cell).contains(at.value))
    }

    /// The values that `cell` allows, whether or not it is given.
    pub(crate) fn allowed(&self, cell: Cell) -> Values {
        self.allowed.as_ref().map_or(self.shape.values(), |allowed| allowed[cell])
    }

    /// What `cell` may hold, looking at no other cell.
    pub(crate) fn candidates(&self, cell: Cell) -> Values {
        let allowed = self.allowed(cell);
        self.givens[cell].map_or(allowed, |given| allowed & Values::only(given))
    }

    /// The candidates of `cell` that no peer is given.
    pub(crate) fn unseen(&self, cell: Cell) -> Values {
        self.candidates(cell) - self.shape.peers(cell).iter().filter_map(|&peer| self.givens[peer]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(text: &str) -> Grid {
        Grid::from_line(text).unwrap()
    }

    #[test]
    fn a_solution_is_complete_keeps_the_givens_and_repeats_nothing() {
        let mut puzzle: Puzzle = "1...............".parse().unwrap();
        assert!(puzzle.is_solved_by(&grid("1234341221434321")));
        for wrong in ["123434122143432.", "2134342112434312", "1234234134124123", "1235351221535321", "1234"]
        {
            assert!(!puzzle.is_solved_by(&grid(wrong)), "{wrong}");
        }
        puzzle.restrict(Cell::at(1), Value::new(3));
        assert!(!puzzle.is_solved_by(&grid("1234341221434321")));
    }

    #[test]
    fn every_wrong_house_is_named() {
        let puzzle: Puzzle = "1134341221434321".parse().unwrap();
        assert_eq!(
            puzzle.describe_clashes(),
            [
                "row 1 has 1 twice (r1c1 and r1c2)",
                "column 2 has 1 twice (r1c2 and r3c2)",
                "box 1 has 1 twice (r1c1 and r1c2)"
            ]
        );
        assert_eq!(puzzle.clashing_cells(), [0, 1, 9].map(Cell::at));
    }

    #[test]
    fn two_equal_givens_clash_just_when_they_are_peers() {
        let shape = Shape::classic();
        for (a, b) in shape.cells().flat_map(|a| shape.cells().map(move |b| (a, b))) {
            let content = Value::new(1 + (a.index() % 9) as u8);
            let puzzle = Puzzle::empty(&shape).edited(&[a, b].map(|cell| Edit { cell, content }));
            assert_eq!(puzzle.is_contradictory(), shape.peers(a).contains(&b));
        }
    }

    #[test]
    fn a_given_that_its_cell_forbids_is_a_clash() {
        let mut puzzle: Puzzle = "1...............".parse().unwrap();
        assert!(!puzzle.is_contradictory());
        puzzle.restrict(Cell::at(0), Value::new(2));
        assert!(puzzle.is_contradictory());
        assert_eq!(puzzle.describe_clashes(), ["r1c1 does not allow 1"]);
    }
}
