//! Counting exact covers without listing them.
//!
//! Equal pieces are taken together, and the count for a set of uncovered items is kept, since many
//! choices of pieces leave the same set.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unica_model::puzzle::{Clock, Stop};

/// With fewer pieces than this left, counting again costs less than remembering.
const FEWEST_REMEMBERED: usize = 32;

#[derive(Clone, Copy)]
struct Piece {
    items: u128,
    copies: u64,
}

struct Counter<'a> {
    /// The pieces that still fit, for each level of the search in turn.
    stack: Vec<Piece>,
    known: FxHashMap<u128, u64>,
    clock: &'a Clock,
}

/// The places of the bits that are set.
pub(super) fn places(mut word: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The number of ways to choose `pieces` that have each of the lowest `items` bits once.
pub(super) fn count(items: usize, pieces: impl Iterator<Item = u128>, clock: &Clock) -> Result<u64, Stop> {
    let pieces = pieces.sorted_by_key(|&items| (items.trailing_zeros(), items)).dedup_with_count();
    let stack = pieces.map(|(copies, items)| Piece { items, copies: copies as u64 }).collect();
    Counter { stack, known: FxHashMap::default(), clock }.covers((1 << items) - 1, 0)
}

impl Counter<'_> {
    /// The pieces from `start` on are those within `uncovered`, in the order of their lowest items.
    fn covers(&mut self, uncovered: u128, start: usize) -> Result<u64, Stop> {
        let (lowest, end) = (uncovered & uncovered.wrapping_neg(), self.stack.len());
        let others = start + self.stack[start..].partition_point(|piece| piece.items & lowest != 0);
        let mut total = 0;
        for place in start..others {
            let Piece { items, copies } = self.stack[place];
            let rest = uncovered ^ items;
            if rest == 0 {
                total += copies;
                continue;
            }
            let is_large = end - others >= FEWEST_REMEMBERED;
            if is_large && let Some(known) = self.known.get(&rest) {
                total += copies * known;
                continue;
            }
            for other in others..end {
                if self.stack[other].items & items == 0 {
                    self.stack.push(self.stack[other]);
                }
            }
            let covers = self.covers(rest, end)?;
            if self.stack.len() - end >= FEWEST_REMEMBERED {
                self.clock.check()?;
                self.known.insert(rest, covers);
            }
            self.stack.truncate(end);
            total += copies * covers;
        }
        Ok(total)
    }
}
