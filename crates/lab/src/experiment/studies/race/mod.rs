//! A race of engines: each contestant is timed on each puzzle, and all their answers are compared.

mod contestant;
mod journal;
mod keys;
mod report;
mod row;
mod runner;
mod speed_up;
mod summary;

use self::contestant::Contestant;
use self::journal::Journal;
use self::keys::Keys;
use self::runner::Round;
use super::Kind;
use crate::experiment::findings::{Conclusion, Findings};
use crate::experiment::job::Job;
use crate::experiment::manifest::Manifest;
use crate::experiment::sets::Set;
use crate::experiment::{ExperimentError, Share};

pub(super) const KIND: Kind = Kind {
    name: "race",
    keys: keys::NAMES,
    files: &["rows.csv", "cactus-*.svg", "box-*.svg", "scatter-*.svg", "time-*.svg", "solutions-*.svg"],
    run,
};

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

    let (total, mut own) = (race.rounds().count(), Vec::new());
    job.begin(total)?;
    // A merge runs nothing, and must leave the journal of another run alone.
    if !matches!(job.share, Share::Merged { .. }) {
        let mut journal = Journal::open(job.folder.path, &job.provenance.to_json(), job.restart)?;
        let rounds: Vec<Round> = job.own(race.rounds()).collect();
        own = race.run(&rounds, &mut journal, &job.budget(), &mut job.progress)?;
        job.clean_up = Some(Box::new(|| journal.remove()));
    }
    let mut rows = job.complete(own, total)?.concat();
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
