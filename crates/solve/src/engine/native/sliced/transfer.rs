//! Between grids and planes, by transposing 64x64 matrices of bits.

use unica_model::puzzle::{ClassicCells, Value, classic_cells};

use super::super::vector::{Plane, in_order, nine, three};
use super::ways::{BANDS, CELLS, Ways, lines, pass_box};

const NIBBLES: u64 = 0x0F0F_0F0F_0F0F_0F0F;
/// The cells but the last fill this many words of four bits each.
const BLOCKS: usize = 5;

/// The number in each cell of each lane's grid, with 0 for none.
///
/// A block holds sixteen cells. It is either *by lane*, with all of them for lane `i` in word `i / 64` of entry
/// `i % 64`, or it is four planes for each cell. The last cell is always planes.
pub(super) struct Transfer<V> {
    blocks: [[V; 64]; BLOCKS],
    last: [V; 4],
}

impl<V: Plane> Transfer<V> {
    #[inline(always)]
    pub fn new() -> Transfer<V> {
        Transfer { blocks: [[V::none(); 64]; BLOCKS], last: [V::none(); 4] }
    }

    /// Gives a lane the grid that [`Transfer::load`] is to start it from.
    #[inline(always)]
    pub fn put(&mut self, lane: usize, cells: &ClassicCells) {
        let (words, last) = cells.as_chunks::<8>();
        let word = |at: usize| u64::from_le_bytes(words[at].map(Value::number_or_zero));
        for (at, block) in self.blocks.iter_mut().enumerate() {
            block[lane % 64].words_mut()[lane / 64 % V::WORDS] = word(2 * at) | word(2 * at + 1) << 4;
        }
        for (bit, plane) in self.last.iter_mut().enumerate() {
            plane.insert_if(lane, Value::number_or_zero(last[0]) >> bit & 1 == 1);
        }
    }

    /// Reads the grid that [`Transfer::unload`] took from a solved lane.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> ClassicCells {
        let (mut numbers, word) = ([0; 81], lane / 64 % V::WORDS);
        let (words, last) = numbers.as_chunks_mut::<8>();
        for (at, bytes) in words.iter_mut().enumerate() {
            *bytes = (self.blocks[at / 2][lane % 64].words()[word] >> (at % 2 * 4) & NIBBLES).to_le_bytes();
        }
        for (bit, plane) in self.last.iter().enumerate() {
            last[0] |= (plane.words()[word] >> (lane % 64) & 1) as u8 * (1 << bit);
        }
        classic_cells(&numbers)
    }

    /// Must come before the calls of [`Transfer::put`] for each load.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.last = [V::none(); 4];
    }

    /// Starts the `fresh` lanes from their grids. A given closes the four ways that miss each of its triads.
    #[inline(always)]
    pub fn load(&mut self, ways: &mut Ways<V>, fresh: V) {
        self.transpose();
        for way in ways.as_flattened_mut().as_flattened_mut() {
            *way = *way | fresh;
        }
        // A number is 4 * high + low.
        let (mut low, mut high) = ([[V::none(); 9]; 4], [[V::none(); 9]; 3]);
        for turn in 0..9 {
            for place in 0..9 {
                let [one, two, four, eight] = *self.planes(CELLS[turn][place]);
                [low[0][place], low[1][place], low[2][place], low[3][place]] =
                    [!(one | two), one & !two, two & !one, one & two];
                [high[0][place], high[1][place], high[2][place]] =
                    [fresh & !(four | eight), fresh & four, fresh & eight];
            }
            for digit in 0..9 {
                in_order();
                let given = nine!(|place| low[(digit + 1) % 4][place] & high[(digit + 1) / 4][place]);
                let rows = three!(|i| given[3 * i] | given[3 * i + 1] | given[3 * i + 2]);
                let columns = three!(|j| given[j] | given[3 + j] | given[6 + j]);
                let [horizontal, vertical] = BANDS[turn];
                pass_box(&mut ways[horizontal][digit], three!(|i| !(rows[(i + 1) % 3] | rows[(i + 2) % 3])));
                pass_box(
                    &mut ways[vertical][digit],
                    three!(|j| !(columns[(j + 1) % 3] | columns[(j + 2) % 3])),
                );
            }
        }
    }

    /// Takes the grids of the solved lanes.
    #[inline(always)]
    pub fn unload(&mut self, ways: &Ways<V>) {
        for turn in 0..9 {
            let [horizontal, vertical] = BANDS[turn];
            let rows = nine!(|digit| lines(&ways[horizontal][digit], turn / 3));
            let columns = nine!(|digit| lines(&ways[vertical][digit], turn / 3));
            for place in 0..9 {
                let [one, two, three, four, five, six, seven, eight, nine] =
                    nine!(|digit| rows[digit][place / 3] & columns[digit][place % 3]);
                *self.planes(CELLS[turn][place]) = [
                    one | three | five | seven | nine,
                    two | three | six | seven,
                    four | five | six | seven,
                    eight | nine,
                ];
            }
        }
        self.transpose();
    }

    #[inline(always)]
    fn planes(&mut self, cell: usize) -> &mut [V; 4] {
        match self.blocks.get_mut(cell / 16) {
            Some(block) => &mut block.as_chunks_mut().0[cell % 8 * 2 + cell % 16 / 8],
            None => &mut self.last,
        }
    }

    /// Turns the blocks from either form into the other.
    #[inline(always)]
    fn transpose(&mut self) {
        for block in &mut self.blocks {
            for start in 0..8 {
                transpose_eight::<V, 8>(block, start);
            }
            for start in 0..8 {
                transpose_eight::<V, 1>(block, 8 * start);
            }
        }
    }
}

/// Transposes 8x8 pieces of `UNIT` bits, in the eight entries that are `UNIT` apart from `start` on.
#[inline(always)]
fn transpose_eight<V: Plane, const UNIT: usize>(block: &mut [V; 64], start: usize) {
    let (rows, unit) = (&mut block[start..=start + 7 * UNIT], UNIT as u32);
    let ([a, e], [b, f]) =
        (swap(rows[0], rows[4 * UNIT], 4 * unit), swap(rows[UNIT], rows[5 * UNIT], 4 * unit));
    let ([c, g], [d, h]) =
        (swap(rows[2 * UNIT], rows[6 * UNIT], 4 * unit), swap(rows[3 * UNIT], rows[7 * UNIT], 4 * unit));
    let ([a, c], [b, d], [e, g], [f, h]) =
        (swap(a, c, 2 * unit), swap(b, d, 2 * unit), swap(e, g, 2 * unit), swap(f, h, 2 * unit));
    [rows[0], rows[UNIT]] = swap(a, b, unit);
    [rows[2 * UNIT], rows[3 * UNIT]] = swap(c, d, unit);
    [rows[4 * UNIT], rows[5 * UNIT]] = swap(e, f, unit);
    [rows[6 * UNIT], rows[7 * UNIT]] = swap(g, h, unit);
}

/// Exchanges each odd piece of `bits` bits in `first` with the piece below it in `second`.
#[inline(always)]
fn swap<V: Plane>(first: V, second: V, bits: u32) -> [V; 2] {
    let even = V::splat(u64::MAX / ((1 << bits) + 1));
    [even.select(first, second.shift_up(bits)), even.select(first.shift_down(bits), second)]
}
