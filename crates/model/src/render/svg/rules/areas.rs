//! Signs over whole groups of cells: diagonals, shading and cages.

use std::ops::RangeInclusive;

use itertools::Itertools;
use svg::node::Node;
use svg::node::element::Rectangle;

use super::{Pen, blank};
use crate::puzzle::{Cell, Constraint, Rule};
use crate::render::SIDES;
use crate::render::svg::{CELL, INK, LABEL_DEPTH, LABEL_ROOM, stroke, text};

const LABEL_SIZES: RangeInclusive<usize> = 9..=14;

/// Groups that may overlap take these colours in turn, so that each can be told from the next.
const TINTS: [&str; 9] =
    ["#7f8c9b", "#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#d8c800", "#0072b2", "#d55e00", "#8e6bbf"];

impl Pen<'_> {
    pub(super) fn diagonal(&mut self, cells: &[Cell]) {
        let [(x1, y1), (x2, y2)] = [cells[0], cells[cells.len() - 1]].map(|end| self.board.corner(end));
        let (x1, x2) = if x1 <= x2 { (x1, x2 + CELL) } else { (x1 + CELL, x2) };
        self.below.append(stroke(format!("M{x1} {y1}L{x2} {}", y2 + CELL), self.colour("#56b4e9"), 2.0));
    }

    pub(super) fn shade(&mut self, cells: &[Cell], tint: &'static str) {
        let squares = cells
            .iter()
            .map(|&cell| self.board.corner(cell))
            .map(|(x, y)| format!("M{x} {y}h{CELL}v{CELL}h-{CELL}z"))
            .join("");
        self.ground.append(stroke(squares, "none", 0.0).set("fill", self.colour(tint)).set("opacity", 0.25));
    }

    pub(super) fn cage(&mut self, cells: &[Cell], colour: &'static str, label: &str) {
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
        let (is_black, ink) = (colour == INK, self.colour(colour));
        let outline = stroke(path, ink, if is_black && !self.is_blamed { 1.0 } else { 2.0 });
        self.above.append(
            outline
                .set("stroke-dasharray", "4 3")
                .set("class", self.class(if is_black { "cage" } else { "" })),
        );
        if let Some(&first) = cells.iter().min().filter(|_| !label.is_empty()) {
            self.label(first, label);
        }
    }

    /// Writes a cage's label above the cell's digit, after the labels that are there. It shrinks to stay in the cell.
    fn label(&mut self, cell: Cell, label: &str) {
        let (used, length) = (self.label_widths[cell], label.chars().count());
        let width_at = |size: usize| 2 + (length * size * 3).div_ceil(5);
        let fits = |&size: &usize| used + width_at(size) <= LABEL_ROOM;
        let size = LABEL_SIZES.rev().find(fits).unwrap_or(*LABEL_SIZES.start());
        self.label_widths[cell] += width_at(size);

        let (x, y) = self.board.corner(cell);
        // One that is too long even so must not leave the picture.
        let x = (x + 2 + used).min(self.board.extent().0.saturating_sub(width_at(size) + 2));
        let ground = Rectangle::new().set("x", x).set("y", y + 2).set("height", LABEL_DEPTH - 2);
        self.labels.push(blank(ground.set("width", width_at(size))).into());
        let label = text(label, (x + 1, y + LABEL_DEPTH - 1), size, self.colour(INK));
        self.labels.push(label.set("text-anchor", "start").set("class", self.class("ink")).into());
    }

    pub(super) fn shading(&mut self, rule: &Rule) {
        let tint = TINTS[if rule.kind().is_global() { 0 } else { self.regions % TINTS.len() }];
        for constraint in rule.constraints() {
            match constraint {
                Constraint::House { cells, .. } => self.shade(cells, tint),
                other => return self.cage(other.cells(), INK, ""),
            }
        }
        self.regions += usize::from(!rule.kind().is_global());
    }

    pub(super) fn lettered(&mut self, groups: &[&[Cell]], colour: &'static str) {
        let letter = char::from(b'A' + (self.groups % 26) as u8).to_string();
        self.groups += 1;
        self.shade(&groups.concat().into_iter().unique().collect_vec(), colour);
        groups.iter().for_each(|group| self.cage(group, colour, &letter));
    }
}
