//! The cases of each rule, cell and value of a house, with the candidates that each excludes.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use unica_model::puzzle::{Cell, Constraint, Placement, Value, Values};
use unica_model::words::listed;

use super::super::Position;
use super::super::links::Subject;
use super::super::rules::is_global_pair;
use crate::logic::fitting::{Fillings, Part, QUICK, THOROUGH};

/// A rule with more fillings than this is no topic.
const MOST_CASES: usize = 6000;
/// Each case has a bit for each candidate, so a grid with more is not gone through.
const MOST_CANDIDATES: usize = 4096;

/// Some candidates that are true together.
pub(super) struct Case {
    pub members: Vec<usize>,
    pub excluded: FixedBitSet,
}

/// A list of cases of which one is true.
pub(super) struct Topic {
    /// What one does with it: fill or place.
    pub verb: &'static str,
    pub name: String,
    /// How a sum that no rule states comes about.
    pub derivation: Option<String>,
    pub cases: Vec<Case>,
}

pub(in super::super) struct Table {
    /// The topics with the fewest cases come first.
    pub(super) topics: Vec<Topic>,
    /// For each candidate, those that a house or a rule does not allow with it.
    rivals: Vec<FixedBitSet>,
    /// The part that sets two candidates against each other, where no house does.
    reasons: FxHashMap<(usize, usize), usize>,
}

impl Case {
    pub fn excludes(&self, other: &Case) -> bool {
        other.members.iter().any(|&member| self.excluded[member])
    }
}

impl Topic {
    pub fn cells(&self, position: &Position) -> Vec<Cell> {
        let members = self.cases.iter().flat_map(|case| &case.members);
        members.map(|&member| position.links().candidates[member].cell).unique().collect()
    }
}

impl Table {
    /// Gives `None` for a puzzle without rules.
    pub fn new(position: &Position) -> Option<Table> {
        let links = position
            .puzzle
            .has_rules()
            .then(|| position.links())
            .filter(|own| own.candidates.len() <= MOST_CANDIDATES)?;
        let mut table =
            Table { topics: Vec::new(), rivals: links.rivals.clone(), reasons: FxHashMap::default() };
        for (number, part) in position.parts().iter().enumerate() {
            position.tick().continue_value()?;
            table.link(position, number, part);
        }
        for choice in &links.choices {
            let (verb, name) = match choice.subject {
                Subject::Cell(cell) => ("fill", position.name(cell)),
                Subject::Place(value, house) => ("place", format!("the {value} of {house}")),
            };
            let cases = choice.members.iter().map(|&member| table.case(vec![member])).collect();
            table.topics.push(Topic { verb, name, derivation: None, cases });
        }
        for part in position.parts().iter().filter(|part| !is_global_pair(part)) {
            position.tick().continue_value()?;
            let name = part.describe(position.shape());
            let larger =
                part.constraints.iter().filter(|own| !matches!(own, Constraint::Pair { .. })).collect_vec();
            for constraint in &larger {
                let name = if larger.len() == 1 {
                    name.clone()
                } else {
                    format!("{} in {name}", position.all_of(constraint.cells()))
                };
                table.add(position, constraint, name, None);
            }
            // The rivals have all that pairs say, so any constraint without content serves for their cells.
            if larger.is_empty() {
                table.add(
                    position,
                    &Constraint::AnyOf { cells: part.cells.clone(), branches: Vec::new() },
                    name,
                    None,
                );
            }
        }
        for remainder in position.remainders().iter().filter(|own| own.constraint.cells().len() > 1) {
            let name = format!("the sum {}", remainder.equation(position));
            table.add(position, &remainder.constraint, name, Some(remainder.derivation(position) + "."));
        }
        table.topics.sort_by_key(|topic| topic.cases.len());
        Some(table)
    }

    /// Makes rivals of each candidate of a part and those that the part then leaves no room for.
    fn link(&mut self, position: &Position, number: usize, part: &Part) {
        let links = position.links();
        let open = part.cells.iter().copied().filter(|&cell| position.is_open(cell));
        for Placement { cell, value } in position.matching(open, position.shape().values()) {
            let supposed = |other: Cell| {
                let own = Values::only(value);
                if other == cell {
                    own
                } else {
                    position.of(other) - if position.sees(cell, other) { own } else { Values::NONE }
                }
            };
            let Some(own) = links.number(cell.holding(value)) else { continue };
            for other in part
                .excluded(position.shape(), supposed, QUICK)
                .into_iter()
                .filter_map(|gone| links.number(gone))
            {
                if other != own && !self.rivals[own].put(other) {
                    self.rivals[other].insert(own);
                    self.reasons.insert((own.min(other), own.max(other)), number);
                }
            }
        }
    }

    fn case(&self, members: Vec<usize>) -> Case {
        let mut excluded = FixedBitSet::with_capacity(self.rivals.len());
        members.iter().for_each(|&member| excluded.union_with(&self.rivals[member]));
        Case { members, excluded }
    }

    /// Adds the fillings of a constraint that have no two rivals, if they are few.
    fn add(
        &mut self,
        position: &Position,
        constraint: &Constraint,
        name: String,
        derivation: Option<String>,
    ) {
        let (cells, mut fillings) = (constraint.cells(), Vec::new());
        if cells.iter().filter(|&&cell| position.is_open(cell)).count() < 2 {
            return;
        }
        let offered = cells.iter().map(|&cell| position.of(cell)).collect_vec();
        let is_whole = Fillings::new(constraint, &offered, position.shape()).each(
            4 * THOROUGH,
            &mut |values: &[Value]| {
                let held = cells
                    .iter()
                    .zip(values)
                    .filter_map(|(cell, &value)| position.links().number(cell.holding(value)));
                let members = held.collect_vec();
                if members.iter().array_combinations().all(|[&a, &b]| !self.rivals[a][b]) {
                    fillings.push(members);
                }
                if fillings.len() > MOST_CASES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        if is_whole && !fillings.is_empty() {
            let cases = fillings.into_iter().map(|members| self.case(members)).collect();
            self.topics.push(Topic { verb: "fill", name, derivation, cases });
        }
    }

    pub fn linked(&self) -> Vec<FixedBitSet> {
        self.rivals.clone()
    }

    pub(super) fn reason(&self, a: usize, b: usize) -> Option<usize> {
        self.reasons.get(&(a.min(b), a.max(b))).copied()
    }

    /// Gives a clause that names the rules of these parts, or nothing if there are none.
    pub(super) fn naming(&self, position: &Position, parts: Vec<usize>) -> String {
        let rules = parts
            .into_iter()
            .sorted()
            .map(|part| position.parts()[part].rule)
            .dedup_by(|a, b| std::ptr::eq(*a, *b));
        let names = listed(rules.map(|rule| rule.describe(position.shape())));
        if names.is_empty() { names } else { format!(", under {names}") }
    }
}
