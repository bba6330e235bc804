//! The search loop: sweep until enough lanes are idle, then harvest, branch and refill.
//!
//! Invariant: the solutions of a started puzzle that are not yet counted are those of its live
//! lanes and its nodes on the stack, and no two of these nodes share one. Nodes are dropped only
//! when dead, counted, or owned by a puzzle that has reached the limit.

use unica_model::puzzle::{Budget, Grid, Puzzle, Value};

use super::CELLS;
use super::branch::choose;
use super::stack::Stack;
use super::sweep::sweep;
use super::vector::{Lanes, MOST_LANES, Vector, each};
use crate::engine::{Answer, End, Goal, Witnesses};

/// A run takes at most this many puzzles, since an owner is a u16.
const MOST_PUZZLES: usize = 1 << 16;
const ROUNDS_BETWEEN_CLOCK_CHECKS: u32 = 64;
/// No cell has this index.
const NO_CELL: u16 = u16::MAX;

#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub puzzles: &'a [&'a Puzzle],
    pub goal: Goal,
    /// The budget's timeout starts anew whenever a puzzle is started.
    pub budget: &'a Budget,
}

/// Answers the first of the job's puzzles: all of them, or as many as were started when the budget
/// or the owners' numbers ran out, and at least one.
#[inline(always)]
pub(super) fn run<V: Vector>(job: Job) -> Vec<Answer> {
    let mut kernel = Kernel::<V>::new(job);
    let mut clock = job.budget.start();
    let mut forks = Forks::none();
    for round in (0..ROUNDS_BETWEEN_CLOCK_CHECKS).cycle() {
        if kernel.start_puzzles() && clock.can_run_out() {
            clock = job.budget.start();
        }
        kernel.exchange(forks);
        if kernel.live == 0 && kernel.stack.len() == 0 && kernel.waiting.is_empty() {
            break;
        }
        if round == 0
            && let Err(stop) = clock.check()
        {
            kernel.abandon(End::Stopped(stop));
            break;
        }
        forks = kernel.propagate();
    }
    kernel.answers
}

/// The lanes that are to branch, and on which cell.
struct Forks<V> {
    lanes: Lanes,
    cell: V,
}

impl<V: Vector> Forks<V> {
    #[inline(always)]
    fn none() -> Forks<V> {
        Forks { lanes: 0, cell: V::splat(NO_CELL) }
    }
}

struct Kernel<'a, V> {
    cells: [V; CELLS],
    /// Each lane's puzzle, as its place in `answers`.
    owners: V,
    /// The lanes that hold a node.
    live: Lanes,
    stack: Stack,
    /// The puzzles not yet started.
    waiting: &'a [&'a Puzzle],
    goal: Goal,
    /// An answer for each puzzle that has been started.
    answers: Vec<Answer>,
}

impl<'a, V: Vector> Kernel<'a, V> {
    const ALL_LANES: Lanes = Lanes::MAX >> (MOST_LANES - V::LANES);

    #[inline(always)]
    fn new(job: Job<'a>) -> Self {
        let waiting = &job.puzzles[..job.puzzles.len().min(MOST_PUZZLES)];
        let answers = Vec::with_capacity(waiting.len());
        Kernel {
            cells: [V::splat(0); CELLS],
            owners: V::splat(0),
            live: 0,
            stack: Stack::new(),
            waiting,
            goal: job.goal,
            answers,
        }
    }

    #[inline(always)]
    fn free_lanes(&self) -> Lanes {
        Self::ALL_LANES & !self.live
    }

    #[inline(always)]
    fn is_finished(&self, owner: u16) -> bool {
        self.answers[usize::from(owner)].end == End::Limit
    }

    /// Makes sure that the stack has a node for each free lane, as far as puzzles are left.
    #[inline(always)]
    fn start_puzzles(&mut self) -> bool {
        let wanted = self.stack.owners().iter().rposition(|&owner| !self.is_finished(owner));
        self.stack.set_len(wanted.map_or(0, |top| top + 1));

        let lacking = (self.free_lanes().count_ones() as usize).saturating_sub(self.stack.len());
        let started;
        (started, self.waiting) = self.waiting.split_at(lacking.min(self.waiting.len()));
        for puzzle in started {
            self.stack.push(puzzle, self.answers.len() as u16);
            self.answers.push(Answer::new(0, End::Exhausted));
        }
        !started.is_empty()
    }

    /// Fills the free lanes from the stack, and splits each forking lane into its cell's lowest digit, which
    /// stays, and the other digits, which go on the stack. Both are done in one pass over the cells.
    #[inline(always)]
    fn exchange(&mut self, forks: Forks<V>) {
        let (mut popped_from, mut is_filled, mut popped) = ([0; MOST_LANES], [0; MOST_LANES], 0);
        for lane in each(self.free_lanes()).take(self.stack.len()) {
            (popped_from[lane], is_filled[lane]) = (popped as u16, 1);
            popped += 1;
        }
        let (mut pushed_from, mut is_forking, mut pushed) = ([0; MOST_LANES], [0; MOST_LANES], 0);
        for lane in each(forks.lanes) {
            (pushed_from[pushed], is_forking[lane]) = (lane as u16, 1);
            pushed += 1;
        }
        if popped + pushed == 0 {
            return;
        }

        let one = V::splat(1);
        let (incoming, outgoing) = (V::route(&popped_from), V::route(&pushed_from));
        let filled = V::load(&is_filled).equals(one);
        let fork_cell = V::select(V::load(&is_forking).equals(one), forks.cell, V::splat(NO_CELL));
        self.stack.set_len(self.stack.len() - popped);
        let mut rows = self.stack.above_top();
        let mut index = V::splat(0);
        for (cell, row) in self.cells.iter_mut().zip(&mut rows) {
            let forks_here = fork_cell.equals(index);
            let others = cell.without_lowest();
            let arriving = V::load(row).permute(incoming);
            V::select(forks_here, others, *cell).permute(outgoing).store(row);
            *cell = V::select(filled, arriving, cell.without(others.only_where(forks_here)));
            index = index.add(one);
        }
        for row in rows {
            let arriving = V::load(row).permute(incoming);
            self.owners.permute(outgoing).store(row);
            self.owners = V::select(filled, arriving, self.owners);
        }
        self.stack.set_len(self.stack.len() + pushed);

        let owners = self.owners.words();
        for lane in each(V::lanes(filled)) {
            self.live |= Lanes::from(!self.is_finished(owners[lane])) << lane;
        }
    }

    /// Sweeps until a quarter of the lanes are free or stalled, which pays for an exchange. Counts
    /// the solutions reached, and returns the lanes that need a guess.
    #[inline(always)]
    fn propagate(&mut self) -> Forks<V> {
        let swept = loop {
            let swept = sweep(&mut self.cells);
            self.live &= !swept.dead;
            let busy = self.live & !swept.stalled;
            if busy.count_ones() as usize <= V::LANES * 3 / 4 {
                break swept;
            }
        };
        if self.live & swept.stalled == 0 {
            return Forks::none();
        }
        let choice = choose(&self.cells);
        // A rectangle is counted as it stands, unless one of its solutions may be needed.
        let rectangles = if self.goal.witnesses == Witnesses::Any { 0 } else { choice.rectangles };
        let finished = choice.complete | rectangles;
        self.harvest(self.live & swept.quiet & finished, rectangles);
        Forks { lanes: self.live & swept.stalled & !finished, cell: choice.cell }
    }

    #[inline(always)]
    fn harvest(&mut self, solved: Lanes, rectangles: Lanes) {
        self.live &= !solved;
        let owners = self.owners.words();
        for lane in each(solved) {
            let answer = &mut self.answers[usize::from(owners[lane])];
            if answer.end == End::Limit {
                continue;
            }
            let found = answer.found + 1 + u64::from(rectangles >> lane & 1);
            answer.found = found.min(self.goal.limit);
            if found == 1 && self.goal.witnesses != Witnesses::None {
                answer.witnesses = vec![solution_in(&self.cells, lane)];
            }
            if answer.found == self.goal.limit {
                answer.end = End::Limit;
                self.live &= !V::lanes(self.owners.equals(V::splat(owners[lane])));
            }
        }
    }

    /// Gives up on every puzzle that still has a node.
    #[inline(always)]
    fn abandon(&mut self, end: End) {
        let in_lanes = self.owners.words();
        for owner in each(self.live).map(|lane| in_lanes[lane]).chain(self.stack.owners().iter().copied()) {
            if !self.is_finished(owner) {
                self.answers[usize::from(owner)].end = end;
            }
        }
    }
}

#[inline(always)]
fn solution_in<V: Vector>(cells: &[V; CELLS], lane: usize) -> Grid {
    let mut values = [None; CELLS];
    for (value, cell) in values.iter_mut().zip(cells) {
        *value = Value::new(cell.words()[lane].trailing_zeros() as u8 + 1);
    }
    Grid::classic(values)
}
