//! Cuts a DRAT refutation down to the lemmas that the empty clause rests on, and gives each its hints, as in LRAT
//! (Cruz-Filipe and others, "Efficient Certified RAT Verification").

mod replay;

use std::io::{self, Write};

use unica_model::puzzle::{Clock, Stop};
use varisat::{CnfFormula, ExtendFormula, Lit};

/// A proof with fewer lemmas fits any checker whole, and is shorter without deletions.
const FEWEST_LEMMAS_FOR_DELETIONS: usize = 1 << 12;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TrimError {
    #[error("trimming {0}")]
    Stopped(#[from] Stop),
    #[error("line {0} of the proof does not follow by unit propagation")]
    Unsound(usize),
    #[error("the proof has too many steps to be trimmed")]
    TooLarge,
}

/// A clause of the formula, or a lemma.
struct Step {
    literals: Vec<Lit>,
    /// The places of the steps that become unit, in turn, once the lemma is supposed false. The last is a conflict.
    hints: Vec<u32>,
}

pub struct Trimmed {
    /// The formula's clauses come first, and the empty clause last.
    steps: Vec<Step>,
    clauses: usize,
    variables: usize,
    /// For each step that is needed, the place of the last that needs it.
    last_use: Vec<Option<u32>>,
}

impl Trimmed {
    /// `drat` is text, and its lemmas must follow by unit propagation.
    pub fn new(formula: &CnfFormula, drat: &[u8], clock: &Clock) -> Result<Trimmed, TrimError> {
        let steps = replay::replay(formula, &String::from_utf8_lossy(drat), clock)?;
        let mut last_use = vec![None; steps.len()];
        last_use[steps.len() - 1] = Some(u32::MAX);
        for (place, step) in steps.iter().enumerate().rev() {
            if last_use[place].is_some() {
                for &hint in &step.hints {
                    last_use[hint as usize].get_or_insert(place as u32);
                }
            }
        }
        Ok(Trimmed { steps, clauses: formula.len(), variables: formula.var_count(), last_use })
    }

    /// The clauses of the formula that the proof needs.
    pub fn core(&self) -> CnfFormula {
        let mut core = CnfFormula::new();
        core.set_var_count(self.variables);
        for place in (0..self.clauses).filter(|&place| self.last_use[place].is_some()) {
            core.add_clause(&self.steps[place].literals);
        }
        core
    }

    /// Writes text LRAT for the whole formula.
    pub fn write_lrat(&self, target: &mut impl Write) -> io::Result<()> {
        let mut numbers = Vec::from_iter(1..=self.steps.len());
        for (number, (place, spent)) in (self.clauses + 1..).zip(self.lemmas()) {
            numbers[place] = number;
            write!(target, "{number} ")?;
            write_list(target, self.literals(place), " ")?;
            write_list(target, self.steps[place].hints.iter().map(|&hint| numbers[hint as usize]), "\n")?;
            if !spent.is_empty() {
                write!(target, "{number} d ")?;
                write_list(target, spent.into_iter().map(|place| numbers[place]), "\n")?;
            }
        }
        Ok(())
    }

    /// Writes text DRAT, which holds for the whole formula and for its core.
    pub fn write_drat(&self, target: &mut impl Write) -> io::Result<()> {
        for (place, spent) in self.lemmas() {
            write_list(target, self.literals(place), "\n")?;
            // Checkers differ on what the deletion of a unit clause means.
            for place in spent.into_iter().filter(|&place| self.steps[place].literals.len() > 1) {
                write!(target, "d ")?;
                write_list(target, self.literals(place), "\n")?;
            }
        }
        Ok(())
    }

    /// Lists the place of each lemma that is needed, with those of the lemmas to delete after it.
    fn lemmas(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        let needed = (self.clauses..self.steps.len()).filter(|&place| self.last_use[place].is_some());
        let deletes = needed.clone().count() >= FEWEST_LEMMAS_FOR_DELETIONS;
        needed.map(move |place| {
            let hints = self.steps[place].hints.iter().map(|&hint| hint as usize);
            let is_spent = |&hint: &usize| hint >= self.clauses && self.last_use[hint] == Some(place as u32);
            let has_more = deletes && place + 1 < self.steps.len();
            (place, if has_more { hints.filter(is_spent).collect() } else { Vec::new() })
        })
    }

    fn literals(&self, place: usize) -> impl Iterator<Item = isize> {
        self.steps[place].literals.iter().map(|literal| literal.to_dimacs())
    }
}

fn write_list(
    target: &mut impl Write,
    numbers: impl Iterator<Item: std::fmt::Display>,
    end: &str,
) -> io::Result<()> {
    for number in numbers {
        write!(target, "{number} ")?;
    }
    write!(target, "0{end}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn formula() -> CnfFormula {
        let clauses: [&[isize]; 6] = [&[1, 2, 3], &[1, -2], &[-1, 2], &[-1, -2], &[4, 1], &[-3]];
        clauses.map(|clause| Vec::from_iter(clause.iter().map(|&own| Lit::from_dimacs(own)))).into()
    }

    #[test]
    fn only_the_lemmas_and_clauses_that_are_needed_stay() {
        let trimmed = Trimmed::new(&formula(), b"4 2 0\nd 4 2 0\n1 3 0\n0\n", &Clock::default()).unwrap();
        let (mut lrat, mut drat) = (Vec::new(), Vec::new());
        trimmed.write_lrat(&mut lrat).and_then(|()| trimmed.write_drat(&mut drat)).unwrap();
        assert_eq!(String::from_utf8(lrat).unwrap(), "7 1 0 6 1 2 0\n8 0 7 3 4 0\n");
        assert_eq!((&drat[..], trimmed.core().len()), (&b"1 0\n0\n"[..], 5));
    }

    #[test]
    fn a_proof_that_does_not_hold_is_refused() {
        for (drat, line) in [("4 2 0\n0\n", 2), ("9 0\n", 1), ("4 2 0\n", 2)] {
            assert_eq!(
                Trimmed::new(&formula(), drat.as_bytes(), &Clock::default()).err(),
                Some(TrimError::Unsound(line))
            );
        }
    }
}
