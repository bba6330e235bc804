//! Equality cages. If the size is odd, the middle value is neither low nor high, and is barred.

use super::*;

pub const EQUALITY_CAGE: Kind = Kind {
    name: "equality-cage",
    noun: "equality cage",
    meaning: "The digits in it differ. Half are odd and half even, and half are low and half high.",
    scope: Scope::Cells(2),
    holds: |rule| {
        let is_half = |test: &dyn Fn(i64) -> bool| {
            2 * rule.values.iter().filter(|&&value| test(value)).count() == rule.values.len()
        };
        rule.all_differ()
            && is_half(&|value| value % 2 == 1)
            && is_half(&|value| 2 * value <= rule.size)
            && is_half(&|value| 2 * value > rule.size + 1)
    },
    constraints: |rule, shape| {
        let side = |value: &i64| (2 * value - shape.size() as i64 - 1).signum();
        differing(shape, &rule.cells, |set| {
            let parities = set.iter().map(|value| value % 2 * 2 - 1);
            parities.sum::<i64>() == 0 && set.iter().map(side).sum::<i64>() == 0 && !set.iter().map(side).contains(&0)
        })
    },
    sign: Sign::Cage(GREEN, "="),
    words: "equality cage,cage,odd-even",
    iss: Iss::Cells("EqualityCage"),
    ..DEFAULTS
};
