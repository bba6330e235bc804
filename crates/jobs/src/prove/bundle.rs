//! `prove --bundle`: one file with a line for each record.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Status};
use unica_model::sync::lock;
use unica_proof::bundle::{HEADER, MISSING, trailer};

use super::Prover;
use super::command::{self, COLUMNS, Column, Finding, Options, Proved};
use crate::job::{self, Job, RowsBy, Selection};
use crate::run::{
    Chunk, Context, Destination, Exit, Frame, Input, Item, Pipeline, Resumable, Run, write_whole,
};
use crate::verify::bundle::{entry_name, open};

pub(crate) const FRAME: Frame = Frame { header: HEADER, trailer };

/// Refuses a name that promises something else than JSON Lines.
pub(crate) fn require_fitting(destination: &Destination) -> Result<(), Refusal> {
    destination.require_among(&["jsonl", "ndjson"])
}

pub(super) struct Bundle {
    file: PathBuf,
    prover: Prover,
    budget: Budget,
    /// The entries by their numbers, in a run on records in memory. The command writes each as it comes.
    kept: Option<Mutex<BTreeMap<u64, Vec<u8>>>>,
    /// Whether a puzzle without a certificate ends the run, since no row could give the reason.
    needs_all: bool,
}

pub(super) fn stream(context: &Context, options: Options, input: Input) -> Result<Exit, Refusal> {
    let output = Resumable { destination: Destination::at(&options.output), resume: options.resume };
    require_fitting(&output.destination)?;
    let pipeline = Pipeline::new(context, input, &output)?.within(FRAME);
    let job = Bundle::of(options, context.budget());
    Ok(job::stream_into(context, pipeline, &job, RowsBy::Record, |row, chunk| {
        chunk.data.extend_from_slice(match row.finding {
            Some(Ok(proved)) => &proved.entry,
            _ => MISSING.as_bytes(),
        });
    }))
}

impl Bundle {
    fn of(options: Options, budget: Budget) -> Bundle {
        Bundle { prover: options.prover(), file: options.output, budget, kept: None, needs_all: false }
    }

    fn prove(&self, item: &Item) -> Finding {
        let proved = self.prover.entry(item.puzzle, item.record.id(), &self.budget.start());
        let (status, entry) = proved.map_err(|error| error.into_refusal(&self.file))?;
        let Some(kept) = &self.kept else { return Ok(Proved { status, name: String::new(), entry }) };
        lock(kept).insert(item.number, entry);
        Ok(Proved { status, name: entry_name(&self.file, item.number), entry: Vec::new() })
    }
}

impl Job for Bundle {
    const NAME: &str = command::COMMAND.name;
    const ABOUT: &str = command::COMMAND.about;
    const DETAILS: &str = command::COMMAND.details;

    type Options = Options;
    type Finding = Finding;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;

    fn new(options: Options, selection: &Selection<Finding, ()>, budget: Budget) -> Result<Bundle, Refusal> {
        let destination = Destination::at(&options.output);
        require_fitting(&destination)?;
        if options.resume || destination.is_compressed() {
            return Err(Refusal::usage("only the command `unica prove` can resume or compress a bundle"));
        } else if destination.has_unfinished_run() {
            let file = options.output.display();
            return Err(Refusal::Usage(format!(
                "{file}.partial holds an unfinished run; finish or delete it first"
            )));
        }
        // Records in memory may well have come from the file that is named.
        if options.output.metadata().is_ok_and(|file| file.len() > 0) && open(&options.output).is_err() {
            return Err(Refusal::Usage(format!(
                "{} is already there, and is no bundle",
                options.output.display()
            )));
        }
        Ok(Bundle {
            kept: Some(Mutex::default()),
            needs_all: !selection.has("reason"),
            ..Bundle::of(options, budget)
        })
    }

    fn work(&self, items: &[Item]) -> Vec<Finding> {
        items.iter().map(|item| self.prove(item)).collect()
    }

    fn remark(&self, item: Item, finding: &Finding, chunk: &mut Chunk) -> Option<Status> {
        if self.needs_all
            && let Err(refusal) = finding
        {
            chunk.fail(refusal.clone());
            return None;
        }
        command::remark(item, finding, chunk)
    }

    fn finish(&self, run: &Run) -> Result<(), Refusal> {
        let Some(kept) = &self.kept else { return Ok(()) };
        let (kept, records) = (lock(kept), run.summary.records());
        if kept.is_empty() && self.file.exists() {
            let file = self.file.display();
            return Err(Refusal::Unsupported(format!(
                "no puzzle has a certificate, so {file} is left as it was"
            )));
        }
        let mut text = Vec::from(HEADER);
        for number in 1..=records {
            text.extend_from_slice(kept.get(&number).map_or(MISSING.as_bytes(), Vec::as_slice));
        }
        text.extend(trailer(records).bytes());
        write_whole(&self.file, &text)
    }
}
