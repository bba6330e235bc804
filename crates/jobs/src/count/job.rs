//! `count`: its options and its columns.

use std::num::NonZeroU64;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Puzzle, Status, Stop};
use unica_model::render::terminal::draw;
use unica_model::render::{Mark, Picture};
use unica_solve::engine::Answer;

use super::{Count, Solver};
use crate::job::{self, Drawing, Job, Kind, Selection, ShortWay};
use crate::options::OneEngine;
use crate::run::{Chunk, Exit, Item};

crate::options! {
    pub struct Options {
        /// Stop counting a puzzle at this many solutions
        #[option(value = "N")]
        limit: Option<NonZeroU64>,
        using: OneEngine,
    }
}

/// The count is the only work, so a column needs either that or nothing.
#[derive(Clone, Copy, PartialEq)]
pub struct NeedsCount;

type Column = job::Column<Count, NeedsCount>;

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::PUZZLE,
    Column::new("solutions", Kind::Integer, "The number found", |row| {
        Some(Field::Number(row.finding?.solutions))
    })
    .needs(&[NeedsCount])
    .by_finding(),
    Column::new("exact", Kind::Flag, "Whether there are no more", |row| {
        Some(Field::Flag(row.finding?.exact))
    })
    .needs(&[NeedsCount])
    .by_finding(),
    Column::new("reason", Kind::Text, "Why the count was stopped, or the record is unreadable", |row| {
        match row.finding {
            Some(count) => Some(format!("the engine {}", count.stopped?).into()),
            None => row.cause(),
        }
    })
    .needs(&[NeedsCount])
    .by_finding()
    .on_request(),
    Column::SPEC,
];

pub struct Counting {
    solver: Solver,
    engine: &'static str,
    limit: Option<NonZeroU64>,
    is_needed: bool,
}

impl Job for Counting {
    const NAME: &str = "count";
    const ABOUT: &str = "Count the solutions of each puzzle";
    const DETAILS: &str = "Example:\n  unica count puzzles.txt --limit 1000";

    type Options = Options;
    type Finding = Count;
    type Need = NeedsCount;

    const COLUMNS: &[Column] = COLUMNS;
    const DRAW: Option<Drawing<Counting>> = Some(|job, Item { puzzle, .. }, count| {
        let picture = Picture::of(puzzle).marking(puzzle.clashing_cells(), Mark::Fault);
        format!("{}It has {}.\n", draw(&picture), count.in_words(job.engine))
    });

    fn new(
        Options { limit, using }: Options,
        selection: &Selection<Count, NeedsCount>,
        budget: Budget,
    ) -> Result<Counting, Refusal> {
        let solver = Solver::of(&using)?.with_budget(budget);
        Ok(Counting { solver, engine: using.engine.name, limit, is_needed: selection.needs(NeedsCount) })
    }

    fn work(&self, items: &[Item]) -> Vec<Count> {
        if self.is_needed { self.solver.count_all(Item::puzzles(items), self.limit) } else { Vec::new() }
    }

    fn short_way(&self) -> Option<ShortWay<impl Fn(&Puzzle, Answer) -> Count>> {
        if self.is_needed { self.solver.short_way(self.limit) } else { None }
    }

    fn remark(&self, Item { record, puzzle, .. }: Item, count: &Count, chunk: &mut Chunk) -> Option<Status> {
        match count.stopped {
            Some(Stop::Faulty) => {
                chunk.report_error(Exit::Disagreement, record, &count.in_words(self.engine))
            }
            Some(_) => chunk.warn(record, &count.in_words(self.engine)),
            None => {}
        }
        Some(count.status(puzzle))
    }
}
