//! `redraw`: the tables and plots of a race, made again from its rows.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value as Json, json};
use unica_jobs::command::Command;
use unica_jobs::options::Arity;
use unica_jobs::run::{Context, Exit, Source};
use unica_model::Refusal;
use unica_model::format::read::Report;
use unica_model::words::{duration, listed};

use super::results::{Conditions, Presentation, Results, cross_check};
use super::row::Row;
use super::{ROWS_FILE, stored_rows};
use crate::experiment::command::tell;
use crate::experiment::findings::Cover;
use crate::experiment::folder::Folder;
use crate::experiment::ledger::{RUN_FILE, read_json};
use crate::experiment::provenance::{FORMAT, VERSION};

pub const COMMAND: Command = Command::new::<Options>(
    "redraw",
    "Make the tables and plots of a race again from its rows, without a new run",
    "\
WORDS are some words of a contestant's name, such as \"varisat compact\". What is not given stays as the race had it.

Example:
  unica redraw results/encodings --contestants fresh-reduced --label fresh-reduced= --by-givens clauses -o paper",
    run,
);

unica_jobs::options! {
    struct Options {
        /// The rows.csv of a race, or the folder that holds it
        #[option(positional)]
        rows: PathBuf,
        /// Keep only these contestants, in this order
        #[option(value = "WORDS,...")]
        contestants: Vec<String>,
        /// Keep only these sets of puzzles
        #[option(value = "LIST")]
        sets: Vec<String>,
        /// The contestant that the others are compared with
        #[option(value = "WORDS")]
        baseline: Option<String>,
        /// Show these words of the contestants' names as this text; may be repeated
        #[option(arity = Arity::Repeated, value = "WORDS=TEXT")]
        label: Vec<String>,
        /// The two contestants of the scatter plots
        #[option(value = "WORDS,WORDS")]
        scatter: Vec<String>,
        /// Measures to plot against the givens, such as time, conflicts or encode_seconds
        #[option(value = "LIST")]
        by_givens: Vec<String>,
        /// Measures to plot against the size of the grid
        #[option(value = "LIST")]
        by_size: Vec<String>,
        /// The folder for the tables and plots [default: redrawn, beside the rows]
        #[option(incidental, short = 'o', value = "DIR")]
        output: Option<PathBuf>,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let options: Options = context.options()?;
    let path = if options.rows.is_dir() { options.rows.join(ROWS_FILE) } else { options.rows.clone() };
    let source = Source::from_path(&path);
    let unreadable = |cause: String| Refusal::unreadable(source.name(), std::io::Error::other(cause));
    let read = source.open(&*context.console).and_then(Report::open).and_then(stored_rows::read);
    let mut rows = read.map_err(|error| Refusal::unreadable(source.name(), error))?;
    // Answers are checked against those of contestants that are left out, too.
    cross_check(&mut rows);

    let mut provenance = provenance_beside(&path);
    let timeout = timeout(&rows, &provenance, context).map_err(unreadable)?;
    let presentation = options.presentation(&rows, &provenance).map_err(Refusal::Usage)?;
    let sets = options.sets(&rows).map_err(Refusal::Usage)?;
    rows.retain(|row| sets.contains(&row.set) && presentation.place(&row.contestant).is_some());
    let name = provenance["manifest"]["name"].as_str().unwrap_or("race").to_owned();
    let results = Results::new(&rows, &presentation, Conditions::of(&provenance, &name, timeout))
        .map_err(unreadable)?;

    if let Some(fields) = provenance.as_object_mut() {
        fields.retain(|key, _| key != "manifest" && key != "files_sha256");
    }
    (provenance["version"], provenance["timeout"]) = (json!(VERSION), json!(timeout));
    provenance["presentation"] = json!(presentation);
    let cover = Cover { name: &name, title: &name, notes: None, appendices: &[format!("{provenance:#}")] };
    let (files, conclusion) = results.findings().finish(cover);

    let output = options.output.unwrap_or_else(|| path.with_file_name("redrawn"));
    let names = files.iter().map(|(name, _)| name.clone()).chain([RUN_FILE.to_owned()]).collect();
    let written = Folder::claim_for_rows(&output, &path, names)
        .and_then(|folder| folder.create().and_then(|()| folder.write(&files, provenance)));
    written.map_err(|error| error.about(&path))?;
    tell(&conclusion, &output, context)
}

/// Reads the `run.json` that belongs to the rows. Rows under another name may be those of another race.
fn provenance_beside(rows: &Path) -> Json {
    let beside = if rows.ends_with(ROWS_FILE) { read_json(&rows.with_file_name(RUN_FILE)) } else { None };
    beside.filter(|run| run["format"] == FORMAT).unwrap_or_else(|| json!({"format": FORMAT}))
}

/// Rows of version 1 do not have their timeout.
fn timeout(rows: &[Row], provenance: &Json, context: &Context) -> Result<f64, String> {
    let given = context.common.timeout.map(|timeout| timeout.as_secs_f64());
    let recorded = match rows.iter().filter_map(|row| row.timeout).dedup().at_most_one() {
        Ok(timeout) => timeout.or(provenance["timeout"].as_f64()),
        Err(_) => return Err("its rows have different timeouts, so they cannot be compared".to_owned()),
    };
    let timeout = recorded.or(given).filter(|&timeout| timeout > 0.0);
    let timeout = timeout.ok_or("it does not say what the timeout was; give that with --timeout")?;
    if given.is_some_and(|given| (given - timeout).abs() > 1e-9) {
        Err(format!("the race had a timeout of {}, which only a new run can change", duration(timeout)))
    } else if rows.iter().any(|row| row.seconds.is_some_and(|seconds| seconds > 1.001 * timeout)) {
        Err(format!("a solved run took longer than the timeout of {}", duration(timeout)))
    } else {
        Ok(timeout)
    }
}

impl Options {
    fn presentation(&self, rows: &[Row], provenance: &Json) -> Result<Presentation, String> {
        let stored = serde_json::from_value(provenance["presentation"].clone()).ok();
        let mut presentation = Presentation::of_rows(rows, stored);
        if !self.contestants.is_empty() {
            presentation.keep(&self.contestants)?;
        }
        if let Some(words) = &self.baseline {
            presentation.set_baseline(words)?;
        }
        if !self.scatter.is_empty() {
            presentation.set_scatter(&self.scatter)?;
        }
        for label in &self.label {
            let (words, text) =
                label.split_once('=').ok_or_else(|| format!("the label {label:?} is not WORDS=TEXT"))?;
            presentation.relabel(words, text)?;
        }
        if !self.by_givens.is_empty() {
            presentation.set_by_givens(&self.by_givens)?;
        }
        if !self.by_size.is_empty() {
            presentation.set_by_size(&self.by_size)?;
        }
        Ok(presentation)
    }

    fn sets(&self, rows: &[Row]) -> Result<Vec<String>, String> {
        let all = rows.iter().map(|row| &row.set).unique().cloned().collect_vec();
        match self.sets.iter().find(|set| !all.contains(set)) {
            Some(unknown) => Err(format!("there is no set called {unknown:?}, but {}", listed(&all))),
            None if self.sets.is_empty() => Ok(all),
            None => Ok(self.sets.clone()),
        }
    }
}
