//! `unica encode`

use std::path::Path;

use super::input::Input;
use super::options::{Common, RecipeOption, Sources};
use super::output::{Destination, prepare_folder};
use super::pipeline::Pipeline;
use super::{Exit, Failure};
use crate::analysis::exchange::{Formula, unit_clauses};
use crate::format::write::prolog;
use crate::puzzle::{Grid, Puzzle};
use crate::sat::Encoding;
use crate::sat::rcd::Rcd;

/// Write a puzzle as DIMACS CNF for any SAT solver, or as a Prolog program
#[derive(clap::Args)]
#[command(after_help = "\
With several puzzles, or if it is a folder or ends with a slash, the output is a folder that gets \
1.cnf, 2.cnf and so on.

Examples:
  unica encode puzzle.txt --encoding extended -o puzzle.cnf
  unica encode puzzle.txt --numbering rcd -o puzzle.cnf")]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    #[command(flatten)]
    recipe: RecipeOption,
    /// Simplify the formula by the givens, and renumber the variables that remain
    #[arg(long)]
    reduce: bool,
    /// Add the clause that excludes this solution; may be repeated
    #[arg(long, value_name = "SOLUTION")]
    block: Vec<String>,
    /// How the variables are numbered [default: dense, or rcd with --givens-only]
    #[arg(long)]
    numbering: Option<Numbering>,
    /// Write only a unit clause for each given, such as "121 0", to join to a file of rules
    #[arg(long, conflicts_with_all = ["encoding", "reduce", "block"])]
    givens_only: bool,
    /// [default: prolog for an output that ends in .pl, or else dimacs]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    #[value(alias = "cnf")]
    Dimacs,
    /// CLP(FD), for SWI-Prolog
    Prolog,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Numbering {
    /// From 1 without gaps, by cell and then by value
    Dense,
    /// 100 * row + 10 * column + digit, from 111 to 999, as in SAT courses
    Rcd,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let encoding = Encoding { recipe: args.recipe.load()?, reduce: args.reduce };
    args.check_options().map_err(str::to_owned)?;
    let mut input = args.sources.open(common)?;
    let names_a_folder =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    match args.destination.path() {
        Some(folder) if names_a_folder(folder) || input.has_several() => {
            args.encode_each(input, &encoding, folder, common)
        }
        _ => {
            let (record, puzzle) = input.require_one("give a folder for them with -o")?;
            let text = args.text(&puzzle, &encoding).map_err(|cause| record.locate(&cause))?;
            args.destination.open(input.sources())?.complete(&text)?;
            Ok(Exit::Done)
        }
    }
}

impl Args {
    fn check_options(&self) -> Result<(), &'static str> {
        let needs_dimacs =
            self.reduce || !self.block.is_empty() || self.numbering.is_some() || self.givens_only;
        if needs_dimacs && self.format() == Format::Prolog {
            return Err("--reduce, --block, --numbering and --givens-only apply only to DIMACS");
        }
        match self.numbering {
            Some(Numbering::Rcd) if self.reduce => {
                Err("--reduce renumbers the variables, so it cannot go with --numbering rcd")
            }
            Some(Numbering::Dense) if self.givens_only => {
                Err("--givens-only writes the numbering rcd, and no other")
            }
            _ => Ok(()),
        }
    }

    fn encode_each(
        &self,
        input: Input,
        encoding: &Encoding,
        folder: &Path,
        common: &Common,
    ) -> Result<Exit, Failure> {
        prepare_folder(folder)?;
        let run = Pipeline::without_output(common, input).run(|batch, chunk| {
            let numbers = batch.numbers();
            chunk.survey(batch.with(&numbers), |chunk, record, puzzle, number| {
                let extension = if self.format() == Format::Prolog { "pl" } else { "cnf" };
                match self.text(puzzle, encoding) {
                    Err(cause) => chunk.report_error(Exit::BadInput, record, &cause),
                    Ok(text) => chunk.write_file(&folder.join(format!("{number}.{extension}")), &text),
                }
                None
            });
        });
        Ok(run.exit)
    }

    fn format(&self) -> Format {
        self.format.unwrap_or(if self.destination.extension().as_deref() == Some("pl") {
            Format::Prolog
        } else {
            Format::Dimacs
        })
    }

    fn text(&self, puzzle: &Puzzle, encoding: &Encoding) -> Result<Vec<u8>, String> {
        Ok(match self.format() {
            Format::Dimacs if self.givens_only => unit_clauses(puzzle).map_err(|error| error.to_string())?,
            Format::Dimacs if self.numbering == Some(Numbering::Rcd) => {
                let rcd = Rcd::new(puzzle.shape()).map_err(|error| error.to_string())?;
                Formula::new(puzzle, encoding, &self.blocked(puzzle)?).dimacs_in(&rcd)
            }
            Format::Dimacs => Formula::new(puzzle, encoding, &self.blocked(puzzle)?).dimacs(),
            Format::Prolog => prolog::program(puzzle).into_bytes(),
        })
    }

    fn blocked(&self, puzzle: &Puzzle) -> Result<Vec<Grid>, String> {
        let solution = |text: &String| {
            let full = match puzzle.shape().boxes() {
                None => puzzle.shape().read_line(text).map_err(|error| error.to_string()),
                boxes => Puzzle::parse(text, boxes)
                    .map(|full| full.givens().clone())
                    .map_err(|error| error.to_string()),
            };
            let solution = Some(full.map_err(|error| format!("--block {text}: {error}"))?)
                .filter(|grid| puzzle.is_solved_by(grid));
            solution.ok_or_else(|| format!("--block {text} is not a solution of this puzzle"))
        };
        self.block.iter().map(solution).collect()
    }
}
