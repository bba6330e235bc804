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
//! | read a file | [`read()`], or a [`Reader`] to stream it; text parses as a [`Puzzle`] |
//! | decide, solve, count, list | [`Checker`], [`Solver`] |
//! | grade a claimed solution | [`Record::grade`] |
//! | say why a grid is broken | [`Diagnoser`] |
//! | explain and rate | [`Explainer`], [`Rater`] |
//! | make puzzles | [`Generator`] |
//! | compare puzzles and collections | [`Puzzle::canonical`], [`Auditor`] |
//! | get the CNF for another SAT solver, and decode its model | [`Encoder`] |
//! | write and check certificates | [`prove`], or a [`Prover`] for bundles, counts and LRAT; [`verify`], [`verify_all`], [`verify_against`] |
//! | minimise, shuffle, estimate a count, or get any column of any command | [`Job`] |
//! | run a manifest | [`Experiment`] |
//!
//! Nearly all take a [`Budget`] for a time limit or cancellation, and can be shared among threads. What cannot
//! be done is a [`Refusal`]. The library never prints and never exits. With `default-features = false`, neither
//! the command line (`cli`) nor the web page (`web`) is built.
//!
//! This crate is the whole public interface. The crates that it is made of change without notice.

#![warn(missing_docs)]

mod audit;
mod cnf;
mod diagnose;
mod experiment;
mod explain;
mod generate;
mod grade;
mod job;
mod names;
mod proof;
mod rate;
mod read;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use unica_cli as cli;
pub use unica_jobs::audit::Offender;
pub use unica_jobs::check::Checker;
pub use unica_jobs::count::{Count, Solver};
pub use unica_jobs::engines::UnknownEngine;
pub use unica_jobs::prove::ProofFormat;
pub use unica_jobs::rate::{Difficulty, Score};
pub use unica_model::Refusal;
pub use unica_model::format::read::ParseError;
pub use unica_model::puzzle::{
    BoxSize, Budget, Cell, Grid, ModelError, Puzzle, Shape, Status, Stop, Undecided, Value, Verdict,
};

pub use self::audit::{Audit, Auditor};
pub use self::cnf::{Cnf, Encoder};
pub use self::diagnose::{Diagnoser, Diagnosis};
pub use self::experiment::{Conclusion, Experiment};
pub use self::explain::{Explainer, Explanation, Step};
pub use self::generate::{Generated, Generator};
pub use self::grade::Grade;
pub use self::job::{Job, Table};
pub use self::names::{Candidate, Edit, Location};
pub use self::proof::{Certificate, Prover, prove, verify, verify_against, verify_all};
pub use self::rate::{Rater, Ratings, Scale};
pub use self::read::{Reader, Record, Records, read};
