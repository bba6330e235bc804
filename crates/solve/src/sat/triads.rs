//! Auxiliary variables for "value k is in this triad", the cells that a line and a box share.
//!
//! A line is divided into triads in one way, and a box in two. A house holds a value exactly once
//! when exactly one triad of a division does, and that triad holds it only once.

use std::collections::HashMap;

use unica_model::puzzle::{House, Shape, Value};
use varisat::{ExtendFormula, Lit};

use super::Variables;
use super::at_most_one::any_of_exclusive;

/// The triad variables defined so far, by overlap and value.
#[derive(Default)]
pub(super) struct Triads(HashMap<(usize, Value), Lit>);

impl Triads {
    /// For each division of `house`, the variables of the triads that may hold `value`.
    /// Those not met before are defined in `formula`.
    pub fn groups(
        &mut self,
        shape: &Shape,
        house: &House,
        value: Value,
        variables: &Variables,
        formula: &mut impl ExtendFormula,
    ) -> Vec<Vec<Lit>> {
        let mut divisions = Vec::new();
        for (index, overlap) in shape.overlaps().iter().enumerate() {
            let Some(side) = overlap.houses.iter().position(|&member| member == house.index) else {
                continue;
            };
            let crossing = shape.houses()[overlap.houses[1 - side]].kind;
            let division = divisions.iter().position(|&(kind, _)| kind == crossing).unwrap_or_else(|| {
                divisions.push((crossing, Vec::new()));
                divisions.len() - 1
            });
            let members: Vec<Lit> =
                overlap.shared.iter().filter_map(|cell| variables.literal(cell.holding(value))).collect();
            if !members.is_empty() {
                let triad =
                    *self.0.entry((index, value)).or_insert_with(|| any_of_exclusive(formula, &members));
                divisions[division].1.push(triad);
            }
        }
        divisions.into_iter().map(|(_, triads)| triads).collect()
    }
}
