//! Which cells differ in every solution, and so see each other.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use unica_model::puzzle::{Cell, Constraint, PerCell, Puzzle, Relation, Shape, Values};

use super::Store;

pub(in crate::engine::native) struct Sight<'a> {
    pub shape: &'a Shape,
    seen: PerCell<FixedBitSet>,
}

impl<'a> Sight<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Sight<'a> {
        let shape = puzzle.shape();
        let mut seen = PerCell::new(shape, |cell| {
            let mut peers = FixedBitSet::with_capacity(shape.cell_count());
            shape.peers(cell).iter().for_each(|peer| peers.insert(peer.index()));
            peers
        });
        let mut part = |a: Cell, b: Cell| {
            seen[a].insert(b.index());
            seen[b].insert(a.index());
        };
        let (mut equal, mut latest) = (Vec::new(), None::<(&Relation, usize, usize)>);
        for constraint in puzzle.constraints() {
            match constraint {
                Constraint::Pair { cells: [a, b], relation } => {
                    // The pairs of one rule share their relation.
                    let (_, same, all) = *latest
                        .take()
                        .filter(|known| std::ptr::eq(known.0, &**relation))
                        .get_or_insert_with(|| {
                            (
                                relation,
                                relation.pairs().filter(|(a, b)| a == b).count(),
                                relation.pairs().count(),
                            )
                        });
                    latest = Some((relation, same, all));
                    if same == 0 {
                        part(*a, *b);
                    } else if same == all {
                        equal.push([*a, *b]);
                    }
                }
                _ if constraint.is_distinct() && constraint.cells().len() <= shape.size() => {
                    constraint.cells().iter().array_combinations().for_each(|[&a, &b]| part(a, b))
                }
                _ => {}
            }
        }
        // Equal cells inherit each other's peers. One that would see itself is left to its arcs, which fail.
        for [a, b] in equal.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect_vec().repeat(2) {
            for peer in seen[a].difference(&seen[b]).map(Cell::at).filter(|&peer| peer != b).collect_vec() {
                seen[b].insert(peer.index());
                seen[peer].insert(b.index());
            }
        }
        Sight { shape, seen }
    }

    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.seen[a].contains(b.index())
    }

    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        cells.iter().array_combinations().all(|[&a, &b]| self.sees(a, b))
    }

    /// Pairs each cell with those that it sees without sharing a house.
    pub fn further_peers(mut self) -> Vec<(Cell, Cell)> {
        let mut pairs = Vec::new();
        for cell in self.shape.cells() {
            self.shape.peers(cell).iter().for_each(|peer| self.seen[cell].remove(peer.index()));
            pairs.extend(self.seen[cell].ones().map(|peer| (cell, Cell::at(peer))));
        }
        pairs
    }
}

/// The cells outside a group that see several of its cells, in classes by which of those they see.
#[derive(Default)]
pub(super) struct Onlookers {
    /// Each class has a bit for each cell of the group that it sees, and its end in `cells`.
    classes: Vec<(u32, usize)>,
    cells: Vec<Cell>,
}

impl Onlookers {
    /// A group of over 32 cells has none.
    pub fn new(sight: &Sight, group: &[Cell]) -> Onlookers {
        if !(2..=32).contains(&group.len()) {
            return Onlookers::default();
        }
        let mut places = PerCell::new(sight.shape, |_| 0_u32);
        for (place, &cell) in group.iter().enumerate() {
            sight.seen[cell].ones().for_each(|peer| places[Cell::at(peer)] |= 1 << place);
        }
        group.iter().for_each(|&cell| places[cell] = 0);
        let mut cells = sight.shape.cells().filter(|&cell| places[cell].count_ones() > 1).collect_vec();
        cells.sort_unstable_by_key(|&cell| places[cell]);
        let ends = (1..=cells.len())
            .filter(|&end| cells.get(end).is_none_or(|&next| places[next] != places[cells[end - 1]]));
        Onlookers { classes: ends.map(|end| (places[cells[end - 1]], end)).collect(), cells }
    }

    /// Takes each value that the group must hold from the cells that see all its places.
    #[inline]
    pub fn exclude(&self, group: &[Cell], required: Values, store: &mut impl Store) -> Option<()> {
        for value in required.iter().filter(|_| !self.cells.is_empty()) {
            let holds = |(place, &cell): (usize, &Cell)| u32::from(store.of(cell).contains(value)) << place;
            let (places, mut start) = (group.iter().enumerate().map(holds).sum::<u32>(), 0);
            for &(seen, end) in &self.classes {
                if places & !seen == 0 {
                    let others = Values::from_bits(!Values::only(value).bits());
                    self.cells[start..end].iter().try_for_each(|&cell| store.keep(cell, others))?;
                }
                start = end;
            }
        }
        Some(())
    }
}
