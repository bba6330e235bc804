//! `prove`: a numbered folder with a certificate for each puzzle.

use std::path::PathBuf;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Status};

use super::{ProveError, prove};
use crate::command::Command;
use crate::job::{self, Job, Kind, Selection};
use crate::run::{Chunk, Context, Exit, Item, Pipeline, Sources, prepare_folder};

/// The command writes no table, so its `--output` is the folder.
pub const COMMAND: Command = Command::new::<Arguments>(Prove::NAME, Prove::ABOUT, Prove::DETAILS, run);

crate::options! {
    pub struct Options {
        /// The folder that gets 1/, 2/ and so on, one for each record
        #[option(local, short = 'o', value = "DIR")]
        output: PathBuf,
        /// Keep the certificates that are there already, after checking them, and write the others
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
    let Arguments { options, sources } = context.options()?;
    let input = sources.open(context)?;
    let job = Prove::new(options, &Selection::defaults(COLUMNS), context.budget())?;
    Ok(job::stream_into(context, Pipeline::without_output(context, input), &job, |_, _| {}))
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
];

fn status(finding: &Finding) -> Status {
    finding.as_ref().map_or(Status::Unknown, |&(_, status)| status)
}

pub struct Prove {
    folder: PathBuf,
    budget: Budget,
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
        Ok(Prove { folder: output, budget })
    }

    fn work(&self, items: &[Item]) -> Vec<Finding> {
        let certify = |item: &Item| {
            let folder = self.folder.join(item.number.to_string());
            let status = prove(item.puzzle, item.record.id(), &folder, &self.budget.start());
            Ok((folder.clone(), status.map_err(|error: ProveError| error.into_refusal(&folder))?))
        };
        items.iter().map(certify).collect()
    }

    fn remark(&self, Item { record, .. }: Item, finding: &Finding, chunk: &mut Chunk) -> Option<Status> {
        match finding {
            Ok(_) => {}
            Err(stop @ Refusal::Stopped { .. }) => {
                chunk.warn(record, &format!("{stop}, so there is no certificate"))
            }
            Err(Refusal::Disputed(cause)) => chunk.report_error(Exit::Disagreement, record, cause),
            Err(Refusal::Usage(cause)) => chunk.fail(Refusal::Usage(record.locate(cause))),
            Err(other) => chunk.fail(other.clone()),
        }
        Some(status(finding))
    }
}
