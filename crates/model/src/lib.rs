//! What a puzzle is, and how it is read, written, compared and drawn. Nothing here solves one.

pub mod charset;
pub mod format;
pub mod puzzle;
pub mod refusal;
pub mod render;
pub mod symmetry;
pub mod sync;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod words;

pub use self::refusal::Refusal;
