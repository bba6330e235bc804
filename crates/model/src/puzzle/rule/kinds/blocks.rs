//! Every block of two by two cells has a value of each of three classes.

use super::entropic::third;
use super::*;

pub const GLOBAL_ENTROPY: Kind = Kind {
    name: "global-entropy",
    noun: "global entropy rule",
    meaning: "Every 2x2 block has a low, a middle and a high digit.",
    holds: |rule| has_all_classes(rule, |value| third(rule.size, value)),
    constraints: |_, shape| all_classes(shape, |value| third(shape.size() as i64, value)),
    words: "global entropy,entropic",
    iss: Iss::Flags(&["GlobalEntropy"]),
    ..DEFAULTS
};

pub const GLOBAL_MOD: Kind = Kind {
    name: "global-mod",
    noun: "global modular rule",
    meaning: "Every 2x2 block has all three remainders modulo 3.",
    holds: |rule| has_all_classes(rule, |value| value % 3),
    constraints: |_, shape| all_classes(shape, |value| value % 3),
    words: "global mod,modular",
    iss: Iss::Flags(&["GlobalMod"]),
    ..DEFAULTS
};

fn blocks(shape: &Shape) -> impl Iterator<Item = Vec<Cell>> {
    let block = |cell| [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|step| shape.step(cell, step)).collect();
    shape.cells().filter_map(block)
}

fn has_all_classes(rule: &Filled, class: impl Fn(i64) -> i64) -> bool {
    blocks(rule.shape).all(|block| block.iter().map(|&cell| class(rule.at(cell))).unique().count() == 3)
}

fn all_classes(shape: &Shape, class: impl Fn(i64) -> i64) -> Parts {
    let step = |_, seen: &u8, value| Some(seen | 1 << class(value));
    let automaton = Automaton::new(shape.size(), 4, 0, step, |&seen| seen == 0b111)?;
    Ok(blocks(shape).map(|cells| Constraint::Automaton { cells, automaton: automaton.clone() }).collect())
}
