//! Given pencil marks. Other formats keep them with the cells, and a drawing shows them there.

use super::*;

pub const CANDIDATES: Kind = Kind {
    name: "candidates",
    noun: "candidates #",
    meaning: "A cell with small digits holds one of them.",
    scope: Scope::Cells(1),
    parameters: &[Form::ValueSet.called("values")],
    holds: |rule| rule.values.iter().all(|value| rule.numbers("values").contains(value)),
    constraints: |rule, shape| {
        limit(&rule.cells, values_where(shape, |value| rule.numbers("values").contains(&value)))
    },
    words: "odd-even",
    ..DEFAULTS
};

impl Rule {
    pub fn candidates(cell: Cell, values: Values) -> Rule {
        Rule {
            kind: &CANDIDATES,
            cells: vec![cell],
            arguments: vec![Argument::Numbers(values.iter().map(number).collect())],
            heeded: Vec::new(),
            constraints: vec![Constraint::Limit { cell, values }],
        }
    }
}
