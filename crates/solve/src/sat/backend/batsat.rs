//! batsat, a port of MiniSat. Unlike varisat, it tells its conflicts, decisions and propagations.

use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};
use itertools::izip;
use unica_model::puzzle::{Clock, Effort, Stop};
use varisat::{ExtendFormula, Lit, Var};

use super::{Backend, COUNTERS};

pub struct Batsat {
    solver: Solver<Watch>,
    clause: Vec<batsat::Lit>,
    /// The values of [`COUNTERS`] at the end of the last call. Adding a unit clause propagates too.
    counted: [u64; 3],
}

struct Watch(Clock);

impl Callbacks for Watch {
    fn stop(&self) -> bool {
        self.0.check().is_err()
    }
}

impl Default for Batsat {
    fn default() -> Batsat {
        Batsat {
            solver: Solver::new(SolverOpts::default(), Watch(Clock::default())),
            clause: Vec::new(),
            counted: [0; 3],
        }
    }
}

impl Batsat {
    fn translate(&mut self, literals: &[Lit]) {
        self.clause.clear();
        let own = |literal: &Lit| {
            batsat::Lit::new(self.solver.var_of_int(literal.index() as u32), literal.is_positive())
        };
        self.clause.extend(literals.iter().map(own));
    }
}

impl ExtendFormula for Batsat {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.translate(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    fn new_var(&mut self) -> Var {
        Var::from_index(self.solver.new_var_default().idx() as usize)
    }
}

impl Backend for Batsat {
    fn solve(&mut self, assumptions: &[Lit], effort: &mut Effort) -> Result<Option<Vec<Lit>>, Stop> {
        effort.clock.check()?;
        self.translate(assumptions);
        *self.solver.cb_mut() = Watch(effort.clock.clone());
        let outcome = self.solver.solve_limited(&self.clause);
        let counted =
            [self.solver.num_conflicts(), self.solver.num_decisions(), self.solver.num_propagations()];
        for (counter, now, before) in izip!(COUNTERS, counted, self.counted) {
            *effort.of(counter) += now - before;
        }
        self.counted = counted;
        if outcome == lbool::UNDEF {
            return Err(effort.clock.check().err().unwrap_or(Stop::Cancelled));
        }
        let values = self.solver.get_model().iter().enumerate();
        Ok((outcome == lbool::TRUE)
            .then(|| values.map(|(index, &value)| Lit::from_index(index, value == lbool::TRUE)).collect()))
    }
}
