//! A filter for each constraint on more than two cells, and for some that follow from a puzzle's rules.
//!
//! A filter takes away candidates that its constraint leaves no room for. It need not find them
//! all, but it does fail once its cells have one candidate each and break the constraint.

mod any_of;
mod automaton;
mod cage;
mod counts;
mod family;
pub(super) mod leftovers;
mod sight;
mod sum;

use std::sync::Arc;

use unica_model::puzzle::{Cell, Constraint, Equation, PerCell, Puzzle, Relation, Values, sets_adding_up};

use self::any_of::AnyOf;
use self::automaton::Paths;
use self::cage::Cage;
use self::counts::Counts;
use self::leftovers::Leftovers;
pub(super) use self::sight::Sight;
use self::sum::Sum;
use crate::innies::{Suggestions, Wanted, suggest};

/// If a cage has more sets than this, going through them costs more than it saves.
const MOST_SETS: usize = 600;

/// The candidates that filters work on. No cell is ever left without one.
pub(super) trait Store {
    fn candidates(&self) -> &[Values];

    /// Replaces a cell's candidates by some of them.
    fn set(&mut self, cell: Cell, left: Values);

    #[inline]
    fn of(&self, cell: Cell) -> Values {
        self.candidates()[cell.index()]
    }

    /// Takes away all but `values`, or gives `None` if nothing would be left.
    #[inline]
    fn keep(&mut self, cell: Cell, values: Values) -> Option<()> {
        let (before, left) = (self.of(cell), self.of(cell) & values);
        if left != before && !left.is_empty() {
            self.set(cell, left);
        }
        (!left.is_empty()).then_some(())
    }
}

pub(super) enum Filter {
    /// Only a branch has these. Elsewhere a pair is two arcs.
    Pair([Cell; 2], Arc<Relation>),
    Cage(Cage),
    Sum(Sum),
    Counts(Counts),
    Paths(Paths),
    Leftovers(Leftovers),
    AnyOf(AnyOf),
}

impl Filter {
    pub fn add(constraint: &Constraint, sight: &Sight, filters: &mut Vec<Filter>) {
        match constraint {
            Constraint::Pair { cells, relation } => filters.push(Filter::Pair(*cells, relation.clone())),
            Constraint::Distinct { cells, sum } => Filter::add_cage(cells, *sum, sight, filters),
            Constraint::Sets { cells, sets } => {
                filters.push(Filter::Cage(Cage::new(sight, cells, Some(sets.to_vec()))))
            }
            Constraint::Linear { .. } => {
                constraint.equation().into_iter().for_each(|own| Filter::add_equation(own, sight, filters))
            }
            Constraint::Counts { cells, allowed } => {
                filters.push(Filter::Counts(Counts::new(sight, cells, allowed)))
            }
            Constraint::Automaton { cells, automaton } => {
                filters.push(Filter::Paths(Paths::new(sight, cells, automaton)))
            }
            Constraint::AnyOf { cells, branches } => {
                filters.push(Filter::AnyOf(AnyOf::new(sight, cells, branches)))
            }
            Constraint::House { .. } | Constraint::Limit { .. } => {}
        }
    }

    fn add_cage(cells: &[Cell], sum: Option<u32>, sight: &Sight, filters: &mut Vec<Filter>) {
        let sets = sum.and_then(|sum| sets_adding_up(sight.shape.values(), cells.len(), sum, MOST_SETS));
        if let (Some(sum), None) = (sum, &sets) {
            let terms = cells.iter().map(|&cell| (cell, 1)).collect();
            filters.push(Filter::Sum(Sum::new(sight, Equation { terms, total: sum.into() })));
        }
        filters.push(Filter::Cage(Cage::new(sight, cells, sets)));
    }

    /// Adds the innies and outies of the puzzle's sums.
    pub fn add_implied(puzzle: &Puzzle, sight: &Sight, filters: &mut Vec<Filter>) {
        let wanted = Wanted { most_terms: 5, most_terms_of_a_cage: 7 };
        let Suggestions { known, combinations } = suggest(puzzle, wanted);
        for parts in combinations {
            let (mut coefficients, mut total) = (PerCell::new(sight.shape, |_| 0), 0);
            for (place, sign) in parts {
                known[place].terms.iter().for_each(|&(cell, by)| coefficients[cell] += sign * by);
                total += sign * known[place].total;
            }
            let terms = sight.shape.cells().map(|cell| (cell, coefficients[cell])).filter(|&(_, by)| by != 0);
            let equation = Equation { terms: terms.collect(), total };
            Filter::add_equation(if total < 0 { equation.negated() } else { equation }, sight, filters);
        }
    }

    /// A plain sum of cells that differ anyway is a cage.
    fn add_equation(equation: Equation, sight: &Sight, filters: &mut Vec<Filter>) {
        let cells: Vec<Cell> = equation.terms.iter().map(|&(cell, _)| cell).collect();
        match u32::try_from(equation.total) {
            Ok(sum) if equation.terms.iter().all(|&(_, by)| by == 1) && sight.all_differ(&cells) => {
                Filter::add_cage(&cells, Some(sum), sight, filters)
            }
            _ => filters.push(Filter::Sum(Sum::new(sight, equation))),
        }
    }

    pub fn cells(&self) -> &[Cell] {
        match self {
            Filter::Pair(cells, _) => cells,
            Filter::Cage(cage) => &cage.cells,
            Filter::Sum(sum) => &sum.cells,
            Filter::Counts(counts) => &counts.cells,
            Filter::Paths(paths) => &paths.cells,
            Filter::Leftovers(leftovers) => &leftovers.cells,
            Filter::AnyOf(any_of) => &any_of.cells,
        }
    }

    /// A rough measure of the time that a run takes. Cheap filters run first.
    pub fn cost(&self) -> usize {
        match self {
            Filter::Paths(paths) => paths.cost(),
            Filter::Sum(sum) => 2 * sum.cells.len(),
            Filter::AnyOf(_) => usize::MAX,
            _ => self.cells().len(),
        }
    }

    /// Whether a second run would find nothing that the first did not, not even a broken constraint.
    #[inline]
    pub fn is_idempotent(&self) -> bool {
        match self {
            Filter::Paths(paths) => paths.reads_each_cell_once,
            Filter::Cage(cage) => cage.is_exact(),
            Filter::Sum(sum) => sum.is_exact(),
            _ => false,
        }
    }

    /// Removes the candidates that the constraint rules out, or returns `None` at a dead end.
    #[inline]
    pub fn apply(&self, store: &mut impl Store) -> Option<()> {
        match self {
            Filter::Pair(cells, relation) => [0, 1].into_iter().try_for_each(|side| {
                store.keep(cells[1 - side], relation.partners(side, store.of(cells[side])))
            }),
            Filter::Cage(cage) => cage.apply(store),
            Filter::Sum(sum) => sum.apply(store),
            Filter::Counts(counts) => counts.apply(store),
            Filter::Paths(paths) => paths.apply(store),
            Filter::Leftovers(leftovers) => leftovers.apply(store),
            Filter::AnyOf(any_of) => any_of.apply(store),
        }
    }
}
