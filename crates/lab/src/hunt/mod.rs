//! `hunt`: searches for sparse and hard puzzles.
//!
//! ```text
//!   neighbours     {-p+q} around a puzzle       <-  goal      a pool that moves towards fewer givens or a higher SER
//!   unavoidable    the sets of a full grid      <-  fewest    all its puzzles with so many givens
//!   tester, cells, request                          what they share
//! ```

mod cells;
mod fewest;
mod goal;
mod neighbours;
mod request;
mod tester;
mod unavoidable;

use unica_jobs::command::Command;

pub(crate) use self::fewest::fewest_givens;
pub(crate) use self::goal::harvest::merge;

pub const COMMAND: Command = Command::group(
    "hunt",
    "Search for sparse puzzles, hard puzzles, neighbours or unavoidable sets",
    "\
Examples:
  unica hunt sparse --givens 17
  unica hunt hard --ser 10 --time-limit 600 -o hard.csv
  unica hunt neighbours puzzle.txt --off 2 --on 2",
    &[
        goal::command::SPARSE,
        goal::command::HARD,
        neighbours::command::COMMAND,
        fewest::command::COMMAND,
        unavoidable::command::COMMAND,
    ],
);

#[cfg(test)]
mod tests;
