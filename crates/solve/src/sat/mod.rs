//! Sudoku as CNF over the variables x_i_j_k, "row i, column j holds k".
//!
//! A [`Recipe`] says which constraints to state, [`Variables`] numbers the placements, the encoder
//! writes the clauses into any collector, and a [`Session`] keeps them in an incremental solver.
//! [`Inference`] finds what follows from them without one.

mod at_most_one;
mod backbone;
mod backend;
mod blocking;
mod core;
mod diagram;
pub mod dimacs;
mod encoder;
mod implied;
mod inference;
mod propagation;
pub mod rcd;
mod recipe;
mod refutation;
mod rules;
mod session;
mod sets;
mod splitting;
mod triads;
mod trimming;
mod variables;

pub use backbone::Backbone;
pub use backend::Varisat;
pub(crate) use backend::{Backend, Batsat, Outside};
pub use blocking::blocking_clause;
pub(crate) use blocking::short_blocking_clause;
pub use core::{minimal_core, minimal_rules};
pub use diagram::Diagram;
pub use encoder::Encoding;
pub use inference::{Inference, Inferred, Strength};
pub use recipe::Recipe;
pub use refutation::model_or_proof;
pub use session::Session;
pub use splitting::{Splitter, Tree};
pub use trimming::{TrimError, Trimmed};
pub use variables::{Meaning, Variables};
