//! The negative rules: cells side by side that have no mark do not do what a mark would say.

use super::*;

pub const KROPKI_NEGATIVE: Kind = Kind {
    name: "kropki-negative",
    noun: "rule that all Kropki dots are shown",
    meaning: "Cells side by side without a dot do not differ by 1, and neither is twice the other.",
    heeds: &[&KROPKI_WHITE, &DIFFERENCE, &KROPKI_BLACK, &RATIO],
    holds: |rule| rule.each_pair_apart(&SIDE_BY_SIDE, |a, b| ![a + 1, a - 1, 2 * a].contains(&b) && a != 2 * b),
    constraints: |rule, shape| relate_unmarked(rule, shape, |a, b| a.abs_diff(b) != 1 && a.max(b) != 2 * a.min(b)),
    words: "non-consecutive,kropki,negative",
    fpuzzles: &[Item::Switch.under("nonconsecutive"), Item::Negative.under("ratio")],
    iss: Iss::Flags(&["StrictKropki"]),
    ..DEFAULTS
};

pub const NEGATIVE_DIFFERENCE: Kind = Kind {
    name: "negative-difference",
    noun: "rule that all white dots are shown",
    meaning: "Cells side by side without a dot do not differ by 1.",
    holds: |rule| rule.each_pair_apart(&SIDE_BY_SIDE, |a, b| a + 1 != b && b + 1 != a),
    constraints: |rule, shape| relate_unmarked(rule, shape, |a, b| a.abs_diff(b) != 1),
    fpuzzles: &[Item::Switch.under("nonconsecutive")],
    iss: Iss::None,
    ..KROPKI_NEGATIVE
};

pub const NEGATIVE_RATIO: Kind = Kind {
    name: "negative-ratio",
    noun: "rule that all black dots are shown",
    meaning: "Cells side by side without a dot are in no ratio that a black dot shows, or else not in that of 1 to 2.",
    holds: |rule| {
        let ratios = ratios(rule);
        rule.each_pair_apart(&SIDE_BY_SIDE, |a, b| ratios.iter().all(|ratio| a != ratio * b && b != ratio * a))
    },
    constraints: |rule, shape| {
        let ratios = ratios(rule);
        relate_unmarked(rule, shape, |a, b| ratios.iter().all(|ratio| a.max(b) != ratio * a.min(b)))
    },
    words: "kropki,negative",
    fpuzzles: &[Item::Negative.under("ratio")],
    iss: Iss::None,
    ..KROPKI_NEGATIVE
};

pub const NEGATIVE_XV: Kind = Kind {
    name: "negative-xv",
    noun: "rule that each X and V is shown",
    meaning: "Cells side by side without a sum between them add up to neither 5 nor 10.",
    heeds: &[&SUM],
    holds: |rule| rule.each_pair_apart(&SIDE_BY_SIDE, |a, b| a + b != 5 && a + b != 10),
    constraints: |rule, shape| relate_unmarked(rule, shape, |a, b| ![5, 10].contains(&(a + b))),
    words: "xv,negative",
    fpuzzles: &[Item::Negative.under("xv")],
    iss: Iss::Flags(&["StrictXV"]),
    ..DEFAULTS
};

fn ratios(rule: &Rule) -> Vec<i64> {
    let ratio = |dot: &Rule| if dot.is(&RATIO) { Some(dot.number()) } else { dot.is(&KROPKI_BLACK).then_some(2) };
    let shown = rule.heeded.iter().filter_map(ratio).unique().collect_vec();
    if shown.is_empty() { vec![2] } else { shown }
}
