//! Double arrows.

use super::between::ends_first;
use super::*;

pub const DOUBLE_ARROW: Kind = Kind {
    name: "double-arrow",
    noun: "double arrow",
    meaning: "The digits along it add up to the sum of those in its two circles.",
    scope: Scope::Line(3),
    holds: |rule| 2 * (rule.values[0] + rule.values[rule.values.len() - 1]) == rule.total(&rule.cells),
    constraints: |rule, shape| {
        let cells = ends_first(&rule.cells);
        equal_sums(shape, vec![&cells[..2], &cells[2..]])
    },
    sign: Sign::Line(PINK, Ends::Circles),
    words: "double arrow,arrow",
    fpuzzles: &[Item::Lines.under("doublearrow").by_add_on("Double Arrow")],
    iss: Iss::Cells("DoubleArrow"),
    ..DEFAULTS
};
