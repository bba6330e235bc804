//! Finding a puzzle's solutions one by one: each model is blocked, and the same solver goes on.

use unica_model::puzzle::{Clock, Counter, Effort, Grid, Puzzle, Shape, Stop};
use varisat::{ExtendFormula, Lit, Var};

use super::{Backend, Encoding, Variables, blocking_clause, short_blocking_clause};

/// A solver that holds the formula of one puzzle, or the rules of a shape for puzzle after puzzle.
pub struct Session<B> {
    solver: Counting<B>,
    variables: Variables,
    /// The givens of the present puzzle, if they are not in the formula.
    assumptions: Vec<Lit>,
    /// A literal that is assumed for the present puzzle only, and so switches its blocking clauses on.
    selector: Option<Lit>,
    found: u64,
}

impl<B: Backend> Session<B> {
    pub fn new(solver: B, puzzle: &Puzzle, encoding: &Encoding, clock: &Clock) -> Result<Session<B>, Stop> {
        let mut solver = Counting { solver, variables: 0, clauses: 0 };
        let variables = encoding.encode_while(puzzle, &mut solver, |_| clock.check())?;
        Ok(Session { solver, variables, assumptions: Vec::new(), selector: None, found: 0 })
    }

    /// A session that takes its puzzles through [`Self::assume`]. It serves many, so no one's clock stops its encoding.
    pub fn for_shape(solver: B, shape: &Shape, encoding: &Encoding) -> Session<B> {
        let mut solver = Counting { solver, variables: 0, clauses: 0 };
        let variables = encoding.encode(&Puzzle::empty(shape), &mut solver);
        Session { solver, variables, assumptions: Vec::new(), selector: None, found: 0 }
    }

    pub fn assume(&mut self, puzzle: &Puzzle) {
        let selector = self.solver.new_lit();
        if let Some(earlier) = self.selector.replace(selector) {
            self.solver.add_clause(&[!earlier]);
        }
        let literal = |placement| self.variables.literal(placement);
        let denied = puzzle.forbidden().filter_map(literal).map(|literal| !literal);
        self.assumptions =
            puzzle.givens().placements().filter_map(literal).chain(denied).chain([selector]).collect();
        self.found = 0;
    }

    /// A solution not given before, or `None` when there are no more.
    pub fn next_solution(&mut self, puzzle: &Puzzle, effort: &mut Effort) -> Result<Option<Grid>, Stop> {
        if self.found == 0 {
            (*effort.of(Counter::Variables), *effort.of(Counter::Clauses)) =
                (self.solver.variables, self.solver.clauses);
        }
        let Some(model) = self.solver.solver.solve(&self.assumptions, effort)? else {
            return Ok(None);
        };
        let solution = self.variables.decode(puzzle.givens(), &model);
        // The first clause is the plain one, so that "unique" rests on the SAT solver alone.
        let block = if self.found == 0 { blocking_clause } else { short_blocking_clause };
        let mut clause = block(puzzle, &self.variables, &solution);
        clause.extend(self.selector.map(|selector| !selector));
        self.solver.add_clause(&clause);
        self.found += 1;
        Ok(Some(solution))
    }
}

struct Counting<B> {
    solver: B,
    variables: u64,
    clauses: u64,
}

impl<B: ExtendFormula> ExtendFormula for Counting<B> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses += 1;
        self.solver.add_clause(clause);
    }

    fn new_var(&mut self) -> Var {
        self.variables += 1;
        self.solver.new_var()
    }
}
