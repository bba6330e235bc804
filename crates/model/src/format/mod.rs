//! Readers and writers.

pub mod read;
mod stored;
pub mod write;

#[cfg(test)]
mod tests;
