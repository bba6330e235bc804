//! 9x9 puzzles without further rules: which of the two searches takes what.
//!
//! The [`sliced`] search does five times the work of the search by [`boxes`] in the same time, but only while its
//! hundreds of lanes are busy. So it gets the large batches and the large trees. It supplies counts and unique
//! solutions, and anything that has an order comes from the boxes.

mod batch;

use unica_model::puzzle::{
    Budget, ClassicCells, Clock, Counter, Effort, Grid, Placement, Puzzle, Stop, Values,
};

pub use self::batch::Answers;
use super::Simd;
use super::boxes::{self, Event};
use super::sliced::{self, Counts};
use crate::engine::{Answer, End, Goal, Visitor, Witnesses, end_of, show};

/// A lone puzzle moves to the lanes after this many guesses, which take three times as long as filling those.
const MOST_GUESSES: u64 = 1024;
/// It moves after so many solutions already, if [`MANY_PENDING`] nodes wait and the limit leaves room for them.
const MANY_SOLUTIONS: u64 = 8;
/// A pending node has about twice the solutions of the one after it, so these promise some hundreds.
const MANY_PENDING: usize = 9;

/// A puzzle as the vector searches take it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub givens: &'a ClassicCells,
    /// The values that each cell allows, if some cell does not allow all.
    pub allowed: Option<&'a [Values; 81]>,
    /// One more value that a cell does not allow.
    pub denied: Option<Placement>,
}

impl<'a> Question<'a> {
    /// Gives `None` for another shape, or for a rule that does more than limit a cell's values.
    #[inline]
    pub fn of(puzzle: &'a Puzzle) -> Option<Question<'a>> {
        let givens = puzzle.givens().as_classic()?;
        let allowed = puzzle.pencil_marks().and_then(|allowed| allowed.try_into().ok());
        (puzzle.shape().is_classic() && !puzzle.has_rules()).then_some(Question {
            givens,
            allowed,
            denied: None,
        })
    }

    #[inline]
    pub fn plain(givens: &'a ClassicCells) -> Question<'a> {
        Question { givens, allowed: None, denied: None }
    }

    pub(super) fn enumerate(self, simd: Simd, effort: &mut Effort, visit: Visitor) -> End {
        if let Err(stop) = effort.clock.check() {
            return stop.into();
        }
        let observe = &mut |event: Event| match event {
            Event::Guess(_) => Ok(effort.visit_node()?),
            Event::Solution(solution) => show(visit, Grid::classic(solution.cells())),
        };
        end_of(simd.run(boxes::Search { question: self, observe, nodes: &mut 0 }))
    }

    pub(super) fn decide(self, simd: Simd, goal: Goal, effort: &mut Effort) -> Answer {
        if let Err(stop) = effort.clock.check() {
            return Answer::new(0, stop.into());
        }
        if let Some(answer) = self.try_by_boxes(simd, goal, 1, effort.of(Counter::Nodes)) {
            return answer;
        }
        let Counts { found, solutions, stopped, nodes } =
            count(simd, &mut [self].into_iter(), goal, &effort.clock.remainder());
        *effort.of(Counter::Nodes) += nodes;
        let mut answer = counted(found[0], solutions.first(), goal);
        answer.end = stopped.map_or(answer.end, |(stop, _)| stop.into());
        if lacks_order(&answer, goal) {
            self.with_first_witnesses(simd, answer, effort.clock.clone())
        } else {
            answer
        }
    }

    /// Gives an answer of the lanes the witnesses that `enumerate` begins with.
    fn with_first_witnesses(self, simd: Simd, counted: Answer, clock: Clock) -> Answer {
        let goal = Goal { limit: counted.found.min(2), witnesses: Witnesses::First };
        let ordered = Answer::gather(goal, |visit| self.enumerate(simd, &mut Effort::within(clock), visit));
        if ordered.found == goal.limit { Answer { witnesses: ordered.witnesses, ..counted } } else { ordered }
    }

    /// Returns `None` if the tree is large, which it finds out too soon to need a clock. The more puzzles there are
    /// `together` to share the filling of the lanes, the smaller a tree is worth that.
    fn try_by_boxes(self, simd: Simd, goal: Goal, together: usize, nodes: &mut u64) -> Option<Answer> {
        let (most_guesses, many_pending) =
            (MOST_GUESSES / together as u64, MANY_PENDING - together.ilog2() as usize);
        let (mut found, mut witnesses, mut guesses) = (0, Vec::new(), 0);
        let observe = &mut |event: Event| match event {
            Event::Guess(pending) => {
                guesses += 1;
                let has_many_left = found >= MANY_SOLUTIONS
                    && pending >= many_pending
                    && goal.limit - found > 1 << many_pending;
                if guesses > most_guesses || has_many_left { Err(Stop::NodeLimit.into()) } else { Ok(()) }
            }
            Event::Solution(solution) => {
                found += 1;
                if goal.witnesses != Witnesses::None && found <= 2 {
                    witnesses.push(Grid::classic(solution.cells()));
                }
                if found < goal.limit { Ok(()) } else { Err(End::Limit) }
            }
        };
        let end = end_of(simd.run(boxes::Search { question: self, observe, nodes }));
        (!matches!(end, End::Stopped(_))).then(|| Answer { witnesses, ..Answer::new(found, end) })
    }
}

fn count<'a>(
    simd: Simd,
    questions: &mut dyn ExactSizeIterator<Item = Question<'a>>,
    goal: Goal,
    budget: &Budget,
) -> Counts {
    let keeps_solutions = goal.witnesses != Witnesses::None;
    simd.run(sliced::Search { questions, limit: goal.limit, keeps_solutions, budget })
}

/// Makes the answer for a count of the lanes that was not stopped.
#[inline]
fn counted(found: u64, solution: Option<&ClassicCells>, goal: Goal) -> Answer {
    let mut answer = Answer::new(found, if found == goal.limit { End::Limit } else { End::Exhausted });
    if let Some(&solution) = solution
        && found > 0
    {
        answer.witnesses = vec![Grid::classic(solution)];
    }
    answer
}

/// Whether the witness of the lanes may not be the first.
#[inline]
fn lacks_order(counted: &Answer, goal: Goal) -> bool {
    goal.witnesses == Witnesses::First && counted.found > 0 && !counted.is_unique()
}
