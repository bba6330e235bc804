//! The SAT engines: find a model, block it, solve again.

use std::any::Any;
use std::cell::RefCell;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use unica_model::puzzle::{Clock, Counter, Effort, Puzzle, Shape, Stop};

use super::{Answer, End, Engine, Goal, Settings, Strategy, Visitor, Witnesses, end_of, show, visit_each};
use crate::sat::{Backend, Encoding, Inference, Inferred, Session, Strength};

/// A larger formula goes straight to the solver, since indexing it would take more memory than solving it.
const MOST_CLAUSES_PROPAGATED: usize = 500_000;

pub(super) struct Sat<F> {
    /// Makes a solver that can obey clocks like the one it is given.
    new_solver: F,
    encoding: Encoding,
    /// What is inferred first, so that a solver is loaded only with what is left.
    preprocessor: Option<Inference>,
    /// The token that identifies this engine's solvers, if they are kept across puzzles.
    keeper: Option<Arc<()>>,
}

/// A long-lived solver, with its engine and its shape. Solvers cannot leave their thread.
struct Kept {
    keeper: Weak<()>,
    shape: Shape,
    can_stop: bool,
    session: Box<dyn Any>,
}

thread_local! {
    static KEPT: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) };
}

impl<B: Backend + 'static, F: Fn(&Clock) -> B + Send + Sync + 'static> Sat<F> {
    /// `default` is the strategy for settings that name none.
    pub fn boxed(settings: &Settings, default: Strategy, new_solver: F) -> Box<dyn Engine> {
        let strategy = settings.strategy.unwrap_or(default);
        let reduce = matches!(strategy, Strategy::Propagated | Strategy::FreshReduced);
        let encoding = Encoding { recipe: settings.recipe.clone(), reduce };
        let preprocessor = (strategy == Strategy::Propagated)
            .then(|| Inference::new(encoding.clone()).up_to(MOST_CLAUSES_PROPAGATED));
        let keeper = (strategy == Strategy::LongLived).then(Arc::default);
        Box::new(Sat { new_solver, encoding, preprocessor, keeper })
    }

    fn enumerate_in_new(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let started = Instant::now();
        let session = Session::new((self.new_solver)(&effort.clock), puzzle, &self.encoding, &effort.clock);
        effort.add_encoding_time(started.elapsed());
        match session {
            Ok(mut session) => visit_each(|| session.next_solution(puzzle, effort), visit),
            Err(stop) => End::Stopped(stop),
        }
    }

    /// Enumerates with a long-lived solver. Which solution comes first depends on all that it has seen before.
    fn enumerate_in_kept(
        &self,
        keeper: &Arc<()>,
        puzzle: &Puzzle,
        effort: &mut Effort,
        visit: Visitor,
    ) -> End {
        let (keeper, shape, can_stop) =
            (Arc::downgrade(keeper), puzzle.shape().clone(), effort.clock.can_run_out());
        let earlier = KEPT.with_borrow_mut(|kept| {
            kept.retain(|kept| kept.keeper.strong_count() > 0);
            let place = kept.iter().position(|kept| {
                kept.keeper.ptr_eq(&keeper) && kept.shape == shape && kept.can_stop == can_stop
            })?;
            kept.swap_remove(place).session.downcast::<Session<B>>().ok()
        });
        let started = Instant::now();
        let mut session = earlier.unwrap_or_else(|| {
            Box::new(Session::for_shape((self.new_solver)(&effort.clock), &shape, &self.encoding))
        });
        session.assume(puzzle);
        effort.add_encoding_time(started.elapsed());
        let end = visit_each(|| session.next_solution(puzzle, effort), visit);
        if !matches!(end, End::Stopped(_)) {
            KEPT.with_borrow_mut(|kept| kept.push(Kept { keeper, shape, can_stop, session }));
        }
        end
    }
}

impl<B: Backend + 'static, F: Fn(&Clock) -> B + Send + Sync + 'static> Engine for Sat<F> {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        let Some(preprocessor) = &self.preprocessor else {
            return self.enumerate_in_new(puzzle, effort, visit);
        };
        // The counters are those of the formula that reaches a solver.
        (*effort.of(Counter::Variables), *effort.of(Counter::Clauses)) = (0, 0);
        effort.add_encoding_time(Duration::ZERO);
        match preprocessor.infer(puzzle, Strength::Pairs, &effort.clock) {
            Ok(Inferred::Refuted) => End::Exhausted,
            Ok(Inferred::Solved(solution)) => end_of(show(visit, solution)),
            Ok(Inferred::Narrowed(narrowed)) => self.enumerate_in_new(&narrowed, effort, visit),
            Err(Stop::NodeLimit) => self.enumerate_in_new(puzzle, effort, visit),
            Err(stop) => End::Stopped(stop),
        }
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        // A kept solver knows the shape alone.
        let by_kept = self.keeper.as_ref().filter(|_| !puzzle.has_rules()).map(|keeper| {
            Answer::gather(goal, |visit| self.enumerate_in_kept(keeper, puzzle, effort, visit))
        });
        let depends_on_history =
            |answer: &Answer| goal.witnesses == Witnesses::First && answer.found > 0 && !answer.is_unique();
        let answer = by_kept.filter(|answer| !depends_on_history(answer));
        answer
            .unwrap_or_else(|| Answer::gather(goal, |visit| self.enumerate(puzzle, effort, visit)))
            .explained_by(effort)
    }
}
