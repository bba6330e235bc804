//! The runner: sources in, files out, with progress, resumption and shards.
//!
//! It neither prints nor exits. It tells a [`Console`], and returns an [`Exit`].

mod checkpoint;
mod chunk;
mod console;
mod context;
mod destination;
mod draft;
mod identity;
mod input;
mod name;
mod output;
mod pipeline;
pub mod shard;
mod source;
mod summary;
#[cfg(test)]
pub(crate) mod testing;
mod typed_rows;

use serde::{Deserialize, Serialize};

pub(crate) use self::chunk::Chunk;
pub use self::chunk::{Item, Note};
pub use self::console::{Console, Level, Progress, ProgressBar};
pub use self::context::{Context, thread_count};
pub(crate) use self::destination::Resumable;
pub use self::destination::{Destination, TableOutput};
pub use self::draft::{interrupt, write_whole};
pub(crate) use self::input::MOST_LOOKED_AHEAD;
pub use self::input::{Batch, Input, Sources};
pub use self::output::Output;
pub(crate) use self::output::prepare_folder;
pub(crate) use self::pipeline::Pipeline;
pub use self::pipeline::{Frame, Run};
pub use self::source::Source;
pub use self::summary::Summary;
pub use self::typed_rows::looks_like_row;

/// How a command ended. Of several, the greatest is reported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Exit {
    #[default]
    Done = 0,
    Unmet = 1,
    BadInput = 2,
    Disagreement = 3,
}
