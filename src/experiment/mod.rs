//! Comparative experiments: from a manifest to rows, a summary, plots and a report.

mod contestant;
mod journal;
mod manifest;
mod provenance;
mod report;
mod row;
mod runner;
mod sets;
mod summary;

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use self::contestant::Contestant;
use self::journal::Journal;
use self::manifest::Manifest;
use self::provenance::Provenance;
pub(crate) use self::runner::Progress;
use self::sets::Set;
pub(crate) use self::summary::Summary;
use crate::puzzle::Puzzle;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExperimentError {
    #[error("line {line}: {cause}")]
    Manifest { line: usize, cause: String },
    #[error("{}: {error}", path.display())]
    Io { path: PathBuf, error: io::Error },
    #[error("{} holds an unfinished run with another manifest, input or processor; --restart discards it", .0.display())]
    OtherRun(PathBuf),
}

fn at(path: &Path) -> impl Fn(io::Error) -> ExperimentError {
    |error| ExperimentError::Io { path: path.to_owned(), error }
}

/// What the command line puts in place of the manifest's own.
#[derive(Default)]
pub(crate) struct Overrides {
    /// Sets of puzzles, each with its name.
    pub puzzles: Vec<(String, Vec<Puzzle>)>,
    pub first: Option<usize>,
    pub seed: Option<u64>,
    pub timeout: Option<f64>,
}

/// A manifest without a mistake, ready to run.
pub(crate) struct Experiment {
    manifest: Manifest,
    sets: Vec<Set>,
    contestants: Vec<Contestant>,
    baseline: usize,
    provenance: Provenance,
}

impl Experiment {
    pub fn load(path: &Path, overrides: Overrides) -> Result<Experiment, ExperimentError> {
        let manifest = Manifest::load(path, &overrides)?;
        let contestants = Contestant::all(&manifest)?;
        let baseline = Contestant::baseline(&manifest, &contestants)?;
        let sets = Set::all(&manifest, overrides)?;
        let provenance = Provenance::new(&manifest, &sets, &contestants);
        Ok(Experiment { manifest, sets, contestants, baseline, provenance })
    }

    /// Goes on from an unfinished run in `folder`, unless told to `restart`. Earlier results stay
    /// until this run is complete.
    pub fn run(
        &self,
        folder: &Path,
        restart: bool,
        progress: impl FnMut(Progress),
    ) -> Result<Summary, ExperimentError> {
        fs::create_dir_all(folder).map_err(at(folder))?;
        let mut journal = Journal::open(folder, &self.provenance.to_json(), restart)?;
        self.run_missing(&mut journal, progress)?;
        let summary = self.summarise(&mut journal.rows);
        let mut files = self.report(&summary);
        files.extend(
            [("rows.csv", row::to_csv(&journal.rows, true)), ("summary.csv", summary.to_csv())]
                .map(|(name, text)| (name.to_owned(), text)),
        );
        files.push(("run.json".to_owned(), self.provenance.to_json()));
        for (name, text) in files {
            let (path, draft) = (folder.join(&name), folder.join(format!("{name}.new")));
            fs::write(&draft, text).and_then(|()| fs::rename(&draft, &path)).map_err(at(&path))?;
        }
        journal.remove()?;
        Ok(summary)
    }
}
