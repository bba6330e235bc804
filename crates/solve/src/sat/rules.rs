//! Clauses for the constraints beyond houses. They rely on each cell holding exactly one value.
//!
//! A cage has a variable for "the value k is in it", and one for each set of values that it may hold. A sum or an
//! automaton has one for each node of its [`Diagram`], and a disjunction one for each branch.

use itertools::Itertools;
use unica_model::puzzle::{Cell, Constraint, Equation, Puzzle, Relation, Value, Values};
use varisat::{ExtendFormula, Lit};

use super::diagram::{Diagram, Node, layers};
use super::implied::Implied;
use super::sets::sets_of;
use super::{Meaning, Variables};

/// No cage of a grid up to 16x16 has more sets of values than this.
const MOST_SETS: usize = 600;
/// The diagram of a sum tells values that are taken apart only if it then has at most so many nodes.
const MOST_NODES_THAT_REMEMBER: usize = 300;
/// All sets of so many values can be gone through.
const MOST_VALUES_OF_SUBSETS: usize = 16;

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

pub(super) struct RuleEncoder<'a, F> {
    puzzle: &'a Puzzle,
    variables: &'a mut Variables,
    pub formula: &'a mut F,
    /// If there is a switch, the clauses hold only while it is true.
    pub switch: Option<Lit>,
    /// The number of branches so far.
    branches: usize,
    literals: Vec<Lit>,
}

impl<'a, F: ExtendFormula> RuleEncoder<'a, F> {
    pub fn new(puzzle: &'a Puzzle, variables: &'a mut Variables, formula: &'a mut F) -> RuleEncoder<'a, F> {
        RuleEncoder { puzzle, variables, formula, switch: None, branches: 0, literals: Vec::new() }
    }

    pub fn encode(&mut self, constraint: &Constraint) {
        let values = self.puzzle.shape().values();
        match constraint {
            Constraint::Limit { cell, values: allowed } => self.limit(*cell, *allowed),
            Constraint::Pair { cells, relation } => self.pair(*cells, relation),
            Constraint::House { cells, .. } => {
                self.distinct(cells);
                values.iter().for_each(|value| self.clause(self.places(cells, value)));
            }
            // This is the pigeonhole problem, which a SAT solver would take ages to refute.
            _ if constraint.is_distinct() && constraint.cells().len() > values.len() => self.clause([]),
            Constraint::Distinct { cells, sum } => {
                self.distinct(cells);
                sum.iter().for_each(|&sum| self.cage(cells, sum));
            }
            Constraint::Sets { cells, sets } => {
                self.distinct(cells);
                self.one_of_sets(cells, sets);
            }
            Constraint::Linear { .. } => constraint.equation().into_iter().for_each(|own| self.add_up(own)),
            Constraint::Counts { cells, allowed } => self.counts(cells, allowed),
            Constraint::Automaton { cells, automaton } => {
                let step = |place, state, value| automaton.step(place, state, value);
                let layers =
                    layers(values.len(), &self.offered(cells), 0, usize::MAX, step).unwrap_or_default();
                self.diagram(Diagram { cells: cells.clone(), runs: Vec::new(), layers });
            }
            Constraint::AnyOf { branches, .. } => self.any_of(branches),
        }
    }

    pub fn encode_implied(&mut self, Implied { equation, summands }: Implied) {
        self.variables.meanings.push(Meaning::Implied(summands));
        let (shape, cells) = (self.puzzle.shape(), equation.terms.iter().map(|term| term.0).collect_vec());
        let is_cage = equation.terms.iter().all(|term| term.1 == 1)
            && cells.iter().array_combinations().all(|[a, b]| shape.peers(*a).contains(b));
        match u32::try_from(equation.total) {
            _ if cells.is_empty() => self.clause([]),
            Ok(sum) if is_cage => self.cage(&cells, sum),
            _ => self.add_up(equation),
        }
    }

    /// Lists the values that each cell is not known to lack.
    fn offered(&self, cells: &[Cell]) -> Vec<Values> {
        let may_hold = |cell: Cell, value: Value| !matches!(self.holds(cell, value), Claim::Settled(false));
        cells
            .iter()
            .map(|&cell| self.puzzle.shape().values().iter().filter(|&own| may_hold(cell, own)).collect())
            .collect()
    }

    fn holds(&self, cell: Cell, value: Value) -> Claim {
        let literal = self.variables.literal(cell.holding(value));
        literal.map_or(Claim::Settled(self.puzzle.givens()[cell] == Some(value)), Claim::Open)
    }

    fn places(&self, cells: &[Cell], value: Value) -> Vec<Claim> {
        cells.iter().map(|&cell| self.holds(cell, value)).collect()
    }

    fn clause(&mut self, claims: impl IntoIterator<Item = Claim>) {
        self.literals.clear();
        self.literals.extend(self.switch.map(|switch| !switch));
        for claim in claims {
            match claim {
                Claim::Settled(true) => return,
                Claim::Settled(false) => {}
                Claim::Open(literal) => self.literals.push(literal),
            }
        }
        self.formula.add_clause(&self.literals);
    }

    fn limit(&mut self, cell: Cell, allowed: Values) {
        (self.puzzle.shape().values() - allowed)
            .iter()
            .for_each(|value| self.clause([!self.holds(cell, value)]));
    }

    fn any_of(&mut self, branches: &[Vec<Constraint>]) {
        let (numbers, outer) = (self.branches..self.branches + branches.len(), self.switch);
        self.branches = numbers.end;
        self.variables.meanings.extend(numbers.map(Meaning::Branch));
        let switches = self.formula.new_lit_iter(branches.len()).collect_vec();
        self.clause(switches.iter().copied().map(Claim::Open));
        for (branch, switch) in branches.iter().zip(switches) {
            self.switch = Some(switch);
            branch.iter().for_each(|constraint| self.encode(constraint));
        }
        self.switch = outer;
    }

    /// Gives a claim that is true just when any of `inputs` is or, without `is_any`, when all are. It does not
    /// depend on the switch.
    fn gate(&mut self, inputs: Vec<Claim>, is_any: bool) -> Claim {
        if inputs.iter().any(|&input| matches!(input, Claim::Settled(truth) if truth == is_any)) {
            return Claim::Settled(is_any);
        }
        let open =
            inputs.iter().filter_map(|&input| if let Claim::Open(own) = input { Some(own) } else { None });
        let open = open.collect_vec();
        if open.is_empty() {
            return Claim::Settled(!is_any);
        }
        let (output, signed) =
            (self.formula.new_lit(), |literal: Lit| if is_any { literal } else { !literal });
        open.iter().for_each(|&input| self.formula.add_clause(&[!signed(input), signed(output)]));
        self.formula.add_clause(&open.iter().copied().map(signed).chain([!signed(output)]).collect_vec());
        self.variables.meanings.push(if is_any { Meaning::Any(open) } else { Meaning::All(open) });
        Claim::Open(output)
    }

    /// Each value lists its few enemies in the other cell, or else its few partners.
    fn pair(&mut self, cells: [Cell; 2], relation: &Relation) {
        let (values, offered) = (self.puzzle.shape().values(), self.offered(&cells));
        let differ = self.puzzle.shape().peers(cells[0]).binary_search(&cells[1]).is_ok();
        for side in [0, 1] {
            for value in offered[side].iter() {
                let (own, other) = (self.holds(cells[side], value), cells[1 - side]);
                let partners = relation.partners(side, Values::only(value));
                let enemies =
                    offered[1 - side] - partners - if differ { Values::only(value) } else { Values::NONE };
                if !enemies.is_empty() && 2 * partners.len() <= values.len() {
                    self.clause(
                        partners.iter().map(|partner| self.holds(other, partner)).chain([!own]).collect_vec(),
                    );
                } else if side == 0 {
                    enemies.iter().for_each(|enemy| self.clause([!own, !self.holds(other, enemy)]));
                }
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

    /// States the sum of cells that differ.
    fn cage(&mut self, cells: &[Cell], sum: u32) {
        match sets_of(self.puzzle.shape().size(), cells.len(), sum, MOST_SETS) {
            Some(sets) => self.one_of_sets(cells, &sets),
            None => self
                .add_up(Equation { terms: cells.iter().map(|&cell| (cell, 1)).collect(), total: sum.into() }),
        }
    }

    /// Says that the values in the cells make one of the sets, of which none may contain another.
    fn one_of_sets(&mut self, cells: &[Cell], sets: &[Values]) {
        if let [cell] = *cells {
            return self.limit(cell, sets.iter().copied().collect());
        }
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

    fn counts(&mut self, cells: &[Cell], allowed: &[u128]) {
        let (shape, offered) = (self.puzzle.shape(), self.offered(cells));
        for (counted, allowed) in
            shape.values().iter().zip(allowed).filter(|own| own.1.count_ones() as usize <= cells.len())
        {
            let step = |place: usize, count: usize, value: Value| {
                let count = count + usize::from(value == counted);
                (((allowed >> count).trailing_zeros() as usize) < cells.len() - place).then_some(count)
            };
            let layers = layers(shape.size(), &offered, 0, usize::MAX, step).unwrap_or_default();
            self.diagram(Diagram { cells: cells.to_vec(), runs: Vec::new(), layers });
        }
        // If each value that is there has one count, these must take up all the cells. Resolution is slow to see that.
        if shape.size() <= MOST_VALUES_OF_SUBSETS
            && allowed.iter().all(|counts| (counts >> 1).count_ones() <= 1)
        {
            let count = |value: Value| (allowed[value.index()] & !1).trailing_zeros() as usize;
            let sets = (0..=shape.values().bits()).map(Values::from_bits);
            self.one_of_sets(
                cells,
                &sets.filter(|set| set.iter().map(count).sum::<usize>() == cells.len()).collect_vec(),
            );
        }
    }

    /// Reads the cells in runs that share houses, and lets the diagram know that those differ if it stays small.
    fn add_up(&mut self, Equation { mut terms, total }: Equation) {
        let (shape, mut runs, mut done) = (self.puzzle.shape(), Vec::new(), 0);
        terms.sort_by_key(|term| std::cmp::Reverse(term.1.abs()));
        while done < terms.len() {
            let start = done;
            for place in start..terms.len().min(start + 2 * Value::MAX) {
                if terms[start..done].iter().all(|own| {
                    own.1 == terms[place].1 && shape.peers(own.0).binary_search(&terms[place].0).is_ok()
                }) {
                    terms[done..=place].rotate_right(1);
                    done += 1;
                }
            }
            runs.push(done - start);
        }
        let cells = terms.iter().map(|term| term.0).collect_vec();
        let offered = self.offered(&cells);
        let (goes_on, reach) = (goes_on(&runs), reach(&terms, &runs, &offered));
        let build = |remembers: bool, most: usize| {
            let step = |place: usize, (rest, taken): (i64, Values), value: Value| {
                let rest = rest - terms[place].1 * i64::from(value.number());
                let later =
                    if remembers && goes_on[place] { taken | Values::only(value) } else { Values::NONE };
                (!taken.contains(value) && reach[place + 1].contains(&rest)).then_some((rest, later))
            };
            layers(shape.size(), &offered, (total, Values::NONE), most, step)
        };
        let layers =
            build(true, MOST_NODES_THAT_REMEMBER).or_else(|| build(false, usize::MAX)).unwrap_or_default();
        self.diagram(Diagram { cells, runs, layers });
    }

    /// Says that the values lead from the root to the end. The clauses work in both directions.
    fn diagram(&mut self, diagram: Diagram) {
        if diagram.layers[0].is_empty() {
            self.clause([]);
        }
        let mut before = vec![Claim::Settled(true); diagram.layers[0].len()];
        for (place, (&cell, layer)) in
            diagram.cells.iter().zip(&diagram.layers).enumerate().take_while(|own| !own.1.1.is_empty())
        {
            let after = match diagram.layers.get(place + 1) {
                Some(later) => self.formula.new_lit_iter(later.len()).map(Claim::Open).collect(),
                None => vec![Claim::Settled(true)],
            };
            let edges = |(from, node): (usize, &Node)| {
                let targets = self.puzzle.shape().values().iter().zip(node.clone());
                targets.filter_map(move |(value, to)| Some((from, value, (to as usize).checked_sub(1)?)))
            };
            let mut edges = layer.iter().enumerate().flat_map(edges).collect_vec();
            self.edges(cell, &before, &edges, &after);
            edges.iter_mut().for_each(|edge| *edge = (edge.2, edge.1, edge.0));
            edges.sort_unstable();
            self.edges(cell, &after, &edges, &before);
            before = after;
        }
        self.variables.meanings.push(Meaning::Diagram(diagram));
    }

    /// Says what each node and each value needs on the other side of the cell. `edges` are sorted.
    fn edges(&mut self, cell: Cell, own: &[Claim], edges: &[(usize, Value, usize)], other: &[Claim]) {
        let (offered, mut targets) = (self.offered(&[cell])[0], Vec::new());
        let mut needs_one = |encoder: &mut Self,
                             unless: &[Claim],
                             edges: &mut dyn Iterator<Item = &(usize, Value, usize)>,
                             all: usize| {
            targets.clear();
            targets.extend(edges.map(|edge| edge.2));
            targets.sort_unstable();
            targets.dedup();
            if targets.len() < all {
                encoder.clause(unless.iter().copied().chain(targets.iter().map(|&to| other[to])));
            }
            targets.len()
        };
        for leaving in edges.chunk_by(|a, b| a.0 == b.0) {
            let (node, values) = (own[leaving[0].0], leaving.iter().map(|edge| edge.1).collect::<Values>());
            let reached = needs_one(self, &[!node], &mut leaving.iter(), usize::MAX);
            if values != offered {
                self.clause(values.iter().map(|value| self.holds(cell, value)).chain([!node]).collect_vec());
            }
            for alike in leaving.chunk_by(|a, b| a.1 == b.1) {
                needs_one(self, &[!node, !self.holds(cell, alike[0].1)], &mut alike.iter(), reached);
            }
        }
        for value in offered.iter().filter(|_| own.len() > 1 || other.len() == 1) {
            needs_one(
                self,
                &[!self.holds(cell, value)],
                &mut edges.iter().filter(|edge| edge.1 == value),
                other.len(),
            );
        }
    }
}

/// Says for each cell whether its run goes on after it.
fn goes_on(runs: &[usize]) -> Vec<bool> {
    runs.iter().flat_map(|&length| (1..=length).map(move |count| count < length)).collect()
}

/// Gives for each place the sums that the terms from there on can make, if the cells of a run differ.
fn reach(terms: &[(Cell, i64)], runs: &[usize], offered: &[Values]) -> Vec<std::ops::RangeInclusive<i64>> {
    let (mut reach, mut end) = (vec![0..=0; terms.len() + 1], terms.len());
    for &length in runs.iter().rev() {
        for place in end - length..end {
            let numbers = |values: Values| values.iter().map(|value| i64::from(value.number())).collect_vec();
            let (own, all) = (
                offered[place..end].iter().map(|&own| numbers(own)),
                numbers(offered[place..end].iter().copied().collect()),
            );
            let least = own
                .clone()
                .filter_map(|own| own.first().copied())
                .sum::<i64>()
                .max(all.iter().take(end - place).sum());
            let most = own
                .filter_map(|own| own.last().copied())
                .sum::<i64>()
                .min(all.iter().rev().take(end - place).sum());
            let (by, later) = (terms[place].1, reach[end].clone());
            let (low, high) = if by > 0 { (least, most) } else { (most, least) };
            reach[place] = later.start() + by * low..=later.end() + by * high;
        }
        end -= length;
    }
    reach
}
