//! `hunt neighbours`.

use std::num::NonZeroU64;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unica_jobs::batch;
use unica_jobs::command::Command;
use unica_jobs::job::write_line;
use unica_jobs::run::{Context, Destination, Exit, Output, ProgressBar, Sources};
use unica_model::Refusal;
use unica_model::puzzle::{Clock, Grid, Puzzle, Stop};
use unica_model::symmetry::Fingerprint;
use unica_model::words::{counted, grouped};
use unica_solve::engine::native::suits_vectors;

use super::Step;
use crate::hunt::cells::{Cells, binomial, filled};
use crate::hunt::request::{Halt, Known, Seeds, TimeLimit, admit, class_of, conclude};
use crate::hunt::tester::Tester;

/// These take a day or two. A trial off the vectors is a hundred times as slow.
const MOST_TRIALS: f64 = 1e12;
const MOST_SLOW_TRIALS: f64 = 1e10;
/// With one given on, a base has few trials, and so many bases together fill a batch.
const BASES_TOGETHER: usize = 64;

pub const COMMAND: Command = Command::new::<Options>(
    "neighbours",
    "List the unique puzzles that P givens off and Q on can make: {-p+q}",
    "\
A given that is off may come on again, so {-2+2} includes {-1+1}. No puzzle is printed twice, and none of the input.

Examples:
  unica hunt neighbours puzzle.txt --off 2 --on 1
  unica hunt neighbours seeds.txt --rounds 5 --minimal --distinct --known all.txt",
    run,
)
.or("neighbors");

unica_jobs::options! {
    struct Options {
        /// The givens to take off
        #[option(value = "P", default = 1)]
        off: usize,
        /// The givens to put on
        #[option(value = "Q", default = 1)]
        on: usize,
        /// Go on from what was printed, for so many rounds in all
        #[option(value = "N", default = 1)]
        rounds: NonZeroU64,
        /// Keep only puzzles that need each of their givens
        minimal: bool,
        /// Keep one of each equivalence class, and none of the input's
        distinct: bool,
        known: Known,
        /// Put givens only in the cells that have them
        same_pattern: bool,
        time: TimeLimit,
        destination: Destination,
        sources: Sources,
    }
}

struct Hunt<'a> {
    context: &'a Context,
    options: &'a Options,
    clock: Clock,
    known: FxHashSet<Fingerprint>,
}

impl Hunt<'_> {
    fn step(&self, seed: &Puzzle) -> Step {
        let within = if self.options.same_pattern { filled(seed.givens()) } else { Cells::MAX };
        Step { off: self.options.off, on: self.options.on, within }
    }

    /// Gives what makes a puzzle a repeat of another.
    fn identity(&self, puzzle: &Puzzle) -> Fingerprint {
        if self.options.distinct { class_of(puzzle) } else { Fingerprint::of(puzzle) }
    }

    fn admit(&self, seeds: &[Puzzle]) -> Result<(), Refusal> {
        let size = |seed: &Puzzle| self.step(seed).size(seed.givens(), &Tester::new(seed, &self.clock));
        let most = if seeds.iter().all(suits_vectors) { MOST_TRIALS } else { MOST_SLOW_TRIALS };
        admit(seeds.iter().map(size).sum(), most, "grids to try", &self.clock, self.context)
    }

    /// Lists the wanted puzzles that these bases of a seed give.
    fn search(&self, seed: &Puzzle, bases: Vec<Grid>) -> Result<Vec<(Fingerprint, Puzzle)>, Stop> {
        let tester = Tester::new(seed, &self.clock);
        let mut found = self.step(seed).completions(bases.into_iter(), &tester)?;
        found.sort_unstable();
        found.dedup();
        if self.options.minimal {
            let mut redundant = tester.redundant(&found)?.into_iter();
            found.retain(|_| redundant.next() == Some(0));
        }
        let puzzles = found.into_iter().map(|grid| seed.with_givens(grid));
        let is_new = |puzzle: &Puzzle| self.known.is_empty() || !self.known.contains(&class_of(puzzle));
        Ok(puzzles.filter(is_new).map(|puzzle| (self.identity(&puzzle), puzzle)).collect())
    }

    /// Writes the neighbours that are not `seen`, and gives them if another round follows.
    fn round(
        &self,
        number: u64,
        seeds: &[Puzzle],
        seen: &mut FxHashSet<Fingerprint>,
        output: &mut Output,
    ) -> Result<Vec<Puzzle>, Halt> {
        let Options { off, on, rounds, .. } = *self.options;
        let together = if on <= 1 { BASES_TOGETHER } else { 1 };
        let mut tasks = seeds.iter().flat_map(|seed| {
            let mut bases = self.step(seed).bases(seed.givens());
            std::iter::from_fn(move || Some(bases.by_ref().take(together).collect_vec()))
                .take_while(|some| !some.is_empty())
                .map(move |some| (seed, some))
        });
        let total: f64 = seeds.iter().map(|seed| binomial(seed.givens().filled(), off)).sum();
        let (bar, before, mut done, mut next) =
            (ProgressBar::new(&*self.context.console), seen.len(), 0, Vec::new());
        let work = |(seed, bases): (&Puzzle, Vec<Grid>)| (bases.len() as u64, self.search(seed, bases));
        let write = |(bases, found): (u64, Result<Vec<_>, Stop>)| {
            let mut lines = Vec::new();
            for (identity, puzzle) in found.map_err(Halt::Stopped)? {
                if seen.insert(identity) {
                    write_line(&puzzle, &mut lines);
                    next.extend((number < rounds.get()).then_some(puzzle));
                }
            }
            done += bases;
            let message = format!("round {number}, {} found", grouped((seen.len() - before) as u64));
            bar.set(done, Some(total as u64), message);
            output.write(&lines).map_err(Halt::Refused)
        };
        batch::stream(self.context.threads, |_| tasks.next(), work, write)?;
        Ok(next)
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let options: Options = context.options()?;
    options.destination.require_text()?;
    let Seeds { puzzles: mut seeds, mut sources, exit } = Seeds::read(&options.sources, context)?;
    let most_givens = seeds.iter().map(|seed| seed.givens().filled()).max().unwrap_or(0);
    if options.off > most_givens {
        let cause = format!("no puzzle of the input has more than {}", counted(most_givens as u64, "given"));
        return Err(Refusal::bad_value("off", options.off, cause));
    }
    let known = options.known.read(&mut sources, context)?;
    let hunt = Hunt { context, options: &options, clock: options.time.start(context), known };
    hunt.admit(&seeds)?;

    let mut output = options.destination.open(&sources, context)?;
    let mut seen = FxHashSet::from_iter(seeds.iter().map(|seed| hunt.identity(seed)));
    let (given, mut stop) = (seen.len(), None);
    for number in 1..=options.rounds.get() {
        let next = hunt.round(number, &std::mem::take(&mut seeds), &mut seen, &mut output);
        stop = Halt::into_stop(next.map(|next| seeds = next))?;
        if seeds.is_empty() {
            break;
        } else if let Err(refusal) = hunt.admit(&seeds) {
            output.finish()?;
            context.console.error(&format!("round {} is not started: {refusal}", number + 1));
            return Ok(exit.max(Exit::Unmet));
        }
    }
    output.finish()?;
    Ok(exit.max(conclude((seen.len() - given) as u64, "puzzle", stop, context)))
}
