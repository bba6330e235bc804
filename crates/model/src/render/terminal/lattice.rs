//! A grid with a line between any two cells, for shapes and rules that boxes alone cannot show.
//!
//! Heavy lines bound the regions and light ones the cages. A cage's sum stands above its first cell.

use super::draw_cell;
use crate::puzzle::rule::{CAGE, KROPKI_BLACK, KROPKI_WHITE};
use crate::puzzle::{Cell, Layout, PerCell, Puzzle, Rule};
use crate::render::{Picture, SIDES, is_wall};

/// The junctions are indexed by a bit for each of [`SIDES`] from which a line comes.
const HEAVY: &str = " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋";
const LIGHT: &str = " ╵╶└╷│┌├╴┘─┴┐┤┬┼";

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Open,
    Fence,
    Wall,
}

/// Whether the drawing has a sign for the rule. Cages that overlap, and dots between cells that do
/// not touch, have none.
pub(super) fn has_sign(puzzle: &Puzzle, rule: &Rule) -> bool {
    let (shape, cells) = (puzzle.shape(), rule.cells());
    let touch = |a: Cell, b: Cell| SIDES.iter().any(|&side| shape.step(a, side) == Some(b));
    if *rule.kind() == CAGE {
        let cages = puzzle.rules().iter().filter(|other| *other.kind() == CAGE);
        let overlapping = cages.filter(|other| other.cells().iter().any(|cell| cells.contains(cell)));
        shape.areas(cells).len() == 1 && overlapping.count() == 1 && rule.number() < 1000
    } else {
        // Between two rows, the place of a dot may be that of a sum.
        let has_cages = puzzle.rules().iter().any(|other| *other.kind() == CAGE);
        let dots_here = puzzle
            .rules()
            .iter()
            .filter(|other| is_dot(other) && other.cells().iter().all(|cell| cells.contains(cell)));
        is_dot(rule) && touch(cells[0], cells[1]) && !has_cages && dots_here.count() == 1
    }
}

fn is_dot(rule: &Rule) -> bool {
    [KROPKI_WHITE, KROPKI_BLACK].contains(rule.kind())
}

struct Lattice<'a> {
    picture: &'a Picture<'a>,
    signed: Vec<&'a Rule>,
    cage_of: PerCell<Option<usize>>,
    /// The rows of the canvas that are drawn together.
    rows: std::ops::Range<usize>,
}

pub(super) fn draw(picture: &Picture) -> String {
    let (puzzle, shape) = (picture.puzzle, picture.puzzle.shape());
    let signed: Vec<&Rule> = puzzle.rules().iter().filter(|rule| has_sign(puzzle, rule)).collect();
    let cage_of = PerCell::new(shape, |cell| {
        signed.iter().position(|rule| *rule.kind() == CAGE && rule.cells().contains(&cell))
    });
    let mut lattice = Lattice { picture, signed, cage_of, rows: 0..shape.extent().0 };
    if shape.plan().layout != Layout::Cube {
        return lattice.lines();
    }
    let layer = |layer: usize| {
        lattice.rows = layer * shape.size()..(layer + 1) * shape.size();
        format!("layer {}\n{}", layer + 1, lattice.lines())
    };
    (0..shape.size()).map(layer).collect()
}

impl Lattice<'_> {
    /// Here rows and columns count from 1, so that there is a place before the first.
    fn cell(&self, (row, column): (usize, usize)) -> Option<Cell> {
        self.picture
            .puzzle
            .shape()
            .cell_at(row.checked_sub(1).filter(|row| self.rows.contains(row))?, column.checked_sub(1)?)
    }

    /// The cells on either side of the edge above a place, or else left of it.
    fn parted(&self, (row, column): (usize, usize), is_above: bool) -> [Option<Cell>; 2] {
        [self.cell(if is_above { (row - 1, column) } else { (row, column - 1) }), self.cell((row, column))]
    }

    fn edge(&self, place: (usize, usize), is_above: bool) -> Edge {
        match self.parted(place, is_above) {
            [None, None] => Edge::Open,
            [Some(_), Some(own)]
                if is_wall(self.picture.puzzle.shape(), own, SIDES[if is_above { 0 } else { 3 }]) =>
            {
                Edge::Wall
            }
            [Some(other), Some(own)] if self.cage_of[other] != self.cage_of[own] => Edge::Fence,
            [Some(_), Some(_)] => Edge::Open,
            _ => Edge::Wall,
        }
    }

    /// The edge's line, and what stands in its middle. A wall that a cage crosses is dashed.
    fn sign(&self, place: (usize, usize), is_above: bool) -> (char, char) {
        let [other, own] = self.parted(place, is_above);
        let is_crossed = other
            .zip(own)
            .is_some_and(|(a, b)| self.cage_of[a].is_some() && self.cage_of[a] == self.cage_of[b]);
        let line = match self.edge(place, is_above) {
            Edge::Open => [' ', ' '],
            Edge::Fence => ['│', '─'],
            Edge::Wall if is_crossed => ['┇', '┅'],
            Edge::Wall => ['┃', '━'],
        }[usize::from(is_above)];
        let is_here = |rule: &&&Rule| {
            is_dot(rule) && rule.cells().iter().all(|&cell| [other, own].contains(&Some(cell)))
        };
        let dot =
            self.signed.iter().find(is_here).map(|dot| if *dot.kind() == KROPKI_WHITE { '○' } else { '●' });
        (line, dot.unwrap_or(line))
    }

    /// The character where the lines meet at the upper left corner of a place.
    fn junction(&self, (row, column): (usize, usize)) -> char {
        let arms = [
            ((row - 1, column), false),
            ((row, column), true),
            ((row, column), false),
            ((row, column - 1), true),
        ];
        let bits = |wanted: Edge| {
            arms.iter().rev().fold(0, |bits, &(place, is_above)| {
                bits << 1 | usize::from(self.edge(place, is_above) == wanted)
            })
        };
        let (signs, bits) =
            if bits(Edge::Wall) > 0 { (HEAVY, bits(Edge::Wall)) } else { (LIGHT, bits(Edge::Fence)) };
        signs.chars().nth(bits).unwrap_or(' ')
    }

    fn lines(&self) -> String {
        let mut text = String::new();
        for row in self.rows.start + 1..=self.rows.end + 1 {
            let (mut above, mut level) = (String::new(), String::new());
            for place in (1..=self.picture.puzzle.shape().extent().1 + 1).map(|column| (row, column)) {
                let (cell, (line, middle)) = (self.cell(place), self.sign(place, true));
                let cage = cell.and_then(|cell| self.cage_of[cell]).map(|cage| self.signed[cage]);
                let sum = cage
                    .filter(|cage| cage.cells().iter().min() == cell.as_ref())
                    .map(|cage| cage.number().to_string());
                let sum = sum.unwrap_or_default();
                above.push(self.junction(place));
                above.extend(sum.chars().chain([line, middle, line].into_iter().skip(sum.len())));
                level.push(self.sign(place, false).1);
                level += &cell.map_or("   ".to_owned(), |cell| draw_cell(self.picture, cell, 1));
            }
            text.extend(
                [above, level]
                    .iter()
                    .map(|line| line.trim_end())
                    .filter(|line| !line.is_empty())
                    .flat_map(|line| [line, "\n"]),
            );
        }
        text
    }
}
