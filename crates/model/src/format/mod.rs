//! Readers and writers.

mod iss_tables;
pub mod read;
mod stored;
pub mod write;

#[cfg(test)]
mod tests;
