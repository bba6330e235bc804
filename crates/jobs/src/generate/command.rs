//! `generate` to a file: as lines, a table or sheets, whole or in shards.

use std::ffi::OsString;
use std::time::Duration;

use unica_model::Refusal;
use unica_model::format::write::table::Table;
use unica_model::puzzle::{Budget, Clock, Stop};
use unica_model::render::{Picture, terminal};
use unica_model::words::{counted, duration, grouped};
use unica_solve::logic::ser::Ser;

use super::job::{COLUMNS, Describer, TABULATOR, needs_spec};
use super::options::{DEFAULT_TIMEOUT, Options};
use super::{Deduplicator, Generated, Generator, Method, Shortfall, Totals};
use crate::command::{Action, Command};
use crate::job::{Chosen, Form, LINES, Row, Selection, write_line};
use crate::options::{Declaration, Options as _};
use crate::rate::ser_up_to;
use crate::run::shard::{Assignment, Shards, Work};
use crate::run::{Context, Destination, Exit, Input, Output, ProgressBar, Source};
use crate::sheets::{self, Entry, Medium, Sheets};

const FORMS: [Form; 3] = [LINES, sheets::HTML, sheets::PDF];
const AS_LINES: Chosen = Chosen::Form(0);
const AS_HTML: Chosen = Chosen::Form(1);
const AS_PDF: Chosen = Chosen::Form(2);

const DETAILS: &str = "\
It prints a puzzle a line, as JSON if the givens do not say it all. A table has puzzle, solution and clues, and what \
the method or the shape calls for. It gives up, with exit status 1, once --timeout passes without a new puzzle; that \
is 60 seconds unless given.

Examples:
  unica generate -n 1000 --seed 1 -o puzzles.txt
  unica generate -n 12 --symmetry central --ser 2.0..4.4 -o sheets.pdf
  unica generate -n 4 --killer --givens 0 -o killers.html";

pub const COMMAND: Command = Command {
    action: Action::Run { declarations, run },
    table: Some(TABULATOR),
    ..Command::new::<()>("generate", "Make random puzzles, each with exactly one solution", DETAILS, run)
        .with_shards()
};

crate::options! {
    struct Arguments {
        options: Options,
        /// Take the shape and the rules of this puzzle, without its givens
        #[option(heading = "Shape (see also --box and --variant)", value = "FILE")]
        like: Option<OsString>,
        /// Time for the whole run; the puzzles made by then are kept
        #[option(value = "SECONDS")]
        time_limit: Option<Duration>,
        #[option(heading = "Sheets")]
        sheets: sheets::Options,
        destination: Destination,
    }
}

fn declarations() -> Vec<Declaration> {
    let format = Form::declaration(&FORMS, "[default: by the extension of the output, or else lines]");
    [Arguments::declarations(), vec![Selection::declaration(COLUMNS), format]].concat()
}

/// A request that is ready to run.
struct Task<'a> {
    context: &'a Context,
    generator: Generator,
    count: u64,
    describer: Describer,
    /// Lines and sheets have no table.
    table: Option<Table>,
    /// The files that the request was read from.
    sources: Vec<Source>,
    /// The time for one puzzle.
    timeout: Duration,
    whole: Clock,
}

impl Task<'_> {
    fn new<'a>(context: &'a Context, arguments: &Arguments, table: Chosen) -> Result<Task<'a>, Refusal> {
        let Arguments { options, like, time_limit, .. } = arguments;
        let board = match like {
            Some(like) => Some(
                Input::open(std::slice::from_ref(like), context.common.reading(), context)?
                    .require_one("--like takes one")?
                    .1,
            ),
            None => None,
        };
        let request = options.request(board, &context.common)?;
        let timeout = context.common.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let whole = time_limit.map(|limit| Budget::default().with_timeout(limit).start()).unwrap_or_default();
        let budget = whole.remainder().with_timeout(timeout);
        let describer = Describer::new(&context.settings, &request, budget.clone())?;
        if describer.selection.has("weight") && request.method != Method::ControlledBias {
            return Err(Refusal::usage("only --method controlled-bias has a known bias, and so a weight"));
        } else if needs_spec(&request) && !describer.selection.has("spec") {
            context
                .console
                .warn("the puzzles are more than their givens, and only the column spec has all of them");
        }
        let table = match table {
            Chosen::Table(format) => Some(describer.selection.table(format, &[])?),
            Chosen::Form(_) => None,
        };
        let sources = like.iter().chain(&options.pattern).map(|name| Source::from_argument(name)).collect();
        Ok(Task {
            context,
            generator: Generator::new(request, budget)?,
            count: options.count,
            describer,
            table,
            sources,
            timeout,
            whole,
        })
    }

    fn open(&self, destination: &Destination) -> Result<Output, Refusal> {
        match &self.table {
            Some(table) => destination.open_table(table, &self.sources, self.context),
            None => destination.open(&self.sources, self.context),
        }
    }

    fn row(&self, one: Generated) -> Vec<u8> {
        let Some(table) = &self.table else {
            let mut line = Vec::with_capacity(one.solution.contents().len() + 1);
            write_line(&one.puzzle, &mut line);
            return line;
        };
        let (record, finding) = self.describer.describe(one);
        self.describer.selection.text(table, Row::alone(&record, Some(&finding)))
    }

    fn entry(&self, Generated { puzzle, solution, .. }: Generated) -> Entry {
        let mut caption = counted(puzzle.givens().filled() as u64, "given");
        if let Ok(Some(ser)) =
            ser_up_to(&puzzle, Ser::STUCK, &self.whole.remainder().with_timeout(self.timeout).start())
        {
            caption += &format!(", SER {ser}");
        }
        Entry { caption, puzzle, solution: Some(solution) }
    }

    /// Says why only `made` of `count` puzzles are there.
    fn fall_short(&self, shortfall: Shortfall, made: u64, count: u64) -> Exit {
        let cause = match shortfall {
            Shortfall::Stopped(Stop::Stalled) => super::job::given_up(),
            Shortfall::Stopped(_) if self.whole.check().is_err() => "--time-limit was reached".to_owned(),
            Shortfall::Stopped(_) => format!(
                "none came for {}, so the request may be impossible; --timeout allows longer",
                duration(self.timeout.as_secs_f64())
            ),
            Shortfall::OnlyRepeats(repeats) => {
                format!("the last {} were repeats, so there are few or no others", grouped(repeats))
            }
        };
        self.context.console.error(&format!(
            "only {} of {}: {cause}",
            grouped(made),
            counted(count, "puzzle")
        ));
        Exit::Unmet
    }

    fn conclude(&self, totals: &Totals) -> Exit {
        if totals.puzzles > 0 {
            summarise(self.context, totals);
        }
        totals
            .shortfall
            .map_or(Exit::Done, |shortfall| self.fall_short(shortfall, totals.puzzles, self.count))
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let arguments: Arguments = context.options()?;
    let asked = Chosen::of(&FORMS, &context.settings, &arguments.destination)?;
    let (chosen, count) = (asked.unwrap_or(AS_LINES), arguments.options.count);
    let assignment = Assignment::of(context, &arguments.destination)?;
    if matches!(chosen, AS_HTML | AS_PDF) {
        if assignment.is_some() {
            return Err(Refusal::usage("a shard cannot be sheets; write lines, CSV or JSON Lines"));
        }
        return run_sheets(context, &arguments, if chosen == AS_PDF { Medium::Pdf } else { Medium::Html });
    }
    arguments.sheets.refuse_if_given()?;
    let task = Task::new(context, &arguments, chosen)?;
    if let Some(assignment) = assignment {
        return run_shard(&task, &arguments.destination, assignment);
    }

    let (mut output, bar) = (task.open(&arguments.destination)?, ProgressBar::new(&*context.console));
    let (is_drawn, mut made) =
        (count == 1 && asked.is_none() && arguments.destination.is_terminal(context), 0);
    bar.count(made, count, "puzzle");
    let prepare =
        |one: Generated| (is_drawn.then(|| terminal::draw(&Picture::of(&one.puzzle))), task.row(one));
    let totals = task.generator.run(count, context.threads, prepare, |some| {
        made += some.len() as u64;
        bar.count(made, count, "puzzle");
        let (drawings, lines): (Vec<_>, Vec<_>) = some.into_iter().unzip();
        drawings.iter().flatten().try_for_each(|drawing| context.console.show(drawing))?;
        output.write(&lines.concat())
    });
    drop(bar);
    let totals = totals?;
    if totals.puzzles == 0 && totals.shortfall.is_some() {
        output.abandon(false);
    } else {
        output.finish()?;
    }
    Ok(task.conclude(&totals))
}

fn run_sheets(context: &Context, arguments: &Arguments, medium: Medium) -> Result<Exit, Refusal> {
    let count = arguments.options.count;
    sheets::admit_count(count)?;
    let mut sheets = Sheets::new(&arguments.sheets, medium)?;
    let task = Task::new(context, arguments, AS_LINES)?;
    let output = medium.open(&arguments.destination, &task.sources, context)?;
    let (bar, mut made) = (ProgressBar::new(&*context.console), 0);
    bar.count(made, count, "puzzle");
    let totals: Result<Totals, Refusal> = task.generator.run(
        count,
        context.threads,
        |one| task.entry(one),
        |entries| {
            for entry in entries {
                made += 1;
                sheets.add(made, entry)?;
            }
            bar.count(made, count, "puzzle");
            Ok(())
        },
    );
    drop(bar);
    match &totals {
        Ok(Totals { shortfall, .. }) if made > 0 || shortfall.is_none() => {
            sheets.write_to(output, context)?
        }
        _ => output.abandon(false),
    }
    Ok(task.conclude(&totals?))
}

fn run_shard(task: &Task, destination: &Destination, assignment: Assignment) -> Result<Exit, Refusal> {
    task.table.iter().try_for_each(Assignment::can_hold)?;
    // A file that the request was read from may have changed since.
    if task.sources.is_empty() && assignment.finished(task.context).is_some() {
        assignment.tell_finished(task.context);
        return Ok(Exit::Done);
    }
    let own = assignment.shard.places(task.count).size_hint().0 as u64;
    let (mut output, bar, mut made) = (task.open(destination)?, ProgressBar::new(&*task.context.console), 0);
    let traces = task.generator.run_shard(
        (assignment.shard, task.count),
        task.context.threads,
        |one| task.row(one),
        |lines| {
            made += lines.len() as u64;
            bar.count(made, own, "puzzle");
            output.write(&lines.concat())
        },
    );
    drop(bar);
    match traces? {
        Ok(traces) => {
            output.finish()?;
            assignment.seal(
                task.context,
                task.table.as_ref(),
                Work::Puzzles { total: task.count, traces },
            )?;
            Ok(Exit::Done)
        }
        Err(stop) => {
            output.abandon(made > 0);
            Ok(task.fall_short(Shortfall::Stopped(stop), made, own))
        }
    }
}

/// Copies the shards' puzzles without the repeats, and makes as many more as one run would have.
pub fn merge(context: &Context, shards: &Shards, mut output: Output) -> Result<Exit, Refusal> {
    let mut traces: Vec<_> = shards.works().map(|work| work.traces().iter()).collect();
    let count = shards.works().next().map_or(0, Work::total);
    let mut deduplicator = Deduplicator::new(count);
    let fresh =
        shards.lines().zip((0..traces.len()).cycle()).filter_map(|(line, turn)| match traces[turn].next() {
            Some(&trace) => (line.is_err() || deduplicator.takes(trace)).then_some(line),
            None => {
                Some(Err(Refusal::Rejected("a shard's label has fewer puzzles than the shard".to_owned())))
            }
        });
    output.write_lines(fresh)?;
    if deduplicator.tally.puzzles == count {
        output.finish()?;
        summarise(context, &deduplicator.tally);
        return Ok(Exit::Done);
    }
    let whole = shards.context(COMMAND.declarations(), context)?;
    let task = Task::new(
        &whole,
        &whole.options()?,
        shards.table().map_or(AS_LINES, |table| Chosen::Table(table.format)),
    )?;
    let totals = task.generator.go_on(
        deduplicator,
        context.threads,
        |one| task.row(one),
        |lines| output.write(&lines.concat()),
    )?;
    output.finish()?;
    Ok(task.conclude(&totals))
}

fn summarise(context: &Context, totals: &Totals) {
    if totals.with_doubts > 0 {
        context.console.warn(&format!(
            "in {} some givens were too hard to test, and stay; the solution is unique all the same",
            counted(totals.with_doubts, "puzzle")
        ));
    }
    let mut summary = counted(totals.puzzles, "puzzle");
    if totals.attempts > totals.puzzles + totals.repeats {
        summary += &format!(" in {}", counted(totals.attempts, "attempt"));
    }
    if totals.repeats > 0 {
        summary += &format!("; {} dropped", counted(totals.repeats, "repeat"));
    }
    context.console.remark(&summary);
}
