//! The sum of two cells, as with X and V.

use super::*;

const NUMERALS: &[(&str, i64)] = &[("X", 10), ("V", 5)];

pub const SUM: Kind = Kind {
    name: "sum",
    noun: "sum of #",
    meaning: "The two digits add up to the number between them, where X is 10 and V is 5.",
    scope: Scope::Pair,
    parameters: &[SUM_FROM_0],
    holds: |rule| rule.total(&rule.cells) == rule.number(),
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| a + b == rule.number()),
    sign: Sign::Mark(Mark::Sum),
    words: "xv",
    fpuzzles: &[Item::Cells.under("xv").with(ItemValue::Words(NUMERALS))],
    iss: Iss::Marks(NUMERALS),
    ..DEFAULTS
};
