//! `unica explain`

use std::convert::Infallible;
use std::path::Path;

use clap::ValueEnum;

use super::input::Input;
use super::options::{Common, Sources};
use super::output::Resumable;
use super::pipeline::{Chunk, Pipeline};
use super::{Exit, Failure, console};
use crate::analysis::explain::{Explanation, Move};
use crate::logic::human::{End, Repertoire, Stage, Technique};
use crate::puzzle::{Puzzle, Record, Status};
use crate::render::path::{self, Options};
use crate::render::wrap;

/// Solve each puzzle as a player would, and say why each step holds
#[derive(clap::Args)]
#[command(after_help = after_help())]
pub(super) struct Args {
    #[command(flatten)]
    sources: Sources,
    /// Give one hint only
    #[arg(long)]
    next: bool,
    /// Start from what you have played: the grid as it stands, or moves such as "r3c5=7 r1c2-46" (place
    /// 7; remove 4 and 6), or a file of either. Wrong moves are pointed out
    #[arg(long, value_name = "GRID|MOVES|FILE")]
    played: Vec<String>,
    /// Techniques or families, separated by commas; ..NAME is all up to that one, and no-NAME leaves one out
    #[arg(long, value_name = "LIST", default_value = "default")]
    techniques: Repertoire,
    /// Show the candidates before each step in the four spaces: rc, rn, cn and bn
    #[arg(long)]
    spaces: bool,
    /// [default: by the extension of the output, or else text]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    destination: Resumable,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    /// A step a line, with its record's source, index and id
    #[value(alias = "ndjson")]
    Jsonl,
    /// A page with a drawing for each step
    #[value(alias = "htm")]
    Html,
    /// The drawing of one hint, with --next
    Svg,
}

fn after_help() -> String {
    let family = |(family, names): (&str, Vec<&str>)| {
        wrap(&format!("  {family}: {}", names.join(", ")), 100).join("\n")
    };
    format!(
        "Techniques, by family (also: basic, default, all):\n{}\n\nExamples:\n  \
         unica explain puzzle.txt -o path.html\n  \
         unica explain puzzles.txt -o traces.jsonl\n  \
         unica explain 1.....1..3.....2 --played \"r1c2=4 r1c3=3\" --next",
        Technique::families().into_iter().map(family).collect::<Vec<_>>().join("\n")
    )
}

/// How the steps are written.
#[derive(Clone, Copy)]
struct Style {
    format: Format,
    /// Whether text keeps its ANSI styles, as it does only for a terminal.
    is_coloured: bool,
    /// Whether the path is one of many, so that text needs a heading and JSON must tell an early end.
    is_one_of_many: bool,
}

pub(super) fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let format = args.format()?;
    let mut input = args.sources.open(common)?;
    let has_several = input.sources().len() > 1 || input.has_several();
    let is_coloured = args.destination.is_terminal()
        && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    let only_one = match format {
        _ if !args.played.is_empty() => Some("--played is for one at a time"),
        Format::Html | Format::Svg => Some("HTML and SVG show one at a time, so write text or jsonl"),
        Format::Text | Format::Jsonl => None,
    };
    let style = Style { format, is_coloured, is_one_of_many: has_several && only_one.is_none() };
    if style.is_one_of_many {
        return explain_each(&args, style, input, common);
    }

    let (record, puzzle) = input.require_one(only_one.unwrap_or_default())?;
    let moves = args.moves(&record, &puzzle)?;
    let mut output = args.destination.open_after(&mut input, &common.command)?;
    if output.resumed.is_some() {
        return Err("cannot resume: the earlier run had several puzzles, and the input now has one"
            .to_owned()
            .into());
    }
    let mut explanation = Explanation::new(&puzzle, &moves, &args.techniques, common.budget());
    if let Some(dispute) = explanation.verdict.dispute() {
        console::error(dispute);
        output.abandon(false);
        return Ok(Exit::Disagreement);
    }
    args.write(style, &record, &puzzle, &mut explanation, |text| output.write(text.as_bytes()))?;
    output.finish()?;
    if !common.quiet {
        args.advise(format, &record, &puzzle, &explanation);
    }
    Ok(Exit::Done)
}

fn explain_each(args: &Args, style: Style, input: Input, common: &Common) -> Result<Exit, Failure> {
    let run = Pipeline::new(common, input, &args.destination)?.run(|batch, chunk| {
        let puzzles = batch.puzzles();
        chunk.survey(batch.with(&puzzles), |chunk, record, puzzle, _| {
            let mut explanation = Explanation::new(puzzle, &[], &args.techniques, common.budget());
            if let Some(dispute) = explanation.verdict.dispute() {
                chunk.report_error(Exit::Disagreement, record, dispute);
                return Some(explanation.status());
            }
            let Ok(()) = args.write(style, record, puzzle, &mut explanation, |text| {
                chunk.data.extend(text.bytes());
                Ok::<(), Infallible>(())
            });
            if style.format == Format::Text {
                chunk.data.push(b'\n');
            }
            remark_on(&explanation, record, puzzle, chunk);
            Some(explanation.status())
        });
    });
    Ok(run.exit)
}

/// Warns once of each way in which a path can miss the only solution. The output tells every case.
fn remark_on(explanation: &Explanation, record: &Record, puzzle: &Puzzle, chunk: &mut Chunk) {
    if let Some(change) = change_of_symbols(record, puzzle) {
        chunk.warn_once(record, &change);
    }
    let cause = match (explanation.status(), explanation.end()) {
        _ if explanation.has_no_solution() => "the puzzle has no solution",
        (Status::Multiple, _) => "the puzzle has several solutions, so its path cannot fill the grid",
        (_, Some(End::Stopped(_))) => "the search was stopped before the path's end",
        (_, Some(End::Stuck)) => "these techniques do not finish the puzzle",
        _ => return,
    };
    chunk.warn_once(record, cause);
}

fn change_of_symbols(record: &Record, puzzle: &Puzzle) -> Option<String> {
    let symbols: String = record.details().symbols.alphabet.as_ref()?.iter().collect();
    Some(format!("the steps write {} for the symbols {symbols}", puzzle.shape().values()))
}

impl Args {
    fn format(&self) -> Result<Format, Failure> {
        let by_extension = match self.destination.extension().as_deref() {
            Some(table @ ("csv" | "tsv" | "xlsx" | "json")) if self.format.is_none() => {
                return Err(format!("explain writes text, jsonl, html or svg, and not {table}").into());
            }
            extension => extension.and_then(|extension| Format::from_str(extension, true).ok()),
        };
        match self.format.or(by_extension).unwrap_or(Format::Text) {
            Format::Svg if !self.next => {
                Err("an SVG shows one step; add --next, or write HTML".to_owned().into())
            }
            Format::Svg if self.spaces => {
                Err("an SVG has no room for --spaces; write HTML".to_owned().into())
            }
            format => Ok(format),
        }
    }

    fn moves(&self, record: &Record, puzzle: &Puzzle) -> Result<Vec<Move>, Failure> {
        let read = |played: &String| {
            let is_this = |output| same_file::is_same_file(played, output).unwrap_or(false);
            if self.destination.path().is_some_and(is_this) {
                return Err(format!("the output would overwrite {played}, which --played reads"));
            }
            let text = if Path::new(played).is_file() {
                std::fs::File::open(played)
                    .and_then(crate::charset::read_text)
                    .map_err(|error| format!("cannot read {played}: {error}"))?
            } else {
                played.clone()
            };
            Move::read(&text, puzzle, &record.details().symbols).map_err(|cause| format!("--played: {cause}"))
        };
        Ok(self.played.iter().map(read).collect::<Result<Vec<_>, String>>()?.concat())
    }

    /// Text and JSON are written as they are found, since a hard path takes a while.
    fn write<E>(
        &self,
        style: Style,
        record: &Record,
        puzzle: &Puzzle,
        explanation: &mut Explanation,
        mut emit: impl FnMut(String) -> Result<(), E>,
    ) -> Result<(), E> {
        let options = Options { spaces: self.spaces };
        let shown = |text: String| {
            if style.is_coloured { text } else { anstream::adapter::strip_str(&text).to_string() }
        };
        let json = |number, stage: &Stage| path::json::line(record, puzzle, number, stage, options);
        if style.format == Format::Text && style.is_one_of_many {
            emit(shown(path::text::heading(record, puzzle)))?;
        }
        let mut stages: Vec<Stage> = Vec::new();
        for number in 1..=if self.next { 1 } else { usize::MAX } {
            let Some(stage) = (if self.next { explanation.hint() } else { explanation.next() }) else {
                break;
            };
            match style.format {
                Format::Text if self.next => emit(shown(path::text::pictured(puzzle, &stage, options)))?,
                Format::Text => emit(shown(path::text::step(puzzle, number, &stage, options)))?,
                Format::Jsonl => emit(json(number, &stage))?,
                Format::Html | Format::Svg => {}
            }
            stages.push(stage);
        }
        let closing = (!self.next || stages.is_empty()).then(|| explanation.closing());
        match (style.format, &closing) {
            (Format::Text, Some(closing)) => {
                emit(shown(path::text::ending(puzzle, &stages, closing, options)))
            }
            (Format::Jsonl, Some(closing))
                if closing.technique == "contradiction"
                    || style.is_one_of_many && closing.technique != "solved" =>
            {
                emit(json(stages.len() + 1, closing))
            }
            (Format::Html, _) => emit(path::page(puzzle, record.id(), &stages, closing.as_ref(), options)),
            (Format::Svg, _) => {
                let stage = stages.first().or(closing.as_ref());
                stage.map_or(Ok(()), |stage| emit(path::captioned(puzzle, stage)))
            }
            _ => Ok(()),
        }
    }

    /// What the output does not say, on standard error.
    fn advise(&self, format: Format, record: &Record, puzzle: &Puzzle, explanation: &Explanation) {
        if let Some(change) = change_of_symbols(record, puzzle) {
            console::warning(&change);
        }
        match explanation.end() {
            Some(End::Stopped(_)) => console::warning(&explanation.closing().hint.text),
            Some(_) if format != Format::Text => console::remark(&explanation.closing().hint.text),
            None if explanation.status() == Status::Multiple => console::warning(
                "the grid has several solutions, so the hints will run out before it is full",
            ),
            _ => {}
        }
        if explanation.has_no_solution() {
            console::remark(if self.played.is_empty() {
                "If some values are your own, pass the givens as the puzzle and your grid as --played, to see which \
                 are wrong. `unica diagnose` looks for a miscopied given."
            } else {
                "The givens themselves have no solution, so --played was left aside. `unica diagnose` looks for a \
                 miscopied given."
            });
        }
    }
}
