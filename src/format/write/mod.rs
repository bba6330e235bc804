//! Writers. What each of them writes, the readers read back.

pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod xlsx;
