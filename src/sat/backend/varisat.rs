//! varisat. It cannot be interrupted, but it stops when writing its proof fails. Producing that
//! proof takes time, so it is asked for only when the clock can run out.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use varisat::{ExtendFormula, Lit, ProofFormat, Solver, Var};

use super::Backend;
use crate::puzzle::{Clock, Effort, Stop};

pub(crate) struct Varisat {
    solver: Solver<'static>,
    /// That of the present call.
    clock: Rc<RefCell<Clock>>,
}

impl Varisat {
    /// A later clock is obeyed only if this one can run out.
    pub fn new(first: &Clock) -> Varisat {
        let (mut solver, clock) = (Solver::new(), Rc::default());
        if first.can_run_out() {
            // Its DRAT output panics in incremental use.
            solver.write_proof(Alarm { clock: Rc::clone(&clock), proof: io::sink() }, ProofFormat::Varisat);
        }
        Varisat { solver, clock }
    }

    /// After a call that found no model: some of its assumptions, which may well have one.
    pub fn hint_of_a_core(&self) -> &[Lit] {
        self.solver.failed_core().unwrap_or_default()
    }
}

impl ExtendFormula for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.solver.add_clause(clause);
    }

    fn new_var(&mut self) -> Var {
        self.solver.new_var()
    }
}

impl Backend for Varisat {
    fn solve(&mut self, assumptions: &[Lit], effort: &mut Effort) -> Result<Option<Vec<Lit>>, Stop> {
        effort.clock.check()?;
        self.clock.replace(effort.clock.clone());
        self.solver.assume(assumptions);
        let solved = self.solver.solve();
        // Adding a clause writes to the proof as well, and must not fail by an old clock.
        self.clock.take();
        solved.map(|_| self.solver.model()).map_err(|_| effort.clock.check().err().unwrap_or(Stop::Cancelled))
    }
}

/// Passes a proof on until the clock runs out, and fails from then on.
pub(in super::super) struct Alarm<W> {
    pub clock: Rc<RefCell<Clock>>,
    pub proof: W,
}

impl<W: Write> Write for Alarm<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.clock.borrow().check().map_err(io::Error::other)?;
        self.proof.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.proof.flush()
    }
}
