//! Counting magic squares by backtracking. The last cell of a line is forced by the others, so cells
//! are filled in an order that finishes lines early.

use unica_model::puzzle::{Clock, Stop};

struct Search<'a> {
    /// Each cell, in the order of filling, has its lines and whether it is the last of each.
    cells: Vec<Vec<(usize, bool)>>,
    /// What each line still lacks of the magic sum.
    lacking: Vec<usize>,
    clock: &'a Clock,
}

pub(super) fn squares(order: usize, clock: &Clock) -> Result<u64, Stop> {
    let lines_of = |cell: usize| {
        let (row, column) = (cell / order, cell % order);
        let diagonals =
            [(row == column).then_some(2 * order), (row + column + 1 == order).then_some(2 * order + 1)];
        [row, order + column].into_iter().chain(diagonals.into_iter().flatten())
    };
    let (mut open, mut empty): (Vec<usize>, _) = ((0..order * order).collect(), vec![order; 2 * order + 2]);
    let mut cells = Vec::new();
    while let Some(place) = (0..open.len()).min_by_key(|&place| {
        (
            lines_of(open[place]).map(|line| empty[line]).min(),
            std::cmp::Reverse(lines_of(open[place]).count()),
        )
    }) {
        let cell = open.remove(place);
        lines_of(cell).for_each(|line| empty[line] -= 1);
        cells.push(lines_of(cell).map(|line| (line, empty[line] == 0)).collect());
    }
    let lacking = vec![order * (order * order + 1) / 2; empty.len()];
    Search { cells, lacking, clock }.completions(0, 0)
}

impl Search<'_> {
    /// `used` has a bit for each number in the `filled` cells.
    fn completions(&mut self, filled: usize, used: u32) -> Result<u64, Stop> {
        let Some(lines) = self.cells.get(filled) else { return Ok(1) };
        if filled < 4 {
            self.clock.check()?;
        }
        let least = lines.iter().filter(|(_, is_last)| *is_last).map(|&(line, _)| self.lacking[line]);
        let most = lines.iter().map(|&(line, _)| self.lacking[line]);
        let mut total = 0;
        for number in least.fold(1, usize::max)..=most.fold(self.cells.len(), usize::min) {
            if used >> number & 1 == 0 {
                self.cells[filled].iter().for_each(|&(line, _)| self.lacking[line] -= number);
                total += self.completions(filled + 1, used | 1 << number)?;
                self.cells[filled].iter().for_each(|&(line, _)| self.lacking[line] += number);
            }
        }
        Ok(total)
    }
}
