//! Minimal cores: givens that have no solution together, and have one if any is dropped.
//!
//! One incremental solver holds the rules, and the givens are its assumptions. Each given in turn
//! is dropped for good if the others still have no solution.

use varisat::{Lit, Solver};

use super::Encoding;
use super::session::{solve, solver_that_obeys};
use crate::puzzle::{Clock, Grid, Puzzle, Stop};

/// A minimal core of a puzzle that has no solution, although no givens clash.
pub(crate) fn minimal_core(puzzle: &Puzzle, clock: &Clock) -> Result<Grid, Stop> {
    let empty = Grid::empty(puzzle.shape());
    let mut solver = solver_that_obeys(clock);
    let variables = Encoding::default().encode(&puzzle.with_givens(empty.clone()), &mut solver);
    let givens: Vec<Lit> =
        puzzle.givens().placements().filter_map(|given| variables.literal(given)).collect();
    let mut core = refuted_part(&mut solver, clock, &givens)?.unwrap_or_else(|| givens.clone());
    for given in givens.iter().rev() {
        let others: Vec<Lit> = core.iter().copied().filter(|other| other != given).collect();
        if others.len() < core.len()
            && let Some(smaller) = refuted_part(&mut solver, clock, &others)?
        {
            core = smaller;
        }
    }
    Ok(variables.decode(&empty, &core))
}

/// Some of `assumptions` that have no model, or `None` if they all have one.
fn refuted_part(solver: &mut Solver, clock: &Clock, assumptions: &[Lit]) -> Result<Option<Vec<Lit>>, Stop> {
    solver.assume(assumptions);
    if solve(solver, clock)? {
        return Ok(None);
    }
    // varisat's core can be satisfiable, so it is only a hint, to be solved again.
    let failed = solver.failed_core().unwrap_or_default();
    let hint: Vec<Lit> = assumptions.iter().copied().filter(|given| failed.contains(given)).collect();
    solver.assume(&hint);
    Ok(Some(if hint.len() == assumptions.len() || solve(solver, clock)? {
        assumptions.to_vec()
    } else {
        hint
    }))
}

#[cfg(test)]
mod tests {
    use varisat::ExtendFormula;

    use super::*;

    #[test]
    fn a_wrong_core_from_varisat_is_not_believed() {
        let literals = |numbers: &[isize]| numbers.iter().copied().map(Lit::from_dimacs).collect::<Vec<_>>();
        let mut solver = Solver::new();
        for (clause, assumptions) in [(&[-1][..], &[1][..]), (&[-4], &[])] {
            solver.add_clause(&literals(clause));
            solver.assume(&literals(assumptions));
            solver.solve().unwrap();
        }
        solver.add_clause(&literals(&[-2, 3]));
        let both = literals(&[2, -3]);
        assert_eq!(refuted_part(&mut solver, &Clock::default(), &both), Ok(Some(both)));
    }
}
