//! A diagnosis for a person: a picture and a few sentences.

use unica_model::puzzle::{Cell, Edit, Puzzle, Status};
use unica_model::render::{Mark, Picture};
use unica_model::words::{counted, grouped, listed};

use super::slips::{Repair, Slip};
use super::{Diagnosis, Removal};

/// A sentence lists about this many items; the tables give them all.
const MOST_LISTED: usize = 8;

impl Diagnosis {
    pub fn picture<'a>(&'a self, puzzle: &'a Puzzle) -> Picture<'a> {
        let picture = Picture::of(puzzle);
        match self.verdict.status {
            Status::Unique => picture.marking(self.redundant.iter().flatten().copied(), Mark::Note),
            Status::Multiple => Picture { candidates: self.possible.as_ref(), ..picture }.marking(
                self.additions.iter().flatten().map(|edit| edit.cell).chain(self.suspects()),
                Mark::Note,
            ),
            Status::Inconsistent => {
                Picture { blamed: self.core_rules.as_deref().unwrap_or_default(), ..picture }
                    .marking(
                        self.core.iter().flat_map(|core| core.placements()).map(|given| given.cell),
                        Mark::Note,
                    )
                    .marking(self.suspects(), Mark::Fault)
            }
            _ => picture.marking(puzzle.clashing_cells(), Mark::Fault),
        }
    }

    /// The cells that a single repair changes.
    fn suspects(&self) -> impl Iterator<Item = Cell> {
        self.repairs.iter().flatten().map(|repair| repair.edit.cell)
    }

    /// Gives one paragraph in each string. Those that start with spaces are the items of a list.
    pub fn sentences(&self, puzzle: &Puzzle) -> Vec<String> {
        let reason = self.verdict.reason.as_deref().unwrap_or_default();
        let mut text = Vec::new();
        match self.verdict.status {
            Status::Unique => self.about_unique(puzzle, &mut text),
            Status::Multiple => self.about_multiple(puzzle, &mut text),
            Status::Inconsistent => self.about_inconsistent(puzzle, &mut text),
            Status::Contradictory => text.push(format!("Contradictory: {reason}.")),
            _ => return vec![format!("Unknown: {reason}.")],
        }
        if self.verdict.status != Status::Unique {
            self.about_repairs(puzzle, &mut text);
        }
        self.about_rules(puzzle, &mut text);
        text.extend(self.halt.iter().map(|halt| format!("This is not all, since {halt}.")));
        text
    }

    fn about_unique(&self, puzzle: &Puzzle, text: &mut Vec<String>) {
        text.push("Unique: it has exactly one solution.".to_owned());
        let givens = puzzle.givens().filled();
        text.extend(self.redundant.as_deref().filter(|_| givens > 0).map(|redundant| match redundant {
            [] => format!("It is minimal: each of its {givens} givens is needed."),
            [only] => {
                format!("It is not minimal: it stays unique without {}.", puzzle.shape().cell_name(*only))
            }
            _ => format!(
                "It is not minimal: it stays unique without any one of the {} marked givens.",
                redundant.len()
            ),
        }));
    }

    fn about_multiple(&self, puzzle: &Puzzle, text: &mut Vec<String>) {
        text.push(match self.count {
            Some(count) if count.exact => format!("Multiple: it has {} solutions.", grouped(count.solutions)),
            Some(count) => {
                format!("Multiple: it has at least {} solutions.", grouped(count.solutions.max(2)))
            }
            None => "Multiple: it has several solutions.".to_owned(),
        });
        if let Some(forced) = self.forced() {
            let (fixed, free) =
                (forced.filled() - puzzle.givens().filled(), puzzle.shape().cell_count() - forced.filled());
            text.push(match fixed {
                0 => format!("They differ in all {free} empty cells."),
                _ => format!(
                    "They agree on {}, and differ in the other {free}.",
                    counted(fixed as u64, "empty cell")
                ),
            });
        }
        if let Some(additions) = self.additions.as_ref().filter(|additions| additions.len() > 1) {
            let names = listed(additions.iter().map(|edit| edit.name(puzzle.shape())));
            text.push(format!("Adding these {} givens together makes it unique: {names}.", additions.len()));
        }
    }

    fn about_inconsistent(&self, puzzle: &Puzzle, text: &mut Vec<String>) {
        text.push("Inconsistent: no givens clash, yet there is no solution.".to_owned());
        let rules = self.core_rules.as_deref().unwrap_or_default();
        text.extend(self.core.as_ref().map(|core| match (core.filled(), rules.len()) {
            (0, 0) => "The shape has none, whatever the givens.".to_owned(),
            (1, 0) => "The marked given alone leaves none.".to_owned(),
            (0, 1) => "This rule alone leaves none:".to_owned(),
            (size, 0) => format!(
                "The {size} marked givens of the {} have no solution together, and have one if any is dropped.",
                puzzle.givens().filled()
            ),
            (size, count) => {
                let parts = [(size, "marked given"), (count, "rule")].into_iter().filter(|&(count, _)| count > 0);
                let parts = listed(parts.map(|(count, noun)| counted(count as u64, noun)));
                format!("The {parts} below have no solution together, and have one if any is dropped:")
            }
        }));
        text.extend(rules.iter().map(|rule| format!("  - {}", rule.describe(puzzle.shape()))));
        if let Some(chain) = self.chain.as_ref().filter(|chain| !chain.is_empty()) {
            text.push("The rules show it without guessing:".to_owned());
            text.extend((1..).zip(chain).map(|(number, step)| format!("{number:>4}. {step}")));
        }
    }

    fn about_rules(&self, puzzle: &Puzzle, text: &mut Vec<String>) {
        let item = |removal: &Removal, note: &str| {
            format!("rule {}, {}{note}", removal.place, removal.rule.describe(puzzle.shape()))
        };
        match self.redundant_rules.as_deref().filter(|_| self.verdict.status == Status::Unique) {
            Some([]) if !puzzle.all_rules().is_empty() => text.push("It needs each of its rules.".to_owned()),
            Some(spare @ [_, rest @ ..]) => {
                text.push(format!(
                    "It stays unique without {}:",
                    if rest.is_empty() { "this rule" } else { "any one of these rules" }
                ));
                text.extend(items(spare.iter().map(|removal| item(removal, ""))));
            }
            _ => {}
        }
        if let Some(mending @ [_, rest @ ..]) = self.mending_rules.as_deref() {
            text.push(format!(
                "It has a solution without {}:",
                if rest.is_empty() { "this rule" } else { "any one of these rules" }
            ));
            text.extend(items(
                mending.iter().map(|own| item(own, if own.is_unique { " (it is then unique)" } else { "" })),
            ));
        }
    }

    fn about_repairs(&self, puzzle: &Puzzle, text: &mut Vec<String>) {
        let place = if self.verdict.status == Status::Inconsistent { " at a square mark" } else { "" };
        if let Some(repairs) = &self.repairs {
            text.push(match repairs.len() {
                0 => "No single edit makes it unique.".to_owned(),
                1 => format!("One edit{place} makes it unique:"),
                count => format!("Any one of {count} edits{place} makes it unique, the likely slips first:"),
            });
            text.extend(items(repairs.iter().map(|repair| describe_repair(puzzle, repair))));
        }
        if let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) {
            text.push("It is unique if a given was copied into the wrong cell:".to_owned());
            text.extend(items(moves.iter().map(|&edits| describe_move(puzzle, edits))));
        }
    }
}

fn items(all: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let rest = all.len().checked_sub(MOST_LISTED).filter(|&rest| rest > 1);
    let shown = all.take(if rest.is_some() { MOST_LISTED } else { usize::MAX });
    shown
        .chain(rest.map(|rest| format!("and {rest} more, which --format jsonl lists")))
        .map(|item| format!("  - {item}"))
}

pub fn describe_repair(puzzle: &Puzzle, &Repair { edit, slip }: &Repair) -> String {
    let cell = puzzle.shape().cell_name(edit.cell);
    let action = match (puzzle.givens()[edit.cell], edit.content) {
        (Some(old), Some(new)) => format!("change {cell} from {old} to {new}"),
        (None, Some(new)) => format!("add {new} in {cell}"),
        (_, None) => format!("empty {cell}"),
    };
    action
        + match slip {
            Some(Slip::BrokenSymmetry) => " (this restores the symmetry)",
            Some(Slip::LookAlike) => " (they look alike)",
            Some(Slip::NeighbouringKey) => " (their keys are neighbours)",
            None => "",
        }
}

pub fn describe_move(puzzle: &Puzzle, [a, b]: [Edit; 2]) -> String {
    let [first, second] = [a, b].map(|edit| puzzle.shape().cell_name(edit.cell));
    match (a.content, b.content) {
        (Some(value), None) => format!("move the {value} from {second} to {first}"),
        (None, Some(value)) => format!("move the {value} from {first} to {second}"),
        _ => format!("swap {first} and {second}"),
    }
}
