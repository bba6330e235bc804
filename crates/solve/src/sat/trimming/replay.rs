//! Goes through a DRAT proof with watched literals, and notes which clauses each lemma follows from.
//!
//! Invariant: between two lemmas the trail is propagated, and each literal on it has a unit clause among the steps.
//! So a hint never has to repeat how such a literal was derived.

use rustc_hash::FxHashMap;
use unica_model::puzzle::Clock;
use varisat::{CnfFormula, Lit};

use super::{Step, TrimError};

/// The hints of all lemmas then take 400 MB.
const MOST_HINTS: usize = 100_000_000;
const CLAUSES_BETWEEN_LOOKS_AT_THE_CLOCK: usize = 1 << 12;

/// Gives the formula's clauses and the lemmas up to the empty clause.
pub(super) fn replay(formula: &CnfFormula, drat: &str, clock: &Clock) -> Result<Vec<Step>, TrimError> {
    let variables = formula.var_count();
    let mut replay = Replay {
        steps: Vec::from_iter(
            formula.iter().map(|clause| Step { literals: sorted(clause), hints: Vec::new() }),
        ),
        is_deleted: vec![false; formula.len()],
        watches: vec![Vec::new(); 2 * variables],
        is_true: vec![false; 2 * variables],
        reasons: vec![None; variables],
        is_seen: vec![false; variables],
        trail: Vec::new(),
        settled: 0,
    };
    for place in 0..formula.len() {
        if place % CLAUSES_BETWEEN_LOOKS_AT_THE_CLOCK == 0 {
            clock.check()?;
        }
        if replay.refutes_with(place) {
            return Ok(replay.steps);
        }
    }
    let (mut places, mut hint_count) = (FxHashMap::default(), 0);
    for (number, line) in (1..).zip(drat.lines()) {
        clock.check()?;
        let line = line.trim_start();
        if line.is_empty() || line.starts_with('c') {
            continue;
        }
        let clause = parse(line.trim_start_matches('d'), variables).ok_or(TrimError::Unsound(number))?;
        if line.starts_with('d') {
            if let Some(place) = places.remove(&clause) {
                replay.is_deleted[place] = true;
            }
            continue;
        }
        let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology || clause.iter().any(|&literal| replay.holds(literal)) {
            continue;
        }
        let literals = Vec::from_iter(clause.iter().copied().filter(|&literal| !replay.holds(!literal)));
        let hints = replay.derive(&literals).ok_or(TrimError::Unsound(number))?;
        hint_count += hints.len();
        if hint_count > MOST_HINTS {
            return Err(TrimError::TooLarge);
        }
        let place = replay.push(literals, hints);
        places.insert(clause, place);
        if replay.refutes_with(place) {
            return Ok(replay.steps);
        }
    }
    Err(TrimError::Unsound(drat.lines().count() + 1))
}

fn sorted(clause: &[Lit]) -> Vec<Lit> {
    let mut literals = clause.to_vec();
    literals.sort_unstable();
    literals.dedup();
    literals
}

fn parse(line: &str, variables: usize) -> Option<Vec<Lit>> {
    let literal = |word: &str| {
        let number: isize = word.parse().ok()?;
        (1..=variables).contains(&number.unsigned_abs()).then(|| Lit::from_dimacs(number))
    };
    let words = line.split_ascii_whitespace().take_while(|&word| word != "0");
    Some(sorted(&words.map(literal).collect::<Option<Vec<Lit>>>()?))
}

struct Replay {
    steps: Vec<Step>,
    is_deleted: Vec<bool>,
    /// For each literal, the steps that have it among their first two.
    watches: Vec<Vec<u32>>,
    is_true: Vec<bool>,
    /// For each variable on the trail, the step that forced it, unless it is only supposed.
    reasons: Vec<Option<u32>>,
    is_seen: Vec<bool>,
    trail: Vec<Lit>,
    /// So many literals of the trail have a unit clause as their reason.
    settled: usize,
}

impl Replay {
    fn holds(&self, literal: Lit) -> bool {
        self.is_true[literal.code()]
    }

    fn push(&mut self, literals: Vec<Lit>, hints: Vec<u32>) -> usize {
        self.steps.push(Step { literals, hints });
        self.is_deleted.push(false);
        self.steps.len() - 1
    }

    fn assign(&mut self, literal: Lit, reason: Option<u32>) {
        self.is_true[literal.code()] = true;
        self.reasons[literal.index()] = reason;
        self.trail.push(literal);
    }

    /// Brings the step at `place` into force. If that is a conflict, it adds the empty clause and returns true.
    fn refutes_with(&mut self, place: usize) -> bool {
        let (literals, is_true) = (&mut self.steps[place].literals, &self.is_true);
        if literals.iter().any(|literal| is_true[literal.code()]) {
            return false;
        }
        literals.sort_by_key(|&literal| is_true[(!literal).code()]);
        let conflict = match literals[..literals.partition_point(|&literal| !is_true[(!literal).code()])] {
            [] => Some(place as u32),
            [unit] => {
                self.assign(unit, Some(place as u32));
                self.propagate()
            }
            [first, second, ..] => {
                self.watches[first.code()].push(place as u32);
                self.watches[second.code()].push(place as u32);
                None
            }
        };
        match conflict {
            Some(conflict) => {
                let hints = self.explain(conflict);
                self.push(Vec::new(), hints);
            }
            None => self.settle(),
        }
        conflict.is_some()
    }

    /// Gives each new literal of the trail its unit clause.
    fn settle(&mut self) {
        while let Some(&literal) = self.trail.get(self.settled) {
            self.settled += 1;
            let Some(reason) = self.reasons[literal.index()] else { continue };
            let others = self.steps[reason as usize].literals.iter().filter(|&&other| other != literal);
            let hints =
                Vec::from_iter(others.filter_map(|other| self.reasons[other.index()]).chain([reason]));
            if hints.len() > 1 {
                self.reasons[literal.index()] = Some(self.push(vec![literal], hints) as u32);
            }
        }
    }

    /// Gives the hints of a lemma whose literals are all open, if it follows.
    fn derive(&mut self, lemma: &[Lit]) -> Option<Vec<u32>> {
        for &literal in lemma {
            self.assign(!literal, None);
        }
        let hints = self.propagate().map(|conflict| self.explain(conflict));
        for literal in self.trail.drain(self.settled..) {
            self.is_true[literal.code()] = false;
        }
        hints
    }

    /// Lists the reasons that lead to `conflict`, each after those that it rests on, and then the conflict.
    fn explain(&mut self, conflict: u32) -> Vec<u32> {
        let (mut hints, mut seen, mut stack) = (Vec::new(), Vec::new(), vec![(conflict, 0)]);
        while let Some((step, next)) = stack.pop() {
            let Some(literal) = self.steps[step as usize].literals.get(next) else {
                hints.push(step);
                continue;
            };
            stack.push((step, next + 1));
            if !std::mem::replace(&mut self.is_seen[literal.index()], true) {
                seen.push(literal.index());
                stack.extend(self.reasons[literal.index()].map(|reason| (reason, 0)));
            }
        }
        for variable in seen {
            self.is_seen[variable] = false;
        }
        hints
    }

    /// Propagates the literals that are not settled. Returns the step that is false, if one becomes so.
    fn propagate(&mut self) -> Option<u32> {
        let (mut head, mut conflict) = (self.settled, None);
        while conflict.is_none() && head < self.trail.len() {
            let falsified = !self.trail[head];
            head += 1;
            let mut watching = std::mem::take(&mut self.watches[falsified.code()]);
            watching.retain(|&step| conflict.is_some() || self.visit(step, falsified, &mut conflict));
            self.watches[falsified.code()] = watching;
        }
        conflict
    }

    /// Looks at a step one of whose watched literals has become false. Returns whether that is still watched.
    fn visit(&mut self, step: u32, falsified: Lit, conflict: &mut Option<u32>) -> bool {
        if self.is_deleted[step as usize] {
            return false;
        }
        let (literals, is_true) = (&mut self.steps[step as usize].literals, &self.is_true);
        let own = usize::from(literals[1] == falsified);
        let other = literals[1 - own];
        if is_true[other.code()] {
            return true;
        } else if let Some(free) = literals[2..].iter().position(|&literal| !is_true[(!literal).code()]) {
            literals.swap(own, 2 + free);
            self.watches[literals[own].code()].push(step);
            return false;
        } else if is_true[(!other).code()] {
            *conflict = Some(step);
        } else {
            self.assign(other, Some(step));
        }
        true
    }
}
