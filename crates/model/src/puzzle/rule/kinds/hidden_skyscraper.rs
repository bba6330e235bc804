//! Hidden skyscrapers.

use super::*;

pub const HIDDEN_SKYSCRAPER: Kind = Kind {
    name: "hidden-skyscraper",
    noun: "hidden skyscraper of #",
    meaning: "It is the first digit, seen from it, that has a larger one before it.",
    scope: Scope::Sightline,
    parameters: &[Form::From(0).called("value")],
    holds: |rule| rule.values.windows(2).find(|link| link[0] > link[1]).is_some_and(|link| link[1] == rule.number()),
    constraints: |rule, shape| {
        // The state is the tallest so far, until the hidden value is found. That value is nowhere else in the line.
        let step = |_, tallest: &Option<i64>, value: i64| match (*tallest, value == rule.number()) {
            (Some(tallest), true) => (value < tallest).then_some(None),
            (Some(tallest), false) => (value > tallest).then_some(Some(value)),
            (None, is_hidden) => (!is_hidden).then_some(None),
        };
        accepted(shape, &rule.cells, Some(0), step, Option::is_none)
    },
    sign: Sign::Clue(Frame::DashedSquare),
    words: "hidden skyscraper,skyscraper,outside-clue",
    iss: Iss::Clue("HiddenSkyscraper"),
    ..DEFAULTS
};
