//! `solve`: a solution of each puzzle, by one engine.

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Puzzle, Status};
use unica_solve::engine::{Answer, prime};

use crate::check::job::{Column, Need, OTHER_SOLUTION, REASON, SOLUTION, STATUS, UNDECIDED};
use crate::check::{Checker, Report, drawing};
use crate::job::{DefaultOutput, Drawing, Form, Job, LINES, Row, Selection, ShortWay, Writer};
use crate::options::OneEngine;
use crate::run::{Chunk, Exit, Item};

crate::options! {
    pub struct Options {
        using: OneEngine,
        /// With the engine prime: print its passes and index matrices, on lines that start with #
        #[option(advanced, heading = "Engines")]
        trace: bool,
    }
}

pub struct Solve {
    checker: Checker,
    traces: bool,
    is_table: bool,
}

impl Job for Solve {
    const NAME: &str = "solve";
    const ABOUT: &str = "Print a solution of each puzzle on a line; the line is empty where none is found";
    const DETAILS: &str = "Example:\n  unica solve puzzles.txt -o solutions.txt";

    type Options = Options;
    type Finding = Report;
    type Need = Need;

    const COLUMNS: &[Column] = &[
        Column::SOURCE,
        Column::INDEX,
        Column::ID,
        Column::PUZZLE,
        STATUS,
        SOLUTION,
        OTHER_SOLUTION,
        REASON,
        Column::SPEC,
        UNDECIDED,
    ];
    // The lines are CSV with one column.
    const FORMS: &[(Form, Writer<Solve>)] =
        &[(Form { extensions: &["csv"], ..LINES }, Writer::Each(Solve::write))];
    const OUTPUT: DefaultOutput = DefaultOutput::FirstForm;
    const DRAW: Option<Drawing<Solve>> =
        Some(|job, item, report| job.trace(item.puzzle) + &drawing::with_solutions(item, report));

    fn new(
        Options { using, trace }: Options,
        selection: &Selection<Report, Need>,
        budget: Budget,
    ) -> Result<Solve, Refusal> {
        if trace && using.engine.name != "prime" {
            return Err(Refusal::usage("--trace needs --engine prime"));
        } else if trace && selection.is_table {
            return Err(Refusal::usage("--trace applies only to lines"));
        }
        let checker = Checker::new(&[using.engine], &using.tuning.settings()?)?.with_budget(budget);
        Ok(Solve { checker, traces: trace, is_table: selection.is_table })
    }

    fn work(&self, items: &[Item]) -> Vec<Report> {
        self.checker.reports(&Item::puzzles(items))
    }

    fn short_way(&self) -> Option<ShortWay<impl Fn(&Puzzle, Answer) -> Report>> {
        self.checker.short_way()
    }

    fn remark(
        &self,
        Item { record, .. }: Item,
        Report { verdict, .. }: &Report,
        chunk: &mut Chunk,
    ) -> Option<Status> {
        let reason = verdict.reason.as_deref().unwrap_or_default();
        match verdict.status {
            _ if verdict.dispute().is_some() => chunk.report_error(Exit::Disagreement, record, reason),
            _ if self.is_table => {}
            Status::Unique => {}
            Status::Multiple => chunk.warn(record, "there are several solutions, and this is one of them"),
            status => chunk.warn(record, &format!("{status}: {reason}")),
        }
        Some(verdict.status)
    }
}

impl Solve {
    fn trace(&self, puzzle: &Puzzle) -> String {
        if self.traces {
            prime::trace(puzzle).into_iter().map(|line| format!("# {line}\n")).collect()
        } else {
            String::new()
        }
    }

    fn write(&self, row: Row<Report>, chunk: &mut Chunk) {
        if let (Some(puzzle), Some(report)) = (row.puzzle(), row.finding) {
            chunk.data.extend(self.trace(puzzle).bytes());
            if let Some(solution) = report.verdict.solutions.first() {
                row.record.details().symbols.write_line(solution, &mut chunk.data);
            }
        }
        chunk.data.push(b'\n');
    }
}
