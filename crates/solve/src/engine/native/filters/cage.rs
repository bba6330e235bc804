//! Cells with different values, which must be one of the sets that have the cage's sum.

use itertools::Itertools;
use unica_model::puzzle::{Cell, Shape, Value, Values, sets_adding_up};

use crate::engine::native::domains::Domains;

/// If a cage has more sets than this, going through them costs more than it saves.
const MOST_SETS: usize = 600;

pub(in crate::engine::native) struct Cage {
    pub cells: Vec<Cell>,
    /// The sets of values that have the cage's sum, or `None` if it has no sum or too many sets. The list is
    /// empty if the cells outnumber the values.
    sets: Option<Vec<Values>>,
    /// The cells outside that see several of the cage's, with a bit for each of those.
    onlookers: Vec<(Cell, u32)>,
}

impl Cage {
    pub fn new(shape: &Shape, cells: &[Cell], sum: Option<u32>) -> Cage {
        if cells.len() > shape.size() {
            return Cage { cells: cells.to_vec(), sets: Some(Vec::new()), onlookers: Vec::new() };
        }
        let sights = cells
            .iter()
            .enumerate()
            .flat_map(|(bit, &cell)| shape.peers(cell).iter().map(move |&peer| (peer, 1 << bit)));
        let seen = sights
            .sorted_unstable()
            .coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 | b.1)) } else { Err((a, b)) });
        Cage {
            cells: cells.to_vec(),
            sets: sum.and_then(|sum| sets_adding_up(shape.values(), cells.len(), sum, MOST_SETS)),
            onlookers: seen
                .filter(|(cell, bits): &(Cell, u32)| bits.count_ones() > 1 && !cells.contains(cell))
                .collect(),
        }
    }

    pub fn knows_its_sum(&self) -> bool {
        self.sets.is_some()
    }

    pub fn apply(&self, node: &mut Domains) -> Option<()> {
        let (mut open, mut count) = ([(0, Values::NONE); Value::MAX], 0);
        let (mut fixed, mut offered) = (Values::NONE, Values::NONE);
        for (bit, &cell) in self.cells.iter().enumerate() {
            let candidates = node.candidates[cell];
            if candidates.has_several() {
                *open.get_mut(count)? = (bit, candidates);
                count += 1;
                offered |= candidates;
            } else if fixed.meets(candidates) {
                return None;
            } else {
                fixed |= candidates;
            }
        }
        let open = &open[..count];
        let Some(sets) = &self.sets else {
            open.iter().for_each(|&(bit, _)| node.remove(self.cells[bit], fixed));
            return ((offered - fixed).len() >= count).then_some(());
        };

        let (mut kept, mut required) = ([Values::NONE; Value::MAX], None);
        for &set in sets {
            let rest = set - fixed;
            if (fixed - set).is_empty() && (rest - offered).is_empty() && share_out(rest, open, &mut kept) {
                required = Some(required.unwrap_or(rest) & rest);
            }
        }
        let required = required?;
        for (&(bit, candidates), &kept) in open.iter().zip(&kept) {
            node.remove(self.cells[bit], candidates - kept);
        }
        for value in required.iter() {
            let holders = open.iter().zip(&kept).filter(|(_, kept)| kept.contains(value));
            let places = holders.fold(0, |places, ((bit, _), _)| places | 1 << bit);
            for &(cell, _) in self.onlookers.iter().filter(|&&(_, seen)| places & !seen == 0) {
                node.remove(cell, Values::only(value));
            }
        }
        Some(())
    }
}

/// Returns whether the `open` cells may take `values`, one each, going by one round of naked and hidden
/// singles. If so, what each could then hold is added to `kept`.
#[inline]
fn share_out(values: Values, open: &[(usize, Values)], kept: &mut [Values]) -> bool {
    let mut taken = Values::NONE;
    for own in open.iter().map(|&(_, candidates)| candidates & values).filter(|own| !own.has_several()) {
        if (own - taken).is_empty() {
            return false;
        }
        taken |= own;
    }
    let left = |candidates: Values| {
        Some(candidates & values).filter(|own| !own.has_several()).unwrap_or((candidates & values) - taken)
    };
    let (mut once, mut twice) = (Values::NONE, Values::NONE);
    for &(_, candidates) in open {
        twice |= once & left(candidates);
        once |= left(candidates);
    }
    let is_stuck = |&(_, candidates): &(usize, Values)| {
        left(candidates).is_empty() || (left(candidates) - twice).has_several()
    };
    if once != values || open.iter().any(is_stuck) {
        return false;
    }
    for (&(_, candidates), kept) in open.iter().zip(kept) {
        let hidden = left(candidates) - twice;
        *kept |= if hidden.is_empty() { left(candidates) } else { hidden };
    }
    true
}
