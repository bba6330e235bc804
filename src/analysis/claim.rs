//! Whether the solution that came with a puzzle is one, by the rules and not by comparing it.

use crate::puzzle::{Claim, Puzzle, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claimed {
    Right,
    Wrong,
    OneOfMany,
}

impl Claimed {
    /// `None` if there is nothing to judge, or if it is a solution and nobody knows of how many.
    pub fn judge(claim: &Claim, puzzle: &Puzzle, status: Status) -> Option<Claimed> {
        match (claim, status) {
            (Claim::Missing | Claim::Destroyed, _) => None,
            (Claim::NotAGrid(_), _) => Some(Claimed::Wrong),
            (Claim::Grid(grid), _) if !puzzle.is_solved_by(grid) => Some(Claimed::Wrong),
            (_, Status::Unique) => Some(Claimed::Right),
            (_, Status::Multiple) => Some(Claimed::OneOfMany),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Claimed::Right => "right",
            Claimed::Wrong => "wrong",
            Claimed::OneOfMany => "one-of-many",
        }
    }
}
