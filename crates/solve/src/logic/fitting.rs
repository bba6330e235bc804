//! Which candidates fit a rule. The rules engine and the explanations deduce from every rule by this.
//!
//! It looks for a filling with each candidate in turn, as a player would, and one filling vouches for all its
//! candidates. It shares no code with the native search or the encoder.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unica_model::puzzle::{Automaton, Cell, Constraint, Placement, Puzzle, Rule, Shape, Value, Values};

/// A candidate is kept if so many steps neither find a filling with it nor show that there is none.
pub const QUICK: usize = 200;
pub const THOROUGH: usize = 20_000;
/// Counts over more open cells than this are judged by their bounds, and not by looking for fillings.
const MOST_COUNTED: usize = 6;

/// What one step may draw on: a rule that names cells, or one constraint of a rule of the whole grid.
pub struct Part<'a> {
    pub rule: &'a Rule,
    pub constraints: &'a [Constraint],
    pub cells: Vec<Cell>,
}

impl<'a> Part<'a> {
    pub fn all(puzzle: &'a Puzzle) -> Vec<Part<'a>> {
        let parts = |rule: &'a Rule| {
            let together = if rule.kind().is_global() { 1 } else { rule.constraints().len().max(1) };
            rule.constraints().chunks(together).map(move |constraints| {
                let mut cells = constraints.iter().flat_map(Constraint::cells).copied().collect_vec();
                cells.sort_unstable();
                cells.dedup();
                Part { rule, constraints, cells }
            })
        };
        let all = puzzle.rules().iter().flat_map(parts);
        all.filter(|part| !matches!(part.constraints[0], Constraint::Limit { .. })).collect()
    }

    pub fn describe(&self, shape: &Shape) -> String {
        let rule = self.rule.describe(shape);
        let names = || unica_model::words::listed(self.cells.iter().map(|&cell| shape.cell_name(cell)));
        if self.rule.kind().is_global() { format!("{rule} at {}", names()) } else { rule }
    }

    /// Lists the candidates that the part leaves no room for, in order. If each cell has one candidate and these break
    /// the rule, the list is not empty.
    pub fn excluded(
        &self,
        shape: &Shape,
        candidates: impl Fn(Cell) -> Values,
        effort: usize,
    ) -> Vec<Placement> {
        let mut left = self.cells.iter().map(|&cell| candidates(cell)).collect_vec();
        settle(self.constraints, &self.cells, &mut left, shape, effort);
        let lost = |(&cell, left): (&Cell, Values)| {
            (candidates(cell) - left).iter().map(move |value| cell.holding(value))
        };
        self.cells.iter().zip(left).flat_map(lost).collect()
    }
}

/// Narrows `left`, the candidates of the sorted `cells`, by constraints that all hold. It stops at the first that
/// cannot be met, and gives `false`.
fn settle(
    constraints: &[Constraint],
    cells: &[Cell],
    left: &mut [Values],
    shape: &Shape,
    effort: usize,
) -> bool {
    let place = |cell: &Cell| cells.partition_point(|other| other < cell);
    loop {
        let mut has_changed = false;
        for constraint in constraints {
            let offered = constraint.cells().iter().map(|cell| left[place(cell)]).collect_vec();
            let kept = fitting(constraint, &offered, shape, effort);
            for (cell, &kept) in constraint.cells().iter().zip(&kept) {
                has_changed |= !(left[place(cell)] - kept).is_empty();
                left[place(cell)] = left[place(cell)] & kept;
            }
            if left.contains(&Values::NONE) {
                return false;
            }
        }
        if !has_changed || constraints.len() == 1 {
            return true;
        }
    }
}

/// Gives the candidates of each cell that may be part of a filling.
pub fn fitting(constraint: &Constraint, offered: &[Values], shape: &Shape, effort: usize) -> Vec<Values> {
    match constraint {
        Constraint::Limit { values, .. } => vec![offered[0] & *values],
        Constraint::Pair { cells, relation } => {
            let differ = shape.peers(cells[0]).binary_search(&cells[1]).is_ok();
            let has_partner = |side: usize, own: Values| {
                relation
                    .partners(side, own)
                    .meets(offered[1 - side] - if differ { own } else { Values::NONE })
            };
            let kept = |side: usize| {
                offered[side].iter().map(Values::only).filter(|&own| has_partner(side, own)).collect()
            };
            vec![kept(0), kept(1)]
        }
        Constraint::Automaton { automaton, .. } => Readings::new(automaton, offered).kept,
        Constraint::AnyOf { cells, branches } => {
            let (sorted, offered): (Vec<Cell>, Vec<Values>) =
                cells.iter().zip(offered).sorted_by_key(|own| own.0).unzip();
            let mut kept = vec![Values::NONE; cells.len()];
            for branch in branches {
                let mut left = offered.clone();
                if settle(branch, &sorted, &mut left, shape, effort) {
                    kept.iter_mut().zip(left).for_each(|(kept, left)| *kept |= left);
                }
            }
            cells.iter().map(|cell| kept[sorted.partition_point(|other| other < cell)]).collect()
        }
        Constraint::Counts { cells, allowed }
            if offered.iter().filter(|own| own.has_several()).count() > MOST_COUNTED =>
        {
            let houses = |&cell: &Cell| {
                [0, 1, 2].map(|kind| shape.houses_of(cell).nth(kind).map(|house| house.index).ok_or(cell))
            };
            let (houses, mut trial) = (cells.iter().map(houses).collect_vec(), offered.to_vec());
            let kept = |place: usize| {
                let fits = |own: &Values| {
                    trial[place] = *own;
                    counts_may_fit(&trial, allowed, &houses)
                };
                let kept = offered[place].iter().map(Values::only).filter(fits).collect();
                trial[place] = offered[place];
                kept
            };
            (0..cells.len()).map(kept).collect()
        }
        _ => Fillings::new(constraint, offered, shape).vouched(effort),
    }
}

/// Whether each value has an allowed count within its reach, so that together they take up the cells. `houses` names
/// three houses of each cell, or else the cell itself, and a value can be in each only once.
fn counts_may_fit(offered: &[Values], allowed: &[u128], houses: &[[Result<usize, Cell>; 3]]) -> bool {
    let mut totals = 1_u128;
    for (value, allowed) in Values::up_to(allowed.len()).iter().zip(allowed) {
        let places = || offered.iter().zip(houses).filter(|(own, _)| own.contains(value));
        let rooms = |kind: usize| {
            let seen = places()
                .filter_map(|(_, own)| own[kind].ok())
                .fold(0_u128, |seen, house| seen | 1 << (house % 128));
            let apart = places().filter(|(_, own)| !own[kind].is_ok_and(|house| house < 128)).count();
            seen.count_ones() as usize + apart
        };
        let (least, most) = (places().filter(|(own, _)| !own.has_several()).count(), places().count());
        let counts =
            (least..=(0..3).map(rooms).fold(most, usize::min)).filter(|count| allowed >> count & 1 == 1);
        totals = counts.fold(0, |more, count| more | totals << count);
    }
    totals >> offered.len() & 1 == 1
}

/// The states of an automaton through which some candidates can be read to the end.
struct Readings {
    /// For each place, the states that are reached there, each with whether it can be finished.
    states: Vec<FxHashMap<usize, bool>>,
    kept: Vec<Values>,
}

impl Readings {
    fn new(automaton: &Automaton, offered: &[Values]) -> Readings {
        let moves = |place: usize, state: usize| {
            offered[place].iter().filter_map(move |value| Some((value, automaton.step(place, state, value)?)))
        };
        let mut states = vec![FxHashMap::from_iter([(0, false)])];
        for place in 0..offered.len() {
            let reached = states[place].keys().flat_map(|&state| moves(place, state));
            states.push(reached.map(|(_, next)| (next, place + 1 == offered.len())).collect());
        }
        let mut kept = vec![Values::NONE; offered.len()];
        for place in (0..offered.len()).rev() {
            let (before, after) = states.split_at_mut(place + 1);
            for (&state, can_finish) in &mut before[place] {
                let finishing: Values =
                    moves(place, state).filter(|(_, next)| after[0][next]).map(|own| own.0).collect();
                *can_finish = !finishing.is_empty();
                kept[place] |= finishing;
            }
        }
        Readings { states, kept }
    }
}

/// A search for ways to fill the cells of one constraint, in which cells that share a house differ.
pub struct Fillings<'a> {
    constraint: &'a Constraint,
    offered: Vec<Values>,
    /// For each cell, the earlier places whose cells it differs from.
    rivals: Vec<Vec<usize>>,
    /// The coefficients and the total, if the constraint has a sum.
    sum: Option<(Vec<i64>, i64)>,
    /// For each place, the least and the most that the later cells can add.
    reach: Vec<(i64, i64)>,
    readings: Option<Readings>,
    chosen: Vec<Value>,
    steps_left: usize,
}

impl<'a> Fillings<'a> {
    /// The search heeds a constraint with branches only as far as `offered` does.
    pub fn new(constraint: &'a Constraint, offered: &[Values], shape: &Shape) -> Fillings<'a> {
        let cells = constraint.cells();
        let differ = |a: Cell, b: Cell| constraint.is_distinct() || shape.peers(a).binary_search(&b).is_ok();
        let earlier = |place: usize| {
            (place.saturating_sub(2 * Value::MAX)..place)
                .filter(|&other| differ(cells[place], cells[other]))
                .collect()
        };
        let sum = constraint.equation().map(|own| (own.terms.iter().map(|term| term.1).collect(), own.total));
        let readings = match constraint {
            Constraint::Automaton { automaton, .. } => Some(Readings::new(automaton, offered)),
            _ => None,
        };
        let rivals = (0..cells.len()).map(earlier).collect();
        Fillings {
            constraint,
            offered: offered.to_vec(),
            rivals,
            sum,
            reach: Vec::new(),
            readings,
            chosen: Vec::new(),
            steps_left: 0,
        }
    }

    fn vouched(mut self, effort: usize) -> Vec<Values> {
        let mut kept = vec![Values::NONE; self.offered.len()];
        for place in 0..kept.len() {
            let own = self.offered[place];
            while let Some(value) = (self.offered[place] - kept[place]).lowest() {
                let others = std::mem::replace(&mut self.offered[place], Values::only(value));
                let is_exhausted = self.each(effort, &mut |filling| {
                    kept.iter_mut().zip(filling).for_each(|(kept, &value)| *kept |= Values::only(value));
                    ControlFlow::Break(())
                });
                kept[place] |= if is_exhausted { Values::NONE } else { Values::only(value) };
                self.offered[place] = others - if is_exhausted { Values::only(value) } else { Values::NONE };
            }
            if self.offered[place].is_empty() && !own.is_empty() {
                return vec![Values::NONE; kept.len()];
            }
        }
        kept
    }

    /// Shows `visit` the fillings, and gives whether that was all of them within `effort` steps.
    pub fn each(&mut self, effort: usize, visit: &mut dyn FnMut(&[Value]) -> ControlFlow<()>) -> bool {
        let number = |value: Option<Value>| i64::from(Value::number_or_zero(value));
        self.reach.clear();
        self.reach.resize(self.offered.len(), (0, 0));
        if let Some((coefficients, _)) = &self.sum {
            for place in (1..self.offered.len()).rev() {
                let ends = [self.offered[place].lowest(), self.offered[place].iter().last()];
                let [a, b] = ends.map(|end| coefficients[place] * number(end));
                self.reach[place - 1] = (self.reach[place].0 + a.min(b), self.reach[place].1 + a.max(b));
            }
        }
        self.chosen.clear();
        self.steps_left = effort + self.offered.len();
        self.extend(self.sum.as_ref().map_or(0, |sum| sum.1), visit).is_continue()
    }

    fn extend(&mut self, state: i64, visit: &mut dyn FnMut(&[Value]) -> ControlFlow<()>) -> ControlFlow<()> {
        let place = self.chosen.len();
        if place == self.offered.len() {
            return visit(&self.chosen);
        } else if self.steps_left == 0 {
            return ControlFlow::Break(());
        }
        self.steps_left -= 1;
        let taken: Values = self.rivals[place].iter().map(|&other| self.chosen[other]).collect();
        for value in (self.offered[place] - taken).iter() {
            if let Some(next) = self.after(state, value) {
                self.chosen.push(value);
                self.extend(next, visit)?;
                self.chosen.pop();
            }
        }
        ControlFlow::Continue(())
    }

    /// The state is what is left of a sum, the state of an automaton, or the set of the values so far.
    fn after(&self, state: i64, value: Value) -> Option<i64> {
        let place = self.chosen.len();
        match (self.constraint, &self.sum) {
            (Constraint::Pair { relation, .. }, _) => {
                let fits = |&first: &Value| relation.partners(0, Values::only(first)).contains(value);
                self.chosen.first().is_none_or(fits).then_some(0)
            }
            (_, Some((coefficients, _))) => {
                let (rest, (least, most)) =
                    (state - coefficients[place] * i64::from(value.number()), self.reach[place]);
                (least..=most).contains(&rest).then_some(rest)
            }
            (Constraint::Sets { sets, .. }, _) => {
                let held = Values::from_bits(state as u32) | Values::only(value);
                let later: Values = self.offered[place + 1..].iter().copied().collect();
                let can_become = |&set: &Values| (held - set).is_empty() && (set - held - later).is_empty();
                sets.iter().any(can_become).then_some(held.bits().into())
            }
            (Constraint::Counts { allowed, .. }, _) => {
                let missing = |(counted, allowed): (Value, &u128)| {
                    (allowed >> self.chosen.iter().chain([&value]).filter(|&&own| own == counted).count())
                        .trailing_zeros() as usize
                };
                (Values::up_to(allowed.len()).iter().zip(allowed).map(missing).sum::<usize>()
                    < self.offered.len() - place)
                    .then_some(0)
            }
            (Constraint::Automaton { automaton, .. }, _) => {
                let next = automaton.step(place, state as usize, value)?;
                self.readings.as_ref()?.states[place + 1][&next].then_some(next as i64)
            }
            _ => Some(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use unica_model::testing::variants::arbitrary;
    use unica_model::testing::{empty, reference_solutions};

    use super::*;

    #[test]
    fn no_solution_is_narrowed_away_and_every_broken_rule_is_seen() {
        let (mut narrowed, mut broken) = (0, 0);
        let grids = reference_solutions(&empty("2x2"), usize::MAX);
        for (puzzle, solutions) in (0..600).map(arbitrary) {
            let (shape, parts) = (puzzle.shape(), Part::all(&puzzle));
            for gone in
                parts.iter().flat_map(|part| part.excluded(shape, |cell| puzzle.unseen(cell), THOROUGH))
            {
                assert!(solutions.iter().all(|solution| solution[gone.cell] != Some(gone.value)), "{puzzle}");
                narrowed += 1;
            }
            let sound = grids
                .iter()
                .step_by(20)
                .filter(|grid| puzzle.stating(Vec::new()).with_givens((*grid).clone()).is_solved_by(grid));
            for (grid, part) in sound.cartesian_product(&parts) {
                if part.constraints.iter().any(|constraint| constraint.is_broken_by(grid)) {
                    assert!(
                        !part.excluded(shape, |cell| grid[cell].into_iter().collect(), 0).is_empty(),
                        "{puzzle}"
                    );
                    broken += 1;
                }
            }
        }
        assert!(narrowed > 2000 && broken > 500, "{narrowed} {broken}");
    }
}
