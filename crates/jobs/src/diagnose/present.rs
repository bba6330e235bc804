//! A diagnosis for a person: a picture and a few sentences.

use itertools::Itertools;
use unica_model::puzzle::{Cell, Edit, Puzzle, Status};
use unica_model::render::{Mark, Picture};
use unica_model::words::{counted, grouped};

use super::mends::Mend;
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
            _ if reason.is_empty() => return vec!["Unknown: no engine gave a verdict.".to_owned()],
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
        text.extend(self.redundant.as_deref().map(|redundant| match redundant {
            [] if givens == 0 => "It needs no givens.".to_owned(),
            [] if givens == 1 => "It is minimal: its one given is needed.".to_owned(),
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
    }

    fn about_inconsistent(&self, puzzle: &Puzzle, text: &mut Vec<String>) {
        let givens = puzzle.givens().filled();
        text.push(match givens {
            0 => "Inconsistent: it has no givens, yet there is no solution.".to_owned(),
            1 => "Inconsistent: its one given breaks no rule, yet there is no solution.".to_owned(),
            _ => "Inconsistent: no givens clash, yet there is no solution.".to_owned(),
        });
        let rules = self.core_rules.as_deref().unwrap_or_default();
        // Until its rules are known, nothing true can be said about the core.
        if let (Some(core), Some(rules)) = (&self.core, &self.core_rules) {
            text.push(about_core(core.filled(), givens, rules.len()));
        }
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
            Some([]) => match puzzle.stated_rules().len() {
                0 => {}
                1 => text.push("It needs its one rule.".to_owned()),
                count => text.push(format!("It needs each of its {count} rules.")),
            },
            Some(spare @ [_, rest @ ..]) => {
                text.push(format!(
                    "It stays unique without {}:",
                    if rest.is_empty() { "this rule" } else { "any one of these rules" }
                ));
                text.extend(items(spare.iter().map(|removal| (None, item(removal, "")))));
            }
            _ => {}
        }
        if let Some(mending @ [_, rest @ ..]) = self.mending_rules.as_deref() {
            text.push(format!(
                "It has a solution without {}:",
                if rest.is_empty() { "this rule" } else { "any one of these rules" }
            ));
            let mends = self.mends();
            let numbered = |removal: &Removal| {
                let place = mends.iter().position(|mend| mend.removed_rule() == Some(removal.place));
                let note = if removal.is_unique { " (it is then unique)" } else { "" };
                (place.map(|place| place + 1), item(removal, note))
            };
            // Those that can be applied come first, so that a long list does not hide their numbers.
            text.extend(items(mending.iter().sorted_by_key(|removal| !removal.is_unique).map(numbered)));
        }
    }

    fn about_repairs(&self, puzzle: &Puzzle, text: &mut Vec<String>) {
        let place = if self.verdict.status == Status::Inconsistent { " at a square mark" } else { "" };
        // The lists are in the order of the mends, and one that is not among those has no numbers.
        let mut numbers = 1..=self.mends().len();
        let mut list =
            |mends: Vec<Mend>| items(mends.iter().map(|mend| (numbers.next(), mend.describe(puzzle))));
        if let Some(repairs) = &self.repairs {
            text.push(match repairs.len() {
                0 => "No single edit makes it unique.".to_owned(),
                1 => format!("One edit{place} makes it unique:"),
                count => format!("Any one of {count} edits{place} makes it unique, the likely slips first:"),
            });
            text.extend(list(repairs.iter().map(Mend::Single).collect()));
        }
        if let Some(moves) = self.moves.as_ref().filter(|moves| !moves.is_empty()) {
            text.push("It is unique if a given was copied into the wrong cell:".to_owned());
            text.extend(list(moves.iter().map(Mend::Move).collect()));
        }
        if let Some(additions) = self.several_additions() {
            text.push(format!("It is unique with {} more givens, such as these:", additions.len()));
            text.extend(list(vec![Mend::Additions(additions)]));
        }
    }
}

/// Introduces a core of `size` of the puzzle's `givens`, and so many rules.
fn about_core(size: usize, givens: usize, rules: usize) -> String {
    let marked = match size {
        0 => None,
        1 => Some("marked given".to_owned()),
        _ if rules == 0 && size < givens => Some(format!("{size} marked givens of the {givens}")),
        _ => Some(format!("{size} marked givens")),
    };
    let below = match rules {
        0 => None,
        1 => Some("rule below".to_owned()),
        _ => Some(format!("{rules} rules below")),
    };
    let (parts, end) =
        (marked.into_iter().chain(below).join(" and the "), if rules == 0 { '.' } else { ':' });
    match size + rules {
        0 => "The shape has none, whatever the givens.".to_owned(),
        1 => format!("The {parts} leaves none by itself{end}"),
        2 => format!("The {parts} have no solution together, and have one if either is dropped{end}"),
        _ => format!("The {parts} have no solution together, and have one if any is dropped{end}"),
    }
}

/// Makes the lines of a list. An item has a number if `--apply` can take it.
fn items(all: impl Iterator<Item = (Option<usize>, String)>) -> Vec<String> {
    let all = all.collect_vec();
    // A line that stood for one item would save nothing.
    let (shown, rest) = all.split_at(if all.len() > MOST_LISTED + 1 { MOST_LISTED } else { all.len() });
    let mut lines = Vec::new();
    for (number, item) in shown {
        lines.push(match number {
            Some(number) => format!("  [{number}] {item}"),
            None => format!("  - {item}"),
        });
    }
    if !rest.is_empty() {
        let last = rest.iter().filter_map(|(number, _)| *number).max();
        let numbers = last.map(|last| format!(", up to [{last}]")).unwrap_or_default();
        lines.push(format!("  - and {} more{numbers}, which --format jsonl lists", rest.len()));
    }
    lines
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
