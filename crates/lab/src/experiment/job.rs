//! What a study is given to work with.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use unica_jobs::batch;
use unica_model::puzzle::Budget;

use super::folder::Folder;
use super::manifest::Manifest;
use super::provenance::Provenance;
use super::sets::Set;
use super::{ExperimentError, Overrides, Share, Venue};

pub enum Progress<'a> {
    /// Some of the runs may be left from an earlier start.
    Started {
        done: u64,
        total: u64,
    },
    Ran(u64),
    /// The shard is in its folder already, so nothing runs.
    AlreadyComplete,
    /// An outside program gave no answer.
    Failed(&'a str),
}

pub(super) struct Job<'a> {
    pub manifest: &'a Manifest,
    /// The most puzzles, or other units of work, that the user wants of each kind.
    pub first: Option<usize>,
    pub threads: NonZeroUsize,
    pub folder: Folder<'a>,
    pub restart: bool,
    pub progress: &'a mut (dyn FnMut(Progress) + Send),
    pub provenance: Provenance,
    /// What to do once the results are safe.
    pub clean_up: Option<Box<dyn FnOnce() -> Result<(), ExperimentError>>>,
    pub share: Share,
    overrides: Overrides,
    made_puzzles: Vec<MadePuzzles>,
}

/// The puzzles of a set that are in no file of the user's.
struct MadePuzzles {
    set: String,
    /// The hash that the provenance has for them.
    sha256: String,
    lines: String,
}

fn puzzles_file(set: &str) -> String {
    format!("puzzles-{set}.txt")
}

impl<'a> Job<'a> {
    pub fn new<'v: 'a>(
        manifest: &'a Manifest,
        folder: Folder<'a>,
        overrides: Overrides,
        venue: Venue<'v>,
    ) -> Job<'a> {
        let Venue { restart, threads, share, progress, .. } = venue;
        let (first, provenance) = (overrides.first, Provenance::new(manifest));
        Job {
            manifest,
            first,
            threads,
            folder,
            restart,
            progress,
            provenance,
            clean_up: None,
            share,
            overrides,
            made_puzzles: Vec::new(),
        }
    }

    /// Gives the budget for one puzzle.
    pub fn budget(&self) -> Budget {
        Budget::default().with_timeout(Duration::from_secs_f64(self.manifest.timeout))
    }

    /// Gives the manifest's puzzles, or the user's. It must be called only once.
    pub fn sets(&mut self) -> Result<Vec<Set>, ExperimentError> {
        let sets = Set::all(self.manifest, std::mem::take(&mut self.overrides))?;
        self.provenance.record_inputs(&sets);
        for set in sets.iter().filter(|set| set.is_generated || self.manifest.isomorphs > 0) {
            self.folder.reserve([puzzles_file(&set.name)])?;
            self.made_puzzles.push(MadePuzzles {
                set: set.name.clone(),
                sha256: self.provenance.inputs_sha256[&set.name].clone(),
                lines: set.instances.iter().map(|instance| format!("{}\n", instance.puzzle)).collect(),
            });
        }
        Ok(sets)
    }

    /// Gives a file for each set that was generated or shuffled. It leaves out a set for which the shards, run by
    /// another release, had other puzzles.
    pub fn take_made_puzzles(&mut self) -> Vec<(String, String)> {
        let were_run = |made: &MadePuzzles| self.provenance.inputs_sha256[&made.set] == made.sha256;
        self.made_puzzles
            .drain(..)
            .filter(were_run)
            .map(|made| (puzzles_file(&made.set), made.lines))
            .collect()
    }

    /// Gives the sets to a study whose report knows a puzzle only by its number. Its shards can then be merged
    /// even by a release in which the seed gives other puzzles.
    pub fn numbered_sets(&mut self) -> Result<Vec<Set>, ExperimentError> {
        let sets = self.sets()?;
        self.provenance.sets_of_shards =
            sets.iter().filter(|set| set.is_generated).map(|set| set.name.clone()).collect();
        Ok(sets)
    }

    /// Comes before the long work on `total` units, once the provenance is whole. A shard that is complete ends here.
    pub fn begin(&mut self, total: usize) -> Result<(), ExperimentError> {
        if !self.restart
            && let Some(part) = self.folder.finished_shard(&self.provenance, total)
        {
            (self.progress)(Progress::AlreadyComplete);
            return Err(ExperimentError::ShardDone(Box::new(part)));
        }
        self.folder.create()
    }

    /// The result of `work` for each item, in order. Threads and shards divide the items among them, so a
    /// study has one such call, with all its work.
    pub fn divide<T: Sync, R: Send + Serialize + DeserializeOwned>(
        &mut self,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Result<Vec<R>, ExperimentError> {
        self.begin(items.len())?;
        let own: Vec<&T> = self.own(items).collect();
        let results = self.map(&own, |item| work(item));
        self.complete(results, items.len())
    }

    fn map<T: Sync, R: Send>(&mut self, items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        (self.progress)(Progress::Started { done: 0, total: items.len() as u64 });
        let (mut rest, mut results, progress) = (items, Vec::with_capacity(items.len()), &mut self.progress);
        let source = |size: usize| rest.split_off(..size.min(rest.len())).filter(|batch| !batch.is_empty());
        let sink = |batch: Vec<R>| {
            progress(Progress::Ran(batch.len() as u64));
            results.extend(batch);
            Ok::<(), Infallible>(())
        };
        let Ok(()) = batch::stream(self.threads, source, |batch| batch.iter().map(&work).collect(), sink);
        results
    }

    /// The units of work that are to be done here.
    pub fn own<T>(&self, units: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        units.into_iter().enumerate().filter(|&(place, _)| self.share.has(place)).map(|(_, unit)| unit)
    }

    /// The results of all `total` units, given those of [`Job::own`].
    pub fn complete<R: Serialize + DeserializeOwned>(
        &mut self,
        own: Vec<R>,
        total: usize,
    ) -> Result<Vec<R>, ExperimentError> {
        std::mem::take(&mut self.share).complete(own, total, &mut self.provenance)
    }
}
