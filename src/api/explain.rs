//! The steps that a player could take.

use super::Refusal;
use crate::analysis::explain;
use crate::logic::human::{Repertoire, Stage};
use crate::puzzle::{Budget, Placement, Puzzle, Shape, Status, Verdict};

/// Solves by the techniques that players use, the simplest step first.
///
/// ```
/// let explanation = unica::Explainer::default().explain(&"1.....1..3.....2".parse()?);
/// explanation.steps.iter().for_each(|step| println!("{}: {}", step.technique, step.text));
/// assert_eq!(explanation.end.technique, "solved");
/// # Ok::<(), unica::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Explainer {
    repertoire: Repertoire,
    budget: Budget,
}

/// A path through a puzzle, as far as sound logic goes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The status of `verdict`.
    pub status: Status,
    /// The verdict of the default [`Checker`](crate::Checker), which also reports a dispute between engines.
    pub verdict: Verdict,
    /// The deductions, in the order in which they are made.
    pub steps: Vec<Step>,
    /// Its `technique` is `solved`, `contradiction`, `ambiguous`, `stuck` or `stopped`.
    pub end: Step,
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Such as `hidden-single` or `x-wing`.
    pub technique: &'static str,
    /// Each as `r3c5=7`.
    pub placements: Vec<String>,
    /// The candidates that go, in the same form, without those that a placement removes by itself.
    pub eliminations: Vec<String>,
    /// Why, for a player. A long argument has several lines.
    pub text: String,
}

impl Explainer {
    /// Uses only these techniques or families, written as for `unica explain --techniques`.
    pub fn with_techniques(self, list: &str) -> Result<Explainer, Refusal> {
        Ok(Explainer { repertoire: list.parse().map_err(Refusal)?, ..self })
    }

    /// Limits the work on the verdict, and again on the path.
    pub fn with_budget(self, budget: Budget) -> Explainer {
        Explainer { budget, ..self }
    }

    /// The whole path.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        let mut path = explain::Explanation::new(puzzle, &[], &self.repertoire, self.budget.clone());
        let steps = path.by_ref().map(|stage| Step::of(stage, puzzle.shape())).collect();
        let end = Step::of(path.closing(), puzzle.shape());
        Explanation { status: path.status(), verdict: path.verdict, steps, end }
    }
}

impl Step {
    fn of(Stage { technique, hint, .. }: Stage, shape: &Shape) -> Step {
        let names = |all: &[Placement]| all.iter().map(|&one| shape.placement_name(one)).collect();
        Step {
            technique,
            placements: names(&hint.placements),
            eliminations: names(&hint.eliminations),
            text: [vec![hint.text], hint.details].concat().join("\n"),
        }
    }
}
