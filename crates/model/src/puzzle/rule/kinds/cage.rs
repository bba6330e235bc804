//! Killer cages.

use super::*;

pub const CAGE: Kind = Kind {
    name: "cage",
    noun: "cage of #",
    meaning: "The digits in it differ, and add up to the number in its corner.",
    scope: Scope::Cells(1),
    parameters: &[SUM_FROM_0],
    holds: |rule| rule.all_differ() && rule.total(&rule.cells) == rule.number(),
    constraints: |rule, _| Ok(vec![Constraint::Distinct { cells: rule.cells.clone(), sum: Some(rule.number() as u32) }]),
    sign: Sign::Cage(BLACK, "#"),
    words: "killer,cage",
    fpuzzles: &[Item::Cells.under("killercage").with(ItemValue::From(1))],
    iss: Iss::Cells("Cage"),
    ..DEFAULTS
};
