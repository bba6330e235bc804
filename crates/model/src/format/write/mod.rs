//! Writers. The readers read back all that these write, except for Prolog.

pub mod compress;
pub mod prolog;
pub mod table;
pub mod text;
pub mod xlsx;
