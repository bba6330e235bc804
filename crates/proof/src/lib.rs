//! Certificates, and the checker that trusts nothing in them.
//!
//! A claim that a puzzle has solutions is checked against the rules. A claim that it has no other
//! is checked in two steps: [`audit`] shows that every other solution would satisfy the formula,
//! and [`rup`] that nothing does. This crate depends on the model, and on no solver.

mod audit;
mod certificate;
mod definition;
mod entailment;
mod rup;
mod statement;
mod text;
mod timed;
mod verify;

pub use audit::{Audit, AuditError};
pub use certificate::{CLAIM_FILE, Certificate, FORMULA_FILE, PROOF_FILE};
pub use definition::Definition;
pub use timed::Timed;
pub use verify::{Checked, Fault, Rejection, verify};

/// A DIMACS literal: a variable's number, negated for its negation. It is never 0.
type Literal = i32;
