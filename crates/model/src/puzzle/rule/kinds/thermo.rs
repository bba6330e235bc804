//! Thermometers.

use super::*;

pub const THERMO: Kind = Kind {
    name: "thermo",
    noun: "thermometer",
    meaning: "The digits rise from the bulb.",
    scope: Scope::Cells(2),
    holds: |rule| rule.each_link(|low, high| low < high),
    constraints: |rule, shape| {
        // Neighbours would do, but then two givens with a gap between them would not clash.
        let from = |(place, &low): (usize, &Cell)| {
            rule.cells[place + 1..].iter().take(shape.size()).map(move |&high| [low, high])
        };
        relate(shape, rule.cells.iter().enumerate().flat_map(from), |low, high| low < high)
    },
    sign: Sign::Line(GREY, Ends::Bulb),
    words: "thermo,inequality",
    fpuzzles: &[Item::Lines.under("thermometer")],
    iss: Iss::Cells("Thermo"),
    ..DEFAULTS
};
