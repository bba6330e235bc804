//! What a variable says about the grid, as far as the rules can judge it.

use std::rc::Rc;

use unica_model::puzzle::{Cell, Placement, Values};

use super::{Definition, Literal};

#[derive(Clone, Debug)]
pub(super) enum Statement {
    Holds(Placement),
    /// Each of `values` is in one of `cells`, which are sorted. Gates over this one share the list.
    Contain {
        cells: Rc<[Cell]>,
        values: Values,
    },
    Sum {
        cells: Vec<Cell>,
        total: u32,
    },
    Branch(usize),
    /// The values of a diagram's cells before `place` lead to this node.
    Node {
        diagram: usize,
        place: usize,
        node: usize,
    },
    /// A gate that only its own clauses speak for.
    Other,
}

impl Statement {
    /// Works out what a gate says. `earlier` has the statement of each lower variable.
    pub fn of_gate(gate: &Definition, earlier: &[Statement]) -> Statement {
        let input = |&literal: &Literal| earlier.get(usize::try_from(literal).ok()?.checked_sub(1)?);
        let inputs = gate.inputs().iter().map(input);
        let known = match gate {
            Definition::Any { .. } => one_value_somewhere(inputs),
            _ => all_values_in_the_same_cells(inputs),
        };
        known.unwrap_or(Statement::Other)
    }

    pub fn cells(&self) -> &[Cell] {
        match self {
            Statement::Holds(placement) => std::slice::from_ref(&placement.cell),
            Statement::Contain { cells, .. } => cells,
            Statement::Sum { cells, .. } => cells,
            _ => &[],
        }
    }
}

fn one_value_somewhere<'a>(inputs: impl Iterator<Item = Option<&'a Statement>>) -> Option<Statement> {
    let (mut cells, mut values) = (Vec::new(), Values::NONE);
    for input in inputs {
        let Statement::Holds(Placement { cell, value }) = *input? else { return None };
        cells.push(cell);
        values |= Values::only(value);
    }
    cells.sort_unstable();
    values.single().map(|_| Statement::Contain { cells: cells.into(), values })
}

fn all_values_in_the_same_cells<'a>(
    inputs: impl Iterator<Item = Option<&'a Statement>>,
) -> Option<Statement> {
    let (mut place, mut all) = (None, Values::NONE);
    for input in inputs {
        let Statement::Contain { cells, values } = input? else { return None };
        if *place.get_or_insert(cells) != cells {
            return None;
        }
        all |= *values;
    }
    Some(Statement::Contain { cells: place?.clone(), values: all })
}
