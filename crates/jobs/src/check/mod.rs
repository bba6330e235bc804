//! The main job: a verdict on each puzzle from several engines that check each other.

pub(crate) mod drawing;
pub mod job;

use unica_model::puzzle::{Budget, Effort, Grid, Puzzle, Status, Stop, Undecided, Verdict};
use unica_model::words::listed;
use unica_solve::engine::{
    Answer, DEFAULT_ENGINES, Engine, Goal, Listing, NATIVE, Remark, Settings, Witnesses,
};
use unica_solve::logic::Deduction;

use crate::engines::{UnknownEngine, build, engine_named};
use crate::job::ShortWay;
use crate::reconcile::{self, Opinion};

/// Decides puzzles with several engines, each working alone, and compares their answers.
///
/// The default uses SAT, native search and the rules.
///
/// ```
/// use unica::{Checker, Status};
///
/// let verdict = Checker::default().check(&"1.3...1.21.....1".parse()?);
/// assert_eq!(verdict.status, Status::Multiple);
/// assert_ne!(verdict.solutions[0], verdict.solutions[1]);
/// # Ok::<(), unica::ParseError>(())
/// ```
pub struct Checker {
    engines: Vec<(&'static str, Box<dyn Engine>)>,
    budget: Budget,
    wants: Wants,
}

/// The parts of a verdict that cost time and are not always needed.
#[derive(Clone, Copy, Debug)]
pub struct Wants {
    pub solutions: bool,
    pub reason: bool,
}

/// A verdict, and how the engines came to it.
#[derive(Debug)]
pub struct Report {
    pub verdict: Verdict,
    /// If there are several engines, a bit is set for each that cannot take the puzzle.
    left_out: u32,
    /// The remark of the rules, or else of the first engine that has one.
    remark: Option<Box<Remark>>,
}

impl Report {
    pub fn deduction(&self) -> Option<&Deduction> {
        self.remark.as_ref()?.deduction()
    }

    /// The grid as far as deduction got.
    pub fn partial(&self) -> Option<&Grid> {
        self.remark.as_ref().and_then(|remark| remark.partial())
    }
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::of(DEFAULT_ENGINES.map(|listing| (listing.name, listing.by_default())).into())
    }
}

impl Checker {
    /// Makes a checker with the native engine alone, for jobs that need a verdict only to go on.
    #[doc(hidden)]
    pub fn native() -> Checker {
        Checker::of(vec![(NATIVE.name, NATIVE.by_default())])
    }

    #[doc(hidden)]
    pub fn new(engines: &[Listing], settings: &Settings) -> Result<Checker, UnknownEngine> {
        let built = engines.iter().map(|&listing| Ok((listing.name, build(listing, settings)?)));
        built.collect::<Result<_, _>>().map(Checker::of)
    }

    pub(crate) fn of(engines: Vec<(&'static str, Box<dyn Engine>)>) -> Checker {
        Checker { engines, budget: Budget::default(), wants: Wants { solutions: true, reason: true } }
    }

    /// A checker with these engines, such as `sat` and `dlx`. Solutions come from the first that decides.
    pub fn with_engines(names: &[&str]) -> Result<Checker, UnknownEngine> {
        let engines: Result<Vec<_>, _> = names.iter().map(|name| engine_named(name)).collect();
        Checker::new(&engines?, &Settings::default())
    }

    /// Limits each engine's work on each puzzle; past the limit the status is unknown.
    pub fn with_budget(self, budget: Budget) -> Checker {
        Checker { budget, ..self }
    }

    /// A sentence that names the engines which had no part in `report`, if it has a verdict without them.
    #[inline]
    #[doc(hidden)]
    pub fn absentees(&self, report: &Report) -> Option<String> {
        (report.left_out != 0 && report.verdict.status != Status::Unknown)
            .then(|| self.name_absentees(report.left_out))
    }

    #[cold]
    fn name_absentees(&self, left_out: u32) -> String {
        let absent = (0..u32::BITS).zip(&self.engines).filter(|(bit, _)| left_out >> bit & 1 == 1);
        let names = listed(absent.map(|(_, (name, _))| name));
        format!("{names} {}, so the verdict is that of the rest", Stop::Unsupported)
    }

    #[doc(hidden)]
    pub fn wanting(self, wants: Wants) -> Checker {
        Checker { wants, ..self }
    }

    /// The verdict on one puzzle.
    pub fn check(&self, puzzle: &Puzzle) -> Verdict {
        self.reports(&[puzzle]).swap_remove(0).verdict
    }

    /// The verdict on each puzzle, in order. For the native engine, thousands together are five times as fast as
    /// checking them one by one.
    pub fn check_all<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Vec<Verdict> {
        let puzzles: Vec<&Puzzle> = puzzles.into_iter().collect();
        self.reports(&puzzles).into_iter().map(|report| report.verdict).collect()
    }

    fn goal(&self) -> Goal {
        // Engines are compared by their solutions too.
        let witnesses = match self.engines.len() {
            _ if self.wants.solutions => Witnesses::First,
            1 => Witnesses::None,
            _ => Witnesses::Any,
        };
        Goal { limit: 2, witnesses }
    }

    /// There is a short way if the native engine is the only one.
    #[inline]
    pub(crate) fn short_way(&self) -> Option<ShortWay<impl Fn(&Puzzle, Answer) -> Report>> {
        let [(name, engine)] = &self.engines[..] else { return None };
        let conclude = |puzzle: &Puzzle, answer| self.report(puzzle, &mut [Opinion { engine: name, answer }]);
        Some(ShortWay {
            simd: engine.vector_path()?,
            goal: self.goal(),
            budget: self.budget.clone(),
            conclude,
        })
    }

    #[doc(hidden)]
    pub fn reports(&self, puzzles: &[&Puzzle]) -> Vec<Report> {
        let goal = self.goal();
        let mut answers: Vec<_> = (self.engines.iter())
            .map(|(name, engine)| match puzzles {
                [only] => (
                    *name,
                    vec![engine.decide(only, goal, &mut Effort::within(self.budget.start()))].into_iter(),
                ),
                _ => (*name, engine.answer(puzzles, goal, &self.budget).into_iter()),
            })
            .collect();
        let mut opinions = Vec::new();
        let report = |puzzle: &&Puzzle| {
            opinions.clear();
            opinions.extend(
                answers
                    .iter_mut()
                    .filter_map(|(engine, answers)| Some(Opinion { engine, answer: answers.next()? })),
            );
            self.report(puzzle, &mut opinions)
        };
        puzzles.iter().map(report).collect()
    }

    #[inline(always)]
    fn report(&self, puzzle: &Puzzle, opinions: &mut [Opinion]) -> Report {
        let conclusion = reconcile::status(puzzle, opinions);
        let is_left_out = |opinion: &Opinion| u32::from(opinion.answer.end == Stop::Unsupported.into());
        let left_out = match &*opinions {
            [_] => 0,
            several => several.iter().rev().fold(0, |bits, opinion| bits << 1 | is_left_out(opinion)),
        };
        let verdict = match conclusion {
            Err(dispute) => {
                Verdict::new(Status::Unknown, Vec::new(), Some(dispute), Some(Undecided::Disputed))
            }
            Ok(status) => {
                let reason =
                    if self.wants.reason { reconcile::reason(puzzle, status, opinions) } else { None };
                let stop = if status == Status::Unknown { reconcile::stop(opinions) } else { None };
                Verdict::new(
                    status,
                    reconcile::take_witnesses(opinions),
                    reason,
                    stop.map(Undecided::Stopped),
                )
            }
        };
        let remarks = opinions.iter_mut().rev().filter_map(|opinion| opinion.answer.remark.take());
        Report {
            verdict,
            left_out,
            remark: remarks.max_by_key(|remark| (remark.deduction().is_some(), remark.partial().is_some())),
        }
    }
}
