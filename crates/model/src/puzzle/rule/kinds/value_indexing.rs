//! Value indexing.

use super::*;

pub const VALUE_INDEXING: Kind = Kind {
    name: "value-indexing",
    noun: "value index",
    meaning: "The second digit says how many cells further on the first digit comes again.",
    scope: Scope::Line(3),
    holds: |rule| rule.values.get(1 + rule.values[1] as usize) == Some(&rule.values[0]),
    constraints: |rule, shape| {
        // The state is the value that is sought, and the steps that are left to it.
        let step = |place: usize, &(sought, left): &(i64, i64), value: i64| match (place, left) {
            (0, _) => Some((value, 0)),
            (1, _) => Some((sought, value)),
            (_, 0) => Some((0, 0)),
            (_, 1) => (value == sought).then_some((0, 0)),
            _ => Some((sought, left - 1)),
        };
        accepted(shape, &rule.cells, (0, 0), step, |&(_, left)| left == 0)
    },
    sign: Sign::Line(OLIVE, Ends::Ring),
    words: "indexer",
    iss: Iss::Cells("ValueIndexing"),
    ..DEFAULTS
};
