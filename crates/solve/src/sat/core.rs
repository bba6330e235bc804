//! Minimal cores: givens or rules that have no solution together, and have one if any is dropped.
//!
//! They are the assumptions of one incremental solver. Each in turn is dropped for good if the
//! others still have no solution.

use unica_model::puzzle::{Clock, Effort, Grid, Puzzle, Rule, Stop};
use varisat::{ExtendFormula, Lit};

use super::rules::RuleEncoder;
use super::{Backend, Encoding, Varisat};

/// A minimal core of the givens of a puzzle that has no solution, although none clash.
pub fn minimal_core(puzzle: &Puzzle, clock: &Clock) -> Result<Grid, Stop> {
    let empty = Grid::empty(puzzle.shape());
    let mut solver = Varisat::new(clock);
    let variables =
        Encoding::default()
            .encode_while(&puzzle.with_givens(empty.clone()), &mut solver, |_| clock.check())?;
    let givens: Vec<Lit> =
        puzzle.givens().placements().filter_map(|given| variables.literal(given)).collect();
    Ok(variables.decode(&empty, &minimal_part(&mut solver, clock, &givens)?))
}

/// A minimal core of the rules of a puzzle that has no solution, with all the givens kept.
pub fn minimal_rules(puzzle: &Puzzle, clock: &Clock) -> Result<Vec<Rule>, Stop> {
    let (rules, bare) = (puzzle.all_rules(), puzzle.with_only(Vec::new()));
    if rules.is_empty() {
        return Ok(rules);
    }
    let mut solver = Varisat::new(clock);
    let mut variables = Encoding::default().encode_while(&bare, &mut solver, |_| clock.check())?;
    let switches: Vec<Lit> = solver.new_lit_iter(rules.len()).collect();
    for (rule, &switch) in rules.iter().zip(&switches) {
        let mut encoder = RuleEncoder::new(&bare, &mut variables, &mut solver);
        encoder.switch = Some(switch);
        rule.constraints().iter().for_each(|constraint| encoder.encode(constraint));
        clock.check()?;
    }
    let core = minimal_part(&mut solver, clock, &switches)?;
    Ok(rules
        .into_iter()
        .zip(switches)
        .filter_map(|(rule, switch)| core.contains(&switch).then_some(rule))
        .collect())
}

fn minimal_part(solver: &mut Varisat, clock: &Clock, assumptions: &[Lit]) -> Result<Vec<Lit>, Stop> {
    let mut core = refuted_part(solver, clock, assumptions)?.unwrap_or_else(|| assumptions.to_vec());
    for dropped in assumptions.iter().rev() {
        let others: Vec<Lit> = core.iter().copied().filter(|other| other != dropped).collect();
        if others.len() < core.len()
            && let Some(smaller) = refuted_part(solver, clock, &others)?
        {
            core = smaller;
        }
    }
    Ok(core)
}

/// Returns a part of `assumptions` that has no model, or `None` if they have one together.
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
