//! `verify`: checks the certificates in some folders, and lists their claims.

mod folder;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Details, Grid, Record, Spec, Status};
use unica_model::words::{counted, grouped};
use unica_proof::{CLAIM_FILE, Checked, FORMULA_FILE, PROOF_FILE, verify};

use self::folder::{Folder, Seen};
use crate::batch;
use crate::command::Command;
use crate::job::{self, Kind, Limits, Row, Rows, Selection};
use crate::options::Arity;
use crate::prove::inventory::INVENTORY_FILE;
use crate::run::{Context, Exit, Source, TableOutput};

pub const COMMAND: Command = Command::new::<Options>(
    "verify",
    "Check certificates, trusting nothing in them, and list the claims",
    "Example:\n  unica verify certificates",
    run,
);

crate::options! {
    struct Options {
        /// Folders that `unica prove` wrote, or the folders of single certificates
        #[option(positional, required, arity = Arity::Repeated, value = "DIR")]
        folders: Vec<PathBuf>,
        table: TableOutput,
    }
}

/// What an accepted certificate proves, and the size of its refutation.
pub struct Accepted {
    pub status: Status,
    pub solutions: Vec<Grid>,
    pub clauses: u64,
    pub lemmas: u64,
}

type Column = job::Column<Accepted, ()>;

const COLUMNS: &[Column] = &[
    Column::new("certificate", Kind::Text, "Its folder", |row| Some((*row.record.source).into())),
    Column::new("accepted", Kind::Flag, "Whether its claim is true", |row| {
        Some(Field::Flag(row.finding.is_some()))
    }),
    Column::new("status", Kind::Text, "The verdict that it proves", |row| {
        Some(Field::Word(row.finding?.status.name()))
    }),
    Column::PUZZLE,
    Column::ID,
    Column::new("clauses", Kind::Integer, "The clauses of its formula", |row| {
        Some(Field::Number(row.finding?.clauses))
    }),
    Column::new("lemmas", Kind::Integer, "The lemmas of its proof", |row| {
        Some(Field::Number(row.finding?.lemmas))
    }),
    Column::new("reason", Kind::Text, "Why it is rejected", |row| {
        Some((**row.record.puzzle.as_ref().err()?).into())
    }),
    Column::new("spec", Kind::Json, "The whole puzzle, if it is more than its givens", |row| {
        Some(Field::Json(Spec::of(row.puzzle().filter(|puzzle| !puzzle.fits_a_line())?).to_json()))
    }),
];

/// Checks one certificate. The record has the folder as its source, and has a puzzle only if it is accepted.
fn examine(folder: &Path, budget: &Budget) -> (Record, Option<Accepted>) {
    let (record, accepted) = match verify(folder, &budget.start()) {
        Ok(Checked { certificate, clauses, lemmas }) => {
            let details = Details { id: certificate.id.map(Into::into), ..Details::default() };
            let record = Record { details: Some(details.into()), ..Record::alone(Ok(certificate.puzzle)) };
            (
                record,
                Some(Accepted {
                    status: certificate.status,
                    solutions: certificate.solutions,
                    clauses,
                    lemmas,
                }),
            )
        }
        Err(rejection) => (Record::alone(Err(rejection.to_string().into())), None),
    };
    (Record { source: folder.display().to_string().into(), ..record }, accepted)
}

/// Gives `sink` each certificate in order, and then a rejection for each folder that is not whole.
fn examine_all(
    folders: &[Folder],
    limits: &Limits,
    mut sink: impl FnMut(Record, Option<Accepted>) -> Result<(), Refusal> + Send,
) -> Result<(), Refusal> {
    let mut seen = vec![Seen::default(); folders.len()];
    let mut waiting = folders.iter().enumerate().flat_map(|(place, folder)| {
        folder.certificates.iter().map(move |(number, path)| (place, *number, path))
    });
    batch::stream(
        limits.threads,
        |_| waiting.next(),
        |(place, number, path)| (place, number, examine(path, &limits.budget)),
        |(place, number, (record, finding)): (usize, Option<u64>, (Record, Option<Accepted>))| {
            limits.unless_cancelled()?;
            if let (Some(number), Ok(puzzle)) = (number, &record.puzzle) {
                folders[place].note_accepted(&mut seen[place], number, puzzle);
            }
            sink(record, finding)
        },
    )?;
    for (folder, seen) in folders.iter().zip(seen) {
        if let Some(fault) = folder.fault(seen) {
            let source = folder.path.display().to_string().into();
            sink(Record { source, ..Record::alone(Err(fault.into())) }, None)?;
        }
    }
    Ok(())
}

/// Gives `sink` what each row of the command's table for one folder is made of. Returns the command's warning.
pub fn for_each(
    folder: &Path,
    limits: &Limits,
    sink: impl FnMut(Record, Option<Accepted>) -> Result<(), Refusal> + Send,
) -> Result<Option<String>, Refusal> {
    let folder = Folder::open(folder)?;
    examine_all(std::slice::from_ref(&folder), limits, sink)?;
    Ok(folder.warning)
}

/// Gives the command's table for one folder, and its warnings.
pub fn rows(folder: &Path, limits: &Limits) -> Result<(Rows, Vec<String>), Refusal> {
    let (mut records, mut findings) = (Vec::new(), Vec::new());
    let warning = for_each(folder, limits, |record, finding| {
        records.push(record);
        findings.push(finding);
        Ok(())
    })?;
    Ok((Rows::new(Selection::defaults(COLUMNS), Arc::new(records), findings), Vec::from_iter(warning)))
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let (Options { folders: paths, table: output }, console) = (context.options()?, &*context.console);
    let selection = Selection::defaults(COLUMNS);
    let (table, mut exit, mut folders) = (selection.table(output.format()?, &[])?, Exit::Done, Vec::new());
    for path in &paths {
        match Folder::open(path) {
            Ok(folder) => folders.push(folder),
            Err(refusal) => exit = exit.max(console.report(refusal)),
        }
    }
    for warning in folders.iter().filter_map(|folder| folder.warning.as_ref()) {
        console.warn(warning);
    }
    let certificates = || folders.iter().flat_map(|folder| &folder.certificates);
    let total = certificates().count() as u64;
    if total == 0 {
        // A run that checks nothing does not pass, and leaves an earlier table as it is.
        for folder in &folders {
            let fault = folder.fault(Seen::default());
            let fault = fault.as_deref().unwrap_or("name the folder, and not its inventory");
            console.error(&format!("{} is rejected: {fault}", folder.path.display()));
        }
        return Ok(exit.max(Exit::Unmet));
    }

    let files = certificates()
        .flat_map(|(_, folder)| [CLAIM_FILE, FORMULA_FILE, PROOF_FILE].map(|file| folder.join(file)))
        .chain(folders.iter().map(|folder| folder.path.join(INVENTORY_FILE)));
    let mut output =
        output.destination.open(&files.map(Source::File).collect::<Vec<_>>(), context)?.holding(&table)?;
    let (mut accepted, mut rejected) = (0, 0);
    let limits = Limits { budget: context.budget(), threads: context.threads };
    let written = output.write(&table.header()).and_then(|()| {
        examine_all(&folders, &limits, |record, finding| {
            match &record.puzzle {
                Ok(_) => accepted += 1,
                Err(rejection) => {
                    rejected += 1;
                    console.error(&format!("{} is rejected: {rejection}", record.source));
                }
            }
            output.write(&selection.text(&table, Row::alone(&record, finding.as_ref())))
        })
    });
    // A certificate that was never reached is not accepted.
    exit = exit.max(if accepted == total && rejected == 0 { Exit::Done } else { Exit::Unmet });
    match written.and_then(|()| output.finish()) {
        Err(refusal) => exit = exit.max(console.report(refusal)),
        Ok(()) => {
            let mut summary = format!(
                "{}: {} accepted, {} rejected",
                counted(total, "certificate"),
                grouped(accepted),
                grouped(total - accepted)
            );
            if let incomplete @ 1.. = accepted + rejected - total {
                summary += &format!("; {} incomplete", counted(incomplete, "folder"));
            }
            console.remark(&summary);
        }
    }
    Ok(exit)
}
