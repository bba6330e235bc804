//! One round of the classroom tournament: a point for each correct cell, and who goes through.

pub mod command;
mod sheets;

use std::cmp::{Ordering, Reverse};

use itertools::Itertools;
use unica_model::puzzle::{Grid, Puzzle};
use unica_model::words::listed;

pub(crate) use self::sheets::read_entries;

/// What one player handed in.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// Both players of a pair have the same name here.
    pub pair: String,
    /// A grid of the puzzle's shape, or why it is none.
    pub answer: Result<Grid, String>,
    pub call: Option<Call>,
}

/// An early call of "Sudoku!".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    /// A time or a place in the order of calls, if that was noted. Less is earlier.
    pub moment: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    pub correct: usize,
    pub wrong: usize,
    pub empty: usize,
    /// The points taken off for a call on a grid that was not right.
    pub penalty: u32,
}

impl Marks {
    /// The givens are printed on the sheet, so one that the answer leaves out still counts.
    fn of(answer: &Grid, puzzle: &Puzzle, solution: &Grid) -> Marks {
        let mut marks = Marks { correct: 0, wrong: 0, empty: 0, penalty: 0 };
        for right in solution.placements() {
            *match answer[right.cell].or(puzzle.givens()[right.cell]) {
                None => &mut marks.empty,
                Some(value) if value == right.value => &mut marks.correct,
                Some(_) => &mut marks.wrong,
            } += 1;
        }
        marks
    }

    pub fn is_perfect(&self) -> bool {
        self.wrong + self.empty == 0
    }

    pub fn score(&self) -> i64 {
        self.correct as i64 - i64::from(self.penalty)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Through,
    Out,
    Tie,
    /// The player goes through for want of an opponent.
    Bye,
    /// An answer of the pair is unreadable.
    Undecided,
}

impl Fate {
    pub fn name(self) -> &'static str {
        match self {
            Fate::Through => "through",
            Fate::Out => "out",
            Fate::Tie => "tie",
            Fate::Bye => "bye",
            Fate::Undecided => "undecided",
        }
    }
}

#[derive(Debug)]
pub struct Standing<'a> {
    pub entry: &'a Entry,
    /// This is `None` if the answer is unreadable.
    pub marks: Option<Marks>,
    pub fate: Fate,
}

impl Standing<'_> {
    /// The call, if the grid bore it out.
    fn right_call(&self) -> Option<Call> {
        self.entry.call.filter(|_| self.marks.is_some_and(|marks| marks.is_perfect()))
    }

    /// Compares two players, of whom the greater goes through. Returns `None` if an answer is unreadable.
    fn against(&self, other: &Standing) -> Option<Ordering> {
        let by_score = self.marks?.score().cmp(&other.marks?.score());
        Some(match (self.right_call(), other.right_call()) {
            (Some(Call { moment: Some(own) }), Some(Call { moment: Some(others) })) => {
                Reverse(own).cmp(&Reverse(others))
            }
            (own, others) => own.is_some().cmp(&others.is_some()).then(by_score),
        })
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScoreError {
    #[error("the pair {pair:?} has more than two players: {}", listed(.names))]
    Crowded { pair: String, names: Vec<String> },
    #[error("{0} called with a grid that is not right; say what that costs with --penalty")]
    NoPenalty(String),
}

/// The standings pair by pair, in the order of each pair's first entry. `solution` is the only one.
pub(crate) fn score<'a>(
    puzzle: &Puzzle,
    solution: &Grid,
    entries: &'a [Entry],
    penalty: Option<u32>,
) -> Result<Vec<Vec<Standing<'a>>>, ScoreError> {
    let mark = |entry: &'a Entry| {
        let mut marks = entry.answer.as_ref().ok().map(|answer| Marks::of(answer, puzzle, solution));
        if let Some(marks) = marks.as_mut().filter(|marks| entry.call.is_some() && !marks.is_perfect()) {
            marks.penalty = penalty.ok_or_else(|| ScoreError::NoPenalty(entry.name.clone()))?;
        }
        Ok(Standing { entry, marks, fate: Fate::Bye })
    };
    let pairs = entries.iter().into_group_map_by(|entry| &entry.pair);
    let decide = |pair: &String| {
        let mut standings: Vec<Standing> = pairs[pair].iter().copied().map(mark).try_collect()?;
        match &mut standings[..] {
            [_] => {}
            [one, other] => {
                (one.fate, other.fate) = match one.against(other) {
                    Some(Ordering::Greater) => (Fate::Through, Fate::Out),
                    Some(Ordering::Less) => (Fate::Out, Fate::Through),
                    Some(Ordering::Equal) => (Fate::Tie, Fate::Tie),
                    None => (Fate::Undecided, Fate::Undecided),
                }
            }
            crowd => {
                let names = crowd.iter().map(|standing| standing.entry.name.clone()).collect();
                return Err(ScoreError::Crowded { pair: pair.clone(), names });
            }
        }
        Ok(standings)
    };
    entries.iter().map(|entry| &entry.pair).unique().map(decide).collect()
}

/// How one pair ended, in a sentence.
pub fn describe(pair: &[Standing]) -> String {
    let player = |standing: &Standing| {
        let name = &standing.entry.name;
        match (standing.marks, standing.entry.call) {
            (None, _) => format!("{name} (unreadable)"),
            (Some(marks), None) => format!("{name} ({})", marks.score()),
            (Some(marks), Some(_)) if marks.is_perfect() => {
                format!("{name} ({}, a right call)", marks.score())
            }
            (Some(marks), Some(_)) => {
                format!("{name} ({}, after {} off for a wrong call)", marks.score(), marks.penalty)
            }
        }
    };
    let players: Vec<String> = pair.iter().sorted_by_key(|it| it.fate == Fate::Out).map(player).collect();
    match pair[0].fate {
        Fate::Bye => format!("{} has no opponent, and goes through.", players[0]),
        Fate::Through | Fate::Out => format!("{} goes through against {}.", players[0], players[1]),
        Fate::Tie => format!("{} tie.", listed(players)),
        Fate::Undecided => format!("{} cannot be compared.", listed(players)),
    }
}

#[cfg(test)]
mod tests;
