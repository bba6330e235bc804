//! The numbering of the x_i_j_k.

use unica_model::puzzle::{Equation, Grid, PerCell, Placement, Puzzle, Value, Values};
use varisat::{Lit, Var};

use super::Diagram;

/// Which placements have a variable, numbered densely by cell and then by value.
///
/// In the full numbering every placement has one, so x_i_j_k is DIMACS number (i-1)n² + (j-1)n + k.
/// The reduced numbering leaves out all that the givens settle directly.
pub struct Variables {
    /// The literal of each cell and value, if that placement has a variable.
    literals: PerCell<[Option<Lit>; Value::MAX]>,
    placements: Vec<Placement>,
    /// The meanings of the variables that the rules added, which are the last of the formula.
    pub meanings: Vec<Meaning>,
}

/// The condition under which some auxiliary variables are true. Every solution gives them these values.
pub enum Meaning {
    Any(Vec<Lit>),
    All(Vec<Lit>),
    /// The branch with this number holds. Those of one constraint are numbered together, before any within them.
    Branch(usize),
    /// There is a variable for each node but the root, which is true if the cells' values lead to that node.
    Diagram(Diagram),
    /// There is no variable. The formula states the sum of these equations.
    Implied(Vec<Equation>),
}

impl Variables {
    pub fn full(puzzle: &Puzzle) -> Variables {
        Variables::numbering(puzzle, PerCell::new(puzzle.shape(), |_| puzzle.shape().values()))
    }

    pub fn reduced(puzzle: &Puzzle) -> Variables {
        let mut open = PerCell::new(puzzle.shape(), |cell| puzzle.allowed(cell));
        for given in puzzle.givens().placements() {
            open[given.cell] = Values::NONE;
            for &peer in puzzle.shape().peers(given.cell) {
                open[peer] = open[peer] - Values::only(given.value);
            }
        }
        Variables::numbering(puzzle, open)
    }

    fn numbering(puzzle: &Puzzle, values: PerCell<Values>) -> Variables {
        let mut placements = Vec::new();
        let literals = PerCell::new(puzzle.shape(), |cell| {
            let mut literals = [None; Value::MAX];
            for value in values[cell].iter() {
                literals[value.index()] = Some(Var::from_index(placements.len()).positive());
                placements.push(cell.holding(value));
            }
            literals
        });
        Variables { literals, placements, meanings: Vec::new() }
    }

    /// The placements that have variables, in the variables' order.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// The literal that asserts `placement`, if it has a variable.
    pub fn literal(&self, Placement { cell, value }: Placement) -> Option<Lit> {
        self.literals[cell][value.index()]
    }

    /// The givens, completed by the placements that `model` makes true.
    pub fn decode(&self, givens: &Grid, model: &[Lit]) -> Grid {
        let mut grid = givens.clone();
        let true_literals = model.iter().filter(|literal| literal.is_positive());
        for placement in true_literals.filter_map(|literal| self.placements.get(literal.index())) {
            grid[placement.cell] = Some(placement.value);
        }
        grid
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_full_numbering_is_the_documented_one() {
        let puzzle: Puzzle = ".".repeat(81).parse().unwrap();
        let x_3_5_7 = puzzle.shape().cell_named("r3c5").unwrap().holding(Value::new(7).unwrap());
        assert_eq!(Variables::full(&puzzle).literal(x_3_5_7).unwrap().to_dimacs(), 2 * 81 + 4 * 9 + 7);
    }

    #[test]
    fn a_given_takes_away_its_cell_and_one_value_of_each_peer() {
        let puzzle: Puzzle = format!("{:.<81}", 5).parse().unwrap();
        let variables = Variables::reduced(&puzzle);
        assert_eq!(variables.placements().len(), 729 - 9 - 20);
        for (index, &placement) in variables.placements().iter().enumerate() {
            assert_eq!(variables.literal(placement).unwrap().index(), index);
        }
    }
}
