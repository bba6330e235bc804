//! Unique rectangles and loops: cells that could swap two digits unless one of the *roofs*, those
//! with further candidates, holds such an *extra*.

use super::board::Board;
use super::geometry::{
    ALL, CELLS, Cells, Mask, bits, cell_at, cells_in, common_peers, count, houses_of, lowest, mask_of,
    shared_houses,
};
use super::step::{Eliminations, Ser, Step};
use super::subsets::{choose, contents};

pub(super) fn best(board: &Board) -> Option<Step> {
    let mut search = Search { board, start: 0, pair: 0, best: None };
    for start in (0..CELLS).filter(|&cell| count(board.digits(cell)) == 2) {
        (search.start, search.pair) = (start, board.digits(start));
        search.extend(Path::default(), start, None, 0);
    }
    search.best.map(|(_, step)| step)
}

struct Search<'a> {
    board: &'a Board,
    start: usize,
    pair: Mask,
    /// The best step found, ranked by its value as a double, rounding errors included, and then by its type.
    best: Option<((f64, u8), Step)>,
}

#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    length: usize,
    roofs: Cells,
    roof_count: usize,
    /// The houses of the even-numbered and of the odd-numbered cells.
    houses: [u32; 2],
}

fn house_set(cell: usize) -> u32 {
    houses_of(cell).into_iter().fold(0, |set, house| set | 1 << house)
}

impl Search<'_> {
    /// Extends `path` by `cell`, and goes on to its neighbours. `extras` also gathers the extras of the
    /// neighbours that were only looked at. That hides some loops, and the scale depends on it.
    fn extend(&mut self, mut path: Path, cell: usize, came_by: Option<usize>, mut extras: Mask) {
        let board = self.board;
        path.houses[path.length % 2] |= house_set(cell);
        path.cells |= 1 << cell;
        path.length += 1;
        if board.digits(cell) != self.pair {
            path.roofs |= 1 << cell;
            path.roof_count += 1;
        }
        for house in houses_of(cell).into_iter().filter(|&house| Some(house) != came_by) {
            let places = bits(self.pair).fold(ALL, |places, digit| places & board.places(house)[digit]);
            for next in bits(places).map(|place| cell_at(house, place)) {
                if next == self.start && path.length >= 4 && path.houses[0] == path.houses[1] {
                    self.deduce(&path);
                } else if path.cells & 1 << next == 0 {
                    extras |= board.digits(next) & !self.pair;
                    let is_allowed =
                        board.digits(next) == self.pair || count(extras) == 1 || path.roof_count < 2;
                    if is_allowed && path.houses[path.length % 2] & house_set(next) == 0 {
                        self.extend(path, next, Some(house), extras);
                    }
                }
            }
        }
    }

    fn deduce(&mut self, path: &Path) {
        let (board, pair) = (self.board, self.pair);
        let extras = cells_in(path.roofs).fold(0, |extras, roof| extras | board.digits(roof)) & !pair;
        if path.roof_count == 1 {
            self.offer(path, 1, 0, board.among(path.roofs, pair));
        } else if count(extras) == 1 {
            self.offer(path, 2, 0, board.among(common_peers(path.roofs), extras));
        } else if path.roof_count == 2 {
            self.with_subsets(path, extras);
        }
        if path.roof_count == 2 {
            let is_confined = |&digit: &usize| {
                shared_houses(path.roofs).any(|(house, roofs)| board.places(house)[digit] == roofs)
            };
            if let Some(digit) = bits(pair).find(is_confined) {
                self.offer(path, 4, 0, board.among(path.roofs, pair & !(1 << digit)));
            }
        }
    }

    /// Type 3: the two roofs act as one cell of a naked or a hidden set.
    fn with_subsets(&mut self, path: &Path, extras: Mask) {
        let (board, pair) = (self.board, self.pair);
        let shared_extras = cells_in(path.roofs).fold(extras, |shared, roof| shared & board.digits(roof));
        for size in count(extras)..=4 {
            for (house, roofs) in shared_houses(path.roofs) {
                if 2 * size <= board.empty_count(house) {
                    let cells = contents(board, house);
                    let others = mask_of(|place| count(cells[place]) > 1) & !roofs;
                    choose(&cells, others, size - 1, (shared_extras, size), &mut |chosen, digits| {
                        if count(digits) == size && extras & !digits == 0 {
                            self.offer(
                                path,
                                3,
                                size - 1,
                                board.among_places(house, !(chosen | roofs), digits),
                            );
                        }
                        None::<()>
                    });
                }
                if 2 * size < board.empty_count(house) {
                    let places = board.places(house);
                    let others = mask_of(|digit| places[digit] != 0) & !(extras | pair);
                    let of_pair = places[lowest(pair)] | places[lowest(pair & (pair - 1))];
                    choose(places, others, size - 2, (of_pair, size + 1), &mut |chosen, taken| {
                        if count(taken) == size + 1 {
                            let lost = board.among_places(house, taken & !roofs, ALL & !(chosen | pair));
                            self.offer(path, 3, size - 2, lost);
                        }
                        None::<()>
                    });
                }
            }
        }
    }

    fn offer(&mut self, path: &Path, kind: u8, bonus: usize, eliminations: Eliminations) {
        let base = match path.length {
            4 => 4.5,
            6 => 4.6,
            8 => 4.7,
            _ => 5.0,
        };
        let rank = (base + 0.1 * bonus as f64, kind);
        let technique = if path.length == 4 { "unique-rectangle" } else { "unique-loop" };
        if self.best.as_ref().is_none_or(|(best, _)| rank < *best)
            && let Some(step) = Step::removing(technique, Ser::nearest(rank.0), eliminations)
        {
            self.best = Some((rank, step));
        }
    }
}
