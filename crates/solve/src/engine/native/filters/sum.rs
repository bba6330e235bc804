//! Cells, each times a coefficient, make a total. Values may repeat, except between cells that see each other.
//!
//! The cells are parted into groups that have one coefficient and all differ. Each group's term is measured from its
//! least; the slack is what the terms must then make up between them.

use smallvec::SmallVec;
use unica_model::puzzle::{Cell, Equation, Values};

use super::Store;
use super::family::{self, ADDING_UP, Family};
use super::sight::{Onlookers, Sight};

/// Bit k stands for the sum k, or for k above the least.
type Sums = u128;

pub(in crate::engine::native) struct Sum {
    /// The cells of the groups, end to end.
    pub cells: Vec<Cell>,
    groups: Vec<Group>,
    total: i64,
    /// With so much slack on both sides, nothing can be ruled out but by rare gaps.
    plenty: i64,
    is_exact: bool,
}

struct Group {
    places: std::ops::Range<usize>,
    coefficient: i64,
    onlookers: Onlookers,
}

/// A group that has cells with several candidates. Its sums are those of such cells.
struct Open<'a> {
    group: &'a Group,
    count: usize,
    least: u32,
    most: u32,
    /// Bit k stands for `least + k`.
    sums: u64,
}

fn bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || (word != 0).then(|| word.trailing_zeros()).inspect(|_| word &= word - 1))
}

impl Sum {
    pub fn new(sight: &Sight, Equation { mut terms, total }: Equation) -> Sum {
        let size = sight.shape.size();
        let plenty = terms.iter().map(|&(_, by)| by.abs() * size as i64).max().unwrap_or(0);
        let range: i64 = terms.iter().map(|&(_, by)| by.abs() * (size as i64 - 1)).sum();
        let (mut cells, mut groups) = (Vec::new(), Vec::new());
        while !terms.is_empty() {
            let grown = |&(seed, coefficient): &(Cell, i64)| {
                let mut group: SmallVec<[Cell; 9]> = SmallVec::from_elem(seed, 1);
                for &(cell, by) in terms.iter().filter(|_| size <= family::SIZE) {
                    if by == coefficient
                        && group.len() < size
                        && group.iter().all(|&own| sight.sees(own, cell))
                    {
                        group.push(cell);
                    }
                }
                (group, coefficient)
            };
            let seeds = terms.iter().take(if size <= family::SIZE { 32 } else { 1 }).rev();
            let Some((group, coefficient)) = seeds.map(grown).max_by_key(|(group, _)| group.len()) else {
                break;
            };
            terms.retain(|(cell, _)| !group.contains(cell));
            let places = cells.len()..cells.len() + group.len();
            groups.push(Group { places, coefficient, onlookers: Onlookers::new(sight, &group) });
            cells.extend(group);
        }
        Sum {
            is_exact: range < Sums::BITS.into() && groups.iter().all(|own| own.places.len() == 1),
            cells,
            groups,
            total,
            plenty,
        }
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    pub fn apply(&self, store: &mut impl Store) -> Option<()> {
        let (mut open, mut rest) = (SmallVec::<[Open; 12]>::new(), self.total);
        for group in &self.groups {
            let (mut count, mut least, mut most, mut offered) = (0, 0, 0, 0);
            for &cell in &self.cells[group.places.clone()] {
                let own = store.of(cell);
                if own.has_several() {
                    (count, offered) = (count + 1, offered | own.bits());
                    (least, most) = (least + own.bits().trailing_zeros() + 1, most + own.bits().ilog2() + 1);
                } else {
                    rest -= group.coefficient * i64::from(own.bits().trailing_zeros() + 1);
                }
            }
            if count > 1 {
                let (smallest, largest) = extremes(offered, count)?;
                (least, most) = (least.max(smallest), most.min(largest));
            }
            if count > 0 {
                open.push(Open {
                    group,
                    count,
                    least,
                    most,
                    sums: u64::from(offered >> offered.trailing_zeros()),
                });
            }
        }
        let (slack, range) = measure(&open, rest)?;
        if open.is_empty() || open.len() > 2 && slack.min(range - slack) >= self.plenty {
            return Some(());
        }
        for own in open.iter_mut().filter(|own| own.count > 1) {
            let (_, sets) = self.fillings(own.group, store);
            let can_make =
                |sum: u32| u64::from(!sets.and(&ADDING_UP[sum as usize]).is_empty()) << (sum - own.least);
            own.sums = (own.least..=own.most).map(can_make).sum();
        }
        if slack >= Sums::BITS.into() {
            return open.iter().try_for_each(|own| {
                let fits = |&bit: &u32| own.step(bit) <= slack && own.span() - own.step(bit) <= range - slack;
                self.restrict(own, bits(own.sums).filter(fits).map(|bit| 1 << bit).sum(), store)
            });
        }

        // Entry i has what the first i open groups can make up.
        let mut reached = SmallVec::<[Sums; 13]>::from_elem(1, 1);
        for (count, own) in open.iter().enumerate() {
            let steps = bits(own.sums).map(|bit| own.step(bit)).filter(|&step| step <= slack);
            reached.push(steps.fold(0, |sums, step| sums | reached[count] << step));
        }
        let mut wanted = reached[open.len()] & 1 << slack;
        for (own, &before) in open.iter().zip(&reached).rev() {
            let (mut kept, mut earlier) = (0, 0);
            for bit in bits(own.sums).filter(|&bit| own.step(bit) <= slack) {
                let leading_here = wanted >> own.step(bit) & before;
                earlier |= leading_here;
                kept |= u64::from(leading_here != 0) << bit;
            }
            wanted = earlier;
            self.restrict(own, kept, store)?;
        }
        Some(())
    }

    /// Gives the sets that the open cells of a group can hold before each of them, and after the last.
    #[inline]
    fn fillings(&self, group: &Group, store: &impl Store) -> (SmallVec<[(Cell, Family); 4]>, Family) {
        let (mut stages, mut sets) = (SmallVec::new(), Family::only(Values::NONE));
        for &cell in self.cells[group.places.clone()].iter().filter(|&&cell| store.of(cell).has_several()) {
            stages.push((cell, sets));
            sets = sets.extended(store.of(cell));
        }
        (stages, sets)
    }

    /// Keeps the candidates with which a group makes one of the sums.
    #[inline]
    fn restrict(&self, open: &Open, kept: u64, store: &mut impl Store) -> Option<()> {
        let cells = &self.cells[open.group.places.clone()];
        if kept == 0 {
            return None;
        } else if kept == open.sums && kept.count_ones() > 2 {
            return Some(());
        }
        // The onlookers of another group may have fixed a cell since, and the filter then runs again.
        let mut still_open = cells.iter().filter(|&&cell| store.of(cell).has_several());
        if still_open.clone().count() != open.count {
            return Some(());
        } else if open.count == 1 {
            return store.keep(*still_open.next()?, Values::from_bits((kept as u32) << (open.least - 1)));
        }
        let (stages, sets) = self.fillings(open.group, store);
        let wanted =
            bits(kept).fold(Family::EMPTY, |wanted, bit| wanted.or(&ADDING_UP[(open.least + bit) as usize]));
        let mut sets = sets.and(&wanted);
        let required = sets.common();
        for (cell, before) in stages.iter().rev() {
            let (earlier, used) = sets.retraced(before, store.of(*cell));
            store.keep(*cell, used)?;
            sets = earlier;
        }
        open.group.onlookers.exclude(cells, required, store)
    }
}

impl Open<'_> {
    /// How far the group's term is above its least, with the sum of this bit.
    #[inline]
    fn step(&self, bit: u32) -> i64 {
        let by = self.group.coefficient;
        if by > 0 { by * i64::from(bit) } else { -by * i64::from(self.most - self.least - bit) }
    }

    #[inline]
    fn span(&self) -> i64 {
        self.group.coefficient.abs() * (i64::from(self.most) - i64::from(self.least))
    }
}

/// Gives the slack and the sum of the spans, unless the groups cannot make `rest`.
#[inline]
fn measure(open: &[Open], rest: i64) -> Option<(i64, i64)> {
    let (mut slack, mut range) = (rest, 0);
    for own in open {
        let by = own.group.coefficient;
        slack -= by * i64::from(if by > 0 { own.least } else { own.most });
        range += Some(own.span()).filter(|&span| span >= 0)?;
    }
    (0..=range).contains(&slack).then_some((slack, range))
}

/// Gives the sums of the `count` smallest and of the `count` largest values, if there are so many.
#[inline]
fn extremes(values: u32, count: usize) -> Option<(u32, u32)> {
    let (mut low, mut high, mut smallest, mut largest) = (values, values, 0, 0);
    for _ in 0..count {
        let top = high.checked_ilog2()?;
        (smallest, largest) = (smallest + low.trailing_zeros() + 1, largest + top + 1);
        (low, high) = (low & (low - 1), high ^ 1 << top);
    }
    Some((smallest, largest))
}
