//! Finds the certificate of one puzzle. The checker accepts each before it is kept.
//!
//! ```text
//!   varisat ---------> DRAT --+--> folder         as it is, or trimmed to LRAT
//!                             +--> bundle entry   trimmed, with just the clauses that it needs
//!   look-ahead --> tree ---------> bundle entry   and DRAT, for a count or when it is expanded
//! ```

pub(crate) mod bundle;
pub mod command;
mod error;
pub mod expand;
mod folders;
pub(crate) mod inventory;
mod writing;

use std::io::Write;
use std::ops::ControlFlow;

use itertools::Itertools;
use unica_model::puzzle::{Clock, Effort, Grid, Placement, Puzzle, Shape, Status, Stop};
use unica_proof::bundle::{Entry, Evidence};
use unica_proof::{Certificate, Definition, MOST_SOLUTIONS, Summand, verify_entry, walk};
use unica_solve::engine::{AUTO, End, Engine, Goal, Witnesses};
use unica_solve::sat::{
    Diagram, Encoding, Meaning, Session, Splitter, Tree, Trimmed, Variables, Varisat, dimacs, model_or_proof,
};
use varisat::{CnfFormula, Lit};

pub use self::error::ProveError;
use crate::exchange::Formula;
use crate::reconcile::status_of;

/// A formula of this size takes about 1 GB in the solver.
const MOST_CLAUSES: usize = 8_000_000;
/// The tree for so many solutions is a line of about 2 MB.
const MOST_SOLUTIONS_OF_A_TREE: u64 = 1_000_000;

crate::choices! {
    /// The format of a refutation.
    #[non_exhaustive]
    pub enum ProofFormat {
        /// The solver's lemmas, in proof.drat
        Drat = "drat",
        /// Just the lemmas that are needed, each with its hints, in proof.lrat
        Lrat = "lrat",
    }
}

pub struct Prover {
    format: ProofFormat,
    /// Whether a certificate claims the exact number of solutions.
    counts: bool,
    splitter: Splitter,
    counter: Box<dyn Engine>,
}

impl Prover {
    pub fn new(format: ProofFormat, counts: bool) -> Prover {
        Prover { format, counts, splitter: Splitter::default(), counter: AUTO.by_default() }
    }

    /// Gives the puzzle's status, and its line of a bundle.
    pub fn entry(
        &self,
        puzzle: &Puzzle,
        id: Option<&str>,
        clock: &Clock,
    ) -> Result<(Status, Vec<u8>), ProveError> {
        let entry = match self.tree(puzzle, MOST_SOLUTIONS_OF_A_TREE, clock)? {
            Some(Tree { splits, solutions }) => {
                let claim = Certificate::new(id, puzzle, status_of(puzzle, solutions, true), Vec::new());
                Entry { claim, evidence: Evidence::Tree { splits, count: self.counts.then_some(solutions) } }
            }
            None => self.entry_by_sat(puzzle, id, clock).map_err(|error| error.unless_stopped(clock))?,
        };
        let line = entry.into_line();
        Ok((verify_entry(&line, clock)?.certificate.status, line))
    }

    fn entry_by_sat(&self, puzzle: &Puzzle, id: Option<&str>, clock: &Clock) -> Result<Entry, ProveError> {
        let (mut drat, mut core, mut proof) = (Vec::new(), Vec::new(), Vec::new());
        let (claim, formula) = self.refute_by_sat(puzzle, id, clock, &mut drat)?;
        if claim.needs_refutation() {
            let trimmed = Trimmed::new(&formula.clauses, &drat, clock)?;
            dimacs::write(&[], &trimmed.core(), &mut core)?;
            trimmed.write_drat(&mut proof)?;
        }
        let [formula, proof] = [core, proof].map(|text| String::from_utf8_lossy(&text).into_owned());
        Ok(Entry { claim, evidence: Evidence::Drat { formula, proof } })
    }

    /// Looks for a tree. A count is refused first if it is over `most`.
    fn tree(&self, puzzle: &Puzzle, most: u64, clock: &Clock) -> Result<Option<Tree>, ProveError> {
        // Each variable has about twice as many clauses as there are values. Past the limit, SAT says so.
        let (cells, size) = (puzzle.shape().cell_count(), puzzle.shape().size());
        if puzzle.has_rules() || 2 * cells * size * size > MOST_CLAUSES {
            return Ok(None);
        } else if self.counts {
            let goal = Goal { limit: most + 1, witnesses: Witnesses::None };
            require_all(self.counter.decide(puzzle, goal, &mut Effort::within(clock.clone())).end, most)?;
        }
        Ok(self.splitter.tree(puzzle, if self.counts { u64::MAX } else { 2 }, clock)?)
    }

    /// Gives a claim and its formula, and writes to `drat` the refutation if the claim needs one.
    fn refute(
        &self,
        puzzle: &Puzzle,
        id: Option<&str>,
        clock: &Clock,
        drat: &mut dyn Write,
    ) -> Result<(Certificate, Formula), ProveError> {
        // A SAT solver crawls under thousands of blocking clauses, and a tree does not need them to search.
        let tree = if self.counts { self.tree(puzzle, MOST_SOLUTIONS as u64, clock)? } else { None };
        let Some(Tree { splits, solutions }) = tree else {
            return self.refute_by_sat(puzzle, id, clock, drat);
        };
        let claim = Certificate::new(id, puzzle, status_of(puzzle, solutions, true), Vec::new());
        refute_by_tree(Certificate { is_exact: true, ..claim }, &splits, clock, drat)
    }

    fn refute_by_sat(
        &self,
        puzzle: &Puzzle,
        id: Option<&str>,
        clock: &Clock,
        drat: &mut dyn Write,
    ) -> Result<(Certificate, Formula), ProveError> {
        // The whole formula comes first, so that one past the limit never reaches a solver.
        let encoded = encode(puzzle, clock)?;
        let mut solutions = if self.counts {
            self.all_solutions(puzzle, clock)?
        } else {
            Vec::from_iter(first_solution(puzzle, clock)?)
        };
        let formula = Formula::of_encoded(puzzle, &unreduced(), encoded, &solutions);
        if let Some(model) = model_or_proof(&formula.clauses, clock, drat)? {
            if self.counts {
                return Err(ProveError::Rejected("SAT finds a solution that the count missed".to_owned()));
            }
            solutions.push(formula.variables.decode(&Grid::empty(puzzle.shape()), &model));
        }
        let mut claim =
            Certificate::new(id, puzzle, status_of(puzzle, solutions.len() as u64, true), solutions);
        claim.is_exact = self.counts;
        if claim.needs_refutation() {
            claim.definitions = definitions(&formula.variables, puzzle.shape());
        }
        Ok((claim, formula))
    }

    fn all_solutions(&self, puzzle: &Puzzle, clock: &Clock) -> Result<Vec<Grid>, ProveError> {
        let mut solutions = Vec::new();
        let end = self.counter.enumerate(puzzle, &mut Effort::within(clock.clone()), &mut |solution| {
            solutions.push(solution);
            if solutions.len() > MOST_SOLUTIONS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        require_all(end, MOST_SOLUTIONS as u64).map(|()| solutions)
    }
}

/// Refuses a search that ended before it had found all solutions.
fn require_all(end: End, most: u64) -> Result<(), ProveError> {
    match end {
        End::Exhausted => Ok(()),
        End::Limit => Err(ProveError::TooManySolutions(most)),
        End::Stopped(stop) => Err(stop.into()),
    }
}

/// Completes `claim` with the solutions of its tree, and writes the tree as DRAT.
///
/// A leaf's lemma denies the splits that are pending. Earlier lemmas imply the other splits on its path, and at a
/// solution the blocking clause is the conflict. No split is pending at the last leaf, which gives the empty clause.
fn refute_by_tree(
    mut claim: Certificate,
    splits: &[Placement],
    clock: &Clock,
    drat: &mut dyn Write,
) -> Result<(Certificate, Formula), ProveError> {
    let (encoded, mut text) = (encode(&claim.puzzle, clock)?, String::new());
    let limit = if claim.is_exact { MOST_SOLUTIONS as u64 + 1 } else { 2 };
    walk(&claim.puzzle, splits, limit, clock, |pending, solution| {
        claim.solutions.extend(solution);
        for literal in pending.iter().filter_map(|&split| encoded.1.literal(split)) {
            text += &format!("{} ", !literal);
        }
        text += "0\n";
    })?;
    drat.write_all(text.as_bytes())?;
    let formula = Formula::of_encoded(&claim.puzzle, &unreduced(), encoded, &claim.solutions);
    Ok((claim, formula))
}

fn unreduced() -> Encoding {
    Encoding { reduce: false, ..Encoding::default() }
}

fn encode(puzzle: &Puzzle, clock: &Clock) -> Result<(CnfFormula, Variables), ProveError> {
    let mut clauses = CnfFormula::new();
    let variables = unreduced().encode_while(puzzle, &mut clauses, |clauses| {
        clock.check()?;
        if clauses.len() > MOST_CLAUSES { Err(ProveError::TooManyClauses(MOST_CLAUSES)) } else { Ok(()) }
    })?;
    Ok((clauses, variables))
}

fn first_solution(puzzle: &Puzzle, clock: &Clock) -> Result<Option<Grid>, Stop> {
    let mut session = Session::new(Varisat::new(clock), puzzle, &Encoding::default(), clock)?;
    session.next_solution(puzzle, &mut Effort::within(clock.clone()))
}

/// The default encoding has no auxiliary variables but those of the rules.
fn definitions(variables: &Variables, shape: &Shape) -> Vec<Definition> {
    let numbers = |literals: &[Lit]| literals.iter().map(|literal| literal.to_dimacs() as i32).collect();
    let mut next = variables.placements().len() as i32 + 1;
    let define = |meaning: &Meaning| {
        let (variable, mut count) = (next, 1);
        let definition = match meaning {
            Meaning::Any(inputs) => Definition::Any { variable, of: numbers(inputs) },
            Meaning::All(inputs) => Definition::All { variable, of: numbers(inputs) },
            Meaning::Branch(number) => Definition::Branch { variable, number: *number },
            Meaning::Diagram(Diagram { cells, runs, layers }) => {
                count = layers[1..].iter().map(Vec::len).sum();
                Definition::Diagram {
                    variable,
                    cells: cells.iter().map(|&cell| shape.cell_name(cell)).collect(),
                    runs: runs.clone(),
                    nodes: layers
                        .iter()
                        .map(|layer| layer.iter().map(|node| node.iter().join(" ")).collect())
                        .collect(),
                }
            }
            Meaning::Implied(summands) => {
                count = 0;
                Definition::Implied { by: summands.iter().map(|own| Summand::of(own, shape)).collect() }
            }
        };
        next += count as i32;
        definition
    };
    variables.meanings.iter().map(define).collect()
}

#[cfg(test)]
mod tests;
