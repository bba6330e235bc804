//! The rounds of a hunt, from its pool's file to its end, with its progress.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::Value as Json;
use unica_jobs::generate::Generator;
use unica_jobs::run::{Context, Level, ProgressBar};
use unica_model::Refusal;
use unica_model::puzzle::{Grid, Puzzle, Stop};
use unica_model::words::{counted, duration, grouped};

use super::pool::Pool;
use super::{Goal, Hunter, PARENTS};

/// A kill costs at most the work since the pool was saved. That is this long, unless saving is slow.
const BETWEEN_SAVES: Duration = Duration::from_secs(5);
/// The hunt works at least this many times as long as it takes to save.
const WORK_FOR_A_SAVE: u32 = 20;
/// A climb mostly reaches its highest rating within this many rounds, and then stays among puzzles of one family.
const PATIENCE: u64 = 40;
/// The promise of a hard puzzle is dear, so each climb starts from only so many of the input.
const SEEDS_OF_A_CLIMB: usize = 256;

pub struct Run<'a> {
    pub context: &'a Context,
    pub hunter: Hunter,
    pub seeds: Vec<Puzzle>,
    /// A hunt without seeds gets random puzzles for each climb.
    pub generator: Option<Generator>,
    pub file: Option<PathBuf>,
    pub setup: Json,
    pub time: Option<Duration>,
    pub rounds: u64,
    pub wanted: usize,
    pub target: Option<i32>,
}

impl Run<'_> {
    pub fn carry_out(&self, mut pool: Pool, must_resume: bool) -> Result<Pool, Refusal> {
        let (console, started) = (&self.context.console, Instant::now());
        self.start(&mut pool, must_resume)?;
        let (bar, mut best, mut save_at) = (ProgressBar::new(&**console), None, started + BETWEEN_SAVES);
        let end = loop {
            let elapsed = started.elapsed();
            if let Some(find) = pool.finds().next().filter(|find| Some(find.score) > best) {
                let (merit, line) = (
                    self.hunter.goal.describe(find.score),
                    self.hunter.tester.board.shape().line(&find.grid),
                );
                console.remark(&format!("{merit} after {:.1} s: {line}", elapsed.as_secs_f64()));
                best = Some(find.score);
            }
            let so_far =
                best.map(|merit| format!(", best {}", self.hunter.goal.describe(merit))).unwrap_or_default();
            let message = format!("round {}{so_far}", grouped(pool.rounds + 1));
            match self.time {
                Some(time) => bar.set(elapsed.as_millis() as u64, Some(time.as_millis() as u64), message),
                None => bar.set(pool.rounds, Some(self.rounds), message),
            }
            if Instant::now() >= save_at {
                let saving = Instant::now();
                self.save(&pool)?;
                save_at = Instant::now() + BETWEEN_SAVES.max(saving.elapsed() * WORK_FOR_A_SAVE);
            }
            if self.has_reached_target(&pool) || pool.rounds >= self.rounds {
                break String::new();
            }
            match self.advance(&mut pool) {
                Ok(true) => {}
                Ok(false) => break "; no new puzzle is within its reach".to_owned(),
                Err(stop) => break format!("; it {stop}"),
            }
        };
        drop(bar);
        self.save(&pool)?;
        let (rounds, time) = (counted(pool.rounds, "round"), duration(started.elapsed().as_secs_f64()));
        console.remark(&format!("the hunt took {time}, and has had {rounds} in all{end}"));
        Ok(pool)
    }

    fn start(&self, pool: &mut Pool, must_resume: bool) -> Result<(), Refusal> {
        if let Some(file) = &self.file
            && pool.load(file, &self.setup, &self.hunter.tester.board)?
        {
            pool.forget_finds(&self.hunter.known);
            let notice = format!("{} goes on after {}", file.display(), counted(pool.rounds, "round"));
            self.context.console.tell(Level::Notice, &notice);
        } else if must_resume {
            return Err(Refusal::usage("--resume needs an --output that has a pool beside it"));
        } else if self.seeds.is_empty() {
            self.context.console.remark("there is no input, so the hunt starts from random puzzles");
        }
        Ok(())
    }

    fn has_reached_target(&self, pool: &Pool) -> bool {
        self.target.zip(pool.finds().nth(self.wanted - 1)).is_some_and(|(target, last)| last.score >= target)
    }

    /// Plays a round, or sows where there is nothing to play. Returns false if that brings nothing new.
    fn advance(&self, pool: &mut Pool) -> Result<bool, Stop> {
        let unsown = self.seeds.get(pool.sown as usize..).unwrap_or_default();
        if self.hunter.goal == Goal::Hard && pool.rounds >= pool.peak.1.saturating_add(PATIENCE) {
            pool.restart(if self.generator.is_none() && unsown.is_empty() { PARENTS } else { 0 });
        }
        if pool.most_promising().len() > 0 {
            return self.hunter.round(pool, self.context.threads).map(|()| true);
        }
        let grids: Vec<Grid> = match &self.generator {
            Some(generator) => {
                // A puzzle with a sparse pattern can take long to come by.
                let count = if self.hunter.pattern.is_some() { 2 } else { PARENTS };
                let made = generator.puzzles((pool.sown..).take(count)).into_iter();
                made.map_ok(|made| made.puzzle.givens().clone()).try_collect()?
            }
            None => {
                let count = if self.hunter.goal == Goal::Hard { SEEDS_OF_A_CLIMB } else { usize::MAX };
                unsown.iter().take(count).map(|seed| seed.givens().clone()).collect()
            }
        };
        let count = grids.len();
        self.hunter.sow(grids, pool)?;
        pool.sown += count as u64;
        Ok(pool.most_promising().len() > 0 || count < unsown.len())
    }

    fn save(&self, pool: &Pool) -> Result<(), Refusal> {
        self.file.as_ref().map_or(Ok(()), |file| pool.save(file, &self.setup))
    }
}
