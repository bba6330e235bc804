//! `unica design`

use std::ffi::{OsStr, OsString};
use std::path::Path;

use itertools::Itertools;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::columns::format_of;
use super::generate::Seed;
use super::options::Common;
use super::output::Destination;
use super::source::{Source, unreadable};
use super::{Exit, Failure, console};
use crate::analysis::design::{self, DesignError, Finding, Labelled, Plan, SearchCounts};
use crate::format::write::table::TableFormat;
use crate::puzzle::{BoxSize, Clock};
use crate::words::counted;

/// Make Latin, Sudoku, Graeco-Latin and magic squares, as for field trials
#[derive(clap::Args)]
#[command(after_help = "Example:\n  unica design sudoku --box 2x3 --seed 1 -o plots.csv")]
pub(super) struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// A random Latin square: each treatment once in each row and column
    #[command(
        after_help = "Example:\n  unica design latin --treatments control,N,P,NP --seed 1 -o plots.csv"
    )]
    Latin(Trial),
    /// A random Sudoku square: each treatment once in each box too
    #[command(after_help = "Example:\n  unica design sudoku --box 2x3 --seed 1 -o plots.csv")]
    Sudoku(Trial),
    /// Two Latin squares in which each pair of treatments meets once, or the finding that there are none
    #[command(after_help = "Example:\n  unica design graeco-latin --order 10 --seed 1 --format grid")]
    GraecoLatin {
        #[command(flatten)]
        trial: Trial,
        #[command(flatten)]
        second: Second,
    },
    /// An orthogonal mate for a Latin square, or the finding that it has none
    #[command(after_help = "Example:\n  unica design mate 1234214334124321 --format grid")]
    Mate {
        /// A file with rows of symbols or a plot list, or the square itself; `-` reads standard input
        #[arg(value_name = "SQUARE", default_value = "-")]
        square: OsString,
        #[command(flatten)]
        second: Second,
        #[command(flatten)]
        print: Print,
    },
    /// A magic square
    #[command(after_help = "Example:\n  unica design magic --order 6")]
    Magic {
        /// The number of rows, up to 1000
        #[arg(long, value_name = "N")]
        order: usize,
        #[command(flatten)]
        print: Print,
    },
}

#[derive(clap::Args)]
struct Trial {
    /// The number of rows [default: the number of treatments, or of cells in a box]
    #[arg(long, value_name = "N")]
    order: Option<usize>,
    /// The names of the treatments, separated by commas [default: 1, 2, 3 ...]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    treatments: Vec<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    print: Print,
}

#[derive(clap::Args)]
struct Second {
    /// The names of the second set of treatments [default: 1, 2, 3 ...]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    second: Vec<String>,
}

#[derive(clap::Args)]
struct Print {
    /// [default: by the output's extension; else grid on a terminal or for a magic square; else csv]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The square, a row a line
    Grid,
    /// A row for each plot
    Csv,
    /// An object for each plot
    Jsonl,
    /// The rows of csv, as a workbook
    Xlsx,
}

const ONE_SET: &[&str] = &["treatment"];
const TWO_SETS: &[&str] = &["treatment", "second"];

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    if common.boxes.is_some() && !matches!(args.kind, Kind::Sudoku(_)) {
        return Err("only `design sudoku` has boxes; leave out --box".to_owned().into());
    }
    if !common.variants.is_empty() {
        return Err("a design has no variants; leave out --variant".to_owned().into());
    }
    let (clock, mut inputs) = (&common.budget().start(), Vec::new());
    let (plan, print) = match &args.kind {
        Kind::Latin(trial) => (latin(trial, clock)?, &trial.print),
        Kind::Sudoku(trial) => (sudoku(trial, common.boxes, clock)?, &trial.print),
        Kind::GraecoLatin { trial, second } => (graeco_latin(trial, second, clock)?, &trial.print),
        Kind::Mate { square, second, print } => {
            inputs.push(source_of(square));
            (mate(&inputs[0], second, clock)?, print)
        }
        Kind::Magic { order, print } => (magic(*order, clock)?, print),
    };
    let prefers_grid = matches!(args.kind, Kind::Magic { .. }) || print.destination.is_terminal();
    match print.table_format(prefers_grid)? {
        None => print.destination.open(&inputs)?.complete(plan.grid().as_bytes())?,
        Some(format) => {
            let table = plan.table(format);
            print.destination.open(&inputs)?.holding(&table)?.complete(&plan.plot_list(&table))?;
        }
    }
    Ok(Exit::Done)
}

fn latin(trial: &Trial, clock: &Clock) -> Result<Plan, Failure> {
    let order = trial.order(None)?;
    let labels = labels("--treatments", &trial.treatments, order)?;
    let square = design::latin_square(order, &mut trial.rng(), clock)?;
    Ok(Plan { names: ONE_SET, layers: vec![Labelled { square, labels }], boxes: None })
}

fn sudoku(trial: &Trial, boxes: Option<BoxSize>, clock: &Clock) -> Result<Plan, Failure> {
    let order = trial.order(boxes)?;
    let boxes = boxes.or(BoxSize::usual_for(order)).ok_or_else(|| {
        format!("order {order} has no boxes: it must be at most 25, and a product of two numbers above 1")
    })?;
    let labels = labels("--treatments", &trial.treatments, order)?;
    let square = design::sudoku_square(boxes, &mut trial.rng(), clock)?;
    Ok(Plan { names: ONE_SET, layers: vec![Labelled { square, labels }], boxes: Some(boxes) })
}

fn graeco_latin(trial: &Trial, second: &Second, clock: &Clock) -> Result<Plan, Failure> {
    let order = trial.order(None)?;
    let labels =
        [labels("--treatments", &trial.treatments, order)?, labels("--second", &second.second, order)?];
    let layers = match design::graeco_latin_square(order, &mut trial.rng(), clock)? {
        Finding::Found(pair) => {
            pair.into_iter().zip(labels).map(|(square, labels)| Labelled { square, labels }).collect()
        }
        Finding::Impossible(tally) => none(&format!(
            "There is no Graeco-Latin square of order {order}: no reduced Latin square of that order splits \
             into transversals. The search went through {}, {}.",
            counted(tally.squares, "square"),
            searched(tally)
        )),
    };
    Ok(Plan { names: TWO_SETS, layers, boxes: None })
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

fn mate(source: &Source, second: &Second, clock: &Clock) -> Result<Plan, Failure> {
    let bytes = source.open().map_err(|error| unreadable(&source.name(), &error))?;
    let given = Labelled::read(bytes).map_err(|cause| format!("{}: {cause}", source.name()))?;
    let labels = labels("--second", &second.second, given.square.order())?;
    let layers = match design::orthogonal_mate(&given.square, clock)? {
        Finding::Found(square) => vec![given, Labelled { square, labels }],
        Finding::Impossible(tally) => none(&format!(
            "The square has no orthogonal mate: it does not split into transversals. The search went \
             through {}.",
            searched(tally)
        )),
    };
    Ok(Plan { names: TWO_SETS, layers, boxes: None })
}

fn magic(order: usize, clock: &Clock) -> Result<Plan, Failure> {
    let layers = match design::magic_square(order, clock)? {
        Some(square) => vec![Labelled { square, labels: Vec::new() }],
        None => none(&format!(
            "There is no magic square of order {order}: a search of all arrangements finds none."
        )),
    };
    Ok(Plan { names: &["number"], layers, boxes: None })
}

impl From<DesignError> for Failure {
    fn from(error: DesignError) -> Failure {
        Failure::Message(error.to_string())
    }
}

/// That there is no such design is the answer, so even `--quiet` gives it.
fn none(finding: &str) -> Vec<Labelled> {
    console::remark(finding);
    Vec::new()
}

fn searched(tally: SearchCounts) -> String {
    format!(
        "{} and {}",
        counted(tally.transversals, "transversal"),
        counted(tally.partial_covers, "partial cover")
    )
}

fn labels(option: &str, names: &[String], order: usize) -> Result<Vec<String>, Failure> {
    let names = names.iter().map(|name| name.trim().to_owned()).collect_vec();
    if !names.is_empty() && names.len() != order {
        Err(format!("{option} has {}, but the order is {order}", counted(names.len() as u64, "name")).into())
    } else if names.iter().any(String::is_empty) {
        Err(format!("{option} has an empty name").into())
    } else if let Some(name) = names.iter().duplicates().next() {
        Err(format!("{option} has {name} twice").into())
    } else {
        Ok(names)
    }
}

impl Trial {
    fn order(&self, boxes: Option<BoxSize>) -> Result<usize, Failure> {
        match (self.order, boxes) {
            (Some(order), Some(boxes)) if order != boxes.size() => {
                Err(format!("{boxes} boxes make a square of order {}, not {order}", boxes.size()).into())
            }
            (Some(order), _) => Ok(order),
            (None, Some(boxes)) => Ok(boxes.size()),
            (None, None) if self.treatments.is_empty() => {
                Err("give --order or --treatments, or for a Sudoku square --box".to_owned().into())
            }
            (None, None) => Ok(self.treatments.len()),
        }
    }

    fn rng(&self) -> ChaCha8Rng {
        ChaCha8Rng::seed_from_u64(self.seed.given_or_drawn())
    }
}

impl Print {
    /// `None` for a grid.
    fn table_format(&self, prefers_grid: bool) -> Result<Option<TableFormat>, Failure> {
        Ok(match (self.format, self.destination.extension().as_deref()) {
            (Some(Format::Grid), _) | (None, Some("txt")) => None,
            (Some(Format::Csv), _) => Some(TableFormat::Csv),
            (Some(Format::Jsonl), _) => Some(TableFormat::JsonLines),
            (Some(Format::Xlsx), _) => Some(TableFormat::Xlsx),
            (None, None) if prefers_grid => None,
            (None, _) => Some(format_of(&self.destination)?),
        })
    }
}
