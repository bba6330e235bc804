//! A race of engines: each contestant is timed on each puzzle, and all their answers are compared.

mod contestant;
mod journal;
mod keys;
mod report;
mod row;
mod runner;
mod summary;

use std::fs;

use self::contestant::Contestant;
use self::journal::Journal;
use self::keys::Keys;
use self::runner::Round;
use super::Kind;
use crate::experiment::findings::{Conclusion, Findings};
use crate::experiment::job::Job;
use crate::experiment::manifest::Manifest;
use crate::experiment::sets::Set;
use crate::experiment::{ExperimentError, at};

pub(super) const KIND: Kind = Kind { name: "race", keys: keys::NAMES, run };

struct Race<'a> {
    manifest: &'a Manifest,
    keys: Keys,
    sets: Vec<Set>,
    contestants: Vec<Contestant>,
    baseline: usize,
}

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let (manifest, keys) = (job.manifest, Keys::of(job.manifest)?);
    let contestants = Contestant::all(manifest, &keys)?;
    let baseline = Contestant::baseline(manifest, &keys, &contestants)?;
    let race = Race { manifest, keys, sets: job.numbered_sets()?, contestants, baseline };
    job.provenance
        .record_settings(manifest, race.contestants.iter().map(|contestant| contestant.settings.clone()));

    fs::create_dir_all(job.folder).map_err(at(job.folder))?;
    let mut journal = Journal::open(job.folder, &job.provenance.to_json(), job.restart)?;
    let rounds: Vec<Round> = job.own(race.rounds()).collect();
    let own = race.run(&rounds, &mut journal, &job.budget(), &mut job.progress)?;
    job.clean_up = Some(Box::new(|| journal.remove()));
    let mut rows = job.complete(own, race.rounds().count())?.concat();
    let summary = race.summarise(&mut rows);
    let mut findings = race.report(&summary);
    findings.file("rows.csv".to_owned(), row::to_csv(&rows, true));
    findings.file("summary.csv".to_owned(), summary.to_csv());
    findings.conclusion = Conclusion {
        csv: summary.to_csv(),
        text: summary.to_text(),
        verdict: summary.verdict(),
        has_dispute: summary.disputed > 0,
        has_failure: summary.failed > 0,
    };
    Ok(findings)
}
