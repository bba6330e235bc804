//! Groups of cells without a repeat, with or without a sum.

use super::{Kind, ONE_OR_MORE, Parameter};
use crate::puzzle::Constraint;

pub const CAGE: Kind = Kind {
    name: "cage",
    noun: "cage of #",
    parameter: Some(Parameter::Sum),
    cell_counts: ONE_OR_MORE,
    constraints: |rule, _| {
        Ok(vec![Constraint::Distinct { cells: rule.cells.clone(), sum: Some(rule.number) }])
    },
};

pub(crate) const ALL_DIFFERENT: Kind = Kind {
    name: "all-different",
    noun: "group of different values",
    parameter: None,
    cell_counts: ONE_OR_MORE,
    constraints: |rule, shape| {
        let cells = rule.cells.clone();
        Ok(vec![match cells.len() == shape.size() {
            true => Constraint::House {
                name: format!("the extra region at {}", shape.cell_name(cells[0])),
                cells,
            },
            false => Constraint::Distinct { cells, sum: None },
        }])
    },
};
