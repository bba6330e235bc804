//! What the hunts are asked with: their puzzles, the puzzles that are known already, and their time.

use std::ffi::OsString;
use std::time::Duration;

use rustc_hash::FxHashSet;
use unica_jobs::check::Checker;
use unica_jobs::options::Arity;
use unica_jobs::run::{Context, Exit, Input, Source, Sources};
use unica_model::Refusal;
use unica_model::puzzle::{Budget, Clock, Grid, Puzzle, Status, Stop};
use unica_model::symmetry::Fingerprint;
use unica_model::words::{counted, grouped, listed};

use super::cells::require_small;

/// Records that are passed over get a warning each, up to this many.
const MOST_WARNINGS: u64 = 10;

unica_jobs::options! {
    pub struct TimeLimit {
        /// Stop after this long, and keep what was found
        #[option(value = "SECONDS")]
        time_limit: Option<Duration>,
    }
}

impl TimeLimit {
    /// A hunt is one piece of work, so `--timeout` means the same.
    pub fn given(&self, context: &Context) -> Option<Duration> {
        self.time_limit.into_iter().chain(context.common.timeout).min()
    }

    pub fn start(&self, context: &Context) -> Clock {
        self.given(context).map(|limit| Budget::default().with_timeout(limit).start()).unwrap_or_default()
    }
}

/// Refuses a search of over `most` steps that has no time limit, and tells the size of any that will be felt.
pub fn admit(size: f64, most: f64, steps: &str, clock: &Clock, context: &Context) -> Result<(), Refusal> {
    let words = format!("the search has about {size:.0e} {steps}");
    if size > most && !clock.can_run_out() {
        let advice = "ask for less, or give --time-limit to search a part";
        return Err(Refusal::Unsupported(format!("{words}, and the limit is {most:.0e}; {advice}")));
    } else if size > most / 1e4 {
        context.console.remark(&words);
    }
    Ok(())
}

/// Why a search that writes as it goes ends early.
pub enum Halt {
    Stopped(Stop),
    Refused(Refusal),
}

impl Halt {
    /// A search that was stopped still has its output, and one that was refused has not.
    pub fn into_stop(ended: Result<(), Halt>) -> Result<Option<Stop>, Refusal> {
        match ended {
            Ok(()) => Ok(None),
            Err(Halt::Stopped(stop)) => Ok(Some(stop)),
            Err(Halt::Refused(refusal)) => Err(refusal),
        }
    }
}

/// Says whether a list is whole, since an empty one is a proof only then.
pub fn conclude(found: u64, noun: &str, stop: Option<Stop>, context: &Context) -> Exit {
    let found = counted(found, noun);
    let Some(stop) = stop else {
        context.console.remark(&format!("{found}; the search was complete"));
        return Exit::Done;
    };
    context.console.error(&format!("{found} so far; the search {stop}, and was not complete"));
    Exit::Unmet
}

/// The unique puzzles of an input.
#[derive(Default)]
pub struct Seeds {
    pub puzzles: Vec<Puzzle>,
    pub sources: Vec<Source>,
    /// It tells whether a record was unreadable.
    pub exit: Exit,
}

impl Seeds {
    pub fn read(sources: &Sources, context: &Context) -> Result<Seeds, Refusal> {
        let input = sources.open(context)?;
        let mut seeds = Seeds { puzzles: Vec::new(), sources: input.sources().to_vec(), exit: Exit::Done };
        let checker = Checker::native();
        let mut passed_over = 0;
        for record in input.into_records() {
            let record = record?;
            let cause = match &record.puzzle {
                Err(cause) => {
                    context.console.error(&record.locate(cause));
                    seeds.exit = Exit::BadInput;
                    continue;
                }
                Ok(puzzle) => {
                    require_small(puzzle.shape())
                        .map_err(|cause| Refusal::Unsupported(record.locate(&cause.to_string())))?;
                    match checker.check(puzzle).status {
                        Status::Unique => {
                            seeds.puzzles.push(puzzle.clone());
                            continue;
                        }
                        status => why_not_unique(status),
                    }
                }
            };
            passed_over += 1;
            if passed_over <= MOST_WARNINGS {
                context.console.warn(&record.locate(&format!("it {cause}, and is passed over")));
            }
        }
        if passed_over > MOST_WARNINGS {
            context.console.warn(&format!("{} more are not unique", grouped(passed_over - MOST_WARNINGS)));
        }
        if seeds.puzzles.is_empty() {
            let names = listed(seeds.sources.iter().map(Source::name));
            return Err(Refusal::Unreadable(format!("there is no unique puzzle in {names} to start from")));
        }
        Ok(seeds)
    }
}

fn why_not_unique(status: Status) -> &'static str {
    if status == Status::Multiple { "has several solutions" } else { "has no solution" }
}

/// A full grid, which may be given as a puzzle that has it for its solution.
pub struct FullGrid {
    pub board: Puzzle,
    pub solution: Grid,
    pub sources: Vec<Source>,
}

impl FullGrid {
    pub fn read(sources: &Sources, context: &Context) -> Result<FullGrid, Refusal> {
        let mut input = sources.open(context)?;
        let (record, board) = input.require_one("this hunt takes one grid")?;
        require_small(board.shape())?;
        if !board.is_plain() {
            let cause = "unavoidable sets are for grids whose only rules are houses";
            return Err(Refusal::Unsupported(record.locate(cause)));
        }
        let mut verdict = Checker::default().check(&board);
        if let Some(dispute) = verdict.dispute() {
            return Err(Refusal::Disputed(dispute.to_owned()));
        } else if verdict.status != Status::Unique {
            let cause =
                format!("it {}; give a full grid, or a unique puzzle", why_not_unique(verdict.status));
            return Err(Refusal::Unreadable(record.locate(&cause)));
        }
        Ok(FullGrid { board, solution: verdict.solutions.swap_remove(0), sources: input.sources().to_vec() })
    }
}

unica_jobs::options! {
    pub struct Known {
        /// Leave out the puzzles of this file, and their equivalents
        #[option(arity = Arity::Repeated, value = "FILE")]
        known: Vec<OsString>,
    }
}

impl Known {
    /// Gives the classes of the known puzzles, and adds their files to `sources`. A record that cannot be read is
    /// refused, since its puzzle could pass for new.
    pub fn read(
        &self,
        sources: &mut Vec<Source>,
        context: &Context,
    ) -> Result<FxHashSet<Fingerprint>, Refusal> {
        let mut classes = FxHashSet::default();
        if self.known.is_empty() {
            return Ok(classes);
        }
        let input = Input::open(&self.known, context.common.reading(), context)?;
        sources.extend_from_slice(input.sources());
        for record in input.into_records() {
            let record = record?;
            let puzzle = record.puzzle.as_ref().map_err(|cause| Refusal::Unreadable(record.locate(cause)))?;
            classes.insert(class_of(puzzle));
        }
        if classes.is_empty() {
            return Err(Refusal::Unreadable("--known holds no puzzle".to_owned()));
        }
        Ok(classes)
    }
}

/// A puzzle with more than givens and boxes is in a class of its own.
pub fn class_of(puzzle: &Puzzle) -> Fingerprint {
    Fingerprint::of_class(puzzle).unwrap_or_else(|| Fingerprint::of(puzzle))
}
