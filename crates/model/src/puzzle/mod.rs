//! The model. It knows no solver and no file.

mod automaton;
mod box_size;
mod budget;
mod cell;
mod clash;
mod constraint;
mod edit;
mod effort;
mod equivalence;
mod extras;
mod geometry;
mod grid;
mod house;
mod plain;
mod plan;
mod record;
pub mod rule;
mod shape;
mod spec;
mod symbols;
mod value;
mod verdict;

use std::fmt;

pub use automaton::Automaton;
pub use box_size::BoxSize;
pub use budget::Clock;
pub use budget::{Budget, Stop};
pub use cell::Cell;
pub use cell::{PerCell, Placement};
pub use constraint::{Constraint, Equation, Relation, sets_adding_up};
pub use edit::Edit;
pub use effort::{Counter, Effort};
pub use grid::{ClassicCells, Grid, classic_cells};
pub use house::{House, HouseKind, Overlap};
pub use plain::PlainRecords;
pub use plan::{Layout, Plan, Position, Regions};
pub use record::{Claim, Details, Record, locate};
pub use rule::Rule;
pub use shape::Shape;
pub use spec::{Spec, SpecError};
pub use symbols::Symbols;
pub use value::Value;
pub use value::Values;
pub use verdict::{Status, Undecided, Verdict};

/// A shape, its givens, the values that each cell allows, and any further rules.
///
/// The givens always fit the shape, but they may clash: that is a verdict and not an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    shape: Shape,
    givens: Grid,
    /// A plain puzzle has no extras, and so allocates nothing for them.
    extras: Option<Box<extras::Extras>>,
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
    #[error("{0}")]
    Shape(String),
    #[error("{0}")]
    Line(String),
}

impl Puzzle {
    /// Makes a puzzle with these givens, which must have the shape's cells and values.
    pub fn new(shape: Shape, givens: Grid) -> Result<Puzzle, ModelError> {
        let (found, size) = (givens.contents().len(), shape.size());
        if found != shape.cell_count() {
            return Err(match shape.plan().layout {
                Layout::Square => ModelError::CellCount { found, size },
                _ => ModelError::Line(format!(
                    "{found} cells, but the shape ({shape}) has {}",
                    shape.cell_count()
                )),
            });
        }
        if let Some(Placement { cell, value }) = givens.placements().find(|given| given.value.index() >= size)
        {
            return Err(ModelError::ValueOutOfRange { cell: shape.cell_name(cell), value, size });
        }
        Ok(Puzzle { shape, givens, extras: None })
    }

    #[doc(hidden)]
    pub fn empty(shape: &Shape) -> Puzzle {
        Puzzle { shape: shape.clone(), givens: Grid::empty(shape), extras: None }
    }

    /// Makes a 9x9 puzzle from the digits 0 (empty) to 9, or returns `None` if a number is larger.
    #[inline]
    #[doc(hidden)]
    pub fn classic(digits: &[u8; 81]) -> Option<Puzzle> {
        // No early exit, so that the loop is vectorised.
        let largest = digits.iter().fold(0, |largest, &digit| digit.max(largest));
        (largest <= 9).then(|| Puzzle::of_classic(classic_cells(digits)))
    }

    #[inline]
    pub(crate) fn of_classic(cells: ClassicCells) -> Puzzle {
        Puzzle { shape: Shape::classic(), givens: Grid::classic(cells), extras: None }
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
        let has_whole_houses = || match grid.as_classic() {
            Some(cells) if self.shape.is_classic() => grid.filled() == 81 && !clash::has_repeat(cells),
            _ => self.shape.houses().iter().all(is_whole),
        };
        contents.len() == givens.len()
            && kept
            && has_whole_houses()
            && (self.is_plain()
                || grid.placements().all(is_allowed)
                    && self.rules().iter().all(|rule| rule.holds_in(grid, &self.shape)))
    }

    /// Returns the values that `cell` may hold, without looking at any other cell.
    #[doc(hidden)]
    #[inline]
    pub fn candidates(&self, cell: Cell) -> Values {
        let allowed = self.allowed(cell);
        self.givens[cell].map_or(allowed, |given| allowed & Values::only(given))
    }

    /// The candidates of `cell` that no peer is given.
    #[doc(hidden)]
    #[inline]
    pub fn unseen(&self, cell: Cell) -> Values {
        self.candidates(cell) - self.shape.peers(cell).iter().filter_map(|&peer| self.givens[peer]).collect()
    }
}

/// Writes one line that parses to the same puzzle: its givens, or JSON if the givens alone do not describe it.
///
/// ```
/// let reader = unica::Reader::default().with_boxes(unica::BoxSize::new(3, 2)?);
/// let tall = reader.parse(&".".repeat(36), None)?.puzzle()?.clone();
/// assert_eq!(tall.to_string().parse::<unica::Puzzle>()?, tall);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.fits_a_line() { self.givens().fmt(f) } else { f.pad(&Spec::of(self).to_json().to_string()) }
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
    fn a_9x9_solution_has_no_fault_in_any_cell() {
        let (empty, full) = (
            Puzzle::empty(&Shape::classic()),
            crate::testing::random_puzzle(&mut crate::testing::seeded(1), "3x3", 1.0),
        );
        assert!(empty.is_solved_by(full.givens()));
        for (cell, number) in full.shape().cells().flat_map(|cell| (0..=25).map(move |number| (cell, number)))
        {
            let mut changed = full.givens().clone();
            changed[cell] = Value::new(number);
            assert_eq!(empty.is_solved_by(&changed), changed == *full.givens(), "{changed}");
        }
        let latin_square = (0..81).map(|cell| Value::new((cell / 9 + cell) % 9 + 1)).collect();
        assert!(!empty.is_solved_by(&latin_square));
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
    fn a_value_and_how_often_it_stands_are_not_two_numbers_in_a_row() {
        let puzzle: Puzzle = "3.33............".parse().unwrap();
        assert_eq!(
            puzzle.describe_clashes(),
            ["row 1 has 3 in 3 cells (r1c1, r1c3 and r1c4)", "box 2 has 3 twice (r1c3 and r1c4)"]
        );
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
