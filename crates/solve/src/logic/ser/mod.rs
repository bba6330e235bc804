//! The Sudoku Explainer rating (SER), on the scale of Nicolas Juillerat's version 1.2.1.
//!
//! A puzzle is solved a step at a time, each the first that the first productive family offers, and
//! is rated by its hardest step. A different choice among equal steps can lead to a different
//! rating, so every scan order here is part of the scale. `docs/ratings.md` lists them.

mod aligned;
mod board;
mod bug;
mod chains;
mod geometry;
mod locked;
mod loops;
mod singles;
mod step;
mod subsets;
mod wings;

use unica_model::puzzle::{Clock, Puzzle, Stop};

use board::Board;
use chains::{Forcing, Memo};
use step::Effect;
pub use step::{Ser, Step};
use subsets::Pattern::{Fish, Hidden, Naked};

#[derive(Clone, Copy)]
enum Family {
    Quick(fn(&Board) -> Option<Step>),
    Forcing(Forcing),
}

impl Family {
    fn find(self, board: &Board, memo: &mut Memo, clock: &Clock) -> Result<Option<Step>, Stop> {
        clock.check()?;
        match self {
            Family::Quick(find) => Ok(find(board)),
            Family::Forcing(family) => chains::best_forcing(board, family, memo, clock),
        }
    }
}

/// The families in the order in which they are tried, each with the least value of its steps.
const FAMILIES: [(u8, Family); 31] = [
    (10, Family::Quick(singles::full_house)),
    (12, Family::Quick(singles::hidden)),
    (17, Family::Quick(locked::direct)),
    (20, Family::Quick(|board| subsets::direct(board, 2))),
    (23, Family::Quick(singles::naked)),
    (25, Family::Quick(|board| subsets::direct(board, 3))),
    (26, Family::Quick(locked::first)),
    (30, Family::Quick(|board| subsets::first(board, Naked, 2))),
    (32, Family::Quick(|board| subsets::first(board, Fish, 2))),
    (34, Family::Quick(|board| subsets::first(board, Hidden, 2))),
    (36, Family::Quick(|board| subsets::first(board, Naked, 3))),
    (38, Family::Quick(|board| subsets::first(board, Fish, 3))),
    (40, Family::Quick(|board| subsets::first(board, Hidden, 3))),
    (42, Family::Quick(wings::xy)),
    (44, Family::Quick(wings::xyz)),
    (45, Family::Quick(loops::best)),
    (50, Family::Quick(|board| subsets::first(board, Naked, 4))),
    (52, Family::Quick(|board| subsets::first(board, Fish, 4))),
    (54, Family::Quick(|board| subsets::first(board, Hidden, 4))),
    (56, Family::Quick(bug::first)),
    (62, Family::Quick(aligned::pair)),
    (65, Family::Quick(chains::best_linear)),
    (75, Family::Quick(aligned::triplet)),
    (75, Family::Forcing(Forcing::Nishio)),
    (80, Family::Forcing(Forcing::Multiple)),
    (85, Family::Forcing(Forcing::Dynamic(0))),
    (90, Family::Forcing(Forcing::Dynamic(1))),
    (95, Family::Forcing(Forcing::Dynamic(2))),
    (100, Family::Forcing(Forcing::Dynamic(3))),
    (105, Family::Forcing(Forcing::Dynamic(4))),
    (110, Family::Forcing(Forcing::Dynamic(5))),
];

/// Why a path has no next step, though the grid is not full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoStep {
    /// No family has a step.
    Stuck,
    /// The next step has at least this value, which is above the ceiling.
    Above(Ser),
    /// The search was stopped, and the next step has at least this value.
    Stopped(Ser, Stop),
}

/// A puzzle on its way to being solved.
pub struct Path {
    board: Board,
    memo: Memo,
}

impl Path {
    /// Starts a path, or returns `None` for a shape or rules that the scale does not cover. The puzzle must
    /// have exactly one solution, which some of the techniques rely on.
    pub fn of_unique(puzzle: &Puzzle) -> Option<Path> {
        covers(puzzle).then(|| Path { board: Board::of(puzzle), memo: Memo::default() })
    }

    /// Plays the next step, trying no family whose values are all above `ceiling`. Returns `None` once the
    /// grid is full.
    pub fn advance(&mut self, ceiling: Ser, clock: &Clock) -> Result<Option<Step>, NoStep> {
        let Path { board, memo } = self;
        if board.is_full() {
            return Ok(None);
        }
        for &(least, family) in &FAMILIES {
            let least = Ser(least);
            if least > ceiling {
                return Err(NoStep::Above(least));
            }
            if let Some(step) =
                family.find(board, memo, clock).map_err(|stop| NoStep::Stopped(least, stop))?
            {
                board.apply(&step.effect);
                return Ok(Some(step));
            }
        }
        Err(NoStep::Stuck)
    }

    /// The least of the five types whose techniques, with those of the types before it, solve the puzzle.
    pub fn into_type(self) -> usize {
        let (mut board, mut highest) = (self.board, 0);
        while !board.is_full() {
            let Some((needed, effect)) =
                (1..).zip(TYPES).find_map(|(needed, find)| Some((needed, find(&board)?)))
            else {
                return 5;
            };
            highest = highest.max(needed);
            board.apply(&effect);
        }
        highest
    }
}

pub fn covers(puzzle: &Puzzle) -> bool {
    puzzle.shape().is_classic() && !puzzle.has_rules()
}

/// The techniques of types 1 to 4. Every wing is a chain but the XYZ-wing.
const TYPES: [fn(&Board) -> Option<Effect>; 4] = [
    |board| Some(singles::hidden(board).or_else(|| singles::naked(board))?.effect),
    |board| {
        let sets = [(Naked, 2), (Hidden, 2), (Naked, 3), (Hidden, 3)];
        Some(locked::first(board).or_else(|| first_set(board, &sets))?.effect)
    },
    |board| {
        let sets = [(Fish, 2), (Fish, 3), (Naked, 4), (Hidden, 4), (Fish, 4)];
        Some(first_set(board, &sets).or_else(|| loops::best(board)).or_else(|| bug::first(board))?.effect)
    },
    |board| {
        let refuted = Some(chains::refuted(board)).filter(|refuted| !refuted.is_empty());
        refuted.map(Effect::Remove).or_else(|| Some(wings::xyz(board)?.effect))
    },
];

fn first_set(board: &Board, sets: &[(subsets::Pattern, usize)]) -> Option<Step> {
    sets.iter().find_map(|&(pattern, size)| subsets::first(board, pattern, size))
}

#[cfg(test)]
mod tests;
