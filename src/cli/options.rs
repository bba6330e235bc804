//! Arguments that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::PossibleValue;
use clap::parser::ValueSource;
use clap::{ArgMatches, ValueEnum};

use super::Failure;
use super::input::Input;
use crate::batch::Shard;
use crate::charset::Charset;
use crate::engine::bdd::Order;
use crate::engine::{ENGINES, Listing, Settings, Strategy};
use crate::format::read::{Alphabet, Corner, InputFormat, Options, Variant};
use crate::program::Program;
use crate::puzzle::{BoxSize, Budget, Status};
use crate::sat::Recipe;

const MOST_THREADS: usize = 1024;
pub(super) const ENGINE_OPTIONS: &str = "Engines";
const READING: &str = "Reading";

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// Number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = thread_count)]
    pub threads: Option<NonZeroUsize>,
    /// Time that each engine may spend on each puzzle
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Height and width of a box [default: as drawn, or else near square and wider than high]
    #[arg(long = "box", global = true, value_name = "HxW")]
    pub boxes: Option<BoxSize>,
    /// For every puzzle: diagonal, windoku, anti-knight, anti-king, non-consecutive, latin, samurai, cube
    #[arg(long = "variant", global = true, value_name = "LIST", value_delimiter = ',')]
    pub variants: Vec<Variant>,
    /// Do only part K of N of a check, count, rate, generate or experiment; merge joins the parts
    #[arg(long, global = true, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// No progress, warnings or summary; errors are still shown
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// See [`bearing_on_output`].
    #[arg(skip)]
    pub command: Vec<String>,
    /// As they were typed.
    #[arg(skip)]
    pub arguments: Vec<String>,
}

impl Common {
    pub fn threads(&self) -> NonZeroUsize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn budget(&self) -> Budget {
        self.timeout.map_or_else(Budget::default, |timeout| Budget::default().with_timeout(timeout))
    }
}

/// The command and those of its arguments that must be the same for a run to be resumed.
pub(super) fn bearing_on_output(matches: &ArgMatches) -> Vec<String> {
    let Some((name, arguments)) = matches.subcommand() else { return Vec::new() };
    // The groups of arguments are named after their types.
    let bears = |id: &&str| {
        !["threads", "quiet", "resume", "restart", "output"].contains(id)
            && !id.starts_with(char::is_uppercase)
    };
    let typed = arguments
        .ids()
        .map(|id| id.as_str())
        .filter(bears)
        .filter(|id| arguments.value_source(id) == Some(ValueSource::CommandLine));
    let values = |id| {
        arguments
            .get_raw(id)
            .into_iter()
            .flatten()
            .map(|value| value.to_string_lossy())
            .collect::<Vec<_>>()
            .join(",")
    };
    let mut words: Vec<String> = typed.map(|id| format!("{id}={}", values(id))).collect();
    words.sort();
    words.insert(0, name.to_owned());
    words
}

fn thread_count(text: &str) -> Result<NonZeroUsize, String> {
    let count = text.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST_THREADS);
    count.ok_or_else(|| format!("give a number from 1 to {MOST_THREADS}"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0)
        .ok_or("give a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[derive(clap::Args)]
pub(super) struct Sources {
    /// Files of puzzles, or grids; `-` or nothing reads standard input
    #[arg(value_name = "INPUT")]
    inputs: Vec<OsString>,
    /// [default: by the content]
    #[arg(long, value_name = "FORMAT", help_heading = READING)]
    input_format: Option<InputFormat>,
    /// The symbols of the values in order, as in 0-F, 1-9A-G or ACEKLOPRW
    #[arg(long, help_heading = READING)]
    symbols: Option<Alphabet>,
    /// The column or field that holds the puzzles
    #[arg(long, value_name = "NAME|NUMBER", help_heading = READING)]
    column: Option<String>,
    /// The column or field that holds the claimed solutions
    #[arg(long, value_name = "NAME|NUMBER", help_heading = READING)]
    solution_column: Option<String>,
    /// Fields, and words beside the grids, that are no rules of the puzzles
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = READING)]
    ignore: Vec<String>,
    /// The encoding of text without a byte order mark, as in windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = READING)]
    charset: Option<Charset>,
    /// The sheet of a workbook [default: all that hold grids]
    #[arg(long, value_name = "NAME|NUMBER", help_heading = READING)]
    sheet: Option<String>,
    /// The first cell of a grid that is a block of cells, as in B3
    #[arg(long, value_name = "CELL", help_heading = READING, conflicts_with = "column")]
    corner: Option<Corner>,
    /// Put back the leading zeros that a spreadsheet dropped
    #[arg(long, help_heading = READING)]
    pad_zeros: bool,
}

impl Sources {
    pub fn open(&self, common: &Common) -> Result<Input, Failure> {
        self.open_keeping(common, &[])
    }

    pub fn open_keeping(&self, common: &Common, keep: &[String]) -> Result<Input, Failure> {
        Input::open(&self.inputs, self.options(common, keep), common.quiet)
    }

    pub fn options(&self, common: &Common, keep: &[String]) -> Options {
        Options {
            format: self.input_format,
            boxes: common.boxes,
            variants: common.variants.clone(),
            symbols: self.symbols.clone(),
            column: self.column.clone(),
            solution_column: self.solution_column.clone(),
            ignore: self.ignore.clone(),
            charset: self.charset.unwrap_or_default(),
            sheet: self.sheet.clone(),
            corner: self.corner,
            pad_zeros: self.pad_zeros,
            keep: keep.to_vec(),
            ..Options::default()
        }
    }
}

impl ValueEnum for InputFormat {
    fn value_variants<'a>() -> &'a [InputFormat] {
        &InputFormat::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let aliases: &[&str] = match self {
            InputFormat::Text => &["line", "lines", "grid", "drawn", "sdk", "sdm", "ss"],
            InputFormat::Json => &["jsonl"],
            InputFormat::Dimacs => &["cnf"],
            InputFormat::OpenSudoku => &["xml"],
            InputFormat::Workbook => &["xlsx", "ods"],
            InputFormat::Sdx | InputFormat::Csv | InputFormat::Tsv => &[],
        };
        Some(PossibleValue::new(self.name()).aliases(aliases))
    }
}

#[derive(clap::Args)]
pub(super) struct RecipeOption {
    /// CNF encoding: compact, minimal, efficient, extended, rapin, triads, sequential, commander,
    /// product, binary, or a TOML recipe
    #[arg(long, value_name = "NAME|FILE", default_value = "compact", help_heading = ENGINE_OPTIONS)]
    encoding: PathBuf,
}

impl RecipeOption {
    pub fn load(&self) -> Result<Recipe, Failure> {
        Ok(Recipe::load(&self.encoding)
            .map_err(|error| format!("--encoding {}: {error}", self.encoding.display()))?)
    }
}

#[derive(clap::Args)]
pub(super) struct EngineOptions {
    #[command(flatten)]
    recipe: RecipeOption,
    /// How puzzles reach a SAT solver
    #[arg(long, default_value = "fresh-reduced", help_heading = ENGINE_OPTIONS)]
    strategy: Strategy,
    /// Short for --strategy fresh-full
    #[arg(long, conflicts_with = "strategy", help_heading = ENGINE_OPTIONS)]
    no_reduce: bool,
    /// The program and arguments of the engine dimacs; no shell is involved
    #[arg(long, value_name = "COMMAND", value_parser = program, help_heading = ENGINE_OPTIONS)]
    solver: Option<Program>,
    /// The order in which bdd conjoins its constraints
    #[arg(long, default_value = "greedy", help_heading = ENGINE_OPTIONS)]
    order: Order,
    /// The size of diagram at which bdd gives up
    #[arg(long, value_name = "N", default_value_t = Settings::NODE_LIMIT, help_heading = ENGINE_OPTIONS)]
    node_limit: usize,
}

fn program(command: &str) -> Result<Program, String> {
    Program::new(shell_words::split(command).map_err(|error| error.to_string())?)
}

impl EngineOptions {
    pub fn settings(&self) -> Result<Settings, Failure> {
        Ok(Settings {
            recipe: self.recipe.load()?,
            strategy: if self.no_reduce { Strategy::FreshFull } else { self.strategy },
            solver: self.solver.clone(),
            order: self.order,
            node_limit: self.node_limit,
            simd: Default::default(),
        })
    }
}

#[derive(clap::Args)]
pub(super) struct OneEngine {
    /// The engine to use
    #[arg(long, default_value = "auto")]
    pub engine: Listing,
    #[command(flatten)]
    pub tuning: EngineOptions,
}

/// For types that have `ALL` and `name`.
macro_rules! chosen_by_name {
    ($($choice:ty),*) => {$(
        impl clap::ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                &Self::ALL
            }

            fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
                Some(clap::builder::PossibleValue::new(self.name()))
            }
        }
    )*};
}
pub(super) use chosen_by_name;

chosen_by_name!(Order, Status, Strategy);

impl ValueEnum for Listing {
    fn value_variants<'a>() -> &'a [Listing] {
        &ENGINES
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.summary))
    }
}
