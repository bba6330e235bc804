//! Rules in the signs that setters use for them.

use itertools::Itertools;
use svg::node::Node;
use svg::node::element::{Circle, Group, Rectangle};

use super::{Board, CELL, FAULT, INK, centred, stroke, text};
use crate::puzzle::rule::*;
use crate::puzzle::{Cell, Constraint, PerCell};
use crate::render::SIDES;

/// Groups that may overlap take these colours in turn, so that each can be told from the next.
const TINTS: [&str; 9] =
    ["#7f8c9b", "#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#d8c800", "#0072b2", "#d55e00", "#8e6bbf"];
/// Each path says where a segment starts and how it runs, in the order of [`SEGMENT_NAMES`].
const SEGMENT_PATHS: [&str; 7] =
    ["17 9h14", "33 11v11", "33 26v11", "17 39h14", "15 26v11", "15 11v11", "17 24h14"];

/// Draws the rules in two groups: what lies under the grid's lines, and what lies over them.
pub(super) fn draw(board: &Board, blamed: &[Rule]) -> (Group, Group) {
    let shape = board.puzzle.shape();
    let mut pen = Pen {
        board,
        below: Group::new(),
        above: Group::new(),
        is_blamed: false,
        cages_around: PerCell::new(shape, |_| 0),
        regions: 0,
    };
    for rule in shape.rules().iter().chain(board.puzzle.rules()) {
        pen.is_blamed = blamed.contains(rule);
        pen.draw(rule);
    }
    (pen.below, pen.above)
}

struct Pen<'a> {
    board: &'a Board<'a>,
    below: Group,
    above: Group,
    is_blamed: bool,
    /// The number of cages drawn so far around each cell. One that overlaps others is drawn further in.
    cages_around: PerCell<usize>,
    regions: usize,
}

impl Pen<'_> {
    fn colour(&self, usual: &'static str) -> &'static str {
        if self.is_blamed { FAULT } else { usual }
    }

    fn class(&self, usual: &'static str) -> &'static str {
        if self.is_blamed { "blamed" } else { usual }
    }

    fn draw(&mut self, rule: &Rule) {
        let (kind, cells) = (rule.kind(), rule.cells());
        let houses = rule.constraints().iter().map(Constraint::cells);
        if [DIAGONAL, FALLING_DIAGONAL, RISING_DIAGONAL].contains(kind) {
            for house in houses {
                self.diagonal(house);
            }
        } else if *kind == WINDOKU {
            for house in houses {
                self.shade(house, TINTS[0]);
            }
        } else if *kind == ALL_DIFFERENT && cells.len() == self.board.puzzle.shape().size() {
            self.shade(cells, TINTS[self.regions % TINTS.len()]);
            self.regions += 1;
        } else if *kind == ALL_DIFFERENT {
            self.cage(cells, None);
        } else if *kind == CAGE {
            self.cage(cells, Some(rule.number()));
        } else if *kind == THERMO {
            self.thermometer(cells);
        } else if *kind == ARROW {
            self.arrow(cells);
        } else if *kind == WHISPER {
            self.below.append(self.line(cells, "#2eaa4a", 9.0).set("opacity", 0.45));
        } else if [SUM, KROPKI_WHITE, KROPKI_BLACK].contains(kind) {
            self.between(rule);
        } else if *kind == SEGMENTS {
            for &cell in cells {
                self.segments(cell, rule);
            }
        }
    }

    fn line(&self, cells: &[Cell], colour: &'static str, width: f64) -> svg::node::element::Path {
        let points =
            cells.iter().map(|&cell| self.board.middle(cell)).map(|(x, y)| format!("{x} {y}")).join("L");
        stroke(format!("M{points}"), self.colour(colour), width)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
    }

    fn disc(&self, cell: Cell, radius: usize) -> Circle {
        let (x, y) = self.board.middle(cell);
        Circle::new().set("cx", x).set("cy", y).set("r", radius)
    }

    fn diagonal(&mut self, cells: &[Cell]) {
        let [(x1, y1), (x2, y2)] = [cells[0], cells[cells.len() - 1]].map(|end| self.board.corner(end));
        let (x1, x2) = if x1 <= x2 { (x1, x2 + CELL) } else { (x1 + CELL, x2) };
        self.below.append(stroke(format!("M{x1} {y1}L{x2} {}", y2 + CELL), self.colour("#56b4e9"), 2.0));
    }

    fn shade(&mut self, cells: &[Cell], tint: &'static str) {
        let squares = cells
            .iter()
            .map(|&cell| self.board.corner(cell))
            .map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z"))
            .join("");
        self.below.append(stroke(squares, "none", 0.0).set("fill", self.colour(tint)).set("opacity", 0.25));
    }

    fn cage(&mut self, cells: &[Cell], sum: Option<u32>) {
        let shape = self.board.puzzle.shape();
        let depth = cells.iter().map(|&cell| self.cages_around[cell]).max().unwrap_or(0);
        cells.iter().for_each(|&cell| self.cages_around[cell] = depth + 1);
        let (inset, half) = (4 + 3 * (depth % 4) as isize, CELL as isize / 2);
        let mut path = String::new();
        for (&cell, (down, across)) in itertools::iproduct!(cells, SIDES) {
            let is_in = |step| shape.step(cell, step).is_some_and(|other| cells.contains(&other));
            if is_in((down, across)) {
                continue;
            }
            let (x, y) = self.board.middle(cell);
            let end = |(along_down, along_across): (isize, isize)| {
                let reach = match (
                    is_in((along_down, along_across)),
                    is_in((down + along_down, across + along_across)),
                ) {
                    (false, _) => half - inset,
                    (true, false) => half,
                    (true, true) => half + inset,
                };
                let at = |middle: usize, out: isize, along: isize| {
                    middle as isize + out * (half - inset) + along * reach
                };
                format!("{} {}", at(x, across, along_across), at(y, down, along_down))
            };
            path += &format!("M{}L{}", end((across, down)), end((-across, -down)));
        }
        let width = if self.is_blamed { 2.0 } else { 1.0 };
        self.above.append(
            stroke(path, self.colour(INK), width)
                .set("stroke-dasharray", "4 3")
                .set("class", self.class("cage")),
        );
        if let Some((sum, &first)) = sum.zip(cells.iter().min()) {
            let ((x, y), sum) = (self.board.corner(first), sum.to_string());
            let x = x + 2 + 15 * (depth % 3);
            let ground = Rectangle::new()
                .set("x", x)
                .set("y", y + 2)
                .set("width", 2 + 6 * sum.len())
                .set("height", 11);
            self.above.append(ground.set("fill", "white").set("class", "paper"));
            self.above.append(
                text(&sum, (x + 1, y + 11), 10, self.colour(INK))
                    .set("text-anchor", "start")
                    .set("class", self.class("ink")),
            );
        }
    }

    fn thermometer(&mut self, cells: &[Cell]) {
        let bulb = self.disc(cells[0], 18).set("fill", self.colour("#808080"));
        self.below.append(Group::new().set("opacity", 0.35).add(self.line(cells, "#808080", 13.0)).add(bulb));
    }

    fn arrow(&mut self, cells: &[Cell]) {
        let [(x0, y0), (x, y)] =
            [cells[cells.len() - 2], cells[cells.len() - 1]].map(|cell| self.board.middle(cell));
        let degrees = (y as f64 - y0 as f64).atan2(x as f64 - x0 as f64).to_degrees();
        let colour = self.colour("#8a8a8a");
        self.below.append(self.line(cells, "#8a8a8a", 2.0));
        self.below.append(
            stroke("M0 0H9M1-7L9 0L1 7".to_owned(), colour, 2.0)
                .set("transform", format!("translate({x} {y}) rotate({degrees:.0})")),
        );
        self.below.append(
            self.disc(cells[0], 19)
                .set("fill", "white")
                .set("stroke", colour)
                .set("stroke-width", 2)
                .set("class", "paper"),
        );
    }

    /// Two cells that are not side by side are joined, so that the sign shows which it is for.
    fn between(&mut self, rule: &Rule) {
        let [(x0, y0), (x1, y1)] = [0, 1].map(|place| self.board.middle(rule.cells()[place]));
        if x0.abs_diff(x1) + y0.abs_diff(y1) > CELL {
            self.below.append(self.line(rule.cells(), "#8a8a8a", 1.0));
        }
        let (middle, ink) = (((x0 + x1) / 2, (y0 + y1) / 2), self.colour(INK));
        let dot = Circle::new().set("cx", middle.0).set("cy", middle.1);
        if *rule.kind() == SUM {
            let sign = match rule.number() {
                5 => "V".to_owned(),
                10 => "X".to_owned(),
                sum => sum.to_string(),
            };
            self.above.append(dot.set("r", 8).set("fill", "white").set("class", "paper"));
            self.above.append(
                centred(sign, middle, 13, ink).set("text-anchor", "middle").set("class", self.class("ink")),
            );
        } else {
            let fill = if *rule.kind() == KROPKI_BLACK { ink } else { "white" };
            self.above.append(
                dot.set("r", 5.5)
                    .set("fill", fill)
                    .set("stroke", ink)
                    .set("stroke-width", 1.5)
                    .set("class", "dot"),
            );
        }
    }

    fn segments(&mut self, cell: Cell, rule: &Rule) {
        let (x, y) = self.board.corner(cell);
        let path = |lit: bool| {
            let wanted = SEGMENT_NAMES
                .chars()
                .zip(SEGMENT_PATHS)
                .filter(|&(name, _)| rule.lit_segments().contains(&name) == lit);
            wanted.map(|(_, path)| format!("M{path}")).join("")
        };
        let (dark, lit) = (
            stroke(path(false), "#808080", 3.0).set("opacity", 0.12),
            stroke(path(true), self.colour("#e69f00"), 3.5),
        );
        self.below.append(Group::new().set("transform", format!("translate({x} {y})")).add(dark).add(lit));
    }
}
