//! A puzzle's rules, arranged for the search. It is built once, and does not change.
//!
//! Cells that a rule keeps apart become further peers. Any other pair becomes two arcs, and each larger constraint a
//! filter.

use rustc_hash::FxHashMap;
use unica_model::puzzle::{Cell, Constraint, PerCell, Puzzle, Relation, Shape, Values};

use super::filters::{Filter, Sight, leftovers};

/// A table has an entry for each set of so many values.
const CHUNK: usize = 9;

/// A list for each cell, end to end. If all are empty, it takes no memory.
pub(super) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    fn new(shape: &Shape, entries: Vec<(Cell, T)>) -> Lists<T> {
        let Some(&(_, filler)) = entries.first() else {
            return Lists { starts: Vec::new(), items: Vec::new() };
        };
        let (mut starts, mut items) = (vec![0; shape.cell_count() + 1], vec![filler; entries.len()]);
        entries.iter().for_each(|(cell, _)| starts[cell.index()] += 1);
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        for &(cell, item) in entries.iter().rev() {
            starts[cell.index()] -= 1;
            items[starts[cell.index()] as usize] = item;
        }
        Lists { starts, items }
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> &[T] {
        match self.starts.get(cell.index()..cell.index() + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}

/// Leads from a cell to another, whose values need a partner among the first one's.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: Cell,
    table: u32,
}

pub(super) struct Network<'a> {
    pub shape: &'a Shape,
    /// For each cell, bit `h % 64` is set for each house `h` that has it.
    pub houses: PerCell<u64>,
    /// The cells that differ from each cell without sharing a house with it.
    pub further_peers: Lists<Cell>,
    pub arcs: Lists<Arc>,
    /// The partners of each set of values, a chunk at a time, for one relation after another.
    tables: Vec<Values>,
    /// The cheapest filters come first.
    pub filters: Vec<Filter>,
    /// For each cell in turn, some words with a bit for each filter that reads it.
    readers: Vec<u64>,
}

impl<'a> Network<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Network<'a> {
        let shape = puzzle.shape();
        let (mut arcs, mut tables, mut filters, mut peers) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        if puzzle.has_rules() || shape.boxes().is_none() {
            let sight = Sight::of(puzzle);
            let mut known: FxHashMap<(*const Relation, bool), Option<[u32; 2]>> = FxHashMap::default();
            let mut by_content: FxHashMap<Vec<Values>, u32> = FxHashMap::default();
            for constraint in puzzle.constraints() {
                let Constraint::Pair { cells: [a, b], relation } = constraint else {
                    Filter::add(constraint, &sight, &mut filters);
                    continue;
                };
                let differ = sight.sees(*a, *b);
                let places = *known.entry((&raw const **relation, differ)).or_insert_with(|| {
                    let rows = [0, 1].map(|side| rows(shape, relation, side, differ));
                    let is_free = differ && rows[0].iter().all(|partners| partners.len() + 1 == shape.size());
                    let mut place =
                        |rows| *by_content.entry(rows).or_insert_with_key(|rows| tabulate(rows, &mut tables));
                    (!is_free).then(|| rows.map(&mut place))
                });
                if let Some([forwards, backwards]) = places {
                    arcs.extend([
                        (*a, Arc { to: *b, table: forwards }),
                        (*b, Arc { to: *a, table: backwards }),
                    ]);
                }
            }
            Filter::add_implied(puzzle, &sight, &mut filters);
            leftovers::add(&sight, &mut filters);
            peers = sight.further_peers();
        }
        filters.sort_by_cached_key(Filter::cost);
        let words = filters.len().div_ceil(64);
        let mut readers = vec![0; words * shape.cell_count()];
        for (place, filter) in filters.iter().enumerate() {
            filter
                .cells()
                .iter()
                .for_each(|cell| readers[cell.index() * words + place / 64] |= 1 << (place % 64));
        }
        Network {
            shape,
            houses: PerCell::new(shape, |cell| {
                shape.houses_of(cell).fold(0, |bits, house| bits | 1 << (house.index % 64))
            }),
            further_peers: Lists::new(shape, peers),
            arcs: Lists::new(shape, arcs),
            tables,
            readers,
            filters,
        }
    }

    #[inline]
    pub fn readers(&self, cell: Cell) -> &[u64] {
        let words = self.filters.len().div_ceil(64);
        &self.readers[cell.index() * words..][..words]
    }

    /// What the cell at the end of `arc` may hold while the one at its start holds one of `values`.
    #[inline]
    pub fn partners(&self, arc: Arc, values: Values) -> Values {
        let (mut bits, mut table, mut partners) = (values.bits() as usize, arc.table as usize, Values::NONE);
        while bits != 0 {
            partners |= self.tables[table + bits % (1 << CHUNK)];
            (bits, table) = (bits >> CHUNK, table + (1 << CHUNK));
        }
        partners
    }
}

/// Lists the partners of each value on one side, without the value itself if the cells `differ` anyway.
fn rows(shape: &Shape, relation: &Relation, side: usize, differ: bool) -> Vec<Values> {
    let partners = |own: Values| relation.partners(side, own) - if differ { own } else { Values::NONE };
    shape.values().iter().map(Values::only).map(partners).collect()
}

/// Appends the table of the rows' unions, and gives its place.
fn tabulate(rows: &[Values], tables: &mut Vec<Values>) -> u32 {
    let place = tables.len() as u32;
    for chunk in rows.chunks(CHUNK) {
        let start = tables.len();
        tables.push(Values::NONE);
        for &row in chunk {
            let half = tables.len();
            tables.extend_from_within(start..);
            tables[half..].iter_mut().for_each(|entry| *entry |= row);
        }
    }
    place
}
