//! Which solvers a race runs besides unica's own.

use std::fs;
use std::time::Duration;

use unica_model::puzzle::{Budget, Effort};
use unica_solve::engine::{Listing, Origin};
use unica_solve::program::Program;

use super::keys::Keys;
use crate::experiment::ExperimentError;
use crate::experiment::manifest::{Manifest, Word};
use crate::experiment::provenance::{Provenance, sha256};

const LONGEST_WAIT: Duration = Duration::from_secs(30);
const LONGEST_VERSION: usize = 200;

/// Records the version of each solver, and the hash of each program, which identifies one that tells no version.
pub(super) fn record(
    provenance: &mut Provenance,
    manifest: &Manifest,
    keys: &Keys,
) -> Result<(), ExperimentError> {
    for word in keys.engines.get_ref() {
        let name = word.get_ref();
        let (program, version) = match keys.programs.iter().find(|entry| entry.name == *word) {
            Some(entry) => {
                let version = entry.version.as_ref().map(|command| {
                    version_of(&manifest.program(command)?).map_err(|cause| manifest.mistake(command, cause))
                });
                (manifest.program(&entry.command)?, version.transpose()?)
            }
            None => match origin(word) {
                Some(Origin::Installed(solver)) => {
                    // A build that does not tell its version can still race.
                    let version =
                        solver.version.and_then(|line| version_of(&Program::from_line(line).ok()?).ok());
                    (solver.program().map_err(|cause| manifest.mistake(word, cause))?, version)
                }
                Some(Origin::Crate(name, version)) => {
                    provenance.solvers.insert(name.to_owned(), version.to_owned());
                    continue;
                }
                None => continue,
            },
        };
        provenance.solvers.extend(version.map(|version| (name.clone(), version)));
        provenance
            .programs_sha256
            .extend(fs::read(program.file()).ok().map(|file| (name.clone(), sha256([file]))));
    }
    Ok(())
}

fn origin(engine: &Word) -> Option<Origin> {
    Listing::named(engine.get_ref())?.origin
}

/// Gives the first line that the command prints, without the `c` of a comment in DIMACS.
fn version_of(command: &Program) -> Result<String, String> {
    let effort = &mut Effort::within(Budget::default().with_timeout(LONGEST_WAIT).start());
    let finished = command.run(b"", &[], effort).ok().filter(|finished| finished.status.success());
    let finished = finished.ok_or("the command for the version failed")?;
    let printed = String::from_utf8_lossy(finished.output()) + "\n" + &*finished.complaint;
    let line = printed.lines().map(str::trim).find(|line| !line.is_empty());
    let line = line.ok_or("the command for the version printed nothing")?;
    Ok(line.strip_prefix("c ").unwrap_or(line).chars().take(LONGEST_VERSION).collect())
}
