//! Decides whether Sudoku puzzles have no, one or several solutions, from 4x4 to 25x25.
//!
//! A [`Checker`] asks a SAT solver, a native search and a rule-based solver, and gives a verdict
//! only if they agree. A [`Solver`] counts or lists solutions with one of them.
//!
//! ```
//! use unica::{Checker, Puzzle, Status};
//!
//! let puzzle: Puzzle = "1... ..1. .3.. ...2".parse()?;
//! let verdict = Checker::default().check(&puzzle);
//! assert_eq!(verdict.status, Status::Unique);
//! assert_eq!(verdict.solutions[0].to_string(), "1423321423414132");
//! # Ok::<(), unica::ParseError>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | read a file | [`read`], or a [`Reader`] to stream it; text parses as a [`Puzzle`] |
//! | decide, solve, count, list | [`Checker`], [`Solver`] |
//! | grade a claimed solution | [`Record::grade`] |
//! | say why a grid is broken | [`Diagnoser`] |
//! | explain and rate | [`Explainer`], [`Rater`] |
//! | make puzzles | [`Generator`] |
//! | compare puzzles and collections | [`Puzzle::canonical`], [`Auditor`] |
//!
//! Each takes a [`Budget`] for a time limit or cancellation, and can be shared among threads. The
//! library never prints and never exits. With `default-features = false`, neither the command line
//! (`cli`) nor the web page (`web`) is built.

#![cfg_attr(
    not(feature = "web"),
    allow(dead_code, unused_imports, reason = "the commands and the page use more")
)]

mod analysis;
mod api;
mod batch;
mod charset;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod engine;
#[cfg(feature = "cli")]
mod experiment;
mod format;
mod logic;
mod program;
mod proof;
mod puzzle;
mod render;
mod sat;
mod stats;
mod symmetry;
#[cfg(test)]
mod testing;
#[cfg(feature = "web")]
mod web;
mod words;

pub use analysis::UnknownEngine;
pub use analysis::check::Checker;
pub use analysis::rate::Score;
pub use analysis::solver::{Count, Solver};
pub use api::{
    Audit, Auditor, Diagnoser, Diagnosis, Explainer, Explanation, Generated, Generator, Grade, Offender,
    Rater, Ratings, Reader, Record, Records, Refusal, Scale, Step, read,
};
pub use format::read::ParseError;
pub use puzzle::{
    BoxSize, Budget, Cell, Grid, ModelError, Puzzle, Shape, Status, Stop, Undecided, Value, Verdict,
};
