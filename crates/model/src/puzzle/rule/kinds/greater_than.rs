//! An inequality between two cells, of which the first is the larger.

use super::*;

pub const GREATER_THAN: Kind = Kind {
    name: "greater-than",
    noun: "inequality",
    meaning: "The sign points from the larger digit to the smaller.",
    scope: Scope::Pair,
    holds: |rule| rule.values[0] > rule.values[1],
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| a > b),
    sign: Sign::Mark(Mark::Chevron),
    words: "inequality",
    iss: Iss::Marks(&[("GreaterThan", 0)]),
    ..DEFAULTS
};
