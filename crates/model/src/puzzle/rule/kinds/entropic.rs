//! Entropic lines.

use super::modular::cycling;
use super::*;

pub const ENTROPIC: Kind = Kind {
    name: "entropic",
    noun: "entropic line",
    meaning: "Any three cells in a run along it hold a low, a middle and a high digit.",
    scope: Scope::Line(2),
    holds: |rule| {
        let mut runs = rule.values.windows(rule.values.len().min(3));
        runs.all(|run| run.iter().map(|&value| third(rule.size, value)).all_unique())
    },
    constraints: |rule, shape| cycling(shape, &rule.cells, 3, |value| third(shape.size() as i64, value)),
    sign: Sign::Line(ORANGE, Ends::Plain),
    words: "entropic",
    fpuzzles: &[Item::Lines.under("entropicline").by_add_on("Entropic Line")],
    iss: Iss::Cells("Entropic"),
    ..DEFAULTS
};

/// Gives 0, 1 or 2 for a low, a middle or a high value. The outer groups each have a third of the values, rounded.
pub(super) fn third(size: i64, value: i64) -> i64 {
    let outer = (size + 1) / 3;
    i64::from(value > outer) + i64::from(value > size - outer)
}
