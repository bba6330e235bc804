//! `unica check`

use clap::ValueEnum;

use super::columns::{self, Layout, TableOptions};
use super::options::{Common, EngineOptions, Sources};
use super::pipeline::{Chunk, Pipeline, Run};
use super::{Exit, Failure, console, display, output};
use crate::analysis::check::{Checker, Report, Wants};
use crate::analysis::claim::{self, Claimed};
use crate::engine::{Family, Listing, RULES};
use crate::format::write::table::Field;
use crate::logic::Outcome;
use crate::puzzle::{Puzzle, Record, Spec, Status, Verdict};
use crate::words::{grouped, listed, printable};

/// Say whether each puzzle has no, one or several solutions, with engines that check each other
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica check puzzles.txt --expect unique -o report.csv")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// The engines, separated by commas; solutions come from the first that decides
    #[arg(
        long,
        alias = "engine",
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "sat,native,rules"
    )]
    engines: Vec<Listing>,
    /// Exit with status 1 unless every puzzle has this status, or one of these
    #[arg(long, value_name = "STATUS", value_delimiter = ',')]
    expect: Vec<Status>,
    #[command(flatten)]
    table: TableOptions<Column>,
    #[command(flatten)]
    tuning: EngineOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
#[value(rename_all = "snake_case")]
enum Column {
    Source,
    Index,
    Id,
    Puzzle,
    Clues,
    Status,
    Solution,
    OtherSolution,
    Reason,
    RulesOutcome,
    RulesLevel,
    RulesOpen,
    Agree,
    Claimed,
    CorrectCells,
    ClaimedReason,
    Partial,
    Spec,
}

const FROM_THE_RECORD: &[Column] = &[
    Column::Source,
    Column::Index,
    Column::Id,
    Column::Puzzle,
    Column::Clues,
    Column::ClaimedReason,
    Column::Spec,
];
const OF_THE_CLAIM: &[Column] = &[Column::Claimed, Column::CorrectCells, Column::ClaimedReason];
const FROM_THE_RULES: &[Column] = &[Column::RulesOutcome, Column::RulesLevel, Column::RulesOpen];

impl columns::Column for Column {
    type Finding = Report;
    const OPTIONAL: &[Column] =
        &[Column::Claimed, Column::CorrectCells, Column::ClaimedReason, Column::Partial, Column::Spec];

    #[inline]
    fn field<'a>(self, record: &'a Record, report: Option<&'a Report>) -> Field<'a> {
        let puzzle = record.puzzle.as_ref().ok();
        let verdict = report.map(|report| &report.verdict);
        let rules = || report?.deduction();
        let solution =
            |place| verdict.filter(|verdict| verdict.status != Status::Unknown)?.solutions.get(place);
        match self {
            Column::Source => (*record.source).into(),
            Column::Index => Field::Number(record.index),
            Column::Id => record.id().into(),
            Column::Puzzle => columns::givens(record),
            Column::Clues => puzzle.map(|puzzle| puzzle.givens().filled()).into(),
            Column::Status => {
                Field::Word(verdict.map_or(Status::Unreadable, |verdict| verdict.status).name())
            }
            Column::Solution => solution(0).into(),
            Column::OtherSolution => solution(1).into(),
            Column::Reason => {
                verdict.map_or_else(|| columns::cause(record), |verdict| verdict.reason.as_deref().into())
            }
            Column::RulesOutcome => rules().map(|rules| Field::Word(rules.outcome.name())).into(),
            Column::RulesLevel => match rules().map(|rules| &rules.outcome) {
                Some(Outcome::Solved(level)) => Field::Word(level.name()),
                _ => Field::Empty,
            },
            Column::RulesOpen => rules().map(|rules| rules.open_cells()).into(),
            Column::Agree => verdict.map(|verdict| Field::Flag(verdict.dispute().is_none())).into(),
            Column::Claimed => verdict
                .and_then(|verdict| claimed(record, verdict.status))
                .map(|claimed| Field::Word(claimed.name()))
                .into(),
            Column::CorrectCells => verdict.and_then(|verdict| correct_cells(record, verdict)).into(),
            Column::ClaimedReason => claimed_reason(record).map(|reason| Field::Text(reason.into())).into(),
            Column::Partial => report
                .and_then(|report| {
                    report.partial().or(solution(0).filter(|_| report.verdict.status == Status::Unique))
                })
                .into(),
            Column::Spec => puzzle.map(|puzzle| Field::Json(Spec::of(puzzle).to_json())).into(),
        }
    }
}

fn claimed(record: &Record, status: Status) -> Option<Claimed> {
    Claimed::judge(record.details().claim.as_ref()?, record.puzzle.as_ref().ok()?, status)
}

fn correct_cells(record: &Record, verdict: &Verdict) -> Option<usize> {
    claim::correct_cells(record.details().claim.as_ref()?, record.puzzle.as_ref().ok()?, verdict)
}

fn claimed_reason(record: &Record) -> Option<String> {
    claim::reason(record.details().claim.as_ref()?, record.puzzle.as_ref().ok()?)
}

/// Counts a bad claim in the summary.
fn count_claim(record: &Record, status: Status, chunk: &mut Chunk) {
    match claimed(record, status) {
        Some(Claimed::Wrong) => chunk.summary.wrong_claims += 1,
        Some(Claimed::Unreadable) => chunk.summary.unreadable_claims += 1,
        _ => {}
    }
    if let Some(claim) = &record.details().claim {
        columns::remark_on(claim, record, chunk);
    }
}

/// The optional columns without which a row would not say all about this record.
fn called_for(record: &Record, puzzle: &Puzzle) -> impl Iterator<Item = Column> {
    [record.details().claim.is_some().then_some(Column::Claimed), (!puzzle.is_bare()).then_some(Column::Spec)]
        .into_iter()
        .flatten()
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let settings = args.tuning.settings()?;
    let mut input = args.sources.open_keeping(common, &args.table.keep)?;
    let has_usual_columns = args.table.named().is_empty();
    let first = has_usual_columns.then(|| input.first_readable()).flatten();
    let layout = args
        .table
        .layout(&Vec::from_iter(first.into_iter().flat_map(|(record, puzzle)| called_for(record, puzzle))))?;
    let engines = args.engines_needed(&layout);
    let checker = Checker::new(&engines, &settings)?.with_budget(common.budget());
    if args.table.prefers_drawing()
        && let Some((record, puzzle)) = input.lone_puzzle()
    {
        return show(&record, &puzzle, &checker, &args.expect);
    }

    let checker = checker.wanting(Wants {
        solutions: layout.has_any(&[Column::Solution, Column::OtherSolution, Column::CorrectCells]),
        reason: layout.has_any(&[Column::Reason]),
    });
    let grades_claims = layout.has_any(OF_THE_CLAIM);
    let run = Pipeline::new(common, input, &args.table.destination)?.with_table(&layout.table)?.run(
        |batch, chunk| {
            let reports = if engines.is_empty() { Vec::new() } else { checker.reports(&batch.puzzles()) };
            chunk.data = layout.rows(batch.with(&reports));
            chunk.survey(batch.with(&reports), |chunk, record, puzzle, report| {
                let verdict = &report.verdict;
                if let Some(absentees) = checker.absentees(report) {
                    chunk.warn_once(record, &absentees);
                }
                if let Some(dispute) = verdict.dispute() {
                    chunk.report_error(Exit::Disagreement, record, dispute);
                }
                if grades_claims {
                    count_claim(record, verdict.status, chunk);
                }
                if has_usual_columns && called_for(record, puzzle).any(|column| !layout.has_any(&[column])) {
                    chunk.warn_once(
                        record,
                        "the record has more than its givens; --columns can add claimed and spec",
                    );
                }
                Some(verdict.status)
            });
        },
    );
    Ok(run.exit.max(args.judge(&run)))
}

/// Draws one puzzle with its verdict.
pub(super) fn show(
    record: &Record,
    puzzle: &Puzzle,
    checker: &Checker,
    expected: &[Status],
) -> Result<Exit, Failure> {
    let report = checker.reports(&[puzzle]).swap_remove(0);
    let claim = claimed(record, report.verdict.status).map(|claimed| {
        let reason =
            claimed_reason(record).map(|reason| format!(": {}", printable(&reason))).unwrap_or_default();
        format!("The solution that came with it is {}{reason}.\n", claimed.name().replace('-', " "))
    });
    output::show(&(display::report(puzzle, &report) + &claim.unwrap_or_default()))?;
    if let Some(absentees) = checker.absentees(&report) {
        console::warning(&absentees);
    }
    Ok(if report.verdict.dispute().is_some() {
        Exit::Disagreement
    } else if expected.is_empty() || expected.contains(&report.verdict.status) {
        Exit::Done
    } else {
        Exit::Unmet
    })
}

impl Args {
    /// Those listed, and the rules if one of their columns is named; none if no verdict is needed.
    fn engines_needed(&self, layout: &Layout<Column>) -> Vec<Listing> {
        if self.expect.is_empty() && layout.columns.iter().all(|column| FROM_THE_RECORD.contains(column)) {
            return Vec::new();
        }
        let has_partial = self.engines.iter().any(|engine| engine.family == Family::Deduction);
        let needs_rules =
            |column: &Column| FROM_THE_RULES.contains(column) || *column == Column::Partial && !has_partial;
        let for_columns = self.table.named().iter().any(needs_rules).then_some(RULES);
        let mut engines: Vec<Listing> = Vec::new();
        for engine in self.engines.iter().copied().chain(for_columns) {
            if engines.iter().all(|known| known.name != engine.name) {
                engines.push(engine);
            }
        }
        engines
    }

    /// Holds the run to `--expect`, which is not met by puzzles that were never seen.
    fn judge(&self, run: &Run) -> Exit {
        if self.expect.is_empty() {
            return Exit::Done;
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
            return Exit::Done;
        };
        let expected: Vec<&str> = self.expect.iter().map(|status| status.name()).collect();
        console::error(&format!("expected {}, but {shortfall}", expected.join(" or ")));
        Exit::Unmet
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::{Cli, Command};
    use super::*;
    use crate::engine::{End, Engine, NATIVE, Visitor};
    use crate::puzzle::Effort;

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
        let folder = tempfile::tempdir().unwrap();
        let report = folder.path().join("report.csv");
        let (unique, multiple, unreadable) = ("1.....1..3.....2", "1...............", "1..............5");
        let words = [
            "unica",
            "check",
            unique,
            multiple,
            unreadable,
            "--expect=unique",
            "--columns=status,agree,reason",
            "-qo",
        ];
        let Cli { command: Command::Check(mut args), common } =
            Cli::parse_from(words.into_iter().chain(report.to_str()))
        else {
            panic!("not parsed as check");
        };
        args.engines.insert(0, Listing::new("hasty", Family::Search, "", |_| Ok(Box::new(Hasty))));

        assert_eq!(run(args, &common).unwrap(), Exit::Disagreement);
        let report = std::fs::read_to_string(report).unwrap();
        let rows: Vec<&str> = report.lines().collect();
        assert_eq!(rows[1], "unique,true,");
        assert!(
            rows[2].starts_with(
                "unknown,false,\"the engines disagree: hasty found exactly one solution, sat found several"
            ),
            "{report}"
        );
        assert!(rows[3].starts_with("unreadable,,"));
    }
}
