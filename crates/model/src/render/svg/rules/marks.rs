//! Marks between cells, and figures in them.

use itertools::Itertools;
use svg::node::Node;
use svg::node::element::Group;

use super::lines::THIN;
use super::{Pen, blank, circle, heading};
use crate::puzzle::rule::SEGMENT_NAMES;
use crate::puzzle::rule::sign::{Figure, GREY, Mark};
use crate::puzzle::{Cell, Rule, Value};
use crate::render::svg::{CELL, INK, centred, stroke};

/// Each path says where a segment starts and how it runs, in the order of [`SEGMENT_NAMES`].
const SEGMENT_PATHS: [&str; 7] =
    ["17 9h14", "33 11v11", "33 26v11", "17 39h14", "15 26v11", "15 11v11", "17 24h14"];

impl Pen<'_> {
    pub(super) fn mark(&mut self, rule: &Rule, mark: Mark) {
        let points = rule.cells().iter().map(|&cell| self.board.middle(cell)).collect_vec();
        let (x, y) = points.iter().fold((0, 0), |(x, y), point| (x + point.0, y + point.1));
        let (middle, ink) = ((x / points.len(), y / points.len()), self.colour(INK));
        let is_close =
            points.iter().all(|&(x, y)| x.abs_diff(middle.0).max(y.abs_diff(middle.1)) <= CELL / 2);
        let has_number = !rule.arguments().is_empty();
        // Two cells that are not side by side are joined, so that the sign shows which it is for.
        if mark != Mark::Quadruple
            && points[0].0.abs_diff(points[1].0) + points[0].1.abs_diff(points[1].1) > CELL
        {
            self.below.append(self.line(rule.cells(), THIN, 1.0));
        }
        match mark {
            Mark::Quadruple => {
                let symbols =
                    rule.numbers("values").iter().filter_map(|&number| Value::new(number as u8)).join("");
                if points.len() != 4 || !is_close || symbols.len() > 4 {
                    return self.cage(rule.cells(), THIN, &format!("has {symbols}"));
                }
                self.above.append(blank(circle(middle, 13.0)).set("stroke", ink).set("stroke-width", 1.2));
                match symbols.split_at_checked(2).filter(|(_, lower)| !lower.is_empty()) {
                    Some((upper, lower)) => {
                        self.write(upper, (middle.0, middle.1 - 5), 11);
                        self.write(lower, (middle.0, middle.1 + 5), 11);
                    }
                    None => self.write(symbols, middle, 12),
                }
            }
            Mark::Sum => {
                self.above.append(blank(circle(middle, 8.0)));
                match rule.number() {
                    5 => self.write("V", middle, 13),
                    10 => self.write("X", middle, 13),
                    sum => self.write(sum, middle, 13),
                }
            }
            Mark::Chevron => {
                let sign = stroke("M-4-6L4 0L-4 6".to_owned(), ink, 2.0)
                    .set("transform", heading(points[0], middle));
                self.above.append(blank(circle(middle, 7.0)));
                self.above.append(sign.set("class", self.class("cage")));
            }
            Mark::WhiteDot | Mark::BlackDot => {
                let (fill, text) = if mark == Mark::BlackDot { (ink, "white") } else { ("white", ink) };
                let dot = circle(middle, if has_number { 7.5 } else { 5.5 }).set("fill", fill);
                self.above.append(dot.set("stroke", ink).set("stroke-width", 1.5).set("class", "dot"));
                if has_number {
                    self.above.append(centred(rule.number(), middle, 11, text).set("text-anchor", "middle"));
                }
            }
        }
    }

    pub(super) fn figure(&mut self, rule: &Rule, cell: Cell, figure: Figure) {
        let ((x, y), grey) = (self.board.corner(cell), self.colour(GREY.code));
        match figure {
            Figure::Disc => self.ground.append(self.disc(cell, 19).set("fill", grey).set("opacity", 0.35)),
            Figure::Square => {
                let square = stroke(format!("M{} {}h36v36h-36z", x + 6, y + 6), "none", 0.0);
                self.ground.append(square.set("fill", grey).set("opacity", 0.35));
            }
            Figure::Ring => self
                .ends
                .append(self.disc(cell, 19).set("fill", "none").set("stroke", grey).set("stroke-width", 2)),
            Figure::Tint(colour) => self.shade(&[cell], colour.code),
            Figure::Peak | Figure::Pit => {
                self.shade(&[cell], GREY.code);
                let path = if figure == Figure::Peak { "M-31-5l4 5-4 5" } else { "M-27-5l-4 5 4 5" };
                for other in
                    self.board.puzzle.shape().beside(cell).filter(|other| !rule.cells().contains(other))
                {
                    let outwards = heading(self.board.middle(cell), self.board.middle(other));
                    let chevron = stroke(path.to_owned(), self.colour(INK), 1.3).set("transform", outwards);
                    self.above.append(chevron.set("class", self.class("cage")));
                }
            }
            Figure::Segments => {
                let path = |lit: bool| {
                    let all = SEGMENT_NAMES.chars().zip(SEGMENT_PATHS);
                    let wanted = all.filter(|&(name, _)| rule.text("segments").contains(name) == lit);
                    wanted.map(|(_, path)| format!("M{path}")).join("")
                };
                let dark = stroke(path(false), GREY.code, 3.0).set("opacity", 0.12);
                let lit = stroke(path(true), self.colour("#e69f00"), 3.5);
                self.below
                    .append(Group::new().set("transform", format!("translate({x} {y})")).add(dark).add(lit));
            }
        }
    }
}
