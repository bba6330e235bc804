//! The ways in which a record fails to be a puzzle.

use super::input::rows::BadRow;
use super::options::Corner;
use crate::puzzle::ModelError;
use crate::words::{counted, listed};

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("the line is over 1 MB long")]
    LineTooLong,
    #[error("{0} is not a grid; if it is a comment, start the line with #")]
    Prose(Quoted),
    #[error("{}, but a {size}x{size} grid has {}", counted(*found as u64, "cell"), size * size)]
    CellCount { found: usize, size: usize },
    #[error("{}: not a whole grid, and the lines around it do not make a drawing of one", counted(*.0 as u64, "cell"))]
    Fragment(usize),
    #[error("the cells are spaced unevenly; write each blank as '.'")]
    UnevenSpacing,
    #[error(
        "if the spaces are blanks, a 9x9 grid takes exactly 81 characters, and these are {0}; write each blank as '.'"
    )]
    SpacesAsBlanks(usize),
    #[error("it is {0}, which unica does not read; {1}")]
    Foreign(&'static str, &'static str),

    #[error("{cell} is {text}, which is neither a value nor a blank; --symbols names other symbols")]
    Symbol { cell: String, text: Quoted },
    #[error("{0} is not UTF-8; name the text's encoding, as in --charset windows-1252")]
    Charset(String),
    #[error("{0} cells hold 1 and none is empty, as when tokens are shifted by one; subtract the offset")]
    ShiftedValues(usize),
    #[error(
        "the cells are only 0 and 1, as in a mask or a one-hot tensor; save the values themselves, or name them with --symbols"
    )]
    BinaryPlane,
    #[error("the printout is abridged with '...'; print all of the array, or save it as .npy")]
    Abridged,
    #[error("no grid with boxes is {0}x{0}; a Latin square needs --variant latin")]
    NoBoxes(usize),
    #[error("0 could be a blank or a value here; name the values with --symbols, as in 0-F or 1-9A-G")]
    AmbiguousZero,
    #[error("a {size}x{size} grid has {size} symbols, and this shows {}; name them all with --symbols", counted(*found as u64, "letter"))]
    LetterCount { found: usize, size: usize },
    #[error("the cells make a {0}x{0} grid, but no value is above 9; if it is one, say so with --box")]
    NoLargeValue(usize),
    #[error("--symbols names {found} values, and a {size}x{size} grid has {size}")]
    NotTheSymbols { found: usize, size: usize },
    #[error("{0} has several digits, yet other cells are blank; a grid of pencil marks has no blank")]
    MarksAmongBlanks(String),
    #[error("character {0} of 729 is not the candidate that belongs there, nor a blank")]
    CandidatePlace(usize),

    #[error(
        "a spreadsheet took the grid for a number and rounded it to {0}, so its digits are lost; import the original as text"
    )]
    Rounded(Quoted),
    #[error(
        "{0} digits, but a 9x9 grid has 81; if a spreadsheet dropped the leading zeros, --pad-zeros puts them back"
    )]
    LeadingZeros(usize),

    #[error("this row of the drawing has {found} cells, and the others have {size}")]
    RowLength { found: usize, size: usize },
    #[error("the drawing has {found} rows of {size} cells, and a grid needs {size}")]
    RowCount { found: usize, size: usize },
    #[error("the grid is {found}x{found}, but --box asks for {size}x{size}")]
    NotTheBox { found: usize, size: usize },
    #[error("the bars in this row do not divide the drawing into equal boxes")]
    IrregularBars,
    #[error("over {0} rows in one run; put a title or two empty lines between grids")]
    EndlessRun(usize),

    #[error("the column {0} is empty here")]
    EmptyField(Quoted),
    #[error("{0} is not a grid; if the puzzles are elsewhere, name the place with --column")]
    NotAGrid(Quoted),
    #[error("the row has {found} fields, and the others have {expected}")]
    FieldCount { found: usize, expected: usize },
    #[error(transparent)]
    Row(#[from] BadRow),
    #[error("a formula has no stored value; open the workbook in a spreadsheet and save it")]
    Formula,
    #[error(
        "the cells span {rows} rows and {columns} columns, which is no grid; name its first cell with --corner, as in B3"
    )]
    BlockSize { rows: usize, columns: usize },
    #[error("an edge of the grid is empty, so it could start at {0} or at {1}; choose with --corner")]
    BlockPlace(Corner, Corner),

    #[error("{0} grids on one line; put each on its own, or choose one with --column")]
    GridsOnALine(usize),
    #[error("no field holds a grid; name it with --column")]
    NoGrid,
    #[error("no field holds a puzzle beside {0}; if that is the puzzle, say so with --column")]
    NoPuzzle(Quoted),
    #[error("there is no field {0}")]
    NoField(Quoted),
    #[error(
        "the mask {0} may mark the givens or the blanks of {1}; write the puzzle out in a field of its own"
    )]
    Masked(Quoted, Quoted),
    #[error(
        "it does not say whether it has boxes; add \"box\": [{0}, {1}], or \"box\": null for a Latin square, or use --box or --variant latin"
    )]
    BoxesUnsaid(usize, usize),
    #[error("{} each hold a grid; choose one with --column", listed(.0))]
    SeveralGrids(Vec<Quoted>),
    #[error("{0} is a full grid, so the puzzle may be in {1}; choose with --column")]
    PuzzleElsewhere(Quoted, Quoted),
    #[error(
        "the grid stands within other text, which may add rules; to take it out, name the field with --column"
    )]
    WithinProse,
    #[error(
        "a map of jigsaw regions or cages stands with the grid; give regions in a column or field called regions, or all in JSON"
    )]
    Map,
    #[error("{place} names the rule {word}; {remedy}, or --ignore {word} if it is no rule of the puzzle")]
    NamedRule { place: String, word: Quoted, remedy: String },
    #[error(
        "{0} seems to state a rule; give it with --variant or in JSON, or use --ignore prose if it is none"
    )]
    DescribedRule(String),
    #[error("{0} gives the boxes as {1}x{2}; say their height and their width with --box")]
    StatedBoxes(String, usize, usize),
    #[error("the field {name} {cause}; --ignore {name} leaves it out")]
    Unaccounted { name: Quoted, cause: String },
    #[error("it has the rule {0}, which this release does not know")]
    UnknownRule(Quoted),
    #[error(
        "these lines of ISS text may be one puzzle or several; start each puzzle with .Shape~9x9 and keep it on one line, or use --input-format iss if they are one"
    )]
    IssLines,
    #[error("the JSON is not valid: {0}")]
    Syntax(String),
    /// The fault has a place within a value of JSON, such as `/puzzles/3`.
    #[error("at {0}: {1}")]
    Within(String, Box<Fault>),
    /// The cause is particular to one format.
    #[error("{0}")]
    Other(String),
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl Fault {
    /// Whether it is what any file gives that holds no puzzles, or whose puzzles were not found.
    pub fn is_stray(&self) -> bool {
        use Fault::*;
        match self {
            CellCount { found, size } => found.abs_diff(size * size) > *size,
            SpacesAsBlanks(length) => *length < 50,
            Within(_, fault) => fault.is_stray(),
            LineTooLong | Prose(_) | Fragment(_) | UnevenSpacing | Foreign(..) | NoBoxes(_) | Syntax(_) => {
                true
            }
            LetterCount { .. } | RowLength { .. } | RowCount { .. } | IrregularBars | BlockSize { .. } => {
                true
            }
            EmptyField(_) | NotAGrid(_) | FieldCount { .. } | Row(_) | ShiftedValues(..) | BinaryPlane => {
                true
            }
            NoGrid | NoField(_) | Masked(..) | NoPuzzle(_) | SeveralGrids(_) | PuzzleElsewhere(..)
            | WithinProse => true,
            _ => false,
        }
    }
}

/// Users' text in a message, cut to a length that can be read.
#[derive(Clone, Debug)]
pub(super) struct Quoted(String);

impl From<&str> for Quoted {
    fn from(text: &str) -> Quoted {
        const LONGEST: usize = 40;
        let cut = text.char_indices().nth(LONGEST);
        Quoted(cut.map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end])))
    }
}

impl std::fmt::Display for Quoted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "'{}'", self.0)
    }
}
