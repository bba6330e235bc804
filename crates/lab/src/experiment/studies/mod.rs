//! The kinds of study, one file or folder each.

mod censuses;
mod generators;
mod inference;
mod out_of_time;
mod race;
mod ratings;
mod rule_levels;
mod witnesses;

use unica_model::words::listed;

pub(crate) use self::race::REDRAW;
use super::ExperimentError;
use super::findings::{FIGURES_FILE, Findings};
use super::job::Job;
use super::ledger::{REPORT_FILE, RUN_FILE};
use super::manifest::Manifest;

pub(super) struct Kind {
    /// The value of `study` in a manifest.
    pub name: &'static str,
    /// The keys that it takes besides those of every manifest.
    pub keys: &'static [&'static str],
    /// The files that it may write besides those of every study. `*` stands for the name of each set, and each
    /// SVG comes with a PDF.
    pub files: &'static [&'static str],
    /// Runs the study. It should find every mistake in the manifest before any long work.
    pub run: fn(&mut Job) -> Result<Findings, ExperimentError>,
}

/// The first kind is the default.
const KINDS: &[Kind] = &[
    race::KIND,
    ratings::KIND,
    rule_levels::KIND,
    inference::KIND,
    generators::KIND,
    censuses::KIND,
    witnesses::KIND,
];

/// Spells out `files`, which are as those of a [`Kind`], and adds the files of every study.
fn file_names(files: &[impl AsRef<str>], sets: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for file in files.iter().map(AsRef::as_ref).chain(["summary.csv", REPORT_FILE, RUN_FILE]) {
        if file.contains('*') {
            names.extend(sets.iter().map(|set| file.replace('*', set)));
        } else {
            names.push(file.to_owned());
        }
    }
    let pdfs =
        Vec::from_iter(names.iter().filter_map(|name| Some(format!("{}.pdf", name.strip_suffix(".svg")?))));
    if !pdfs.is_empty() {
        names.push(FIGURES_FILE.to_owned());
    }
    [names, pdfs].concat()
}

impl Kind {
    /// Names all the files that it may write about these sets.
    pub fn file_names(&self, sets: &[String]) -> Vec<String> {
        file_names(self.files, sets)
    }

    /// Finds the kind that the manifest names, which must take all of its keys.
    pub fn of(manifest: &Manifest) -> Result<&'static Kind, ExperimentError> {
        let kind = match &manifest.entries.study {
            None => &KINDS[0],
            Some(name) => KINDS.iter().find(|kind| kind.name == name.get_ref()).ok_or_else(|| {
                manifest.mistake(
                    name,
                    format!("the kinds of study are {}", listed(KINDS.iter().map(|kind| kind.name))),
                )
            })?,
        };
        manifest.require_keys(kind.name, kind.keys)?;
        Ok(kind)
    }
}
