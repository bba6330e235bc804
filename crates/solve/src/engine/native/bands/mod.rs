//! One 9x9 puzzle at a time, as a bit set for each digit in each band.
//!
//! This is the representation of Zhou's solver and its descendants. A few table lookups give all the
//! singles and locked candidates of a digit in a band, so it needs no vectors and no start-up. Its
//! reasoning is weaker than that of the lanes, and an unlucky puzzle can hold it for long; so it has
//! only so many guesses to show that a puzzle suits it.

mod tables;

use unica_model::puzzle::{Effort, Grid, Puzzle, Stop, Value};

use self::tables::{APART, BAND, LONE_COLUMNS, MATCHED, ROW, TRIADS};
use crate::engine::{Answer, End, Searched, Visitor, Witnesses, show};

/// This many guesses are enough to fill an empty grid. A puzzle that needs more is quicker in the lanes.
const GUESSES_IN_A_TRIAL: u32 = 64;

/// Searches for up to two solutions. Returns `None` if that takes too many guesses.
pub(super) fn trial(puzzle: &Puzzle, witnesses: Witnesses) -> Option<Answer> {
    let (mut answer, mut guesses) = (Answer::new(0, End::Exhausted), 0);
    let mut guess = || {
        guesses += 1;
        if guesses > GUESSES_IN_A_TRIAL { Err(Stop::Stalled.into()) } else { Ok(()) }
    };
    let searched = Node::root(puzzle).search(&mut guess, &mut |solved| {
        answer.found += 1;
        answer.witnesses.extend((witnesses != Witnesses::None).then(|| solved.grid()));
        if answer.found == 2 { Err(End::Limit) } else { Ok(()) }
    });
    answer.end = searched.err().unwrap_or(End::Exhausted);
    (!matches!(answer.end, End::Stopped(_))).then_some(answer)
}

/// Shows `visit` every solution, beginning with those that [`trial`] finds.
pub(super) fn enumerate(puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> Searched {
    effort.clock.check()?;
    Node::root(puzzle).search(&mut || Ok(effort.visit_node()?), &mut |solved| show(visit, solved.grid()))
}

#[derive(Clone)]
struct Node {
    /// For each band and digit, the cells that may hold it.
    places: [[u32; 9]; 3],
    /// The value that each entry of `places` had when it was last followed up.
    followed: [[u32; 9]; 3],
    /// For each band, the cells that no digit has taken.
    open: [u32; 3],
}

/// A digit has no room in a band, or a cell has no digit.
struct DeadEnd;

impl Node {
    #[inline]
    fn root(puzzle: &Puzzle) -> Node {
        let mut node = Node { places: [[BAND; 9]; 3], followed: [[u32::MAX; 9]; 3], open: [BAND; 3] };
        for (places, givens) in node.places.iter_mut().zip(puzzle.givens().contents().chunks_exact(27)) {
            // These are indexed by a value's number, with 0 for the empty cells, so that no branch is needed.
            let (mut own, mut apart) = ([0_u32; 16], [BAND; 16]);
            for (cell, given) in givens.iter().enumerate() {
                let number = usize::from(given.map_or(0, Value::number)) % 16;
                own[number] |= 1 << cell;
                apart[number] &= APART[cell];
            }
            *places = std::array::from_fn(|digit| apart[digit + 1] & (own[0] | own[digit + 1]));
        }
        if !puzzle.is_plain() {
            for at in puzzle.forbidden() {
                node.places[at.cell.index() / 27][at.value.index()] &= !(1 << (at.cell.index() % 27));
            }
        }
        node
    }

    fn search(
        mut self,
        guess: &mut impl FnMut() -> Searched,
        visit: &mut impl FnMut(&Node) -> Searched,
    ) -> Searched {
        while let Ok(pairs) = self.propagate() {
            if self.open == [0; 3] {
                return visit(&self);
            }
            guess()?;
            let (band, cell) = self.choose(pairs);
            let digit = self.lowest_digit(band, cell).unwrap_or(0);
            let mut child = self.clone();
            child.places[band][digit] &= APART[cell];
            child.search(guess, visit)?;
            self.places[band][digit] &= !(1 << cell);
        }
        Ok(())
    }

    /// Propagates to a fixpoint, and returns the cells of each band that have two candidates.
    #[inline]
    fn propagate(&mut self) -> Result<[u32; 3], DeadEnd> {
        loop {
            while self.follow::<0>()? | self.follow::<1>()? | self.follow::<2>()? {}
            let (mut pairs, mut has_singles) = ([0; 3], false);
            for (band, pairs) in pairs.iter_mut().enumerate() {
                let (mut once, mut twice, mut thrice) = (0, 0, 0);
                for places in self.places[band] {
                    (once, twice, thrice) = (once | places, twice | once & places, thrice | twice & places);
                }
                if once != BAND {
                    return Err(DeadEnd);
                }
                *pairs = twice & !thrice;
                let mut singles = self.open[band] & !twice;
                has_singles |= singles != 0;
                while singles != 0 {
                    let cell = singles.trailing_zeros() as usize;
                    singles &= singles - 1;
                    let digit = self.lowest_digit(band, cell).ok_or(DeadEnd)?;
                    self.places[band][digit] &= APART[cell];
                }
            }
            if !has_singles {
                return Ok(pairs);
            }
        }
    }

    /// Follows up each digit whose places in the band have changed, and says whether any had.
    #[inline(always)]
    fn follow<const BAND_INDEX: usize>(&mut self) -> Result<bool, DeadEnd> {
        let band = BAND_INDEX;
        let mut changed = (0..9).fold(0_u32, |set, digit| {
            set | u32::from(self.places[band][digit] != self.followed[band][digit]) << digit
        });
        let has_changed = changed != 0;
        while changed != 0 {
            let digit = (changed.trailing_zeros() as usize).min(8);
            changed &= changed - 1;
            let before = self.places[band][digit];
            let in_row = |row: u32| usize::from(TRIADS[(before >> (9 * row) & ROW) as usize]) << (3 * row);
            let [usable, certain] = MATCHED[(in_row(0) | in_row(1) | in_row(2)) % MATCHED.len()];
            let places = before & usable;
            if places == 0 {
                return Err(DeadEnd);
            }
            let lone_columns = LONE_COLUMNS[((places | places >> 9 | places >> 18) & ROW) as usize];
            self.places[(band + 1) % 3][digit] &= !lone_columns;
            self.places[(band + 2) % 3][digit] &= !lone_columns;
            let taken = places & certain & lone_columns;
            self.open[band] &= !taken;
            self.places[band].iter_mut().for_each(|others| *others &= !taken);
            (self.places[band][digit], self.followed[band][digit]) = (places, places);
        }
        Ok(has_changed)
    }

    #[inline]
    fn digits(&self, band: usize, cell: usize) -> u32 {
        (0..9).fold(0, |digits, digit| digits | (self.places[band][digit] >> cell & 1) << digit)
    }

    #[inline]
    fn lowest_digit(&self, band: usize, cell: usize) -> Option<usize> {
        Some(self.digits(band, cell).trailing_zeros() as usize).filter(|&digit| digit < 9)
    }

    /// Chooses the band and the cell to guess: a cell with two candidates in the band that has the most such
    /// cells, or else, of the first open cells of the bands, the one with the fewest candidates.
    #[inline]
    fn choose(&self, pairs: [u32; 3]) -> (usize, usize) {
        let firsts = |cells: [u32; 3]| {
            (0..3)
                .filter(move |&band| cells[band] != 0)
                .map(move |band| (band, cells[band].trailing_zeros() as usize))
        };
        let fewest = || firsts(self.open).min_by_key(|&(band, cell)| self.digits(band, cell).count_ones());
        firsts(pairs).max_by_key(|&(band, _)| pairs[band].count_ones()).or_else(fewest).unwrap_or_default()
    }

    fn grid(&self) -> Grid {
        let mut values = [None; 81];
        for (values, places) in values.chunks_exact_mut(27).zip(self.places) {
            for (number, mut places) in (1..).zip(places) {
                for _row in 0..3 {
                    values[places.trailing_zeros() as usize] = Value::new(number);
                    places &= places - 1;
                }
            }
        }
        Grid::classic(values)
    }
}
