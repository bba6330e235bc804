//! The folder of a study's results. A run replaces or removes a file only if the folder's [`Ledger`] says that
//! the same study wrote it, and that it has not changed since.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use same_file::Handle;
use serde_json::{Value as Json, json};
use unica_jobs::run::Source;
use unica_jobs::run::shard::EXPERIMENT_FILE;
use unica_model::Refusal;

use super::findings::Files;
use super::ledger::{self, Ledger, Origin, Owner, RUN_FILE, SHARD_LABEL};
use super::manifest::Manifest;
use super::provenance::Provenance;
use super::sets::Set;
use super::studies::Kind;
use super::{ExperimentError, Overrides, ShardResults, Share, at};

pub(super) struct Folder<'a> {
    pub path: &'a Path,
    owner: Owner<'a>,
    /// The shard that runs here, as `K/N`.
    shard: Option<String>,
    first: Option<usize>,
    /// The names of the files that the run may write.
    names: Vec<String>,
    inputs: Vec<Source>,
}

impl<'a> Folder<'a> {
    /// Refuses a folder in which the run would destroy something. It writes nothing.
    pub fn claim(
        path: &'a Path,
        (manifest, kind): (&'a Manifest, &'static Kind),
        overrides: &Overrides,
        share: &Share,
    ) -> Result<Folder<'a>, ExperimentError> {
        let shard = if let Share::One(shard) = share { Some(shard.to_string()) } else { None };
        let names = match shard {
            Some(_) => vec![EXPERIMENT_FILE.to_owned(), SHARD_LABEL.to_owned()],
            None => kind.file_names(&Set::names(manifest, overrides)),
        };
        let sets = manifest.entries.puzzles.iter().filter_map(|set| set.get_ref().file.as_ref());
        let files = sets.map(|file| manifest.folder.join(file.get_ref())).chain([manifest.path.clone()]);
        let given = overrides.files.iter().map(|file| Source::from_path(file));
        let inputs = files.map(Source::File).chain(given).collect();
        let owner = Owner::new(Origin::Manifest(manifest, kind), path);
        let folder = Folder { path, owner, shard, first: overrides.first, names, inputs };
        folder.replaceable(&folder.names)?;
        Ok(folder)
    }

    /// Claims a folder for the files of these `names`, which are drawn from the `rows` of a race.
    pub fn claim_for_rows(
        path: &'a Path,
        rows: &'a Path,
        names: Vec<String>,
    ) -> Result<Folder<'a>, ExperimentError> {
        let (owner, inputs) = (Owner::new(Origin::Rows(rows), path), vec![Source::from_path(rows)]);
        let folder = Folder { path, owner, shard: None, first: None, names, inputs };
        folder.replaceable(&folder.names)?;
        Ok(folder)
    }

    /// Claims more names, which only the study itself can tell. A shard writes none of them.
    pub fn reserve(&mut self, names: impl IntoIterator<Item = String>) -> Result<(), ExperimentError> {
        if self.shard.is_none() {
            self.names.extend(names);
            self.replaceable(&self.names)?;
        }
        Ok(())
    }

    /// Creates the folder, and makes sure before the long work that it can be written to.
    pub fn create(&self) -> Result<(), ExperimentError> {
        let probe = self.draft(&format!("probe-{}", std::process::id()));
        (fs::create_dir_all(self.path).and_then(|()| fs::write(&probe, "")))
            .and_then(|()| fs::remove_file(&probe))
            .map_err(at(self.path))
    }

    /// Replaces the earlier results with `files`, and adds `run.json`.
    pub fn write(&self, files: &Files, provenance: Json) -> Result<(), ExperimentError> {
        let names: Vec<String> = files.iter().map(|(name, _)| name.clone()).collect();
        debug_assert!(names.iter().all(|name| self.names.contains(name)), "the kind lacks one of {names:?}");
        // A file may have come since the run began.
        let earlier = self.replaceable(&[&names[..], &[RUN_FILE.to_owned()]].concat())?;
        for (name, content) in files {
            fs::write(self.draft(name), content).map_err(at(&self.path.join(name)))?;
        }
        let contents = files.iter().map(|(name, content)| (&**name, &content[..]));
        self.announce(&self.owner.sign(provenance, contents))?;
        for name in earlier.iter().filter(|name| *name != RUN_FILE && !names.contains(name)) {
            let path = self.path.join(name);
            fs::remove_file(&path).map_err(at(&path))?;
        }
        for name in names.iter().map(String::as_str).chain([RUN_FILE]) {
            let path = self.path.join(name);
            fs::rename(self.draft(name), &path).map_err(at(&path))?;
        }
        Ok(())
    }

    /// Has `keep` write a shard's part, whose provenance becomes the ledger of the folder.
    pub fn write_shard(
        &self,
        mut part: ShardResults,
        keep: impl FnOnce(ShardResults) -> Result<(), Refusal>,
    ) -> Result<(), ExperimentError> {
        self.replaceable(&self.names)?;
        part.provenance = self.owner.sign(part.provenance, [(EXPERIMENT_FILE, &part.results[..])]);
        part.provenance["first"] = json!(self.first);
        self.announce(&part.provenance)?;
        keep(part)?;
        fs::remove_file(self.draft(RUN_FILE)).map_err(at(self.path))
    }

    /// Gives the part that is in the folder, if it is whole and is what this shard would compute.
    pub fn finished_shard(&self, provenance: &Provenance, total: usize) -> Option<ShardResults> {
        let label = ledger::read_json(&self.path.join(SHARD_LABEL))?;
        let (theirs, own) = (&label["work"]["provenance"], json!(provenance));
        let results = fs::read(self.path.join(EXPERIMENT_FILE)).ok()?;
        let study = ["unica", "seed", "timeout", "manifest_sha256", "inputs_sha256"];
        let is_same = label["shard"] == self.shard.as_deref()?
            && label["work"]["total"] == total
            && theirs["first"] == json!(self.first)
            && study.iter().all(|&key| theirs[key] == own[key])
            && theirs["files_sha256"][EXPERIMENT_FILE] == ledger::digest(&results);
        is_same.then(|| ShardResults { total: total as u64, provenance: theirs.clone(), results })
    }

    fn draft(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}.unica-draft"))
    }

    /// Stores the ledger before the files that it lists, so that a run that is killed among them knows them again.
    fn announce(&self, ledger: &Json) -> Result<(), ExperimentError> {
        fs::write(self.draft(RUN_FILE), format!("{ledger:#}\n")).map_err(at(self.path))
    }

    /// Lists the study's earlier files. It refuses if one is an input, or if another file has one of `names`.
    fn replaceable(&self, names: &[String]) -> Result<Vec<String>, ExperimentError> {
        let refuse = |path: &Path, cause: &str| {
            let advice = "move it away, or name another folder with -o";
            Err(Refusal::Rejected(format!("{} {cause}; {advice}", path.display())).into())
        };
        let stored = match &self.shard {
            Some(shard) => Ledger::of_shard(self.path, shard, &self.owner),
            None => Ledger::of_results(self.path, &self.owner),
        };
        let Ledger { intact, changed } = match stored {
            Ok(ledger) => ledger.with_announced(&self.draft(RUN_FILE), self.path, &self.owner),
            Err(other) => return refuse(self.path, &format!("holds {other}")),
        };
        for name in names.iter().chain(&intact) {
            let path = self.path.join(name);
            let handle = if path.is_file() { Handle::from_path(&path).ok() } else { None };
            if handle.is_some_and(|handle| self.inputs.iter().any(|input| input.is(&handle))) {
                return refuse(&path, "is an input of the study, and the results would replace it");
            } else if intact.contains(name) || path.symlink_metadata().is_err() {
                continue;
            } else if changed.contains(name) {
                return refuse(&path, "has changed since the study wrote it");
            }
            return refuse(&path, "is no result of this study, and the results would replace it");
        }
        Ok(intact.into_iter().unique().collect())
    }
}
