//! Drawings of a puzzle, as SVG and for a terminal.

mod instructions;
mod key;
pub mod svg;
pub mod terminal;

pub use self::instructions::Instructions;
pub use self::key::{caption, rules_in_words};
use crate::puzzle::{Cell, Grid, HouseKind, PerCell, Puzzle, Regions, Rule, Shape, Values};
use crate::words::listed;

/// The steps to the cells above, right, below and left.
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// What to show: a puzzle, the values to put in its cells, and the cells to point out.
pub struct Picture<'a> {
    pub puzzle: &'a Puzzle,
    /// The values to show: the givens, and perhaps more.
    pub grid: &'a Grid,
    /// The candidates to show in the cells that `grid` leaves empty.
    pub candidates: Option<&'a PerCell<Values>>,
    pub marks: PerCell<Option<Mark>>,
    /// The rules to point out.
    pub blamed: &'a [Rule],
    /// The cells with given pencil marks.
    pub marked: Vec<Cell>,
}

/// Why a cell is pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The cell is to blame.
    Fault,
    /// The cell is worth a look.
    Note,
}

impl<'a> Picture<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Picture<'a> {
        Picture {
            puzzle,
            grid: puzzle.givens(),
            candidates: None,
            marks: PerCell::new(puzzle.shape(), |_| None),
            blamed: &[],
            marked: puzzle.marked_cells(),
        }
    }

    pub fn showing(self, grid: &'a Grid) -> Picture<'a> {
        Picture { grid, ..self }
    }

    /// Marks the cells. A later mark replaces an earlier one.
    pub fn marking(mut self, cells: impl IntoIterator<Item = Cell>, mark: Mark) -> Picture<'a> {
        cells.into_iter().for_each(|cell| self.marks[cell] = Some(mark));
        self
    }

    /// The cell's value, or its candidates, or nothing. A cell shows what it allows only if no sign says that.
    pub fn values(&self, cell: Cell) -> Values {
        let limited = self.marked.contains(&cell).then(|| self.puzzle.allowed(cell));
        let candidates = self.candidates.map(|candidates| candidates[cell]).or(limited);
        self.grid[cell].map(Values::only).or(candidates).unwrap_or(Values::NONE)
    }

    fn is_given(&self, cell: Cell) -> bool {
        self.puzzle.givens()[cell].is_some()
    }
}

/// Whether this side of a cell is an edge of its region or of a grid.
fn is_wall(shape: &Shape, cell: Cell, side: (isize, isize)) -> bool {
    let Some(other) = shape.step(cell, side) else { return true };
    let kind = match shape.plan().regions {
        Regions::None if side.0 == 0 => HouseKind::Row,
        Regions::None => HouseKind::Column,
        _ => HouseKind::Box,
    };
    let around =
        |cell| shape.houses_of(cell).filter(move |house| house.kind == kind).map(|house| house.index);
    !around(cell).eq(around(other))
}

/// A sentence with the rules that a drawing does not show, if there are any.
fn legend(puzzle: &Puzzle, is_shown: impl Fn(&Rule) -> bool) -> Option<String> {
    let hidden = puzzle.shape().rules().iter().chain(puzzle.rules()).filter(|rule| !is_shown(rule));
    let hidden: Vec<String> = hidden.map(|rule| rule.describe(puzzle.shape())).collect();
    let all = if hidden.iter().any(|rule| rule.contains(" at ") || rule.contains(" from ")) {
        hidden.join("; ")
    } else {
        listed(&hidden)
    };
    (!hidden.is_empty()).then(|| format!("With {all}."))
}

/// Breaks a paragraph into lines. An item of a list, which starts with spaces, keeps its indent.
pub fn wrap(paragraph: &str, columns: usize) -> Vec<String> {
    let item = paragraph.trim_start();
    let bullet = if item.len() < paragraph.len() { item.find(' ').map_or(0, |end| end + 1) } else { 0 };
    let indent = " ".repeat(paragraph.len() - item.len() + bullet);
    let options = textwrap::Options::new(columns).subsequent_indent(&indent);
    textwrap::wrap(paragraph, options).into_iter().map(String::from).collect()
}
