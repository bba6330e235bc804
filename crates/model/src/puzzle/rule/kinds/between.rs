//! Between lines.

use super::*;

pub const BETWEEN: Kind = Kind {
    name: "between",
    noun: "between line",
    meaning: "The digits along it lie strictly between those in its two circles.",
    scope: Scope::Line(2),
    holds: |rule| {
        let [first, ref inner @ .., last] = rule.values[..] else { return false };
        inner.iter().all(|&value| first < value && value < last || last < value && value < first)
    },
    constraints: |rule, shape| by_the_ends(rule, shape, 0, |low, value, high| low < value && value < high),
    sign: Sign::Line(GREY, Ends::Circles),
    words: "between line",
    fpuzzles: &[Item::Lines.under("betweenline")],
    iss: Iss::Cells("Between"),
    ..DEFAULTS
};

pub(super) fn ends_first(cells: &[Cell]) -> Vec<Cell> {
    let last = cells.len() - 1;
    [&[cells[0], cells[last]], &cells[1..last]].concat()
}

/// Says that the ends of a line differ by at least `gap`, and that each inner value fits the lower and the higher.
pub(super) fn by_the_ends(rule: &Rule, shape: &Shape, gap: i64, fits: fn(i64, i64, i64) -> bool) -> Parts {
    let step = |place: usize, &(low, high): &(i64, i64), value: i64| match place {
        0 => Some((value, value)),
        1 => ((value - low).abs() >= gap).then_some((low.min(value), high.max(value))),
        _ => fits(low, value, high).then_some((low, high)),
    };
    accepted(shape, &ends_first(&rule.cells), (0, 0), step, |_| true)
}
