//! Clauses for the constraints beyond houses. They rely on each cell holding exactly one value.
//!
//! A cage has a variable for "the value k is in it", and one for each set of values that has its
//! sum. An arrow, or a cage with too many sets, has one for each total of its first few cells.

use std::collections::BTreeMap;

use itertools::Itertools;
use unica_model::puzzle::{Cell, Constraint, Puzzle, Relation, Value, Values};
use varisat::{ExtendFormula, Lit};

use super::Variables;
use super::sets::sets_of;
use super::variables::Meaning;

/// No cage of a grid up to 16x16 has more sets of values than this.
const MOST_SETS: usize = 600;

/// A literal, unless the givens or the arithmetic have settled the matter.
#[derive(Clone, Copy)]
enum Claim {
    Settled(bool),
    Open(Lit),
}

impl std::ops::Not for Claim {
    type Output = Claim;

    fn not(self) -> Claim {
        match self {
            Claim::Settled(truth) => Claim::Settled(!truth),
            Claim::Open(literal) => Claim::Open(!literal),
        }
    }
}

/// For each number that a quantity can be, the claim that it is.
type Quantity = BTreeMap<i64, Claim>;

pub(super) struct RuleEncoder<'a, F> {
    pub puzzle: &'a Puzzle,
    pub variables: &'a mut Variables,
    pub formula: &'a mut F,
    /// If there is a switch, the clauses hold only while it is true.
    pub switch: Option<Lit>,
}

impl<F: ExtendFormula> RuleEncoder<'_, F> {
    pub fn encode(&mut self, constraint: &Constraint) {
        let values = self.puzzle.shape().values();
        match constraint {
            Constraint::Limit { cell, values: allowed } => {
                (values - *allowed).iter().for_each(|value| self.clause([!self.holds(*cell, value)]))
            }
            Constraint::Pair { cells, relation } => self.pair(*cells, relation),
            Constraint::House { cells, .. } => {
                self.distinct(cells);
                values.iter().for_each(|value| self.clause(self.places(cells, value)));
            }
            // This is the pigeonhole problem, which a SAT solver would take ages to refute.
            Constraint::Distinct { cells, .. } if cells.len() > values.len() => self.clause([]),
            Constraint::Distinct { cells, sum: None } => self.distinct(cells),
            Constraint::Distinct { cells, sum: Some(sum) } => {
                self.distinct(cells);
                match sets_of(values.len(), cells.len(), *sum, MOST_SETS) {
                    Some(sets) => self.one_of_sets(cells, &sets),
                    None => self.add_up(cells, Quantity::from([((*sum).into(), Claim::Settled(true))])),
                }
            }
            Constraint::Addition { cells } => self.add_up(&cells[1..], self.content(cells[0])),
        }
    }

    fn holds(&self, cell: Cell, value: Value) -> Claim {
        let literal = self.variables.literal(cell.holding(value));
        literal.map_or(Claim::Settled(self.puzzle.givens()[cell] == Some(value)), Claim::Open)
    }

    fn places(&self, cells: &[Cell], value: Value) -> Vec<Claim> {
        cells.iter().map(|&cell| self.holds(cell, value)).collect()
    }

    fn content(&self, cell: Cell) -> Quantity {
        self.puzzle
            .shape()
            .values()
            .iter()
            .map(|value| (value.number().into(), self.holds(cell, value)))
            .collect()
    }

    fn clause(&mut self, claims: impl IntoIterator<Item = Claim>) {
        let mut literals = Vec::from_iter(self.switch.map(|switch| !switch));
        for claim in claims {
            match claim {
                Claim::Settled(true) => return,
                Claim::Settled(false) => {}
                Claim::Open(literal) => literals.push(literal),
            }
        }
        self.formula.add_clause(&literals);
    }

    fn define(&mut self, meaning: Meaning) -> Claim {
        self.variables.meanings.push(meaning);
        Claim::Open(self.formula.new_lit())
    }

    /// Defines a new variable that is true just when any of `inputs` is or, without `is_any`, when all are.
    fn gate(&mut self, inputs: Vec<Claim>, is_any: bool) -> Claim {
        let open = inputs
            .iter()
            .filter_map(|&input| if let Claim::Open(literal) = input { Some(literal) } else { None });
        let output =
            self.define(if is_any { Meaning::Any(open.collect()) } else { Meaning::All(open.collect()) });
        let signed = |claim: Claim| if is_any { claim } else { !claim };
        inputs.iter().for_each(|&input| self.clause([!signed(input), signed(output)]));
        self.clause(inputs.into_iter().map(signed).chain([!signed(output)]));
        output
    }

    /// Each value lists its few enemies in the other cell, or else its few partners.
    fn pair(&mut self, cells: [Cell; 2], relation: &Relation) {
        let values = self.puzzle.shape().values();
        for (side, value) in itertools::iproduct!([0, 1], values.iter()) {
            let (own, other) = (self.holds(cells[side], value), cells[1 - side]);
            let partners = relation.partners(side, Values::only(value));
            if 2 * partners.len() <= values.len() {
                self.clause(
                    partners.iter().map(|partner| self.holds(other, partner)).chain([!own]).collect_vec(),
                );
            } else if side == 0 {
                (values - partners).iter().for_each(|enemy| self.clause([!own, !self.holds(other, enemy)]));
            }
        }
    }

    fn distinct(&mut self, cells: &[Cell]) {
        let shape = self.puzzle.shape();
        for [&a, &b] in cells.iter().array_combinations().filter(|&[a, b]| !shape.peers(*a).contains(b)) {
            shape
                .values()
                .iter()
                .for_each(|value| self.clause([!self.holds(a, value), !self.holds(b, value)]));
        }
    }

    fn one_of_sets(&mut self, cells: &[Cell], sets: &[Values]) {
        let values = self.puzzle.shape().values();
        let present: Vec<Claim> =
            values.iter().map(|value| self.gate(self.places(cells, value), true)).collect();
        let members = |set: Values| set.iter().map(|value| present[value.index()]).collect();
        let chosen: Vec<(Values, Claim)> =
            sets.iter().map(|&set| (set, self.gate(members(set), false))).collect();
        self.clause(chosen.iter().map(|&(_, claim)| claim));
        for (value, &is_present) in values.iter().zip(&present) {
            let those = |with: bool| {
                chosen.iter().filter(move |(set, _)| set.contains(value) == with).map(|&(_, claim)| claim)
            };
            self.clause(those(true).chain([!is_present]));
            self.clause(those(false).chain([is_present]));
            those(false).for_each(|without| self.clause([!without, !is_present]));
        }
    }

    fn add_up(&mut self, cells: &[Cell], total: Quantity) {
        let size = self.puzzle.shape().size() as i64;
        let (least, most) = total.keys().copied().minmax().into_option().unwrap_or_default();
        let mut before = Quantity::from([(0, Claim::Settled(true))]);
        for (count, &cell) in (1..).zip(cells) {
            let left = (cells.len() - count) as i64;
            let reachable = (count as i64).max(least - left * size)..=(count as i64 * size).min(most - left);
            let sum_so_far = |sum: i64| {
                (sum, self.define(Meaning::Sum { cells: cells[..count].to_vec(), total: sum as u32 }))
            };
            let after = if left == 0 { total.clone() } else { reachable.map(sum_so_far).collect() };
            let term = self.content(cell);
            self.step(&before, &term, &after, |before, term| before + term);
            self.step(&term, &after, &before, |term, after| after - term);
            self.step(&after, &term, &before, |after, term| after - term);
            before = after;
        }
    }

    /// `third` follows from the other two, and each number of `first` needs one of each to go with it.
    fn step(&mut self, first: &Quantity, second: &Quantity, third: &Quantity, result: fn(i64, i64) -> i64) {
        for (&a, &is_a) in first {
            let (mut seconds, mut thirds) = (vec![!is_a], vec![!is_a]);
            for (&b, &is_b) in second {
                if let Some(&is_c) = third.get(&result(a, b)) {
                    self.clause([!is_a, !is_b, is_c]);
                    seconds.push(is_b);
                    thirds.push(is_c);
                } else if second.len() <= Value::MAX {
                    self.clause([!is_a, !is_b]);
                }
            }
            self.clause(seconds);
            self.clause(thirds);
        }
    }
}
