//! The backbone of a puzzle: its empty cells that hold the same value in every solution.
//!
//! One incremental solver is asked, for each placement of a first solution, for a solution without it. Such a
//! solution also acquits every other cell in which it differs.

use unica_model::puzzle::{Clock, Effort, Puzzle, Stop};
use varisat::{ExtendFormula, Lit};

use super::{Backend, Batsat, Encoding};

/// Bounds on the number of forced cells. They are equal unless the clock ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Backbone {
    pub at_least: usize,
    pub at_most: usize,
}

impl Backbone {
    /// Gives `None` if the puzzle has no solution.
    pub fn of(puzzle: &Puzzle, clock: &Clock) -> Option<Backbone> {
        let empty_cells = puzzle.shape().cell_count() - puzzle.givens().filled();
        let mut bounds = Backbone { at_least: 0, at_most: empty_cells };
        match bounds.narrow(puzzle, &mut Effort::within(clock.clone())) {
            Ok(false) => None,
            Ok(true) | Err(_) => Some(bounds),
        }
    }

    /// Says whether there is a solution. The bounds hold whenever it stops.
    fn narrow(&mut self, puzzle: &Puzzle, effort: &mut Effort) -> Result<bool, Stop> {
        let (mut solver, encoding) = (Batsat::default(), Encoding { reduce: true, ..Encoding::default() });
        let variables = encoding.encode_while(puzzle, &mut solver, |_| effort.clock.check())?;
        let Some(first) = solver.solve(&[], effort)? else { return Ok(false) };
        // In a reduced formula only the empty cells have variables.
        let is_placement =
            |literal: &Lit| literal.is_positive() && literal.index() < variables.placements().len();
        let mut open: Vec<Lit> = first.into_iter().filter(is_placement).collect();
        while let Some(literal) = open.pop() {
            match solver.solve(&[!literal], effort)? {
                Some(model) => open.retain(|&other| model[other.index()] == other),
                None => {
                    solver.add_clause(&[literal]);
                    self.at_least += 1;
                }
            }
            self.at_most = self.at_least + open.len();
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use itertools::Itertools;
    use unica_model::puzzle::Budget;
    use unica_model::testing::*;

    use super::*;

    #[test]
    fn the_forced_cells_are_those_on_which_all_solutions_agree() {
        let rng = &mut seeded(1);
        let mut sizes = Vec::new();
        for _ in 0..60 {
            let puzzle = random_puzzle(rng, "2x3", 0.35);
            let solutions = reference_solutions(&puzzle, usize::MAX);
            let empty = puzzle.shape().cells().filter(|&cell| puzzle.givens()[cell].is_none());
            let forced =
                empty.filter(|&cell| solutions.iter().map(|solution| solution[cell]).all_equal()).count();
            let expected = (!solutions.is_empty()).then_some(Backbone { at_least: forced, at_most: forced });
            assert_eq!(Backbone::of(&puzzle, &Clock::default()), expected, "{puzzle}");
            sizes.push(forced);
        }
        assert!(sizes.iter().unique().count() > 10);
    }

    #[test]
    fn without_a_solution_there_is_none_and_without_time_only_bounds() {
        assert_eq!(Backbone::of(&"12....3.......4.".parse().unwrap(), &Clock::default()), None);
        let clock = Budget::default().with_timeout(Duration::ZERO).start();
        let bounds = Backbone::of(&"1.....1..3.....2".parse().unwrap(), &clock);
        assert_eq!(bounds, Some(Backbone { at_least: 0, at_most: 12 }));
    }
}
