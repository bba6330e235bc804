//! A puzzle's formula.

use pyo3::prelude::*;
use unica_jobs::encode;
use unica_jobs::exchange::Formula;
use unica_jobs::options::Options;
use unica_model::puzzle::{Placement, Puzzle};

use crate::errors::raised;
use crate::jobs::Given;
use crate::puzzles::Puzzles;

#[pyclass(frozen)]
pub struct Cnf(Formula, Puzzle);

#[pymethods]
impl Cnf {
    /// Encodes the first puzzle.
    #[new]
    fn new(py: Python, puzzles: &Puzzles, options: Given) -> PyResult<Cnf> {
        let options: encode::Options =
            options.checked(&encode::Options::declarations())?.read().map_err(raised)?;
        let puzzle = puzzles.first()?;
        let formula = py.detach(|| options.formula(&puzzle, &options.encoding()?)).map_err(raised)?;
        Ok(Cnf(formula, puzzle))
    }

    fn clauses(&self) -> Vec<Vec<i32>> {
        self.0.numbers()
    }

    /// Gives the row, the column and the value of each variable, in the order of their numbers.
    fn variables(&self) -> Vec<(usize, usize, u8)> {
        let triple = |&Placement { cell, value }: &Placement| {
            let (row, column) = self.1.shape().position(cell);
            (row + 1, column + 1, value.number())
        };
        self.0.variables.placements().iter().map(triple).collect()
    }

    fn decode(&self, model: Vec<i32>) -> PyResult<String> {
        Ok(self.1.shape().line(&self.0.decode(&model).map_err(raised)?))
    }

    fn dimacs(&self) -> String {
        String::from_utf8_lossy(&self.0.dimacs()).into_owned()
    }
}
