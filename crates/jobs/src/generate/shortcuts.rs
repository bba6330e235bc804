//! What a glance at a solution tells about a set of its cells as givens, on shapes of up to 128 cells.
//!
//! A given that follows from the others as a single can go. One that is the last in an *unavoidable
//! set*, whose values can be rearranged into another solution, must stay. Both rules are exact, so
//! they save questions to the engine and change no outcome.

use std::sync::Arc;

use smallvec::SmallVec;
use unica_model::puzzle::{Cell, Grid, PerCell, Puzzle, Shape, Value};

/// A set of cells, with a bit for each.
pub(super) type Cells = u128;

/// A larger unavoidable set is hardly ever without a given.
const LARGEST_SET: u32 = 14;

pub(super) fn only(cell: Cell) -> Cells {
    1 << cell.index()
}

pub(super) fn filled_cells(grid: &Grid) -> Cells {
    grid.contents().iter().rev().fold(0, |cells, content| cells << 1 | Cells::from(content.is_some()))
}

pub(super) fn members(mut cells: Cells) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| Cell::at(cells.trailing_zeros() as usize));
        cells &= cells.wrapping_sub(1);
        lowest
    })
}

/// A shape's geometry as sets.
pub(super) struct Masks {
    shape: Shape,
    peers: PerCell<Cells>,
    houses: PerCell<SmallVec<[Cells; 3]>>,
}

impl Masks {
    pub fn of(shape: &Shape) -> Option<Arc<Masks>> {
        let set = |cells: &[Cell]| cells.iter().fold(0, |set, &cell| set | only(cell));
        (shape.cell_count() <= Cells::BITS as usize).then(|| {
            let houses =
                PerCell::new(shape, |cell| shape.houses_of(cell).map(|house| set(&house.cells)).collect());
            Arc::new(Masks {
                shape: shape.clone(),
                peers: PerCell::new(shape, |cell| set(shape.peers(cell))),
                houses,
            })
        })
    }
}

pub(super) struct Shortcuts {
    masks: Arc<Masks>,
    /// The cells of each value.
    places: SmallVec<[Cells; 9]>,
    /// Some of the unavoidable sets, which may repeat.
    pub unavoidable: Vec<Cells>,
}

impl Shortcuts {
    /// The `known` masks are reused if they are those of the board's shape.
    pub fn new(board: &Puzzle, solution: &Grid, known: Option<&Arc<Masks>>) -> Option<Shortcuts> {
        let shape = board.shape();
        let masks = known.filter(|masks| masks.shape == *shape).cloned().or_else(|| Masks::of(shape))?;
        // An empty cell goes to the first entry, which is left out.
        let mut places = [0; Value::MAX + 1];
        let mut cell = 1;
        for &content in solution.contents() {
            places[usize::from(Value::number_or_zero(content))] |= cell;
            cell <<= 1;
        }
        Some(Shortcuts {
            masks,
            places: SmallVec::from_slice(&places[1..=shape.size()]),
            unavoidable: Vec::new(),
        })
    }

    /// Adds unavoidable sets of the same board and solution.
    pub fn with_sets(mut self, board: &Puzzle, solution: &Grid) -> Shortcuts {
        // A rearrangement keeps the houses, but may break any other rule.
        if board.is_plain() {
            self.unavoidable.reserve(96);
            self.swap_values();
            self.swap_lines(board.shape(), solution);
        }
        self
    }

    fn note(&mut self, set: Cells) {
        self.unavoidable.extend((set.count_ones() <= LARGEST_SET).then_some(set));
    }

    /// Two values can change places within any set of their cells that is closed under "is a peer".
    fn swap_values(&mut self) {
        for second in 1..self.places.len() {
            for first in 0..second {
                let mut rest = self.places[first] | self.places[second];
                while rest != 0 {
                    let (before, mut fresh) = (rest, rest & rest.wrapping_neg());
                    rest ^= fresh;
                    while fresh != 0 {
                        let reached = rest & self.masks.peers[Cell::at(fresh.trailing_zeros() as usize)];
                        (fresh, rest) = (fresh & (fresh - 1) | reached, rest ^ reached);
                    }
                    self.note(before ^ rest);
                }
            }
        }
    }

    /// Two lines through the same boxes can exchange any cells that hold the same values in both.
    fn swap_lines(&mut self, shape: &Shape, solution: &Grid) {
        let (Some(boxes), size) = (shape.boxes(), shape.size()) else { return };
        let value = |cell: usize| solution.contents()[cell].map_or(0, Value::index);
        for (group, between, along) in [(boxes.height(), size, 1), (boxes.width(), 1, size)] {
            for second in 0..size {
                let mut place_of = [0; Value::MAX];
                (0..size).for_each(|place| place_of[value(second * between + place * along)] = place);
                for first in second - second % group..second {
                    let mut rest = (1_u32 << size) - 1;
                    while rest != 0 {
                        let (mut place, mut set) = (rest.trailing_zeros() as usize, 0);
                        while rest >> place & 1 == 1 {
                            rest ^= 1 << place;
                            set |= 1 << (place * along);
                            place = place_of[value(first * between + place * along)];
                        }
                        self.note(set << (first * between) | set << (second * between));
                    }
                }
            }
        }
    }

    /// Whether the other `givens` make `value` a hidden or a naked single in `cell`.
    #[inline(always)]
    pub fn follows(&self, cell: Cell, value: Value, givens: Cells) -> bool {
        let (others, peers) = (givens & !only(cell), &self.masks.peers);
        let in_sight = others & peers[cell];
        let seen: usize = self.places.iter().map(|&places| usize::from(places & in_sight != 0)).sum();
        if seen + 1 == self.places.len() {
            return true;
        }
        let barred =
            members(self.places[value.index()] & others).fold(givens, |barred, other| barred | peers[other]);
        self.masks.houses[cell].iter().fold(false, |is_single, house| is_single | (house & !barred == 0))
    }

    /// Whether `givens` leave an unavoidable set empty, and so have several solutions.
    pub fn are_too_few(&self, givens: Cells) -> bool {
        self.unavoidable.iter().any(|set| set & givens == 0)
    }
}
