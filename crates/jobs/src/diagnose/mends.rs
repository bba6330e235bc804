//! All the changes that a diagnosis offers to make a puzzle unique, in the order in which they are numbered.
//!
//! Invariant: a number never depends on the time that was allowed. A list is numbered only if those before it are known.

use unica_model::puzzle::{Edit, Puzzle};
use unica_model::words::listed;

use super::present::{describe_move, describe_repair};
use super::{Aspect, Diagnosis, Removal, Repair};

/// The parts of a diagnosis that the list is made from.
pub(super) const ASPECTS: [Aspect; 4] =
    [Aspect::Repairs, Aspect::Moves, Aspect::Additions, Aspect::MendingRules];

#[derive(Clone, Copy)]
pub enum Mend<'a> {
    Single(&'a Repair),
    Move(&'a [Edit; 2]),
    Additions(&'a [Edit]),
    Removal(&'a Removal),
}

impl Diagnosis {
    pub fn mends(&self) -> Vec<Mend<'_>> {
        let mut mends = Vec::new();
        let Some(repairs) = &self.repairs else { return mends };
        mends.extend(repairs.iter().map(Mend::Single));
        let Some(moves) = &self.moves else { return mends };
        mends.extend(moves.iter().map(Mend::Move));
        // Only an ambiguous puzzle has additions, and only a broken one has rules to remove.
        mends.extend(self.several_additions().map(Mend::Additions));
        mends.extend(
            self.mending_rules.iter().flatten().filter(|removal| removal.is_unique).map(Mend::Removal),
        );
        mends
    }

    /// A single addition is among the repairs already.
    pub(super) fn several_additions(&self) -> Option<&[Edit]> {
        self.additions.as_deref().filter(|additions| additions.len() > 1)
    }
}

impl<'a> Mend<'a> {
    pub fn edits(self) -> &'a [Edit] {
        match self {
            Mend::Single(repair) => std::slice::from_ref(&repair.edit),
            Mend::Move(edits) => edits,
            Mend::Additions(edits) => edits,
            Mend::Removal(_) => &[],
        }
    }

    /// The place of the rule that it takes out, from 1.
    pub fn removed_rule(self) -> Option<usize> {
        if let Mend::Removal(removal) = self { Some(removal.place) } else { None }
    }

    pub fn applied_to(self, puzzle: &Puzzle) -> Puzzle {
        let Some(place) = self.removed_rule() else { return puzzle.edited(self.edits()) };
        let mut rules = puzzle.stated_rules();
        rules.remove(place - 1);
        puzzle.stating(rules)
    }

    pub fn describe(self, puzzle: &Puzzle) -> String {
        let shape = puzzle.shape();
        match self {
            Mend::Single(repair) => describe_repair(puzzle, repair),
            Mend::Move(&edits) => describe_move(puzzle, edits),
            Mend::Additions(edits) => format!("add {}", listed(edits.iter().map(|edit| edit.name(shape)))),
            Mend::Removal(Removal { place, rule, .. }) => {
                format!("remove rule {place}, {}", rule.describe(shape))
            }
        }
    }
}
