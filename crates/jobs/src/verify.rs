//! `verify`: checks the certificates in some folders, and lists their claims.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Details, Record, Spec, Status};
use unica_model::words::{counted, grouped, listed};
use unica_proof::{CLAIM_FILE, Checked, FORMULA_FILE, PROOF_FILE, verify};

use crate::batch;
use crate::command::Command;
use crate::job::{self, Kind, Limits, Row, Rows, Selection};
use crate::options::Arity;
use crate::prove::UNFINISHED;
use crate::run::{Context, Exit, Source, TableOutput};

const MOST_GAPS_NAMED: usize = 10;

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
struct Accepted {
    status: Status,
    clauses: u64,
    lemmas: u64,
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
        Some(Field::Json(Spec::of(row.puzzle().filter(|puzzle| !puzzle.is_bare())?).to_json()))
    }),
];

/// Checks one certificate. The record has the folder as its source, and has a puzzle only if it is accepted.
fn examine(folder: &Path, budget: &Budget) -> (Record, Option<Accepted>) {
    let (record, accepted) = match verify(folder, &budget.start()) {
        Ok(Checked { certificate, clauses, lemmas }) => {
            let details = Details { id: certificate.id.map(Into::into), ..Details::default() };
            let record = Record { details: Some(details.into()), ..Record::alone(Ok(certificate.puzzle)) };
            (record, Some(Accepted { status: certificate.status, clauses, lemmas }))
        }
        Err(rejection) => (Record::alone(Err(rejection.to_string().into())), None),
    };
    (Record { source: folder.display().to_string().into(), ..record }, accepted)
}

/// Gives the command's table for one folder, and its warnings.
pub fn rows(folder: &Path, limits: &Limits) -> Result<(Rows, Vec<String>), Refusal> {
    let (certificates, warnings) = certificates_in(folder)?;
    let (mut waiting, mut records, mut findings) = (certificates.iter(), Vec::new(), Vec::new());
    batch::stream(
        limits.threads,
        |_| waiting.next(),
        |folder| examine(folder, &limits.budget),
        |(record, finding)| {
            records.push(record);
            findings.push(finding);
            limits.unless_cancelled()
        },
    )?;
    Ok((Rows::new(Selection::defaults(COLUMNS), Arc::new(records), findings), warnings))
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let (Options { folders, table: output }, console) = (context.options()?, &*context.console);
    let selection = Selection::defaults(COLUMNS);
    let (table, mut exit, mut certificates) =
        (selection.table(output.format()?, &[])?, Exit::Done, Vec::new());
    for folder in &folders {
        match certificates_in(folder) {
            Ok((found, warnings)) => {
                certificates.extend(found);
                for warning in &warnings {
                    console.warn(warning);
                }
            }
            Err(Refusal::Rejected(cause)) => {
                console.error(&cause);
                exit = exit.max(Exit::Unmet);
            }
            Err(refusal) => exit = exit.max(console.report(refusal)),
        }
    }
    if certificates.is_empty() {
        return Ok(exit);
    }

    let files = certificates
        .iter()
        .flat_map(|folder| [CLAIM_FILE, FORMULA_FILE, PROOF_FILE].map(|file| folder.join(file)));
    let mut output =
        output.destination.open(&files.map(Source::File).collect::<Vec<_>>(), context)?.holding(&table)?;
    let (mut waiting, mut accepted, budget) = (certificates.iter(), 0, context.budget());
    let written = output.write(&table.header()).and_then(|()| {
        batch::stream(
            context.threads,
            |_| waiting.next(),
            |folder| examine(folder, &budget),
            |(record, finding)| {
                match &record.puzzle {
                    Ok(_) => accepted += 1,
                    Err(rejection) => console.error(&format!("{} is rejected: {rejection}", record.source)),
                }
                output.write(&selection.text(&table, [Row::alone(&record, finding.as_ref())].into_iter()))
            },
        )
    });
    // A certificate that was never reached is not accepted.
    let total = certificates.len() as u64;
    exit = exit.max(if accepted == total { Exit::Done } else { Exit::Unmet });
    match written.and_then(|()| output.finish()) {
        Err(refusal) => exit = exit.max(console.report(refusal)),
        Ok(()) => console.remark(&format!(
            "{}: {} accepted, {} rejected",
            counted(total, "certificate"),
            grouped(accepted),
            grouped(total - accepted)
        )),
    }
    Ok(exit)
}

/// Finds the folder itself if it holds a claim, and all in it that has a number or holds one. It also gives
/// warnings about what is unfinished or missing.
fn certificates_in(folder: &Path) -> Result<(Vec<PathBuf>, Vec<String>), Refusal> {
    let has_claim = |path: &Path| path.join(CLAIM_FILE).symlink_metadata().is_ok();
    let number = |path: &Path| path.file_name()?.to_str()?.parse::<u64>().ok();
    let entries = folder
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>());
    let mut entries = entries.map_err(|error| Refusal::unreadable(folder.display(), error))?;
    entries.sort_by_cached_key(|path| (number(path), path.clone()));

    let (mut found, mut warnings) = (Vec::new(), Vec::new());
    for path in entries {
        if path.is_dir() && path.extension().is_some_and(|extension| extension == UNFINISHED) {
            warnings.push(format!("{} was never finished, and is not checked", path.display()));
        } else if number(&path).is_some() || has_claim(&path) {
            found.push(path);
        }
    }
    if let Some(gaps) = gaps(found.iter().filter_map(|path| number(path))) {
        warnings.push(format!("{} has no certificate for {gaps}", folder.display()));
    }
    if has_claim(folder) {
        found.insert(0, folder.to_owned());
    }
    if found.is_empty() {
        warnings.insert(0, format!("{} holds no certificate", folder.display()));
        return Err(Refusal::Rejected(warnings.join("; ")));
    }
    Ok((found, warnings))
}

/// Names the numbers from 1 that are missing among these ascending ones.
fn gaps(numbers: impl Iterator<Item = u64>) -> Option<String> {
    let (mut gaps, mut before) = (Vec::new(), 0);
    for number in numbers {
        match number - before {
            0 | 1 => {}
            _ if gaps.len() == MOST_GAPS_NAMED => {
                return Some(listed(gaps.into_iter().chain(["more".to_owned()])));
            }
            2 => gaps.push((before + 1).to_string()),
            _ => gaps.push(format!("{} to {}", before + 1, number - 1)),
        }
        before = number;
    }
    (!gaps.is_empty()).then(|| listed(gaps))
}
