//! One record from its fields, each of which is used, or harmless, or the cause of a refusal.

pub(super) mod choice;
pub(super) mod claim;
pub(super) mod content;
mod description;
pub(super) mod field;
mod fpuzzles;
pub(super) mod iss;
pub(super) mod killer;
pub(super) mod link;
pub(super) mod names;
pub(super) mod notes;
pub(super) mod object;
pub(super) mod row;
mod spec;
mod sudokupad;
pub(super) mod terms;
mod vocabulary;

#[cfg(test)]
mod tests;
