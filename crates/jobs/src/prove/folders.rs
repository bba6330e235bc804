//! `prove`: a numbered folder with a certificate for each puzzle.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Status};
use unica_model::sync::lock;
use unica_model::words::{counted, grouped};
use unica_proof::verify;

use super::Prover;
use super::command::{self, COLUMNS, Column, Finding, Options, Proved};
use super::inventory::{INVENTORY_FILE, Inventory, digest_of, entries};
use crate::job::{self, Job, RowsBy, Selection};
use crate::run::{Chunk, Context, Exit, Input, Item, Pipeline, Run, prepare_folder};

pub(super) fn stream(context: &Context, mut options: Options, mut input: Input) -> Result<Exit, Refusal> {
    options.resume = options.resume || is_unfinished_run_of(&mut input, &options.output, context.budget());
    let job = Folders::new(options, &Selection::defaults(COLUMNS), context.budget())?;
    Ok(job::stream_into(context, Pipeline::without_output(context, input), &job, RowsBy::Record, |_, _| {}))
}

/// Whether `folder` is incomplete, and its first certificate is for this input. The others are compared in turn.
fn is_unfinished_run_of(input: &mut Input, folder: &Path, budget: Budget) -> bool {
    let is_unfinished = Inventory::read(folder).is_ok_and(|read| read.is_some_and(|it| it.digest.is_none()));
    let mut first_matches = || {
        let mut finished = entries(folder).ok()?.into_iter().filter(|entry| !entry.is_draft);
        let (number, path) = finished.find_map(|entry| Some((entry.number?, entry.path)))?;
        Some(*input.puzzle_ahead(number)? == verify(&path, &budget.start()).ok()?.certificate.puzzle)
    };
    is_unfinished && first_matches() == Some(true)
}

pub(super) struct Folders {
    folder: PathBuf,
    prover: Prover,
    budget: Budget,
    /// The number of records that earlier runs into this folder are known to have had.
    earlier_records: u64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    /// Whether this run has marked the inventory as unfinished.
    has_begun: bool,
    certified: u64,
    digest: u64,
}

impl Folders {
    /// Marks the folder as unfinished before anything is added to it. So a killed run cannot pass for a whole one,
    /// and a resumption that adds nothing leaves a whole one as it is.
    fn begin(&self) -> Result<(), Refusal> {
        let mut progress = lock(&self.progress);
        if !progress.has_begun {
            Inventory { records: self.earlier_records, digest: None }.write(&self.folder)?;
            progress.has_begun = true;
        }
        Ok(())
    }

    fn certify(&self, item: &Item) -> Finding {
        let folder = self.folder.join(item.number.to_string());
        if !folder.exists() {
            self.begin()?;
        }
        let status = self
            .prover
            .certify(item.puzzle, item.record.id(), &folder, &self.budget.start())
            .map_err(|error| error.into_refusal(&folder))?;
        let digest = digest_of(item.number, item.puzzle);
        let mut progress = lock(&self.progress);
        progress.certified += 1;
        progress.digest = progress.digest.wrapping_add(digest);
        Ok(Proved { status, name: folder.display().to_string(), entry: Vec::new() })
    }
}

impl Job for Folders {
    const NAME: &str = command::COMMAND.name;
    const ABOUT: &str = command::COMMAND.about;
    const DETAILS: &str = command::COMMAND.details;

    type Options = Options;
    type Finding = Finding;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;

    fn new(options: Options, _: &Selection<Finding, ()>, budget: Budget) -> Result<Folders, Refusal> {
        let (prover, Options { output, resume, .. }) = (options.prover(), options);
        if resume {
            std::fs::create_dir_all(&output).map_err(|error| Refusal::unwritable(output.display(), error))?;
        } else {
            prepare_folder(&output)?;
        }
        // A file of that name that is not ours must not be written over.
        let inventory = Inventory::read(&output)
            .map_err(|cause| Refusal::unreadable(output.join(INVENTORY_FILE).display(), cause))?;
        let numbers = entries(&output)?.into_iter().filter_map(|entry| entry.number);
        let listed = inventory.filter(|_| resume).map(|inventory| inventory.records);
        let earlier_records = numbers.chain(listed).max().unwrap_or(0);
        let job = Folders { folder: output, prover, budget, earlier_records, progress: Mutex::default() };
        if !resume {
            job.begin()?;
        }
        Ok(job)
    }

    fn work(&self, items: &[Item]) -> Vec<Finding> {
        items.iter().map(|item| self.certify(item)).collect()
    }

    fn finish(&self, run: &Run) -> Result<(), Refusal> {
        let (progress, records) = (lock(&self.progress), run.summary.records());
        let is_all_done = run.exit == Exit::Done && !run.was_cut_short && progress.certified == records;
        let is_whole = is_all_done && records >= self.earlier_records;
        if is_whole || progress.has_begun || records > self.earlier_records {
            let digest = is_whole.then_some(progress.digest);
            Inventory { records: records.max(self.earlier_records), digest }.write(&self.folder)?;
        }
        if is_all_done && !is_whole {
            return Err(Refusal::Usage(format!(
                "{} is for {}, and this input has {}; resume with the same input, or choose a new folder",
                self.folder.display(),
                counted(self.earlier_records, "record"),
                grouped(records)
            )));
        }
        Ok(())
    }

    fn remark(&self, item: Item, finding: &Finding, chunk: &mut Chunk) -> Option<Status> {
        command::remark(item, finding, chunk)
    }
}
