//! A grid that knows which values each house holds, for the methods that fill cell after cell.

use unica_model::puzzle::{Cell, Grid, Placement, Puzzle, Values};

/// A partial grid in which no value stands twice in a house.
#[derive(Clone)]
pub(super) struct Board<'a> {
    puzzle: &'a Puzzle,
    pub grid: Grid,
    held: Vec<Values>,
}

impl<'a> Board<'a> {
    /// Places the givens on a new board, or returns `None` if they clash.
    pub fn new(puzzle: &'a Puzzle) -> Option<Board<'a>> {
        let mut board = Board {
            puzzle,
            grid: Grid::empty(puzzle.shape()),
            held: vec![Values::NONE; puzzle.shape().houses().len()],
        };
        let place =
            |given: Placement| board.candidates(given.cell).contains(given.value).then(|| board.place(given));
        puzzle.givens().placements().try_for_each(place).map(|()| board)
    }

    /// Returns the values that `cell`, which must be empty, may still take.
    #[inline]
    pub fn candidates(&self, cell: Cell) -> Values {
        self.puzzle
            .shape()
            .houses_of(cell)
            .fold(self.puzzle.allowed(cell), |left, house| left - self.held[house.index])
    }

    #[inline]
    pub fn place(&mut self, Placement { cell, value }: Placement) {
        self.grid[cell] = Some(value);
        self.puzzle.shape().houses_of(cell).for_each(|house| self.held[house.index] |= Values::only(value));
    }

    #[inline]
    pub fn take_back(&mut self, Placement { cell, value }: Placement) {
        self.grid[cell] = None;
        for house in self.puzzle.shape().houses_of(cell) {
            self.held[house.index] = self.held[house.index] - Values::only(value);
        }
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.puzzle.shape().cells().filter(|&cell| self.grid[cell].is_none())
    }

    /// Goes over the grid once, filling each cell that has one candidate. Returns whether it filled
    /// any, or else a cell that has none.
    pub fn sweep(&mut self) -> Result<bool, Cell> {
        let mut has_filled = false;
        for cell in self.puzzle.shape().cells() {
            if self.grid[cell].is_none() && !self.candidates(cell).has_several() {
                self.place(cell.holding(self.candidates(cell).lowest().ok_or(cell)?));
                has_filled = true;
            }
        }
        Ok(has_filled)
    }
}
