//! The dimensions of a box, which fix the whole of a plain Sudoku shape.

use std::fmt;
use std::str::FromStr;

use super::{ModelError, Value};

/// The height and width of a box, written `2x3`. Their product is the side of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxSize {
    height: u8,
    width: u8,
}

impl BoxSize {
    #[doc(hidden)]
    pub const CLASSIC: BoxSize = BoxSize { height: 3, width: 3 };
    #[doc(hidden)]
    pub const LONGEST_SIDE: usize = Value::MAX / 2;

    /// Makes a box size. Both sides must be at least 2, and the box may have at most 25 cells.
    pub fn new(height: usize, width: usize) -> Result<BoxSize, ModelError> {
        if height < 2 || width < 2 || height.saturating_mul(width) > Value::MAX {
            return Err(ModelError::BoxOutOfRange { height, width });
        }
        Ok(BoxSize { height: height as u8, width: width as u8 })
    }

    /// The customary box for a grid of this side: as square as can be, and wider than high.
    #[doc(hidden)]
    #[inline]
    pub fn default_for(size: usize) -> Option<BoxSize> {
        let height = (2..=size.isqrt()).rev().find(|&height| size.is_multiple_of(height))?;
        BoxSize::new(height, size / height).ok()
    }

    /// The number of rows in a box.
    pub fn height(self) -> usize {
        usize::from(self.height)
    }

    /// The number of columns in a box.
    pub fn width(self) -> usize {
        usize::from(self.width)
    }

    /// Returns the number of the box that holds a position. Boxes count from 0 in reading order.
    #[doc(hidden)]
    #[inline]
    pub fn number_at(self, (row, column): (usize, usize)) -> usize {
        row / self.height() * self.height() + column / self.width()
    }

    /// The number of cells in a box, which is the side of the grid.
    #[doc(hidden)]
    #[inline]
    pub fn size(self) -> usize {
        self.height() * self.width()
    }
}

impl fmt::Display for BoxSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.height, self.width)
    }
}

impl FromStr for BoxSize {
    type Err = ModelError;

    fn from_str(text: &str) -> Result<BoxSize, ModelError> {
        let sides = text.split_once(['x', 'X', '×']).map(|(height, width)| (height.parse(), width.parse()));
        match sides {
            Some((Ok(height), Ok(width))) => BoxSize::new(height, width),
            _ => Err(ModelError::BoxSyntax(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_wide_and_near_square() {
        let usual = |size| BoxSize::default_for(size).map(|boxes| boxes.to_string());
        assert_eq!([4, 6, 12, 22, 25].map(|size| usual(size).unwrap()), ["2x2", "2x3", "3x4", "2x11", "5x5"]);
        assert_eq!([0, 1, 7, 26, 36].map(usual), [None, None, None, None, None]);
    }

    #[test]
    fn impossible_boxes_are_refused() {
        for text in ["1x9", "6x6", "3", "3x", "-2x2", "18446744073709551615x2"] {
            assert!(text.parse::<BoxSize>().is_err(), "{text}");
        }
    }
}
