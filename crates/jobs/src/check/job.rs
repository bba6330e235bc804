//! `check`: its options and its columns.

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Grid, Puzzle, Status};
use unica_model::words::{grouped, listed};
use unica_solve::engine::{Answer, DEFAULT_ENGINES, Listing, RULES};
use unica_solve::logic::Outcome;

use super::{Checker, Report, Wants, drawing};
use crate::claim::{self, Claimed};
use crate::job::{self, Drawing, Job, Kind, Row, Selection, ShortWay};
use crate::options::Tuning;
use crate::run::{Chunk, Exit, Item, Run};

crate::options! {
    pub struct Options {
        /// The engines, separated by commas; solutions come from the first that decides
        #[option(local, alias = "engine", value = "LIST", default = DEFAULT_ENGINES.map(|engine| engine.name).join(","))]
        engines: Vec<Listing>,
        /// Exit with status 1 unless every puzzle has this status, or one of these
        #[option(value = "STATUS")]
        expect: Vec<Status>,
        #[option(advanced, heading = "Engines")]
        tuning: Tuning,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Verdict,
    Solutions,
    Reason,
    /// The engine `rules` must run.
    Rules,
    /// An engine that may stall must run.
    Partial,
    /// The summary counts the claims that are wrong.
    Grade,
}

pub type Column = job::Column<Report, Need>;

pub(crate) const STATUS: Column = Column::new("status", Kind::Text, "The verdict in one word", |row| {
    Some(Field::Word(row.finding.map_or(Status::Unreadable, |report| report.verdict.status).name()))
})
.needs(&[Need::Verdict])
.by_finding();

pub(crate) const SOLUTION: Column =
    Column::new("solution", Kind::Grid, "A solution, if there is one", |row| Some(solution(row, 0)?.into()))
        .needs(&[Need::Verdict, Need::Solutions]);

pub(crate) const OTHER_SOLUTION: Column =
    Column::new("other_solution", Kind::Grid, "A second one, if there are several", |row| {
        Some(solution(row, 1)?.into())
    })
    .needs(&[Need::Verdict, Need::Solutions]);

pub(crate) const REASON: Column =
    Column::new("reason", Kind::Text, "Why it is neither unique nor multiple", |row| match row.finding {
        Some(report) => Some(report.verdict.reason.as_deref()?.into()),
        None => row.cause(),
    })
    .needs(&[Need::Verdict, Need::Reason])
    .by_finding();

pub(crate) const UNDECIDED: Column =
    Column::new("undecided", Kind::Text, "Why it is unknown, in one word such as timed-out", |row| {
        Some(Field::Word(row.finding?.verdict.undecided?.name()))
    })
    .needs(&[Need::Verdict])
    .by_finding()
    .on_request();

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::PUZZLE,
    Column::CLUES,
    STATUS,
    SOLUTION,
    OTHER_SOLUTION,
    REASON,
    Column::new("rules_outcome", Kind::Text, "Whether the rules solve it, get stuck or refute it", |row| {
        Some(Field::Word(row.finding?.deduction()?.outcome.name()))
    })
    .needs(&[Need::Verdict, Need::Rules]),
    Column::new("rules_level", Kind::Text, "The weakest level of rules that solves it", |row| {
        let Outcome::Solved(level) = row.finding?.deduction()?.outcome else { return None };
        Some(Field::Word(level.name()))
    })
    .needs(&[Need::Verdict, Need::Rules]),
    Column::new("rules_open", Kind::Integer, "The cells that the rules leave open", |row| {
        Some(row.finding?.deduction()?.open_cells().into())
    })
    .needs(&[Need::Verdict, Need::Rules]),
    Column::new("agree", Kind::Flag, "Whether no engine contradicts another", |row| {
        Some(Field::Flag(row.finding?.verdict.dispute().is_none()))
    })
    .needs(&[Need::Verdict]),
    Column::new("claimed", Kind::Text, "The grade of the solution that came with it", |row| {
        Some(Field::Word(Claimed::of(row.record, row.finding?.verdict.status)?.name()))
    })
    .needs(&[Need::Verdict, Need::Grade])
    .shown_if(|record, _| record.details().claim.is_some()),
    Column::new("correct_cells", Kind::Integer, "The cells of that solution that are right", |row| {
        Some(
            claim::correct_cells(row.record.details().claim.as_ref()?, row.puzzle()?, &row.finding?.verdict)?
                .into(),
        )
    })
    .needs(&[Need::Verdict, Need::Solutions, Need::Grade])
    .on_request(),
    Column::new("claimed_reason", Kind::Text, "What is wrong with that solution", |row| {
        Some(claim::reason(row.record.details().claim.as_ref()?, row.puzzle()?)?.into())
    })
    .needs(&[Need::Grade])
    .on_request(),
    Column::new("partial", Kind::Grid, "The grid as far as deduction got", |row| {
        let report = row.finding?;
        let solved = if report.verdict.status == Status::Unique { solution(row, 0) } else { None };
        Some(report.partial().or(solved)?.into())
    })
    .needs(&[Need::Verdict, Need::Solutions, Need::Partial])
    .on_request(),
    Column::SPEC,
    UNDECIDED,
];

/// An unknown puzzle shows no solution, even if one was found.
fn solution(row: Row<'_, Report>, place: usize) -> Option<&Grid> {
    let verdict = &row.finding?.verdict;
    if verdict.status == Status::Unknown { None } else { verdict.solutions.get(place) }
}

pub struct Check {
    /// There is no checker if nothing needs a verdict.
    checker: Option<Checker>,
    expect: Vec<Status>,
    grades_claims: bool,
    /// The first puzzle came without a solution, so `reason` must tell of a later one that is wrong.
    lacks_claimed: bool,
}

impl Job for Check {
    const NAME: &str = "check";
    const ABOUT: &str =
        "Say whether each puzzle has no, one or several solutions, with engines that check each other";
    const DETAILS: &str = "Example:\n  unica check puzzles.txt --expect unique -o report.csv";

    type Options = Options;
    type Finding = Report;
    type Need = Need;

    const COLUMNS: &[Column] = COLUMNS;
    const DRAW: Option<Drawing<Check>> = Some(|_, item, report| drawing::without_solutions(item, report));
    const SPOILERS: &[&str] = &["solution", "other_solution"];

    fn new(options: Options, selection: &Selection<Report, Need>, budget: Budget) -> Result<Check, Refusal> {
        let Options { mut engines, expect, tuning } = options;
        let has_partial = engines.iter().any(|engine| engine.family.may_stall());
        if selection.is_named
            && (selection.needs(Need::Rules) || selection.needs(Need::Partial) && !has_partial)
        {
            engines.push(RULES);
        }
        let (engines, settings) =
            (engines.into_iter().unique_by(|engine| engine.name).collect_vec(), tuning.settings()?);
        let wants =
            Wants { solutions: selection.needs(Need::Solutions), reason: selection.needs(Need::Reason) };
        let checker = if selection.needs(Need::Verdict) || !expect.is_empty() {
            Some(Checker::new(&engines, &settings)?.with_budget(budget).wanting(wants))
        } else {
            None
        };
        let lacks_claimed = selection.is_table && selection.lacks("claimed");
        Ok(Check {
            checker,
            expect,
            grades_claims: selection.needs(Need::Grade) || lacks_claimed,
            lacks_claimed,
        })
    }

    fn work(&self, items: &[Item]) -> Vec<Report> {
        let Some(checker) = &self.checker else { return Vec::new() };
        let mut reports = checker.reports(&Item::puzzles(items));
        if self.lacks_claimed {
            for (item, report) in items.iter().zip(&mut reports) {
                if let Some(flaw) =
                    item.record.details().claim.as_ref().and_then(|it| claim::flaw(it, item.puzzle))
                {
                    let own = report.verdict.reason.take().map(|reason| reason + "; ").unwrap_or_default();
                    report.verdict.reason = Some(format!("{own}the claimed solution {flaw}"));
                }
            }
        }
        reports
    }

    fn short_way(&self) -> Option<ShortWay<impl Fn(&Puzzle, Answer) -> Report>> {
        self.checker.as_ref()?.short_way()
    }

    #[inline]
    fn remark(&self, Item { record, .. }: Item, report: &Report, chunk: &mut Chunk) -> Option<Status> {
        let verdict = &report.verdict;
        if let Some(absentees) = self.checker.as_ref()?.absentees(report) {
            chunk.warn_once(record, &absentees);
        }
        if let Some(dispute) = verdict.dispute() {
            chunk.report_error(Exit::Disagreement, record, dispute);
        }
        if self.grades_claims {
            match Claimed::of(record, verdict.status) {
                Some(Claimed::Wrong) => chunk.summary.wrong_claims += 1,
                Some(Claimed::Unreadable) => chunk.summary.unreadable_claims += 1,
                _ => {}
            }
            claim::remark(record, chunk);
        }
        Some(verdict.status)
    }

    /// Holds the run to `--expect`, which is not met by puzzles that were never seen.
    fn shortfall(&self, run: &Run) -> Option<String> {
        if self.expect.is_empty() {
            return None;
        }
        let others = Status::ALL
            .into_iter()
            .filter(|&status| !self.expect.contains(&status) && run.summary.count(status) > 0);
        let others = listed(others.map(|status| format!("{} {status}", grouped(run.summary.count(status)))));
        let shortfall = if !others.is_empty() {
            format!("found {others}")
        } else if run.was_cut_short {
            "the run ended before the input did".to_owned()
        } else if !run.has_records() {
            "there is no puzzle".to_owned()
        } else {
            return None;
        };
        Some(format!("expected {}, but {shortfall}", self.expect.iter().join(" or ")))
    }
}

#[cfg(test)]
mod tests {
    use unica_model::puzzle::Effort;
    use unica_solve::engine::{End, Engine, Family, NATIVE, Visitor};

    use super::*;
    use crate::options::Settings;
    use crate::run::testing::Recorder;

    /// Stops at the first solution and claims that there is no other.
    struct Hasty;

    impl Engine for Hasty {
        fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
            NATIVE.by_default().enumerate(puzzle, effort, &mut |solution| {
                let _ = visit(solution);
                std::ops::ControlFlow::Break(())
            });
            End::Exhausted
        }
    }

    #[test]
    fn a_faulty_engine_is_reported_and_outranks_every_other_exit() {
        let mut settings =
            Settings::default().with("expect", "unique").with("columns", "status,agree,undecided,reason");
        settings.set("inputs", ["1.....1..3.....2", "1...............", "1..............5"]);
        let (console, context) = Recorder::start(&crate::COMMANDS[0], settings, false);
        let mut options: Options = context.options().unwrap();
        options.engines.insert(0, Listing::new("hasty", Family::Search, "", |_| Ok(Box::new(Hasty))));

        assert_eq!(job::stream::<Check>(&context, options), Ok(Exit::Disagreement));
        let report = console.data();
        let rows: Vec<&str> = report.lines().collect();
        assert_eq!(rows[1], "unique,true,,");
        let dispute = "the engines disagree: hasty found exactly one solution, sat found several";
        assert!(rows[2].starts_with(&format!("unknown,false,disputed,\"{dispute}")), "{report}");
        assert!(rows[3].starts_with("unreadable,,,") && console.messages().contains(dispute));
    }
}
