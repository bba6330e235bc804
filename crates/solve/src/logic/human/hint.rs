//! One deduction as a player is told it. It is plain data, and borrows nothing.

use unica_model::puzzle::{Cell, House, Placement};

use crate::logic::Candidates;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hint {
    pub placements: Vec<Placement>,
    /// The candidates to remove, in reading order, without those that a placement removes by itself.
    pub eliminations: Vec<Placement>,
    pub text: String,
    /// The lines of an argument that is too long for `text`. Two spaces indent each level.
    pub details: Vec<String>,
    pub figure: Figure,
}

/// The pattern, for drawing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figure {
    /// The houses of the pattern, by their indexes.
    pub houses: Vec<(usize, Role)>,
    pub cells: Vec<(Cell, Role)>,
    pub candidates: Vec<(Placement, Role)>,
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The heart of the pattern; in a chain, what follows.
    Main,
    /// The counterpart of the main part: a cover, the other colour, a second set; in a chain, what is false.
    Second,
    /// The exception: a fin, an extra candidate, an assumption.
    Extra,
}

/// A link in a figure. Each end is one candidate, or several of a value that count as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub from: Vec<Placement>,
    pub to: Vec<Placement>,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkKind {
    /// At least one end is true.
    Strong,
    /// At most one end is true.
    Weak,
    /// The first end helps to force the second.
    Forces,
}

impl Hint {
    pub(super) fn placing(placement: Placement, text: String, figure: Figure) -> Hint {
        Hint { placements: vec![placement], text, figure, ..Hint::default() }
    }

    pub fn apply_to(&self, candidates: &mut Candidates) {
        self.placements.iter().for_each(|&placement| candidates.place(placement));
        self.eliminations.iter().for_each(|&candidate| candidates.remove(candidate));
    }

    pub(super) fn has_effect(&self) -> bool {
        !self.placements.is_empty() || !self.eliminations.is_empty()
    }
}

impl Figure {
    pub(super) fn houses<'h>(mut self, houses: impl IntoIterator<Item = &'h House>, role: Role) -> Figure {
        self.houses.extend(houses.into_iter().map(|house| (house.index, role)));
        self
    }

    pub fn cells(mut self, cells: impl IntoIterator<Item = Cell>, role: Role) -> Figure {
        self.cells.extend(cells.into_iter().map(|cell| (cell, role)));
        self
    }

    /// Marks the candidates with `role`, which replaces any role that they had.
    pub(super) fn marks(mut self, candidates: impl IntoIterator<Item = Placement>, role: Role) -> Figure {
        for candidate in candidates {
            self.candidates.retain(|&(known, _)| known != candidate);
            self.candidates.push((candidate, role));
        }
        self
    }

    pub(super) fn link(mut self, from: &[Placement], to: &[Placement], kind: LinkKind) -> Figure {
        let link = Link { from: from.to_vec(), to: to.to_vec(), kind };
        if !self.links.contains(&link) {
            self.links.push(link);
        }
        self
    }
}

impl Role {
    /// Returns `Main` and `Second` in turn, for the parts of a pattern that alternate.
    pub(super) fn alternating(place: usize) -> Role {
        [Role::Main, Role::Second][place % 2]
    }

    pub fn name(self) -> &'static str {
        match self {
            Role::Main => "main",
            Role::Second => "second",
            Role::Extra => "extra",
        }
    }
}

impl LinkKind {
    pub fn name(self) -> &'static str {
        match self {
            LinkKind::Strong => "strong",
            LinkKind::Weak => "weak",
            LinkKind::Forces => "forces",
        }
    }
}
