//! Why a puzzle is not unique and how to mend it, or which givens a unique one can spare.
//!
//! The verdict is that of a default `check`. The hundreds of questions about neighbouring puzzles
//! go to the native engine, and SAT confirms each edit that is suggested. With a core it is the
//! other way round.

mod additions;
pub mod apply;
pub mod job;
mod mends;
mod oracle;
mod possible;
mod present;
mod repairs;
mod rules;
mod slips;

use std::num::NonZeroU64;

use unica_model::puzzle::{Budget, Cell, Edit, Grid, PerCell, Puzzle, Rule, Status, Values, Verdict};
use unica_solve::engine::{Engine, NATIVE, SAT};
use unica_solve::logic::refute;
use unica_solve::sat::{minimal_core, minimal_rules};

pub use self::mends::Mend;
pub(crate) use self::oracle::Incomplete;
use self::oracle::Oracle;
use self::possible::PossibleValues;
pub(crate) use self::present::describe_repair;
pub use self::rules::Removal;
pub(crate) use self::slips::Repair;
use crate::check::Checker;
use crate::count::Count;

/// The parts of a diagnosis that cost time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Core,
    Chain,
    Count,
    Possible,
    Additions,
    Repairs,
    Moves,
    Redundant,
    RedundantRules,
    MendingRules,
}

impl Aspect {
    /// The aspects are listed in the order in which they are worked out, the cheap ones first.
    pub const ALL: [Aspect; 10] = {
        use Aspect::*;
        [Chain, Count, Redundant, RedundantRules, Core, MendingRules, Possible, Repairs, Moves, Additions]
    };
}

/// A part is `None` if it was not asked for or the work was halted before it. A list that does not
/// apply to the status is empty.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub verdict: Verdict,
    /// Givens that have no solution together, and have one if any is dropped.
    pub core: Option<Grid>,
    /// Rules that leave the givens of the core no solution together, and leave one if any rule is dropped.
    pub core_rules: Option<Vec<Rule>>,
    /// The steps by which the rules refute the puzzle, in words.
    pub chain: Option<Vec<String>>,
    pub count: Option<Count>,
    /// The values that each cell holds in some solution.
    pub possible: Option<PerCell<Values>>,
    /// Givens that make the puzzle unique when all are added.
    pub additions: Option<Vec<Edit>>,
    /// Every single edit that makes the puzzle unique, the likely slips first.
    pub repairs: Option<Vec<Repair>>,
    /// Every exchange of two neighbouring cells that makes the puzzle unique.
    pub moves: Option<Vec<[Edit; 2]>>,
    /// The givens without any one of which the puzzle is still unique.
    pub redundant: Option<Vec<Cell>>,
    /// The rules without any one of which the puzzle still has its one solution.
    pub redundant_rules: Option<Vec<Removal>>,
    /// The rules without any one of which a broken puzzle has a solution.
    pub mending_rules: Option<Vec<Removal>>,
    pub halt: Option<Incomplete>,
}

impl Diagnosis {
    /// Who said what, if the engines contradict each other on the verdict or on a finding.
    pub fn dispute(&self) -> Option<&str> {
        match &self.halt {
            Some(Incomplete::Dispute(dispute)) => Some(dispute),
            _ => None,
        }
    }

    /// Whether all that was asked for was worked out.
    pub fn is_complete(&self) -> bool {
        self.verdict.status != Status::Unknown && self.halt.is_none()
    }

    /// The cells that are the same in every solution.
    pub fn forced(&self) -> Option<Grid> {
        Some(self.possible.as_ref()?.iter().map(|values| values.single()).collect())
    }
}

pub struct Diagnoser {
    checker: Checker,
    searcher: Box<dyn Engine>,
    confirmer: Box<dyn Engine>,
    /// The budget holds for the verdict, and again for all the rest.
    budget: Budget,
    count_limit: NonZeroU64,
    parts: Vec<Aspect>,
}

impl Diagnoser {
    pub fn new(parts: &[Aspect], count_limit: NonZeroU64, budget: Budget) -> Diagnoser {
        Diagnoser {
            checker: Checker::default().with_budget(budget.clone()),
            searcher: NATIVE.by_default(),
            confirmer: SAT.by_default(),
            budget,
            count_limit,
            parts: Aspect::ALL.into_iter().filter(|part| parts.contains(part)).collect(),
        }
    }

    pub fn diagnose(&self, puzzle: &Puzzle) -> Diagnosis {
        self.diagnose_in_parts(puzzle, |_, _| {})
    }

    /// Before each part, `report` gets all that has been found so far, and the part that comes next.
    pub fn diagnose_in_parts(&self, puzzle: &Puzzle, report: impl Fn(&Diagnosis, Aspect)) -> Diagnosis {
        let verdict = self.checker.reports(&[puzzle]).swap_remove(0).verdict;
        let mut diagnosis = Diagnosis {
            halt: verdict.dispute().map(|dispute| Incomplete::Dispute(dispute.to_owned())),
            verdict,
            core: None,
            core_rules: None,
            chain: None,
            count: None,
            possible: None,
            additions: None,
            repairs: None,
            moves: None,
            redundant: None,
            redundant_rules: None,
            mending_rules: None,
        };
        if diagnosis.verdict.status != Status::Unknown {
            let oracle = Oracle::new(&*self.searcher, &*self.confirmer, &self.budget);
            let mut tally = None;
            let work = |&part| {
                report(&diagnosis, part);
                self.work_out(part, puzzle, &oracle, &mut tally, &mut diagnosis)
            };
            diagnosis.halt = self.parts.iter().try_for_each(work).err();
        }
        diagnosis
    }

    /// Works out one part of the diagnosis. `tally` keeps the possible values, which several parts share.
    fn work_out(
        &self,
        part: Aspect,
        puzzle: &Puzzle,
        oracle: &Oracle,
        tally: &mut Option<PossibleValues>,
        found: &mut Diagnosis,
    ) -> Result<(), Incomplete> {
        let status = found.verdict.status;
        if status == Status::Multiple
            && matches!(part, Aspect::Possible | Aspect::Repairs | Aspect::Additions)
            && tally.is_none()
        {
            *tally = Some(PossibleValues::of(puzzle, oracle)?);
        }
        match (part, status, tally.as_ref()) {
            (Aspect::Core, Status::Inconsistent, _) => {
                let core = found.core.insert(checked_core(puzzle, oracle)?);
                found.core_rules = Some(checked_rules(&puzzle.with_givens(core.clone()), oracle)?);
            }
            (Aspect::Core, ..) => found.core_rules = Some(Vec::new()),
            (Aspect::Chain, Status::Inconsistent, _) => {
                let refutation = refute(puzzle, &oracle.clock)?;
                found.chain =
                    Some(refutation.map(|chain| chain.sentences(puzzle.shape())).unwrap_or_default());
            }
            (Aspect::Chain, ..) => found.chain = Some(Vec::new()),
            (Aspect::Count, Status::Multiple, _) => {
                found.count = Some(oracle.count(puzzle, self.count_limit))
            }
            (Aspect::Count, ..) => found.count = Some(Count::exactly(found.verdict.solutions.len() as u64)),
            (Aspect::Possible, _, Some(tally)) => found.possible = Some(tally.possible()),
            (Aspect::Possible, ..) => {
                let as_sets =
                    |solution: &Grid| solution.placements().map(|held| Values::only(held.value)).collect();
                found.possible = found.verdict.solutions.first().map(as_sets);
            }
            (Aspect::Additions, _, Some(tally)) => {
                found.additions = Some(additions::few(puzzle, tally, oracle)?)
            }
            (Aspect::Additions, ..) => found.additions = Some(Vec::new()),
            (Aspect::Repairs, Status::Unique, _) => found.repairs = Some(Vec::new()),
            (Aspect::Repairs, _, tally) => {
                found.repairs = Some(slips::ranked(puzzle, repairs::single_edits(puzzle, tally, oracle)?));
            }
            (Aspect::Moves, Status::Unique, _) => found.moves = Some(Vec::new()),
            (Aspect::Moves, ..) => found.moves = Some(repairs::moves(puzzle, oracle)?),
            (Aspect::Redundant, Status::Unique, _) => {
                found.redundant = Some(repairs::redundant(puzzle, oracle)?)
            }
            (Aspect::Redundant, ..) => found.redundant = Some(Vec::new()),
            (Aspect::RedundantRules, Status::Unique, _) => {
                found.redundant_rules = Some(rules::redundant(puzzle, &found.verdict.solutions[0], oracle)?)
            }
            (Aspect::RedundantRules, ..) => found.redundant_rules = Some(Vec::new()),
            (Aspect::MendingRules, Status::Inconsistent | Status::Contradictory, _) => {
                found.mending_rules = Some(rules::mending(puzzle, oracle)?)
            }
            (Aspect::MendingRules, ..) => found.mending_rules = Some(Vec::new()),
        }
        Ok(())
    }
}

fn checked_core(puzzle: &Puzzle, oracle: &Oracle) -> Result<Grid, Incomplete> {
    let core = puzzle.with_givens(minimal_core(puzzle, &oracle.clock)?);
    let smaller =
        core.givens().placements().map(|given| core.edited(&[Edit { cell: given.cell, content: None }]));
    oracle.confirm_minimal(&core, smaller)?;
    Ok(core.givens().clone())
}

fn checked_rules(puzzle: &Puzzle, oracle: &Oracle) -> Result<Vec<Rule>, Incomplete> {
    let rules = minimal_rules(puzzle, &oracle.clock)?;
    let without = |place: usize| puzzle.with_only([&rules[..place], &rules[place + 1..]].concat());
    oracle.confirm_minimal(&puzzle.with_only(rules.clone()), (0..rules.len()).map(without))?;
    Ok(rules)
}

#[cfg(test)]
mod tests;
