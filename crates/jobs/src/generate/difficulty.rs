//! How hard the puzzles are to be.

use std::ops::RangeInclusive;

use unica_model::Refusal;
use unica_model::puzzle::{Clock, Grid, Puzzle, Stop};
use unica_solve::logic::human::Technique;
use unica_solve::logic::ser::Ser;
use unica_solve::logic::{Level, Outcome, deduce};

use super::Generated;
use super::request::{Request, refuse_if};
use super::symmetry::Orbit;
use crate::explain::needs;
use crate::rate::{Assessment, Difficulty, Score, ser_up_to};

/// The default admits every puzzle.
#[derive(Clone, Debug, Default)]
pub struct Criteria {
    pub word: Option<Difficulty>,
    pub ser: Option<RangeInclusive<Ser>>,
    /// The weakest level of rules that solves the puzzle.
    pub level: Option<Level>,
    /// This technique and the simpler ones solve the puzzle, and the simpler ones alone do not.
    pub technique: Option<Technique>,
}

impl Criteria {
    pub(super) fn validate(&self, request: &Request) -> Result<(), Refusal> {
        refuse_if(
            request.is_bare()
                && request.board.shape().size() == 4
                && self.word.is_some_and(|word| word > Difficulty::Easy),
            "every unique 4x4 puzzle without further rules is easy",
        )?;
        refuse_if(self.ser.is_some() && !request.is_classic(), "SER is a scale for the classic 9x9 grid only")
    }

    /// Whether the draft has the difficulty in words, if one is asked for.
    pub(super) fn has_word(&self, draft: &Generated, clock: &Clock) -> Result<bool, Stop> {
        let Some(word) = self.word else { return Ok(true) };
        Ok(difficulty_up_to(&draft.puzzle, &draft.solution, word, clock)? == Some(word))
    }

    /// Whether a unique puzzle meets the other criteria.
    pub(super) fn admits(&self, puzzle: &Puzzle, clock: &Clock) -> Result<bool, Stop> {
        if let Some(level) = self.level
            && deduce(puzzle, clock)?.outcome != Outcome::Solved(level)
        {
            return Ok(false);
        } else if let Some(range) = &self.ser
            && !ser_up_to(puzzle, *range.end(), clock)?.is_some_and(|ser| range.contains(&ser))
        {
            return Ok(false);
        }
        self.technique.map_or(Ok(true), |technique| needs(puzzle, technique, &clock.remainder()))
    }
}

/// Gives `None` for a puzzle that is harder than `ceiling`.
pub(super) fn difficulty_up_to(
    puzzle: &Puzzle,
    solution: &Grid,
    ceiling: Difficulty,
    clock: &Clock,
) -> Result<Option<Difficulty>, Stop> {
    match Assessment::of_unique(puzzle, solution, ceiling, clock) {
        Assessment { stop: Some(stop), .. } => Err(stop),
        Assessment { difficulty: Score::Exactly(word), .. } if word <= ceiling => Ok(Some(word)),
        _ => Ok(None),
    }
}

/// Adds the first few of `spare` to the givens, so that the puzzle is no harder than `ceiling`, or else all of them.
/// It bisects, since more givens hardly ever make a puzzle harder.
pub(super) fn ease(
    draft: &mut Generated,
    spare: &[Orbit],
    ceiling: Difficulty,
    clock: &Clock,
) -> Result<(), Stop> {
    let with_first = |count: usize| {
        let mut givens = draft.puzzle.givens().clone();
        for &cell in spare[..count].iter().flat_map(|orbit| orbit.iter()) {
            givens[cell] = draft.solution[cell];
        }
        draft.puzzle.with_givens(givens)
    };
    let is_easy_enough =
        |count| difficulty_up_to(&with_first(count), &draft.solution, ceiling, clock).map(|it| it.is_some());
    if spare.is_empty() || ceiling == Difficulty::Extreme || is_easy_enough(0)? {
        return Ok(());
    }
    let (mut too_few, mut enough) = (0, spare.len());
    while too_few + 1 < enough {
        let middle = too_few.midpoint(enough);
        if is_easy_enough(middle)? {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    draft.puzzle = with_first(enough);
    (draft.is_minimal, draft.has_doubts) = (false, false);
    Ok(())
}
