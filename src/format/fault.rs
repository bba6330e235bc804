//! The ways in which text fails to be a grid.

use super::block::MOST_LINES;
use super::lines::LONGEST_LINE;
use crate::puzzle::ModelError;
use crate::words::counted;

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the line is longer than {LONGEST_LINE} bytes")]
    LineTooLong,
    #[error("character {0} is not UTF-8 text")]
    NotText(usize),
    #[error("character {place} is {character:?}, which is neither a value nor a blank")]
    Character { place: usize, character: char },
    #[error("{}, but a {size}x{size} grid has {}", counted(*found as u64, "cell"), size * size)]
    CellCount { found: usize, size: usize },
    #[error("{}: not a whole grid, and the lines around it do not make a drawing of one", counted(*.0 as u64, "cell"))]
    Fragment(usize),
    #[error("the cells are spaced unevenly; write each cell as one character, and each blank as '.'")]
    UnevenSpacing,
    #[error("0 could be a blank or a value here; write blanks as '.', and values as 1-9 and then A-P")]
    AmbiguousZero,
    #[error("this row of the drawing has {found} cells, and the others have {size}")]
    RowLength { found: usize, size: usize },
    #[error("the drawing has {found} rows of {size} cells, and a grid needs {size}")]
    RowCount { found: usize, size: usize },
    #[error("the drawing has rows of {found} cells, but --box asks for {size}")]
    NotTheBox { found: usize, size: usize },
    #[error("the bars in this row do not divide the drawing into equal boxes")]
    IrregularBars,
    #[error("over {MOST_LINES} rows in one run; put two empty lines between grids")]
    EndlessDrawing,
    #[error(transparent)]
    Model(#[from] ModelError),
}
