//! Cells that differ, and perhaps hold one of a list of sets.

use smallvec::SmallVec;
use unica_model::puzzle::{Cell, Value, Values};

use super::Store;
use super::family::{self, Family};
use super::sight::{Onlookers, Sight};

pub(in crate::engine::native) struct Cage {
    pub cells: Vec<Cell>,
    sets: Sets,
    onlookers: Onlookers,
}

enum Sets {
    Any,
    /// The grid has at most nine values.
    Family(Family),
    /// The list is empty if the cells outnumber the values.
    List(Vec<Values>),
}

impl Cage {
    pub fn new(sight: &Sight, cells: &[Cell], sets: Option<Vec<Values>>) -> Cage {
        let sets = match sets {
            _ if cells.len() > sight.shape.size() => Sets::List(Vec::new()),
            Some(sets) if sight.shape.size() <= family::SIZE => {
                Sets::Family(sets.into_iter().fold(Family::EMPTY, |all, set| all.or(&Family::only(set))))
            }
            Some(sets) => Sets::List(sets),
            None => Sets::Any,
        };
        Cage { cells: cells.to_vec(), sets, onlookers: Onlookers::new(sight, cells) }
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.sets, Sets::Family(_))
    }

    pub fn apply(&self, store: &mut impl Store) -> Option<()> {
        let mut open: SmallVec<[(Cell, Values); Value::MAX]> = SmallVec::new();
        let (mut fixed, mut offered) = (Values::NONE, Values::NONE);
        for &cell in &self.cells {
            let candidates = store.of(cell);
            if candidates.has_several() {
                open.push((cell, candidates));
                offered |= candidates;
            } else if fixed.meets(candidates) {
                return None;
            } else {
                fixed |= candidates;
            }
        }
        let required = match &self.sets {
            Sets::Any => {
                open.iter().try_for_each(|&(cell, candidates)| store.keep(cell, candidates - fixed))?;
                let spare = (offered - fixed).len().checked_sub(open.len())?;
                if spare == 0 { offered } else { Values::NONE }
            }
            Sets::Family(wanted) => narrow(&Family::only(fixed), wanted, &open, store)?.common(),
            Sets::List(sets) => {
                let (mut kept, mut required) = ([Values::NONE; Value::MAX], None);
                for &set in sets {
                    let rest = set - fixed;
                    if (fixed - set).is_empty()
                        && (rest - offered).is_empty()
                        && share_out(rest, &open, &mut kept)
                    {
                        required = Some(required.unwrap_or(rest) & rest);
                    }
                }
                open.iter().zip(kept).try_for_each(|(&(cell, _), kept)| store.keep(cell, kept))?;
                required?
            }
        };
        self.onlookers.exclude(&self.cells, required - fixed, store)
    }
}

/// Keeps the candidates with which the `open` cells extend a set of `before` to one that is `wanted`, and gives the
/// sets that they can reach.
#[inline]
fn narrow(
    before: &Family,
    wanted: &Family,
    open: &[(Cell, Values)],
    store: &mut impl Store,
) -> Option<Family> {
    let mut stages: SmallVec<[Family; family::SIZE]> = SmallVec::new();
    let all = open.iter().fold(*before, |sets, &(_, candidates)| {
        stages.push(sets);
        sets.extended(candidates)
    });
    let reached = Some(all.and(wanted)).filter(|sets| !sets.is_empty())?;
    open.iter().zip(&stages).rev().try_fold(reached, |sets, (&(cell, candidates), before)| {
        let (earlier, used) = sets.retraced(before, candidates);
        store.keep(cell, used).map(|()| earlier)
    })?;
    Some(reached)
}

/// Returns whether the `open` cells may take `values`, one each, going by one round of naked and hidden
/// singles. If so, what each could then hold is added to `kept`.
#[inline]
fn share_out(values: Values, open: &[(Cell, Values)], kept: &mut [Values]) -> bool {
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
    let is_stuck = |&(_, candidates): &(Cell, Values)| {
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
