//! Lines through cells, and the figures on their ends.

use itertools::Itertools;
use svg::node::Node;
use svg::node::element::{Group, Path};

use super::{Pen, blank, circle, heading};
use crate::puzzle::rule::sign::Ends;
use crate::puzzle::{Cell, Rule};
use crate::render::key::needs_a_tag;
use crate::render::svg::stroke;

pub(super) const THIN: &str = "#8a8a8a";

impl Pen<'_> {
    pub(super) fn line(&self, cells: &[Cell], colour: &'static str, width: f64) -> Path {
        let points =
            cells.iter().map(|&cell| self.board.middle(cell)).map(|(x, y)| format!("{x} {y}")).join("L");
        // A path of one point shows only if it has a segment.
        stroke(format!("M{points}{}", if cells.len() == 1 { "h0" } else { "" }), self.colour(colour), width)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
    }

    pub(super) fn trace(&mut self, cells: &[Cell]) {
        let line = self.line(cells, THIN, 3.0).set("stroke-dasharray", "0 6");
        self.below.append(
            Group::new()
                .add(line)
                .add(self.disc(cells[0], 5).set("fill", self.colour(THIN)))
                .set("opacity", 0.7),
        );
    }

    pub(super) fn line_of(&mut self, rule: &Rule, colour: &'static str, ends: Ends) {
        let (cells, ink) = (rule.cells(), self.colour(colour));
        let both = [cells[0], cells[cells.len() - 1]];
        match ends {
            Ends::Plain => self.below.append(self.line(cells, colour, 9.0).set("opacity", 0.45)),
            Ends::Joined => {
                self.below.append(self.line(&[cells, &cells[..1]].concat(), colour, 9.0).set("opacity", 0.45))
            }
            Ends::Bulb => {
                let bulb = self.disc(cells[0], 18).set("fill", ink);
                self.below
                    .append(Group::new().set("opacity", 0.35).add(self.line(cells, colour, 13.0)).add(bulb));
            }
            Ends::Arrow => self.arrow(cells, rule.number().max(1) as usize),
            Ends::Ring | Ends::Circles | Ends::Diamonds => {
                self.below.append(self.line(cells, colour, 4.0).set("opacity", 0.6));
                for &end in &both[..if ends == Ends::Ring { 1 } else { 2 }] {
                    let (x, y) = self.board.middle(end);
                    match ends {
                        Ends::Diamonds => self.ends.append(blank(stroke(
                            format!("M{x} {y}m0-22l22 22-22 22-22-22z"),
                            ink,
                            2.0,
                        ))),
                        _ => self
                            .ends
                            .append(blank(self.disc(end, 19)).set("stroke", ink).set("stroke-width", 2)),
                    }
                }
            }
        }
        if needs_a_tag(rule, self.board.puzzle.rules()) {
            let [(x0, y0), (x1, y1)] = [0, 1].map(|place| self.board.middle(cells[place % cells.len()]));
            let middle = ((x0 + x1) / 2, (y0 + y1) / 2);
            self.above.append(blank(circle(middle, 7.5)).set("stroke", ink));
            self.write(rule.number(), middle, 10);
        }
    }

    fn arrow(&mut self, cells: &[Cell], digits: usize) {
        let (head, shaft) = cells.split_at(digits);
        let line = [&[self.board.puzzle.shape().nearest(head, shaft[0])], shaft].concat();
        let [before, tip] = [2, 1].map(|back| self.board.middle(line[line.len() - back]));
        let colour = self.colour(THIN);
        self.below.append(self.line(&line, THIN, 2.0));
        self.below.append(
            stroke("M0 0H9M1-7L9 0L1 7".to_owned(), colour, 2.0).set("transform", heading(before, tip)),
        );
        let [(x0, y0), (x1, y1)] = [head[0], head[digits - 1]].map(|cell| self.board.middle(cell));
        let length = (x1 as f64 - x0 as f64).hypot(y1 as f64 - y0 as f64);
        let pill = format!("M0 19a19 19 0 0 0 0-38h-{length:.0}a19 19 0 0 0 0 38z");
        self.ends.append(blank(stroke(pill, colour, 2.0)).set("transform", heading((x0, y0), (x1, y1))));
    }
}
