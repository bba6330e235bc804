//! `hunt sparse` and `hunt hard`: their options, and what they start from.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rand::RngExt;
use serde_json::json;
use unica_jobs::command::Command;
use unica_jobs::generate::{self, Generator, Request, rng_at};
use unica_jobs::options::Settings;
use unica_jobs::run::shard::{Assignment, Work};
use unica_jobs::run::{Context, Exit, Source, Sources, TableOutput};
use unica_model::Refusal;
use unica_model::puzzle::{Budget, Grid, Puzzle, Spec};
use unica_model::symmetry::Fingerprint;
use unica_model::words::counted;
use unica_solve::logic::ser::{self, Ser};

use super::harvest::{Harvest, table};
use super::pool::{MOST_FINDS, Pool};
use super::run::Run;
use super::{Goal, Hunter};
use crate::hunt::cells::{require_small, set_of};
use crate::hunt::request::{Known, Seeds, TimeLimit, class_of};
use crate::hunt::tester::Tester;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const FEWEST_CLASSIC_GIVENS: usize = 17;

pub const SPARSE: Command = Command::new::<Sparse>(
    "sparse",
    "Search for puzzles with few givens",
    "\
It starts from INPUT, where `-` is standard input, or else from random puzzles. It ends when it has -n new puzzles \
with --givens, or else after --time-limit, which is 60 seconds unless that or --rounds is given. With -o FILE, it keeps \
its pool in FILE.pool, and the same command goes on from there.

Examples:
  unica hunt sparse --givens 17
  unica hunt sparse --variant diagonal --time-limit 300 -n 10 -o sparse.csv",
    run_sparse,
)
.with_shards();

pub const HARD: Command = Command::new::<Hard>(
    "hard",
    "Search for 9x9 puzzles with a high Sudoku Explainer rating",
    "\
It starts from INPUT, where `-` is standard input, or else from random puzzles. It ends when it has -n new puzzles \
with --ser, or else after --time-limit, which is 60 seconds unless that or --rounds is given. With -o FILE, it keeps \
its pool in FILE.pool, and the same command goes on from there.

Examples:
  unica hunt hard --ser 10 --time-limit 600
  unica hunt hard puzzle.txt --pattern puzzle.txt -n 10 -o hard.csv",
    run_hard,
)
.with_shards();

unica_jobs::options! {
    struct Sparse {
        /// End at this many givens, or fewer
        #[option(alias = "clues", value = "N")]
        givens: Option<usize>,
        options: Options,
    }
}

unica_jobs::options! {
    struct Hard {
        /// End at this rating, or a higher one
        #[option(value = "SER")]
        ser: Option<Ser>,
        options: Options,
    }
}

unica_jobs::options! {
    struct Options {
        /// The number of puzzles to print, the best first
        #[option(short = 'n', value = "N", default = 1)]
        count: NonZeroU64,
        time: TimeLimit,
        /// The cells that may be given: a grid or a file, with `.` or `0` for each other cell. A hard puzzle has them all
        #[option(value = "GRID")]
        pattern: Option<OsString>,
        known: Known,
        /// The same seed gives the same rounds
        #[option(default = 0)]
        seed: u64,
        /// End after so many rounds in all, which unlike a time gives the same output on any machine
        #[option(advanced, value = "N")]
        rounds: Option<u64>,
        /// Refuse to start if the output has no pool to go on from
        #[option(advanced, incidental)]
        resume: bool,
        output: TableOutput,
        sources: Sources,
    }
}

fn run_sparse(context: &Context) -> Result<Exit, Refusal> {
    let Sparse { givens, options } = context.options()?;
    hunt(Goal::Sparse, givens.map(|givens| -(givens.min(u16::MAX.into()) as i32)), &options, context)
}

fn run_hard(context: &Context) -> Result<Exit, Refusal> {
    let Hard { ser, options } = context.options()?;
    hunt(Goal::Hard, ser.map(|ser| ser.0.into()), &options, context)
}

impl Options {
    /// Gives the seed of this shard's own random numbers.
    fn stream(&self, context: &Context) -> u64 {
        rng_at(self.seed, context.shard.map_or(0, |shard| shard.number.into()), 0).random()
    }

    /// Gives the board and the pattern, as `generate` would read them.
    fn request(&self, like: Option<&Puzzle>, context: &Context) -> Result<Request, Refusal> {
        let mut settings = Settings::default().with("seed", self.stream(context));
        settings.set("pattern", self.pattern.clone());
        let like = like.map(|puzzle| puzzle.with_givens(Grid::empty(puzzle.shape())));
        settings.read::<generate::options::Options>()?.request(like, &context.common)
    }

    /// A device such as /dev/stdout has no file beside it.
    fn pool_file(&self) -> Option<PathBuf> {
        let is_file = |path: &&Path| !path.starts_with("/dev") && (!path.exists() || path.is_file());
        let mut name = self.output.destination.path().filter(is_file)?.as_os_str().to_owned();
        name.push(".pool");
        Some(name.into())
    }
}

/// Refuses a hunt that cannot succeed.
fn require_hope(goal: Goal, target: Option<i32>, board: &Puzzle) -> Result<(), Refusal> {
    require_small(board.shape())?;
    let is_classic = board.shape().is_classic() && board.is_plain();
    match (goal, target.map(|target| target.unsigned_abs() as usize)) {
        (Goal::Hard, _) if !ser::covers(board) => {
            Err(Refusal::Unsupported("SER is a scale for the classic 9x9 grid only".to_owned()))
        }
        (Goal::Sparse, Some(givens)) if is_classic && givens < FEWEST_CLASSIC_GIVENS => {
            let cause = "no 9x9 puzzle has under 17, as a search of all 5,472,730,538 essentially different grids has shown";
            Err(Refusal::bad_value("givens", givens, cause))
        }
        (Goal::Sparse, Some(givens)) if board.is_plain() && givens + 1 < board.shape().size() => {
            Err(Refusal::bad_value("givens", givens, "two values that are never given can change places"))
        }
        _ => Ok(()),
    }
}

/// Refuses an input whose puzzles cannot share a pool.
fn require_alike(seeds: &[Puzzle], hunter: &Hunter) -> Result<(), Refusal> {
    for seed in seeds {
        let cause = if hunter.tester.board.with_givens(seed.givens().clone()) != *seed {
            "has another shape or other rules than the first puzzle"
        } else if !hunter.fits(seed.givens()) {
            "does not fit the pattern"
        } else {
            continue;
        };
        return Err(Refusal::Unsupported(format!("{} {cause}", seed.givens())));
    }
    Ok(())
}

fn hunt(goal: Goal, target: Option<i32>, options: &Options, context: &Context) -> Result<Exit, Refusal> {
    let (wanted, destination) = (options.count.get() as usize, &options.output.destination);
    if wanted > MOST_FINDS {
        return Err(Refusal::bad_value(
            "count",
            wanted,
            format!("a hunt keeps {}", counted(MOST_FINDS as u64, "find")),
        ));
    }
    let Seeds { puzzles: seeds, mut sources, exit } = match context.settings.has("inputs") {
        true => Seeds::read(&options.sources, context)?,
        false => Seeds::default(),
    };
    let request = options.request(seeds.first(), context)?;
    let (board, pattern) = (request.board.clone(), request.pattern.clone());
    require_hope(goal, target, &board)?;
    let table = table(goal, &board, options.output.format()?);
    let assignment = Assignment::of(context, destination)?;
    assignment.iter().try_for_each(|_| Assignment::can_hold(&table))?;
    sources.extend(options.pattern.iter().map(|name| Source::from_argument(name)));
    let mut known = options.known.read(&mut sources, context)?;
    known.extend(seeds.iter().map(class_of));

    let time = options.time.given(context).or(options.rounds.is_none().then_some(DEFAULT_TIME));
    let clock = time.map(|time| Budget::default().with_timeout(time).start()).unwrap_or_default();
    let hunter = Hunter::new(goal, Tester::new(&board, &clock), pattern.map(set_of), known);
    require_alike(&seeds, &hunter)?;
    let generator = seeds
        .is_empty()
        .then(|| Generator::new(request, generate::options::patient(clock.remainder())))
        .transpose()?;
    let digest = seeds.iter().fold(0_u32, |digest, seed| digest.wrapping_add(Fingerprint::of(seed).0[0]));
    let setup = json!({
        "goal": goal,
        "shape or rules": Spec::of(&board),
        "pattern": hunter.pattern.map(|cells| format!("{cells:x}")),
        "seed": options.seed,
        "shard": context.shard,
        "input": [seeds.len() as u64, digest],
    });

    // The output is opened first, since its lock keeps a second run away from the pool too.
    let output = destination.open(&sources, context)?.holding(&table)?;
    let (file, rounds) = (options.pool_file(), options.rounds.unwrap_or(u64::MAX));
    let run = Run { context, hunter, seeds, generator, file, setup, time, rounds, wanted, target };
    let pool = match run.carry_out(Pool::new(options.stream(context) as u32), options.resume) {
        Ok(pool) => pool,
        Err(refusal) => {
            output.abandon(false);
            return Err(refusal);
        }
    };
    let finds =
        pool.finds().take(wanted).map(|find| (find.score, Spec::of(&board.with_givens(find.grid.clone()))));
    let harvest = Harvest { goal, wanted, target, finds: finds.collect() };
    if harvest.finds.is_empty() && assignment.is_none() {
        output.abandon(false);
    } else {
        harvest.write(&table, output)?;
    }
    let Some(assignment) = assignment else { return Ok(exit.max(harvest.conclude(context))) };
    assignment.seal(context, Some(&table), Work::Hunt { total: wanted as u64, harvest: json!(harvest) })?;
    Ok(exit)
}
