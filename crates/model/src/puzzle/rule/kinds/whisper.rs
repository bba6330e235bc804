//! Whispers. The German ones have half the size as their number, rounded up, and the Dutch ones one less.

use super::*;

pub const WHISPER: Kind = Kind {
    name: "whisper",
    noun: "whisper of #",
    meaning: "Neighbours on it differ by at least #.",
    scope: Scope::Line(2),
    parameters: &[Form::From(0).called("min")],
    holds: |rule| rule.each_link(|a, b| a + rule.number() <= b || b + rule.number() <= a),
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| (a - b).abs() >= rule.number()),
    sign: Sign::Line(GREEN, Ends::Plain),
    words: "whisper",
    fpuzzles: &[Item::Lines.under("whispers").with(ItemValue::NumberOr(|size| (size + 1) / 2)).by_add_on("Whispers")],
    iss: Iss::Cells("Whisper"),
    ..DEFAULTS
};
