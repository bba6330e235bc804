//! Where to guess: in the band with the fewest ways, at the first digit with the fewest.

use super::super::vector::{Boxes, nine, three};
use super::sweep::{Cells, triads};

/// For each way, its line in each of the band's boxes.
const LINES: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
/// The words of the boxes of each band. The horizontal bands come first.
const BOXES: [[usize; 3]; 6] = [[0, 1, 2], [4, 5, 6], [8, 9, 10], [0, 4, 8], [1, 5, 9], [2, 6, 10]];

/// For each band and way, the cells of each box that the way misses, with a bit for each place.
static MISSED: [[[u16; 16]; 6]; 6] = {
    const LINE_CELLS: [[u16; 3]; 2] = [[0o007, 0o070, 0o700], [0o111, 0o222, 0o444]];
    let (mut table, mut entry) = ([[[0; 16]; 6]; 6], 0);
    while entry < 6 * 6 * 3 {
        let (band, way, place) = (entry / 18, entry / 3 % 6, entry % 3);
        table[band][way][BOXES[band][place]] = 0o777 ^ LINE_CELLS[band / 3][LINES[way][place]];
        entry += 1;
    }
    table
};

/// A digit that has several ways to cross a band.
pub(super) struct Fork {
    band: usize,
    digit: u16,
    /// There is a bit for each way.
    pub ways: u32,
}

impl Fork {
    /// The node must have stalled, so that some digit has a choice.
    #[inline(always)]
    pub fn of<B: Boxes>(cells: &Cells<B>) -> Fork {
        let (rows, columns) = triads(cells);
        let triads = [three!(|i| rows[i].words()), three!(|j| columns[j].words())];
        let ways_in = |band: usize| {
            let triad = |way: usize, place: usize| triads[band / 3][LINES[way][place]][BOXES[band][place]];
            std::array::from_fn::<_, 6, _>(|way| triad(way, 0) & triad(way, 1) & triad(way, 2))
        };
        let mut fewest = u32::MAX;
        for band in 0..6 {
            let count =
                ways_in(band).into_iter().fold(0, |all, digits| all << 9 | u64::from(digits)).count_ones();
            // A band that is settled has nine ways, and wraps round to the back.
            fewest = fewest.min(count.wrapping_sub(10) << 3 | band as u32);
        }
        let band = (fewest & 7) as usize;
        let ways = ways_in(band);
        let [mut once, mut twice, mut thrice, mut more] = [0; 4];
        for digits in ways {
            (once, twice, thrice, more) =
                (once | digits, twice | once & digits, thrice | twice & digits, more | thrice & digits);
        }
        let digits = u64::from(twice & !thrice) | u64::from(thrice & !more) << 16 | u64::from(more) << 32;
        let index = digits.trailing_zeros() % 16;
        Fork {
            band,
            digit: 1 << index,
            ways: (0..6).fold(0, |set, way| set | u32::from(ways[way] >> index & 1) << way),
        }
    }

    /// Gives the node in which the digit takes this way.
    #[inline(always)]
    pub fn child<B: Boxes>(&self, cells: &Cells<B>, way: u32) -> Cells<B> {
        let (missed, digit) = (B::new(MISSED[self.band][way as usize]), B::new([self.digit; 16]));
        nine!(|place| cells[place] & ((missed & B::new([1 << place; 16])).is_zero() | !digit))
    }
}
