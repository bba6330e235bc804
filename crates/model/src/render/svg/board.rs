//! The empty grid of a puzzle: where its cells lie, its lines, and its rules.
//!
//! Each part has a class as well as its colours, so that a page can restyle it.

use svg::node::element::Group;

use super::{INK, PENCIL, centred, rules, stroke};
use crate::puzzle::rule::sign::Sign;
use crate::puzzle::{Cell, Layout, PerCell, Puzzle, Rule};
use crate::render::{SIDES, is_wall};

pub const CELL: usize = 48;
/// A cage's label reaches this far down its cell, which is where the cell's digit starts.
pub const LABEL_DEPTH: usize = 13;
/// The labels of one cell have this width to share.
pub const LABEL_ROOM: usize = CELL - 4;
/// The gap between the layers of a cube has room for a title and the numbers of the columns.
const GAP: usize = 60;
const TITLE: usize = 22;

pub struct Board<'a> {
    pub(super) puzzle: &'a Puzzle,
    /// The room for clues on each side of the grid.
    margin: usize,
}

impl<'a> Board<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Board<'a> {
        let has_clues = puzzle.rules().iter().any(|rule| matches!(rule.kind().sign, Sign::Clue(_)));
        Board { puzzle, margin: if has_clues { CELL } else { 0 } }
    }

    /// The upper left corner of a cell. A cube's layers stand side by side, in rows.
    pub fn corner(&self, cell: Cell) -> (usize, usize) {
        let shape = self.puzzle.shape();
        let ((row, column), size) = (shape.position(cell), shape.size());
        if shape.plan().layout != Layout::Cube {
            return (self.margin + CELL * column, self.margin + CELL * row);
        }
        let (layer, across, pitch) = (row / size, size.isqrt(), CELL * size + GAP);
        (pitch * (layer % across) + CELL * column, TITLE + pitch * (layer / across) + CELL * (row % size))
    }

    pub fn middle(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = self.corner(cell);
        (x + CELL / 2, y + CELL / 2)
    }

    /// The width and height of the board and its clues, without the numbers of the rows and columns.
    pub fn extent(&self) -> (usize, usize) {
        let corners = self.puzzle.shape().cells().map(|cell| self.corner(cell));
        let reach = CELL + self.margin;
        corners.fold((0, 0), |(width, height), (x, y)| (width.max(x + reach), height.max(y + reach)))
    }

    pub fn backdrop(&self) -> Group {
        self.backdrop_blaming(&[])
    }

    pub fn backdrop_blaming(&self, blamed: &[Rule]) -> Group {
        let rules::Signs { below, above, .. } = rules::draw(self, blamed);
        let walls = stroke(self.edges(true), INK, 2.5).set("stroke-linecap", "square").set("class", "thick");
        Group::new()
            .add(below)
            .add(stroke(self.edges(false), "#b0b0b0", 1.0).set("class", "thin"))
            .add(walls)
            .add(above)
    }

    /// Gives the width that the labels of cages take at the top of each cell, which is 0 where there are none.
    pub fn label_widths(&self) -> PerCell<usize> {
        rules::draw(self, &[]).label_widths
    }

    /// Traces the sides of cells that are walls or, if `walls` is false, those that are not.
    fn edges(&self, walls: bool) -> String {
        let (shape, mut path) = (self.puzzle.shape(), String::new());
        for (cell, (down, across)) in itertools::iproduct!(shape.cells(), SIDES) {
            let is_own = down + across > 0 || shape.step(cell, (down, across)).is_none();
            if is_own && is_wall(shape, cell, (down, across)) == walls {
                let (x, y) = self.corner(cell);
                let (x, y) = (x + CELL * usize::from(across > 0), y + CELL * usize::from(down > 0));
                path += &format!("M{x} {y}{}{CELL}", if down == 0 { 'v' } else { 'h' });
            }
        }
        path
    }

    /// Draws the numbers of the rows and columns, up to 20 units outside the extent.
    pub fn labels(&self) -> Group {
        let (shape, mut group) =
            (self.puzzle.shape(), Group::new().set("text-anchor", "middle").set("class", "label"));
        // Beside clues they would pass for more clues.
        if self.margin > 0 {
            return group;
        }
        let size = shape.size();
        let (origins, (rows, columns)): (Vec<(usize, usize)>, _) = match shape.plan().layout {
            Layout::Cube => {
                (shape.cells().step_by(size * size).map(|first| self.corner(first)).collect(), (size, size))
            }
            _ => (vec![(0, 0)], shape.extent()),
        };
        let middle = |place: usize| CELL * place + CELL / 2;
        for (layer, &(x, y)) in (1..).zip(&origins) {
            let above = (0..columns)
                .map(|place| centred(place + 1, (x + middle(place), y), 11, PENCIL).set("dy", -12));
            let beside =
                (0..rows).map(|place| centred(place + 1, (x, y + middle(place)), 11, PENCIL).set("dx", -13));
            let title = centred(format!("layer {layer}"), (x + CELL * size / 2, y), 15, INK).set("dy", -32);
            group = above.chain(beside).chain((origins.len() > 1).then_some(title)).fold(group, Group::add);
        }
        group
    }
}
