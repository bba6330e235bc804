//! Whether one constraint of the puzzle makes a clause true.
//!
//! The clause is supposed false, which leaves each of its statements with a truth value. It is
//! entailed if the constraint then cannot be met. A statement that the method at hand cannot use
//! is ignored, which can only make the clause fail.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use unica_model::puzzle::{Cell, Constraint, Placement, Shape, Value, Values};

use super::sets::{sets, sets_taking_up};
use super::statement::Statement;

/// The sets of values that fill a cage are gone through only if there are at most this many.
const MOST_SETS: usize = 1 << 12;

/// The statements of a clause, each with the truth value that makes its literal false.
pub(super) struct Supposition<'a> {
    pub shape: &'a Shape,
    pub statements: Vec<(&'a Statement, bool)>,
}

/// A claim that is true of every solution or, if it has a branch, of those in which that branch holds.
pub(super) struct Premise {
    pub claim: Claim,
    pub branch: Option<usize>,
}

pub(super) enum Claim {
    /// A constraint, with what is worked out only once. `sets` has every set of values that its cells can hold, if
    /// they are few.
    Holds { constraint: Constraint, sorted_cells: Vec<Cell>, sets: Option<Arc<[Values]>> },
    /// One of these branches holds.
    OneOf(Range<usize>),
}

/// The sets for each size and sum of a cage. Cages share them, so that very many cages take little memory.
pub(super) type KnownSets = HashMap<(usize, u32), Option<Arc<[Values]>>>;

impl Claim {
    pub fn new(constraint: Constraint, shape: &Shape, known: &mut KnownSets) -> Claim {
        let mut sorted_cells = constraint.cells().to_vec();
        sorted_cells.sort_unstable();
        let sets = match &constraint {
            Constraint::Distinct { cells, .. } if cells.len() > shape.size() => Some(Arc::default()),
            Constraint::Distinct { cells, sum: Some(sum) } => {
                let find = || sets(shape.size() as u32, cells.len() as u32, *sum, MOST_SETS).map(Arc::from);
                known.entry((cells.len(), *sum)).or_insert_with(find).clone()
            }
            Constraint::Sets { sets, .. } => Some(sets.clone()),
            Constraint::Counts { cells, allowed } => sets_taking_up(cells.len(), allowed).map(Arc::from),
            _ => None,
        };
        Claim::Holds { constraint, sorted_cells, sets }
    }

    pub fn constraint(&self) -> Option<&Constraint> {
        if let Claim::Holds { constraint, .. } = self { Some(constraint) } else { None }
    }
}

impl Supposition<'_> {
    /// The first cell that a statement speaks of.
    pub fn cell(&self) -> Option<Cell> {
        self.statements.iter().find_map(|(statement, _)| statement.cells().first().copied())
    }

    /// The first diagram that a statement speaks of.
    pub fn diagram(&self) -> Option<usize> {
        self.statements.iter().find_map(|(statement, _)| match statement {
            Statement::Node { diagram, .. } => Some(*diagram),
            _ => None,
        })
    }

    /// Whether the branch is supposed to hold, if there is one.
    pub fn is_in(&self, branch: Option<usize>) -> bool {
        branch.is_none_or(|branch| self.says(branch, true))
    }

    fn says(&self, branch: usize, truth: bool) -> bool {
        let is_it = |&(statement, is_true): &(&Statement, bool)| {
            is_true == truth && matches!(statement, Statement::Branch(own) if *own == branch)
        };
        self.statements.iter().any(is_it)
    }

    pub fn breaks(&self, premise: &Premise) -> bool {
        let (constraint, sorted_cells, sets) = match &premise.claim {
            _ if !self.is_in(premise.branch) => return false,
            Claim::OneOf(branches) => return branches.clone().all(|branch| self.says(branch, false)),
            Claim::Holds { constraint, sorted_cells, sets } => (constraint, sorted_cells, sets),
        };
        let has_no_set =
            || sets.as_ref().is_some_and(|sets| !sets.iter().any(|&set| self.admits(sorted_cells, set)));
        match constraint {
            Constraint::Pair { cells: [first, second], relation } => {
                !relation.partners(0, self.left_for(*first)).meets(self.left_for(*second))
            }
            Constraint::Distinct { cells, sum } => {
                self.repeats_a_value(cells)
                    || has_no_set()
                    || sum.is_some_and(|sum| !self.totals(cells).bit(sum.into()))
            }
            Constraint::Sets { cells, .. } => self.repeats_a_value(cells) || has_no_set(),
            Constraint::Counts { .. } => has_no_set(),
            // An arrow may be stated by the totals of its first cells, as in version 1. Other sums have diagrams.
            Constraint::Linear { cells, coefficients, total } => match coefficients.split_last() {
                Some((-1, added)) if *total == 0 && added.iter().all(|&by| by == 1) => {
                    let totals = self.totals(&cells[..added.len()]);
                    !self.left_for(cells[added.len()]).iter().any(|value| totals.bit(value.number().into()))
                }
                None => *total != 0,
                _ => false,
            },
            _ => false,
        }
    }

    /// The values that `cell` can still hold.
    pub fn left_for(&self, cell: Cell) -> Values {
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
            Statement::Holds(held) if *cage == [held.cell] => set.contains(held.value) == is_true,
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
