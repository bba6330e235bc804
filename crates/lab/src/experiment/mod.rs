//! Experiments: from a manifest, through the kind of study that it names, to tables, plots and a report.

pub(crate) mod command;
mod findings;
mod folder;
mod job;
mod latex;
mod ledger;
mod manifest;
mod provenance;
mod sets;
mod share;
mod studies;

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::puzzle::Puzzle;

pub use self::findings::Conclusion;
use self::findings::Cover;
use self::folder::Folder;
use self::job::Job;
pub use self::job::Progress;
use self::manifest::Manifest;
pub(crate) use self::share::ShardResults;
pub use self::share::Share;
use self::studies::Kind;
pub(crate) use self::studies::REDRAW;

#[derive(Debug, thiserror::Error)]
enum ExperimentError {
    #[error("line {line}: {cause}")]
    Manifest { line: usize, cause: String },
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{} holds an unfinished run with another manifest, input, solver, shard or processor; --restart discards it", .0.display())]
    OtherRun(PathBuf),
    /// The study cannot be done as it was asked for.
    #[error("{0}")]
    Failed(String),
    /// A shard has done its part, which is no failure. This takes the shard out of its study, which needs the
    /// results of all the shards to go on.
    #[error("the shard is done")]
    ShardDone(Box<ShardResults>),
}

impl ExperimentError {
    /// `path` is that of the file that describes the work.
    fn about(self, path: &Path) -> Refusal {
        match self {
            ExperimentError::Manifest { .. } => Refusal::Unreadable(format!("{}, {self}", path.display())),
            ExperimentError::Refused(refusal) => refusal,
            ExperimentError::OtherRun(_) => Refusal::Rejected(self.to_string()),
            _ => Refusal::usage(self),
        }
    }
}

/// Reports a failure to write at `path`.
fn at(path: &Path) -> impl Fn(io::Error) -> ExperimentError {
    |error| Refusal::unwritable(path.display(), error).into()
}

/// What the command line puts in place of the manifest's own.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// Sets of puzzles, each with its name.
    pub puzzles: Vec<(String, Vec<Puzzle>)>,
    /// The files that these puzzles came from, which the results must not replace.
    pub files: Vec<PathBuf>,
    pub first: Option<usize>,
    pub seed: Option<u64>,
    pub timeout: Option<f64>,
}

/// Where and how a study runs. None of it bears on what the study finds.
pub struct Venue<'a> {
    pub folder: &'a Path,
    /// Whether to discard an unfinished run or a finished shard in the folder, and not go on from it.
    pub restart: bool,
    pub threads: NonZeroUsize,
    pub share: Share,
    pub progress: &'a mut (dyn FnMut(Progress) + Send),
}

/// Runs the manifest at `path`. Its earlier results stay until this run is complete, and no other file is
/// replaced. A shard has no conclusion, and gives its part to `keep`.
pub fn run(
    path: &Path,
    overrides: Overrides,
    venue: Venue,
    keep: impl FnOnce(ShardResults) -> Result<(), Refusal>,
) -> Result<Option<Conclusion>, Refusal> {
    try_to_run(path, overrides, venue, keep).map_err(|error| error.about(path))
}

fn try_to_run(
    path: &Path,
    overrides: Overrides,
    venue: Venue,
    keep: impl FnOnce(ShardResults) -> Result<(), Refusal>,
) -> Result<Option<Conclusion>, ExperimentError> {
    let manifest = Manifest::load(path, &overrides)?;
    let kind = Kind::of(&manifest)?;
    if !overrides.puzzles.is_empty() && !kind.keys.contains(&"puzzles") {
        return Err(ExperimentError::Failed(format!("the study {} takes no --puzzles", kind.name)));
    }
    let folder = Folder::claim(venue.folder, (&manifest, kind), &overrides, &venue.share)?;
    let mut job = Job::new(&manifest, folder, overrides, venue);
    let conclusion = match (kind.run)(&mut job) {
        Ok(_) if !matches!(job.share, Share::Whole) => {
            return Err(ExperimentError::Failed(format!("the study {} has no shards", kind.name)));
        }
        Ok(mut findings) => {
            for (name, lines) in job.take_made_puzzles() {
                findings.file(name, lines);
            }
            let (files, conclusion) = findings.finish(Cover {
                name: &manifest.name,
                title: manifest.entries.title.as_deref().unwrap_or(&manifest.name),
                notes: manifest.entries.notes.as_deref(),
                appendices: &[manifest.text_to_share(), job.provenance.to_json()],
            });
            job.folder.write(&files, serde_json::json!(job.provenance))?;
            Some(conclusion)
        }
        Err(ExperimentError::ShardDone(part)) => {
            job.folder.write_shard(*part, keep)?;
            None
        }
        Err(error) => return Err(error),
    };
    job.clean_up.map_or(Ok(()), |clean_up| clean_up())?;
    Ok(conclusion)
}
