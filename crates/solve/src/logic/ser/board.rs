//! The candidates of a 9x9 grid, kept by group.

use unica_model::puzzle::Puzzle;

use super::geometry::{
    ALL, CELLS, Candidate, Cells, GROUPS, Group, HOUSES, Mask, bits, cells_in, count, houses_of, places_of,
};
use super::step::{Effect, Eliminations};

/// A candidate is in all four of its groups or in none. A filled cell has no candidates.
#[derive(Clone)]
pub(super) struct Board {
    groups: [Mask; GROUPS],
    /// The places of each house's empty cells.
    empty: [Mask; HOUSES],
}

impl Board {
    /// Makes the board of a puzzle, which must be 9x9.
    pub fn of(puzzle: &Puzzle) -> Board {
        let mut board = Board { groups: [ALL; GROUPS], empty: [ALL; HOUSES] };
        puzzle.forbidden().for_each(|at| board.remove(Candidate::new(at.cell.index(), at.value.index())));
        for given in puzzle.givens().placements() {
            board.place(Candidate::new(given.cell.index(), given.value.index()));
        }
        board
    }

    pub fn left(&self, group: Group) -> Mask {
        self.groups[group.index()]
    }

    pub fn digits(&self, cell: usize) -> Mask {
        self.groups[cell]
    }

    /// The places of each digit in a house.
    pub fn places(&self, house: usize) -> &[Mask; 9] {
        self.groups[Group::of_house(house, 0).index()..].first_chunk().expect("a house has nine groups")
    }

    pub fn groups(&self) -> &[Mask; GROUPS] {
        &self.groups
    }

    pub fn empty_places(&self, house: usize) -> Mask {
        self.empty[house]
    }

    pub fn empty_count(&self, house: usize) -> usize {
        count(self.empty[house])
    }

    pub fn is_full(&self) -> bool {
        self.empty == [0; HOUSES]
    }

    /// Returns all the candidates, by cell and then by digit.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> {
        (0..CELLS).flat_map(|cell| Group::of_cell(cell).members(self.digits(cell)))
    }

    /// The cells whose candidates pass `test`.
    pub fn cells_where(&self, test: impl Fn(Mask) -> bool) -> Cells {
        (0..CELLS).rev().fold(0, |cells, cell| cells << 1 | Cells::from(test(self.digits(cell))))
    }

    /// Returns the candidates of `cells` that are among `digits`.
    pub fn among(&self, cells: Cells, digits: Mask) -> Eliminations {
        cells_in(cells).flat_map(|cell| Group::of_cell(cell).members(self.digits(cell) & digits)).collect()
    }

    /// Returns the candidates at some `places` of a house that are among `digits`.
    pub fn among_places(&self, house: usize, places: Mask, digits: Mask) -> Eliminations {
        let groups = bits(digits).map(|digit| Group::of_house(house, digit));
        groups.flat_map(|group| group.members(self.left(group) & places)).collect()
    }

    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        for seat in candidate.seats() {
            self.groups[seat.group.index()] &= !seat.bit;
        }
    }

    fn place(&mut self, candidate: Candidate) {
        for seat in candidate.seats() {
            seat.group.members(self.left(seat.group)).for_each(|member| self.remove(member));
        }
        for (house, place) in houses_of(candidate.cell()).into_iter().zip(places_of(candidate.cell())) {
            self.empty[house] &= !(1 << place);
        }
    }

    pub fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(candidate) => self.place(*candidate),
            Effect::Remove(candidates) => candidates.iter().for_each(|&candidate| self.remove(candidate)),
        }
    }
}
