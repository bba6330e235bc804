//! The independent ways to solve a puzzle: as CNF, by deduction, and by the engines that are built on them.

pub mod engine;
mod innies;
pub mod logic;
pub mod program;
pub mod sat;
pub mod scratch;
