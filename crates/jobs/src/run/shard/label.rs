//! `NAME.shard`: which part of which run the file `NAME` is. It is written last, so a file that has
//! one is complete.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use unica_model::Refusal;
use unica_model::format::write::table::{Table, TableFormat};
use xxhash_rust::xxh3::Xxh3;

use crate::batch::Shard;
use crate::generate::Trace;
use crate::run::checkpoint::Extent;
use crate::run::draft::with_suffix;
use crate::run::identity::{Identity, VERSION, read_versioned};
use crate::run::name::Name;
use crate::run::{Context, Destination, Exit, Level, Summary, write_whole};

const FORMAT: &str = "unica-shard";
pub(crate) const SUFFIX: &str = ".shard";

#[derive(Serialize, Deserialize)]
pub(super) struct Label {
    format: String,
    pub version: u32,
    pub unica: String,
    pub shard: Shard,
    /// The identity is the same for all the shards of a run.
    #[serde(flatten)]
    pub identity: Identity,
    /// A file of plain lines has no table.
    pub table: Option<Table>,
    /// The output is counted in bytes.
    pub output: Extent,
    pub work: Work,
}

/// What each line of the file is about, and what `merge` needs to know beyond the lines.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Work {
    /// `input` covers all the shards, and the other fields only this one.
    Records {
        input: Extent,
        summary: Summary,
        exit: Exit,
    },
    Puzzles {
        total: u64,
        traces: Vec<Trace>,
    },
    Experiment {
        total: u64,
        provenance: serde_json::Value,
    },
    /// Each shard has its own best finds, and `total` of them all are wanted.
    Hunt {
        total: u64,
        harvest: serde_json::Value,
    },
}

impl Work {
    pub fn traces(&self) -> &[Trace] {
        if let Work::Puzzles { traces, .. } = self { traces } else { &[] }
    }

    /// Counts the lines of all the shards together.
    pub fn total(&self) -> u64 {
        match self {
            Work::Records { input, .. } => input.count,
            Work::Puzzles { total, .. } | Work::Experiment { total, .. } | Work::Hunt { total, .. } => *total,
        }
    }
}

/// The file that a shard is to be written to.
pub struct Assignment {
    pub shard: Shard,
    pub file: PathBuf,
}

impl Assignment {
    /// Gives `None` for a run that is not in shards.
    pub fn of(context: &Context, destination: &Destination) -> Result<Option<Assignment>, Refusal> {
        let Some(shard) = context.shard else { return Ok(None) };
        let file =
            destination.path().filter(|path| !path.exists() || path.is_file() && !path.starts_with("/dev"));
        let file = file.ok_or_else(|| Refusal::usage("a shard needs a file of its own; name one with -o"))?;
        if Name::of(file).compression.is_some() {
            return Err(Refusal::usage("a shard cannot be compressed, though what merge writes can"));
        }
        Ok(Some(Assignment { shard, file: file.to_owned() }))
    }

    /// Gives what the label says of the work, if the same command has written this shard whole. Whether the
    /// input is still the same is for the caller to find out.
    pub fn finished(&self, context: &Context) -> Option<Work> {
        let Label { unica, shard, identity, output, work, .. } =
            Label::read(&with_suffix(&self.file, SUFFIX)).ok()?;
        let identity = Identity { options: identity.options.with("shard", shard), ..identity };
        let is_same = unica == env!("CARGO_PKG_VERSION") && context.require_same(&identity).is_ok();
        (is_same && extent_of(&self.file).ok()? == output).then_some(work)
    }

    pub fn tell_finished(&self, context: &Context) {
        let notice = format!("{} is complete already; delete it to work it out again", self.file.display());
        context.console.tell(Level::Notice, &notice);
    }

    pub fn can_hold(table: &Table) -> Result<(), Refusal> {
        match table.format {
            TableFormat::Xlsx => {
                Err(Refusal::usage("a shard cannot be a workbook; write .jsonl, which merge can make one of"))
            }
            _ => Ok(()),
        }
    }

    /// Labels the file, which must be complete.
    pub fn seal(self, context: &Context, table: Option<&Table>, work: Work) -> Result<(), Refusal> {
        let path = with_suffix(&self.file, SUFFIX);
        let failed = |error| Refusal::unwritable(path.display(), error);
        let Identity { job, options } = context.identity();
        let label = Label {
            format: FORMAT.to_owned(),
            version: VERSION,
            unica: env!("CARGO_PKG_VERSION").to_owned(),
            shard: self.shard,
            identity: Identity { job, options: options.without("shard") },
            table: table.cloned(),
            output: extent_of(&self.file).map_err(failed)?,
            work,
        };
        let mut json = serde_json::to_vec(&label).map_err(|error| failed(error.into()))?;
        json.push(b'\n');
        write_whole(&path, &json)
    }
}

impl Label {
    pub fn read(path: &Path) -> io::Result<Label> {
        let json = read_versioned(&std::fs::read(path)?, FORMAT).map_err(io::Error::other)?;
        Ok(serde_json::from_value(json)?)
    }
}

/// Whether the file has a label beside it.
pub(crate) fn is_shard(file: &Path) -> bool {
    with_suffix(file, SUFFIX).is_file()
}

pub(crate) fn extent_of(path: &Path) -> io::Result<Extent> {
    let mut digest = Xxh3::new();
    let count = io::copy(&mut File::open(path)?, &mut digest)?;
    Ok(Extent { count, digest: digest.digest() })
}
