//! The candidates of the open cells as a graph. Here a candidate is known by its number.
//!
//! A *choice* is a set of candidates of which exactly one is true: those of a cell, or the places
//! for a value in a house. Two candidates of one choice are *rivals*.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;
use unica_model::puzzle::{Cell, House, Placement, Shape, Value, Values};

use crate::logic::{Candidates, Contradiction};

pub(super) struct Links<'a> {
    /// The candidates of the open cells, in reading order.
    pub candidates: Vec<Placement>,
    /// All the choices, beginning with those of the cells.
    pub choices: Vec<Choice<'a>>,
    pub choices_of: Vec<SmallVec<[usize; 4]>>,
    pub rivals: Vec<FixedBitSet>,
}

pub(super) struct Choice<'a> {
    pub subject: Subject<'a>,
    pub members: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    Cell(Cell),
    Place(Value, &'a House),
}

impl<'a> Subject<'a> {
    /// Says in words that `last` is the only member left of this choice.
    pub fn forcing(self, shape: &Shape, last: Placement) -> String {
        match self {
            Subject::Cell(_) => format!("{} (its last value)", shape.placement_name(last)),
            Subject::Place(_, house) => format!("{} (last place in {house})", shape.placement_name(last)),
        }
    }

    pub fn left_empty(self) -> Contradiction<'a> {
        match self {
            Subject::Cell(cell) => Contradiction::NoCandidate(cell),
            Subject::Place(value, house) => Contradiction::NoPlace(value, house),
        }
    }
}

/// Candidates of one value in one house, which stand for "one of these is true".
#[derive(Clone)]
pub(super) struct Group {
    pub value: Value,
    pub cells: Vec<Cell>,
    pub members: Vec<usize>,
    /// The rivals that all its members share.
    pub rivals: FixedBitSet,
}

impl Group {
    /// Whether the two cannot both be true.
    pub fn excludes(&self, other: &Group) -> bool {
        other.members.iter().all(|&member| self.rivals[member])
    }

    pub fn candidates(&self) -> Vec<Placement> {
        holding(&self.cells, self.value)
    }
}

impl<'a> Links<'a> {
    pub fn new(marks: &Candidates<'a>) -> Links<'a> {
        let shape = marks.shape();
        let open = shape.cells().filter(|&cell| marks.is_open(cell));
        let candidates = marks.matching(open.clone(), shape.values());
        let count = candidates.len();
        let mut links = Links {
            candidates,
            choices: Vec::new(),
            choices_of: vec![SmallVec::new(); count],
            rivals: vec![FixedBitSet::with_capacity(count); count],
        };
        for cell in open {
            links.add(Subject::Cell(cell), &marks.matching([cell], shape.values()));
        }
        for house in shape.houses() {
            let open: Vec<Cell> = marks.open_cells(house).collect();
            for value in marks.among(&open).iter() {
                let places = marks.matching(open.iter().copied(), Values::only(value));
                links.add(Subject::Place(value, house), &places);
            }
        }
        links
    }

    fn add(&mut self, subject: Subject<'a>, candidates: &[Placement]) {
        let members: Vec<usize> = candidates.iter().filter_map(|&candidate| self.number(candidate)).collect();
        for &member in &members {
            self.choices_of[member].push(self.choices.len());
            members
                .iter()
                .filter(|&&other| other != member)
                .for_each(|&other| self.rivals[member].insert(other));
        }
        self.choices.push(Choice { subject, members });
    }

    /// Returns the number of `candidate`, or `None` unless it is a candidate of an open cell.
    pub fn number(&self, candidate: Placement) -> Option<usize> {
        self.candidates.binary_search(&candidate).ok()
    }

    /// Makes the group of `value` in `cells`. There must be a cell, and each must be open and have the value.
    pub fn group(&self, cells: Vec<Cell>, value: Value) -> Group {
        let members: Vec<usize> =
            cells.iter().map(|cell| self.number(cell.holding(value)).expect("it is a candidate")).collect();
        let mut rivals = self.rivals[members[0]].clone();
        members[1..].iter().for_each(|&member| rivals.intersect_with(&self.rivals[member]));
        Group { value, cells, members, rivals }
    }

    pub fn named(&self, numbers: impl IntoIterator<Item = usize>) -> Vec<Placement> {
        numbers.into_iter().map(|number| self.candidates[number]).collect()
    }

    /// The candidates that go if either group is true.
    pub fn common_rivals(&self, a: &Group, b: &Group) -> Vec<Placement> {
        self.named(a.rivals.intersection(&b.rivals))
    }
}

pub(super) fn holding(cells: &[Cell], value: Value) -> Vec<Placement> {
    cells.iter().map(|cell| cell.holding(value)).collect()
}
