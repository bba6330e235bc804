//! From cells to a puzzle: on one line, drawn, or as an array. Nothing here knows of fields or of rules.

pub(in crate::format::read) mod address;
pub(super) mod array;
mod canvas;
pub(super) mod classify;
mod drawing;
pub(super) mod foreign;
mod lattice;
pub(super) mod line;
pub(super) mod literal;
pub(super) mod look;
pub(super) mod number;
pub(super) mod prose;
pub(super) mod row;
pub(super) mod scan;
pub(super) mod spelling;
pub(super) mod token;
pub(super) mod whole;
