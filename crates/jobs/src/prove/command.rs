//! `prove`: the options and the columns that folders and bundles share.

use std::path::PathBuf;
use std::sync::Arc;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::Status;

use super::bundle::{self, Bundle};
use super::folders::{self, Folders};
use super::{ProofFormat, Prover};
use crate::command::{Command, Tabulator};
use crate::job::{self, Kind, Limits, Records, Rows};
use crate::options::Settings;
use crate::run::{Chunk, Context, Exit, Item, Sources};

/// The command writes no table, so its `--output` is the folder or the bundle.
pub const COMMAND: Command = Command::new::<Arguments>(
    "prove",
    "Write a certificate of each puzzle's verdict, which `verify` or an outside checker can check",
    "Examples:\n  unica prove puzzles.txt -o certificates\n  unica prove puzzles.txt --bundle -o proofs.jsonl",
    run,
)
.with_shards();

crate::options! {
    pub struct Options {
        /// The folder that gets 1/, 2/ and so on, one for each record, or the file of the bundle
        #[option(local, incidental, short = 'o', value = "DIR|FILE")]
        output: PathBuf,
        /// Write one small file for all the puzzles
        bundle: bool,
        /// The format of the proofs in a folder [default: drat]
        #[option(value = "FORMAT", conflicts = &["bundle"])]
        proof: Option<ProofFormat>,
        /// Certify the exact number of solutions
        count: bool,
        /// Keep the certificates of a folder, after checking them, even if it is not this run's unfinished one.
        /// With --bundle, refuse to start anew if the unfinished run is another one
        #[option(incidental)]
        resume: bool,
    }
}

impl Options {
    pub(super) fn prover(&self) -> Prover {
        Prover::new(self.proof.unwrap_or(ProofFormat::Drat), self.count)
    }
}

crate::options! {
    struct Arguments {
        options: Options,
        sources: Sources,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let Arguments { options, sources } = context.options()?;
    if context.shard.is_some() && !options.bundle {
        return Err(Refusal::usage("only a bundle can be made in shards; add --bundle"));
    }
    let (input, output) = (sources.open(context)?, options.output.clone());
    let (exit, again) = if options.bundle {
        (bundle::stream(context, options, input)?, "makes it anew")
    } else {
        (folders::stream(context, options, input)?, "tries the rest again")
    };
    if exit == Exit::Unmet {
        let advice = format!("; the same command with a longer --timeout {again}");
        let advice = if context.common.timeout.is_some() { &advice } else { "" };
        context.console.error(&format!("{} is incomplete{advice}", output.display()));
    }
    Ok(exit)
}

/// Certifies records in memory, and gives a row for each.
pub fn rows(settings: &Settings, records: Arc<dyn Records>, limits: &Limits) -> Result<Rows, Refusal> {
    let job = if settings.has("bundle") { Tabulator::of::<Bundle>() } else { Tabulator::of::<Folders>() };
    job.run(settings, records, limits)
}

pub(super) struct Proved {
    pub status: Status,
    /// The certificate's folder, or its place in a bundle. It is empty if no row needs it.
    pub name: String,
    /// The line of a bundle, if that is still to be written.
    pub entry: Vec<u8>,
}

pub(super) type Finding = Result<Proved, Refusal>;
pub(super) type Column = job::Column<Finding, ()>;

pub(super) const COLUMNS: &[Column] = &[
    Column::PUZZLE,
    Column::new("status", Kind::Text, "The verdict that is proved", |row| {
        Some(Field::Word(row.finding.map_or(Status::Unreadable, status).name()))
    }),
    Column::new("certificate", Kind::Text, "Its folder, or its place in the bundle", |row| {
        Some(row.finding?.as_ref().ok()?.name.as_str().into())
    }),
    Column::new("reason", Kind::Text, "Why there is no certificate", |row| match row.finding {
        Some(finding) => Some(finding.as_ref().err()?.to_string().into()),
        None => row.cause(),
    }),
    Column::SPEC,
];

fn status(finding: &Finding) -> Status {
    finding.as_ref().map_or(Status::Unknown, |proved| proved.status)
}

pub(super) fn remark(Item { record, .. }: Item, finding: &Finding, chunk: &mut Chunk) -> Option<Status> {
    match finding {
        Ok(_) => {}
        Err(cause @ (Refusal::Stopped { .. } | Refusal::Unsupported(_))) => {
            chunk.report_error(Exit::Unmet, record, &format!("{cause}, so there is no certificate"))
        }
        Err(Refusal::Disputed(cause)) => chunk.report_error(Exit::Disagreement, record, cause),
        Err(Refusal::Usage(cause)) => chunk.fail(Refusal::Usage(record.locate(cause))),
        Err(other) => chunk.fail(other.clone()),
    }
    Some(status(finding))
}
