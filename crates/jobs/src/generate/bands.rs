//! Full 9x9 grids, each as likely as any other, by rejection.
//!
//! A grid is drawn in three steps, and any failure starts all of them again:
//!
//! 1. The top band, from its 9! x 56 x 6^6 fillings.
//! 2. For each stack, which digits each column gets in the middle band, from 56 ways. The bottom
//!    band gets the rest.
//! 3. For each of those two bands, the rows of the digits in its first box, from 6^3 ways, and in its
//!    second, from 2^3. That settles the third box, which may or may not fit its columns.
//!
//! Every grid comes from exactly one such sequence of choices, and all sequences are equally likely.
//! About one in 75 gives a grid.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use unica_model::puzzle::{Grid, Value};

/// Three sets of digits, nine bits each: the rows of a box, or its columns.
type Triple = u32;

const DIGITS: u32 = 0x1FF;
/// Multiplying a set by this gives a triple with that set three times.
const THRICE: Triple = 1 | 1 << 9 | 1 << 18;
const FIRST_ROWS: Triple = 0o7 | 0o70 << 9 | 0o700 << 18;
const FIRST_COLUMNS: Triple = 0o111 | 0o222 << 9 | 0o444 << 18;
const ORDERS: [[u32; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]];
/// The number of sequences of the choices above, leaving out the 9! ways to fill the first box.
const SEQUENCES: u64 = 56 * 6_u64.pow(6) * 56_u64.pow(3) * 1728 * 1728;

/// Each set of three digits has six ways to deal them out, one to each set of a triple.
/// The rows are padded to eight, which saves checking an index.
static DEALT: [[Triple; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut entry = 0;
    while entry < 512 * 6 {
        let (mut rest, mut place) = (entry as u32 / 6, 0);
        while place < 3 {
            let lowest = rest & rest.wrapping_neg();
            table[entry / 6][entry % 6] |= lowest << (9 * ORDERS[entry % 6][place]);
            (rest, place) = (rest ^ lowest, place + 1);
        }
        entry += 1;
    }
    table
};

/// The three digits of each number below 216 in base 6, and of each below 27 in base 3.
static IN_BASE_SIX: [[u8; 4]; 216] = in_base(6);
static IN_BASE_THREE: [[u8; 4]; 28] = in_base(3);

const fn in_base<const COUNT: usize>(base: u8) -> [[u8; 4]; COUNT] {
    let (mut table, mut number) = ([[0; 4]; COUNT], 0);
    while (number as usize) < COUNT {
        table[number as usize] = [number % base, number / base % base, number / base / base % base, 0];
        number += 1;
    }
    table
}

/// The continuations of the first box's rows and columns, which are always the same.
static FROM_FIRST_BOX: [[[Triple; 2]; 56]; 2] = {
    let (mut table, mut way) = ([[[0; 2]; 56]; 2], 0);
    while way < 56 {
        (table[0][way], table[1][way]) = (continued(FIRST_ROWS, way), continued(FIRST_COLUMNS, way));
        way += 1;
    }
    table
};

const fn set(triple: Triple, place: usize) -> u32 {
    triple >> (9 * place) & DIGITS
}

/// Moves each set to the next place.
const fn turned(triple: Triple) -> Triple {
    (triple << 9 | triple >> 18) & (DIGITS * THRICE)
}

/// Deals out the set at this place in one of its six ways.
#[inline(always)]
const fn dealt(triple: Triple, place: usize, way: u8) -> Triple {
    DEALT[set(triple, place) as usize][way as usize % 8]
}

/// Continues the lines through the next two boxes, in one of 56 ways. Each line passes equally many digits on to
/// the next: one or two, or in the last two ways none or all.
#[inline(always)]
const fn continued(lines: Triple, way: usize) -> [Triple; 2] {
    let [a, b, c, _] = IN_BASE_THREE[way / 2];
    let one_each = dealt(lines, 0, a) & DIGITS
        | (dealt(lines, 1, b) & DIGITS) << 9
        | (dealt(lines, 2, c) & DIGITS) << 18;
    let chosen = if way / 2 == 27 { 0 } else { one_each };
    let forward = chosen ^ (lines & (way as u32 % 2).wrapping_neg());
    let next = turned(forward | turned(lines ^ forward));
    [next, (DIGITS * THRICE) ^ lines ^ next]
}

/// A sequence of choices, as the digits of a number in mixed bases.
struct Choices(u64);

impl Choices {
    #[inline(always)]
    fn among(&mut self, ways: usize) -> usize {
        let choice = self.0 % ways as u64;
        self.0 /= ways as u64;
        choice as usize
    }

    /// Chooses the lines that cross `lines`. Each of them gets one digit from each of `lines`.
    #[inline(always)]
    fn across(&mut self, lines: Triple) -> Triple {
        let [a, b, c, _] = IN_BASE_SIX[self.among(216)];
        dealt(lines, 0, a) | dealt(lines, 1, b) | dealt(lines, 2, c)
    }

    /// The rows of the boxes of a band whose boxes have these columns, if the choices fit.
    #[inline(always)]
    fn rows_for(&mut self, columns: [Triple; 3]) -> Option<[Triple; 3]> {
        let (first, sides) = (self.across(columns[0]), self.among(8) as u32);
        let mut second = 0;
        for place in 0..3 {
            // Three digits can all change rows in two ways, or in none if they share a row.
            let ways = &DEALT[set(columns[1], place) as usize];
            let fitting =
                (0..6).fold(0_u32, |fitting, way| fitting | u32::from(ways[way] & first == 0) << way);
            let chosen = fitting & fitting.wrapping_sub(sides >> place & 1);
            second |= ways[..6].get(chosen.trailing_zeros() as usize)?;
        }
        let third = (DIGITS * THRICE) ^ first ^ second;
        let meets_all =
            |column| (0..3).fold(true, |meets, row| meets & (set(third, row) & set(columns[2], column) != 0));
        (meets_all(0) & meets_all(1) & meets_all(2)).then_some([first, second, third])
    }

    /// The rows and the columns of each box, by band and stack.
    #[inline(always)]
    fn boxes(mut self) -> Option<[[[Triple; 3]; 3]; 2]> {
        let [second, third] = FROM_FIRST_BOX[0][self.among(56)];
        let top = [FIRST_COLUMNS, self.across(second), self.across(third)];
        let [a, b, c] = [
            FROM_FIRST_BOX[1][self.among(56)],
            continued(top[1], self.among(56)),
            continued(top[2], self.among(56)),
        ];
        let (middle, bottom) = ([a[0], b[0], c[0]], [a[1], b[1], c[1]]);
        Some([
            [[FIRST_ROWS, second, third], self.rows_for(middle)?, self.rows_for(bottom)?],
            [top, middle, bottom],
        ])
    }
}

pub(super) fn uniform_grid(rng: &mut impl Rng) -> Grid {
    let [rows, columns] = loop {
        if let Some(boxes) = Choices(rng.random_range(0..SEQUENCES)).boxes() {
            break boxes;
        }
    };
    let mut labels = [1, 2, 3, 4, 5, 6, 7, 8, 9].map(Value::new);
    labels.shuffle(rng);
    let mut cells = [None; 81];
    for (row, cells) in cells.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            let (band, stack) = (row / 3, column / 3);
            let digit = set(rows[band][stack], row % 3) & set(columns[band][stack], column % 3);
            *cell = labels[digit.trailing_zeros() as usize];
        }
    }
    Grid::classic(cells)
}

#[cfg(test)]
mod tests {
    use unica_model::testing::*;

    use super::*;

    /// If some grids had no sequence, or several, the share that succeeds would give another number.
    #[test]
    fn the_choices_that_succeed_are_as_many_as_there_are_grids() {
        let (rng, trials) = (&mut seeded(1), 3_000_000);
        let successes =
            (0..trials).filter(|_| Choices(rng.random_range(0..SEQUENCES)).boxes().is_some()).count() as f64;
        let grids = 362_880.0 * SEQUENCES as f64 * successes / f64::from(trials);
        assert!((grids / 6.670_903_752e21 - 1.0).abs() < 3.0 / successes.sqrt(), "{grids:e}");
        assert!((0..1000).all(|_| empty("3x3").is_solved_by(&uniform_grid(rng))));
    }
}
