//! Rules in the signs that their kinds declare.

mod areas;
mod clues;
mod lines;
mod marks;

use svg::node::Node;
use svg::node::element::{Circle, Group};

use super::{Board, FAULT, INK, centred};
use crate::puzzle::rule::sign::Sign;
use crate::puzzle::{Cell, Constraint, PerCell, Rule};

type Point = (usize, usize);

pub(super) struct Signs {
    /// What lies under the grid's lines.
    pub below: Group,
    /// What lies over them.
    pub above: Group,
    /// The width that the labels of cages take in each cell.
    pub label_widths: PerCell<usize>,
}

pub(super) fn draw(board: &Board, blamed: &[Rule]) -> Signs {
    let shape = board.puzzle.shape();
    let mut pen = Pen {
        board,
        ground: Group::new(),
        below: Group::new(),
        ends: Group::new(),
        above: Group::new(),
        labels: Vec::new(),
        is_blamed: false,
        cages_around: PerCell::new(shape, |_| 0),
        label_widths: PerCell::new(shape, |_| 0),
        regions: 0,
        groups: 0,
    };
    for rule in shape.rules().iter().chain(board.puzzle.rules()) {
        pen.is_blamed = blamed.contains(rule);
        pen.draw(rule);
    }
    Signs {
        below: pen.ground.add(pen.below).add(pen.ends),
        above: pen.labels.into_iter().fold(pen.above, Group::add),
        label_widths: pen.label_widths,
    }
}

/// The four groups are layers, from the bottom up.
struct Pen<'a> {
    board: &'a Board<'a>,
    ground: Group,
    below: Group,
    /// The circles and diamonds of lines, which cover any line that passes under them.
    ends: Group,
    above: Group,
    /// The labels of cages come last, so that no outline crosses one.
    labels: Vec<Box<dyn Node>>,
    is_blamed: bool,
    /// The number of cages drawn so far around each cell. One that overlaps others is drawn further in.
    cages_around: PerCell<usize>,
    label_widths: PerCell<usize>,
    /// The numbers of shaded regions and of lettered rules so far.
    regions: usize,
    groups: usize,
}

impl Pen<'_> {
    fn draw(&mut self, rule: &Rule) {
        match rule.kind().sign {
            Sign::None => {}
            Sign::Trace => self.trace(rule.cells()),
            Sign::Diagonals => {
                rule.constraints().iter().map(Constraint::cells).for_each(|own| self.diagonal(own))
            }
            Sign::Shading => self.shading(rule),
            Sign::Cage(colour, label) => {
                let argument = rule.first_argument().replace(" and ", ",").replace(' ', "");
                self.cage(rule.cells(), colour.code, &label.replace('#', &argument));
            }
            Sign::Groups(colour, groups) => self.lettered(&groups(rule), colour.code),
            Sign::Line(colour, ends) => self.line_of(rule, colour.code, ends),
            Sign::Mark(mark) => self.mark(rule, mark),
            Sign::Figure(figure) => rule.cells().iter().for_each(|&cell| self.figure(rule, cell, figure)),
            Sign::Clue(frame) => self.clue(rule, frame),
        }
    }

    fn colour(&self, usual: &'static str) -> &'static str {
        if self.is_blamed { FAULT } else { usual }
    }

    fn class(&self, usual: &'static str) -> &'static str {
        if self.is_blamed { "blamed" } else { usual }
    }

    fn disc(&self, cell: Cell, radius: usize) -> Circle {
        circle(self.board.middle(cell), radius as f64)
    }

    /// Writes text over everything else, centred on the point.
    fn write(&mut self, content: impl ToString, middle: Point, size: usize) {
        let text = centred(content, middle, size, self.colour(INK));
        self.above.append(text.set("text-anchor", "middle").set("class", self.class("ink")));
    }
}

fn circle((x, y): Point, radius: f64) -> Circle {
    Circle::new().set("cx", x).set("cy", y).set("r", radius)
}

/// Fills a figure with the colour of the paper.
fn blank<T: Node>(mut figure: T) -> T {
    figure.assign("fill", "white");
    figure.assign("class", "paper");
    figure
}

/// The transform that moves the origin to `to`, with the x-axis pointing away from `from`.
fn heading(from: Point, to: Point) -> String {
    let degrees = (to.1 as f64 - from.1 as f64).atan2(to.0 as f64 - from.0 as f64).to_degrees();
    format!("translate({} {}) rotate({degrees:.0})", to.0, to.1)
}
