//! White dots.

use super::*;

pub const KROPKI_WHITE: Kind = Kind {
    name: "kropki-white",
    noun: "white dot",
    meaning: "The two digits differ by 1.",
    scope: Scope::Pair,
    holds: |rule| rule.each_link(|a, b| a + 1 == b || b + 1 == a),
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| a.abs_diff(b) == 1),
    sign: Sign::Mark(Mark::WhiteDot),
    words: "kropki",
    fpuzzles: &[Item::Cells.under("difference").with(ItemValue::Words(&[("", 0), ("1", 0)]))],
    iss: Iss::Marks(&[("WhiteDot", 0)]),
    ..DEFAULTS
};

pub const DIFFERENCE: Kind = Kind {
    name: "difference",
    noun: "difference of #",
    meaning: "The two digits differ by the number in the dot.",
    parameters: &[Form::From(0).called("difference")],
    holds: |rule| rule.each_link(|a, b| a + rule.number() == b || b + rule.number() == a),
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| (a - b).abs() == rule.number()),
    fpuzzles: &[Item::Cells.under("difference").with(ItemValue::From(1))],
    iss: Iss::None,
    ..KROPKI_WHITE
};
