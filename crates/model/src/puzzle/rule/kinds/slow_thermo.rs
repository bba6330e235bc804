//! Slow thermometers.

use super::*;

pub const SLOW_THERMO: Kind = Kind {
    name: "slow-thermo",
    noun: "slow thermometer",
    meaning: "The digits rise from the bulb, or stay the same.",
    scope: Scope::Line(2),
    holds: |rule| rule.values.is_sorted(),
    constraints: |rule, shape| relate(shape, links(&rule.cells), |low, high| low <= high),
    sign: Sign::Line(SLATE, Ends::Bulb),
    words: "slow thermo,slow thermometer,thermo",
    fpuzzles: &[Item::Lines.under("slowthermometer").by_add_on("Slow Thermometer")],
    ..DEFAULTS
};
