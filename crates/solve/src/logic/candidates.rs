//! The pencil marks of a grid that is being solved.

use unica_model::puzzle::{Cell, Grid, House, PerCell, Placement, Puzzle, Shape, Values};

use super::Step;

/// The values placed so far and what each cell may still hold.
///
/// A placed value is its cell's only candidate and is no candidate of any peer. So givens that
/// clash leave a cell without candidates.
#[derive(Clone)]
pub struct Candidates<'a> {
    shape: &'a Shape,
    placed: Grid,
    values: PerCell<Values>,
}

impl<'a> Candidates<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Candidates<'a> {
        let shape = puzzle.shape();
        let values = PerCell::new(shape, |cell| puzzle.allowed(cell));
        let mut candidates = Candidates { shape, placed: Grid::empty(shape), values };
        puzzle.givens().placements().for_each(|given| candidates.place(given));
        candidates
    }

    pub fn shape(&self) -> &'a Shape {
        self.shape
    }

    pub fn of(&self, cell: Cell) -> Values {
        self.values[cell]
    }

    /// Every candidate of any of `cells`.
    pub fn among(&self, cells: &[Cell]) -> Values {
        cells.iter().map(|&cell| self.values[cell]).collect()
    }

    /// The givens and the values placed.
    pub fn placed(&self) -> &Grid {
        &self.placed
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.placed[cell].is_none()
    }

    pub fn open_cells(&self, house: &House) -> impl Iterator<Item = Cell> {
        house.cells.iter().copied().filter(|&cell| self.is_open(cell))
    }

    pub fn is_complete(&self) -> bool {
        self.placed.filled() == self.shape.cell_count()
    }

    /// The candidates of `cells` that are among `values`.
    pub fn matching(&self, cells: impl IntoIterator<Item = Cell>, values: Values) -> Vec<Placement> {
        let in_cell = |cell: Cell| (self.values[cell] & values).iter().map(move |value| cell.holding(value));
        cells.into_iter().flat_map(in_cell).collect()
    }

    pub fn apply(&mut self, step: &Step) {
        if let Some(placement) = step.placement() {
            self.place(placement);
        }
        step.eliminations.iter().for_each(|&candidate| self.remove(candidate));
    }

    pub fn remove(&mut self, Placement { cell, value }: Placement) {
        self.values[cell] = self.values[cell] - Values::only(value);
    }

    /// Places naked singles until none is left or a cell has no candidate. Most steps are naked singles, so
    /// they are taken in sweeps and not searched for one by one.
    pub fn place_naked_singles(&mut self) {
        let mut has_placed = !self.values.contains(&Values::NONE);
        while std::mem::take(&mut has_placed) {
            for cell in self.shape.cells() {
                if self.is_open(cell) && !self.values[cell].has_several() {
                    let Some(value) = self.values[cell].lowest() else { return };
                    self.place(cell.holding(value));
                    has_placed = true;
                }
            }
        }
    }

    pub fn into_parts(self) -> (Grid, PerCell<Values>) {
        (self.placed, self.values)
    }

    pub fn place(&mut self, Placement { cell, value }: Placement) {
        self.placed[cell] = Some(value);
        self.values[cell] = self.values[cell] & Values::only(value);
        for &peer in self.shape.peers(cell) {
            self.values[peer] = self.values[peer] - Values::only(value);
        }
    }
}
