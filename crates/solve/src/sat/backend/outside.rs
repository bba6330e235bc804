//! Any solver that reads DIMACS. It is started anew for each call, and its model is checked.

use std::time::Instant;

use unica_model::puzzle::{Counter, Effort, Stop};
use varisat::{CnfFormula, ExtendFormula, Lit, Var};

use super::{Backend, COUNTERS};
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
        let started = Instant::now();
        let mut formula = CnfFormula::from(self.formula.iter().chain(assumptions.chunks(1)));
        // Some solvers print no model for a formula without variables.
        formula.set_var_count(self.formula.var_count().max(1));
        let text = dimacs::text(&[], &formula);
        effort.add_encoding_time(started.elapsed());
        let finished = self.program.run(&text, &[], effort)?;
        let printed = String::from_utf8_lossy(&finished.printed);
        for counter in COUNTERS {
            if let Some(count) = statistic(&printed, Counter::NAMES[counter as usize]) {
                let total = effort.of(counter);
                *total = total.saturating_add(count);
            }
        }
        let name = self.program.name();
        match read_answer(&String::from_utf8_lossy(finished.output())) {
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

/// Finds the last line of the form `c conflicts: 52`, in which MiniSat leaves out the `c`. CryptoMiniSat cuts a
/// large number down to thousands or millions, as in `38K`.
fn statistic(printed: &str, name: &str) -> Option<u64> {
    printed.lines().rev().find_map(|line| {
        let (key, rest) = line.strip_prefix("c ").unwrap_or(line).split_once(':')?;
        if key.trim() != name {
            return None;
        }
        let number = rest.split_whitespace().next()?;
        number.replace('K', "000").replace('M', "000000").parse().ok()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_statistic_is_read_in_the_form_of_each_solver() {
        let printed = "c conflicts:   52   33700.58 per second\ndecisions   : 24   (0.00 % random)\n\
            c propagations : 7\nc propagations   : 38K   (2854K props/s)\nc decisions/conflicts : 2\nc restarts: 1.5";
        let read = ["conflicts", "decisions", "propagations", "restarts", "fixed"]
            .map(|name| statistic(printed, name));
        assert_eq!(read, [Some(52), Some(24), Some(38_000), None, None]);
    }
}
