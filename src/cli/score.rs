//! `unica score`

use std::ffi::OsString;
use std::io::Read;

use super::columns::format_of;
use super::input::Input;
use super::options::Common;
use super::output::{self, Destination};
use super::source::{Source, unreadable};
use super::{Exit, Failure, console};
use crate::analysis::check::Checker;
use crate::analysis::score::{Call, Entry, Standing, describe, read_entries, score};
use crate::format::read::{Alphabet, Options};
use crate::format::write::table::{Field, Table, TableFormat};
use crate::puzzle::{Puzzle, Record, Status};
use crate::words::printable;

const COLUMNS: [&str; 9] = ["pair", "id", "correct", "wrong", "empty", "call", "penalty", "score", "result"];

/// Score a round of a classroom tournament, and say who goes through in each pair
#[derive(clap::Args)]
#[command(after_help = "\
Each correct cell scores a point, givens included. An early call wins if the grid is right, and costs \
the penalty if not. Neighbouring answers are a pair. A table may have the columns `pair` and `call` \
(yes, no, or the time of the call).

Example:
  unica score samples/tournament/puzzle.txt samples/tournament/answers.csv --penalty 10")]
pub(super) struct Args {
    /// The puzzle that all played: a file or a grid
    puzzle: OsString,
    /// The players' grids, each with a name; `-` reads standard input
    answers: OsString,
    /// The points that a wrong call costs; needed if there was one
    #[arg(long, value_name = "POINTS")]
    penalty: Option<u32>,
    /// The players who called, in the order in which they did
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    called: Vec<String>,
    /// The symbols of the values in order, as in 0-F or ACEKLOPRW
    #[arg(long)]
    symbols: Option<Alphabet>,
    /// [default: sentences on a terminal, or by the extension of the output, or else csv]
    #[arg(long)]
    format: Option<TableFormat>,
    #[command(flatten)]
    destination: Destination,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let options = Options {
        boxes: common.boxes,
        variants: common.variants.clone(),
        symbols: args.symbols.clone(),
        ..Options::default()
    };
    let mut input = Input::open(std::slice::from_ref(&args.puzzle), options.clone(), common.quiet)?;
    let (record, puzzle) = input.require_one("a round has one")?;
    let verdict = Checker::default().with_budget(common.budget()).check(&puzzle);
    if verdict.status != Status::Unique {
        let cause = format!("the puzzle is {}, and only a unique one can be scored", verdict.status);
        return Err(record.locate(&cause).into());
    }
    let entries = args.entries(&record, &puzzle, options, common.quiet)?;
    let pairs = score(&puzzle, &verdict.solutions[0], &entries, args.penalty).map_err(|it| it.to_string())?;

    let sentences = pairs.iter().map(|pair| format!("Pair {}: {}", pair[0].entry.pair, describe(pair)));
    if args.destination.is_terminal() && args.format.is_none() {
        output::show(&sentences.map(|sentence| format!("{}\n", printable(&sentence))).collect::<String>())?;
    } else {
        let format = args.format.map_or_else(|| format_of(&args.destination), Ok)?;
        let table = Table { format, names: COLUMNS.map(String::from).into() };
        let sources = [&args.puzzle, &args.answers].map(|argument| Source::from_argument(argument));
        let rows = table.rows(pairs.iter().flatten().map(|standing| row(standing).into_iter()));
        args.destination.open(&sources)?.holding(&table)?.complete(&[table.header(), rows].concat())?;
        sentences.filter(|_| !common.quiet).for_each(|sentence| console::remark(&sentence));
    }
    let faults: Vec<&String> = entries.iter().filter_map(|entry| entry.answer.as_ref().err()).collect();
    faults.iter().for_each(|fault| console::error(fault));
    Ok(if faults.is_empty() { Exit::Done } else { Exit::BadInput })
}

impl Args {
    fn entries(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        mut options: Options,
        is_quiet: bool,
    ) -> Result<Vec<Entry>, String> {
        // By itself, a half-filled answer in letters could be given another alphabet than the puzzle.
        let of_puzzle = record.details().symbols.alphabet.as_ref();
        options.symbols = options.symbols.or_else(|| String::from_iter(of_puzzle?.iter()).parse().ok());
        let (source, mut bytes) = (Source::from_argument(&self.answers), Vec::new());
        let (mut entries, warnings) = (source.open().and_then(|mut open| open.read_to_end(&mut bytes)))
            .and_then(|_| read_entries(&source.name(), &bytes, &options, puzzle))
            .map_err(|error| unreadable(&source.name(), &error))?;
        warnings.iter().filter(|_| !is_quiet).for_each(|warning| console::warning(warning));
        if entries.is_empty() {
            return Err(format!("{} holds no answer", source.name()));
        } else if !self.called.is_empty() && entries.iter().any(|entry| entry.call.is_some()) {
            return Err(format!("{} has the calls already; leave out --called", source.name()));
        }
        for (moment, name) in (1..).zip(&self.called) {
            match &mut entries.iter_mut().filter(|entry| entry.name == name.trim()).collect::<Vec<_>>()[..] {
                [entry] => entry.call = Some(Call { moment: Some(moment) }),
                [] => return Err(format!("--called names {name:?}, and no answer has that name")),
                _ => return Err(format!("--called names {name:?}, and several answers have that name")),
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
