//! Zamburlini's table: of the puzzles that carry each label of difficulty, how many each level of the
//! rules solves. The labels are the names of the sets, or what an outside program says.

use serde::Deserialize;
use toml::Spanned;
use unica_model::puzzle::{Budget, Effort, Puzzle};
use unica_model::words::counted;
use unica_solve::logic::{Level, Outcome, deduce};
use unica_solve::program::Program;

use super::Kind;
use crate::experiment::ExperimentError;
use crate::experiment::findings::{Findings, share};
use crate::experiment::job::Job;
use crate::experiment::manifest::{Manifest, Word};
use crate::experiment::sets::{Instance, Set};

pub(super) const KIND: Kind = Kind { name: "rule-levels", keys: &["puzzles", "labeller"], files: &[], run };

const METHOD: &str = "Each level contains the ones before it, and its column is the percentage of the row's puzzles that \
    it solves. Zamburlini's two levels are singles and virtual.";

#[derive(Deserialize)]
struct Keys {
    labeller: Option<LabellerEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LabellerEntry {
    command: Spanned<Vec<String>>,
    labels: Spanned<Vec<Word>>,
}

struct Labeller {
    program: Program,
    labels: Vec<String>,
}

impl Labeller {
    fn new(manifest: &Manifest, entry: &LabellerEntry) -> Result<Labeller, ExperimentError> {
        let labels = entry.labels.get_ref().iter().map(|label| manifest.plain_name(label));
        match labels.collect::<Result<Vec<_>, _>>()? {
            labels if labels.is_empty() => Err(manifest.mistake(&entry.labels, "the list is empty")),
            labels => Ok(Labeller { program: manifest.program(&entry.command)?, labels }),
        }
    }

    /// The place of the one label that the program prints as a word, in either case.
    fn label(&self, puzzle: &Puzzle, budget: &Budget) -> Result<usize, String> {
        let (line, name) = (puzzle.givens().to_string(), self.program.name());
        if !puzzle.is_bare() {
            return Err(format!("{name} cannot be given a puzzle that is more than one line of givens"));
        }
        let effort = &mut Effort::within(budget.start());
        let finished = (self.program.run(format!("{line}\n").as_bytes(), &[("{puzzle}", &line)], effort))
            .map_err(|stop| effort.failure.take().unwrap_or_else(|| format!("{name} {stop}")))?;
        let output = String::from_utf8_lossy(finished.output()).to_lowercase();
        let words = output.split(|c: char| !c.is_alphanumeric() && c != '-' && c != '_');
        let is_said = |&place: &usize| words.clone().any(|word| word == self.labels[place].to_lowercase());
        match (0..self.labels.len()).filter(is_said).collect::<Vec<_>>()[..] {
            _ if !finished.status.success() => {
                Err(format!("{name} ended with {} {}", finished.status, finished.complaint)
                    .trim_end()
                    .to_owned())
            }
            [place] => Ok(place),
            _ => Err(format!("{name} did not print exactly one of the labels")),
        }
    }
}

/// The place of a puzzle's label, and whether each level solves it. An error says why it is not in the table.
type Entry = Result<(usize, [bool; Level::ALL.len()]), String>;

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let Keys { labeller } = job.manifest.own_keys()?;
    let labeller = labeller.map(|entry| Labeller::new(job.manifest, &entry)).transpose()?;
    let (sets, budget) = (job.numbered_sets()?, job.budget());
    let enter = |Instance { puzzle, .. }: &&Instance| -> Entry {
        let label = labeller.as_ref().map_or(Ok(0), |labeller| labeller.label(puzzle, &budget))?;
        let outcome = deduce(puzzle, &budget.start()).map_err(|stop| format!("deduction {stop}"))?.outcome;
        Ok((label, Level::ALL.map(|level| matches!(outcome, Outcome::Solved(least) if least <= level))))
    };
    let names = ["set", "label", "puzzles"].into_iter().chain(Level::ALL.map(Level::name));
    let (mut findings, mut summary) =
        (Findings::default(), vec![names.map(|name| name.replace('-', "_")).collect()]);
    let mut left_out = Vec::new();
    let instances: Vec<&Instance> = sets.iter().flat_map(|set| &set.instances).collect();
    let mut all_entries = job.divide(&instances, enter)?.into_iter();
    for set in &sets {
        let entries: Vec<Entry> = all_entries.by_ref().take(set.instances.len()).collect();
        let labels = labeller.as_ref().map_or(std::slice::from_ref(&set.name), |labeller| &labeller.labels);
        summary.extend(labels.iter().enumerate().map(|(place, label)| row(set, label, place, &entries)));
        let causes = set
            .instances
            .iter()
            .zip(entries)
            .filter_map(|(instance, entry)| Some((instance.number, entry.err()?)));
        left_out.extend(causes.map(|(number, cause)| (format!("puzzle {number} of {}", set.name), cause)));
    }
    findings.table("summary", summary);
    findings.text(METHOD);
    if let Some((first, cause)) = left_out.first() {
        let lack =
            format!("The table lacks {}; the first is {first}", counted(left_out.len() as u64, "puzzle"));
        // The cause has the labeller's path and its own words, which are not for a page that is shared.
        findings.text(&format!("{lack}."));
        (findings.conclusion.verdict, findings.conclusion.has_failure) = (format!("{lack}: {cause}."), true);
    }
    Ok(findings)
}

fn row(set: &Set, label: &str, place: usize, entries: &[Entry]) -> Vec<String> {
    let puzzles: Vec<_> = entries.iter().flatten().filter(|(label, _)| *label == place).collect();
    let solved =
        |level: usize| share(puzzles.iter().filter(|(_, solved)| solved[level]).count(), puzzles.len());
    [set.name.clone(), label.to_owned(), puzzles.len().to_string()]
        .into_iter()
        .chain((0..Level::ALL.len()).map(solved))
        .collect()
}
