//! Runs in shards. Each shard writes its share of the lines to a file, and a label beside it.

mod label;
mod set;

pub(crate) use self::label::is_shard;
pub use self::label::{Assignment, Work};
pub use self::set::{EXPERIMENT_FILE, Shards};
