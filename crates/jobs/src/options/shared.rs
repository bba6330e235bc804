//! The options that several jobs have.

use std::path::PathBuf;
use std::time::Duration;

use unica_model::Refusal;
use unica_model::charset::Charset;
use unica_model::format::read::{self, Alphabet, Corner, InputFormat, Variant};
use unica_model::puzzle::{BoxSize, Budget};
use unica_solve::engine::bdd::Order;
use unica_solve::engine::{self, AUTO, Listing, Strategy};
use unica_solve::program::Program;
use unica_solve::sat::Recipe;

crate::options! {
    /// Every command takes these.
    pub struct Common {
        /// Time that each engine may spend on each puzzle
        #[option(common, value = "SECONDS")]
        timeout: Option<Duration>,
        /// Height and width of a box [default: as drawn, or else near square and wider than high]
        #[option(common, value = "HxW")]
        r#box: Option<BoxSize>,
        /// For every puzzle: latin, samurai, cube, or any rule of the whole grid, such as diagonal or anti-knight
        #[option(common, value = "LIST")]
        variant: Vec<Variant>,
    }
}

impl Common {
    /// Adds the timeout, if there is one, to `budget`.
    pub fn limit(&self, budget: Budget) -> Budget {
        match self.timeout {
            Some(timeout) => budget.with_timeout(timeout),
            None => budget,
        }
    }

    /// The options for a source that the other reading options are not about.
    pub fn reading(&self) -> read::Options {
        read::Options { boxes: self.r#box, variants: self.variant.clone(), ..read::Options::default() }
    }
}

crate::options! {
    /// These settle what the content of an input leaves open.
    pub struct Reading {
        /// [default: by the content]
        #[option(value = "FORMAT")]
        input_format: Option<InputFormat>,
        /// The symbols of the values in order, as in 0-F, 1-9A-G or ACEKLOPRW
        symbols: Option<Alphabet>,
        /// The column or field that holds the puzzles
        #[option(value = "NAME|NUMBER")]
        column: Option<String>,
        /// The column or field that holds the claimed solutions
        #[option(value = "NAME|NUMBER")]
        solution_column: Option<String>,
        /// Fields, and words beside the grids, that are no rules of the puzzles
        #[option(value = "LIST")]
        ignore: Vec<String>,
        /// The encoding of text without a byte order mark, as in windows-1252 [default: utf-8]
        #[option(value = "NAME")]
        charset: Option<Charset>,
        /// The sheet of a workbook [default: all that hold grids]
        #[option(value = "NAME|NUMBER")]
        sheet: Option<String>,
        /// The first cell of a grid that is a block of cells, as in B3
        #[option(value = "CELL", conflicts = &["column"])]
        corner: Option<Corner>,
        /// Put back the leading zeros that a spreadsheet dropped
        pad_zeros: bool,
        common: Common,
    }
}

impl Reading {
    /// Checks and reads settings that hold nothing but these options.
    pub fn of(settings: &super::Settings) -> Result<read::Options, Refusal> {
        settings.check(&<Reading as super::Options>::declarations())?;
        Ok(settings.read::<Reading>()?.into())
    }

    /// Lists those of the settings that bear on how an input is read, as they are typed.
    pub fn in_force(settings: &super::Settings) -> Vec<String> {
        Reading::spelled(settings, str::to_owned)
    }

    /// Lists the same options, with each value as `spell` writes it.
    pub(crate) fn spelled(settings: &super::Settings, spell: impl Fn(&str) -> String) -> Vec<String> {
        let mut words = Vec::new();
        for option in <Reading as super::Options>::declarations() {
            if option.name != "timeout" && settings.has(option.name) {
                let texts =
                    Vec::from_iter(settings.get(option.name).iter().map(|text| text.to_string_lossy()));
                words.push(match option.arity {
                    super::Arity::Flag => option.flag(),
                    _ => format!("{} {}", option.flag(), spell(&texts.join(","))),
                });
            }
        }
        words
    }
}

impl From<Reading> for read::Options {
    fn from(reading: Reading) -> read::Options {
        read::Options {
            format: reading.input_format,
            symbols: reading.symbols,
            column: reading.column,
            solution_column: reading.solution_column,
            ignore: reading.ignore,
            charset: reading.charset.unwrap_or_default(),
            sheet: reading.sheet,
            corner: reading.corner,
            pad_zeros: reading.pad_zeros,
            ..reading.common.reading()
        }
    }
}

crate::options! {
    pub struct Seed {
        /// The same seed gives the same output [default: drawn, and printed]
        #[option(drawn)]
        seed: u64,
    }
}

crate::options! {
    pub struct RecipeOption {
        /// CNF encoding: compact, minimal, efficient, extended, rapin, triads, sequential, commander,
        /// product, binary, or a TOML recipe
        #[option(local, value = "NAME|FILE", default = Recipe::names().next().unwrap_or_default())]
        encoding: PathBuf,
    }
}

impl RecipeOption {
    pub fn load(&self) -> Result<Recipe, Refusal> {
        Recipe::load(&self.encoding)
            .map_err(|error| Refusal::bad_value("encoding", self.encoding.display(), error))
    }
}

crate::options! {
    /// These change how engines work, but never what they conclude.
    pub struct Tuning {
        recipe: RecipeOption,
        /// How puzzles reach a SAT solver [default: propagated, and fresh-reduced for an outside program]
        strategy: Option<Strategy>,
        /// Short for --strategy fresh-full
        #[option(conflicts = &["strategy"])]
        no_reduce: bool,
        /// The program and arguments of the engine dimacs; no shell is involved
        #[option(local, value = "COMMAND")]
        solver: Option<Program>,
        /// The order in which bdd conjoins its constraints
        #[option(default = Order::default().name())]
        order: Order,
        /// The size of diagram at which bdd gives up
        #[option(value = "N", default = engine::Settings::NODE_LIMIT)]
        node_limit: usize,
    }
}

impl Tuning {
    pub fn settings(&self) -> Result<engine::Settings, Refusal> {
        Ok(engine::Settings {
            recipe: self.recipe.load()?,
            strategy: if self.no_reduce { Some(Strategy::FreshFull) } else { self.strategy },
            solver: self.solver.clone(),
            order: self.order,
            node_limit: self.node_limit,
            simd: Default::default(),
        })
    }
}

crate::options! {
    pub struct OneEngine {
        /// The engine to use
        #[option(local, default = AUTO.name)]
        engine: Listing,
        #[option(advanced, heading = "Engines")]
        tuning: Tuning,
    }
}
