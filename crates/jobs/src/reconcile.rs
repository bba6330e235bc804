//! From the engines' answers about one puzzle to one status, or to a dispute.
//!
//! Nobody is outvoted. Each answer bounds the number of solutions, each witness is checked against
//! the rules, and any two claims that cannot both be true are a dispute.

use std::fmt;

use unica_model::puzzle::{Grid, Puzzle, Status, Stop};
use unica_model::words::{counted, listed};
use unica_solve::engine::{Answer, End, Remark};
use unica_solve::logic::{Deduction, Outcome};

pub(super) struct Opinion {
    pub engine: &'static str,
    pub answer: Answer,
}

impl Opinion {
    /// Whether what the engine deduced leaves room for `solution`.
    fn admits(&self, solution: &Grid) -> bool {
        match self.answer.remark.as_deref() {
            Some(Remark::ByTheRules(deduction)) => deduction.admits(solution),
            Some(Remark::Partial(grid)) => {
                grid.placements().all(|held| solution[held.cell] == Some(held.value))
            }
            _ => true,
        }
    }

    fn is_exhaustive(&self) -> bool {
        self.answer.end == End::Exhausted
    }
}

impl fmt::Display for Opinion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let engine = self.engine;
        match (self.answer.found, self.answer.end) {
            (0, End::Stopped(stop)) => write!(f, "{engine} {stop}"),
            (1, End::Stopped(stop)) => write!(f, "{engine} found a solution and then {stop}"),
            (0, _) => write!(f, "{engine} found no solution"),
            (1, End::Exhausted) => write!(f, "{engine} found exactly one solution"),
            (1, _) => write!(f, "{engine} found a solution and looked no further"),
            _ => write!(f, "{engine} found several solutions"),
        }?;
        match self.answer.remark.as_deref() {
            Some(Remark::Partial(grid)) => write!(
                f,
                " at {grid} with {} missing",
                counted((grid.contents().len() - grid.filled()) as u64, "cell")
            ),
            Some(Remark::Cause(cause)) => write!(f, " ({cause})"),
            _ => Ok(()),
        }
    }
}

/// The status on which the opinions agree, or the dispute in words.
#[inline]
pub(super) fn status(puzzle: &Puzzle, opinions: &[Opinion]) -> Result<Status, String> {
    let most = opinions.iter().map(|opinion| opinion.answer.found).max().unwrap_or(0);
    if opinions.iter().any(|opinion| {
        opinion.is_exhaustive() && opinion.answer.found < most || opinion.answer.end == Stop::Faulty.into()
    }) {
        return Err(format!("the engines disagree: {}", listed(opinions)));
    }
    let is_exact = opinions.iter().any(Opinion::is_exhaustive);
    if opinions.iter().any(|opinion| !opinion.answer.witnesses.is_empty())
        && let Some(dispute) = dispute_over_witnesses(puzzle, opinions, is_exact && most == 1)
    {
        return Err(format!("the engines disagree: {dispute}"));
    }
    Ok(status_of(puzzle, most, is_exact))
}

/// The status of a puzzle that has `found` solutions, or at least that many.
#[inline]
pub fn status_of(puzzle: &Puzzle, found: u64, is_exact: bool) -> Status {
    match (found, is_exact) {
        (2.., _) => Status::Multiple,
        (1, true) => Status::Unique,
        (0, _) if puzzle.is_contradictory() => Status::Contradictory,
        (0, true) => Status::Inconsistent,
        (_, false) => Status::Unknown,
    }
}

fn dispute_over_witnesses(puzzle: &Puzzle, opinions: &[Opinion], is_unique: bool) -> Option<String> {
    let mut first: Option<(&str, &Grid)> = None;
    for Opinion { engine, answer } in opinions {
        if matches!(&answer.witnesses[..], [one, other] if one == other) {
            return Some(format!("{engine} gave the same solution twice"));
        }
        for witness in &answer.witnesses {
            let (first_engine, first_witness) = *first.get_or_insert((engine, witness));
            if !puzzle.is_solved_by(witness) {
                return Some(format!("{engine} gave {witness}, which is not a solution"));
            } else if is_unique && !std::ptr::eq(witness, first_witness) && witness != first_witness {
                return Some(format!(
                    "{first_engine} and {engine} gave different solutions, yet it is said to be unique"
                ));
            } else if let Some(other) = opinions.iter().find(|other| !other.admits(witness)) {
                return Some(format!("{} ruled out the solution {witness} that {engine} gave", other.engine));
            }
        }
    }
    None
}

/// Why the agreed status is neither unique nor multiple.
pub(super) fn reason(puzzle: &Puzzle, status: Status, opinions: &[Opinion]) -> Option<String> {
    match status {
        Status::Contradictory => Some(puzzle.describe_clashes().join("; ")),
        Status::Inconsistent => {
            let deduced = opinions.iter().find_map(|opinion| match opinion.answer.remark.as_deref()? {
                Remark::ByTheRules(Deduction { outcome: Outcome::Refuted(cause), .. }) => {
                    Some(format!("by the rules, {cause}"))
                }
                Remark::Cause(cause) if opinion.is_exhaustive() => {
                    Some(format!("by {}, {cause}", opinion.engine))
                }
                _ => None,
            });
            Some(
                deduced
                    .unwrap_or_else(|| "no givens clash, but a complete search finds no solution".to_owned()),
            )
        }
        Status::Unknown => Some(listed(opinions)).filter(|reason| !reason.is_empty()),
        _ => None,
    }
}

/// Why no engine decided. The budget comes first, since more of it might have given a verdict.
#[cold]
pub(super) fn stop(opinions: &[Opinion]) -> Option<Stop> {
    let stops = opinions.iter().filter_map(|opinion| match opinion.answer.end {
        End::Stopped(stop) => Some(stop),
        _ => None,
    });
    stops.min_by_key(|stop| !matches!(stop, Stop::TimedOut | Stop::Cancelled))
}

/// The witnesses of the first engine among those that found the most.
#[inline]
pub(super) fn take_witnesses(opinions: &mut [Opinion]) -> Vec<Grid> {
    let best = opinions.iter_mut().rev().max_by_key(|opinion| opinion.answer.witnesses.len());
    best.map(|opinion| std::mem::take(&mut opinion.answer.witnesses)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use unica_model::puzzle::Clock;
    use unica_solve::logic::deduce;

    use super::*;

    const TWO_SOLUTIONS: &str = "..343412..434321";
    const ONE: &str = "1234341221434321";
    const OTHER: &str = "2134341212434321";
    const TIMED_OUT: End = End::Stopped(Stop::TimedOut);

    fn says(engine: &'static str, witnesses: &[&str], end: End) -> Opinion {
        let witnesses: Vec<Grid> = witnesses.iter().map(|line| Grid::from_line(line).unwrap()).collect();
        Opinion { engine, answer: Answer { found: witnesses.len() as u64, end, witnesses, remark: None } }
    }

    fn judge(opinions: &[Opinion]) -> Result<Status, String> {
        status(&TWO_SOLUTIONS.parse().unwrap(), opinions)
    }

    #[test]
    fn a_spent_budget_is_the_cause_that_an_unknown_status_names() {
        let stalled = || says("a", &[], End::Stopped(Stop::Stalled));
        assert_eq!(stop(&[stalled(), says("b", &[ONE], TIMED_OUT)]), Some(Stop::TimedOut));
        assert_eq!(stop(&[stalled()]), Some(Stop::Stalled));
    }

    #[test]
    fn an_engine_that_gave_up_does_not_stand_in_the_way() {
        let mut opinions = [
            says("a", &[OTHER], TIMED_OUT),
            says("b", &[ONE, OTHER], End::Limit),
            says("c", &[OTHER, ONE], End::Limit),
        ];
        assert_eq!(judge(&opinions), Ok(Status::Multiple));
        assert_eq!(judge(&opinions[..1]), Ok(Status::Unknown));
        assert_eq!(take_witnesses(&mut opinions)[0].to_string(), ONE);
    }

    #[test]
    fn every_kind_of_conflict_is_a_dispute() {
        let cases = [
            (
                vec![says("a", &[ONE], End::Exhausted), says("b", &[ONE, OTHER], End::Limit)],
                "a found exactly one solution and b found several",
            ),
            (vec![says("a", &[], End::Exhausted), says("b", &[ONE], TIMED_OUT)], "a found no solution"),
            (
                vec![says("a", &[ONE], End::Exhausted), says("b", &[OTHER], End::Exhausted)],
                "different solutions",
            ),
            (vec![says("a", &[ONE, ONE], End::Limit)], "the same solution twice"),
            (vec![says("a", &["1234341212434321"], End::Exhausted)], "not a solution"),
        ];
        for (opinions, expected) in cases {
            let dispute = judge(&opinions).unwrap_err();
            assert!(dispute.contains(expected), "{dispute}");
        }
    }

    #[test]
    fn a_deduction_that_excludes_a_solution_is_a_dispute() {
        let mut unsound = says("rules", &[], End::Stopped(Stop::Stalled));
        let deduction = deduce(&"1...............".parse().unwrap(), &Clock::default()).unwrap();
        unsound.answer.remark = Some(Box::new(Remark::ByTheRules(deduction)));
        let dispute = judge(&[says("a", &[ONE, OTHER], End::Limit), unsound]).unwrap_err();
        assert!(dispute.contains(&format!("rules ruled out the solution {OTHER}")), "{dispute}");
    }
}
