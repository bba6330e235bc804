//! The dead ends at which the rules refute a grid.

use unica_model::puzzle::{Cell, House, Placement, Shape, Value};

use super::Candidates;

#[derive(Clone, Copy, Debug)]
pub enum Contradiction<'a> {
    NoCandidate(Cell),
    NoPlace(Value, &'a House),
}

impl<'a> Contradiction<'a> {
    pub fn all(candidates: &Candidates<'a>) -> impl Iterator<Item = Contradiction<'a>> {
        let shape = candidates.shape();
        let empty_cells = shape.cells().filter(|&cell| candidates.of(cell).is_empty());
        let without_place = shape.houses().iter().flat_map(|house| {
            let missing = shape.values() - candidates.among(&house.cells);
            missing.iter().map(move |value| Contradiction::NoPlace(value, house))
        });
        empty_cells.map(Contradiction::NoCandidate).chain(without_place)
    }

    /// Returns the candidates that must all be gone for the contradiction to hold.
    pub fn premises(self, shape: &Shape) -> Vec<Placement> {
        match self {
            Contradiction::NoCandidate(cell) => {
                shape.values().iter().map(|value| cell.holding(value)).collect()
            }
            Contradiction::NoPlace(value, house) => {
                house.cells.iter().map(|cell| cell.holding(value)).collect()
            }
        }
    }

    pub fn describe(self, shape: &Shape) -> String {
        match self {
            Contradiction::NoCandidate(cell) => format!("no value is left for {}", shape.cell_name(cell)),
            Contradiction::NoPlace(value, house) => format!("no place is left for {value} in {house}"),
        }
    }
}
