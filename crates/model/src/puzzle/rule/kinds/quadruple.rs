//! Values that must be among some cells, which are usually the four around a corner.

use super::*;

pub const QUADRUPLE: Kind = Kind {
    name: "quadruple",
    noun: "quadruple of #",
    meaning: "Each listed digit is among the cells at least as often as it is listed.",
    scope: Scope::Cells(1),
    parameters: &[Form::Values.called("values")],
    holds: |rule| rule.numbers("values").iter().all(|&value| rule.count(value) >= times_listed(rule, value) as i64),
    constraints: |rule, shape| counting(shape, &rule.cells, |value, count| count >= times_listed(rule, value)),
    sign: Sign::Mark(Mark::Quadruple),
    words: "quadruple",
    fpuzzles: &[Item::Cells.under("quadruple")],
    iss: Iss::Cells("ContainAtLeast"),
    ..DEFAULTS
};
