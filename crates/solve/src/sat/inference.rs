//! What follows from a puzzle's formula without search.

use std::sync::OnceLock;

use unica_model::puzzle::{Clock, Grid, Puzzle, Shape, Stop};
use varisat::{CnfFormula, Lit};

use super::propagation::{Clauses, Propagator};
use super::{Encoding, Variables};

/// How much is inferred. Each contains the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Unit propagation.
    Units,
    /// Failed literals among the x_i_j_k of clauses with two literals left. Those are few, and often fail.
    Pairs,
    /// Failed literals among all literals.
    Probing,
}

pub enum Inferred {
    Refuted,
    /// This is the only solution.
    Solved(Grid),
    /// This puzzle has the same solutions, with the givens and candidates that were inferred.
    Narrowed(Puzzle),
}

/// Runs unit propagation on the formulas of one encoding.
pub struct Inference {
    encoding: Encoding,
    most_clauses: usize,
    /// The rules of the classic grid are indexed once, and take each puzzle's givens as facts.
    classic: OnceLock<(Clauses, Variables)>,
}

impl Inference {
    pub fn new(encoding: Encoding) -> Inference {
        Inference { encoding, most_clauses: usize::MAX, classic: OnceLock::new() }
    }

    /// Has it stop with [`Stop::NodeLimit`] at a puzzle whose own formula has more clauses than this.
    pub fn up_to(self, most_clauses: usize) -> Inference {
        Inference { most_clauses, ..self }
    }

    pub fn infer(&self, puzzle: &Puzzle, strength: Strength, clock: &Clock) -> Result<Inferred, Stop> {
        self.with_root(puzzle, clock, |root, variables| {
            let Some(mut state) = root else { return Ok(Inferred::Refuted) };
            let is_placement = |own: &Lit| own.is_positive() && own.index() < variables.placements().len();
            let is_consistent = match strength {
                Strength::Units => true,
                Strength::Pairs => {
                    state.probe(|state| state.pairs().flatten().filter(is_placement).collect(), clock)?
                }
                Strength::Probing => {
                    state.probe(|state| (0..2 * state.variables()).map(Lit::from_code).collect(), clock)?
                }
            };
            Ok(if is_consistent { read_off(puzzle, &state, variables) } else { Inferred::Refuted })
        })
    }

    /// Hands `work` the puzzle's formula after unit propagation, or `None` if that refutes it.
    pub(super) fn with_root<T>(
        &self,
        puzzle: &Puzzle,
        clock: &Clock,
        work: impl FnOnce(Option<Propagator>, &Variables) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        clock.check()?;
        let mut formula = CnfFormula::new();
        if !puzzle.shape().is_classic() || puzzle.has_rules() {
            let variables = self.encoding.encode_while(puzzle, &mut formula, |formula| {
                if formula.len() > self.most_clauses { Err(Stop::NodeLimit) } else { clock.check() }
            })?;
            return work(Propagator::new(&Clauses::new(&formula), &[]), &variables);
        }
        let (clauses, variables) = self.classic.get_or_init(|| {
            let variables = self.encoding.encode(&Puzzle::empty(&Shape::classic()), &mut formula);
            (Clauses::new(&formula), variables)
        });
        let literal = |placement| variables.literal(placement);
        let mut facts = Vec::with_capacity(puzzle.shape().cell_count());
        facts.extend(puzzle.givens().placements().filter_map(literal));
        facts.extend(puzzle.forbidden().filter_map(literal).map(|literal| !literal));
        work(Propagator::new(clauses, &facts), variables)
    }
}

fn read_off(puzzle: &Puzzle, state: &Propagator, variables: &Variables) -> Inferred {
    let mut grid = puzzle.givens().clone();
    for placement in state.positive().filter_map(|literal| variables.placements().get(literal.index())) {
        // Some encodings have no clause against two values in a cell, though they have no such model.
        if grid[placement.cell].replace(placement.value).is_some_and(|other| other != placement.value) {
            return Inferred::Refuted;
        }
    }
    if grid.filled() == grid.contents().len() {
        // Auxiliary variables may still be open, so the clauses have not had the last word.
        return if puzzle.is_solved_by(&grid) { Inferred::Solved(grid) } else { Inferred::Refuted };
    }
    let mut narrowed = puzzle.with_givens(grid.clone());
    for cell in puzzle.shape().cells().filter(|&cell| grid[cell].is_none()) {
        let is_left =
            |value: &_| variables.literal(cell.holding(*value)).is_some_and(|own| state.is_open(own));
        narrowed.restrict(cell, puzzle.shape().values().iter().filter(is_left));
    }
    Inferred::Narrowed(narrowed)
}
