//! Odd cells and even cells.

use super::*;

pub const ODD: Kind = Kind {
    name: "odd",
    noun: "odd mark",
    meaning: "The digit is odd.",
    scope: Scope::Cells(1),
    holds: |rule| rule.values.iter().all(|value| value % 2 == 1),
    constraints: |rule, shape| limit(&rule.cells, values_where(shape, |value| value % 2 == 1)),
    sign: Sign::Figure(Figure::Disc),
    words: "odd-even",
    fpuzzles: &[Item::Cell.under("odd")],
    ..DEFAULTS
};

pub const EVEN: Kind = Kind {
    name: "even",
    noun: "even mark",
    meaning: "The digit is even.",
    holds: |rule| rule.values.iter().all(|value| value % 2 == 0),
    constraints: |rule, shape| limit(&rule.cells, values_where(shape, |value| value % 2 == 0)),
    sign: Sign::Figure(Figure::Square),
    fpuzzles: &[Item::Cell.under("even")],
    ..ODD
};
