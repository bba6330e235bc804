//! The studies that manifests describe.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use unica_lab::experiment::{self, Overrides, Share, Venue};

use crate::{Puzzle, Refusal};

/// Runs a manifest as `unica experiment` does.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let conclusion = unica::Experiment::new("experiments/sat-and-rules.toml").with_first(3).run(&folder)?;
/// assert!(conclusion.csv.starts_with("set,") && !conclusion.has_failure);
/// assert!(folder.path().join("report.html").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Experiment {
    manifest: PathBuf,
    overrides: Overrides,
    restarts: bool,
    threads: NonZeroUsize,
}

/// What a study found. Its other tables, its plots and its report are in its folder.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conclusion {
    /// The main table, as CSV.
    pub csv: String,
    /// The finding in a sentence, which may be empty.
    pub verdict: String,
    /// Whether an outside program failed, or a claim of the manifest does not hold.
    pub has_failure: bool,
}

impl Experiment {
    /// Names the manifest, which is read when the experiment runs.
    pub fn new(manifest: impl Into<PathBuf>) -> Experiment {
        Experiment {
            manifest: manifest.into(),
            overrides: Overrides::default(),
            restarts: false,
            threads: NonZeroUsize::MIN,
        }
    }

    /// Adds a named set of puzzles. Such sets take the place of the manifest's.
    pub fn with_puzzles(mut self, name: &str, puzzles: Vec<Puzzle>) -> Experiment {
        self.overrides.puzzles.push((name.to_owned(), puzzles));
        self
    }

    /// Uses only this many puzzles of each set.
    pub fn with_first(mut self, count: usize) -> Experiment {
        self.overrides.first = Some(count);
        self
    }

    /// Replaces the manifest's seed.
    pub fn with_seed(mut self, seed: u64) -> Experiment {
        self.overrides.seed = Some(seed);
        self
    }

    /// Replaces the manifest's time for each run.
    pub fn with_timeout(mut self, timeout: Duration) -> Experiment {
        self.overrides.timeout = Some(timeout.as_secs_f64());
        self
    }

    /// Sets the number of threads; the default is one. A race is always timed on one.
    pub fn with_threads(self, threads: NonZeroUsize) -> Experiment {
        Experiment { threads, ..self }
    }

    /// Discards an unfinished run in the folder. By default a race goes on from where it stopped.
    pub fn restarting(self) -> Experiment {
        Experiment { restarts: true, ..self }
    }

    /// Runs the study, and writes its results into `folder`. If engines disagree, the results are written and
    /// the answer is [`Refusal::Disputed`]. It refuses a folder in which it would replace anything but the same
    /// manifest's earlier results.
    pub fn run(&self, folder: impl AsRef<Path>) -> Result<Conclusion, Refusal> {
        let Overrides { puzzles, first, .. } = &self.overrides;
        if *first == Some(0) || puzzles.iter().any(|(_, set)| set.is_empty()) {
            return Err(Refusal::usage("a set needs at least one puzzle"));
        }
        let (folder, progress) = (folder.as_ref(), &mut |_: experiment::Progress| {});
        let venue =
            Venue { folder, restart: self.restarts, threads: self.threads, share: Share::Whole, progress };
        let found = experiment::run(&self.manifest, self.overrides.clone(), venue, |_| Ok(()))?;
        let experiment::Conclusion { csv, verdict, has_dispute, has_failure, .. } =
            found.expect("only a shard has no conclusion");
        if has_dispute {
            Err(Refusal::Disputed(verdict))
        } else {
            Ok(Conclusion { csv, verdict, has_failure })
        }
    }
}
