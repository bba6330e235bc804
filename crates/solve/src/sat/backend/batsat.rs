//! batsat, a port of MiniSat. Unlike varisat, it tells its conflicts and decisions.

use batsat::{Callbacks, Solver, SolverInterface, SolverOpts, lbool};
use unica_model::puzzle::{Clock, Counter, Effort, Stop};
use varisat::{ExtendFormula, Lit, Var};

use super::Backend;

pub struct Batsat {
    solver: Solver<Watch>,
    clause: Vec<batsat::Lit>,
}

struct Watch(Clock);

impl Callbacks for Watch {
    fn stop(&self) -> bool {
        self.0.check().is_err()
    }
}

impl Default for Batsat {
    fn default() -> Batsat {
        Batsat { solver: Solver::new(SolverOpts::default(), Watch(Clock::default())), clause: Vec::new() }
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
        let before = (self.solver.num_conflicts(), self.solver.num_decisions());
        let outcome = self.solver.solve_limited(&self.clause);
        *effort.of(Counter::Conflicts) += self.solver.num_conflicts() - before.0;
        *effort.of(Counter::Decisions) += self.solver.num_decisions() - before.1;
        if outcome == lbool::UNDEF {
            return Err(effort.clock.check().err().unwrap_or(Stop::Cancelled));
        }
        let values = self.solver.get_model().iter().enumerate();
        Ok((outcome == lbool::TRUE)
            .then(|| values.map(|(index, &value)| Lit::from_index(index, value == lbool::TRUE)).collect()))
    }
}
