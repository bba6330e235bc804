//! Why a puzzle is broken.

use unica_jobs::diagnose::job::Options;
use unica_jobs::options::Options as _;
use unica_model::render::svg;

use crate::{Budget, Edit, Grid, Location, Puzzle, Verdict};

/// Says why a puzzle is not unique and how to mend it, or which givens a unique one can spare.
///
/// ```
/// let puzzle = &unica::read("samples/miscopied.txt")?[0];
/// let diagnosis = unica::Diagnoser::default().diagnose(puzzle);
/// assert!(diagnosis.core.is_some() && !diagnosis.repairs.is_empty());
/// println!("{}", diagnosis.text);
///
/// let mended = diagnosis.repairs[0].apply(puzzle).unwrap();
/// assert_eq!(unica::Checker::default().check(&mended).status, unica::Status::Unique);
/// assert_eq!(diagnosis.repairs[0].to_string(), "r4c2=6");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Diagnoser {
    budget: Budget,
}

/// What a [`Diagnoser`] found. A list that does not apply is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The verdict of the default [`Checker`](crate::Checker).
    pub verdict: Verdict,
    /// The pairs of givens that break a rule as they stand.
    pub clashes: Vec<[Location; 2]>,
    /// If the puzzle is inconsistent, these givens have no solution together, and have one if any is dropped.
    pub core: Option<Grid>,
    /// The rules that the core needs, in words.
    pub core_rules: Vec<String>,
    /// The cells that are the same in every solution.
    pub forced: Option<Grid>,
    /// Every single edit that makes the puzzle unique, the likely slips first.
    pub repairs: Vec<Edit>,
    /// Givens that make the puzzle unique when all are added.
    pub additions: Vec<Edit>,
    /// The givens without any one of which the puzzle is still unique.
    pub redundant: Vec<Location>,
    /// The rules without any one of which it still has its one solution, by their places in its `rules`, from 1.
    pub redundant_rules: Vec<usize>,
    /// The rules without any one of which a broken puzzle has a solution, likewise.
    pub mending_rules: Vec<usize>,
    /// Whether all of it was worked out. If the budget ran out or there is a dispute, a list may be empty for that reason.
    pub complete: bool,
    /// Who said what, if the engines contradict each other on the verdict or on any finding. That is a bug.
    pub dispute: Option<String>,
    /// The whole diagnosis in words for a person, a sentence a line.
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
        let found = Options::defaults().diagnoser(self.budget.clone()).diagnose(puzzle);
        let (shape, sentences) = (puzzle.shape(), found.sentences(puzzle));
        let (cell, edit) = (|cell| Location::of(cell, shape), |edit| Edit::of(edit, shape));
        Diagnosis {
            clashes: puzzle.clashing_pairs().into_iter().map(|pair| pair.map(cell)).collect(),
            core_rules: found.core_rules.iter().flatten().map(|rule| rule.describe(shape)).collect(),
            forced: found.forced(),
            repairs: found.repairs.iter().flatten().map(|repair| edit(repair.edit)).collect(),
            additions: found.additions.iter().flatten().copied().map(edit).collect(),
            redundant: found.redundant.iter().flatten().copied().map(cell).collect(),
            redundant_rules: found.redundant_rules.iter().flatten().map(|removal| removal.place).collect(),
            mending_rules: found.mending_rules.iter().flatten().map(|removal| removal.place).collect(),
            complete: found.is_complete(),
            dispute: found.dispute().map(str::to_owned),
            text: sentences.join("\n"),
            svg: svg::draw(&[(found.picture(puzzle), sentences)]),
            core: found.core,
            verdict: found.verdict,
        }
    }
}
