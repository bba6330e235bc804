//! The counts of an audit, and their JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};
use unica_model::puzzle::{Claim, Status};
use unica_solve::logic::Level;
use unica_solve::logic::ser::Ser;

use super::profile::{HIGHEST_SER, Profile};
use super::{Fault, Faults, Finding};

#[derive(Debug, Default, PartialEq)]
pub struct Summary {
    /// The names of the sources, without their folders.
    pub(super) sources: Vec<String>,
    /// The options with which the sources were read, as they are typed. Each can change a verdict.
    pub read_with: Vec<String>,
    /// All records, readable or not.
    pub puzzles: u64,
    pub statuses: [u64; Status::ALL.len()],
    faults: [u64; Fault::ALL.len()],
    /// Records with one of [`Faults::DEFAULT`].
    pub offenders: u64,
    pub(super) claimed: u64,
    /// Claimed solutions that a spreadsheet has rounded.
    pub(super) destroyed: u64,
    /// The puzzles of the other collection, if there is one.
    pub(super) against: Option<u64>,
    /// The puzzles of the other collection that are known to be unique. Only their solutions are compared.
    pub(super) against_unique: u64,
    pub(super) exact_overlap: u64,
    pub(super) exact_solution_overlap: u64,
    pub(super) against_undecided: u64,
    /// These count the puzzles, and the solutions, that can be matched only with exact copies.
    pub(super) without_form: u64,
    pub(super) solutions_without_form: u64,
    pub(super) against_without_form: u64,
    pub(super) against_solutions_without_form: u64,
    /// How many of the readable records have each number of givens.
    pub(super) givens: BTreeMap<usize, u64>,
    /// How many of the readable records have each number of values.
    pub(super) sizes: BTreeMap<usize, u64>,
    pub(super) seed: u64,
    pub(super) profile: Profile,
}

impl Summary {
    pub(super) fn new(seed: u64) -> Summary {
        Summary { seed, ..Summary::default() }
    }

    pub(super) fn add(&mut self, Finding { record, verdict, faults, .. }: &Finding) {
        self.puzzles += 1;
        self.statuses[verdict.status as usize] += 1;
        faults.iter().for_each(|fault| self.faults[fault as usize] += 1);
        self.offenders += u64::from(faults.meets(Faults::DEFAULT));
        let Ok(puzzle) = &record.puzzle else { return };
        *self.givens.entry(puzzle.givens().filled()).or_default() += 1;
        *self.sizes.entry(puzzle.shape().size()).or_default() += 1;
        match record.details().claim {
            Some(Claim::Grid(_) | Claim::NotAGrid(_)) => self.claimed += 1,
            Some(Claim::Destroyed) => self.destroyed += 1,
            Some(Claim::Missing) | None => {}
        }
    }

    /// Counts the records that have one of these faults. No record may have two of them.
    pub fn with(&self, faults: &[Fault]) -> u64 {
        faults.iter().map(|&fault| self.faults[fault as usize]).sum()
    }

    /// Counts the puzzles of both collections that can be matched only with exact copies.
    pub fn compared_exactly(&self) -> u64 {
        self.without_form + self.against_without_form
    }

    /// Names the figures that may be too low, since some puzzles could not be compared in full.
    pub(super) fn lower_bounds(&self) -> Vec<&'static str> {
        let (has_several, has_other) = (self.puzzles > 1, self.against.is_some());
        let undecided = self.statuses[Status::Unknown as usize];
        let unsolved = undecided + self.against_undecided;
        let formless_solutions = self.solutions_without_form + self.against_solutions_without_form;
        let figures = [
            ("duplicates", has_several && self.without_form > 0),
            ("overlap", has_other && self.compared_exactly() > 0),
            ("solution_overlap", has_other && unsolved + formless_solutions > 0),
            ("exact_solution_overlap", has_other && unsolved > 0),
            ("equivalent_solutions", has_several && undecided + self.solutions_without_form > 0),
            ("shared_solutions", has_several && undecided > 0),
        ];
        figures.into_iter().filter(|&(_, is_bound)| is_bound).map(|(name, _)| name).collect()
    }

    pub(super) fn mean_givens(&self) -> Option<f64> {
        let (sum, count) = (self.givens.iter()).fold((0, 0), |(sum, count), (&givens, &puzzles)| {
            (sum + givens as u64 * puzzles, count + puzzles)
        });
        (count > 0).then(|| (100.0 * sum as f64 / count as f64).round() / 100.0)
    }

    /// Whether the profile is of only some of the unique puzzles.
    pub(super) fn is_sampled(&self) -> bool {
        self.profile.puzzles < self.statuses[Status::Unique as usize]
    }

    pub fn to_json(&self) -> Json {
        let profile = &self.profile;
        let mut head = json!({ "format": "unica-audit", "version": 1, "sources": self.sources, "puzzles": self.puzzles });
        if !self.read_with.is_empty() {
            head["read_with"] = json!(self.read_with);
        }
        let statuses = object(Status::ALL.map(|status| (status, self.statuses[status as usize])));
        let levels = Level::ALL.map(Level::name).into_iter().zip(profile.levels);
        let sers = profile.sers.iter().map(|(ser, &count)| (ser.to_string(), count));
        let rest = json!({
            "offenders": self.offenders,
            "claimed_solutions": self.claimed,
            "wrong_solutions": self.with(&[Fault::WrongSolution]),
            "rounded_solutions": self.destroyed,
            "duplicates": self.with(&[Fault::ExactDuplicate, Fault::Equivalent]),
            "exact_duplicates": self.with(&[Fault::ExactDuplicate]),
            "against": self.against,
            "against_unique": self.against.map(|_| self.against_unique),
            "overlap": self.with(&[Fault::Overlap]),
            "exact_overlap": self.exact_overlap,
            "solution_overlap": self.with(&[Fault::SolutionOverlap]),
            "exact_solution_overlap": self.exact_solution_overlap,
            "shared_solutions": self.with(&[Fault::SharedSolution]),
            "equivalent_solutions": self.with(&[Fault::SharedSolution, Fault::EquivalentSolution]),
            "compared_exactly": self.without_form,
            "against_compared_exactly": self.against.map(|_| self.against_without_form),
            "lower_bounds": self.lower_bounds(),
            "sizes": object(self.sizes.iter().map(|(size, &count)| (format!("{size}x{size}"), count))),
            "mean_givens": self.mean_givens(),
            "givens": object(self.givens.clone()),
            "profile": {
                "puzzles": profile.puzzles,
                "sampled": self.is_sampled(),
                "seed": self.seed,
                "minimal": profile.minimal,
                "not_minimal": profile.not_minimal,
                "rules_level": object(levels.chain([("beyond", profile.beyond_levels)])),
                "ser": object(sers.chain([(format!(">={}", Ser(HIGHEST_SER.0 + 1)), profile.beyond_sers)])),
            },
        });
        [head, statuses, rest].iter().flat_map(Json::as_object).flat_map(Map::clone).collect()
    }
}

fn object(counts: impl IntoIterator<Item = (impl ToString, u64)>) -> Json {
    counts.into_iter().map(|(key, count)| (key.to_string(), count)).collect()
}
