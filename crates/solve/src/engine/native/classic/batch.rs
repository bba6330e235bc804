//! Many questions at once.

use unica_model::puzzle::{Budget, ClassicCells, Effort, Grid};

use super::{Counts, Question, Simd, count, counted, lacks_order};
use crate::engine::{Answer, Goal, Witnesses};

/// Fewer puzzles are tried one by one, and only those with large trees go to the lanes.
const SMALLEST_SLICED_BATCH: usize = 52;
/// Pencil marks slow the lanes, and not the boxes.
const SMALLEST_MARKED_BATCH: usize = 160;
/// Beyond so many puzzles in a small batch, the bounds on their trees are lowered no further.
const MOST_TOGETHER: usize = 16;
/// Puzzles that share the lanes may go this fraction of the timeout without one more being started.
const SHARED_PART_OF_TIMEOUT: u32 = 8;

/// The answers to a batch. They are kept as counts, and each is made whole only when it is asked for.
pub struct Answers<'a> {
    simd: Simd,
    goal: Goal,
    budget: &'a Budget,
    /// A question that has no entry, or [`OPEN`], is still to be decided alone.
    found: Vec<u64>,
    /// If witnesses are wanted, there is one at the place of each question that has a solution.
    solutions: Vec<ClassicCells>,
}

/// No search lasts long enough to count this far.
const OPEN: u64 = u64::MAX;

impl<'a> Answers<'a> {
    /// The budget applies to each question separately.
    pub fn to<'b>(
        simd: Simd,
        mut questions: impl ExactSizeIterator<Item = Question<'b>> + Clone,
        goal: Goal,
        budget: &'a Budget,
    ) -> Answers<'a> {
        let mut answers = Answers { simd, goal, budget, found: Vec::new(), solutions: Vec::new() };
        let has_marks = questions.clone().next().is_some_and(|first| first.allowed.is_some());
        if questions.len() >= if has_marks { SMALLEST_MARKED_BATCH } else { SMALLEST_SLICED_BATCH } {
            answers.add_sliced(&mut questions);
        } else if questions.len() > 1 && budget.start().check().is_ok() {
            answers.add_few(&Vec::from_iter(questions));
        }
        answers
    }

    /// Shared time cannot be charged to one puzzle, so those that are cut short are left open.
    fn add_sliced<'b>(&mut self, questions: &mut dyn ExactSizeIterator<Item = Question<'b>>) {
        let shared = self.budget.divided_by(SHARED_PART_OF_TIMEOUT);
        while questions.len() > 0 {
            let Counts { mut found, solutions, stopped, .. } =
                count(self.simd, questions, self.goal, &shared);
            for place in stopped.map(|(_, open)| open).unwrap_or_default() {
                found[place] = OPEN;
            }
            if self.found.is_empty() {
                (self.found, self.solutions) = (found, solutions);
                continue;
            } else if !solutions.is_empty() {
                self.solutions.resize(self.found.len(), [None; 81]);
                self.solutions.extend(solutions);
            }
            self.found.extend(found);
        }
    }

    fn add_few(&mut self, questions: &[Question]) {
        let (mut large, together) = (Vec::new(), questions.len().min(MOST_TOGETHER));
        self.found.resize(questions.len(), OPEN);
        for (place, question) in questions.iter().enumerate() {
            match question.try_by_boxes(self.simd, self.goal, together, &mut 0) {
                Some(answer) => {
                    self.set(place, answer.found, answer.witnesses.first().and_then(Grid::as_classic))
                }
                None => large.push(place),
            }
        }
        // So few were not worth giving up so early. They stay open, and get the bounds of a lone puzzle.
        if large.len() <= together.isqrt() {
            return;
        }
        let mut sliced = Answers { found: Vec::new(), solutions: Vec::new(), ..*self };
        sliced.add_sliced(&mut large.iter().map(|&place| questions[place]));
        for (among_large, place) in large.into_iter().enumerate() {
            self.set(place, sliced.found[among_large], sliced.solutions.get(among_large));
        }
    }

    fn set(&mut self, place: usize, found: u64, solution: Option<&ClassicCells>) {
        self.found[place] = found;
        if let Some(&solution) = solution {
            self.solutions.resize(self.found.len(), [None; 81]);
            self.solutions[place] = solution;
        }
    }

    /// Gives the number of solutions, up to the limit, if that is known and is the whole answer.
    #[inline]
    pub fn bare_count(&self, place: usize) -> Option<u64> {
        self.found
            .get(place)
            .copied()
            .filter(|&found| found != OPEN && self.goal.witnesses == Witnesses::None)
    }

    /// Answers the `question` that had this place in the batch.
    #[inline(always)]
    pub fn get(&self, place: usize, question: Question) -> Answer {
        let Some(&found) = self.found.get(place).filter(|&&found| found != OPEN) else {
            return question.decide(self.simd, self.goal, &mut Effort::within(self.budget.start()));
        };
        let answer = counted(found, self.solutions.get(place), self.goal);
        if lacks_order(&answer, self.goal) {
            return question.with_first_witnesses(self.simd, answer, self.budget.start());
        }
        answer
    }
}
