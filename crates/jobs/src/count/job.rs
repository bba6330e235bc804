//! `count`: its options and its columns.

use std::num::NonZeroU64;

use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Puzzle, Status, Stop};
use unica_model::render::terminal::draw;
use unica_model::render::{Mark, Picture};
use unica_solve::engine::{AUTO, Answer};

use super::estimate::{Estimate, Estimator, Samples};
use super::{Count, Solver};
use crate::job::{self, Drawing, Job, Kind, Selection, ShortWay};
use crate::options::OneEngine;
use crate::reconcile::status_of;
use crate::run::{Chunk, Exit, Item};

crate::options! {
    pub struct Options {
        /// Stop counting a puzzle at this many solutions
        #[option(value = "N")]
        limit: Option<NonZeroU64>,
        /// Estimate the number, with a 95% interval, in place of counting
        estimate: bool,
        /// The same seed gives the same estimate [default: 0]
        #[option(heading = "Estimates")]
        seed: Option<u64>,
        /// The effort of an estimate; four times as many halve its interval [default: 20000]
        #[option(local, heading = "Estimates", value = "N")]
        samples: Option<Samples>,
        using: OneEngine,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Count,
    Estimate,
    /// The count, unless an estimate is made.
    Either,
}

/// Each part is there if a column needs it.
pub struct Finding {
    count: Option<Count>,
    estimate: Option<Box<Estimate>>,
}

type Column = job::Column<Finding, Need>;

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::PUZZLE,
    Column::new("solutions", Kind::Integer, "The number found", |row| {
        Some(Field::Number(row.finding?.count?.solutions))
    })
    .needs(&[Need::Count])
    .by_finding()
    .shown_by("estimate", false),
    Column::new("exact", Kind::Flag, "Whether there are no more", |row| {
        Some(Field::Flag(row.finding?.count?.exact))
    })
    .needs(&[Need::Count])
    .by_finding()
    .shown_by("estimate", false),
    Column::new("estimate", Kind::Real, "An unbiased estimate of the number", |row| {
        Some(row.finding?.estimate.as_ref()?.value?.into())
    })
    .needs(&[Need::Estimate])
    .shown_by("estimate", true),
    Column::new("low", Kind::Real, "The lower end of its 95% interval", |row| {
        Some(row.finding?.estimate.as_ref()?.interval?[0].into())
    })
    .needs(&[Need::Estimate])
    .shown_by("estimate", true),
    Column::new("high", Kind::Real, "The upper end", |row| {
        Some(row.finding?.estimate.as_ref()?.interval?[1].into())
    })
    .needs(&[Need::Estimate])
    .shown_by("estimate", true),
    Column::new(
        "reason",
        Kind::Text,
        "Why a number is missing or cut short, or the record is unreadable",
        |row| {
            let Some(Finding { count, estimate }) = row.finding else { return row.cause() };
            let stopped = count.and_then(|count| count.stopped).map(|stop| format!("the engine {stop}"));
            Some(stopped.or_else(|| estimate.as_ref()?.shortfall())?.into())
        },
    )
    .needs(&[Need::Either])
    .by_finding()
    .shown_by("estimate", true),
    Column::SPEC,
];

pub struct Counting {
    solver: Option<Solver>,
    engine: &'static str,
    limit: Option<NonZeroU64>,
    estimator: Option<Estimator>,
    budget: Budget,
}

impl Job for Counting {
    const NAME: &str = "count";
    const ABOUT: &str = "Count the solutions of each puzzle, or estimate their number";
    const DETAILS: &str =
        "Examples:\n  unica count puzzles.txt --limit 1000\n  unica count puzzles.txt --estimate";

    type Options = Options;
    type Finding = Finding;
    type Need = Need;

    const COLUMNS: &[Column] = COLUMNS;
    const DRAW: Option<Drawing<Counting>> = Some(|job, Item { puzzle, .. }, Finding { count, estimate }| {
        let picture = Picture::of(puzzle).marking(puzzle.clashing_cells(), Mark::Fault);
        let words =
            count.map(|count| count.in_words(job.engine)).or(estimate.as_deref().map(Estimate::in_words));
        format!("{}It has {}.\n", draw(&picture), words.unwrap_or_default())
    });

    fn new(
        options: Options,
        selection: &Selection<Finding, Need>,
        budget: Budget,
    ) -> Result<Counting, Refusal> {
        let Options { limit, estimate, seed, samples, using } = options;
        let estimates = selection.needs(Need::Estimate) || estimate && selection.needs(Need::Either);
        let counts = selection.needs(Need::Count) || !estimates && selection.needs(Need::Either);
        if estimate && counts && !estimates {
            return Err(Refusal::usage(
                "--estimate fills the columns estimate, low and high; name one of them",
            ));
        } else if estimates && !counts && (limit.is_some() || using.engine.name != AUTO.name) {
            return Err(Refusal::usage(
                "--limit and --engine are for a count, and have no bearing on an estimate",
            ));
        }
        let solver = Solver::of(&using)?.with_budget(budget.clone());
        let estimator =
            estimates.then(|| Estimator::new(seed.unwrap_or_default(), samples.unwrap_or_default()));
        Ok(Counting { solver: counts.then_some(solver), engine: using.engine.name, limit, estimator, budget })
    }

    fn work(&self, items: &[Item]) -> Vec<Finding> {
        if self.solver.is_none() && self.estimator.is_none() {
            return Vec::new();
        }
        let counts = self.solver.as_ref().map(|solver| solver.count_all(Item::puzzles(items), self.limit));
        let finding = |(place, item): (usize, &Item)| Finding {
            count: counts.as_ref().map(|counts| counts[place]),
            estimate: self.estimator.as_ref().map(|it| it.estimate(item.puzzle, &self.budget.start()).into()),
        };
        items.iter().enumerate().map(finding).collect()
    }

    fn short_way(&self) -> Option<ShortWay<impl Fn(&Puzzle, Answer) -> Finding>> {
        if self.estimator.is_some() {
            return None;
        }
        let ShortWay { simd, goal, budget, conclude } = self.solver.as_ref()?.short_way(self.limit)?;
        let conclude =
            move |puzzle: &Puzzle, answer| Finding { count: Some(conclude(puzzle, answer)), estimate: None };
        Some(ShortWay { simd, goal, budget, conclude })
    }

    fn remark(
        &self,
        Item { record, puzzle, .. }: Item,
        finding: &Finding,
        chunk: &mut Chunk,
    ) -> Option<Status> {
        if let Some(shortfall) = finding.estimate.as_ref().and_then(|estimate| estimate.shortfall()) {
            chunk.warn(record, &shortfall);
        }
        let Some(count) = finding.count else {
            return finding
                .estimate
                .as_ref()
                .map(|estimate| status_of(puzzle, estimate.listed, estimate.is_exact()));
        };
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
