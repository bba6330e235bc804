//! Arguments that several commands share.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::Failure;
use super::input::Input;
use crate::engine::{ENGINES, Listing, Settings};
use crate::puzzle::{BoxSize, Budget};
use crate::sat::{Encoding, Recipe};

const MOST_THREADS: usize = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// Number of threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = thread_count)]
    threads: Option<NonZeroUsize>,
    /// Time that each engine may spend on each puzzle
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Height and width of a box [default: as drawn, or else near square and wider than high]
    #[arg(long = "box", global = true, value_name = "HxW")]
    pub boxes: Option<BoxSize>,
    /// No progress, warnings or summary; errors are still shown
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Common {
    pub fn threads(&self) -> NonZeroUsize {
        self.threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn budget(&self) -> Budget {
        self.timeout.map_or_else(Budget::default, |timeout| Budget::default().with_timeout(timeout))
    }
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
}

impl Sources {
    pub fn open(&self, common: &Common) -> Result<Input, Failure> {
        Input::open(&self.inputs, common.boxes)
    }
}

#[derive(clap::Args)]
pub(super) struct RecipeOption {
    /// CNF encoding: compact, minimal, efficient, extended, rapin, triads, or a TOML recipe
    #[arg(long, value_name = "NAME|FILE", default_value = "compact")]
    encoding: PathBuf,
}

impl RecipeOption {
    pub fn load(&self, reduce: bool) -> Result<Encoding, Failure> {
        let recipe = Recipe::load(&self.encoding)
            .map_err(|error| format!("--encoding {}: {error}", self.encoding.display()))?;
        Ok(Encoding { recipe, reduce })
    }
}

#[derive(clap::Args)]
pub(super) struct SatOptions {
    #[command(flatten)]
    recipe: RecipeOption,
    /// Give the SAT solver the full formula, not simplified by the givens
    #[arg(long)]
    no_reduce: bool,
}

impl SatOptions {
    pub fn settings(&self) -> Result<Settings, Failure> {
        Ok(Settings { encoding: self.recipe.load(!self.no_reduce)?, simd: Default::default() })
    }
}

#[derive(clap::Args)]
pub(super) struct OneEngine {
    /// The engine to use
    #[arg(long, default_value = "native")]
    pub engine: Listing,
    #[command(flatten)]
    pub sat: SatOptions,
}

impl ValueEnum for Listing {
    fn value_variants<'a>() -> &'a [Listing] {
        &ENGINES
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name).help(self.summary))
    }
}
