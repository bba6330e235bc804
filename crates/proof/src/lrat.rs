//! Lemmas with hints, as in LRAT: with the lemma supposed false, each hint names a clause that has one literal left,
//! until one has none. Nothing is searched for.
//!
//! Invariant: every stored clause follows from the formula.

use std::collections::HashMap;

use super::{Literal, slot};

/// What a stored clause costs beyond its literals, in literals.
const OVERHEAD: usize = 16;

pub(super) struct Database {
    clauses: HashMap<u64, Box<[Literal]>>,
    /// Between lemmas, no literal is false.
    is_false: Vec<bool>,
    /// The number of the latest clause. Numbers rise, so none is used twice.
    pub last: u64,
    /// The memory that the stored clauses take, in literals.
    pub size: usize,
}

/// Clauses are passed in without a repeated literal, and within the number of variables.
impl Database {
    pub fn new(variables: Literal) -> Database {
        Database { clauses: HashMap::new(), is_false: vec![false; slot(-variables) + 1], last: 0, size: 0 }
    }

    pub fn insert(&mut self, number: u64, clause: &[Literal]) {
        self.clauses.insert(number, clause.into());
        (self.last, self.size) = (number, self.size + clause.len() + OVERHEAD);
    }

    pub fn forget(&mut self, numbers: &[u64]) {
        for clause in numbers.iter().filter_map(|number| self.clauses.remove(number)) {
            self.size -= clause.len() + OVERHEAD;
        }
    }

    pub fn derive(&mut self, lemma: &[Literal], hints: &[u64]) -> Result<(), String> {
        let mut falsified = lemma.to_vec();
        for &literal in lemma {
            self.is_false[slot(literal)] = true;
        }
        let outcome = self.follow(hints, &mut falsified);
        for literal in falsified {
            self.is_false[slot(literal)] = false;
        }
        outcome
    }

    fn follow(&mut self, hints: &[u64], falsified: &mut Vec<Literal>) -> Result<(), String> {
        for hint in hints {
            let clause = self.clauses.get(hint).ok_or_else(|| format!("there is no clause {hint}"))?;
            let mut left = clause.iter().filter(|&&literal| !self.is_false[slot(literal)]);
            match (left.next(), left.next()) {
                (None, _) => return Ok(()),
                (Some(&unit), None) if !self.is_false[slot(-unit)] => {
                    self.is_false[slot(-unit)] = true;
                    falsified.push(-unit);
                }
                _ => return Err(format!("clause {hint} is not unit")),
            }
        }
        Err("its hints end before a conflict".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hint_must_be_there_and_unit_and_the_last_a_conflict() {
        let mut database = Database::new(3);
        for (number, clause) in (1..).zip([&[1, 2, 3][..], &[1, -2], &[-3]]) {
            database.insert(number, clause);
        }
        for (hints, cause) in [
            (&[1, 2, 3][..], "clause 1 is not unit"),
            (&[3, 3], "clause 3 is not unit"),
            (&[3, 1], "its hints end before a conflict"),
            (&[4], "there is no clause 4"),
        ] {
            assert_eq!(database.derive(&[1], hints).unwrap_err(), cause);
        }
        assert!(database.derive(&[1], &[3, 1, 2]).is_ok() && database.derive(&[], &[3, 1, 2]).is_err());
        database.forget(&[2]);
        assert!(database.derive(&[1], &[3, 1, 2]).is_err());
    }
}
