//! Clues in the margin.

use itertools::Itertools;
use svg::node::Node;

use super::{Pen, Point, heading};
use crate::puzzle::Rule;
use crate::puzzle::rule::sign::Frame;
use crate::render::svg::{CELL, INK, stroke};

impl Pen<'_> {
    /// The middle of the place in the margin from which the rule looks at its cells.
    fn place_of(&self, rule: &Rule) -> Option<Point> {
        let (down, across) = rule.kind().scope.direction(rule.cells(), self.board.puzzle.shape())?;
        let (x, y) = self.board.middle(rule.cells()[0]);
        x.checked_add_signed(-across * CELL as isize).zip(y.checked_add_signed(-down * CELL as isize))
    }

    pub(super) fn clue(&mut self, rule: &Rule, frame: Frame) {
        let Some(place) = self.place_of(rule) else { return };
        let (first, ink) = (self.board.middle(rule.cells()[0]), self.colour(INK));
        // Clues that share a place are smaller. Each moves towards its own cells, or aside if those are the same.
        let sharing = self
            .board
            .puzzle
            .rules()
            .iter()
            .filter(|other| self.place_of(other) == Some(place))
            .collect_vec();
        let alike = sharing.iter().filter(|other| other.cells() == rule.cells()).collect_vec();
        let (mut x, mut y) = (place.0 as f64, place.1 as f64);
        let (across, down) = ((first.0 as f64 - x) / CELL as f64, (first.1 as f64 - y) / CELL as f64);
        let pull = match (frame, sharing.len()) {
            (Frame::Arrow, 1) => 0.0,
            (Frame::Arrow, _) => 9.0,
            (_, 1) => 4.0,
            _ if sharing.len() > alike.len() => -12.0,
            _ => 4.0,
        };
        let own = alike.iter().position(|other| std::ptr::eq(**other, rule)).unwrap_or(0) as f64;
        let aside = 22.0 * (own - (alike.len() - 1) as f64 / 2.0);
        (x, y) = (x + pull * across + aside * down.abs(), y + pull * down + aside * f64::from(down == 0.0));
        let (middle, scale) = ((x as usize, y as usize), if sharing.len() > 1 { 0.62 } else { 1.0 });
        let outline = match frame {
            Frame::Plain => "",
            Frame::Arrow => {
                let arrow = stroke("M-50 0H-37M-42-4L-37 0L-42 4".to_owned(), ink, 1.5);
                let arrow =
                    if sharing.len() > 1 { arrow.set("d", "M-44 0H-37M-41-3L-37 0L-41 3") } else { arrow };
                self.above
                    .append(arrow.set("transform", heading(place, first)).set("class", self.class("cage")));
                ""
            }
            Frame::Circle => "M0-16a16 16 0 0 0 0 32a16 16 0 0 0 0-32z",
            Frame::Square | Frame::DashedSquare => "M-14-14h28v28h-28z",
            Frame::Diamond => "M0-18l18 18-18 18-18-18z",
        };
        if !outline.is_empty() {
            let outline = stroke(outline.to_owned(), ink, 1.2).set("class", self.class("cage"));
            let outline =
                outline.set("transform", format!("translate({} {}) scale({scale})", middle.0, middle.1));
            self.above.append(
                outline.set("stroke-dasharray", if frame == Frame::DashedSquare { "4 3" } else { "none" }),
            );
        }
        self.write(rule.number(), middle, (19.0 * scale) as usize);
    }
}
