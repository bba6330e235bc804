//! Writers. The readers read back all that these write, except for Prolog.

pub(crate) mod prolog;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod xlsx;
