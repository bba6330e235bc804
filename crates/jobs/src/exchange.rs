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
//!
//! Version 2 adds `c numbering rcd`. Only a formula with that line has version 2, so that a reader of
//! version 1 refuses what it would misread and opens all else. A formula without these comments can be
//! decoded if its variables are those of a grid in the numbering rcd.

use std::collections::{HashMap, HashSet};
use std::io::{self, Read};

use unica_model::Refusal;
use unica_model::charset::read_text;
use unica_model::format::read::Variant;
use unica_model::puzzle::{BoxSize, Grid, Layout, Placement, Plan, Puzzle, Regions, Shape, Spec};
use unica_solve::sat::dimacs::{self, Clause, ClauseError, read_clauses};
use unica_solve::sat::rcd::{Mismatch, Rcd, Unfit, size_of_grid};
use unica_solve::sat::{Encoding, Variables, blocking_clause};
use varisat::{CnfFormula, ExtendFormula};

use crate::claim::flaw_of_grid;

const SIGNATURE: &str = "unica-cnf";
/// This limit is far above the comments of a reduced 25x25 grid, and above all the clauses of a 9x9 one.
const MOST_BYTES_READ: usize = 64 << 20;

/// The formula whose models are the solutions of a puzzle other than those blocked.
pub struct Formula {
    pub clauses: CnfFormula,
    pub variables: Variables,
    /// These comments follow the signature, whose version depends on the numbering.
    comments: Vec<String>,
}

impl Formula {
    pub fn new(puzzle: &Puzzle, encoding: &Encoding, blocked: &[Grid]) -> Formula {
        let mut clauses = CnfFormula::new();
        let variables = encoding.encode(puzzle, &mut clauses);
        Formula::of_encoded(puzzle, encoding, (clauses, variables), blocked)
    }

    /// Takes what `encoding` has made of `puzzle`.
    pub(crate) fn of_encoded(
        puzzle: &Puzzle,
        encoding: &Encoding,
        (mut clauses, variables): (CnfFormula, Variables),
        blocked: &[Grid],
    ) -> Formula {
        let mut comments = vec![puzzle_comment(puzzle), format!("encoding {}", encoding.recipe.name())];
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
        self.with_comments(&self.clauses)
    }

    pub(crate) fn write_dimacs(&self, target: &mut impl io::Write) -> io::Result<()> {
        dimacs::write(&self.signed_comments(), &self.clauses, target)
    }

    fn with_comments(&self, clauses: &CnfFormula) -> Vec<u8> {
        dimacs::text(&self.signed_comments(), clauses)
    }

    fn signed_comments(&self) -> Vec<String> {
        [&[format!("{SIGNATURE} 1")], &self.comments[..]].concat()
    }

    /// Gives the clauses in DIMACS numbers.
    pub fn numbers(&self) -> Vec<Vec<i32>> {
        self.clauses
            .iter()
            .map(|clause| clause.iter().map(|literal| literal.to_dimacs() as i32).collect())
            .collect()
    }

    /// Gives the solution that a model stands for, checked against the rules. The model's literals are in
    /// DIMACS numbers, and the false ones may be left out.
    pub fn decode(&self, model: &[i32]) -> Result<Grid, Refusal> {
        let legend = Legend::read(&self.with_comments(&CnfFormula::new())[..], None, &[])
            .map_err(|error| Refusal::Unsupported(error.to_string()))?;
        let true_variables =
            Vec::from_iter(model.iter().filter_map(|&literal| usize::try_from(literal).ok()));
        legend.decode(&true_variables).map_err(|fault| Refusal::Rejected(fault.to_string()))
    }

    /// The formula must not be reduced, since that is a numbering of its own.
    pub fn dimacs_in(&self, rcd: &Rcd) -> Vec<u8> {
        let comments =
            [&[format!("{SIGNATURE} 2")], &self.comments[..], &["numbering rcd".to_owned()]].concat();
        dimacs::text(&comments, &rcd.renumber(&self.clauses, &self.variables))
    }
}

fn puzzle_comment(puzzle: &Puzzle) -> String {
    format!("puzzle {}", Spec::of(puzzle).to_json())
}

/// Gives a unit clause for each given in the numbering rcd, without a header, to be joined to a file of rules.
///
/// Bare lines stand for a classic puzzle, and must show its size by a 9. Any other puzzle is also written
/// in a comment, so that its size and its rules are not lost.
pub(crate) fn unit_clauses(puzzle: &Puzzle) -> Result<Vec<u8>, Unfit> {
    let rcd = Rcd::new(puzzle.shape())?;
    let mut text = String::new();
    for given in puzzle.givens().placements() {
        text += &format!("{} 0\n", rcd.number(given));
    }
    if !(puzzle.shape().is_classic() && puzzle.is_bare() && text.contains('9')) {
        text = format!("c {}\n{text}", puzzle_comment(puzzle));
    }
    Ok(text.into_bytes())
}

/// What a formula says about its puzzle and its variables.
pub struct Legend {
    pub puzzle: Puzzle,
    blocked: Vec<Grid>,
    /// Gives the meaning of each DIMACS number that stands for a placement.
    placements: HashMap<usize, Placement>,
    is_reduced: bool,
    /// Whether the formula lacks our signature, so that its clauses may say more or less than `puzzle`.
    is_foreign: bool,
    /// The clauses are read only in the numbering rcd, where people add givens that no comment knows of.
    clauses: Vec<Clause>,
    /// In the numbering rcd, each joined file may name a puzzle, and the grid must solve them all.
    named: Vec<NamedPuzzle>,
}

/// A puzzle that a comment `c puzzle` names.
struct NamedPuzzle {
    line: usize,
    puzzle: Puzzle,
}

#[derive(Debug, thiserror::Error)]
pub enum LegendError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "it does not start with the comments that `unica encode` writes, and it is no grid in the numbering from 111 to 999: {0}"
    )]
    Foreign(#[from] Mismatch),
    #[error("it has format version {0}, and this release reads versions 1 and 2")]
    Version(String),
    #[error("its comments lack the line `c {0}`")]
    MissingComment(&'static str),
    #[error("line {line}: {cause}")]
    Damaged { line: usize, cause: String },
    #[error(transparent)]
    Clause(#[from] ClauseError),
    #[error("it is over {} MB, which is too long for its clauses to be checked", MOST_BYTES_READ >> 20)]
    TooLong,
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error("{0}")]
    Shape(String),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelFault {
    #[error("the model puts two values in {0}")]
    TwoValues(String),
    #[error("the model gives {0}, which is not a solution of the puzzle")]
    NotASolution(String),
    #[error("the model gives a solution that the formula blocks")]
    Blocked,
    #[error("the model does not satisfy the clause on line {0}")]
    Unsatisfied(usize),
    #[error(
        "the model satisfies the clauses, but gives {grid}, which {flaw}. Either the formula lacks a rule, or --box or --variant must name its rules"
    )]
    OtherRules { grid: String, flaw: String },
    #[error(
        "the model satisfies the clauses, but gives {grid}, which {flaw}. The formula lacks a rule of the puzzle on line {line}"
    )]
    MissingRule { grid: String, flaw: String, line: usize },
}

impl Legend {
    /// `boxes` and `variants` are the rules of a formula that does not name its puzzle.
    pub fn read(
        formula: impl Read,
        boxes: Option<BoxSize>,
        variants: &[Variant],
    ) -> Result<Legend, LegendError> {
        let text = read_text(formula.take(MOST_BYTES_READ as u64 + 1))?;
        match Legend::of_comments(&text)? {
            Some(legend) => Ok(legend),
            None => Legend::of_clauses(&text, boxes, variants),
        }
    }

    /// Reads the legend from the comments at the top, or gives `None` if they have no signature.
    fn of_comments(text: &str) -> Result<Option<Legend>, LegendError> {
        let comments = text.lines().map_while(|line| line.strip_prefix('c')).map(str::trim);
        let entries =
            (1..).zip(comments).map(|(line, text)| (line, text.split_once(' ').unwrap_or((text, ""))));
        let with_key = |wanted| {
            entries.clone().filter(move |&(_, (key, _))| key == wanted).map(|(line, (_, text))| (line, text))
        };
        let required = |key| with_key(key).next().ok_or(LegendError::MissingComment(key));

        let is_rcd = match with_key(SIGNATURE).next() {
            None => return Ok(None),
            Some((_, "1")) => false,
            Some((_, "2")) => match required("numbering")? {
                (_, "rcd") => true,
                (line, other) => return Err(damaged(line, &format!("there is no numbering {other:?}"))),
            },
            Some((_, version)) => return Err(LegendError::Version(version.to_owned())),
        };
        let (line, json) = required("puzzle")?;
        let puzzle = puzzle_of_comment(line, json)?;
        let blocked = with_key("blocked")
            .map(|(line, grid)| Grid::from_line(grid).ok_or_else(|| damaged(line, &"this is not a grid")));
        let blocked = blocked.collect::<Result<_, _>>()?;

        let is_reduced = with_key("reduced").next().is_some();
        let variable = |(number, (line, text)): (usize, (usize, &str))| {
            let placement = text
                .strip_prefix(&format!("{number} "))
                .and_then(|name| puzzle.shape().placement_named(name));
            placement.map(|placement| (number, placement)).ok_or_else(|| {
                damaged(line, &format!("expected variable {number} and a placement such as r3c5=7"))
            })
        };
        let placements = if is_rcd {
            rcd_placements(puzzle.shape())?
        } else if is_reduced {
            (1..).zip(with_key("variable")).map(variable).collect::<Result<_, _>>()?
        } else {
            (1..).zip(puzzle.shape().placements()).collect()
        };
        let (clauses, named) = if is_rcd {
            (all_clauses(text)?, named_puzzles(text, puzzle.shape().size())?)
        } else {
            Default::default()
        };
        Ok(Some(Legend { puzzle, blocked, placements, is_reduced, is_foreign: false, clauses, named }))
    }

    fn of_clauses(text: &str, boxes: Option<BoxSize>, variants: &[Variant]) -> Result<Legend, LegendError> {
        let clauses = all_clauses(text)?;
        let literals = clauses.iter().flat_map(|clause| &clause.literals);
        let size = size_of_grid(literals.map(|literal| literal.unsigned_abs()))?;
        let named = named_puzzles(text, size)?;
        let puzzle = match named.first() {
            Some(first) if boxes.is_none() && variants.is_empty() => first.puzzle.clone(),
            _ => empty_puzzle(size, boxes, variants)?,
        };
        let placements = rcd_placements(puzzle.shape())?;
        let blocked = Vec::new();
        Ok(Legend { puzzle, blocked, placements, is_reduced: false, is_foreign: true, clauses, named })
    }

    /// What a solver's "unsatisfiable" says.
    pub fn meaning_of_no_model(&self) -> &'static str {
        if self.is_foreign {
            "the solver says that the formula has no model"
        } else if self.blocked.is_empty() {
            "the solver says that the puzzle has no solution"
        } else {
            "the solver says that the puzzle has no solution but those blocked"
        }
    }

    /// Gives the solution in which the variables with these DIMACS numbers are true, and checks it.
    pub fn decode(&self, true_variables: &[usize]) -> Result<Grid, ModelFault> {
        let model: HashSet<usize> = true_variables.iter().copied().collect();
        let is_true = |literal: &isize| model.contains(&literal.unsigned_abs()) == (*literal > 0);
        if let Some(clause) = self.clauses.iter().find(|clause| !clause.literals.iter().any(is_true)) {
            return Err(ModelFault::Unsatisfied(clause.line));
        }
        let shape = self.puzzle.shape();
        let mut grid = if self.is_reduced { self.puzzle.givens().clone() } else { Grid::empty(shape) };
        for &Placement { cell, value } in
            true_variables.iter().filter_map(|number| self.placements.get(number))
        {
            if grid[cell].replace(value).is_some_and(|other| other != value) {
                return Err(ModelFault::TwoValues(shape.cell_name(cell)));
            }
        }
        for NamedPuzzle { line, puzzle } in &self.named {
            if let Some(flaw) = flaw_of_grid(&grid, puzzle) {
                return Err(ModelFault::MissingRule { grid: grid.to_string(), flaw, line: *line });
            }
        }
        match flaw_of_grid(&grid, &self.puzzle) {
            Some(flaw) if self.is_foreign => Err(ModelFault::OtherRules { grid: grid.to_string(), flaw }),
            Some(_) => Err(ModelFault::NotASolution(grid.to_string())),
            None if self.blocked.contains(&grid) => Err(ModelFault::Blocked),
            None => Ok(grid),
        }
    }
}

fn damaged(line: usize, cause: &dyn std::fmt::Display) -> LegendError {
    LegendError::Damaged { line, cause: cause.to_string() }
}

fn puzzle_of_comment(line: usize, json: &str) -> Result<Puzzle, LegendError> {
    let spec: Spec = serde_json::from_str(json).map_err(|error| damaged(line, &error))?;
    spec.to_puzzle().map_err(|error| damaged(line, &error))
}

/// Finds the puzzles that comments name anywhere in a formula for a grid of this size.
fn named_puzzles(text: &str, size: usize) -> Result<Vec<NamedPuzzle>, LegendError> {
    let mut named = Vec::new();
    for (line, content) in (1..).zip(text.lines()) {
        // Other people's comments may start with the same word, as in "c puzzle 17".
        if let Some(json) = content.strip_prefix("c puzzle ").filter(|rest| rest.starts_with('{')) {
            let puzzle = puzzle_of_comment(line, json)?;
            if puzzle.shape().size() != size {
                return Err(damaged(line, &format!("this puzzle is not {size}x{size}, as the rules are")));
            }
            named.push(NamedPuzzle { line, puzzle });
        }
    }
    Ok(named)
}

/// Makes an empty grid with the usual boxes for its size, unless the options say otherwise.
fn empty_puzzle(size: usize, boxes: Option<BoxSize>, variants: &[Variant]) -> Result<Puzzle, LegendError> {
    let regions = match boxes.or(BoxSize::default_for(size)) {
        Some(boxes) if boxes.size() != size => {
            let cause = format!("its grid is {size}x{size}, which boxes of {boxes} do not fit");
            return Err(LegendError::Shape(cause));
        }
        Some(boxes) => Regions::Boxes(boxes),
        None => Regions::None,
    };
    let shape = Shape::new(Plan { size, layout: Layout::Square, regions })
        .map_err(|error| LegendError::Shape(error.to_string()))?;
    Variant::apply(variants, &Puzzle::empty(&shape)).map_err(LegendError::Shape)
}

fn rcd_placements(shape: &Shape) -> Result<HashMap<usize, Placement>, Unfit> {
    let rcd = Rcd::new(shape)?;
    Ok(shape.placements().map(|placement| (rcd.number(placement), placement)).collect())
}

fn all_clauses(text: &str) -> Result<Vec<Clause>, LegendError> {
    if text.len() > MOST_BYTES_READ {
        return Err(LegendError::TooLong);
    }
    Ok(read_clauses(text)?)
}
