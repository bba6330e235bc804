//! Why a puzzle is broken.

use std::num::NonZeroU64;

use crate::analysis::diagnose::{self, Aspect};
use crate::puzzle::{Budget, Cell, Edit, Grid, Puzzle, Verdict};

const MOST_COUNTED: NonZeroU64 = NonZeroU64::new(10_000).unwrap();

/// Says why a puzzle is not unique and how to mend it, or which givens a unique one can spare.
///
/// ```
/// let diagnosis = unica::Diagnoser::default().diagnose(&unica::read("samples/miscopied.txt")?[0]);
/// assert!(diagnosis.core.is_some() && !diagnosis.repairs.is_empty());
/// println!("{}", diagnosis.text);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Diagnoser {
    budget: Budget,
}

/// Cells are named as `r3c5`, and edits as `r3c5=7` or `r3c5=.`. A list that does not apply is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The verdict of the default [`Checker`](crate::Checker).
    pub verdict: Verdict,
    /// The pairs of givens that break a rule as they stand.
    pub clashes: Vec<[String; 2]>,
    /// Of an inconsistent puzzle: givens that have no solution together, and have one if any is dropped.
    pub core: Option<Grid>,
    /// The rules that the core needs, in words.
    pub core_rules: Vec<String>,
    /// The cells that are the same in every solution.
    pub forced: Option<Grid>,
    /// Every single edit that makes the puzzle unique, the likely slips first.
    pub repairs: Vec<String>,
    /// Givens that make it unique when all are added.
    pub additions: Vec<String>,
    /// The givens without any one of which it is still unique.
    pub redundant: Vec<String>,
    /// Whether all of it was worked out. If the budget ran out or there is a dispute, a list may be empty for that reason.
    pub complete: bool,
    /// Who said what, if the engines contradict each other on the verdict or on any finding. That is a bug.
    pub dispute: Option<String>,
    /// All of this for a person, a sentence a line.
    pub text: String,
    /// A drawing that marks the cells which `text` speaks of.
    pub svg: String,
}

impl Diagnoser {
    /// Limits the work on the verdict, and again on all the rest.
    pub fn with_budget(self, budget: Budget) -> Diagnoser {
        Diagnoser { budget }
    }

    /// The diagnosis of one puzzle.
    pub fn diagnose(&self, puzzle: &Puzzle) -> Diagnosis {
        let found =
            diagnose::Diagnoser::new(&Aspect::ALL, MOST_COUNTED, self.budget.clone()).diagnose(puzzle);
        let (shape, sentences) = (puzzle.shape(), found.sentences(puzzle));
        let (cell, edit) = (|cell: Cell| shape.cell_name(cell), |edit: &Edit| edit.name(shape));
        Diagnosis {
            clashes: puzzle.clashing_pairs().into_iter().map(|pair| pair.map(cell)).collect(),
            core_rules: found.core_rules.iter().flatten().map(|rule| rule.describe(shape)).collect(),
            forced: found.forced(),
            repairs: found.repairs.iter().flatten().map(|repair| edit(&repair.edit)).collect(),
            additions: found.additions.iter().flatten().map(edit).collect(),
            redundant: found.redundant.iter().flatten().copied().map(cell).collect(),
            complete: found.verdict.status != crate::Status::Unknown && found.halt.is_none(),
            dispute: found.dispute().map(str::to_owned),
            text: sentences.join("\n"),
            svg: crate::render::svg::draw(&[(found.picture(puzzle), sentences)]),
            core: found.core,
            verdict: found.verdict,
        }
    }
}
