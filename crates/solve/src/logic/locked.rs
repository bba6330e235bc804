//! Locked candidates: a value that one house confines to its overlap with another leaves the rest
//! of that other house.

use unica_model::puzzle::Values;

use super::{Candidates, Pattern, Step};

/// Finds a value that a line confines.
pub(super) fn claiming<'a>(candidates: &Candidates<'a>) -> Option<Step<'a>> {
    find(candidates, true, Some)
}

/// Finds a value that a box confines.
pub(super) fn pointing<'a>(candidates: &Candidates<'a>) -> Option<Step<'a>> {
    find(candidates, false, Some)
}

/// Shows `take` each step until it takes one.
pub(super) fn find<'a, T>(
    candidates: &Candidates<'a>,
    confined_by_line: bool,
    mut take: impl FnMut(Step<'a>) -> Option<T>,
) -> Option<T> {
    let shape = candidates.shape();
    shape.overlaps().iter().find_map(|overlap| {
        let houses = overlap.houses.map(|index| &shape.houses()[index]);
        [(0, 1), (1, 0)].into_iter().filter(|&(own, _)| houses[own].is_line() == confined_by_line).find_map(
            |(own, other)| {
                let confined = candidates.among(&overlap.shared) - candidates.among(&overlap.rests[own]);
                (confined & candidates.among(&overlap.rests[other])).iter().find_map(|value| {
                    take(Step {
                        pattern: Pattern::Locked { value, house: houses[own], crossing: houses[other] },
                        eliminations: candidates
                            .matching(overlap.rests[other].iter().copied(), Values::only(value)),
                    })
                })
            },
        )
    })
}
