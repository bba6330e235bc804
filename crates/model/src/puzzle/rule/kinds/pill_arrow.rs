//! Arrows whose first two or three cells are a decimal number.

use super::*;

pub const PILL_ARROW: Kind = Kind {
    name: "pill-arrow",
    noun: "pill arrow",
    meaning: "The digits along it add up to the number in its pill. They may repeat.",
    scope: Scope::List,
    parameters: &[Form::From(2).called("digits")],
    holds: |rule| {
        let (pill, shaft) = rule.values.split_at(rule.number() as usize);
        pill.iter().join("") == shaft.iter().sum::<i64>().to_string()
    },
    constraints: |rule, shape| {
        if shape.size() > 9 {
            return Err("programs differ on how a pill reads values over 9; write it as a linear-sum".to_owned());
        } else if rule.number() > 3 || rule.cells.len() <= rule.number() as usize {
            return Err("it takes a pill of 2 or 3 cells, and then a shaft".to_owned());
        }
        let (pill, shaft) = rule.cells.split_at(rule.number() as usize);
        linear(shape, times(1, shaft).chain(pill.iter().rev().copied().zip([-1, -10, -100])), 0)
    },
    sign: Sign::Line(GREY, Ends::Arrow),
    words: "arrow",
    fpuzzles: &[Item::Pill.under("arrow")],
    iss: Iss::Cells("PillArrow"),
    ..DEFAULTS
};
