//! Renban lines.

use super::*;

pub const RENBAN: Kind = Kind {
    name: "renban",
    noun: "renban",
    meaning: "The digits on it are consecutive and differ, in any order.",
    scope: Scope::Cells(1),
    holds: |rule| rule.values.iter().sorted().tuple_windows().all(|(low, high)| low + 1 == *high),
    constraints: |rule, shape| {
        let (size, length) = (shape.size() as i64, rule.cells.len() as i64);
        let run = |least: i64| values_where(shape, |value| (least..least + length).contains(&value));
        Ok(vec![Constraint::Sets { cells: rule.cells.clone(), sets: (1..=size - length + 1).map(run).collect() }])
    },
    sign: Sign::Line(PURPLE, Ends::Plain),
    words: "renban",
    fpuzzles: &[Item::Lines.under("renban").by_add_on("Renban")],
    iss: Iss::Cells("Renban"),
    ..DEFAULTS
};
