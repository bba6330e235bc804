//! `design`: a command for each kind of square.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use unica_jobs::command::Command;
use unica_jobs::options::Seed;
use unica_jobs::run::{Context, Destination, Exit, Level, Source};
use unica_model::Refusal;
use unica_model::format::write::table::TableFormat;
use unica_model::puzzle::{BoxSize, Clock};
use unica_model::words::counted;

use crate::design::{self, DesignError, Finding, Labelled, Plan, SearchCounts};

const SUDOKU_EXAMPLE: &str = "Example:\n  unica design sudoku --box 2x3 --seed 1 -o plots.csv";

pub const COMMAND: Command = Command::group(
    "design",
    "Make Latin, Sudoku, Graeco-Latin and magic squares, as for field trials",
    SUDOKU_EXAMPLE,
    &[
        Command::new::<Trial>(
            "latin",
            "A random Latin square: each treatment once in each row and column",
            "Example:\n  unica design latin --treatments control,N,P,NP --seed 1 -o plots.csv",
            latin,
        ),
        Command::new::<Trial>(
            "sudoku",
            "A random Sudoku square: each treatment once in each box too",
            SUDOKU_EXAMPLE,
            sudoku,
        ),
        Command::new::<GraecoLatin>(
            "graeco-latin",
            "Two Latin squares in which each pair of treatments meets once, or the finding that there are none",
            "Example:\n  unica design graeco-latin --order 10 --seed 1 --format grid",
            graeco_latin,
        ),
        Command::new::<Mate>(
            "mate",
            "An orthogonal mate for a Latin square, or the finding that it has none",
            "Example:\n  unica design mate 1234214334124321 --format grid",
            mate,
        ),
        Command::new::<Magic>("magic", "A magic square", "Example:\n  unica design magic --order 6", magic),
    ],
);

unica_jobs::options! {
    struct Trial {
        /// The number of rows [default: the number of treatments, or of cells in a box]
        #[option(value = "N")]
        order: Option<usize>,
        /// The names of the treatments, separated by commas [default: 1, 2, 3 ...]
        #[option(value = "LIST")]
        treatments: Vec<String>,
        random: Seed,
        print: Print,
    }
}

unica_jobs::options! {
    struct Second {
        /// The names of the second set of treatments [default: 1, 2, 3 ...]
        #[option(value = "LIST")]
        second: Vec<String>,
    }
}

unica_jobs::options! {
    struct GraecoLatin {
        trial: Trial,
        second: Second,
    }
}

unica_jobs::options! {
    struct Mate {
        /// A file with rows of symbols or a plot list, or the square itself; `-` reads standard input
        #[option(positional, default = "-")]
        square: OsString,
        second: Second,
        print: Print,
    }
}

unica_jobs::options! {
    struct Magic {
        /// The number of rows, up to 1000
        #[option(value = "N")]
        order: usize,
        print: Print,
    }
}

unica_jobs::options! {
    struct Print {
        /// [default: by the output's extension; else grid on a terminal or for a magic square; else csv]
        format: Option<Format>,
        destination: Destination,
    }
}

unica_jobs::choices! {
    enum Format {
        /// The square, a row a line
        Grid = "grid",
        /// A row for each plot
        Csv = "csv",
        /// An object for each plot
        Jsonl = "jsonl",
        /// The rows of csv, as a workbook
        Xlsx = "xlsx",
    }
}

const ONE_SET: &[&str] = &["treatment"];
const TWO_SETS: &[&str] = &["treatment", "second"];

/// Refuses the common options that the design has no use for, and starts the clock.
fn start(context: &Context, has_boxes: bool) -> Result<Clock, Refusal> {
    if context.common.r#box.is_some() && !has_boxes {
        Err(Refusal::usage("only `design sudoku` has boxes; leave out --box"))
    } else if !context.common.variant.is_empty() {
        Err(Refusal::usage("a design has no variants; leave out --variant"))
    } else {
        Ok(context.budget().start())
    }
}

fn latin(context: &Context) -> Result<Exit, Refusal> {
    let clock = &start(context, false)?;
    let trial: Trial = context.options()?;
    let order = trial.order(None)?;
    let labels = labels("--treatments", &trial.treatments, order)?;
    let square = design::latin_square(order, &mut trial.rng(), clock)?;
    trial.print.write(
        &Plan { names: ONE_SET, layers: vec![Labelled { square, labels }], boxes: None },
        &[],
        false,
        context,
    )
}

fn sudoku(context: &Context) -> Result<Exit, Refusal> {
    let clock = &start(context, true)?;
    let (trial, boxes): (Trial, _) = (context.options()?, context.common.r#box);
    let order = trial.order(boxes)?;
    let boxes = boxes.or(BoxSize::default_for(order)).ok_or_else(|| {
        Refusal::Usage(format!(
            "order {order} has no boxes: it must be at most 25, and a product of two numbers above 1"
        ))
    })?;
    let labels = labels("--treatments", &trial.treatments, order)?;
    let square = design::sudoku_square(boxes, &mut trial.rng(), clock)?;
    trial.print.write(
        &Plan { names: ONE_SET, layers: vec![Labelled { square, labels }], boxes: Some(boxes) },
        &[],
        false,
        context,
    )
}

fn graeco_latin(context: &Context) -> Result<Exit, Refusal> {
    let clock = &start(context, false)?;
    let GraecoLatin { trial, second } = context.options()?;
    let order = trial.order(None)?;
    let labels =
        [labels("--treatments", &trial.treatments, order)?, labels("--second", &second.second, order)?];
    let layers = match design::graeco_latin_square(order, &mut trial.rng(), clock)? {
        Finding::Found(pair) => {
            pair.into_iter().zip(labels).map(|(square, labels)| Labelled { square, labels }).collect()
        }
        Finding::Impossible(tally) => none(
            context,
            &format!(
                "There is no Graeco-Latin square of order {order}: no reduced Latin square of that order splits \
             into transversals. The search went through {}, {}.",
                counted(tally.squares, "square"),
                searched(tally)
            ),
        ),
    };
    trial.print.write(&Plan { names: TWO_SETS, layers, boxes: None }, &[], false, context)
}

/// A typed square may be smaller than any puzzle, and in any symbols.
fn source_of(argument: &OsStr) -> Source {
    let is_square = |text: &&str| {
        text.chars().all(char::is_alphanumeric)
            && text.chars().unique().count().pow(2) == text.chars().count()
    };
    match argument.to_str().filter(is_square) {
        Some(square) if !Path::new(argument).exists() => Source::Typed(square.to_owned()),
        _ => Source::from_argument(argument),
    }
}

fn mate(context: &Context) -> Result<Exit, Refusal> {
    let clock = &start(context, false)?;
    let Mate { square, second, print } = context.options()?;
    let source = source_of(&square);
    let bytes = source.open(&*context.console).map_err(|error| Refusal::unreadable(source.name(), error))?;
    let given =
        Labelled::read(bytes).map_err(|cause| Refusal::Unreadable(format!("{}: {cause}", source.name())))?;
    let labels = labels("--second", &second.second, given.square.order())?;
    let layers = match design::orthogonal_mate(&given.square, clock)? {
        Finding::Found(square) => vec![given, Labelled { square, labels }],
        Finding::Impossible(tally) => none(
            context,
            &format!(
                "The square has no orthogonal mate: it does not split into transversals. The search went \
             through {}.",
                searched(tally)
            ),
        ),
    };
    print.write(&Plan { names: TWO_SETS, layers, boxes: None }, &[source], false, context)
}

fn magic(context: &Context) -> Result<Exit, Refusal> {
    let clock = &start(context, false)?;
    let Magic { order, print } = context.options()?;
    let layers = match design::magic_square(order, clock)? {
        Some(square) => vec![Labelled { square, labels: Vec::new() }],
        None => none(
            context,
            &format!("There is no magic square of order {order}: a search of all arrangements finds none."),
        ),
    };
    print.write(&Plan { names: &["number"], layers, boxes: None }, &[], true, context)
}

impl From<DesignError> for Refusal {
    fn from(error: DesignError) -> Refusal {
        match error {
            DesignError::Stopped(stop) => Refusal::Stopped { work: "the search", stop },
            _ => Refusal::Unsupported(error.to_string()),
        }
    }
}

/// Reports that there is no such design. That is the answer, so even `--quiet` gives it.
fn none(context: &Context, finding: &str) -> Vec<Labelled> {
    context.console.tell(Level::Notice, finding);
    Vec::new()
}

fn searched(tally: SearchCounts) -> String {
    format!(
        "{} and {}",
        counted(tally.transversals, "transversal"),
        counted(tally.partial_covers, "partial cover")
    )
}

fn labels(option: &str, names: &[String], order: usize) -> Result<Vec<String>, Refusal> {
    let names = names.iter().map(|name| name.trim().to_owned()).collect_vec();
    if !names.is_empty() && names.len() != order {
        Err(Refusal::Usage(format!(
            "{option} has {}, but the order is {order}",
            counted(names.len() as u64, "name")
        )))
    } else if names.iter().any(String::is_empty) {
        Err(Refusal::Usage(format!("{option} has an empty name")))
    } else if let Some(name) = names.iter().duplicates().next() {
        Err(Refusal::Usage(format!("{option} has {name} twice")))
    } else {
        Ok(names)
    }
}

impl Trial {
    fn order(&self, boxes: Option<BoxSize>) -> Result<usize, Refusal> {
        match (self.order, boxes) {
            (Some(order), Some(boxes)) if order != boxes.size() => Err(Refusal::Usage(format!(
                "{boxes} boxes make a square of order {}, not {order}",
                boxes.size()
            ))),
            (Some(order), _) => Ok(order),
            (None, Some(boxes)) => Ok(boxes.size()),
            (None, None) if self.treatments.is_empty() => {
                Err(Refusal::usage("give --order or --treatments, or for a Sudoku square --box"))
            }
            (None, None) => Ok(self.treatments.len()),
        }
    }

    fn rng(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.random.seed)
    }
}

impl Print {
    fn write(
        &self,
        plan: &Plan,
        inputs: &[Source],
        prefers_grid: bool,
        context: &Context,
    ) -> Result<Exit, Refusal> {
        let format = match (self.format, self.destination.extension().as_deref()) {
            (Some(Format::Grid), _) | (None, Some("txt")) => None,
            (Some(Format::Csv), _) => Some(TableFormat::Csv),
            (Some(Format::Jsonl), _) => Some(TableFormat::JsonLines),
            (Some(Format::Xlsx), _) => Some(TableFormat::Xlsx),
            (None, None) if prefers_grid || self.destination.is_terminal(context) => None,
            (None, _) => Some(self.destination.table_format()?.unwrap_or(TableFormat::Csv)),
        };
        let output = self.destination.open(inputs, context)?;
        match format.map(|format| plan.table(format)) {
            Some(table) => output.holding(&table)?.complete(&plan.plot_list(&table))?,
            None => output.complete(plan.grid().as_bytes())?,
        }
        Ok(Exit::Done)
    }
}
