//! X-sums.

use super::*;

pub const X_SUM: Kind = Kind {
    name: "x-sum",
    noun: "X-sum of #",
    meaning: "It is the sum of the first X digits seen from it, where X is the first.",
    scope: Scope::Sightline,
    parameters: &[SUM_FROM_0],
    holds: |rule| rule.total(&rule.cells[..rule.values[0] as usize]) == rule.number(),
    constraints: |rule, shape| {
        // The state is the number of cells still to add, and the sum that they must make.
        let step = |place: usize, &(cells, sum): &(i64, i64), value: i64| match if place == 0 { value } else { cells } {
            0 => Some((0, 0)),
            1 => (value == sum).then_some((0, 0)),
            cells => (value < sum).then_some((cells - 1, sum - value)),
        };
        accepted(shape, &rule.cells, (0, rule.number()), step, |&(cells, _)| cells == 0)
    },
    sign: Sign::Clue(Frame::Circle),
    words: "x-sum,outside-clue",
    fpuzzles: &[Item::Clue.under("xsum").with(ItemValue::From(0)).by_add_on("X Sum")],
    iss: Iss::Clue("XSum"),
    ..DEFAULTS
};
