//! The steps of `explain` as text, as JSON Lines, as a page or as one drawing.

use std::convert::Infallible;

use unica_model::Refusal;
use unica_model::puzzle::{Puzzle, Record, Status};
use unica_solve::logic::human::{End, Repertoire, Stage};

use super::{Explanation, Move, path};
use crate::options::Arity;
use crate::run::{Chunk, Context, Destination, Exit, Input, Item, Pipeline, Resumable};

crate::options! {
    pub struct Options {
        /// Give the next step only, with every candidate; `unica hint` gives less away
        next: bool,
        /// Start from what you have played: the grid as it stands, or moves such as "r3c5=7 r1c2-46" (place
        /// 7; remove 4 and 6), or a file of either. Wrong moves are pointed out
        #[option(local, arity = Arity::Repeated, value = "GRID|MOVES|FILE")]
        played: Vec<String>,
        /// Techniques or families, separated by commas; ..NAME is all up to that one, and no-NAME leaves one out
        #[option(value = "LIST", default = "default")]
        techniques: Repertoire,
        /// Show the candidates before each step in the four spaces: rc, rn, cn and bn
        spaces: bool,
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Text,
    Jsonl,
    Html,
    Svg,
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

pub(super) fn write(
    context: &Context,
    options: &Options,
    mut input: Input,
    format: Format,
) -> Result<Exit, Refusal> {
    if format == Format::Svg && !options.next {
        return Err(Refusal::usage("an SVG shows one step; add --next, or write HTML"));
    } else if format == Format::Svg && options.spaces {
        return Err(Refusal::usage("an SVG has no room for --spaces; write HTML"));
    }
    let target: Resumable = context.options()?;
    let has_several = input.sources().len() > 1 || input.has_several();
    let is_coloured = target.destination.is_terminal(context) && context.console.has_colour();
    let only_one = match format {
        _ if !options.played.is_empty() => Some("--played is for one at a time"),
        Format::Html | Format::Svg => Some("HTML and SVG show one at a time, so write text or jsonl"),
        Format::Text | Format::Jsonl => None,
    };
    let style = Style { format, is_coloured, is_one_of_many: has_several && only_one.is_none() };
    if style.is_one_of_many {
        return explain_each(context, options, style, Pipeline::new(context, input, &target)?);
    }

    let (record, puzzle) = input.require_one(only_one.unwrap_or_default())?;
    let moves = options.moves(&record, &puzzle, &target.destination)?;
    let mut output = target.open_after(&mut input, context)?;
    if output.was_resumed() {
        return Err(Refusal::usage(
            "cannot resume: the earlier run had several puzzles, and the input now has one",
        ));
    }
    let mut explanation = Explanation::new(&puzzle, &moves, &options.techniques, context.budget());
    if let Some(dispute) = explanation.verdict.dispute() {
        output.abandon(false);
        return Err(Refusal::Disputed(dispute.to_owned()));
    }
    options.write(style, &record, &puzzle, &mut explanation, |text| output.write(text.as_bytes()))?;
    output.finish()?;
    options.advise(context, format, &record, &puzzle, &explanation);
    Ok(Exit::Done)
}

fn explain_each(
    context: &Context,
    options: &Options,
    style: Style,
    pipeline: Pipeline,
) -> Result<Exit, Refusal> {
    let run = pipeline.run(|batch, chunk| {
        chunk.survey(&batch.records, batch.records_before, |chunk, Item { record, puzzle, .. }| {
            let mut explanation = Explanation::new(puzzle, &[], &options.techniques, context.budget());
            if let Some(dispute) = explanation.verdict.dispute() {
                chunk.report_error(Exit::Disagreement, record, dispute);
                return Some(explanation.status());
            }
            let Ok(()) = options.write(style, record, puzzle, &mut explanation, |text| {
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

impl Options {
    fn moves(
        &self,
        record: &Record,
        puzzle: &Puzzle,
        destination: &Destination,
    ) -> Result<Vec<Move>, Refusal> {
        for played in &self.played {
            let is_this = |output| same_file::is_same_file(played, output).unwrap_or(false);
            if destination.path().is_some_and(is_this) {
                return Err(Refusal::Usage(format!(
                    "the output would overwrite {played}, which --played reads"
                )));
            }
        }
        Move::read_all(&self.played, record, puzzle)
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
        let detail = path::Options { spaces: self.spaces };
        let shown = |text: String| {
            if style.is_coloured { text } else { anstream::adapter::strip_str(&text).to_string() }
        };
        let json = |number, stage: &Stage| path::json::line(record, puzzle, number, stage, detail);
        if style.format == Format::Text && style.is_one_of_many {
            emit(shown(path::text::heading(record, puzzle)))?;
        }
        let mut stages: Vec<Stage> = Vec::new();
        for number in 1..=if self.next { 1 } else { usize::MAX } {
            let Some(stage) = (if self.next { explanation.hint() } else { explanation.next() }) else {
                break;
            };
            match style.format {
                Format::Text if self.next => emit(shown(path::text::pictured(puzzle, &stage, detail)))?,
                Format::Text => emit(shown(path::text::step(puzzle, number, &stage, detail)))?,
                Format::Jsonl => emit(json(number, &stage))?,
                Format::Html | Format::Svg => {}
            }
            stages.push(stage);
        }
        let closing = (!self.next || stages.is_empty()).then(|| explanation.closing());
        match (style.format, &closing) {
            (Format::Text, Some(closing)) => {
                emit(shown(path::text::ending(puzzle, &stages, closing, detail)))
            }
            (Format::Jsonl, Some(closing))
                if closing.technique == "contradiction"
                    || style.is_one_of_many && closing.technique != "solved" =>
            {
                emit(json(stages.len() + 1, closing))
            }
            (Format::Html, _) => emit(path::page(puzzle, record.id(), &stages, closing.as_ref(), detail)),
            (Format::Svg, _) => {
                let stage = stages.first().or(closing.as_ref());
                stage.map_or(Ok(()), |stage| emit(path::captioned(puzzle, stage)))
            }
            _ => Ok(()),
        }
    }

    /// Tells the user what the output does not say.
    fn advise(
        &self,
        context: &Context,
        format: Format,
        record: &Record,
        puzzle: &Puzzle,
        explanation: &Explanation,
    ) {
        if let Some(change) = change_of_symbols(record, puzzle) {
            context.console.warn(&change);
        }
        match explanation.end() {
            Some(End::Stopped(_)) => context.console.warn(&explanation.closing().hint.text),
            Some(_) if format != Format::Text => context.console.remark(&explanation.closing().hint.text),
            None if explanation.status() == Status::Multiple => context
                .console
                .warn("the grid has several solutions, so the hints will run out before it is full"),
            _ => {}
        }
        if explanation.has_no_solution() {
            context.console.remark(if self.played.is_empty() {
                "If some values are your own, pass the givens as the puzzle and your grid as --played, to see which \
                 are wrong. `unica diagnose` looks for a miscopied given."
            } else {
                "The givens themselves have no solution, so --played was left aside. `unica diagnose` looks for a \
                 miscopied given."
            });
        }
    }
}
