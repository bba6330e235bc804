//! `score`: its options, its sources and its table.

use std::ffi::OsString;
use std::io::Read;

use unica_model::Refusal;
use unica_model::format::read::{self, Alphabet};
use unica_model::format::write::table::{Field, Table};
use unica_model::puzzle::{Puzzle, Record, Status};
use unica_model::words::printable;

use super::{Call, Entry, Standing, describe, read_entries, score};
use crate::check::Checker;
use crate::command::Command;
use crate::run::{Context, Exit, Input, Source, TableOutput};

const COLUMNS: [&str; 9] = ["pair", "id", "correct", "wrong", "empty", "call", "penalty", "score", "result"];

pub const COMMAND: Command = Command::new::<Options>(
    "score",
    "Score a round of a classroom tournament, and say who goes through in each pair",
    "\
Each correct cell scores a point, givens included. An early call wins if the grid is right, and costs \
the penalty if not. Neighbouring answers are a pair. A table may have the columns `pair` and `call` \
(yes, no, or the time of the call). On a terminal it prints sentences, unless --format is given.

Example:
  unica score samples/tournament/puzzle.txt samples/tournament/answers.csv --penalty 10",
    run,
);

crate::options! {
    struct Options {
        /// The puzzle that all played: a file or a grid
        #[option(positional)]
        puzzle: OsString,
        /// The players' grids, each with a name; `-` reads standard input
        #[option(positional)]
        answers: OsString,
        /// The points that a wrong call costs; needed if there was one
        #[option(value = "POINTS")]
        penalty: Option<u32>,
        /// The players who called, in the order in which they did
        #[option(value = "NAMES")]
        called: Vec<String>,
        /// The symbols of the values in order, as in 0-F or ACEKLOPRW
        symbols: Option<Alphabet>,
        table: TableOutput,
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let options: Options = context.options()?;
    let reading = read::Options { symbols: options.symbols.clone(), ..context.common.reading() };
    let mut input = Input::open(std::slice::from_ref(&options.puzzle), reading.clone(), context)?;
    let (record, puzzle) = input.require_one("a round has one")?;
    let verdict = Checker::default().with_budget(context.budget()).check(&puzzle);
    if verdict.status != Status::Unique {
        let cause = format!("the puzzle is {}, and only a unique one can be scored", verdict.status);
        return Err(Refusal::Unsupported(record.locate(&cause)));
    }
    let entries = options.entries(&record, &puzzle, reading, context)?;
    let pairs = score(&puzzle, &verdict.solutions[0], &entries, options.penalty).map_err(Refusal::usage)?;

    let sentences = pairs.iter().map(|pair| format!("Pair {}: {}", pair[0].entry.pair, describe(pair)));
    if options.table.destination.is_terminal(context) && options.table.format.is_none() {
        context
            .console
            .show(&sentences.map(|sentence| format!("{}\n", printable(&sentence))).collect::<String>())?;
    } else {
        let table = Table::new(options.table.format()?, &COLUMNS);
        let sources = [&options.puzzle, &options.answers].map(|argument| Source::from_argument(argument));
        let rows = table.rows(pairs.iter().flatten().map(|standing| row(standing).into_iter()));
        options.table.destination.open_table(&table, &sources, context)?.complete(&rows)?;
        sentences.for_each(|sentence| context.console.remark(&sentence));
    }
    let faults: Vec<&String> = entries.iter().filter_map(|entry| entry.answer.as_ref().err()).collect();
    faults.iter().for_each(|fault| context.console.error(fault));
    Ok(if faults.is_empty() { Exit::Done } else { Exit::BadInput })
}

impl Options {
    fn entries(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        mut reading: read::Options,
        context: &Context,
    ) -> Result<Vec<Entry>, Refusal> {
        // By itself, a half-filled answer in letters could be given another alphabet than the puzzle.
        let of_puzzle = record.details().symbols.alphabet.as_ref();
        reading.symbols = reading.symbols.or_else(|| String::from_iter(of_puzzle?.iter()).parse().ok());
        let (source, mut bytes) = (Source::from_argument(&self.answers), Vec::new());
        let (mut entries, warnings) =
            (source.open(&*context.console).and_then(|mut open| open.read_to_end(&mut bytes)))
                .and_then(|_| read_entries(&source.name(), &bytes, &reading, puzzle))
                .map_err(|error| Refusal::unreadable(source.name(), error))?;
        warnings.iter().for_each(|warning| context.console.warn(warning));
        if entries.is_empty() {
            return Err(Refusal::Usage(format!("{} holds no answer", source.name())));
        } else if !self.called.is_empty() && entries.iter().any(|entry| entry.call.is_some()) {
            return Err(Refusal::Usage(format!(
                "{} has the calls already; leave out --called",
                source.name()
            )));
        }
        for (moment, name) in (1..).zip(&self.called) {
            match &mut entries.iter_mut().filter(|entry| entry.name == name.trim()).collect::<Vec<_>>()[..] {
                [entry] => entry.call = Some(Call { moment: Some(moment) }),
                [] => {
                    return Err(Refusal::Usage(format!(
                        "--called names {name:?}, and no answer has that name"
                    )));
                }
                _ => {
                    return Err(Refusal::Usage(format!(
                        "--called names {name:?}, and several answers have that name"
                    )));
                }
            }
        }
        Ok(entries)
    }
}

fn row<'a>(&Standing { entry, marks, fate }: &Standing<'a>) -> [Field<'a>; COLUMNS.len()] {
    let call = entry.call.and(marks).map(|marks| if marks.is_perfect() { "right" } else { "wrong" });
    [
        (*entry.pair).into(),
        (*entry.name).into(),
        marks.map(|marks| marks.correct).into(),
        marks.map(|marks| marks.wrong).into(),
        marks.map(|marks| marks.empty).into(),
        call.map(Field::Word).into(),
        marks.map(|marks| Field::Number(marks.penalty.into())).into(),
        marks.map(|marks| Field::Json(marks.score().into())).into(),
        Field::Word(fate.name()),
    ]
}
