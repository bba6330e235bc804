//! Any solver that reads DIMACS. It is started anew for each call, and its model is checked.

use unica_model::puzzle::{Effort, Stop};
use varisat::{CnfFormula, ExtendFormula, Lit, Var};

use super::Backend;
use crate::program::Program;
use crate::sat::dimacs::{self, SolverAnswer, read_answer};

pub struct Outside {
    program: Program,
    formula: CnfFormula,
}

impl Outside {
    pub fn new(program: Program) -> Outside {
        Outside { program, formula: CnfFormula::new() }
    }
}

impl ExtendFormula for Outside {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.formula.add_clause(clause);
    }

    fn new_var(&mut self) -> Var {
        self.formula.new_var()
    }
}

impl Backend for Outside {
    fn solve(&mut self, assumptions: &[Lit], effort: &mut Effort) -> Result<Option<Vec<Lit>>, Stop> {
        let mut formula = CnfFormula::from(self.formula.iter().chain(assumptions.chunks(1)));
        // Some solvers print no model for a formula without variables.
        formula.set_var_count(self.formula.var_count().max(1));
        let finished = self.program.run(&dimacs::text(&[], &formula), &[], effort)?;
        let name = self.program.name();
        match read_answer(&String::from_utf8_lossy(&finished.output)) {
            Ok(SolverAnswer::Satisfiable(true_numbers)) => {
                let mut values = vec![false; formula.var_count()];
                true_numbers
                    .iter()
                    .filter(|&&number| number <= formula.var_count())
                    .for_each(|number| values[number - 1] = true);
                let is_model = formula.iter().all(|clause| {
                    clause.iter().any(|literal| values[literal.index()] == literal.is_positive())
                });
                let model = values.iter().enumerate().map(|(index, &value)| Lit::from_index(index, value));
                if is_model { Ok(Some(model.collect())) } else { Err(Stop::Faulty) }
            }
            Ok(SolverAnswer::Unsatisfiable) if matches!(finished.status.code(), Some(0 | 20)) => Ok(None),
            Ok(_) => Err(effort.fail(format!("{name} gave up ({})", finished.status))),
            Err(error) => Err(effort.fail(
                format!("{name} gave no answer ({}; {error}) {}", finished.status, finished.complaint)
                    .trim_end(),
            )),
        }
    }
}
