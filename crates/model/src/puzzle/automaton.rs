//! A deterministic automaton over a fixed number of cells, as a plain table of its step function.
//!
//! Nothing is merged or trimmed here. Each solver does that by code of its own, and the checker never does.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Value;
use crate::words::grouped;

/// So many states take about 7 MB on a 9x9 grid.
const MOST_STATES: usize = 200_000;
const REJECTED: u32 = u32::MAX;

/// The states are numbered from 0 at each place. It starts in state 0, and accepts if it can read every cell.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Automaton {
    size: usize,
    /// For each place, the state that follows each state and value.
    steps: Vec<Vec<u32>>,
}

impl Automaton {
    /// Tabulates the states that can be reached within `length` cells. `step` takes a cell's place, the state
    /// before it and its number from 1 to `size`, and gives `None` to reject.
    pub fn new<S: Clone + Eq + Hash>(
        size: usize,
        length: usize,
        start: S,
        step: impl Fn(usize, &S, i64) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Arc<Automaton>, String> {
        let (mut states, mut steps, mut count) = (vec![start], Vec::with_capacity(length), 0);
        let mut numbers = FxHashMap::default();
        for place in 0..length {
            let (mut later, mut table) = (Vec::new(), Vec::with_capacity(states.len() * size));
            numbers.clear();
            for state in &states {
                for number in 1..=size as i64 {
                    table.push(match step(place, state, number) {
                        Some(last) if place + 1 == length && accepts(&last) => 0,
                        Some(next) if place + 1 < length => *numbers.entry(next).or_insert_with_key(|next| {
                            later.push(next.clone());
                            later.len() as u32 - 1
                        }),
                        _ => REJECTED,
                    });
                }
                if count + later.len() > MOST_STATES {
                    return Err(format!("it takes over {} states to check", grouped(MOST_STATES as u64)));
                }
            }
            count += later.len();
            steps.push(table);
            states = later;
        }
        Ok(Arc::new(Automaton { size, steps }))
    }

    /// The number of cells that it reads.
    pub fn length(&self) -> usize {
        self.steps.len()
    }

    /// The number of states before the cell at `place`. After the last cell there is one.
    #[inline]
    pub fn states(&self, place: usize) -> usize {
        self.steps.get(place).map_or(1, |table| table.len() / self.size)
    }

    /// Gives the state after the cell at `place` has shown `value`, or `None` if the automaton rejects.
    #[inline]
    pub fn step(&self, place: usize, state: usize, value: Value) -> Option<usize> {
        let next = self.steps[place][state * self.size + value.index()];
        (next != REJECTED).then_some(next as usize)
    }

    pub fn accepts(&self, values: impl Iterator<Item = Value>) -> bool {
        values.enumerate().try_fold(0, |state, (place, value)| self.step(place, state, value)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_with_too_many_states_is_refused() {
        let remembering =
            |length| Automaton::new(9, length, 0, |_, seen, next| Some(10 * seen + next), |_| true);
        assert_eq!(remembering(4).unwrap().states(3), 9 * 9 * 9);
        assert!(remembering(9).unwrap_err().contains("over 200,000 states"));
    }
}
