//! Rellik cages, which forbid a sum.

use super::*;

pub const RELLIK_CAGE: Kind = Kind {
    name: "rellik-cage",
    noun: "rellik cage of #",
    meaning: "The digits in it differ, and no choice of them adds up to the number in its corner.",
    scope: Scope::Cells(1),
    parameters: &[Form::From(1).called("sum")],
    holds: |rule| {
        rule.all_differ() && rule.values.iter().powerset().all(|some| some.into_iter().sum::<i64>() != rule.number())
    },
    constraints: |rule, shape| {
        differing(shape, &rule.cells, |set| {
            let mut sums = vec![0];
            for value in set {
                sums = sums.iter().copied().merge(sums.iter().map(|sum| sum + value)).dedup().collect();
            }
            !sums.contains(&rule.number())
        })
    },
    sign: Sign::Cage(BROWN, "≠#"),
    words: "rellik,killer,cage",
    iss: Iss::Cells("RellikCage"),
    ..DEFAULTS
};
