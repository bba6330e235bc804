//! What follows from the places of one digit in one band, worked out at compile time.
//!
//! A band is 27 bits, three rows of nine. A triad is the three cells that a row and a box share, and
//! a set of triads is nine bits, three for each row.

pub(super) const BAND: u32 = (1 << 27) - 1;
pub(super) const ROW: u32 = (1 << 9) - 1;
/// Multiplying a row by this copies it into all three rows.
const EVERY_ROW: u32 = 1 | 1 << 9 | 1 << 18;

macro_rules! table {
    ($length:literal, $entry:ident) => {{
        let (mut table, mut index) = ([$entry(0); $length], 1);
        while index < $length {
            table[index] = $entry(index as u32);
            index += 1;
        }
        table
    }};
}

/// Maps the places in a row to the triads that have one.
pub(super) static TRIADS: [u8; 512] = table!(512, triads);
/// Maps a set of triads to the cells of those that the digit can use, and of those that it must.
pub(super) static MATCHED: [[u32; 2]; 512] = table!(512, matched);
/// Maps the columns that have a place to the cells of those that are the only one in their box.
pub(super) static LONE_COLUMNS: [u32; 512] = table!(512, lone_columns);
/// Maps a cell to itself and the cells outside its row and its box.
pub(super) static APART: [u32; 32] = table!(32, apart);

const fn triads(row: u32) -> u8 {
    (row & 0o7 != 0) as u8 | ((row & 0o70 != 0) as u8) << 1 | ((row & 0o700 != 0) as u8) << 2
}

/// The digit takes one triad in each row and in each box, which can be done in six ways.
const fn matched(triads: u32) -> [u32; 2] {
    const WAYS: [[u32; 3]; 6] = [[0, 4, 8], [0, 5, 7], [1, 3, 8], [1, 5, 6], [2, 3, 7], [2, 4, 6]];
    let (mut some, mut all, mut way) = (0, BAND, 0);
    while way < WAYS.len() {
        let [a, b, c] = WAYS[way];
        if triads >> a & triads >> b & triads >> c & 1 == 1 {
            let cells = 0o7 << (3 * a) | 0o7 << (3 * b) | 0o7 << (3 * c);
            (some, all) = (some | cells, all & cells);
        }
        way += 1;
    }
    [some, all]
}

const fn lone_columns(columns: u32) -> u32 {
    let (mut lone, mut shift) = (0, 0);
    while shift < 9 {
        let in_box = columns & 0o7 << shift;
        lone |= if in_box.is_power_of_two() { in_box } else { 0 };
        shift += 3;
    }
    lone * EVERY_ROW
}

const fn apart(cell: u32) -> u32 {
    let (row, boxed) = (ROW << (cell % 27 / 9 * 9), (0o7 << (cell % 9 / 3 * 3)) * EVERY_ROW);
    BAND & !(row | boxed) | 1 << cell
}
