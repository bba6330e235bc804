//! Readers and writers.
//!
//! Reading goes bytes -> [`lines`] -> [`row`] (the cells on one line) -> [`block`] (short lines that
//! may be a drawing) -> [`Reader`], which gives records. What could be read in two ways is refused.

mod block;
mod fault;
mod lines;
mod reader;
mod row;
pub(crate) mod table;

pub use reader::ParseError;
pub(crate) use reader::Reader;

#[cfg(test)]
mod tests;
