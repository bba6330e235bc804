//! How much each encoding infers without search: the share of puzzles that `units` and `probing` solve.

use serde::Deserialize;
use toml::Spanned;
use unica_model::puzzle::{Clock, Puzzle};
use unica_model::words::counted;
use unica_solve::sat::{Encoding, Inference, Inferred, Recipe, Strength};

use super::Kind;
use crate::experiment::ExperimentError;
use crate::experiment::findings::{Findings, share};
use crate::experiment::job::Job;
use crate::experiment::manifest::{Word, plain};
use crate::experiment::sets::Instance;

pub(super) const KIND: Kind = Kind { name: "inference", keys: &["puzzles", "encodings"], files: &[], run };

const COLUMNS: [&str; 7] =
    ["set", "encoding", "puzzles", "units", "units_percent", "probing", "probing_percent"];
const METHOD: &str = "Each formula is the whole encoding with the givens as unit clauses. The column units counts the \
    puzzles for which unit propagation finds a value for every cell. Probing also asserts the negation of each \
    literal from which unit propagation reaches a conflict, until there is none.";

#[derive(Deserialize)]
struct Keys {
    encodings: Option<Spanned<Vec<Word>>>,
}

/// For each encoding, whether `units` and `probing` solve the puzzle. It is `None` if the time ran out.
type Entry = Option<Vec<[bool; 2]>>;

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let (manifest, Keys { encodings }) = (job.manifest, job.manifest.own_keys()?);
    let built_in = || Recipe::names().filter_map(|name| manifest.recipe(name).ok()).collect();
    let recipes = manifest.each(&encodings, |name| manifest.recipe(name))?.unwrap_or_else(built_in);
    let unreduced = |recipe: &Recipe| Inference::new(Encoding { recipe: recipe.clone(), reduce: false });
    let inferences = Vec::from_iter(recipes.iter().map(unreduced));
    let (sets, budget) = (job.numbered_sets()?, job.budget());
    let enter = |Instance { puzzle, .. }: &&Instance| -> Entry {
        inferences.iter().map(|inference| solves(inference, puzzle, &budget.start())).collect()
    };
    let instances: Vec<&Instance> = sets.iter().flat_map(|set| &set.instances).collect();
    let entries = job.divide(&instances, enter)?;

    let (mut rest, mut summary) = (entries.iter(), vec![COLUMNS.map(String::from).to_vec()]);
    for set in &sets {
        let own = Vec::from_iter(rest.by_ref().take(set.instances.len()).flatten());
        for (place, recipe) in recipes.iter().enumerate() {
            let mut row =
                vec![set.name.clone(), plain(recipe.name().trim_end_matches(".toml")), own.len().to_string()];
            for solved in [0, 1].map(|engine| own.iter().filter(|entry| entry[place][engine]).count()) {
                row.extend([solved.to_string(), share(solved, own.len())]);
            }
            summary.push(row);
        }
    }
    let mut findings = Findings::default();
    findings.table("summary", summary);
    findings.text(METHOD);
    if let late @ 1.. = entries.iter().filter(|entry| entry.is_none()).count() {
        let lack = format!("The table lacks {}, for which the time ran out.", counted(late as u64, "puzzle"));
        findings.text(&lack);
        (findings.conclusion.verdict, findings.conclusion.has_failure) = (lack, true);
    }
    Ok(findings)
}

fn solves(inference: &Inference, puzzle: &Puzzle, clock: &Clock) -> Option<[bool; 2]> {
    let by = |strength| Some(matches!(inference.infer(puzzle, strength, clock).ok()?, Inferred::Solved(_)));
    let by_units = by(Strength::Units)?;
    Some([by_units, by_units || by(Strength::Probing)?])
}
