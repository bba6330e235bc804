//! Lockout lines.

use super::between::by_the_ends;
use super::*;

pub const LOCKOUT: Kind = Kind {
    name: "lockout",
    noun: "lockout line of #",
    meaning: "The digits in its diamonds differ by at least #, and each one along it is below both or above both.",
    scope: Scope::Line(2),
    parameters: &[Form::From(0).called("min")],
    holds: |rule| {
        let [first, ref inner @ .., last] = rule.values[..] else { return false };
        (first - last).abs() >= rule.number() && inner.iter().all(|value| (value - first) * (value - last) > 0)
    },
    constraints: |rule, shape| by_the_ends(rule, shape, rule.number(), |low, own, high| own < low || high < own),
    sign: Sign::Line(SLATE, Ends::Diamonds),
    words: "lockout",
    fpuzzles: &[Item::Lines.under("lockout").with(ItemValue::Implied(|size| size / 2)).by_add_on("Lockout")],
    iss: Iss::Cells("Lockout"),
    ..DEFAULTS
};
