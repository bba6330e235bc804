//! Certificates, and the checker that trusts nothing in them.
//!
//! A claim that a puzzle has solutions is checked against the rules. A claim that it has no other
//! is checked in two steps: [`audit`] shows that every other solution would satisfy the formula,
//! and [`rup`] or [`lrat`] that nothing does. In a [`bundle`], a [`tree`] of case splits can stand for both.
//! This crate depends on the model, and on no solver.

mod audit;
pub mod bundle;
mod certificate;
mod definition;
mod diagram;
mod entailment;
mod lrat;
mod premises;
mod refutation;
mod rejection;
mod rup;
mod sets;
mod statement;
mod text;
mod timed;
mod tree;
mod verify;

pub use audit::{Audit, AuditError};
pub use certificate::{CLAIM_FILE, Certificate, DRAT_FILE, FILES, FORMULA_FILE, LRAT_FILE, MOST_SOLUTIONS};
pub use definition::{Definition, Summand};
pub use rejection::{Fault, Rejection};
pub use timed::Timed;
pub use tree::{TreeError, walk};
pub use verify::{Checked, verify, verify_entry};

/// A DIMACS literal: a variable's number, negated for its negation. It is never 0.
type Literal = i32;

/// The place of a literal in a table of all literals.
fn slot(literal: Literal) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}
