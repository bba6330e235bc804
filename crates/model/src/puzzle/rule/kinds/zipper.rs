//! Zipper lines.

use super::palindrome::mirrored;
use super::*;

pub const ZIPPER: Kind = Kind {
    name: "zipper",
    noun: "zipper",
    meaning: "Digits equally far from its middle have the same sum, which is the middle digit if there is one.",
    scope: Scope::Line(2),
    holds: |rule| {
        let (values, last) = (&rule.values, rule.values.len() - 1);
        (0..=last / 2).map(|place| values[place] + if 2 * place < last { values[last - place] } else { 0 }).all_equal()
    },
    constraints: |rule, shape| {
        let (pairs, length) = (mirrored(&rule.cells).collect_vec(), rule.cells.len());
        let middle = (length % 2 == 1).then(|| &rule.cells[length / 2..=length / 2]);
        equal_sums(shape, pairs.iter().map(|pair| &pair[..]).chain(middle).collect())
    },
    sign: Sign::Line(LAVENDER, Ends::Plain),
    words: "zipper",
    fpuzzles: &[Item::Lines.under("zipperline").by_add_on("Zipper Line")],
    iss: Iss::Cells("Zipper"),
    ..DEFAULTS
};
