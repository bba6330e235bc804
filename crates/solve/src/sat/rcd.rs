//! The numbering of SAT courses, in which x_i_j_k is variable 100i + 10j + k: from 111 to 999.
//!
//! The digits of a number are its row, its column and its value, so grids end at 9x9. The numbers in
//! between stand for nothing, and a solver may give them any truth value.

use std::collections::BTreeSet;

use unica_model::puzzle::{Layout, Placement, Shape};
use varisat::{CnfFormula, ExtendFormula, Lit};

use super::Variables;

/// Auxiliary variables are numbered from here.
const FIRST_AUXILIARY: usize = 1000;

/// A shape whose cells or values one digit cannot name.
#[derive(Debug, thiserror::Error)]
#[error(
    "the numbering rcd has one digit each for the row, the column and the value, so it takes one grid of up to 9x9; this shape is {0}"
)]
pub struct Unfit(String);

/// Why the variables of a formula are not those of a grid in this numbering.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mismatch {
    #[error("it has no variable from 111 to 999")]
    NoVariable,
    #[error("variable {0} is no row, column and digit")]
    Stray(usize),
    #[error("no clause has variable {number}, as the rules of a {size}x{size} grid would")]
    Missing { number: usize, size: usize },
}

/// The numbering for one shape.
pub struct Rcd<'a>(&'a Shape);

impl Rcd<'_> {
    pub fn new(shape: &Shape) -> Result<Rcd<'_>, Unfit> {
        if shape.plan().layout != Layout::Square || shape.size() > 9 {
            return Err(Unfit(shape.to_string()));
        }
        Ok(Rcd(shape))
    }

    pub fn number(&self, Placement { cell, value }: Placement) -> usize {
        let (row, column) = self.0.position(cell);
        100 * (row + 1) + 10 * (column + 1) + usize::from(value.number())
    }

    /// Converts `formula` from the numbering of `variables` to this one.
    pub fn renumber(&self, formula: &CnfFormula, variables: &Variables) -> CnfFormula {
        let placements = variables.placements();
        let renumbered = |literal: &Lit| {
            let number = match placements.get(literal.index()) {
                Some(&placement) => self.number(placement),
                None => FIRST_AUXILIARY + literal.index() - placements.len(),
            };
            Lit::from_index(number - 1, literal.is_positive())
        };
        let mut result = CnfFormula::new();
        for clause in formula.iter() {
            result.add_clause(&Vec::from_iter(clause.iter().map(renumbered)));
        }
        result
    }
}

/// The size of the grid whose variables are exactly those of `numbers` that are below 1000.
///
/// Any dense numbering has variable 1, so none passes for this one.
pub fn size_of_grid(numbers: impl Iterator<Item = usize>) -> Result<usize, Mismatch> {
    let numbers: BTreeSet<usize> = numbers.filter(|&number| number < FIRST_AUXILIARY).collect();
    let mut size = 0;
    for &number in &numbers {
        for digit in [number / 100, number / 10 % 10, number % 10] {
            if digit == 0 {
                return Err(Mismatch::Stray(number));
            }
            size = size.max(digit);
        }
    }
    if size == 0 {
        return Err(Mismatch::NoVariable);
    }
    for (row, column, value) in itertools::iproduct!(1..=size, 1..=size, 1..=size) {
        let number = 100 * row + 10 * column + value;
        if !numbers.contains(&number) {
            return Err(Mismatch::Missing { number, size });
        }
    }
    Ok(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_all_the_variables_of_a_grid_give_its_size() {
        let shape = Shape::with_boxes("2x3".parse().unwrap());
        let rcd = Rcd::new(&shape).unwrap();
        let numbers = || shape.placements().map(|placement| rcd.number(placement));
        assert_eq!(rcd.number(shape.placement_named("r3c5=2").unwrap()), 352);
        assert_eq!(size_of_grid(numbers().chain([1000])), Ok(6));
        assert_eq!(size_of_grid(numbers().skip(1)), Err(Mismatch::Missing { number: 111, size: 6 }));
        assert_eq!(size_of_grid(numbers().chain([670])), Err(Mismatch::Stray(670)));
        assert_eq!(size_of_grid(1..=729), Err(Mismatch::Stray(1)));
        assert_eq!(size_of_grid(1000..2000), Err(Mismatch::NoVariable));
    }
}
