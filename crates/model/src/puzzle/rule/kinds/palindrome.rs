//! Palindromes.

use super::*;

pub const PALINDROME: Kind = Kind {
    name: "palindrome",
    noun: "palindrome",
    meaning: "The digits on it read the same from either end.",
    scope: Scope::Line(2),
    holds: |rule| rule.values.iter().eq(rule.values.iter().rev()),
    constraints: |rule, shape| relate(shape, mirrored(&rule.cells), |a, b| a == b),
    sign: Sign::Line(GREY, Ends::Plain),
    words: "palindrome",
    fpuzzles: &[Item::Lines.under("palindrome")],
    iss: Iss::Cells("Palindrome"),
    ..DEFAULTS
};

/// Pairs the cells that are equally far from the two ends. A cell in the middle is left out.
pub(super) fn mirrored(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.iter().zip(cells.iter().rev()).take(cells.len() / 2).map(|(&a, &b)| [a, b])
}
