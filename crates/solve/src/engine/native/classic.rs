//! 9x9 puzzles without further rules: which of the two searches takes what.
//!
//! The [`sliced`] search does five times the work of the search by [`boxes`] in the same time, but only while its
//! hundreds of lanes are busy. So it gets the large batches and the large trees. It supplies counts and unique
//! solutions, and anything that has an order comes from the boxes.

use unica_model::puzzle::{Budget, ClassicCells, Clock, Effort, Grid, Placement, Puzzle, Stop, Values};

use super::Simd;
use super::boxes::{self, Event};
use super::sliced::{self, Counts};
use crate::engine::{Answer, End, Goal, Visitor, Witnesses, end_of, show};

/// Fewer puzzles are tried one by one, and only those with large trees go to the lanes.
const SMALLEST_SLICED_BATCH: usize = 52;
/// Pencil marks slow the lanes, and not the boxes.
const SMALLEST_MARKED_BATCH: usize = 160;
/// A lone puzzle moves to the lanes after this many guesses, which take three times as long as filling those.
const MOST_GUESSES: u64 = 1024;
/// It moves after so many solutions already, if [`MANY_PENDING`] nodes wait and the limit leaves room for them.
const MANY_SOLUTIONS: u64 = 8;
/// A pending node has about twice the solutions of the one after it, so these promise some hundreds.
const MANY_PENDING: usize = 9;
/// Beyond so many puzzles in a small batch, these bounds are lowered no further.
const MOST_TOGETHER: usize = 16;
/// Puzzles that share the lanes may go this fraction of the timeout without one more being started.
const SHARED_PART_OF_TIMEOUT: u32 = 8;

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
        end_of(simd.run(boxes::Search { question: self, observe }))
    }

    pub(super) fn decide(self, simd: Simd, goal: Goal, clock: &Clock) -> Answer {
        if let Err(stop) = clock.check() {
            return Answer::new(0, stop.into());
        }
        if let Some(answer) = self.try_by_boxes(simd, goal, 1) {
            return answer;
        }
        let Counts { found, solutions, stopped } =
            count(simd, &mut [self].into_iter(), goal, &clock.remainder());
        let mut answer = counted(found[0], solutions.first(), goal);
        answer.end = stopped.map_or(answer.end, |(stop, _)| stop.into());
        if lacks_order(&answer, goal) {
            self.with_first_witnesses(simd, answer, clock.clone())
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
    fn try_by_boxes(self, simd: Simd, goal: Goal, together: usize) -> Option<Answer> {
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
        let end = end_of(simd.run(boxes::Search { question: self, observe }));
        (!matches!(end, End::Stopped(_))).then(|| Answer { witnesses, ..Answer::new(found, end) })
    }
}

/// The counts of a batch. An [`Answer`] is made from them only when it is asked for.
pub struct Tally<'a> {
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

impl<'a> Tally<'a> {
    pub fn of<'b>(
        simd: Simd,
        mut questions: impl ExactSizeIterator<Item = Question<'b>> + Clone,
        goal: Goal,
        budget: &'a Budget,
    ) -> Tally<'a> {
        let mut tally = Tally { simd, goal, budget, found: Vec::new(), solutions: Vec::new() };
        let has_marks = questions.clone().next().is_some_and(|first| first.allowed.is_some());
        if questions.len() >= if has_marks { SMALLEST_MARKED_BATCH } else { SMALLEST_SLICED_BATCH } {
            tally.add_sliced(&mut questions);
        } else if questions.len() > 1 && budget.start().check().is_ok() {
            tally.add_few(&Vec::from_iter(questions));
        }
        tally
    }

    /// Shared time cannot be charged to one puzzle, so those that are cut short are left open.
    fn add_sliced<'b>(&mut self, questions: &mut dyn ExactSizeIterator<Item = Question<'b>>) {
        let shared = self.budget.divided_by(SHARED_PART_OF_TIMEOUT);
        while questions.len() > 0 {
            let Counts { mut found, solutions, stopped } = count(self.simd, questions, self.goal, &shared);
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
            match question.try_by_boxes(self.simd, self.goal, together) {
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
        let mut sliced = Tally { found: Vec::new(), solutions: Vec::new(), ..*self };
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
    pub fn answer(&self, place: usize, question: Question) -> Answer {
        let Some(&found) = self.found.get(place).filter(|&&found| found != OPEN) else {
            return question.decide(self.simd, self.goal, &self.budget.start());
        };
        let answer = counted(found, self.solutions.get(place), self.goal);
        if lacks_order(&answer, self.goal) {
            return question.with_first_witnesses(self.simd, answer, self.budget.start());
        }
        answer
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
