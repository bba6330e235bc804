//! Little killers.

use super::*;

pub const LITTLE_KILLER: Kind = Kind {
    name: "little-killer",
    noun: "little killer of #",
    meaning: "The digits on its diagonal add up to it. They may repeat.",
    scope: Scope::Diagonal,
    parameters: &[SUM_FROM_0],
    holds: |rule| rule.total(&rule.cells) == rule.number(),
    constraints: |rule, shape| linear(shape, times(1, &rule.cells), rule.number()),
    sign: Sign::Clue(Frame::Arrow),
    words: "little killer,outside-clue,arrow,diagonal",
    fpuzzles: &[Item::Clue.under("littlekillersum").with(ItemValue::From(0))],
    iss: Iss::Own("LittleKiller"),
    ..DEFAULTS
};
