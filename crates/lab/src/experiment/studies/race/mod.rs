//! A race of engines: each contestant is timed on each puzzle, and all their answers are compared.
//!
//! ```text
//!   keys -> contestant -> runner -> journal -> rows -> results
//!                                   stored_rows -> redraw -^
//! ```

mod contestant;
mod journal;
mod keys;
mod redraw;
mod results;
mod row;
mod runner;
mod stored_rows;
mod timing;
mod versions;

use serde_json::json;

use self::contestant::Contestant;
use self::journal::Journal;
use self::keys::Keys;
pub(crate) use self::redraw::COMMAND as REDRAW;
use self::results::{Conditions, Results, cross_check};
use self::row::Row;
use self::runner::Round;
use super::{Kind, file_names};
use crate::experiment::findings::Findings;
use crate::experiment::job::Job;
use crate::experiment::manifest::Manifest;
use crate::experiment::sets::Set;
use crate::experiment::{ExperimentError, Share};

const ROWS_FILE: &str = "rows.csv";

/// These are the files of every race. Its manifest may ask for more plots.
const FILES: &[&str] = &[
    ROWS_FILE,
    "virtual-best.csv",
    "summary.tex",
    "details.tex",
    "cactus-*.svg",
    "box-*.svg",
    "scatter-*.svg",
    "time-*.svg",
    "solutions-*.svg",
];

pub(super) const KIND: Kind = Kind { name: "race", keys: keys::NAMES, files: FILES, run };

struct Race<'a> {
    manifest: &'a Manifest,
    keys: Keys,
    sets: Vec<Set>,
    contestants: Vec<Contestant>,
}

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let (manifest, keys) = (job.manifest, Keys::of(job.manifest)?);
    let contestants = Contestant::all(manifest, &keys)?;
    let presentation = keys.presentation(manifest, contestants.iter().map(Contestant::entrant).collect())?;
    versions::record(&mut job.provenance, manifest, &keys)?;
    let race = Race { manifest, keys, sets: job.numbered_sets()?, contestants };
    let set_names = Vec::from_iter(race.sets.iter().map(|set| set.name.clone()));
    job.folder.reserve(file_names(&presentation.files(race.keys.forced_cells), &set_names))?;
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
    race.describe(&mut rows);
    cross_check(&mut rows);

    job.provenance.presentation = Some(json!(presentation));
    let conditions = Conditions::of(&json!(job.provenance), &manifest.name, manifest.timeout);
    let mut findings =
        Results::new(&rows, &presentation, conditions).map_err(ExperimentError::Failed)?.findings();
    findings.file(ROWS_FILE.to_owned(), row::to_csv(&rows, true));
    Ok(findings)
}

impl Race<'_> {
    /// Fills the columns that follow from the manifest, so that the results can be drawn from the rows alone.
    fn describe(&self, rows: &mut [Row]) {
        let stride = self.manifest.isomorphs as usize + 1;
        for row in rows {
            let set = self.sets.iter().find(|set| set.name == row.set);
            let instance = set.and_then(|set| set.instances.get(row.puzzle.checked_sub(1)? * stride));
            row.givens_asked = instance.and_then(|instance| instance.group);
            row.size = instance.map(|instance| instance.puzzle.shape().size());
        }
    }
}
