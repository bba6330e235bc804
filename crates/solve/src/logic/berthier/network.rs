//! The open variables of a grid and the links between their candidates.
//!
//! A variable's candidates are the bits of one word. What asserting a candidate takes from each
//! variable is worked out once, so a step of any search is one pass over a short list.

use std::collections::BTreeMap;

use smallvec::SmallVec;
use unica_model::puzzle::{PerCell, Placement, Values};

use super::Variable;
use crate::logic::Candidates;

/// A candidate's number in its network, in the order of cells and values.
pub(super) type Candidate = usize;

/// The word of a variable whose candidate is asserted. No candidate has either of these bits, so
/// the word never looks single or empty.
const DECIDED: u32 = 0b11 << 30;

/// Some of the candidates of one variable.
#[derive(Clone, Copy)]
pub(super) struct CandidateMask {
    variable: u32,
    pub bits: u32,
}

impl CandidateMask {
    pub fn variable(self) -> usize {
        self.variable as usize
    }
}

pub(super) struct Network<'a> {
    placements: Vec<Placement>,
    variables: Vec<Variable<'a>>,
    /// For each variable, the candidate of each bit.
    members: Vec<SmallVec<[Candidate; 8]>>,
    /// For each candidate, its own bit in each of its variables.
    homes: Vec<SmallVec<[CandidateMask; 4]>>,
    /// For each candidate, those linked to it, in the variables that it is not in.
    cuts: Vec<Vec<CandidateMask>>,
}

/// For each variable, the candidates that it has left.
#[derive(Clone, Default)]
pub(super) struct State(Vec<u32>);

/// Whether a variable with this word has one candidate or none.
pub(super) fn is_forced(word: u32) -> bool {
    word & word.wrapping_sub(1) == 0
}

impl<'a> Network<'a> {
    pub fn new(candidates: &Candidates<'a>) -> (Network<'a>, State) {
        let shape = candidates.shape();
        let (mut placements, mut variables, mut members) = (Vec::new(), Vec::new(), Vec::new());
        let mut first_of = PerCell::new(shape, |_| 0);
        for cell in shape.cells().filter(|&cell| candidates.is_open(cell)) {
            first_of[cell] = placements.len();
            placements.extend(candidates.of(cell).iter().map(|value| cell.holding(value)));
            variables.push(Variable::Cell(cell));
            members.push((first_of[cell]..placements.len()).collect());
        }
        for house in shape.houses() {
            let cells = house.cells.iter().copied();
            let placed = cells.clone().filter(|&cell| !candidates.is_open(cell));
            for value in (shape.values() - placed.map(|cell| candidates.of(cell)).collect()).iter() {
                let places = cells.clone().filter(|&cell| candidates.of(cell).contains(value));
                let lower = Values::up_to(value.index());
                variables.push(Variable::Place(house, value));
                members
                    .push(places.map(|cell| first_of[cell] + (candidates.of(cell) & lower).len()).collect());
            }
        }

        let mut network = Network { placements, variables, members, homes: Vec::new(), cuts: Vec::new() };
        network.homes = vec![SmallVec::new(); network.candidate_count()];
        for (variable, members) in (0..).zip(&network.members) {
            for (bit, &member) in members.iter().enumerate() {
                network.homes[member].push(CandidateMask { variable, bits: 1 << bit });
            }
        }
        network.cuts = (0..network.candidate_count()).map(|candidate| network.cuts_of(candidate)).collect();
        let state = State(network.members.iter().map(|members| (1 << members.len()) - 1).collect());
        (network, state)
    }

    fn cuts_of(&self, candidate: Candidate) -> Vec<CandidateMask> {
        let homes = &self.homes[candidate];
        let linked = homes.iter().flat_map(|home| &self.members[home.variable()]);
        let mut cuts = BTreeMap::new();
        for part in linked.flat_map(|&other| &self.homes[other]) {
            if homes.iter().all(|home| home.variable != part.variable) {
                *cuts.entry(part.variable).or_default() |= part.bits;
            }
        }
        cuts.into_iter().map(|(variable, bits)| CandidateMask { variable, bits }).collect()
    }

    pub fn candidate_count(&self) -> usize {
        self.placements.len()
    }

    pub fn placement(&self, candidate: Candidate) -> Placement {
        self.placements[candidate]
    }

    pub fn variable(&self, variable: usize) -> Variable<'a> {
        self.variables[variable]
    }

    /// The candidate of the lowest of `bits`, of which there must be one.
    pub fn member(&self, variable: usize, bits: u32) -> Candidate {
        self.members[variable][bits.trailing_zeros() as usize]
    }

    pub fn members(&self, variable: usize, bits: u32) -> impl Iterator<Item = Candidate> {
        let members = self.members[variable].iter().enumerate();
        members.filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, &member)| member)
    }

    pub fn cuts(&self, candidate: Candidate) -> &[CandidateMask] {
        &self.cuts[candidate]
    }

    /// The candidates of `variable` that are linked to `candidate`, which is not one of them.
    pub fn cut(&self, candidate: Candidate, variable: usize) -> u32 {
        self.cuts[candidate].iter().find(|cut| cut.variable() == variable).map_or(0, |cut| cut.bits)
    }

    /// Whether the candidate is neither removed nor asserted.
    pub fn is_open(&self, state: &State, candidate: Candidate) -> bool {
        let home = self.homes[candidate][0];
        state.of(home.variable()) & home.bits != 0
    }

    pub fn open(&self, state: &State) -> impl Iterator<Item = Candidate> {
        (0..self.candidate_count()).filter(|&candidate| self.is_open(state, candidate))
    }

    /// Makes an open candidate true, and tells `forced` each variable that this leaves with one
    /// candidate or none.
    #[inline]
    pub fn assert(&self, state: &mut State, candidate: Candidate, mut forced: impl FnMut(usize)) {
        for home in &self.homes[candidate] {
            state.0[home.variable()] = DECIDED;
        }
        for &cut in &self.cuts[candidate] {
            state.take(cut, &mut forced);
        }
    }

    /// Makes a candidate false, and tells `forced` each variable that this leaves with one candidate or none.
    pub fn remove(&self, state: &mut State, candidate: Candidate, mut forced: impl FnMut(usize)) {
        self.homes[candidate].iter().for_each(|&home| state.take(home, &mut forced));
    }
}

impl State {
    pub fn of(&self, variable: usize) -> u32 {
        self.0[variable]
    }

    /// The variables with one candidate or none.
    pub fn forced(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&variable| is_forced(self.0[variable]))
    }

    pub fn is_solved(&self) -> bool {
        self.0.iter().all(|&word| word == DECIDED)
    }

    /// Copies `other` into this state. Unlike the derived `clone_from`, it allocates only the first time.
    pub fn copy(&mut self, other: &State) {
        self.0.clone_from(&other.0);
    }

    #[inline]
    fn take(&mut self, part: CandidateMask, forced: &mut impl FnMut(usize)) {
        let word = &mut self.0[part.variable()];
        let before = *word;
        *word &= !part.bits;
        if (*word != before) & is_forced(*word) {
            forced(part.variable());
        }
    }
}
