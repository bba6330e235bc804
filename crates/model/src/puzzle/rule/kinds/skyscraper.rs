//! Skyscrapers.

use super::*;

pub const SKYSCRAPER: Kind = Kind {
    name: "skyscraper",
    noun: "skyscraper clue of #",
    meaning: "It counts the skyscrapers seen from it, which are the digits larger than all before them.",
    scope: Scope::Sightline,
    parameters: &[Form::From(0).called("count")],
    holds: |rule| {
        let is_seen = |&place: &usize| rule.values[..place].iter().all(|&before| before < rule.values[place]);
        (0..rule.values.len()).filter(is_seen).count() as i64 == rule.number()
    },
    constraints: |rule, shape| {
        // The values differ, so the tallest of k is at least k.
        let step = |place: usize, &(tallest, seen): &(i64, i64), value: i64| {
            let next = (tallest.max(value), seen + i64::from(value > tallest));
            (value != tallest && next.0 > place as i64 && next.1 <= rule.number()).then_some(next)
        };
        accepted(shape, &rule.cells, (0, 0), step, |&(_, seen)| seen == rule.number())
    },
    sign: Sign::Clue(Frame::Square),
    words: "skyscraper,outside-clue",
    fpuzzles: &[Item::Clue.under("skyscraper").with(ItemValue::From(0)).by_add_on("Skyscraper")],
    iss: Iss::Clue("Skyscraper"),
    ..DEFAULTS
};
