//! One large count, shared among the threads of the pool that asks for it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use unica_model::puzzle::{Clock, Effort, Puzzle};
use unica_solve::engine::native::suits_vectors;
use unica_solve::engine::{Answer, End, Engine, Goal, Witnesses};

/// A puzzle with this many solutions is worth splitting, and finding that out costs little.
pub(super) const LARGE: u64 = 10_000;
/// The parts differ widely in size, so there must be many more of them than threads.
const PARTS_FOR_A_THREAD: usize = 128;
/// On vectors, each part takes the time of a few thousand solutions to spread over the lanes.
const PARTS_FOR_A_THREAD_ON_VECTORS: usize = 16;

/// Outside a pool, rayon would start one of its own with more threads than the user allows.
pub(super) fn has_helpers() -> bool {
    rayon::current_thread_index().is_some() && rayon::current_num_threads() > 1
}

pub(super) fn count(engine: &dyn Engine, puzzle: &Puzzle, limit: u64, clock: &Clock) -> Answer {
    let total = AtomicU64::new(0);
    let count_part = |part: &Puzzle| {
        let left = limit.checked_sub(total.load(Ordering::Relaxed)).filter(|&left| left > 0)?;
        let answer = engine.decide(
            part,
            Goal { limit: left, witnesses: Witnesses::None },
            &mut Effort::within(clock.clone()),
        );
        total.fetch_add(answer.found, Ordering::Relaxed);
        matches!(answer.end, End::Stopped(_)).then_some(answer.end)
    };
    let each = if suits_vectors(puzzle) { PARTS_FOR_A_THREAD_ON_VECTORS } else { PARTS_FOR_A_THREAD };
    let stops: Vec<End> = parts(puzzle, each * rayon::current_num_threads())
        .par_iter()
        .with_max_len(1)
        .filter_map(count_part)
        .collect();
    match total.into_inner() {
        found if found >= limit => Answer::new(limit, End::Limit),
        found => Answer::new(found, stops.first().copied().unwrap_or(End::Exhausted)),
    }
}

/// Splits `puzzle` into about `wanted` puzzles that have each of its solutions once between them.
fn parts(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    let (mut open, mut full) = (VecDeque::from([puzzle.clone()]), Vec::new());
    while open.len() + full.len() < wanted
        && let Some(part) = open.pop_front()
    {
        let empty = part.shape().cells().filter(|&cell| part.givens()[cell].is_none());
        match empty.min_by_key(|&cell| part.unseen(cell).len()) {
            Some(cell) => {
                open.extend(part.unseen(cell).iter().map(|value| part.edited(&[cell.holding(value).into()])))
            }
            None => full.push(part),
        }
    }
    full.into_iter().chain(open).collect()
}

#[cfg(test)]
mod tests {
    use unica_model::testing::*;
    use unica_solve::engine::NATIVE;

    use super::*;

    #[test]
    fn the_parts_add_up_to_the_count_or_to_the_limit() {
        let (engine, pool) =
            (NATIVE.by_default(), rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap());
        let split = |puzzle: Puzzle, limit| {
            let answer = pool.install(|| count(&*engine, &puzzle, limit, &Clock::default()));
            (answer.found, answer.end)
        };
        assert_eq!(
            [split(puzzle(SKY_ONE), 1906), split(empty("2x2"), u64::MAX)],
            [(1905, End::Exhausted), (288, End::Exhausted)]
        );
        assert_eq!(
            [split(puzzle(SKY_ONE), 1905), split(empty("3x3"), 50_000)],
            [(1905, End::Limit), (50_000, End::Limit)]
        );
    }
}
