//! The search loop.
//!
//! Invariant: the solutions of a started puzzle that are not yet counted are those of its live lanes and of their
//! pending nodes, and no two of these share one. A node is dropped only when it is dead or counted, or when its
//! puzzle has reached the limit. An idle lane has no pending node, and its ways mean nothing.

use itertools::Itertools;
use unica_model::puzzle::{Placement, Value, Values};

use super::super::Question;
use super::super::vector::{Plane, outlined};
use super::choose::{Guesses, choose};
use super::share::Pairing;
use super::sweep::{Marks, Signs, Survey};
use super::trail::{Moves, Trail};
use super::transfer::Transfer;
use super::ways::{SEATS, Ways};
use super::{Counts, Search};

/// A round takes a few microseconds.
const ROUNDS_BETWEEN_CLOCK_CHECKS: usize = 16;
/// Starting puzzles costs about a third of a round however few they are, so it waits until idle lanes have lost as
/// much.
const STARTS_IN_A_ROUND: usize = 3;

pub(super) struct Lanes<'a, 'b, V> {
    search: Search<'a, 'b>,
    pub counts: Counts,
    live: V,
    /// Each lane's puzzle, as its place in `counts`.
    owners: Vec<usize>,
    ways: Ways<V>,
    /// There are none until a puzzle has pencil marks, since they slow every lane.
    marks: Option<Box<Marks<V>>>,
    trail: Trail<V>,
    survey: Survey<V>,
    guesses: Guesses<V>,
    transfer: Transfer<V>,
}

impl<'a, 'b, V: Plane> Lanes<'a, 'b, V> {
    #[inline(always)]
    pub fn new(search: Search<'a, 'b>) -> Self {
        let count = search.questions.len();
        let solutions = Vec::with_capacity(if search.keeps_solutions { count } else { 0 });
        Lanes {
            search,
            counts: Counts { found: Vec::with_capacity(count), solutions, stopped: None, nodes: 0 },
            live: V::none(),
            owners: vec![0; V::LANES],
            ways: [[[V::none(); 6]; 9]; 6],
            marks: None,
            trail: Trail::new(),
            survey: Survey::new(),
            guesses: [[V::none(); 9]; 6],
            transfer: Transfer::new(),
        }
    }

    #[inline(always)]
    pub fn run(&mut self) {
        let (mut clock, mut idle_rounds) = (self.search.budget.start(), V::LANES);
        for round in 0.. {
            if self.has_questions() && idle_rounds >= V::LANES / STARTS_IN_A_ROUND {
                outlined!(V, self.start_puzzles());
                idle_rounds = 0;
                if clock.can_run_out() {
                    clock = self.search.budget.start();
                }
            }
            if !self.live.any() {
                return;
            } else if round % ROUNDS_BETWEEN_CLOCK_CHECKS == 0
                && let Err(stop) = clock.check()
            {
                let open = self.live.lanes().map(|lane| self.owners[lane]).sorted_unstable().dedup();
                self.counts.stopped = Some((stop, open.collect()));
                return;
            }
            self.advance(round);
            idle_rounds += V::LANES - self.live.count();
        }
    }

    #[inline(always)]
    fn has_questions(&self) -> bool {
        self.search.questions.len() > 0
    }

    /// Runs one round.
    #[inline(always)]
    fn advance(&mut self, round: usize) {
        let Signs { dead, open, changed } = self.survey.propagate(&mut self.ways, self.marks.as_deref());
        let solved = self.live & !dead & !open;
        let at_limit = outlined!(V, self.harvest(solved));
        let (ended, pending) = (dead | !open, self.trail.pending());
        self.counts.nodes += (self.live & (ended | !changed)).count() as u64;
        self.live = self.live & !at_limit & (!ended | pending);
        let (pop, stalled, clear) = (self.live & ended, self.live & !ended & !changed, at_limit & pending);
        if !(pop | stalled | clear).any() {
            return;
        }
        let mut push = outlined!(V, choose(&self.ways, stalled, &mut self.guesses));
        if !self.has_questions() {
            push = push & !outlined!(V, self.share(push, round));
        }
        self.trail.step(&mut self.ways, &self.guesses, Moves { push, pop, clear });
    }

    /// Gives a puzzle to each idle lane, as far as there are any.
    #[inline(always)]
    fn start_puzzles(&mut self) {
        let (idle, mut fresh) = (!self.live, V::none());
        if let Some(marks) = &mut self.marks {
            for mark in marks.as_flattened_mut().as_flattened_mut() {
                *mark = *mark | idle;
            }
        }
        self.transfer.clear();
        for lane in idle.lanes() {
            let Some(question) = self.search.questions.next() else { break };
            self.transfer.put(lane, question.givens);
            if question.allowed.is_some() || question.denied.is_some() {
                restrict(self.marks.get_or_insert_with(no_marks), lane, question);
            }
            fresh.insert_if(lane, true);
            self.owners[lane] = self.counts.found.len();
            self.counts.found.push(0);
        }
        outlined!(V, self.transfer.load(&mut self.ways, fresh));
        self.live = self.live | fresh;
    }

    /// Counts the solutions in the `solved` lanes, and returns the lanes whose puzzles have reached the limit.
    #[inline(always)]
    fn harvest(&mut self, solved: V) -> V {
        let (is_sharing, limit) = (!self.has_questions(), self.search.limit);
        let Counts { found, solutions, .. } = &mut self.counts;
        let (mut first, mut at_limit) = (V::none(), V::none());
        for lane in solved.lanes() {
            let found = &mut found[self.owners[lane]];
            first.insert_if(lane, *found == 0);
            *found = limit.min(*found + 1);
            at_limit.insert_if(lane, *found == limit);
        }
        if self.search.keeps_solutions && first.any() {
            outlined!(V, self.transfer.unload(&self.ways));
            solutions.resize(found.len(), [None; 81]);
            for lane in first.lanes() {
                solutions[self.owners[lane]] = self.transfer.get(lane);
            }
        }
        if is_sharing && at_limit.any() {
            for lane in self.live.lanes() {
                at_limit.insert_if(lane, found[self.owners[lane]] == limit);
            }
        }
        at_limit
    }

    /// Has idle lanes take the second branches of some of the `guessing` ones, and returns those.
    #[inline(always)]
    fn share(&mut self, guessing: V, round: usize) -> V {
        let pairing = Pairing::best(guessing, !self.live, round);
        let takers = pairing.moved(guessing) & !self.live;
        if takers.any() {
            pairing.share(takers, &mut self.ways, &self.guesses, self.marks.as_deref_mut());
            for lane in takers.lanes() {
                self.owners[lane] = self.owners[pairing.source(lane)];
            }
            self.live = self.live | takers;
        }
        pairing.reversed().moved(takers)
    }
}

#[inline(always)]
fn no_marks<V: Plane>() -> Box<Marks<V>> {
    Box::new([[[V::all(); 9]; 9]; 9])
}

/// Takes from a lane's marks what its question does not allow.
#[inline(always)]
fn restrict<V: Plane>(marks: &mut Marks<V>, lane: usize, Question { allowed, denied, .. }: Question) {
    let mut forbid = |(turn, place): (usize, usize), value: Value| {
        marks[turn][value.index()][place].words_mut()[lane / 64] &= !(1 << (lane % 64));
    };
    if let Some(Placement { cell, value }) = denied {
        forbid(SEATS[cell.index()], value);
    }
    if let Some(allowed) = allowed {
        for (&values, &seat) in allowed.iter().zip(&SEATS) {
            for value in (Values::up_to(9) - values).iter() {
                forbid(seat, value);
            }
        }
    }
}
