//! A puzzle as CNF for another SAT solver, and the way back from its model.

use unica_jobs::encode::Options;
use unica_jobs::exchange::Formula;
use unica_jobs::options::Options as _;

use crate::{Candidate, Grid, Puzzle, Refusal};

/// Writes the formulas of `unica encode`. The default is the full formula in the encoding `compact`.
///
/// ```
/// let puzzle = "1.....1..3.....2".parse()?;
/// let cnf = unica::Encoder::default().with_encoding("extended").encode(&puzzle)?;
/// assert!(cnf.clauses().contains(&vec![cnf.variable(1, 1, 1).unwrap()]));
///
/// // A SAT solver's model makes these variables true.
/// let solution = &unica::Checker::default().check(&puzzle).solutions[0];
/// let holds = |(_, it): &(i32, unica::Candidate)| solution[it.location.cell] == Some(it.value);
/// let model: Vec<i32> = cnf.variables().filter(holds).map(|(number, _)| number).collect();
/// assert_eq!(&cnf.decode(&model)?, solution);
/// assert!(matches!(cnf.decode(&model[1..]), Err(unica::Refusal::Rejected(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Encoder(Options);

/// A formula whose models are the solutions of a puzzle.
pub struct Cnf {
    formula: Formula,
    puzzle: Puzzle,
}

impl Default for Encoder {
    fn default() -> Encoder {
        Encoder(Options::defaults())
    }
}

impl Encoder {
    /// Sets the encoding by its name, or by the path of a recipe.
    pub fn with_encoding(mut self, name: impl Into<std::path::PathBuf>) -> Encoder {
        self.0.recipe.encoding = name.into();
        self
    }

    /// Simplifies the formula by the givens, and renumbers the variables that remain.
    pub fn reduced(self) -> Encoder {
        Encoder(Options { reduce: true, ..self.0 })
    }

    /// Adds the clause that excludes this solution.
    pub fn blocking(mut self, solution: &Grid) -> Encoder {
        self.0.block.push(solution.to_string());
        self
    }

    /// Gives the formula of one puzzle.
    pub fn encode(&self, puzzle: &Puzzle) -> Result<Cnf, Refusal> {
        Ok(Cnf { formula: self.0.formula(puzzle, &self.0.encoding()?)?, puzzle: puzzle.clone() })
    }
}

impl Cnf {
    /// Gives the clauses as lists of DIMACS literals, without the closing 0.
    pub fn clauses(&self) -> Vec<Vec<i32>> {
        self.formula.numbers()
    }

    /// Gives each x_i_j_k with its number. The variables with higher numbers are auxiliary.
    pub fn variables(&self) -> impl Iterator<Item = (i32, Candidate)> {
        (1..).zip(
            self.formula.variables.placements().iter().map(|&one| Candidate::of(one, self.puzzle.shape())),
        )
    }

    /// Gives the number of x_i_j_k, where all three count from 1. A reduced formula lacks what the givens settle.
    pub fn variable(&self, row: usize, column: usize, value: u8) -> Option<i32> {
        let cell = self.puzzle.shape().cell_at(row.checked_sub(1)?, column.checked_sub(1)?)?;
        Some(self.formula.variables.literal(cell.holding(crate::Value::new(value)?))?.to_dimacs() as i32)
    }

    /// Gives the solution that a model stands for, once it has been checked against the rules. The false
    /// literals may be left out.
    pub fn decode(&self, model: &[i32]) -> Result<Grid, Refusal> {
        self.formula.decode(model)
    }

    /// Gives the text that `unica encode` writes.
    pub fn to_dimacs(&self) -> String {
        String::from_utf8_lossy(&self.formula.dimacs()).into_owned()
    }
}
