//! Lines and loops that can be cut into runs with one sum. A loop does not name its first cell again.

use super::*;

/// A loop has an automaton for each way in which a run can lie across its start.
const LARGEST_SUM_OF_A_LOOP: i64 = 100;

pub const SUM_LINE: Kind = Kind {
    name: "sum-line",
    noun: "sum line of #",
    meaning: "It can be cut into runs that each add up to #.",
    scope: Scope::Line(1),
    parameters: &[Form::From(1).called("sum")],
    holds: |rule| can_be_cut(&rule.values, rule.number()),
    constraints: |rule, shape| runs(rule, shape, 0),
    sign: Sign::Line(BROWN, Ends::Plain),
    words: "sum line",
    iss: Iss::Cells("SumLine"),
    ..DEFAULTS
};

pub const SUM_LOOP: Kind = Kind {
    name: "sum-loop",
    noun: "sum loop of #",
    holds: |rule| {
        let from = |start: usize| [&rule.values[start..], &rule.values[..start]].concat();
        (0..rule.values.len()).any(|start| can_be_cut(&from(start), rule.number()))
    },
    constraints: |rule, shape| {
        if rule.number() > LARGEST_SUM_OF_A_LOOP {
            return Err(format!("its sum must be at most {LARGEST_SUM_OF_A_LOOP}"));
        }
        Ok(vec![Constraint::any_of((0..rule.number()).map(|begun| runs(rule, shape, begun)).try_collect()?)])
    },
    sign: Sign::Line(BROWN, Ends::Joined),
    iss: Iss::Own("SumLine"),
    ..SUM_LINE
};

fn can_be_cut(values: &[i64], sum: i64) -> bool {
    let totals = (1..=values.len()).map(|end| values[..end].iter().sum::<i64>()).collect_vec();
    let whole = totals[values.len() - 1];
    whole % sum == 0 && (1..=whole / sum).all(|runs| totals.contains(&(runs * sum)))
}

/// Says that the cells make runs, given that those at the end bring `begun` to the first.
fn runs(rule: &Rule, shape: &Shape, begun: i64) -> Parts {
    let sum = rule.number();
    let step = |_, so_far: &i64, value: i64| (so_far + value <= sum).then_some((so_far + value) % sum);
    accepted(shape, &rule.cells, begun, step, |&left| left == begun)
}
