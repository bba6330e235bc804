//! The steps that a player could take.

use unica_jobs::explain::job::{self, Path};
use unica_jobs::options::parse;
use unica_model::puzzle::Placement;
use unica_solve::logic::human::Repertoire;

use crate::{Budget, Candidate, Puzzle, Refusal, Shape, Status, Verdict};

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
    /// The step that closes the path. Its `technique` is `solved`, `contradiction`, `ambiguous`, `stuck` or `stopped`.
    pub end: Step,
}

/// One deduction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The name of its technique, such as `hidden-single` or `x-wing`.
    pub technique: &'static str,
    /// The values that it places.
    pub placements: Vec<Candidate>,
    /// The candidates that go, without those that a placement removes by itself.
    pub eliminations: Vec<Candidate>,
    /// The argument, for a player. A long argument has several lines.
    pub text: String,
}

impl Explainer {
    /// Uses only these techniques or families, written as for `unica explain --techniques`.
    pub fn with_techniques(self, list: &str) -> Result<Explainer, Refusal> {
        Ok(Explainer { repertoire: parse("techniques", list)?, ..self })
    }

    /// Limits the work on the verdict, and again on the path.
    pub fn with_budget(self, budget: Budget) -> Explainer {
        Explainer { budget, ..self }
    }

    /// Finds the whole path.
    pub fn explain(&self, puzzle: &Puzzle) -> Explanation {
        let Path { verdict, steps, end } = Path::of(puzzle, &self.repertoire, self.budget.clone());
        let step = |step| Step::of(step, puzzle.shape());
        Explanation {
            status: verdict.status,
            verdict,
            steps: steps.into_iter().map(step).collect(),
            end: step(end),
        }
    }
}

impl Step {
    fn of(job::Step { technique, placements, eliminations, text }: job::Step, shape: &Shape) -> Step {
        let named = |all: Vec<Placement>| all.into_iter().map(|one| Candidate::of(one, shape)).collect();
        Step { technique, placements: named(placements), eliminations: named(eliminations), text }
    }
}
