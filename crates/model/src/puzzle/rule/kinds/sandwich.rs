//! Sandwich sums. A clue of 0 makes the crusts neighbours.

use super::*;

pub const SANDWICH: Kind = Kind {
    name: "sandwich",
    noun: "sandwich of #",
    meaning: "It is the sum of the digits between the smallest and the largest of its row or column.",
    scope: Scope::Sightline,
    parameters: &[SUM_FROM_0],
    holds: |rule| filling(&rule.values) == rule.number(),
    constraints: with_fixed_crusts,
    sign: Sign::Clue(Frame::Plain),
    words: "sandwich,outside-clue",
    fpuzzles: &[Item::Clue.under("sandwichsum").with(ItemValue::From(0))],
    iss: Iss::Own("Sandwich"),
    ..DEFAULTS
};

/// The sum of the values that stand between the smallest and the largest.
pub(super) fn filling(values: &[i64]) -> i64 {
    let (low, high) = values.iter().position_minmax().into_option().unwrap_or_default();
    values[..low.max(high)].iter().skip(low.min(high) + 1).sum()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    Before,
    Inside { crust: i64, sum: i64 },
    After,
}

/// Gives the constraint of a sandwich whose cells hold each value once.
pub(super) fn with_fixed_crusts(rule: &Rule, shape: &Shape) -> Parts {
    let size = shape.size() as i64;
    if size < 2 {
        return Err("it needs a grid with two values or more".to_owned());
    }
    let step = |_, phase: &Phase, value: i64| match (*phase, value == 1 || value == size) {
        (Phase::Before, true) => Some(Phase::Inside { crust: value, sum: 0 }),
        (Phase::Inside { crust, sum }, true) => (value != crust && sum == rule.number()).then_some(Phase::After),
        (Phase::Inside { crust, sum }, false) if sum + value <= rule.number() => {
            Some(Phase::Inside { crust, sum: sum + value })
        }
        (Phase::Inside { .. }, false) | (Phase::After, true) => None,
        (outside, false) => Some(outside),
    };
    accepted(shape, &rule.cells, Phase::Before, step, |&end| end == Phase::After)
}
