//! The search for the least equivalent grid, a row at a time.
//!
//! Only the arrangements whose rows so far are the least are kept. Columns that have been empty in
//! all those rows are tied, and so are whole stacks of them: their order is settled only when a value
//! turns up in one, which is what keeps the arrangements few.

use super::{Line, SIDE, pairs};
use crate::puzzle::{BoxSize, Grid, Value};

/// More arrangements than this are followed in turns, so that a very regular grid takes little memory.
const MOST_AT_ONCE: usize = 4096;

/// The first rows of an equivalent grid.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    pub is_transposed: bool,
    /// For each row and column of the image, the one that it comes from.
    pub rows: Line,
    pub columns: Line,
    /// The new number of each value, or 0 while it has not turned up.
    pub labels: [u8; SIDE + 1],
    labelled: u8,
    /// Sets of the original's rows that are taken, and of its columns that have a value in one.
    taken: u16,
    settled: u16,
}

impl Arrangement {
    fn new(is_transposed: bool) -> Arrangement {
        let in_order = std::array::from_fn(|place| place as u8);
        let labels = [0; SIDE + 1];
        Arrangement {
            is_transposed,
            rows: in_order,
            columns: in_order,
            labels,
            labelled: 0,
            taken: 0,
            settled: 0,
        }
    }

    #[inline]
    fn label(&mut self, number: u8) -> u8 {
        let label = &mut self.labels[usize::from(number)];
        let is_new = number != 0 && *label == 0;
        self.labelled += u8::from(is_new);
        *label = if is_new { self.labelled } else { *label };
        *label
    }

    fn taking(mut self, depth: usize, row: usize) -> Arrangement {
        self.rows[depth] = row as u8;
        self.taken |= 1 << row;
        self
    }
}

/// Finds one arrangement that gives the least grid, and the number of permutations of the cells that do.
pub(super) fn least(grid: &Grid, boxes: BoxSize) -> (Arrangement, u64) {
    let mut search = Search::new(grid, boxes);
    let turns = if boxes.height() == boxes.width() { &[false, true][..] } else { &[false] };
    let starts: Vec<Arrangement> =
        turns.iter().map(|&is_transposed| Arrangement::new(is_transposed)).collect();
    if search.has_whole_lines() {
        search.descend(&search.first_rows_of_a_full_grid(&starts), 1);
    } else {
        search.first_rows = search.emptiest_lines();
        search.descend(&starts, 0);
    }
    (search.winner, search.winners * search.tied_orders())
}

struct Search {
    height: usize,
    width: usize,
    size: usize,
    /// The grid's rows, and those of its transpose.
    lines: [[Line; SIDE]; 2],
    /// For each of `lines`, the set of its columns that hold a value.
    filled: [[u16; SIDE]; 2],
    /// The sets of the rows that may come first, in the grid and in its transpose.
    first_rows: [u16; 2],
    /// For each column, the set of the columns in its stack.
    stack_of: [u16; SIDE],
    /// The least rows so far, [`SIDE`] cells each. Only the first `known` cells count.
    best: [u8; SIDE * SIDE],
    known: usize,
    winner: Arrangement,
    winners: u64,
}

/// A row of the original on its way into the image.
#[derive(Clone, Copy)]
struct Row {
    depth: usize,
    line: Line,
    filled: u16,
}

impl Search {
    fn new(grid: &Grid, boxes: BoxSize) -> Search {
        let (height, width, size) = (boxes.height(), boxes.width(), boxes.size());
        let (mut lines, mut filled) = ([[[0; SIDE]; SIDE]; 2], [[0; SIDE]; 2]);
        for (row, contents) in grid.contents().chunks_exact(size).enumerate() {
            for (column, content) in contents.iter().enumerate() {
                let number = content.map_or(0, Value::number);
                (lines[0][row][column], lines[1][column][row]) = (number, number);
                filled[0][row] |= u16::from(number != 0) << column;
                filled[1][column] |= u16::from(number != 0) << row;
            }
        }
        let stack_of = std::array::from_fn(|column| ((1 << width) - 1) << (column - column % width));
        let (best, winner) = ([0; SIDE * SIDE], Arrangement::new(false));
        Search {
            height,
            width,
            size,
            lines,
            filled,
            first_rows: [u16::MAX; 2],
            stack_of,
            best,
            known: 0,
            winner,
            winners: 0,
        }
    }

    /// Whether each row and column holds every value.
    fn has_whole_lines(&self) -> bool {
        let is_whole = |line: &Line| {
            line[..self.size].iter().fold(0, |set, number| set | 1 << number) == (2 << self.size) - 2
        };
        self.lines.iter().all(|lines| lines[..self.size].iter().all(is_whole))
    }

    /// Unless a line repeats a value, a first row is the better the fewer values its emptiest stacks have.
    fn emptiest_lines(&self) -> [u16; 2] {
        let (mut most, mut emptiest) = (0, [0; 2]);
        for side in 0..1 + usize::from(self.height == self.width) {
            for (row, filled) in self.filled[side][..self.size].iter().enumerate() {
                let values = self.lines[side][row].iter().fold(1_u16, |set, number| set | 1 << number);
                if values.count_ones() <= filled.count_ones() {
                    return [u16::MAX; 2];
                }
                // One stack with fewer values outweighs all the others.
                let stacks = self.stack_of[..self.size].iter().step_by(self.width);
                let emptiness: u32 = stacks.map(|stack| 1 << (3 * (stack & !filled).count_ones())).sum();
                if emptiness > most {
                    (most, emptiest) = (emptiness, [0; 2]);
                }
                emptiest[side] |= u16::from(emptiness == most) << row;
            }
        }
        emptiest
    }

    /// Every first row of a full grid is as good as any other, so the second row has to choose.
    fn first_rows_of_a_full_grid(&self, starts: &[Arrangement]) -> Vec<Arrangement> {
        let (mut least, mut firsts) = (u64::MAX, Vec::new());
        for start in starts {
            let lines = &self.lines[usize::from(start.is_transposed)];
            for first in 0..self.size {
                let band = first - first % self.height;
                let seconds = (band..band + self.height).filter(|&second| second != first);
                for second in seconds {
                    pairs::with_least(&lines[first], &lines[second], self.width, self.size, |row, orders| {
                        if row < least {
                            least = row;
                            firsts.clear();
                        }
                        if row == least {
                            firsts
                                .extend(orders.iter().map(|&columns| (start.is_transposed, first, columns)));
                        }
                    });
                }
            }
        }
        // Two second rows may call for the same order, and the search will try both by itself.
        firsts.sort_unstable();
        firsts.dedup();
        let arrangement = |(is_transposed, first, columns): (bool, usize, Line)| {
            let mut start = Arrangement { columns, settled: u16::MAX, ..Arrangement::new(is_transposed) };
            for &column in &columns[..self.size] {
                start.label(self.lines[usize::from(is_transposed)][first][usize::from(column)]);
            }
            start.taking(0, first)
        };
        firsts.into_iter().map(arrangement).collect()
    }

    /// Adds the remaining rows to arrangements that have `depth` rows, all equal to the best.
    fn descend(&mut self, arrangements: &[Arrangement], depth: usize) {
        if depth == self.size {
            self.winner = if self.winners == 0 { arrangements[0] } else { self.winner };
            self.winners += arrangements.len() as u64;
            return;
        }
        let mut longer = Vec::with_capacity(16);
        let starts_band = depth.is_multiple_of(self.height);
        for arrangement in arrangements {
            let side = usize::from(arrangement.is_transposed);
            let rows = match depth {
                0 => self.first_rows[side],
                _ if starts_band => u16::MAX,
                _ => {
                    ((1 << self.height) - 1)
                        << (usize::from(arrangement.rows[depth - 1]) / self.height * self.height)
                }
            };
            for row in members(rows & !arrangement.taken & ((1 << self.size) - 1)) {
                let next = Row { depth, line: self.lines[side][row], filled: self.filled[side][row] };
                self.extend(arrangement.taking(depth, row), &next, 0, &mut longer);
            }
        }
        longer.chunks(MOST_AT_ONCE).for_each(|some| self.descend(some, depth + 1));
    }

    /// Lays out `row` from `start` on, in each way that is no worse than the best.
    fn extend(&mut self, mut arrangement: Arrangement, row: &Row, start: usize, out: &mut Vec<Arrangement>) {
        for place in start..self.size {
            let column = usize::from(arrangement.columns[place]);
            if arrangement.settled >> column & 1 == 0 {
                let is_tied = |set: u16| set & arrangement.settled == 0;
                let starts_stack = self.stack_of[place].trailing_zeros() as usize == place;
                if starts_stack && is_tied(self.stack_of[column]) {
                    return self.choose_stack(arrangement, row, place, out);
                } else if row.filled >> column & 1 == 1 {
                    return self.choose_column(arrangement, row, place, out);
                }
            }
            if !self.admits(arrangement.label(row.line[column]), row, place, out) {
                return;
            }
        }
        arrangement.settled |= row.filled;
        out.push(arrangement);
    }

    /// Of the tied stacks, one with the fewest values comes next. Empty ones stay tied.
    fn choose_stack(
        &mut self,
        arrangement: Arrangement,
        row: &Row,
        place: usize,
        out: &mut Vec<Arrangement>,
    ) {
        let (mut fewest, mut choices) = (u32::MAX, 0_u16);
        for other in (place..self.size).step_by(self.width) {
            let stack = self.stack_of[usize::from(arrangement.columns[other])];
            let count = (stack & row.filled).count_ones();
            if stack & arrangement.settled == 0 && count <= fewest {
                choices = if count < fewest || count == 0 { 0 } else { choices } | 1 << other;
                fewest = count;
            }
        }
        for other in members(choices) {
            let mut chosen = arrangement;
            (0..self.width).for_each(|offset| chosen.columns.swap(place + offset, other + offset));
            self.choose_column(chosen, row, place, out);
        }
    }

    /// Of the tied columns of a stack, an empty one comes next, or else each in turn.
    fn choose_column(
        &mut self,
        arrangement: Arrangement,
        row: &Row,
        place: usize,
        out: &mut Vec<Arrangement>,
    ) {
        let mut choices = 0;
        for other in members(self.stack_of[place] >> place << place) {
            let column = 1 << arrangement.columns[other];
            if column & (arrangement.settled | row.filled) == 0 {
                choices = 1 << other;
                break;
            }
            choices |= u16::from(column & arrangement.settled == 0) << other;
        }
        for other in members(choices) {
            let mut chosen = arrangement;
            chosen.columns.swap(place, other);
            if self.admits(chosen.label(row.line[usize::from(chosen.columns[place])]), row, place, out) {
                self.extend(chosen, row, place + 1, out);
            }
        }
    }

    /// Whether `label` is no worse than the best at this place. If it is better, all that was found is void.
    #[inline]
    fn admits(&mut self, label: u8, row: &Row, place: usize, found: &mut Vec<Arrangement>) -> bool {
        let cell = SIDE * row.depth + place;
        if cell >= self.known || label < self.best[cell] {
            (self.best[cell], self.known, self.winners) = (label, cell + 1, 0);
            found.clear();
        }
        label == self.best[cell]
    }

    /// Counts the orders of the columns and stacks that are empty throughout.
    fn tied_orders(&self) -> u64 {
        let factorial = |count: usize| (1..=count as u64).product::<u64>();
        let empty = self.stack_of[..self.size]
            .iter()
            .step_by(self.width)
            .map(|stack| (stack & !self.winner.settled).count_ones() as usize);
        factorial(empty.clone().filter(|&count| count == self.width).count())
            * empty.map(factorial).product::<u64>()
    }
}

fn members(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
