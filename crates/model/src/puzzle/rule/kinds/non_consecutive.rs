//! The non-consecutive rule, from which no dot exempts.

use super::*;

pub const NON_CONSECUTIVE: Kind = Kind {
    name: "non-consecutive",
    noun: "non-consecutive rule",
    meaning: "Cells side by side do not differ by 1.",
    holds: |rule| rule.each_pair_apart(&SIDE_BY_SIDE, |a, b| a + 1 != b && b + 1 != a),
    constraints: |_, shape| relate(shape, pairs_apart(shape, &SIDE_BY_SIDE), |a, b| a.abs_diff(b) != 1),
    words: "non-consecutive,kropki,negative",
    fpuzzles: &[Item::Switch.under("nonconsecutive")],
    iss: Iss::Flags(&["AntiConsecutive"]),
    ..DEFAULTS
};
