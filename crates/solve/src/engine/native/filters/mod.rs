//! A filter for each constraint of a puzzle, and for sums that follow from its cages.
//!
//! A filter takes away candidates that its constraint leaves no room for. It need not find them
//! all, but it does fail once its cells have one candidate each and break the constraint.

mod cage;
mod implied;
mod sum;

use std::sync::Arc;

use unica_model::puzzle::{Cell, Constraint, Puzzle, Relation, Shape};

use self::cage::Cage;
use self::sum::Sum;
use super::domains::Domains;

pub(super) enum Filter {
    Pair([Cell; 2], Arc<Relation>),
    Cage(Cage),
    Sum(Sum),
}

#[derive(Default)]
pub(super) struct Filters {
    pub list: Vec<Filter>,
    /// For each cell, the filters that read it. The list is empty if the puzzle has no rules.
    pub readers: Vec<Vec<usize>>,
}

impl Filters {
    pub fn of(puzzle: &Puzzle) -> Filters {
        let (shape, mut filters) = (puzzle.shape(), Filters::default());
        if !puzzle.has_rules() {
            return filters;
        }
        for constraint in puzzle.constraints() {
            match constraint {
                Constraint::Pair { cells, relation } => {
                    filters.list.push(Filter::Pair(*cells, relation.clone()))
                }
                Constraint::Distinct { cells, sum } => filters.add_cage(shape, cells, *sum),
                Constraint::Addition { cells } => {
                    filters.list.push(Filter::Sum(Sum::new(shape, &cells[1..], &cells[..1], 0)))
                }
                Constraint::House { .. } | Constraint::Limit { .. } => {}
            }
        }
        implied::add(puzzle, &mut filters);
        filters.readers = vec![Vec::new(); shape.cell_count()];
        for (place, filter) in filters.list.iter().enumerate() {
            filter.cells().iter().for_each(|cell| filters.readers[cell.index()].push(place));
        }
        filters
    }

    fn add_cage(&mut self, shape: &Shape, cells: &[Cell], sum: Option<u32>) {
        let cage = Cage::new(shape, cells, sum);
        let unheeded = sum.filter(|_| !cage.knows_its_sum());
        self.list.push(Filter::Cage(cage));
        self.list.extend(unheeded.map(|sum| Filter::Sum(Sum::new(shape, cells, &[], sum.into()))));
    }
}

impl Filter {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Filter::Pair(cells, _) => cells,
            Filter::Cage(cage) => &cage.cells,
            Filter::Sum(sum) => &sum.cells,
        }
    }

    /// Removes the candidates that the constraint rules out, or returns `None` at a dead end. Every cell must
    /// have a candidate.
    pub fn apply(&self, node: &mut Domains) -> Option<()> {
        match self {
            Filter::Pair(cells, relation) => [0, 1].into_iter().try_for_each(|side| {
                let other = node.candidates[cells[1 - side]];
                let unmatched = other - relation.partners(side, node.candidates[cells[side]]);
                (unmatched != other).then(|| node.remove(cells[1 - side], unmatched))
            }),
            Filter::Cage(cage) => cage.apply(node),
            Filter::Sum(sum) => sum.apply(node),
        }
    }
}
