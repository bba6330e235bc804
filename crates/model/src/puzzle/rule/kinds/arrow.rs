//! Arrows. The first cell is the circle.

use super::*;

pub const ARROW: Kind = Kind {
    name: "arrow",
    noun: "arrow",
    meaning: "The digits along it add up to the digit in its circle. They may repeat.",
    scope: Scope::Line(2),
    holds: |rule| rule.values[0] == rule.total(&rule.cells[1..]),
    constraints: |rule, shape| linear(shape, times(1, &rule.cells[1..]).chain([(rule.cells[0], -1)]), 0),
    sign: Sign::Line(GREY, Ends::Arrow),
    words: "arrow",
    fpuzzles: &[Item::Arrow.under("arrow")],
    iss: Iss::Cells("Arrow"),
    ..DEFAULTS
};
