//! Checks the certificates of some folders and bundles, and whether they are all there.

pub(crate) mod bundle;
pub mod command;
mod expected;
mod folder;

use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Details, Grid, Record, Status};
use unica_proof::{Certificate, Checked, Fault, Rejection, verify, verify_entry};

use self::bundle::{Entries, Stretch, entry_name};
pub use self::expected::Expected;
use self::folder::{Folder, Seen};
use crate::batch;
use crate::job::Limits;

/// What an accepted certificate proves, and the size of its refutation.
pub struct Accepted {
    pub status: Status,
    pub solutions: Vec<Grid>,
    /// The number of solutions, unless it is only proved that there are several.
    pub count: Option<u64>,
    /// Whether it was made to certify the count.
    pub is_exact: bool,
    pub clauses: u64,
    pub lemmas: u64,
}

/// What one row says.
pub struct Outcome {
    /// Its source names the certificate. It has the puzzle if that is accepted, and else the cause.
    pub record: Record,
    pub accepted: Option<Accepted>,
    /// If not, it is about a folder or a bundle that is incomplete.
    is_certificate: bool,
}

impl Outcome {
    fn of(name: String, checked: Result<Checked, Rejection>) -> Outcome {
        let Checked { certificate, count, clauses, lemmas } = match checked {
            Ok(checked) => checked,
            Err(rejection) => return Outcome::rejected(&name, rejection.to_string()),
        };
        let Certificate { id, puzzle, status, solutions, is_exact, .. } = certificate;
        let details = id.map(|id| Details { id: Some(id.into()), ..Details::default() }.into());
        let record = Record { source: name.into(), details, ..Record::alone(Ok(puzzle)) };
        let accepted = Some(Accepted { status, solutions, count, is_exact, clauses, lemmas });
        Outcome { record, accepted, is_certificate: true }
    }

    pub fn require_accepted(&self) -> Result<(), Refusal> {
        let rejected = |cause| Refusal::Rejected(format!("{} is rejected: {cause}", self.record.source));
        self.record.puzzle.as_ref().map(drop).map_err(rejected)
    }

    fn rejected(name: &str, cause: String) -> Outcome {
        let record = Record { source: name.into(), ..Record::alone(Err(cause.into())) };
        Outcome { record, accepted: None, is_certificate: true }
    }

    fn incomplete(path: &Path, cause: String) -> Outcome {
        Outcome { is_certificate: false, ..Outcome::rejected(&path.display().to_string(), cause) }
    }
}

/// Gives the error of a caller that wanted the certificate with this name to hold.
pub fn refusal_of(name: &str, rejection: &Rejection) -> Refusal {
    match rejection.fault {
        Fault::Stopped(stop) => Refusal::Stopped { work: "the checker", stop },
        Fault::Unsound | Fault::TooLarge => Refusal::Rejected(format!("{name} is rejected: {rejection}")),
    }
}

enum Collection {
    Folder(Folder),
    Bundle(PathBuf),
}

impl Collection {
    fn open(path: &Path) -> Result<Collection, Refusal> {
        if path.is_file() && !Folder::is_inventory(path) {
            bundle::open(path).map(|_| Collection::Bundle(path.to_owned()))
        } else {
            Folder::open(path).map(Collection::Folder)
        }
    }

    fn path(&self) -> &Path {
        match self {
            Collection::Folder(folder) => &folder.path,
            Collection::Bundle(path) => path,
        }
    }

    fn folder(&self) -> Option<&Folder> {
        if let Collection::Folder(folder) = self { Some(folder) } else { None }
    }
}

/// The work for one thread.
enum Task<'a> {
    /// A certificate's folder comes with its number, if it has one.
    Folder(Option<u64>, &'a Path),
    Entries(&'a Path, Stretch),
}

impl Task<'_> {
    fn run(self, budget: &Budget) -> Vec<Outcome> {
        match self {
            Task::Folder(_, path) => {
                vec![Outcome::of(path.display().to_string(), verify(path, &budget.start()))]
            }
            Task::Entries(path, Stretch { first, lines, end }) => {
                let examine = |(number, line): (u64, &Vec<u8>)| {
                    Outcome::of(entry_name(path, number), verify_entry(line, &budget.start()))
                };
                let fault = end.and_then(Result::err).map(|cause| Outcome::incomplete(path, cause));
                (first..).zip(&lines).map(examine).chain(fault).collect()
            }
        }
    }
}

/// Hands out the tasks of all collections in order. A bundle is open only while it is read.
struct Tasks<'a> {
    collections: &'a [Collection],
    place: usize,
    /// So many certificates of the present folder are handed out.
    given: usize,
    entries: Option<Entries>,
}

impl<'a> Tasks<'a> {
    /// Gives a task of at most `size` certificates, with the place of its collection.
    fn next(&mut self, size: usize) -> Option<(usize, Task<'a>)> {
        loop {
            let place = self.place;
            match self.collections.get(place)? {
                Collection::Folder(folder) => {
                    if let Some((number, path)) = folder.certificates.get(self.given) {
                        self.given += 1;
                        return Some((place, Task::Folder(*number, path)));
                    }
                    (self.place, self.given) = (place + 1, 0);
                }
                Collection::Bundle(path) => {
                    let mut entries = self.entries.take().map_or_else(|| bundle::open(path), Ok);
                    let stretch = match &mut entries {
                        Ok(entries) => Stretch::read(entries, size),
                        Err(refusal) => {
                            Stretch { first: 1, lines: Vec::new(), end: Some(Err(refusal.to_string())) }
                        }
                    };
                    if stretch.end.is_some() {
                        self.place += 1;
                    } else {
                        self.entries = entries.ok();
                    }
                    return Some((place, Task::Entries(path, stretch)));
                }
            }
        }
    }
}

/// Gives `sink` the certificates in order, and a rejection for each collection that is not whole.
fn examine_all(
    collections: &[Collection],
    mut expected: Option<Expected>,
    limits: &Limits,
    mut sink: impl FnMut(Vec<Outcome>) -> Result<(), Refusal> + Send,
) -> Result<(), Refusal> {
    let mut tasks = Tasks { collections, place: 0, given: 0, entries: None };
    // For each folder: what it has been seen to hold, and the number of expected records before it.
    let (mut seen, mut starts) = (vec![Seen::default(); collections.len()], vec![None; collections.len()]);
    let work = |(place, task): (usize, Task)| {
        let number = if let Task::Folder(number, _) = task { number } else { None };
        (place, number, task.run(&limits.budget))
    };
    batch::stream(
        limits.threads,
        |size| tasks.next(size),
        work,
        |(place, number, mut outcomes)| {
            limits.unless_cancelled()?;
            if let (Some(folder), Some(number)) = (collections[place].folder(), number) {
                if let Ok(puzzle) = &outcomes[0].record.puzzle {
                    folder.note_accepted(&mut seen[place], number, puzzle);
                }
                if let Some(expected) = &mut expected {
                    let start = *starts[place].get_or_insert(expected.taken);
                    expected.skip_to(number.saturating_add(start))?;
                }
            }
            if let Some(expected) = &mut expected {
                for outcome in outcomes.iter_mut().filter(|outcome| outcome.is_certificate) {
                    if let Some(cause) = expected.mismatch(outcome.record.puzzle.as_ref().ok())? {
                        *outcome = Outcome::rejected(&outcome.record.source, cause);
                    }
                }
            }
            sink(outcomes)
        },
    )?;
    let folders =
        collections.iter().zip(seen).filter_map(|(collection, seen)| Some((collection.folder()?, seen)));
    let mut faults = Vec::from_iter(
        folders.filter_map(|(folder, seen)| Some(Outcome::incomplete(&folder.path, folder.fault(seen)?))),
    );
    if let (Some(expected), Some(last)) = (&mut expected, collections.last()) {
        faults.extend(expected.surplus()?.map(|cause| Outcome::incomplete(last.path(), cause)));
    }
    sink(faults)
}

/// Gives `sink` what each row of the command's table for one folder or bundle is made of. Returns the
/// command's warning.
pub fn for_each(
    path: &Path,
    expected: Option<Expected>,
    limits: &Limits,
    mut sink: impl FnMut(Outcome) -> Result<(), Refusal> + Send,
) -> Result<Option<String>, Refusal> {
    let collection = Collection::open(path)?;
    // The puzzles show where a folder must end.
    let warning =
        collection.folder().and_then(|folder| folder.warning.clone()).filter(|_| expected.is_none());
    examine_all(&[collection], expected, limits, |outcomes| outcomes.into_iter().try_for_each(&mut sink))?;
    Ok(warning)
}
