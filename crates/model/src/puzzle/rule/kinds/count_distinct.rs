//! A cell that counts the different values in others.

use super::*;

pub const COUNT_DISTINCT: Kind = Kind {
    name: "count-distinct",
    noun: "count of different values",
    meaning: "The digit in its circle says how many different digits are on the rest of it.",
    scope: Scope::List,
    holds: |rule| rule.values[1..].iter().unique().count() as i64 == rule.values[0],
    constraints: |rule, shape| {
        // The count is read last, so that a state is only the set of the values seen.
        let cells = [&rule.cells[1..], &rule.cells[..1]].concat();
        let step = |place: usize, seen: &u32, value: i64| {
            if place + 1 < cells.len() {
                Some(seen | 1 << value)
            } else {
                (i64::from(seen.count_ones()) == value).then_some(0)
            }
        };
        accepted(shape, &cells, 0, step, |_| true)
    },
    sign: Sign::Line(TEAL, Ends::Ring),
    iss: Iss::Cells("CountDistinct"),
    ..DEFAULTS
};
