//! `prove`: a numbered folder with a certificate for each puzzle.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Status};
use unica_model::sync::lock;
use unica_model::words::{counted, grouped};
use unica_proof::verify;

use super::inventory::{INVENTORY_FILE, Inventory, digest_of, entries};
use super::prove;
use crate::command::Command;
use crate::job::{self, Job, Kind, Selection};
use crate::run::{Chunk, Context, Exit, Input, Item, Pipeline, Run, Sources, prepare_folder};

/// The command writes no table, so its `--output` is the folder.
pub const COMMAND: Command = Command::new::<Arguments>(Prove::NAME, Prove::ABOUT, Prove::DETAILS, run);

crate::options! {
    pub struct Options {
        /// The folder that gets 1/, 2/ and so on, one for each record
        #[option(local, short = 'o', value = "DIR")]
        output: PathBuf,
        /// Keep the certificates that are there, after checking them, even if the folder is not this run's unfinished one
        resume: bool,
    }
}

crate::options! {
    struct Arguments {
        options: Options,
        sources: Sources,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let Arguments { mut options, sources } = context.options()?;
    let mut input = sources.open(context)?;
    options.resume = options.resume || is_unfinished_run_of(&mut input, &options.output, context.budget());
    let job = Prove::new(options, &Selection::defaults(COLUMNS), context.budget())?;
    let exit = job::stream_into(
        context,
        Pipeline::without_output(context, input),
        &job,
        job::RowsBy::Record,
        |_, _| {},
    );
    if exit == Exit::Unmet {
        context.console.error(&format!(
            "{} is incomplete; the same command with a longer --timeout tries the rest again",
            job.folder.display()
        ));
    }
    Ok(exit)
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

/// The certificate's folder, and the status that it proves.
type Finding = Result<(PathBuf, Status), Refusal>;
type Column = job::Column<Finding, ()>;

const COLUMNS: &[Column] = &[
    Column::PUZZLE,
    Column::new("status", Kind::Text, "The verdict that is proved", |row| {
        Some(Field::Word(row.finding.map_or(Status::Unreadable, status).name()))
    }),
    Column::new("certificate", Kind::Text, "The folder of the certificate", |row| {
        Some(row.finding?.as_ref().ok()?.0.display().to_string().into())
    }),
    Column::new("reason", Kind::Text, "Why there is no certificate", |row| match row.finding {
        Some(finding) => Some(finding.as_ref().err()?.to_string().into()),
        None => row.cause(),
    }),
    Column::SPEC,
];

fn status(finding: &Finding) -> Status {
    finding.as_ref().map_or(Status::Unknown, |&(_, status)| status)
}

pub struct Prove {
    folder: PathBuf,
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

impl Prove {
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
        let status = prove(item.puzzle, item.record.id(), &folder, &self.budget.start())
            .map_err(|error| error.into_refusal(&folder))?;
        let digest = digest_of(item.number, item.puzzle);
        let mut progress = lock(&self.progress);
        progress.certified += 1;
        progress.digest = progress.digest.wrapping_add(digest);
        Ok((folder, status))
    }
}

impl Job for Prove {
    const NAME: &str = "prove";
    const ABOUT: &str =
        "Write a certificate of each puzzle's verdict, which `verify` or any DRAT checker can check";
    const DETAILS: &str = "Example:\n  unica prove puzzles.txt -o certificates";

    type Options = Options;
    type Finding = Finding;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;

    fn new(
        Options { output, resume }: Options,
        _: &Selection<Finding, ()>,
        budget: Budget,
    ) -> Result<Prove, Refusal> {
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
        let job = Prove { folder: output, budget, earlier_records, progress: Mutex::default() };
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

    fn remark(&self, Item { record, .. }: Item, finding: &Finding, chunk: &mut Chunk) -> Option<Status> {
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
}
