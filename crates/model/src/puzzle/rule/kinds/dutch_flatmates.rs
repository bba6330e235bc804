//! Dutch flatmates. On other sizes than 9x9, the 5 is the lower middle value and the 9 is the largest.

use super::*;

pub const DUTCH_FLATMATES: Kind = Kind {
    name: "dutch-flatmates",
    noun: "Dutch flatmates rule",
    meaning: "Each 5 has a 1 just above it, or a 9 just below it, or both.",
    holds: |rule| {
        let has = |cell, step, value| rule.shape.step(cell, step).is_some_and(|mate| rule.at(mate) == value);
        let mut fives = rule.shape.cells().filter(|&cell| rule.at(cell) == (rule.size + 1) / 2);
        fives.all(|five| has(five, (-1, 0), 1) || has(five, (1, 0), rule.size))
    },
    constraints: |_, shape| {
        let size = shape.size() as i64;
        let around = |cell: Cell| {
            // Each cell has a value that would satisfy the rule; for the middle one, that is any but the 5.
            let mates = [((-1, 0), 1), ((1, 0), size)].map(|(step, value)| Some((shape.step(cell, step)?, value)));
            let (cells, wanted): (Vec<Cell>, Vec<i64>) =
                [(cell, (size + 1) / 2)].into_iter().chain(mates.into_iter().flatten()).unzip();
            let step = |place: usize, is_met: &bool, value| Some(*is_met || (value == wanted[place]) == (place > 0));
            accepted(shape, &cells, false, step, |&is_met| is_met)
        };
        shape.cells().map(around).flatten_ok().collect()
    },
    words: "flatmate,flat mate",
    iss: Iss::Flags(&["DutchFlatmates"]),
    ..DEFAULTS
};
