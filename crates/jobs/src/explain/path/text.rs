//! Steps for a terminal, with ANSI styles.

use anstyle::Style;
use itertools::Itertools;
use unica_model::puzzle::{Puzzle, Record};
use unica_model::render::{Mark, Picture, terminal};
use unica_model::words::printable;
use unica_solve::logic::human::Stage;

use super::{Options, spaces, tally};

const COLUMNS: usize = 100;
const BOLD: Style = Style::new().bold();
/// The width of a step's number, its full stop and a space.
const MARGIN: usize = 6;

/// Names one of several puzzles, and gives its givens.
pub fn heading(record: &Record, puzzle: &Puzzle) -> String {
    let mut name = format!("Puzzle {} of {}", record.index, record.source);
    if let Some(id) = record.id() {
        name += &format!(": {id}");
    }
    format!("{BOLD}{}{BOLD:#}\n{}\n", printable(&name), puzzle.shape().line(puzzle.givens()))
}

/// Formats a step as an item of a numbered list.
pub fn step(puzzle: &Puzzle, number: usize, stage: &Stage, options: Options) -> String {
    tables(puzzle, stage, options) + &words(&format!("{number:>4}. "), stage)
}

/// Formats a step by itself, below the grid that it speaks of.
pub(crate) fn pictured(puzzle: &Puzzle, stage: &Stage, options: Options) -> String {
    tables(puzzle, stage, options) + &grid(puzzle, stage) + &words("", stage)
}

/// What follows the list of `stages`.
pub(crate) fn ending(puzzle: &Puzzle, stages: &[Stage], closing: &Stage, options: Options) -> String {
    let options = Options { spaces: options.spaces && closing.placed.filled() < puzzle.shape().cell_count() };
    let tally = if stages.is_empty() { String::new() } else { paragraph("", &tally(stages), 0) };
    tables(puzzle, closing, options) + &grid(puzzle, closing) + &paragraph("", &closing.hint.text, 0) + &tally
}

fn words(number: &str, stage: &Stage) -> String {
    let (name, margin) = (stage.technique, if number.is_empty() { 0 } else { MARGIN });
    let text = paragraph(number, &format!("{name}: {}", stage.hint.text), margin);
    let detail = |line: &String| {
        let indent = margin + 2 + line.len() - line.trim_start().len();
        paragraph(&" ".repeat(indent), line.trim_start(), indent + 2)
    };
    text.replacen(name, &format!("{BOLD}{name}{BOLD:#}"), 1) + &stage.hint.details.iter().map(detail).join("")
}

fn paragraph(lead: &str, text: &str, margin: usize) -> String {
    let margin = " ".repeat(margin);
    let options = textwrap::Options::new(COLUMNS).initial_indent(lead).subsequent_indent(&margin);
    textwrap::fill(&printable(text), options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}

/// The pattern's cells are in parentheses, and those that the step changes in brackets.
fn grid(puzzle: &Puzzle, stage: &Stage) -> String {
    let hint = &stage.hint;
    let pattern = hint
        .figure
        .candidates
        .iter()
        .map(|(mark, _)| mark.cell)
        .chain(hint.figure.cells.iter().map(|&(cell, _)| cell));
    let changed = hint.placements.iter().chain(&hint.eliminations).map(|change| change.cell);
    let picture =
        Picture { candidates: Some(&stage.candidates), ..Picture::of(puzzle).showing(&stage.placed) };
    terminal::draw(&picture.marking(pattern, Mark::Note).marking(changed, Mark::Fault))
}

fn tables(puzzle: &Puzzle, stage: &Stage, options: Options) -> String {
    let table = |space: spaces::Space| {
        let rows = space.table();
        let widths = (0..rows[0].len())
            .map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0))
            .collect_vec();
        let line = |row: &Vec<String>| {
            let line = row.iter().zip(&widths).map(|(entry, &width)| format!("{entry:width$}")).join("  ");
            format!("{}\n", printable(line.trim_end()))
        };
        format!("\n{}\n{}", space.caption(), rows.iter().map(line).join(""))
    };
    if options.spaces {
        spaces::of(puzzle.shape(), stage).into_iter().map(table).join("") + "\n"
    } else {
        String::new()
    }
}
