//! Minimal cores: givens that have no solution together, and have one if any is dropped.
//!
//! One incremental solver holds the rules, and the givens are its assumptions. Each given in turn
//! is dropped for good if the others still have no solution.

use varisat::Lit;

use super::{Backend, Encoding, Varisat};
use crate::puzzle::{Clock, Effort, Grid, Puzzle, Stop};

/// A minimal core of a puzzle that has no solution, although no givens clash.
pub(crate) fn minimal_core(puzzle: &Puzzle, clock: &Clock) -> Result<Grid, Stop> {
    let empty = Grid::empty(puzzle.shape());
    let mut solver = Varisat::new(clock);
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
fn refuted_part(solver: &mut Varisat, clock: &Clock, assumptions: &[Lit]) -> Result<Option<Vec<Lit>>, Stop> {
    let effort = &mut Effort::within(clock.clone());
    if solver.solve(assumptions, effort)?.is_some() {
        return Ok(None);
    }
    // varisat's core can be satisfiable, so it is only a hint, to be solved again.
    let failed = solver.hint_of_a_core();
    let hint: Vec<Lit> = assumptions.iter().copied().filter(|given| failed.contains(given)).collect();
    Ok(Some(if hint.len() == assumptions.len() || solver.solve(&hint, effort)?.is_some() {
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
        let mut solver = Varisat::new(&Clock::default());
        for (clause, assumptions) in [(&[-1][..], &[1][..]), (&[-4], &[])] {
            solver.add_clause(&literals(clause));
            solver.solve(&literals(assumptions), &mut Effort::default()).unwrap();
        }
        solver.add_clause(&literals(&[-2, 3]));
        let both = literals(&[2, -3]);
        assert_eq!(refuted_part(&mut solver, &Clock::default(), &both), Ok(Some(both)));
    }
}
