//! Black dots.

use super::*;

pub const KROPKI_BLACK: Kind = Kind {
    name: "kropki-black",
    noun: "black dot",
    meaning: "One digit is twice the other.",
    scope: Scope::Pair,
    holds: |rule| rule.each_link(|a, b| a == 2 * b || b == 2 * a),
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| a.max(b) == 2 * a.min(b)),
    sign: Sign::Mark(Mark::BlackDot),
    words: "kropki",
    fpuzzles: &[Item::Cells.under("ratio").with(ItemValue::Words(&[("", 0), ("2", 0)]))],
    iss: Iss::Marks(&[("BlackDot", 0)]),
    ..DEFAULTS
};

pub const RATIO: Kind = Kind {
    name: "ratio",
    noun: "ratio of #",
    meaning: "One digit is the other times the number in the dot.",
    parameters: &[Form::From(1).called("ratio")],
    holds: |rule| rule.each_link(|a, b| a == rule.number() * b || b == rule.number() * a),
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| a.max(b) == rule.number() * a.min(b)),
    fpuzzles: &[Item::Cells.under("ratio").with(ItemValue::From(1))],
    iss: Iss::None,
    ..KROPKI_BLACK
};
