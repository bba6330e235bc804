//! Counting circles.

use super::*;

pub const COUNTING_CIRCLES: Kind = Kind {
    name: "counting-circles",
    noun: "counting circles",
    meaning: "A digit in a circle says how many circles hold that digit.",
    scope: Scope::Cells(1),
    holds: |rule| rule.values.iter().all(|&value| rule.count(value) == value),
    constraints: |rule, shape| counting(shape, &rule.cells, |value, count| count == 0 || count as i64 == value),
    sign: Sign::Figure(Figure::Ring),
    words: "counting circle",
    iss: Iss::Cells("CountingCircles"),
    ..DEFAULTS
};
