//! One binary decision diagram over the x_i_j_k, whose paths to 1 are the solutions.
//!
//! The diagram is the conjunction of the constraints. Its final form does not depend on their order,
//! but its size on the way does, by many orders of magnitude.

mod groups;
mod rapin;

use std::cell::Cell;
use std::collections::HashMap;

use biodivine_lib_bdd::{Bdd as Diagram, BddPartialValuation, BddVariable, BddVariableSet, op_function};
use unica_model::puzzle::{Counter, Effort, Grid, Placement, Puzzle, Stop};

use super::{Answer, End, Engine, Goal, Visitor, Witnesses, end_of, show};

const STEPS_BETWEEN_CLOCK_CHECKS: u32 = 1 << 10;

/// The formulation, and the order in which its constraints are conjoined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Exactly-one groups; next is the one with the fewest new variables for those already seen.
    #[default]
    Greedy,
    /// Exactly-one groups, the smallest first.
    Smallest,
    /// Exactly-one groups, cell by cell in reading order.
    Reading,
    /// Rapin's plain formulation: the givens, then the cells in reading order.
    Rapin,
    /// Rapin's formulation, with the cells that have the fewest candidates first.
    RapinFewest,
}

impl Order {
    pub const ALL: [Order; 5] =
        [Order::Greedy, Order::Smallest, Order::Reading, Order::Rapin, Order::RapinFewest];

    pub fn name(self) -> &'static str {
        match self {
            Order::Greedy => "greedy",
            Order::Smallest => "smallest",
            Order::Reading => "reading",
            Order::Rapin => "rapin",
            Order::RapinFewest => "rapin-fewest",
        }
    }
}

enum Constraint {
    ExactlyOne(Vec<Placement>),
    AtLeastOne(Vec<Placement>),
    NoneOf(Vec<Placement>),
    /// If the first placement holds, none of the others does.
    Excludes(Placement, Vec<Placement>),
}

/// What to conjoin, and over which variables.
struct Plan {
    /// The cells that have no variables.
    settled: Grid,
    variables: Vec<Placement>,
    constraints: Vec<Constraint>,
}

pub(super) struct Bdd {
    pub order: Order,
    pub node_limit: usize,
}

impl Bdd {
    fn build(&self, puzzle: &Puzzle, effort: &mut Effort) -> Result<(Plan, Diagram), Stop> {
        let plan = match self.order {
            Order::Rapin | Order::RapinFewest => rapin::plan(puzzle, self.order),
            _ => groups::plan(puzzle, self.order, &effort.clock)?,
        };
        // The library needs a variable, so there is one more, which is always false.
        let set = BddVariableSet::new_anonymous(plan.variables.len() as u16 + 1);
        let variables: HashMap<Placement, BddVariable> =
            plan.variables.iter().copied().zip(set.variables()).collect();
        let all = |placements: &[Placement]| {
            placements.iter().map(|placement| variables[placement]).collect::<Vec<_>>()
        };
        let none_of = |placements: &[Placement]| {
            set.mk_conjunctive_clause(&BddPartialValuation::from_values_iter(
                all(placements).into_iter().map(|variable| (variable, false)),
            ))
        };
        *effort.of(Counter::Variables) = plan.variables.len() as u64;

        let mut diagram = set.mk_not_var(BddVariable::from_index(plan.variables.len()));
        *effort.of(Counter::PeakNodes) = diagram.size() as u64;
        for constraint in &plan.constraints {
            let constraint = match constraint {
                Constraint::ExactlyOne(group) => set.mk_sat_exactly_k(1, &all(group)),
                Constraint::AtLeastOne(group) => none_of(group).not(),
                Constraint::NoneOf(group) => none_of(group),
                Constraint::Excludes(first, others) => set.mk_var(variables[first]).imp(&none_of(others)),
            };
            diagram = self.conjoin(&diagram, &constraint, effort)?;
            if diagram.is_false() {
                break;
            }
        }
        effort.clock.check().map(|()| (plan, diagram))
    }

    fn conjoin(&self, a: &Diagram, b: &Diagram, effort: &mut Effort) -> Result<Diagram, Stop> {
        // One operation can take seconds. Once the time is up, every branch is cut to end it.
        let (steps, is_late) = (Cell::new(0_u32), Cell::new(false));
        let and = |a, b| {
            if steps.replace(steps.get().wrapping_add(1)).is_multiple_of(STEPS_BETWEEN_CLOCK_CHECKS) {
                is_late.set(effort.clock.check().is_err());
            }
            if is_late.get() { Some(false) } else { op_function::and(a, b) }
        };
        let both = Diagram::binary_op_with_limit(self.node_limit, a, b, and);
        effort.clock.check()?;
        let peak = effort.of(Counter::PeakNodes);
        *peak = (*peak).max(both.as_ref().map_or(self.node_limit, Diagram::size) as u64);
        both.ok_or(Stop::NodeLimit)
    }
}

impl Plan {
    fn solutions(&self, diagram: &Diagram) -> impl Iterator<Item = Grid> {
        diagram.sat_valuations().map(|valuation| {
            let mut grid = self.settled.clone();
            let held = self
                .variables
                .iter()
                .enumerate()
                .filter(|&(index, _)| valuation.value(BddVariable::from_index(index)));
            held.for_each(|(_, placement)| grid[placement.cell] = Some(placement.value));
            grid
        })
    }
}

impl Engine for Bdd {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let built = self.build(puzzle, effort).map_err(End::from);
        end_of(built.and_then(|(plan, diagram)| {
            plan.solutions(&diagram).try_for_each(|solution| {
                effort.clock.check().map_err(End::from).and_then(|()| show(visit, solution))
            })
        }))
    }

    /// Reads the count off the diagram, without listing the solutions.
    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        let (plan, diagram) = match self.build(puzzle, effort) {
            Ok(built) => built,
            Err(stop) => return Answer::new(0, stop.into()),
        };
        let count = u64::try_from(diagram.exact_cardinality()).unwrap_or(u64::MAX);
        let wanted = if goal.witnesses == Witnesses::None { 0 } else { goal.limit.min(2) as usize };
        let answer = if count < goal.limit {
            Answer::new(count, End::Exhausted)
        } else {
            Answer::new(goal.limit, End::Limit)
        };
        Answer { witnesses: plan.solutions(&diagram).take(wanted).collect(), ..answer }
    }
}
