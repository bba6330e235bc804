//! The anti-king rule.

use super::*;

const MOVES: [(isize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];

pub const ANTI_KING: Kind = Kind {
    name: "anti-king",
    noun: "anti-king rule",
    meaning: "Cells that are a king's move apart differ.",
    holds: |rule| rule.each_pair_apart(&MOVES, |a, b| a != b),
    constraints: |_, shape| relate(shape, pairs_apart(shape, &MOVES), |a, b| a != b),
    words: "anti-king,diagonal",
    fpuzzles: &[Item::Switch.under("antiking")],
    iss: Iss::Flags(&["AntiKing"]),
    ..DEFAULTS
};
