//! Clones. The first half of the cells is the original, and the second half is its copy.

use super::*;

pub const CLONE: Kind = Kind {
    name: "clone",
    noun: "clone",
    meaning: "They are clones, which hold the same digits in the same places.",
    scope: Scope::List,
    holds: |rule| rule.values.chunks(rule.values.len() / 2).all_equal(),
    constraints: |rule, shape| {
        if rule.cells.len() % 2 == 1 {
            return Err("it takes the cells of the original, and then as many of the copy".to_owned());
        }
        let (original, copy) = rule.cells.split_at(rule.cells.len() / 2);
        relate(shape, original.iter().zip(copy).map(|(&a, &b)| [a, b]), |a, b| a == b)
    },
    sign: Sign::Groups(GREY, |rule| rule.cells.chunks(rule.cells.len() / 2).collect()),
    words: "clone,cage",
    fpuzzles: &[Item::Clone.under("clone")],
    ..DEFAULTS
};
