//! Readers and writers.

pub(crate) mod read;
pub(crate) mod write;

#[cfg(test)]
mod tests;
