//! One deduction: the pattern that was seen, and its effect.

use unica_model::puzzle::{Cell, House, Placement, Shape, Value, Values};
use unica_model::words::listed;

#[derive(Clone, Debug)]
pub struct Step<'a> {
    pub pattern: Pattern<'a>,
    /// The candidates removed, other than those that a placement removes by itself.
    pub eliminations: Vec<Placement>,
}

#[derive(Clone, Debug)]
pub enum Pattern<'a> {
    /// The cell has no other candidate.
    NakedSingle(Placement),
    /// The value has no other place in the house.
    HiddenSingle(Placement, &'a House),
    /// All the places for `value` in `house` are also in `crossing`.
    Locked { value: Value, house: &'a House, crossing: &'a House },
    /// `cells` have no candidates but `values`, and there are as many of each.
    NakedSubset { house: &'a House, cells: Vec<Cell>, values: Values },
    /// `values` have no places in the house but `cells`, and there are as many of each.
    HiddenSubset { house: &'a House, cells: Vec<Cell>, values: Values },
    /// The rule with this description leaves no room once its cells have lost the candidates in `gone`.
    Rule { description: String, gone: Vec<Placement> },
}

impl Step<'_> {
    pub fn placement(&self) -> Option<Placement> {
        match self.pattern {
            Pattern::NakedSingle(placement) | Pattern::HiddenSingle(placement, _) => Some(placement),
            _ => None,
        }
    }

    /// The candidates that must all be gone for the pattern to hold.
    pub fn premises(&self, shape: &Shape) -> Vec<Placement> {
        let outside = |house: &House, cells: &[Cell]| {
            house.cells.iter().copied().filter(|cell| !cells.contains(cell)).collect()
        };
        let (cells, values): (Vec<Cell>, Values) = match &self.pattern {
            Pattern::NakedSingle(single) => (vec![single.cell], shape.values() - Values::only(single.value)),
            Pattern::HiddenSingle(single, house) => {
                (outside(house, &[single.cell]), Values::only(single.value))
            }
            Pattern::Locked { value, house, crossing } => {
                (outside(house, &crossing.cells), Values::only(*value))
            }
            Pattern::Rule { gone, .. } => return gone.clone(),
            Pattern::NakedSubset { cells, values, .. } => (cells.clone(), shape.values() - *values),
            Pattern::HiddenSubset { house, cells, values } => (outside(house, cells), *values),
        };
        cells.into_iter().flat_map(|cell| values.iter().map(move |value| cell.holding(value))).collect()
    }

    /// Describes the step in a sentence that a player can follow.
    pub fn describe(&self, shape: &Shape) -> String {
        let grounds = self.pattern.describe(shape);
        if self.placement().is_some() {
            return format!("{grounds}.");
        }
        let removed = listed(self.eliminations.iter().map(|&candidate| shape.placement_name(candidate)));
        format!("{grounds}, which rules out {removed}.")
    }
}

impl Pattern<'_> {
    /// Describes the pattern in a sentence without its full stop.
    pub fn describe(&self, shape: &Shape) -> String {
        let names = |cells: &[Cell]| listed(cells.iter().map(|&cell| shape.cell_name(cell)));
        match self {
            Pattern::NakedSingle(Placement { cell, value }) => {
                format!("{} must be {value}, the only value left for it", shape.cell_name(*cell))
            }
            Pattern::HiddenSingle(Placement { cell, value }, house) => {
                format!("{} must be {value}, which has no other place in {house}", shape.cell_name(*cell))
            }
            Pattern::Rule { description, .. } => format!("The candidates must fit {description}"),
            Pattern::Locked { value, house, crossing } => {
                format!("The {value} of {house} must be in {crossing}")
            }
            Pattern::NakedSubset { house, cells, values } => {
                format!("In {house}, {} take up {}", names(cells), listed(values.iter()))
            }
            Pattern::HiddenSubset { house, cells, values } => {
                format!("In {house}, {} fit only in {}", listed(values.iter()), names(cells))
            }
        }
    }
}
