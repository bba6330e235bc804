//! Times the contestants, on one thread. They take turns on each puzzle in an order that is drawn
//! anew, so that a machine that drifts, or a warm cache, favours none of them.

use std::collections::{HashMap, HashSet};

use rand::seq::SliceRandom;
use unica_jobs::reconcile::status_of;
use unica_jobs::stats::rounded;
use unica_model::puzzle::{Budget, Effort, Puzzle, Stop};
use unica_solve::engine::{Answer, End, Engine, Goal, Witnesses};
use unica_solve::logic;
use unica_solve::sat::Backbone;

use super::Race;
use super::contestant::Contestant;
use super::journal::Journal;
use super::keys::Task;
use super::row::{Mode, Outcome, Row};
use super::timing::{Spent, start_up, timed};
use crate::experiment::provenance::sha256;
use crate::experiment::sets::{Instance, Set, rng_for};
use crate::experiment::{ExperimentError, Progress};

/// One turn: a contestant on some of the instances of a set.
pub(super) struct Turn<'a> {
    set: &'a Set,
    instances: &'a [Instance],
    repeat: u32,
    contestant: &'a Contestant,
}

/// The turns that begin at one puzzle. A shard takes whole rounds, so the times that are compared
/// come from one machine.
pub(super) type Round<'a> = Vec<Turn<'a>>;

/// The set, the puzzle, the isomorph, the repeat and the contestant.
type Key = (String, usize, u32, u32, String);

impl Turn<'_> {
    fn keys(&self) -> impl Iterator<Item = Key> {
        let key = |it: &Instance| {
            (self.set.name.clone(), it.number, it.isomorph, self.repeat, self.contestant.label.clone())
        };
        self.instances.iter().map(key)
    }
}

/// The engines that learn from their puzzles. They last for one pass over one set, since a solver that has met
/// a puzzle before would only recall its answer.
#[derive(Default)]
struct Learners<'a> {
    /// The repeat and the set.
    pass: (u32, &'a str),
    engines: HashMap<&'a str, Box<dyn Engine>>,
}

impl<'a> Learners<'a> {
    fn engine_for(&mut self, turn: &Turn<'a>) -> Result<&dyn Engine, ExperimentError> {
        let Contestant { label, engine, renewal, .. } = turn.contestant;
        let Some((listing, settings)) = renewal else { return Ok(&**engine) };
        if self.pass != (turn.repeat, &*turn.set.name) {
            *self = Learners { pass: (turn.repeat, &turn.set.name), engines: HashMap::new() };
        }
        if !self.engines.contains_key(&**label) {
            self.engines.insert(label, (listing.build)(settings).map_err(ExperimentError::Failed)?);
        }
        Ok(&*self.engines[&**label])
    }
}

/// The bounds on each instance's share of forced cells, by set, puzzle and isomorph. They are found once, untimed.
#[derive(Default)]
struct ForcedCells<'a>(HashMap<(&'a str, usize, u32), Option<[f64; 2]>>);

impl<'a> ForcedCells<'a> {
    fn of(&mut self, set: &'a Set, instance: &Instance, budget: &Budget) -> Option<[f64; 2]> {
        *self.0.entry((&set.name, instance.number, instance.isomorph)).or_insert_with(|| {
            let puzzle = &instance.puzzle;
            let empty = puzzle.shape().cell_count() - puzzle.givens().filled();
            let Backbone { at_least, at_most } = Backbone::of(puzzle, &budget.start())?;
            (empty > 0).then(|| [at_least, at_most].map(|cells| rounded(cells as f64 / empty as f64, 4)))
        })
    }
}

/// The digits beyond these are noise. No time is 0, so that each has a logarithm.
fn as_recorded(seconds: f64) -> f64 {
    rounded(seconds.max(1e-9), 4)
}

fn key(row: &Row) -> Key {
    (row.set.clone(), row.puzzle, row.isomorph, row.repeat, row.contestant.clone())
}

impl Race<'_> {
    /// The rows of each round. Those that the journal has are not run again.
    pub(super) fn run(
        &self,
        rounds: &[Round],
        journal: &mut Journal,
        budget: &Budget,
        mut progress: impl FnMut(Progress),
    ) -> Result<Vec<Vec<Row>>, ExperimentError> {
        let done: HashSet<Key> = journal.rows.iter().map(key).collect();
        let wanted = || rounds.iter().flatten().flat_map(Turn::keys);
        let (done_here, total) = (wanted().filter(|key| done.contains(key)).count(), wanted().count());
        // The rows of another shard would be lost with the journal.
        if done_here < done.len() {
            return Err(journal.of_another_run());
        }
        progress(Progress::Started { done: done_here as u64, total: total as u64 });

        let (mut learners, mut forced) = (Learners::default(), ForcedCells::default());
        for turn in rounds.iter().flatten().filter(|turn| turn.keys().any(|key| !done.contains(&key))) {
            let mut rows = self.take(turn, learners.engine_for(turn)?, budget, &mut progress);
            if self.keys.forced_cells {
                for (row, instance) in rows.iter_mut().zip(turn.instances) {
                    let bounds = forced.of(turn.set, instance, budget);
                    [row.forced_low, row.forced_high] = [0, 1].map(|end| Some(bounds?[end]));
                }
            }
            rows.retain(|row| !done.contains(&key(row)));
            progress(Progress::Ran(rows.len() as u64));
            journal.append(rows)?;
        }
        let mut rows: HashMap<Key, Row> = journal.rows.drain(..).map(|row| (key(&row), row)).collect();
        let of =
            |round: &Round| round.iter().flat_map(Turn::keys).filter_map(|key| rows.remove(&key)).collect();
        Ok(rounds.iter().map(of).collect())
    }

    fn groups(&self) -> impl Iterator<Item = (&Set, &[Instance])> + Clone {
        self.sets
            .iter()
            .flat_map(|set| set.instances.chunk_by(|a, b| a.group == b.group).map(move |group| (set, group)))
    }

    /// A batch is one group of a set, and has its turn with the group's first puzzle.
    pub(super) fn rounds(&self) -> impl Iterator<Item = Round<'_>> {
        let places =
            self.groups().flat_map(|(set, group)| (0..group.len()).map(move |place| (set, group, place)));
        let mut rng = rng_for(self.manifest.seed, "turns");
        (1..=self.keys.repeats())
            .flat_map(move |repeat| places.clone().map(move |place| (repeat, place)))
            .map(move |(repeat, (set, group, place))| {
                let mut contestants: Vec<&Contestant> = self
                    .contestants
                    .iter()
                    .filter(|contestant| place == 0 || !contestant.is_batched)
                    .collect();
                contestants.shuffle(&mut rng);
                let instances = move |contestant: &Contestant| {
                    if contestant.is_batched { group } else { &group[place..=place] }
                };
                contestants
                    .into_iter()
                    .map(move |contestant| Turn { set, instances: instances(contestant), repeat, contestant })
                    .collect()
            })
    }

    fn take(
        &self,
        turn: &Turn,
        engine: &dyn Engine,
        budget: &Budget,
        progress: &mut impl FnMut(Progress),
    ) -> Vec<Row> {
        let limit = match self.keys.task {
            Task::Solve => 1,
            Task::Uniqueness => 2,
            Task::Count => self.keys.limit.as_ref().map_or(u64::MAX, |limit| *limit.get_ref()),
        };
        let goal = Goal { limit, witnesses: Witnesses::Any };
        let time = |puzzles: &[&Puzzle]| {
            let mut effort = Effort::within(budget.start());
            let (answers, Spent { wall, cpu }) = timed(|| match turn.contestant.is_batched {
                true => engine.answer(puzzles, goal, budget),
                false => puzzles.iter().map(|puzzle| engine.decide(puzzle, goal, &mut effort)).collect(),
            });
            let count = puzzles.len().max(1) as f64;
            (Spent { wall: wall / count, cpu: cpu.map(|cpu| cpu / count) }, answers, effort)
        };
        let puzzles: Vec<&Puzzle> = turn.instances.iter().map(|instance| &instance.puzzle).collect();
        let (mut spent, answers, effort) = time(&puzzles);
        // The time of a batch must not include that of its timeouts. No batched engine learns from the first try.
        let finished: Vec<&Puzzle> = puzzles
            .iter()
            .zip(&answers)
            .filter(|(_, answer)| !matches!(answer.end, End::Stopped(_)))
            .map(|(puzzle, _)| *puzzle)
            .collect();
        if (1..puzzles.len()).contains(&finished.len()) {
            spent = time(&finished).0;
        }
        effort.failure.iter().for_each(|cause| progress(Progress::Failed(cause)));
        // The start-up is measured beside each run, since it drifts with the machine as the run does.
        let launch = turn.contestant.starter.as_deref().and_then(|starter| start_up(starter, budget));
        let startup_seconds = launch.map(|seconds| rounded(seconds * f64::from(effort.launches), 4));
        let row =
            |(instance, answer)| Row { startup_seconds, ..self.row(turn, instance, answer, spent, &effort) };
        turn.instances.iter().zip(&answers).map(row).collect()
    }

    fn row(&self, turn: &Turn, instance: &Instance, answer: &Answer, spent: Spent, effort: &Effort) -> Row {
        let (puzzle, contestant) = (&instance.puzzle, turn.contestant);
        let is_wrong = !answer.witnesses.iter().all(|witness| puzzle.is_solved_by(witness))
            || matches!(&answer.witnesses[..], [a, b] if a == b);
        let outcome = match answer.end {
            _ if is_wrong => Outcome::Wrong,
            End::Stopped(Stop::Faulty) => Outcome::Wrong,
            End::Stopped(Stop::TimedOut | Stop::Cancelled) => Outcome::Timeout,
            End::Stopped(Stop::Stalled) => Outcome::Stalled,
            End::Stopped(Stop::NodeLimit) => Outcome::NodeLimit,
            End::Stopped(Stop::Unsupported) => Outcome::Unsupported,
            End::Stopped(_) => Outcome::Failed,
            _ if spent.wall > self.manifest.timeout => Outcome::Timeout,
            End::Exhausted | End::Limit => Outcome::Solved,
        };
        let (solutions, exact) =
            if outcome == Outcome::Wrong { (0, false) } else { (answer.found, answer.end == End::Exhausted) };
        let [nodes, guesses, passes, peak_nodes, variables, clauses, conflicts, decisions, propagations] =
            effort.counts;
        let if_solved =
            |seconds: Option<f64>| seconds.filter(|_| outcome == Outcome::Solved).map(as_recorded);
        let encoding = effort.encoding_time.map(|time| time.as_secs_f64());
        Row {
            set: turn.set.name.clone(),
            puzzle: instance.number,
            isomorph: instance.isomorph,
            givens: puzzle.givens().filled(),
            repeat: turn.repeat,
            contestant: contestant.label.clone(),
            engine: contestant.engine_name.clone(),
            encoding: contestant.encoding.clone(),
            strategy: contestant.strategy.map(String::from),
            order: contestant.order.map(String::from),
            mode: if contestant.is_batched { Mode::Batch } else { Mode::Single },
            task: self.keys.task,
            outcome,
            seconds: if_solved(Some(spent.wall)),
            status: status_of(puzzle, solutions, exact).to_string(),
            solutions,
            exact,
            solution_hash: answer
                .witnesses
                .first()
                .filter(|_| solutions > 0)
                .map(|grid| format!("h{}", &sha256([grid.to_string()])[..15])),
            rules_level: match answer.deduction().map(|deduction| &deduction.outcome) {
                Some(logic::Outcome::Solved(level)) => Some(level.name().to_owned()),
                _ => None,
            },
            nodes,
            guesses,
            passes,
            peak_nodes,
            variables,
            clauses,
            conflicts,
            decisions,
            propagations,
            encode_seconds: encoding.map(|seconds| rounded(seconds, 4)),
            solve_seconds: if_solved(encoding.map(|encoding| spent.wall - encoding)),
            cpu_seconds: if_solved(spent.cpu),
            agree: None,
            givens_asked: None,
            size: None,
            timeout: Some(self.manifest.timeout),
            startup_seconds: None,
            forced_low: None,
            forced_high: None,
        }
    }
}
