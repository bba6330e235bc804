//! The anti-knight rule.

use super::*;

const MOVES: [(isize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

pub const ANTI_KNIGHT: Kind = Kind {
    name: "anti-knight",
    noun: "anti-knight rule",
    meaning: "Cells that are a knight's move apart differ.",
    holds: |rule| rule.each_pair_apart(&MOVES, |a, b| a != b),
    constraints: |_, shape| relate(shape, pairs_apart(shape, &MOVES), |a, b| a != b),
    words: "anti-knight",
    fpuzzles: &[Item::Switch.under("antiknight")],
    iss: Iss::Flags(&["AntiKnight"]),
    ..DEFAULTS
};
