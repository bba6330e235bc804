//! Changes to the givens.

use super::{Cell, Grid, ModelError, Placement, Puzzle, Shape, Value};

/// A new content for a cell, written `r3c5=7` or `r3c5=.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub cell: Cell,
    pub content: Option<Value>,
}

impl Edit {
    pub fn name(self, shape: &Shape) -> String {
        format!("{}={}", shape.cell_name(self.cell), char::from(Value::symbol(self.content)))
    }
}

impl From<Placement> for Edit {
    fn from(Placement { cell, value }: Placement) -> Edit {
        Edit { cell, content: Some(value) }
    }
}

impl Puzzle {
    /// Returns a puzzle with the same shape and rules and other givens.
    ///
    /// `numbers` has a number for each cell in reading order, with 0 for an empty cell.
    ///
    /// ```
    /// let empty: unica::Puzzle = "................".parse()?;
    /// let puzzle = empty.with_numbers(&[1, 0, 0, 0, 0, 0, 1, 0, 0, 3, 0, 0, 0, 0, 0, 2])?;
    /// assert_eq!(puzzle.to_string(), "1.....1..3.....2");
    /// assert!(empty.with_numbers(&[5; 16]).is_err() && empty.with_numbers(&[1; 15]).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn with_numbers(&self, numbers: &[u8]) -> Result<Puzzle, ModelError> {
        if self.is_plain()
            && self.shape().is_classic()
            && let Ok(digits) = numbers.try_into()
            && let Some(puzzle) = Puzzle::classic(digits)
        {
            return Ok(puzzle);
        }
        self.with_any_numbers(numbers)
    }

    fn with_any_numbers(&self, numbers: &[u8]) -> Result<Puzzle, ModelError> {
        let (shape, size) = (self.shape(), self.shape().size());
        if let Some((cell, number)) =
            shape.cells().zip(numbers).find(|&(_, &number)| usize::from(number) > size)
        {
            let cell = shape.cell_name(cell);
            return Err(ModelError::Line(format!("{cell} holds {number}, and the values are 1 to {size}")));
        }
        let givens: Grid = numbers.iter().map(|&number| Value::new(number)).collect();
        Puzzle::new(shape.clone(), givens).map(|fitting| self.with_givens(fitting.givens().clone()))
    }

    /// Returns a puzzle with the same shape and rules and other givens, which must fit the shape.
    #[doc(hidden)]
    pub fn with_givens(&self, givens: Grid) -> Puzzle {
        Puzzle { shape: self.shape.clone(), givens, extras: self.extras.clone() }
    }

    #[doc(hidden)]
    pub fn edited(&self, edits: &[Edit]) -> Puzzle {
        let mut edited = self.clone();
        edits.iter().for_each(|edit| edited.givens[edit.cell] = edit.content);
        edited
    }

    /// Returns a copy of the puzzle in which the cell is empty and must not hold the value.
    #[doc(hidden)]
    pub fn denying(&self, Placement { cell, value }: Placement) -> Puzzle {
        let mut denied = self.edited(&[Edit { cell, content: None }]);
        denied.restrict(cell, self.shape.values().iter().filter(|&other| other != value));
        denied
    }
}
