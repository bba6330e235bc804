//! varisat. It cannot be interrupted, but it stops when writing its proof fails. Producing that
//! proof takes time, so it is asked for only when the clock can run out.
//!
//! It tries a variable as false first, and "this cell holds k" tells far more than its negation. So
//! it gets every literal negated.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use unica_model::puzzle::{Clock, Effort, Stop};
use varisat::config::SolverConfigUpdate;
use varisat::{ExtendFormula, Lit, ProofFormat, Solver, Var};

use super::Backend;

/// varisat's default of 128 throws away work on puzzles that are nearly done.
const CONFLICTS_BEFORE_A_RESTART: u64 = 512;

pub struct Varisat {
    solver: Solver<'static>,
    /// The clock of the call that is under way.
    clock: Rc<RefCell<Clock>>,
    negated: Vec<Lit>,
}

impl Varisat {
    /// Makes a solver, which obeys the clocks of later calls only if `first` can run out.
    pub fn new(first: &Clock) -> Varisat {
        let (mut solver, clock) = (Solver::new(), Rc::default());
        let mut config = SolverConfigUpdate::new();
        config.luby_restart_interval_scale = Some(CONFLICTS_BEFORE_A_RESTART);
        solver.config(&config).expect("any interval above 0 is valid");
        if first.can_run_out() {
            // The proof is in varisat's own format, since its DRAT output panics in incremental use.
            solver.write_proof(Alarm { clock: Rc::clone(&clock), proof: io::sink() }, ProofFormat::Varisat);
        }
        Varisat { solver, clock, negated: Vec::new() }
    }

    /// Returns some of the assumptions of the last call, which must have found no model. They are only a
    /// hint, since they may well have a model.
    pub fn hint_of_a_core(&self) -> Vec<Lit> {
        negations(self.solver.failed_core().unwrap_or_default()).collect()
    }
}

fn negations(literals: &[Lit]) -> impl Iterator<Item = Lit> {
    literals.iter().map(|&literal| !literal)
}

impl ExtendFormula for Varisat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.negated.clear();
        self.negated.extend(negations(clause));
        self.solver.add_clause(&self.negated);
    }

    fn new_var(&mut self) -> Var {
        self.solver.new_var()
    }
}

impl Backend for Varisat {
    fn solve(&mut self, assumptions: &[Lit], effort: &mut Effort) -> Result<Option<Vec<Lit>>, Stop> {
        effort.clock.check()?;
        self.clock.replace(effort.clock.clone());
        self.solver.assume(&negations(assumptions).collect::<Vec<_>>());
        let solved = self.solver.solve();
        // Adding a clause writes to the proof as well, and must not fail by an old clock.
        self.clock.take();
        solved
            .map(|_| self.solver.model().map(|model| negations(&model).collect()))
            .map_err(|_| effort.clock.check().err().unwrap_or(Stop::Cancelled))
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
