//! `encode`: a puzzle as DIMACS or as Prolog.

use std::path::Path;

use unica_model::Refusal;
use unica_model::format::write::prolog;
use unica_model::puzzle::{Grid, Puzzle};
use unica_solve::sat::Encoding;
use unica_solve::sat::rcd::Rcd;

use crate::command::Command;
use crate::exchange::{Formula, unit_clauses};
use crate::options::{Arity, RecipeOption};
use crate::run::{Context, Destination, Exit, Pipeline, Sources, prepare_folder, write_whole};

pub const COMMAND: Command = Command::new::<Arguments>(
    "encode",
    "Write a puzzle as DIMACS CNF for any SAT solver, or as a Prolog program",
    "\
With several puzzles, or if it is a folder or ends with a slash, the output is a folder that gets \
1.cnf, 2.cnf and so on.

Examples:
  unica encode puzzle.txt --encoding extended -o puzzle.cnf
  unica encode puzzle.txt --numbering rcd -o puzzle.cnf",
    run,
);

crate::options! {
    /// These decide the clauses.
    pub struct Options {
        recipe: RecipeOption,
        /// Simplify the formula by the givens, and renumber the variables that remain
        reduce: bool,
        /// Add the clause that excludes this solution; may be repeated
        #[option(arity = Arity::Repeated, value = "SOLUTION")]
        block: Vec<String>,
    }
}

crate::options! {
    struct Arguments {
        options: Options,
        /// How the variables are numbered [default: dense, or rcd with --givens-only]
        numbering: Option<Numbering>,
        /// Write only a unit clause for each given, such as "121 0", to join to a file of rules
        #[option(conflicts = &["encoding", "reduce", "block"])]
        givens_only: bool,
        /// [default: prolog for an output that ends in .pl, or else dimacs]
        format: Option<Format>,
        destination: Destination,
        sources: Sources,
    }
}

crate::choices! {
    enum Format {
        Dimacs = "dimacs" | "cnf",
        /// CLP(FD), for SWI-Prolog
        Prolog = "prolog",
    }
}

crate::choices! {
    enum Numbering {
        /// From 1 without gaps, by cell and then by value
        Dense = "dense",
        /// 100 * row + 10 * column + digit, from 111 to 999, as in SAT courses
        Rcd = "rcd",
    }
}

impl Options {
    pub fn encoding(&self) -> Result<Encoding, Refusal> {
        Ok(Encoding { recipe: self.recipe.load()?, reduce: self.reduce })
    }

    /// Encodes a puzzle. `encoding` is that of these options, which takes a file to be read.
    pub fn formula(&self, puzzle: &Puzzle, encoding: &Encoding) -> Result<Formula, Refusal> {
        let solution = |text: &String| -> Result<Grid, Refusal> {
            let full = match puzzle.shape().boxes() {
                None => puzzle.shape().read_line(text).map_err(|error| error.to_string()),
                boxes => Puzzle::parse(text, boxes)
                    .map(|full| full.givens().clone())
                    .map_err(|error| error.to_string()),
            };
            match full {
                Ok(grid) if puzzle.is_solved_by(&grid) => Ok(grid),
                Ok(_) => Err(Refusal::bad_value("block", text, "it is not a solution of this puzzle")),
                Err(cause) => Err(Refusal::bad_value("block", text, cause)),
            }
        };
        Ok(Formula::new(puzzle, encoding, &self.block.iter().map(solution).collect::<Result<Vec<_>, _>>()?))
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let arguments: Arguments = context.options()?;
    let encoding = arguments.options.encoding()?;
    arguments.check().map_err(Refusal::usage)?;
    let mut input = arguments.sources.open(context)?;
    let names_a_folder =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = match arguments.destination.path() {
        Some(folder) if names_a_folder(folder) || input.has_several() => folder,
        _ => {
            arguments.destination.require_among(&["cnf", "pl"])?;
            let (record, puzzle) = input.require_one("give a folder for them with -o")?;
            let text = arguments
                .text(&puzzle, &encoding)
                .map_err(|cause| Refusal::Unsupported(record.locate(&cause)))?;
            arguments.destination.open(input.sources(), context)?.complete(&text)?;
            return Ok(Exit::Done);
        }
    };
    prepare_folder(folder)?;
    let extension = if arguments.format() == Format::Prolog { "pl" } else { "cnf" };
    let run = Pipeline::without_output(context, input).run(|batch, chunk| {
        chunk.survey(&batch.records, batch.records_before, |chunk, item| {
            match arguments.text(item.puzzle, &encoding) {
                Err(cause) => chunk.report_error(Exit::BadInput, item.record, &cause),
                Ok(_) if chunk.failure.is_some() => {}
                Ok(text) => {
                    chunk.failure =
                        write_whole(&folder.join(format!("{}.{extension}", item.number)), &text).err()
                }
            }
            None
        });
    });
    Ok(run.exit)
}

impl Arguments {
    fn check(&self) -> Result<(), &'static str> {
        let Options { reduce, block, .. } = &self.options;
        let needs_dimacs = *reduce || !block.is_empty() || self.numbering.is_some() || self.givens_only;
        if needs_dimacs && self.format() == Format::Prolog {
            return Err("--reduce, --block, --numbering and --givens-only apply only to DIMACS");
        }
        match self.numbering {
            Some(Numbering::Rcd) if *reduce => {
                Err("--reduce renumbers the variables, so it cannot go with --numbering rcd")
            }
            Some(Numbering::Dense) if self.givens_only => {
                Err("--givens-only writes the numbering rcd, and no other")
            }
            _ => Ok(()),
        }
    }

    fn format(&self) -> Format {
        let is_prolog = self.destination.extension().as_deref() == Some("pl");
        self.format.unwrap_or(if is_prolog { Format::Prolog } else { Format::Dimacs })
    }

    fn text(&self, puzzle: &Puzzle, encoding: &Encoding) -> Result<Vec<u8>, String> {
        let formula = || self.options.formula(puzzle, encoding).map_err(|refusal| refusal.to_string());
        Ok(match self.format() {
            Format::Dimacs if self.givens_only => unit_clauses(puzzle).map_err(|error| error.to_string())?,
            Format::Dimacs if self.numbering == Some(Numbering::Rcd) => {
                let rcd = Rcd::new(puzzle.shape()).map_err(|error| error.to_string())?;
                formula()?.dimacs_in(&rcd)
            }
            Format::Dimacs => formula()?.dimacs(),
            Format::Prolog => prolog::program(puzzle).into_bytes(),
        })
    }
}
