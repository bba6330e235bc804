//! The 9x9 grid as tables.
//!
//! A candidate belongs to four *groups*, each of which holds exactly one true candidate: its cell,
//! and its digit in its box, its row and its column. Every technique here speaks of groups.

use std::ops::Range;

/// Houses are numbered in the order in which most techniques scan them.
pub(super) const BOXES: Range<usize> = 0..9;
pub(super) const COLUMNS: Range<usize> = 9..18;
pub(super) const ROWS: Range<usize> = 18..27;
pub(super) const HOUSES: usize = 27;
pub(super) const CELLS: usize = 81;
pub(super) const GROUPS: usize = CELLS + 9 * HOUSES;
pub(super) const CANDIDATES: usize = 9 * CELLS;

/// A set of digits, or of places in a house or a group.
pub(super) type Mask = u16;
/// A set of cells.
pub(super) type Cells = u128;

pub(super) const ALL: Mask = 0x1ff;

/// A digit in a cell, both counted from 0. The order is by cell, then by digit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Candidate(pub u16);

impl Candidate {
    pub const fn new(cell: usize, digit: usize) -> Candidate {
        Candidate((9 * cell + digit) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    pub const fn digit(self) -> usize {
        self.index() % 9
    }

    /// Returns the candidate's seats in its cell, box, row and column, the order in which chains follow them.
    pub fn seats(self) -> &'static [Seat; 4] {
        &SEATS[self.index()]
    }
}

/// A cell's candidates, or a digit's places in a house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group(pub u16);

impl Group {
    pub const fn of_cell(cell: usize) -> Group {
        Group(cell as u16)
    }

    pub const fn of_house(house: usize, digit: usize) -> Group {
        Group((CELLS + 9 * house + digit) as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub fn member(self, place: usize) -> Candidate {
        MEMBERS[self.index()][place]
    }

    pub fn members(self, places: Mask) -> impl Iterator<Item = Candidate> + Clone {
        let members = &MEMBERS[self.index()];
        bits(places).map(move |place| members[place])
    }
}

/// Where a candidate is in one of its groups.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub group: Group,
    pub bit: Mask,
    /// The other places, less those that an earlier seat of the candidate has.
    pub rivals: Mask,
}

/// The box, row and column of a cell.
pub(super) const fn houses_of(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [row / 3 * 3 + column / 3, ROWS.start + row, COLUMNS.start + column]
}

/// The place of a cell in each of [`houses_of`] it.
pub(super) const fn places_of(cell: usize) -> [usize; 3] {
    let (row, column) = (cell / 9, cell % 9);
    [row % 3 * 3 + column % 3, column, row]
}

pub(super) fn cell_at(house: usize, place: usize) -> usize {
    usize::from(HOUSE_CELLS[house][place])
}

/// The cells that share a house with `cell`.
pub(super) fn peers(cell: usize) -> Cells {
    PEERS[cell]
}

/// Returns the peers of `cell` by box, then row, then column.
pub(super) fn peers_in_order(cell: usize) -> impl Iterator<Item = usize> + Clone {
    PEER_LISTS[cell].iter().map(|&peer| usize::from(peer))
}

/// The houses that hold all of `cells`, by box, row and column, with the cells' places there.
pub(super) fn shared_houses(cells: Cells) -> impl Iterator<Item = (usize, Mask)> + Clone {
    let houses = houses_of(cells.trailing_zeros() as usize);
    let is_shared = move |&kind: &usize| cells_in(cells).all(|cell| houses_of(cell)[kind] == houses[kind]);
    let places =
        move |kind: usize| cells_in(cells).fold(0, |places, cell| places | 1 << places_of(cell)[kind]);
    (0..3).filter(is_shared).map(move |kind| (houses[kind], places(kind)))
}

pub(super) fn common_peers(cells: Cells) -> Cells {
    cells_in(cells).fold(!0, |common, cell| common & peers(cell))
}

pub(super) fn has_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

pub(super) fn bits(mut mask: Mask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| lowest(mask))?;
        mask &= mask - 1;
        Some(lowest)
    })
}

pub(super) fn cells_in(mut cells: Cells) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(lowest)
    })
}

pub(super) fn lowest(mask: Mask) -> usize {
    mask.trailing_zeros() as usize
}

/// Counts the members of `mask` by table, since the baseline x86-64 processor has no instruction for it.
pub(super) fn count(mask: Mask) -> usize {
    usize::from(COUNTS[usize::from(mask & ALL)])
}

/// The set of the numbers below 9 that pass `test`.
pub(super) fn mask_of(test: impl Fn(usize) -> bool) -> Mask {
    (0..9).fold(0, |mask, place| mask | Mask::from(test(place)) << place)
}

/// Fills a constant array, for which `array::from_fn` is not yet allowed.
macro_rules! table {
    ($length:expr, $blank:expr, |$index:ident| $entry:expr) => {{
        let (mut table, mut $index) = ([$blank; $length], 0);
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

static COUNTS: [u8; 512] = table!(512, 0, |mask| mask.count_ones() as u8);

static HOUSE_CELLS: [[u8; 9]; HOUSES] = table!(HOUSES, [0; 9], |house| table!(9, 0, |place| {
    let number = house % 9;
    (match house / 9 {
        0 => 9 * (number / 3 * 3 + place / 3) + number % 3 * 3 + place % 3,
        1 => 9 * place + number,
        _ => 9 * number + place,
    }) as u8
}));

static MEMBERS: [[Candidate; 9]; GROUPS] = table!(GROUPS, [Candidate(0); 9], |group| {
    table!(9, Candidate(0), |place| match group.checked_sub(CELLS) {
        None => Candidate::new(group, place),
        Some(rest) => Candidate::new(HOUSE_CELLS[rest / 9][place] as usize, rest % 9),
    })
});

const NO_SEAT: Seat = Seat { group: Group(0), bit: 0, rivals: 0 };

static SEATS: [[Seat; 4]; CANDIDATES] = table!(CANDIDATES, [NO_SEAT; 4], |index| {
    let (cell, digit) = (index / 9, index % 9);
    table!(4, NO_SEAT, |seat| if seat == 0 {
        Seat { group: Group::of_cell(cell), bit: 1 << digit, rivals: ALL & !(1 << digit) }
    } else {
        let place = places_of(cell)[seat - 1];
        let covered = if seat == 1 { 1 << place } else { 7 << (place / 3 * 3) };
        Seat {
            group: Group::of_house(houses_of(cell)[seat - 1], digit),
            bit: 1 << place,
            rivals: ALL & !covered,
        }
    })
});

static PEER_LISTS: [[u8; 20]; CELLS] = table!(CELLS, [0; 20], |cell| {
    let (mut peers, mut found, mut next) = ([0; 20], 0, 0);
    while next < 27 {
        if SEATS[9 * cell][1 + next / 9].rivals & 1 << (next % 9) != 0 {
            peers[found] = HOUSE_CELLS[houses_of(cell)[next / 9]][next % 9];
            found += 1;
        }
        next += 1;
    }
    peers
});

static PEERS: [Cells; CELLS] = table!(CELLS, 0, |cell| {
    let (mut peers, mut next) = (0, 0);
    while next < 20 {
        peers |= 1 << PEER_LISTS[cell][next];
        next += 1;
    }
    peers
});
