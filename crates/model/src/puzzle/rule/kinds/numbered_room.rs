//! Numbered rooms.

use super::*;

pub const NUMBERED_ROOM: Kind = Kind {
    name: "numbered-room",
    noun: "numbered room of #",
    meaning: "It is the X-th digit seen from it, where X is the first.",
    scope: Scope::Sightline,
    parameters: &[Form::From(0).called("value")],
    holds: |rule| rule.values[rule.values[0] as usize - 1] == rule.number(),
    constraints: |rule, shape| {
        // The line has the clue's value only once, so the implication holds both ways.
        let room = |(place, &cell): (i64, &Cell)| {
            relate(shape, [[rule.cells[0], cell]], |index, value| (index == place) == (value == rule.number()))
        };
        (1..).zip(&rule.cells).map(room).flatten_ok().collect()
    },
    sign: Sign::Clue(Frame::Diamond),
    words: "numbered room,outside-clue",
    iss: Iss::Clue("NumberedRoom"),
    ..DEFAULTS
};
