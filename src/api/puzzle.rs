//! What a puzzle can say about itself.

use std::fmt;

use super::Refusal;
use crate::puzzle::{BoxSize, Grid, ModelError, Puzzle, Spec, Value};
use crate::render::{Picture, svg};
use crate::symmetry::Canonical;

impl Puzzle {
    /// The same shape and rules with other givens: a number for each cell in reading order, 0 for empty.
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
        let classic = numbers.try_into().ok().filter(|_| self.is_plain() && self.shape().is_classic());
        classic.and_then(Puzzle::classic).map_or_else(|| self.with_any_numbers(numbers), Ok)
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

    /// The least of all equivalent puzzles (minlex, with `.` first). It is for plain boxes up to 9x9.
    ///
    /// ```
    /// let [a, b] = ["1.....1..3.....2", "4.....3..1.....3"].map(|text| text.parse::<unica::Puzzle>());
    /// assert_eq!(a?.canonical()?, b?.canonical()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn canonical(&self) -> Result<Puzzle, Refusal> {
        Ok(self.with_givens(Canonical::of(self).map_err(Refusal::new)?.form))
    }

    /// A drawing of the puzzle with its rules, as an SVG document. `filled` shows more than the givens.
    ///
    /// ```
    /// let puzzle: unica::Puzzle = "1.....1..3.....2".parse()?;
    /// let solutions = unica::Checker::default().check(&puzzle).solutions;
    /// assert!(puzzle.to_svg(solutions.first())?.starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_svg(&self, filled: Option<&Grid>) -> Result<String, ModelError> {
        let filled = filled.unwrap_or(self.givens());
        Puzzle::new(self.shape().clone(), filled.clone())?;
        Ok(svg::draw(&[(Picture::of(self).showing(filled), Vec::new())]))
    }
}

/// One line that parses to the same puzzle: its givens, or JSON if those do not say it all.
///
/// ```
/// let reader = unica::Reader::default().with_boxes(unica::BoxSize::new(3, 2)?);
/// let tall = reader.parse(&".".repeat(36), None)?.puzzle()?.clone();
/// assert_eq!(tall.to_string().parse::<unica::Puzzle>()?, tall);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A line of givens is read with the usual boxes.
        let is_line = self.is_bare() && self.shape().boxes() == BoxSize::usual_for(self.shape().size());
        if is_line { self.givens().fmt(f) } else { f.pad(&Spec::of(self).to_json().to_string()) }
    }
}
