//! Whether one constraint of the puzzle makes a clause true.
//!
//! The clause is supposed false, which leaves each of its statements with a truth value. It is
//! entailed if the constraint then cannot be met. A statement that the method at hand cannot use
//! is ignored, which can only make the clause fail.

use std::collections::HashMap;
use std::rc::Rc;

use num_bigint::BigUint;
use unica_model::puzzle::{Cell, Constraint, Placement, Shape, Value, Values};

use super::sets::sets;
use super::statement::Statement;

/// The sets of values that fill a cage are gone through only if there are at most this many.
const MOST_SETS: usize = 1 << 12;

/// The statements of a clause, each with the truth value that makes its literal false.
pub(super) struct Supposition<'a> {
    pub shape: &'a Shape,
    pub statements: Vec<(&'a Statement, bool)>,
}

/// A constraint, with what is worked out only once.
pub(super) struct Premise<'a> {
    pub constraint: &'a Constraint,
    sorted_cells: Vec<Cell>,
    /// Every set of values that a cage can hold, if they are few.
    sets: Option<Rc<[Values]>>,
}

/// The sets for each size and sum of a cage. Cages share them, so that very many cages take little memory.
pub(super) type KnownSets = HashMap<(usize, u32), Option<Rc<[Values]>>>;

impl<'a> Premise<'a> {
    pub fn new(constraint: &'a Constraint, shape: &Shape, known: &mut KnownSets) -> Premise<'a> {
        let mut sorted_cells = constraint.cells().to_vec();
        sorted_cells.sort_unstable();
        let sets = match constraint {
            Constraint::Distinct { cells, .. } if cells.len() > shape.size() => Some(Rc::default()),
            Constraint::Distinct { cells, sum: Some(sum) } => {
                let find = || sets(shape.size() as u32, cells.len() as u32, *sum, MOST_SETS).map(Rc::from);
                known.entry((cells.len(), *sum)).or_insert_with(find).clone()
            }
            _ => None,
        };
        Premise { constraint, sorted_cells, sets }
    }
}

impl Supposition<'_> {
    pub fn breaks(&self, premise: &Premise) -> bool {
        match premise.constraint {
            Constraint::Pair { cells: [first, second], relation } => {
                !relation.partners(0, self.left_for(*first)).meets(self.left_for(*second))
            }
            Constraint::Distinct { cells, sum } => {
                self.repeats_a_value(cells)
                    || match &premise.sets {
                        Some(sets) if !sets.iter().any(|&set| self.admits(&premise.sorted_cells, set)) => {
                            true
                        }
                        _ => sum.is_some_and(|sum| !self.totals(cells).bit(sum.into())),
                    }
            }
            Constraint::Addition { cells } => {
                let totals = self.totals(&cells[1..]);
                !self.left_for(cells[0]).iter().any(|value| totals.bit(value.number().into()))
            }
            Constraint::House { .. } | Constraint::Limit { .. } => false,
        }
    }

    /// The values that `cell` can still hold.
    fn left_for(&self, cell: Cell) -> Values {
        self.statements.iter().fold(self.shape.values(), |left, &(statement, is_true)| match *statement {
            Statement::Holds(Placement { cell: own, value }) if own == cell && is_true => {
                left & Values::only(value)
            }
            Statement::Holds(Placement { cell: own, value }) if own == cell => left - Values::only(value),
            _ => left,
        })
    }

    fn repeats_a_value(&self, cells: &[Cell]) -> bool {
        let held: Vec<Value> = cells.iter().filter_map(|&cell| self.left_for(cell).single()).collect();
        held.iter().copied().collect::<Values>().len() < held.len()
    }

    /// Whether the cage with these cells can hold just this set.
    fn admits(&self, cage: &[Cell], set: Values) -> bool {
        self.statements.iter().all(|&(statement, is_true)| match statement {
            Statement::Contain { cells, values } if **cells == *cage => (*values - set).is_empty() == is_true,
            _ => true,
        })
    }

    /// Returns a bit set with each total that `terms` can have.
    fn totals(&self, terms: &[Cell]) -> BigUint {
        let mut totals = BigUint::from(1_u8);
        for (count, &cell) in (1..).zip(terms) {
            totals = self
                .left_for(cell)
                .iter()
                .fold(BigUint::ZERO, |more, value| more | &totals << value.number());
            for &(statement, is_true) in &self.statements {
                if let Statement::Sum { cells, total } = statement
                    && *cells == terms[..count]
                {
                    match is_true {
                        true if totals.bit((*total).into()) => totals = BigUint::from(1_u8) << *total,
                        true => return BigUint::ZERO,
                        false => totals.set_bit((*total).into(), false),
                    }
                }
            }
        }
        totals
    }
}
