//! Writers. The readers read back all that these write, except for Prolog.

pub mod compress;
mod foreign;
pub mod fpuzzles;
pub mod iss;
pub mod prolog;
pub mod table;
pub mod text;
pub mod xlsx;

pub use self::foreign::Inexpressible;

#[cfg(test)]
mod tests;
