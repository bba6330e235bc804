//! One puzzle in one incremental varisat solver.

use std::io::{self, Write};

use varisat::{ExtendFormula, ProofFormat, Solver};

use super::{Encoding, Variables, blocking_clause, short_blocking_clause};
use crate::puzzle::{Clock, Grid, Puzzle, Stop};

/// Finds a puzzle's solutions one by one: each model is blocked, and the same solver goes on.
pub(crate) struct Session<'a> {
    puzzle: &'a Puzzle,
    clock: &'a Clock,
    solver: Solver<'a>,
    variables: Variables,
    found: u64,
}

impl<'a> Session<'a> {
    pub fn new(puzzle: &'a Puzzle, encoding: &Encoding, clock: &'a Clock) -> Session<'a> {
        let mut solver = solver_that_obeys(clock);
        let variables = encoding.encode(puzzle, &mut solver);
        Session { puzzle, clock, solver, variables, found: 0 }
    }

    /// A solution not given before, or `None` when there are no more.
    pub fn next_solution(&mut self) -> Result<Option<Grid>, Stop> {
        solve(&mut self.solver, self.clock)?;
        let Some(model) = self.solver.model() else {
            return Ok(None);
        };
        let solution = self.variables.decode(self.puzzle.givens(), &model);
        // The first clause is the plain one, so that "unique" rests on the SAT solver alone.
        let block = if self.found == 0 { blocking_clause } else { short_blocking_clause };
        self.solver.add_clause(&block(self.puzzle, &self.variables, &solution));
        self.found += 1;
        Ok(Some(solution))
    }
}

/// A solver that gives up when `clock` runs out.
///
/// varisat cannot be interrupted, but it stops when writing its proof fails. Producing that proof
/// takes time, so it is asked for only when the clock can run out.
pub(super) fn solver_that_obeys(clock: &Clock) -> Solver<'_> {
    let mut solver = Solver::new();
    if clock.can_run_out() {
        // Its DRAT output panics in incremental use.
        solver.write_proof(Alarm { clock, proof: io::sink() }, ProofFormat::Varisat);
    }
    solver
}

/// Whether the formula is satisfiable. A solver that was stopped panics if it is called again;
/// the first check prevents that, since a clock that has run out stays so.
pub(super) fn solve(solver: &mut Solver, clock: &Clock) -> Result<bool, Stop> {
    clock.check()?;
    solver.solve().map_err(|_| clock.check().err().unwrap_or(Stop::Cancelled))
}

/// Passes a proof on until the clock runs out, and fails from then on.
pub(super) struct Alarm<'a, W> {
    pub clock: &'a Clock,
    pub proof: W,
}

impl<W: Write> Write for Alarm<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.clock.check().map_err(io::Error::other)?;
        self.proof.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.proof.flush()
    }
}
