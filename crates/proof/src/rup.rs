//! Reverse unit propagation: a clause follows if assuming it false leads to a conflict.
//!
//! Invariant: every stored clause and every literal on the trail follows from the formula. So
//! forgetting a clause is always safe, and a literal stays true when its reason is forgotten.
//!
//! A clause is watched by its first two literals, and is looked at only when one of them becomes
//! false. Between checks the trail is fully propagated.

use std::collections::HashMap;

use super::{Literal, slot};

/// What a stored clause costs beyond its literals, in literals.
const OVERHEAD: usize = 32;

pub(super) struct Database {
    /// A forgotten clause is empty.
    clauses: Vec<Vec<Literal>>,
    /// For each clause in sorted form: its place, and how many times it has been added.
    index: HashMap<Vec<Literal>, (usize, u64)>,
    free_places: Vec<usize>,
    /// For each literal, the clauses that it watches.
    watches: Vec<Vec<usize>>,
    is_true: Vec<bool>,
    trail: Vec<Literal>,
    is_refuted: bool,
    /// The memory that the stored clauses take, in literals.
    pub size: usize,
}

/// Gives back the memory of a watch list that once was far longer, which no count of clauses would show.
fn trim(watched: &mut Vec<usize>) {
    if watched.capacity() > 4 * watched.len() + 256 {
        watched.shrink_to(2 * watched.len());
    }
}

/// Clauses are passed in sorted, without a repeated literal, and within the number of variables.
impl Database {
    pub fn new(variables: Literal) -> Database {
        Database {
            clauses: Vec::new(),
            index: HashMap::new(),
            free_places: Vec::new(),
            watches: vec![Vec::new(); slot(-variables) + 1],
            is_true: vec![false; slot(-variables) + 1],
            trail: Vec::new(),
            is_refuted: false,
            size: 0,
        }
    }

    pub fn implies(&mut self, clause: &[Literal]) -> bool {
        let settled = self.trail.len();
        let has_conflict = self.is_refuted
            || !clause.iter().all(|&literal| self.assign(-literal))
            || !self.propagate(settled);
        for literal in self.trail.drain(settled..) {
            self.is_true[slot(literal)] = false;
        }
        has_conflict
    }

    pub fn add(&mut self, clause: &[Literal]) {
        if self.is_refuted || clause.iter().any(|&literal| self.is_true[slot(literal)]) {
            return;
        }
        let open: Vec<Literal> =
            clause.iter().copied().filter(|&literal| !self.is_true[slot(-literal)]).collect();
        match open[..] {
            [] => self.is_refuted = true,
            [unit] => self.is_refuted = !(self.assign(unit) && self.propagate(self.trail.len() - 1)),
            _ => self.store(clause, open),
        }
    }

    fn store(&mut self, clause: &[Literal], open: Vec<Literal>) {
        if let Some((_, copies)) = self.index.get_mut(clause) {
            *copies += 1;
            return;
        }
        let place = self.free_places.pop().unwrap_or_else(|| {
            self.clauses.push(Vec::new());
            self.clauses.len() - 1
        });
        open[..2].iter().for_each(|&watcher| self.watches[slot(watcher)].push(place));
        self.clauses[place] = open;
        self.index.insert(clause.to_vec(), (place, 1));
        self.size += 2 * clause.len() + OVERHEAD;
    }

    pub fn forget(&mut self, clause: &[Literal]) {
        let Some((place, copies)) = self.index.get_mut(clause) else { return };
        *copies -= 1;
        if let (place, 0) = (*place, *copies) {
            for &watcher in &std::mem::take(&mut self.clauses[place])[..2] {
                self.watches[slot(watcher)].retain(|&watched| watched != place);
                trim(&mut self.watches[slot(watcher)]);
            }
            self.free_places.push(place);
            self.index.remove(clause);
            self.size -= 2 * clause.len() + OVERHEAD;
        }
    }

    /// Makes `literal` true, unless it is false already. Returns whether it is now true.
    fn assign(&mut self, literal: Literal) -> bool {
        if !self.is_true[slot(literal)] && !self.is_true[slot(-literal)] {
            self.is_true[slot(literal)] = true;
            self.trail.push(literal);
        }
        self.is_true[slot(literal)]
    }

    /// Propagates the literals of the trail from `next` on. Returns false at a conflict.
    fn propagate(&mut self, mut next: usize) -> bool {
        let mut is_consistent = true;
        while is_consistent && next < self.trail.len() {
            let falsified = -self.trail[next];
            next += 1;
            let mut watched = std::mem::take(&mut self.watches[slot(falsified)]);
            watched.retain(|&place| {
                let clause = &mut self.clauses[place];
                if clause[0] == falsified {
                    clause.swap(0, 1);
                }
                let other = clause[0];
                if self.is_true[slot(other)] {
                    return true;
                }
                let successor = (2..clause.len()).find(|&at| !self.is_true[slot(-clause[at])]);
                if let Some(at) = successor {
                    clause.swap(1, at);
                    self.watches[slot(clause[1])].push(place);
                } else {
                    is_consistent &= self.assign(other);
                }
                successor.is_none()
            });
            trim(&mut watched);
            self.watches[slot(falsified)] = watched;
        }
        is_consistent
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Unit propagation by looking at every clause until nothing changes.
    fn plainly_implies(formula: &[Vec<Literal>], clause: &[Literal]) -> bool {
        let mut false_ones = clause.to_vec();
        loop {
            let open = |clause: &Vec<Literal>| -> Vec<Literal> {
                clause.iter().copied().filter(|literal| !false_ones.contains(literal)).collect()
            };
            if false_ones.iter().any(|literal| false_ones.contains(&-literal))
                || formula.iter().any(|clause| open(clause).is_empty())
            {
                return true;
            }
            match formula.iter().map(open).find(|open| open.len() == 1 && !false_ones.contains(&-open[0])) {
                Some(unit) => false_ones.push(-unit[0]),
                None => return false,
            }
        }
    }

    #[test]
    fn it_agrees_with_plain_propagation_as_clauses_come_and_go() {
        let rng = &mut unica_model::testing::seeded(1);
        let mut verdicts = [0; 2];
        for _ in 0..400 {
            let (mut database, mut formula) = (Database::new(8), Vec::new());
            for _ in 0..60 {
                let mut clause: Vec<Literal> = (0..rng.random_range(2..5))
                    .map(|_| rng.random_range(1..=8) * if rng.random() { 1 } else { -1 })
                    .collect();
                clause.sort_unstable();
                clause.dedup();
                let follows = plainly_implies(&formula, &clause);
                assert_eq!(database.implies(&clause), follows, "{formula:?} {clause:?}");
                verdicts[usize::from(follows)] += 1;
                if rng.random_bool(0.6) {
                    database.add(&clause);
                    formula.push(clause);
                } else if !formula.is_empty() && database.trail.is_empty() && !database.is_refuted {
                    database.forget(&formula.swap_remove(rng.random_range(0..formula.len())));
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 5000), "{verdicts:?}");
    }
}
