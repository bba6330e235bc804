//! Rules that a user states as a linear sum.

use super::*;

const LARGEST_COEFFICIENT: i64 = 1000;

pub const LINEAR_SUM: Kind = Kind {
    name: "linear-sum",
    noun: "linear sum of #",
    meaning: "The digits, each times its coefficient, add up to #. They may repeat.",
    scope: Scope::List,
    parameters: &[Form::Signed.called("sum"), Form::Numbers.called("coefficients"), NAME],
    holds: |rule| terms(rule).map(|(cell, coefficient)| coefficient * rule.at(cell)).sum::<i64>() == rule.number(),
    constraints: |rule, shape| {
        let coefficients = rule.numbers("coefficients");
        if ![0, rule.cells.len()].contains(&coefficients.len()) {
            return Err("`coefficients` must have a number for each cell".to_owned());
        } else if coefficients.iter().any(|coefficient| coefficient.abs() > LARGEST_COEFFICIENT) {
            return Err(format!("a coefficient must be from -{LARGEST_COEFFICIENT} to {LARGEST_COEFFICIENT}"));
        }
        linear(shape, terms(rule), rule.number())
    },
    sign: Sign::Trace,
    iss: Iss::Own("Sum"),
    ..DEFAULTS
};

fn terms(rule: &Rule) -> impl Iterator<Item = (Cell, i64)> {
    rule.cells.iter().copied().zip(rule.numbers("coefficients").iter().copied().chain(std::iter::repeat(1)))
}
