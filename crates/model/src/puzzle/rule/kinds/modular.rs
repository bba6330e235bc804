//! Modular lines. With a modulus of 2 they are parity lines.

use super::*;

/// An automaton has a state for each order of the classes, so it is added only for a few.
const MOST_CLASSES_OF_AN_AUTOMATON: usize = 4;

pub const MODULAR: Kind = Kind {
    name: "modular",
    noun: "modular line of #",
    meaning: "Any # cells in a run along it have different remainders modulo #.",
    scope: Scope::Line(2),
    parameters: &[Form::From(1).called("modulus")],
    holds: |rule| {
        let mut runs = rule.values.windows(rule.values.len().min(rule.number() as usize));
        runs.all(|run| run.iter().map(|value| value % rule.number()).all_unique())
    },
    constraints: |rule, shape| cycling(shape, &rule.cells, rule.number() as usize, |value| value % rule.number()),
    sign: Sign::Line(TEAL, Ends::Plain),
    words: "modular,odd-even",
    fpuzzles: &[Item::Lines.under("modularline").with(ItemValue::Implied(|_| 3)).by_add_on("Modular Line")],
    iss: Iss::Cells("Modular"),
    ..DEFAULTS
};

/// Says that cells fewer than `classes` steps apart are in different classes.
pub(super) fn cycling(shape: &Shape, cells: &[Cell], classes: usize, class: impl Fn(i64) -> i64) -> Parts {
    // One more than the size is enough to show that the values run out.
    let reach = (classes - 1).min(shape.size());
    let from = |(place, &a): (usize, &Cell)| cells[place + 1..].iter().take(reach).map(move |&b| [a, b]);
    let mut all = relate(shape, cells.iter().enumerate().flat_map(from), |a, b| class(a) != class(b))?;
    // Pairs alone do not see that the classes must come round in turn.
    if (3..=MOST_CLASSES_OF_AN_AUTOMATON).contains(&classes) && cells.len() > 2 {
        let step = |place: usize, order: &[Option<i64>; MOST_CLASSES_OF_AN_AUTOMATON], value: i64| {
            let (mut order, own) = (*order, Some(class(value)));
            let fits = if place < classes { !order.contains(&own) } else { order[place % classes] == own };
            order[place % classes] = own;
            fits.then_some(order)
        };
        all.extend(accepted(shape, cells, Default::default(), step, |_| true)?);
    }
    Ok(all)
}
