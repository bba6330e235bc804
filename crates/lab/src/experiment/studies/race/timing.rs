//! What a run takes by the wall clock and of the processor, and what an outside program takes to start.

use std::time::{Duration, Instant};

use unica_model::puzzle::{Budget, Effort, Puzzle};
use unica_solve::engine::{End, Engine, Goal, Witnesses};

/// A grid with one empty cell, which leaves a solver nothing to do but start and end.
const NEARLY_FULL: &str = ".87654321246173985351928746128537694634892157795461832519286473472319568863745219";

/// Times in seconds.
#[derive(Clone, Copy)]
pub(super) struct Spent {
    pub wall: f64,
    pub cpu: Option<f64>,
}

pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Spent) {
    // Asking for the CPU time is a system call, so it stays outside the wall time.
    let (cpu_before, started) = (cpu_time(), Instant::now());
    let result = work();
    let wall = started.elapsed().as_secs_f64();
    let cpu = cpu_time().zip(cpu_before).map(|(after, before)| after.saturating_sub(before).as_secs_f64());
    (result, Spent { wall, cpu })
}

/// Gives the CPU time of this thread, and of the programs that this process has run to their end.
#[cfg(unix)]
fn cpu_time() -> Option<Duration> {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    use nix::time::ClockId;

    let programs = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
    let microseconds = (programs.user_time() + programs.system_time()).num_microseconds();
    let thread = Duration::from(ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok()?);
    Some(thread + Duration::from_micros(microseconds.try_into().ok()?))
}

#[cfg(not(unix))]
fn cpu_time() -> Option<Duration> {
    None
}

/// Times one launch of an engine's program. Gives `None` if it does not solve a nearly full grid.
pub(super) fn start_up(engine: &dyn Engine, budget: &Budget) -> Option<f64> {
    let puzzle: Puzzle = NEARLY_FULL.parse().expect("the grid is well formed");
    let (goal, effort) = (Goal { limit: 1, witnesses: Witnesses::Any }, &mut Effort::within(budget.start()));
    let (answer, spent) = timed(|| engine.decide(&puzzle, goal, effort));
    (answer.end == End::Limit).then_some(spent.wall)
}
