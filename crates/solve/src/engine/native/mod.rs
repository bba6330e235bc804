//! The native engine: [`lanes`] for batches of 9x9 puzzles, [`bands`] for one such puzzle, and a
//! general [`search`] for the rest.
//!
//! Which solution the lanes meet first depends on the batch and on the processor. So they supply
//! only counts and unique solutions. Anything that has an order comes from the bands if the puzzle
//! passes their trial, and else from the general search.

mod bands;
mod domains;
mod filters;
mod lanes;
mod propagation;
mod search;

use unica_model::puzzle::{Budget, Effort, Puzzle};

use self::search::Search;
use super::{Answer, End, Engine, Goal, Visitor, Witnesses, end_of, visit_each};
pub use lanes::Simd;

pub struct Native(pub Simd);

#[inline]
pub(super) fn suits_vectors(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_classic() && !puzzle.has_rules()
}

fn by_general_search(puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
    let filters = filters::Filters::of(puzzle);
    let mut search = Search::new(puzzle, &filters);
    visit_each(|| search.next_solution(effort), visit)
}

impl Native {
    /// Gives an answer of the lanes the witnesses that `enumerate` begins with.
    #[cold]
    fn put_in_order(&self, puzzle: &Puzzle, counted: &mut Answer, budget: &Budget) {
        let goal = Goal { limit: counted.found.min(2), witnesses: Witnesses::First };
        let by_search = || {
            Answer::gather(goal, |visit| {
                by_general_search(puzzle, &mut Effort::within(budget.start()), visit)
            })
        };
        let mut ordered = bands::trial(puzzle, goal.witnesses).unwrap_or_else(by_search);
        if ordered.found >= goal.limit {
            ordered.witnesses.truncate(goal.limit as usize);
            counted.witnesses = ordered.witnesses;
        } else {
            *counted = ordered;
        }
    }
}

impl Engine for Native {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        if suits_vectors(puzzle) && bands::trial(puzzle, Witnesses::None).is_some() {
            end_of(bands::enumerate(puzzle, effort, visit))
        } else {
            by_general_search(puzzle, effort, visit)
        }
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        if !suits_vectors(puzzle) {
            return Answer::gather(goal, |visit| by_general_search(puzzle, effort, visit));
        }
        match effort.clock.check().ok().and_then(|()| bands::trial(puzzle, goal.witnesses)) {
            Some(mut answer) if answer.found >= goal.limit => {
                answer.witnesses.truncate(goal.limit as usize);
                Answer { found: goal.limit, end: End::Limit, ..answer }
            }
            Some(answer) if answer.end == End::Exhausted => answer,
            _ => self.answer(&[puzzle], goal, &effort.clock.remainder()).swap_remove(0),
        }
    }

    fn answer(&self, puzzles: &[&Puzzle], goal: Goal, budget: &Budget) -> Vec<Answer> {
        let mut answers = Vec::new();
        let mut rest = puzzles;
        while let Some(is_suited) = rest.first().map(|first| suits_vectors(first)) {
            let length = rest.iter().position(|puzzle| suits_vectors(puzzle) != is_suited);
            let run;
            (run, rest) = rest.split_at(length.unwrap_or(rest.len()));
            if !is_suited {
                answers.extend(
                    run.iter().map(|puzzle| self.decide(puzzle, goal, &mut Effort::within(budget.start()))),
                );
                continue;
            }
            let mut counted = lanes::answer(self.0, run, goal, budget);
            for (puzzle, answer) in
                run.iter().zip(&mut counted).filter(|_| goal.witnesses == Witnesses::First)
            {
                if answer.found > 0 && !answer.is_unique() {
                    self.put_in_order(puzzle, answer, budget);
                }
            }
            if answers.is_empty() { answers = counted } else { answers.append(&mut counted) }
        }
        answers
    }
}
