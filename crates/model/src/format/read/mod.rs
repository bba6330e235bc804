//! From bytes to records.
//!
//! ```text
//!   reader, detect                                   tell the format, and hand out the records
//!   text  table  json  dimacs  npy  opensudoku       cut a file into records and their fields
//!   record                                           accounts for every field of a record
//!   grid                                             turns cells into a puzzle
//!   input                                            gives unpacked text, as lines or as CSV rows
//! ```
//!
//! Each layer uses only those below it. Nothing that could change a puzzle is dropped: it is used, or
//! known to be harmless, or the cause of a refusal that names the option to settle it.

mod detect;
mod dimacs;
mod entry;
mod fault;
mod grid;
mod input;
mod json;
mod npy;
mod opensudoku;
mod options;
mod parse;
mod reader;
mod record;
mod report;
mod sheets;
mod sink;
mod table;
mod text;
mod variant;

#[doc(hidden)]
pub use self::grid::address::has_puzzle;
pub use self::input::Bytes;
pub use self::input::unpack::unpacked;
pub use self::options::{Alphabet, Corner, InputFormat, Options};
pub use self::parse::ParseError;
pub use self::reader::Reader;
pub use self::report::Report;
pub use self::sheets::{Sheet, filled_sheets};
pub use self::variant::Variant;

#[cfg(test)]
pub(super) mod testing;
