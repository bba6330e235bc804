//! A disjunction. Each branch filters a copy of the candidates, and a cell keeps what any branch leaves it.

use smallvec::{SmallVec, smallvec};
use unica_model::puzzle::{Cell, Constraint, Values};

use super::sight::Sight;
use super::{Filter, Store};

pub(in crate::engine::native) struct AnyOf {
    pub cells: Vec<Cell>,
    branches: Vec<Vec<Filter>>,
}

struct Trial {
    candidates: SmallVec<[Values; 81]>,
    has_changed: bool,
}

impl Store for Trial {
    fn candidates(&self) -> &[Values] {
        &self.candidates
    }

    fn set(&mut self, cell: Cell, left: Values) {
        (self.candidates[cell.index()], self.has_changed) = (left, true);
    }
}

impl AnyOf {
    pub fn new(sight: &Sight, cells: &[Cell], branches: &[Vec<Constraint>]) -> AnyOf {
        let filters = |branch: &Vec<Constraint>| {
            let mut filters = Vec::new();
            branch.iter().for_each(|constraint| Filter::add(constraint, sight, &mut filters));
            filters
        };
        AnyOf { cells: cells.to_vec(), branches: branches.iter().map(filters).collect() }
    }

    pub fn apply(&self, store: &mut impl Store) -> Option<()> {
        let mut kept: SmallVec<[Values; 81]> = smallvec![Values::NONE; store.candidates().len()];
        for branch in &self.branches {
            let mut trial = Trial { candidates: store.candidates().into(), has_changed: true };
            let mut is_alive = true;
            while is_alive && std::mem::take(&mut trial.has_changed) {
                is_alive = branch.iter().all(|filter| filter.apply(&mut trial).is_some());
                trial.has_changed &= branch.len() > 1;
            }
            if is_alive {
                kept.iter_mut().zip(&trial.candidates).for_each(|(kept, &own)| *kept |= own);
            }
        }
        kept.iter().enumerate().try_for_each(|(cell, &kept)| store.keep(Cell::at(cell), kept))
    }
}
