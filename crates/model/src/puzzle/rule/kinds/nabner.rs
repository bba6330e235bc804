//! Nabner lines.

use super::*;

pub const NABNER: Kind = Kind {
    name: "nabner",
    noun: "nabner",
    meaning: "No two digits on it are equal or consecutive, whether or not they are neighbours.",
    scope: Scope::Cells(2),
    holds: |rule| rule.values.iter().sorted().tuple_windows().all(|(low, high)| low + 1 < *high),
    constraints: |rule, shape| relate_all(shape, &rule.cells, |a, b| a.abs_diff(b) >= 2),
    sign: Sign::Line(YELLOW, Ends::Plain),
    words: "nabner,non-consecutive",
    fpuzzles: &[Item::Lines.under("nabner").by_add_on("Nabner")],
    ..DEFAULTS
};
