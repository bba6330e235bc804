//! Unit propagation and failed literals, on any formula.
//!
//! Most clauses of a Sudoku say that two variables are not both true, and those are kept as a list of exclusions for
//! each variable. Every other clause has a [`Counter`]. Invariant: the counters reflect just the literals of the trail
//! before `head`.
//!
//! It shares no code with the native search or the rules, so that SAT stays an opinion of its own.

use std::ops::Index;

use unica_model::puzzle::{Clock, Stop};
use varisat::{CnfFormula, Lit};

const PROBES_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 64;

/// The state of a clause. The low half counts its literals that are not false, and a true one three times, so that
/// 1 is a unit and 2 an open pair. The high half adds up the codes of those literals, and so names the unit.
#[derive(Clone, Copy)]
struct Counter(u64);

impl Counter {
    const TRUE_LITERAL: u64 = 2;

    /// The part that a literal has in a counter while it is not false.
    fn share(literal: Lit) -> u64 {
        (literal.code() as u64) << 32 | 1
    }

    fn left(self) -> u32 {
        self.0 as u32
    }

    fn unit(self) -> Lit {
        Lit::from_code((self.0 >> 32) as usize)
    }

    fn add(&mut self, amount: u64) {
        self.0 = self.0.wrapping_add(amount);
    }

    fn take(&mut self, amount: u64) {
        self.0 = self.0.wrapping_sub(amount);
    }
}

/// Many short lists in one allocation.
struct Lists<T> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Makes `count` lists of the items that `entries` gives, each with the number of its list.
    fn gather(count: usize, entries: &[(usize, T)]) -> Lists<T> {
        let mut starts = vec![0; count + 1];
        for &(list, _) in entries {
            starts[list] += 1;
        }
        for list in 0..count {
            starts[list + 1] += starts[list];
        }
        let mut items = Vec::from_iter(entries.iter().map(|&(_, item)| item));
        for &(list, item) in entries.iter().rev() {
            starts[list] -= 1;
            items[starts[list]] = item;
        }
        Lists { starts, items }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}

/// A formula, indexed for propagation.
pub(super) struct Clauses {
    variables: usize,
    /// For each literal, those that its exclusions make true.
    implied: Lists<Lit>,
    counted: Lists<Lit>,
    counters: Vec<Counter>,
    /// For each literal, the counted clauses that hold it.
    occurrences: Lists<u32>,
    /// For each literal that does nothing but shorten four clauses, those clauses. That is the usual case: a false
    /// x_i_j_k leaves its cell, its row, its column and its box.
    shortcuts: Vec<Option<[u32; 4]>>,
    units: Vec<Lit>,
    has_empty_clause: bool,
}

impl Clauses {
    pub fn new(formula: &CnfFormula) -> Clauses {
        let (mut implied, mut counted, mut occurrences) = (Vec::new(), Vec::new(), Vec::new());
        let (mut counters, mut units, mut has_empty_clause) = (Vec::new(), Vec::new(), false);
        for clause in formula.iter() {
            match *clause {
                [] => has_empty_clause = true,
                [unit] => units.push(unit),
                [a, b] if a.is_negative() && b.is_negative() => {
                    implied.extend([((!a).code(), b), ((!b).code(), a)]);
                }
                _ => {
                    counted.extend(clause.iter().map(|&literal| (counters.len(), literal)));
                    occurrences.extend(clause.iter().map(|literal| (literal.code(), counters.len() as u32)));
                    counters
                        .push(Counter(clause.iter().copied().map(Counter::share).fold(0, u64::wrapping_add)));
                }
            }
        }
        let variables = formula.var_count();
        let (implied, occurrences) =
            (Lists::gather(2 * variables, &implied), Lists::gather(2 * variables, &occurrences));
        let shortcut = |literal: Lit| {
            let does_more = !implied[literal.code()].is_empty() || !occurrences[literal.code()].is_empty();
            if does_more { None } else { occurrences[(!literal).code()].try_into().ok() }
        };
        let shortcuts = (0..2 * variables).map(Lit::from_code).map(shortcut).collect();
        let counted = Lists::gather(counters.len(), &counted);
        Clauses { variables, implied, counted, counters, occurrences, shortcuts, units, has_empty_clause }
    }
}

/// A partial assignment that is closed under unit propagation, unless the last [`Self::assume`] failed.
pub(super) struct Propagator<'a> {
    clauses: &'a Clauses,
    is_true: Vec<bool>,
    counters: Vec<Counter>,
    /// The trail is the first `length` entries. A conflict puts both signs of a variable on it.
    trail: Vec<Lit>,
    length: usize,
    head: usize,
}

impl<'a> Propagator<'a> {
    /// Propagates the formula's unit clauses and `facts`. Returns `None` at a conflict.
    pub fn new(clauses: &'a Clauses, facts: &[Lit]) -> Option<Propagator<'a>> {
        let mut propagator = Propagator {
            clauses,
            is_true: vec![false; 2 * clauses.variables],
            counters: clauses.counters.clone(),
            trail: vec![Lit::from_code(0); 2 * clauses.variables],
            length: 0,
            head: 0,
        };
        let is_consistent =
            !clauses.has_empty_clause && propagator.propagate(&clauses.units) && propagator.propagate(facts);
        is_consistent.then_some(propagator)
    }

    pub fn variables(&self) -> usize {
        self.clauses.variables
    }

    /// The number of literals that are true.
    pub fn assigned(&self) -> usize {
        self.length
    }

    /// Lists the true literals that are positive.
    pub fn positive(&self) -> impl Iterator<Item = Lit> {
        self.trail[..self.length].iter().copied().filter(|literal| literal.is_positive())
    }

    #[inline]
    pub fn is_true(&self, literal: Lit) -> bool {
        self.is_true[literal.code()]
    }

    #[inline]
    pub fn is_open(&self, literal: Lit) -> bool {
        !self.is_true(literal) && !self.is_true(!literal)
    }

    /// Makes `literal` true, with all that follows. Returns false at a conflict, which only [`Self::undo`] mends.
    pub fn assume(&mut self, literal: Lit) -> bool {
        self.propagate(&[literal])
    }

    /// Goes back to the moment at which so many literals were [`Self::assigned`].
    pub fn undo(&mut self, assigned: usize) {
        for &literal in &self.trail[assigned..self.head] {
            for &clause in &self.clauses.occurrences[literal.code()] {
                self.counters[clause as usize].take(Counter::TRUE_LITERAL);
            }
            for &clause in &self.clauses.occurrences[(!literal).code()] {
                self.counters[clause as usize].add(Counter::share(!literal));
            }
        }
        for &literal in &self.trail[assigned..self.length] {
            self.is_true[literal.code()] = false;
        }
        (self.length, self.head) = (assigned, assigned);
    }

    /// Lists the open literals of each counted clause that has just two, and is not yet satisfied.
    pub fn pairs(&self) -> impl Iterator<Item = [Lit; 2]> {
        let with_two = self.counters.iter().enumerate().filter(|(_, counter)| counter.left() == 2);
        with_two.filter_map(|(clause, _)| {
            let mut open = self.clauses.counted[clause].iter().filter(|&&literal| self.is_open(literal));
            Some([*open.next()?, *open.next()?])
        })
    }

    /// Finds an open literal in a shortest counted clause that has one.
    pub fn tightest(&self) -> Option<Lit> {
        let open = self.counters.iter().enumerate().filter_map(|(clause, counter)| {
            let literal = self.clauses.counted[clause].iter().find(|&&literal| self.is_open(literal))?;
            Some((counter.left(), *literal))
        });
        open.min_by_key(|&(left, _)| left).map(|(_, literal)| literal)
    }

    /// Asserts the negation of each of the `candidates` that leads to a conflict, until none does. Returns
    /// false if that refutes the formula.
    pub fn probe(&mut self, candidates: impl Fn(&Self) -> Vec<Lit>, clock: &Clock) -> Result<bool, Stop> {
        while self.length < self.variables() {
            // What follows from a literal that does not fail cannot fail either.
            let (before, mut is_harmless) = (self.length, vec![false; self.is_true.len()]);
            for (count, literal) in (1..).zip(candidates(self)) {
                if count % PROBES_BETWEEN_LOOKS_AT_THE_CLOCK == 0 {
                    clock.check()?;
                }
                if is_harmless[literal.code()] || !self.is_open(literal) {
                    continue;
                }
                let assigned = self.length;
                let holds = self.assume(literal);
                if holds {
                    for implied in &self.trail[assigned..self.length] {
                        is_harmless[implied.code()] = true;
                    }
                }
                self.undo(assigned);
                if !holds && !self.assume(!literal) {
                    return Ok(false);
                }
            }
            if self.length == before {
                break;
            }
        }
        Ok(true)
    }

    /// Makes the `facts` true, and propagates. Returns false at a conflict.
    fn propagate(&mut self, facts: &[Lit]) -> bool {
        let (clauses, counters, mut head) = (self.clauses, &mut self.counters[..], self.head);
        let mut trail = Trail { is_true: &mut self.is_true, literals: &mut self.trail, length: self.length };
        let mut is_consistent = facts.iter().all(|&fact| trail.assign(fact));
        while is_consistent && head < trail.length {
            let literal = trail.literals[head];
            head += 1;
            if let Some(four) = &clauses.shortcuts[literal.code()] {
                is_consistent = trail.shorten(four, !literal, counters);
                continue;
            }
            is_consistent = trail.assign_all(&clauses.implied[literal.code()]);
            for &clause in &clauses.occurrences[literal.code()] {
                counters[clause as usize].add(Counter::TRUE_LITERAL);
            }
            is_consistent &= trail.shorten(&clauses.occurrences[(!literal).code()], !literal, counters);
        }
        (self.head, self.length) = (head, trail.length);
        is_consistent
    }
}

/// The assignment while it is propagated. As a local it stays in registers. Each method returns false at a conflict.
struct Trail<'a> {
    is_true: &'a mut [bool],
    literals: &'a mut [Lit],
    length: usize,
}

impl Trail<'_> {
    #[inline(always)]
    fn assign(&mut self, literal: Lit) -> bool {
        if !std::mem::replace(&mut self.is_true[literal.code()], true) {
            self.literals[self.length] = literal;
            self.length += 1;
        }
        !self.is_true[(!literal).code()]
    }

    #[inline(always)]
    fn assign_all(&mut self, literals: &[Lit]) -> bool {
        let mut is_consistent = true;
        for some in literals.chunks(u64::BITS as usize) {
            // Most are true already, and a mask finds the others without a branch for each.
            let mut new =
                some.iter().rev().fold(0, |new, own| new << 1 | u64::from(!self.is_true[own.code()]));
            while new != 0 {
                is_consistent &= self.assign(some[new.trailing_zeros() as usize]);
                new &= new - 1;
            }
        }
        is_consistent
    }

    /// Takes a literal that has become false out of its clauses, and assigns the units that this leaves.
    #[inline(always)]
    fn shorten(&mut self, clauses: &[u32], literal: Lit, counters: &mut [Counter]) -> bool {
        let mut is_consistent = true;
        for &clause in clauses {
            let counter = &mut counters[clause as usize];
            counter.take(Counter::share(literal));
            if counter.left() == 1 {
                is_consistent &= self.assign(counter.unit());
            }
        }
        is_consistent
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::RngExt;
    use rand::seq::index::sample;
    use varisat::ExtendFormula;

    use super::*;

    /// Unit propagation by looking at every clause until nothing changes.
    fn closure(formula: &CnfFormula, mut true_ones: BTreeSet<Lit>) -> Option<BTreeSet<Lit>> {
        loop {
            let before = true_ones.len();
            for clause in formula.iter() {
                match Vec::from_iter(clause.iter().filter(|&&own| !true_ones.contains(&!own)))[..] {
                    [] => return None,
                    [&unit] => _ = true_ones.insert(unit),
                    _ => {}
                }
            }
            if true_ones.len() == before {
                return Some(true_ones);
            }
        }
    }

    fn literals() -> impl Iterator<Item = Lit> {
        (0..24).map(Lit::from_code)
    }

    fn plainly_probed(formula: &CnfFormula) -> Option<BTreeSet<Lit>> {
        let mut known = closure(formula, BTreeSet::new())?;
        let with =
            |known: &BTreeSet<Lit>, more| closure(formula, known.iter().copied().chain([more]).collect());
        while let Some(failed) = literals().find(|&own| !known.contains(&!own) && with(&known, own).is_none())
        {
            known = with(&known, !failed)?;
        }
        Some(known)
    }

    #[test]
    fn it_infers_just_what_the_definitions_do() {
        let (rng, mut outcomes) = (&mut unica_model::testing::seeded(1), BTreeSet::new());
        for _ in 0..2000 {
            let mut formula = CnfFormula::new();
            formula.set_var_count(12);
            for _ in 0..rng.random_range(10..40) {
                let length = if rng.random_bool(0.03) { 1 } else { rng.random_range(2..4) };
                let variables = sample(rng, 12, length).into_iter();
                formula.add_clause(&Vec::from_iter(variables.map(|at| Lit::from_index(at, rng.random()))));
            }
            let true_ones = |state: &Propagator| literals().filter(|&own| state.is_true(own)).collect();
            let clauses = Clauses::new(&formula);
            let state = Propagator::new(&clauses, &[]);
            assert_eq!(state.as_ref().map(true_ones), closure(&formula, BTreeSet::new()));
            let Some(mut state) = state else { continue };
            let before = state.assigned();
            let holds = state.probe(|_| literals().collect(), &Clock::default()).unwrap();
            assert_eq!(holds.then(|| true_ones(&state)), plainly_probed(&formula));
            outcomes.insert((holds, state.assigned() > before));
        }
        assert!(outcomes.len() >= 3);
    }
}
