//! The inner chains of the scratch grids that have come up lately.
//!
//! Different assumptions often lead to one scratch grid, the levels share their inner rules, and a step
//! changes few of the grids that the next step will meet.

use rustc_hash::FxHashMap;
use unica_model::puzzle::Stop;

use super::super::board::Board;
use super::super::geometry::{CELLS, Group, Mask};
use super::super::step::Eliminations;
use super::family::Forcing;
use super::trace::InnerChain;

/// The most chains in a generation, which then takes some 30 MB.
const CAPACITY: usize = 200_000;

/// The parts of an inner chain that do not depend on the grid that the assumption was made on.
pub(super) struct Remembered {
    pub eliminations: Eliminations,
    /// The groups in which the chain takes it that no other candidates are left.
    pub groups: Box<[Group]>,
    pub chain: InnerChain,
}

/// The family, with `None` for chains without branches, and the candidates of each cell.
type Key = (Option<Forcing>, [Mask; CELLS]);

#[derive(Default)]
pub(in super::super) struct Memo {
    recent: FxHashMap<Key, Vec<Remembered>>,
    /// The previous generation. It is dropped when `recent` is full; an entry used before then moves to `recent`.
    older: FxHashMap<Key, Vec<Remembered>>,
    load: usize,
}

impl Memo {
    pub(super) fn chains(
        &mut self,
        family: Option<Forcing>,
        scratch: &Board,
        search: impl FnOnce(&mut Memo) -> Result<Vec<Remembered>, Stop>,
    ) -> Result<&[Remembered], Stop> {
        let key = (family, std::array::from_fn(|cell| scratch.digits(cell)));
        if !self.recent.contains_key(&key) {
            let chains = self.older.remove(&key).map_or_else(|| search(self), Ok)?;
            if self.load > CAPACITY {
                (self.older, self.load) = (std::mem::take(&mut self.recent), 0);
            }
            // The key takes as much room as two chains.
            self.load += chains.len() + 2;
            self.recent.insert(key, chains);
        }
        Ok(&self.recent[&key])
    }
}
