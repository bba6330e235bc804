//! Which study a folder belongs to, and which of its files the study wrote. `run.json` says so, and for a
//! shard the provenance in its label.

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde_json::{Value as Json, json};
use unica_jobs::html::element;
use unica_jobs::run::shard::EXPERIMENT_FILE;

use super::manifest::Manifest;
use super::provenance::{FORMAT, VERSION, sha256};
use super::studies::Kind;

pub(super) const RUN_FILE: &str = "run.json";
pub(super) const REPORT_FILE: &str = "report.html";
pub(super) const SHARD_LABEL: &str = "shard.jsonl.shard";

/// The ends of the names of files that version 1 never wrote.
const SINCE_VERSION_2: [&str; 3] = [".tex", ".pdf", "virtual-best.csv"];

/// What the results in a folder are made from.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Manifest(&'a Manifest, &'static Kind),
    /// The rows of a race, whose tables and plots are drawn again.
    Rows(&'a Path),
}

/// A study as a folder knows it. It stays the same when its origin is edited.
pub(super) struct Owner<'a> {
    origin: Origin<'a>,
    /// The hash of the way from the folder to the origin, which survives moving both and shows no path.
    place: String,
}

/// The files that a study wrote in a folder, and that are still there.
#[derive(Default)]
pub(super) struct Ledger {
    pub intact: Vec<String>,
    pub changed: Vec<String>,
}

/// Hashes a file's content without its carriage returns, which version control adds and removes.
pub(super) fn digest(content: &[u8]) -> String {
    sha256(content.split(|&byte| byte == b'\r'))
}

fn read(path: &Path) -> Option<Vec<u8>> {
    // Opening a named pipe would wait for its writer.
    if path.is_file() { fs::read(path).ok() } else { None }
}

fn read_text(path: &Path) -> Option<String> {
    String::from_utf8(read(path)?).ok().map(|text| text.replace('\r', ""))
}

pub(super) fn read_json(path: &Path) -> Option<Json> {
    serde_json::from_str(&read_text(path)?).ok()
}

/// Resolves links and dots, also in a path whose last parts do not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let mut whole = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        match part {
            Component::ParentDir => _ = whole.pop(),
            _ => whole.push(part),
        }
        if matches!(part, Component::Normal(_)) {
            whole = whole.canonicalize().unwrap_or(whole);
        }
    }
    whole
}

impl Origin<'_> {
    fn path(&self) -> &Path {
        match self {
            Origin::Manifest(manifest, _) => &manifest.path,
            Origin::Rows(path) => path,
        }
    }
}

impl<'a> Owner<'a> {
    pub fn new(origin: Origin<'a>, folder: &Path) -> Owner<'a> {
        let (from, to) = (resolved(folder), resolved(origin.path()));
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let up = from.iter().skip(shared).map(|_| "/..".to_owned());
        let down = to.iter().skip(shared).map(|part| format!("/{}", part.to_string_lossy()));
        Owner { origin, place: sha256(up.chain(down)) }
    }

    /// Adds the study and its files to a provenance.
    pub fn sign<'f>(
        &self,
        mut provenance: Json,
        files: impl IntoIterator<Item = (&'f str, &'f [u8])>,
    ) -> Json {
        match self.origin {
            Origin::Manifest(Manifest { name, text, .. }, _) => {
                provenance["manifest"] =
                    json!({"name": name, "place_sha256": self.place, "text_sha256": digest(text.as_bytes())});
            }
            Origin::Rows(_) => provenance["rows"] = json!({"place_sha256": self.place}),
        }
        provenance["files_sha256"] =
            files.into_iter().map(|(name, content)| (name, digest(content))).collect();
        provenance
    }

    /// Whether the manifest is the signed one: in its place, or unchanged in another. The same text elsewhere
    /// is another study if it names files of puzzles, since their paths start at its folder.
    fn has_signed(&self, provenance: &Json) -> bool {
        let Origin::Manifest(own, _) = self.origin else {
            return provenance["rows"]["place_sha256"] == self.place;
        };
        let signed = &provenance["manifest"];
        signed["place_sha256"] == self.place
            || signed["name"] == own.name
                && signed["text_sha256"] == digest(own.text.as_bytes())
                && own.entries.puzzles.iter().all(|set| set.get_ref().file.is_none())
    }

    /// Says whose results a folder holds, if they are not this owner's.
    fn results_of_another(&self, provenance: &Json) -> String {
        match (provenance["manifest"]["name"].as_str(), self.origin) {
            _ if provenance["rows"].is_object() => {
                "tables and plots that were drawn again from other rows".to_owned()
            }
            (_, Origin::Rows(_)) => "the results of an experiment".to_owned(),
            (Some(name), _) => format!("the results of another manifest, called {name}"),
            (None, _) => "results that may be those of another manifest".to_owned(),
        }
    }
}

/// Version 1 does not name its manifest, but its report has the text and the title. A copy of a manifest
/// may keep the title, so that counts only together with the manifest's name.
fn has_reported(Manifest { text, name, entries, .. }: &Manifest, report: &str, folder: &Path) -> bool {
    let title = entries.title.as_ref().unwrap_or(name);
    report.contains(&element("pre", text))
        || report.contains(&element("h1", title)) && (title == name || resolved(folder).ends_with(name))
}

impl Ledger {
    /// Reads `run.json`. An error says what the folder holds in place of this study's results.
    pub fn of_results(folder: &Path, owner: &Owner) -> Result<Ledger, String> {
        let Some(run) = read_json(&folder.join(RUN_FILE)).filter(|run| run["format"] == FORMAT) else {
            return Ok(Ledger::default());
        };
        let ledger = if run["version"] == 1 {
            Ledger::of_version_1(folder, &run, owner)
        } else if run["version"] == VERSION {
            owner.has_signed(&run).then(|| Ledger::default().with_listed(&run, folder))
        } else {
            return Err("the results of a later release".to_owned());
        };
        let mut ledger = ledger.ok_or_else(|| owner.results_of_another(&run))?;
        ledger.intact.push(RUN_FILE.to_owned());
        Ok(ledger)
    }

    /// Version 1 lists no files, but its sets give their names, and its report holds each plot.
    fn of_version_1(folder: &Path, run: &Json, owner: &Owner) -> Option<Ledger> {
        let report = read_text(&folder.join(REPORT_FILE)).filter(|report| report.contains(FORMAT))?;
        let Origin::Manifest(manifest, kind) = owner.origin else { return None };
        if !has_reported(manifest, &report, folder) {
            return None;
        }
        let sets: Vec<String> = run["inputs_sha256"].as_object()?.keys().cloned().collect();
        let mut intact = kind.file_names(&sets);
        intact.retain(|name| !SINCE_VERSION_2.iter().any(|end| name.ends_with(end)));
        intact.retain(|name| match read_text(&folder.join(name)) {
            Some(plot) if name.ends_with(".svg") => report.contains(plot.trim()),
            Some(rows) if name == "rows.csv" => rows.starts_with("set,puzzle,"),
            content => content.is_some(),
        });
        Some(Ledger { intact, changed: Vec::new() })
    }

    /// Reads a shard's label. An error says what the folder holds in place of this shard's results.
    pub fn of_shard(folder: &Path, shard: &str, owner: &Owner) -> Result<Ledger, String> {
        let label = read_json(&folder.join(SHARD_LABEL));
        let Some(label) = label.filter(|label| label["work"]["provenance"]["format"] == FORMAT) else {
            return Ok(Ledger::default());
        };
        let provenance = &label["work"]["provenance"];
        // A provenance of version 1 is not signed, but the label has the manifest's path as it was typed.
        let words = label["command"].as_array().into_iter().flatten().filter_map(Json::as_str);
        let mut typed = words
            .filter_map(|word| word.strip_prefix("manifest="))
            .chain(label["options"]["manifest"][0].as_str());
        let is_own = match provenance["version"].as_u64() {
            Some(1) => typed.any(|path| resolved(Path::new(path)) == resolved(owner.origin.path())),
            _ => owner.has_signed(provenance),
        };
        if !is_own {
            Err(owner.results_of_another(provenance))
        } else if label["shard"] != shard {
            Err(format!("shard {}, and this is {shard}", label["shard"].as_str().unwrap_or("?")))
        } else {
            // A part that has changed cannot be merged, so nothing is lost with it.
            Ok(Ledger {
                intact: vec![EXPERIMENT_FILE.to_owned(), SHARD_LABEL.to_owned()],
                changed: Vec::new(),
            })
        }
    }

    /// Adds the files of a run that was killed as it wrote them, whose ledger is at `path`.
    pub fn with_announced(self, path: &Path, folder: &Path, owner: &Owner) -> Ledger {
        match read_json(path) {
            Some(announced) if owner.has_signed(&announced) => self.with_listed(&announced, folder),
            _ => self,
        }
    }

    fn with_listed(mut self, provenance: &Json, folder: &Path) -> Ledger {
        let listed = provenance["files_sha256"].as_object().into_iter().flatten();
        // The list may come from someone else, and must not reach out of the folder.
        for (name, hash) in
            listed.filter(|(name, _)| Path::new(name).file_name().is_some_and(|last| last == name.as_str()))
        {
            match read(&folder.join(name)) {
                Some(content) if *hash == digest(&content) => self.intact.push(name.clone()),
                _ => self.changed.push(name.clone()),
            }
        }
        self
    }
}
