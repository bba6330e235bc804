//! How hard a puzzle is, in a word and on the scales that the field uses. Only a unique puzzle has a rating.

mod difficulty;
mod explainer;
pub mod job;

use std::borrow::Cow;
use std::fmt;

use unica_model::puzzle::{Budget, Clock, Grid, Puzzle, Status, Stop, Verdict};
use unica_model::symmetry::Canonical;
use unica_solve::logic::berthier::{Backdoors, Rating, backdoors, braid_rating, trial_depth, whip_rating};
use unica_solve::logic::ser::{self, NoStep, Path, Ser};

use crate::check::{Checker, Wants};
pub use difficulty::{Assessment, Band, Difficulty, SCALE};
pub use explainer::{Explained, Until, ser_up_to};

/// A place on a scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score<T> {
    /// The rating.
    Exactly(T),
    /// The work ended early, with all values below this one ruled out.
    AtLeast(T),
    /// No finite value is enough.
    Infinite,
}

impl<T> Score<T> {
    /// The same place with its value converted.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Score<U> {
        match self {
            Score::Exactly(value) => Score::Exactly(convert(value)),
            Score::AtLeast(value) => Score::AtLeast(convert(value)),
            Score::Infinite => Score::Infinite,
        }
    }

    /// The rating, unless it is a bound or infinite.
    pub fn exact(self) -> Option<T> {
        if let Score::Exactly(value) = self { Some(value) } else { None }
    }
}

impl<T: fmt::Display> fmt::Display for Score<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Score::Exactly(value) => value.fmt(f),
            Score::AtLeast(value) => write!(f, ">={value}"),
            Score::Infinite => f.write_str("inf"),
        }
    }
}

/// The ratings to work out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scales {
    pub difficulty: bool,
    pub ser: Option<Until>,
    pub five_types: bool,
    pub w: bool,
    pub b: bool,
    pub te_depth: bool,
    pub backdoors: bool,
    /// Whether SER and the type are those of the minlex form. The others do not depend on the form.
    pub canonical: bool,
}

/// A rating is `None` if it was not asked for, or for one of the `reasons`.
#[derive(Debug)]
pub struct Ratings {
    pub status: Status,
    pub assessment: Option<Assessment>,
    pub explained: Option<Explained>,
    /// The type runs from 1 to 5, and is 0 for a full grid.
    pub five_types: Option<usize>,
    pub w: Option<Score<usize>>,
    pub b: Option<Score<usize>>,
    pub te_depth: Option<Score<usize>>,
    pub backdoor_size: Option<Score<usize>>,
    /// The number of backdoors of that size, if it is exact.
    pub backdoors: Option<u64>,
    /// Why a rating is missing or only a bound.
    pub reasons: Vec<String>,
    /// Whether the budget ran out on the verdict or on a rating.
    pub is_stopped: bool,
}

impl Ratings {
    pub fn reason(&self) -> Option<String> {
        (!self.reasons.is_empty()).then(|| self.reasons.join("; "))
    }
}

pub struct Rater {
    checker: Checker,
    scales: Scales,
    /// The budget applies to each scale on each puzzle separately.
    budget: Budget,
}

impl Rater {
    pub fn new(scales: Scales, budget: Budget) -> Rater {
        let wants = Wants { solutions: scales.difficulty || scales.backdoors, reason: true };
        let checker = Checker::native().with_budget(budget.clone()).wanting(wants);
        Rater { checker, scales, budget }
    }

    pub fn rate_all(&self, puzzles: &[&Puzzle]) -> Vec<Ratings> {
        let verdicts = self.checker.check_all(puzzles.iter().copied());
        puzzles.iter().zip(verdicts).map(|(puzzle, verdict)| self.rate(puzzle, verdict)).collect()
    }

    fn rate(&self, puzzle: &Puzzle, Verdict { status, solutions, reason, .. }: Verdict) -> Ratings {
        let (assessment, explained, five_types, w, b, te_depth, reasons) = Default::default();
        let mut ratings = Ratings {
            status,
            assessment,
            explained,
            five_types,
            w,
            b,
            te_depth,
            backdoor_size: None,
            backdoors: None,
            reasons,
            is_stopped: status == Status::Unknown,
        };
        let reason = reason.unwrap_or_default();
        match status {
            Status::Unique => {
                if self.scales.difficulty {
                    self.in_a_word(puzzle, &solutions[0], &mut ratings);
                }
                let refusal = self.by_the_explainer(puzzle, &mut ratings).err();
                ratings.reasons.extend(refusal);
                self.by_berthier(puzzle, &mut ratings);
                if self.scales.backdoors {
                    self.by_backdoors(puzzle, &solutions[0], &mut ratings);
                }
            }
            Status::Multiple => ratings.reasons.push("it has several solutions".to_owned()),
            Status::Unknown => ratings.reasons.push(format!("it is not known to be unique: {reason}")),
            _ => ratings.reasons.push(format!("it has no solution: {reason}")),
        }
        ratings
    }

    fn in_a_word(&self, puzzle: &Puzzle, solution: &Grid, ratings: &mut Ratings) {
        let assessment = Assessment::of_unique(puzzle, solution, Difficulty::Extreme, &self.budget.start());
        if let (Some(stop), Score::AtLeast(least)) = (assessment.stop, assessment.difficulty) {
            ratings.reasons.push(format!("the search for the difficulty {stop}; it is at least {least}"));
            ratings.is_stopped = true;
        }
        ratings.assessment = Some(assessment);
    }

    /// An error says why a rating is missing or only a bound.
    fn by_the_explainer(&self, puzzle: &Puzzle, ratings: &mut Ratings) -> Result<(), String> {
        let Scales { ser, five_types, canonical, .. } = self.scales;
        if ser.is_none() && !five_types {
            return Ok(());
        } else if !ser::covers(puzzle) {
            let this = if puzzle.has_rules() {
                "one with more rules".to_owned()
            } else {
                puzzle.shape().to_string()
            };
            return Err(format!("SER and the type are for the classic 9x9 grid, not {this}"));
        }
        let puzzle = match canonical {
            true => {
                Cow::Owned(puzzle.with_givens(Canonical::of(puzzle).map_err(|cause| cause.to_string())?.form))
            }
            false => Cow::Borrowed(puzzle),
        };
        ratings.five_types = five_types.then(|| Path::of_unique(&puzzle)).flatten().map(Path::into_type);
        ratings.explained =
            ser.and_then(|until| Explained::of_unique(&puzzle, until, Ser::STUCK, &self.budget.start()));
        match ratings.explained.as_ref().and_then(|explained| explained.halt) {
            Some(NoStep::Stopped(_, stop)) => {
                ratings.is_stopped = true;
                Err(format!("SER {stop}"))
            }
            Some(NoStep::Stuck) => Err("the techniques of SER do not solve it".to_owned()),
            Some(NoStep::Above(_)) | None => Ok(()),
        }
    }

    fn by_backdoors(&self, puzzle: &Puzzle, solution: &Grid, ratings: &mut Ratings) {
        match backdoors(puzzle, solution, &self.budget.start()) {
            Backdoors::Found { size, count } => {
                (ratings.backdoor_size, ratings.backdoors) = (Some(Score::Exactly(size)), Some(count));
            }
            Backdoors::AtLeast(_, Stop::Unsupported) => {
                ratings.reasons.push("backdoors are not defined for rules beyond houses".to_owned());
            }
            Backdoors::AtLeast(size, stop) => {
                ratings.backdoor_size = Some(Score::AtLeast(size));
                ratings.is_stopped |= stop != Stop::NodeLimit;
                ratings.reasons.push(match stop {
                    Stop::NodeLimit => format!("there are too many sets of {size} cells to try as backdoors"),
                    _ => format!("the search for backdoors {stop}"),
                });
            }
        }
    }

    fn by_berthier(&self, puzzle: &Puzzle, ratings: &mut Ratings) {
        let Scales { w, b, te_depth, .. } = self.scales;
        let mut score = |name: &str, rate: fn(&Puzzle, &Clock) -> Rating, beyond| match rate(
            puzzle,
            &self.budget.start(),
        ) {
            Rating::Exact(level) => Some(Score::Exactly(level)),
            Rating::Beyond => Some(beyond),
            Rating::AtLeast(_, Stop::Unsupported) => {
                ratings.reasons.push(format!("{name} is not defined for rules beyond houses"));
                None
            }
            Rating::AtLeast(level, stop) => {
                ratings.reasons.push(format!("{name} {stop}"));
                ratings.is_stopped = true;
                Some(Score::AtLeast(level))
            }
        };
        ratings.w = w.then(|| score("W", whip_rating, Score::Infinite)).flatten();
        ratings.b = b.then(|| score("B", braid_rating, Score::Infinite)).flatten();
        ratings.te_depth = te_depth.then(|| score("the depth", trial_depth, Score::AtLeast(4))).flatten();
    }
}

#[cfg(test)]
mod tests;
