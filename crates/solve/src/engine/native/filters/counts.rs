//! How often each value is among some cells.
//!
//! A value can be there at most once in each row, column or box, and the counts of all values add up to the number of
//! cells.

use itertools::Itertools;
use unica_model::puzzle::{Cell, HouseKind, Value, Values};

use super::Store;
use super::sight::{Onlookers, Sight};

pub(in crate::engine::native) struct Counts {
    pub cells: Vec<Cell>,
    allowed: Vec<u128>,
    /// Each divides the cells into groups that differ.
    partitions: Vec<Vec<Vec<Cell>>>,
    onlookers: Onlookers,
}

/// Lists the places of the bits that are set.
fn ones(bits: u128) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(u128::trailing_zeros)
}

impl Counts {
    pub fn new(sight: &Sight, cells: &[Cell], allowed: &[u128]) -> Counts {
        let partition = |kind: HouseKind| {
            let house = |&cell: &Cell| {
                sight.shape.houses_of(cell).find(|own| own.kind == kind).map(|own| own.index).ok_or(cell)
            };
            let sorted = cells.iter().copied().sorted_by_key(house).collect_vec();
            sorted.chunk_by(|a, b| house(a) == house(b)).map(Vec::from).collect_vec()
        };
        Counts {
            cells: cells.to_vec(),
            allowed: allowed.to_vec(),
            partitions: [HouseKind::Row, HouseKind::Column, HouseKind::Box].map(partition).into(),
            onlookers: Onlookers::new(sight, cells),
        }
    }

    pub fn apply(&self, store: &mut impl Store) -> Option<()> {
        let (mut least, mut most, mut offered) = ([0; Value::MAX], [u32::MAX; Value::MAX], Values::NONE);
        for own in self.cells.iter().map(|&cell| store.of(cell)) {
            own.single().iter().for_each(|value| least[value.index()] += 1);
            offered |= if own.has_several() { own } else { Values::NONE };
        }
        let among =
            |store: &_, group: &[Cell]| group.iter().map(|&cell| Store::of(store, cell)).collect::<Values>();
        let mut rooms = [[0; Value::MAX]; 3];
        for (groups, rooms) in self.partitions.iter().zip(&mut rooms) {
            groups
                .iter()
                .flat_map(|group| among(&*store, group).iter())
                .for_each(|value| rooms[value.index()] += 1);
            most.iter_mut().zip(rooms).for_each(|(most, rooms)| *most = (*rooms).min(*most));
        }
        // Entry i has a bit for each number of cells that the first i values can take up.
        let (size, mut counts, mut reached) = (self.allowed.len(), [0; Value::MAX], [1_u128; Value::MAX + 1]);
        for index in 0..size {
            counts[index] =
                self.allowed[index] >> least[index] << least[index] & u128::MAX >> (127 - most[index]);
            reached[index + 1] = ones(counts[index]).fold(0, |sums, count| sums | reached[index] << count);
        }
        let (mut wanted, mut full, mut required) = (1 << self.cells.len(), Values::NONE, Values::NONE);
        for index in (0..size).rev() {
            let kept = ones(counts[index]).filter(|count| wanted >> count & reached[index] != 0);
            let (fewest, greatest) = kept.minmax().into_option()?;
            wanted = ones(counts[index]).fold(0, |earlier, count| earlier | wanted >> count & reached[index]);
            let value = Values::from_bits(1 << index);
            if greatest == least[index] {
                full |= value;
            } else if fewest > least[index] && value.meets(offered) {
                required |= if least[index] == 0 { value } else { Values::NONE };
                let tight = self.partitions.iter().zip(&rooms).filter(|(_, rooms)| rooms[index] == fewest);
                for group in tight.flat_map(|(groups, _)| groups) {
                    if let Ok(&only) = group.iter().filter(|&&cell| store.of(cell).meets(value)).exactly_one()
                    {
                        store.keep(only, value)?;
                    }
                }
            }
        }
        for &cell in &self.cells {
            if store.of(cell).has_several() {
                store.keep(cell, offered - full)?;
            }
        }
        self.onlookers.exclude(&self.cells, required, store)
    }
}
