//! Cages that hold some values an exact number of times.

use super::*;

pub const CONTAINS_EXACTLY: Kind = Kind {
    name: "contains-exactly",
    noun: "exact count of #",
    meaning: "Each listed digit is in it exactly as often as it is listed. Other digits are free.",
    scope: Scope::Cells(1),
    parameters: &[Form::Values.called("values")],
    holds: |rule| {
        let listed = rule.numbers("values");
        rule.values.iter().filter(|value| listed.contains(value)).sorted().eq(listed)
    },
    constraints: |rule, shape| counting(shape, &rule.cells, |value, count| [0, count].contains(&times_listed(rule, value))),
    sign: Sign::Cage(TEAL, "#"),
    words: "cage",
    iss: Iss::Cells("ContainExact"),
    ..DEFAULTS
};
