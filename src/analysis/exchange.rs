//! The round trip through another SAT solver: a puzzle to DIMACS, and its answer back to a grid.
//!
//! The comments at the top of the formula hold all that the way back needs:
//!
//! ```text
//! c unica-cnf 1
//! c puzzle {"version":1,"size":9,"box":[3,3],"givens":"53..7...","rules":[]}
//! c encoding compact
//! c blocked 534678912...      for each blocked solution
//! c reduced                   if the variables are renumbered, and then for each of them:
//! c variable 1 r1c3=1
//! ```

use std::io::{self, BufRead, Read};

use varisat::{CnfFormula, ExtendFormula};

use crate::puzzle::{Grid, Placement, Puzzle, Spec};
use crate::sat::{Encoding, Variables, blocking_clause, dimacs};

const SIGNATURE: &str = "unica-cnf";
const VERSION: &str = "1";
/// Far above the comments of a reduced 25x25 grid, which take under 1 MB.
const LONGEST_HEADER: u64 = 64 << 20;

/// The formula whose models are the solutions of a puzzle other than those blocked.
pub(crate) struct Formula {
    pub clauses: CnfFormula,
    pub variables: Variables,
    comments: Vec<String>,
}

impl Formula {
    pub fn new(puzzle: &Puzzle, encoding: &Encoding, blocked: &[Grid]) -> Formula {
        let mut clauses = CnfFormula::new();
        let variables = encoding.encode(puzzle, &mut clauses);
        let mut comments = vec![
            format!("{SIGNATURE} {VERSION}"),
            format!("puzzle {}", Spec::of(puzzle).to_json()),
            format!("encoding {}", encoding.recipe.name()),
        ];
        for solution in blocked {
            clauses.add_clause(&blocking_clause(puzzle, &variables, solution));
            comments.push(format!("blocked {solution}"));
        }
        if encoding.reduce {
            comments.push("reduced".to_owned());
            let numbered = (1..).zip(variables.placements());
            comments.extend(numbered.map(|(number, &placement)| {
                format!("variable {number} {}", puzzle.shape().placement_name(placement))
            }));
        }
        Formula { clauses, variables, comments }
    }

    pub fn dimacs(&self) -> Vec<u8> {
        dimacs::text(&self.comments, &self.clauses)
    }
}

/// What a formula's comments say about it.
pub(crate) struct Legend {
    pub puzzle: Puzzle,
    blocked: Vec<Grid>,
    /// The meaning of each variable, from number 1 on.
    placements: Vec<Placement>,
    is_reduced: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LegendError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it does not start with the comments that `unica encode` writes")]
    Foreign,
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(String),
    #[error("line {line}: {cause}")]
    Damaged { line: usize, cause: String },
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ModelFault {
    #[error("the model puts two values in {0}")]
    TwoValues(String),
    #[error("the model gives {0}, which is not a solution of the puzzle")]
    NotASolution(String),
    #[error("the model gives a solution that the formula blocks")]
    Blocked,
}

impl Legend {
    pub fn read(formula: impl Read) -> Result<Legend, LegendError> {
        let mut comments = Vec::new();
        for line in io::BufReader::new(formula.take(LONGEST_HEADER)).split(b'\n') {
            let line = line?;
            let Some(comment) = line.strip_prefix(b"c") else { break };
            comments.push(String::from_utf8_lossy(comment).trim().to_owned());
        }
        let entries =
            (1..).zip(&comments).map(|(line, text)| (line, text.split_once(' ').unwrap_or((text, ""))));
        let with_key = |wanted| {
            entries.clone().filter(move |&(_, (key, _))| key == wanted).map(|(line, (_, text))| (line, text))
        };
        let damaged =
            |line, cause: &dyn std::fmt::Display| LegendError::Damaged { line, cause: cause.to_string() };

        let (_, version) = with_key(SIGNATURE).next().ok_or(LegendError::Foreign)?;
        if version != VERSION {
            return Err(LegendError::Version(version.to_owned()));
        }
        let (line, json) = with_key("puzzle").next().ok_or(LegendError::Foreign)?;
        let spec: Spec = serde_json::from_str(json).map_err(|error| damaged(line, &error))?;
        let puzzle = spec.to_puzzle().map_err(|error| damaged(line, &error))?;
        let blocked = with_key("blocked")
            .map(|(line, grid)| Grid::from_line(grid).ok_or_else(|| damaged(line, &"this is not a grid")));
        let blocked = blocked.collect::<Result<_, _>>()?;

        let is_reduced = with_key("reduced").next().is_some();
        let variable = |(number, (line, text)): (usize, (usize, &str))| {
            let placement = text
                .strip_prefix(&format!("{number} "))
                .and_then(|name| puzzle.shape().placement_named(name));
            placement.ok_or_else(|| {
                damaged(line, &format!("expected variable {number} and a placement such as r3c5=7"))
            })
        };
        let placements = match is_reduced {
            true => (1..).zip(with_key("variable")).map(variable).collect::<Result<_, _>>()?,
            false => puzzle.shape().placements().collect(),
        };
        Ok(Legend { puzzle, blocked, placements, is_reduced })
    }

    pub fn blocks_solutions(&self) -> bool {
        !self.blocked.is_empty()
    }

    /// The solution in which the variables with these DIMACS numbers are true, checked.
    pub fn decode(&self, true_variables: &[usize]) -> Result<Grid, ModelFault> {
        let shape = self.puzzle.shape();
        let mut grid = if self.is_reduced { self.puzzle.givens().clone() } else { Grid::empty(shape) };
        for &Placement { cell, value } in
            true_variables.iter().filter_map(|number| self.placements.get(number.checked_sub(1)?))
        {
            if grid[cell].replace(value).is_some_and(|other| other != value) {
                return Err(ModelFault::TwoValues(shape.cell_name(cell)));
            }
        }
        if !self.puzzle.is_solved_by(&grid) {
            Err(ModelFault::NotASolution(grid.to_string()))
        } else if self.blocked.contains(&grid) {
            Err(ModelFault::Blocked)
        } else {
            Ok(grid)
        }
    }
}
