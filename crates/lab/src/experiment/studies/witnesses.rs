//! Claims that one puzzle bears out, such as that 17 givens can be enough.

use serde::Deserialize;
use unica_jobs::check::Checker;
use unica_model::puzzle::{Grid, Puzzle, Status};
use unica_model::words::listed;

use super::Kind;
use crate::experiment::ExperimentError;
use crate::experiment::findings::Findings;
use crate::experiment::job::Job;
use crate::experiment::manifest::{Manifest, Word};

pub(super) const KIND: Kind = Kind { name: "witnesses", keys: &["claims"], files: &["grids.csv"], run };

const METHOD: &str = "The status is that on which SAT, the native search and the rules agree, each working alone. A puzzle \
    is symmetric if a half turn leaves the pattern of its givens as it is.";

#[derive(Deserialize)]
struct Keys {
    claims: Vec<Claim>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Claim {
    name: String,
    grid: Word,
    givens: usize,
    status: Word,
    symmetric: Option<bool>,
}

impl Claim {
    fn read(&self, manifest: &Manifest) -> Result<(Puzzle, Status), ExperimentError> {
        let puzzle = self.grid.get_ref().parse().map_err(|error| manifest.mistake(&self.grid, error))?;
        let statuses = [Status::Unique, Status::Multiple, Status::Contradictory, Status::Inconsistent];
        let status = statuses.into_iter().find(|status| status.name() == self.status.get_ref());
        let known = || format!("the statuses are {}", listed(statuses.map(Status::name)));
        Ok((puzzle, status.ok_or_else(|| manifest.mistake(&self.status, known()))?))
    }
}

fn run(job: &mut Job) -> Result<Findings, ExperimentError> {
    let Keys { claims } = job.manifest.own_keys()?;
    let mut claimed = claims.iter().map(|claim| claim.read(job.manifest)).collect::<Result<Vec<_>, _>>()?;
    claimed.truncate(job.first.unwrap_or(usize::MAX));
    let checker = Checker::default().with_budget(job.budget());
    let verdicts = job.divide(&claimed, |(puzzle, _)| {
        let verdict = checker.check(puzzle);
        (verdict.status.name().to_owned(), verdict.solutions.iter().map(Grid::to_string).collect::<Vec<_>>())
    })?;

    let mut summary = vec![["claim", "givens", "symmetric", "status", "holds"].map(String::from).into()];
    let mut grids = vec![["claim", "role", "grid"].map(String::from).into()];
    let mut failed = Vec::new();
    for ((claim, (puzzle, claimed)), (status, solutions)) in claims.iter().zip(&claimed).zip(verdicts) {
        let pattern = puzzle.givens().contents().iter().map(Option::is_some);
        let (givens, is_symmetric) = (puzzle.givens().filled(), pattern.clone().eq(pattern.rev()));
        let holds = (givens, status.as_str()) == (claim.givens, claimed.name())
            && claim.symmetric.is_none_or(|claimed| claimed == is_symmetric);
        failed.extend((!holds).then_some(&claim.name));
        let found = [givens.to_string(), is_symmetric.to_string(), status, holds.to_string()];
        summary.push([claim.name.clone()].into_iter().chain(found).collect());
        grids.push(vec![claim.name.clone(), "puzzle".into(), puzzle.givens().to_string()]);
        grids.extend(solutions.into_iter().map(|grid| vec![claim.name.clone(), "solution".into(), grid]));
    }
    let mut findings = Findings::default();
    findings.table("summary", summary);
    findings.text(METHOD);
    findings.data("grids", grids);
    findings.conclusion.has_failure = !failed.is_empty();
    findings.conclusion.verdict = if failed.is_empty() {
        "Every claim holds.".to_owned()
    } else {
        format!("Not borne out: {}.", listed(failed))
    };
    Ok(findings)
}
