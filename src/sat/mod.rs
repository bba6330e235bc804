//! Sudoku as CNF over the variables x_i_j_k, "row i, column j holds k".
//!
//! A [`Recipe`] says which constraints to state, [`Variables`] numbers the placements, the encoder
//! writes the clauses into any collector, and a [`Session`] keeps them in an incremental solver.

mod at_most_one;
mod backend;
mod blocking;
mod core;
pub(crate) mod dimacs;
mod encoder;
pub(crate) mod rcd;
mod recipe;
mod refutation;
mod rules;
mod session;
mod triads;
mod variables;

pub(crate) use backend::{Backend, Batsat, Outside, Varisat};
pub(crate) use blocking::{blocking_clause, short_blocking_clause};
pub(crate) use core::{minimal_core, minimal_rules};
pub(crate) use encoder::Encoding;
pub(crate) use recipe::Recipe;
pub(crate) use refutation::model_or_proof;
pub(crate) use session::Session;
pub(crate) use variables::{Meaning, Variables};
