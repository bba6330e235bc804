//! A path as a page that needs no other file and runs no script.

use itertools::Itertools;
use quick_xml::escape::escape;
use unica_model::puzzle::Puzzle;
use unica_model::render;
use unica_model::words::{counted, printable};
use unica_solve::logic::human::{Stage, TECHNIQUES};

use super::{KEY, Options, drawing, spaces, tally};

/// An argument with more lines than this is folded away.
const LINES_SHOWN: usize = 12;

pub fn page(
    puzzle: &Puzzle,
    name: Option<&str>,
    stages: &[Stage],
    closing: Option<&Stage>,
    options: Options,
) -> String {
    let subject = if closing.is_some() { "Solving path" } else { "Hint" };
    let title = safe(&name.map_or(subject.to_owned(), |name| format!("{subject}: {name}")));
    let summary = closing.map(|closing| closing.hint.text.clone());
    let summary = render::caption(puzzle).into_iter().chain(summary);
    let summary = summary.chain((stages.len() > 1).then(|| tally(stages))).join(" ");
    let key = KEY
        .iter()
        .map(|(colour, meaning)| format!("<span style=\"--mark: {colour}\">{meaning}</span>"))
        .join(" ");
    let steps = (1..).zip(stages).map(|(number, stage)| {
        section(puzzle, &format!("step-{number}"), &format!("{number}. {}", stage.technique), stage, options)
    });
    let end = closing.map(|closing| section(puzzle, "end", closing.technique, closing, options));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<body{class}>\n<h1>{title}</h1>\n<p>{summary}</p>\n{contents}\
         <p class=\"key\">{key}<br>A solid line joins two of which at least one is true, and a dashed line two of which \
         at most one is. An arrow shows what forces what.</p>\n{sections}</body>\n</html>\n",
        style = include_str!("page.css"),
        class = if puzzle.shape().cell_count() > 144 { " class=\"large\"" } else { "" },
        summary = safe(&summary),
        contents = contents(stages),
        sections = steps.chain(end).join(""),
    )
}

fn safe(text: &str) -> String {
    escape(printable(text)).into_owned()
}

/// Gives a link to the first use of each technique beyond singles.
fn contents(stages: &[Stage]) -> String {
    let first_uses =
        TECHNIQUES.iter().filter(|technique| technique.family != "singles").filter_map(|technique| {
            let number = stages.iter().position(|stage| stage.technique == technique.name)? + 1;
            Some(format!("<a href=\"#step-{number}\">{}</a>", technique.name))
        });
    match first_uses.collect_vec() {
        links if links.is_empty() || stages.len() == 1 => String::new(),
        links => format!("<nav>Go to the first: {}</nav>\n", links.join(" ")),
    }
}

fn section(puzzle: &Puzzle, id: &str, heading: &str, stage: &Stage, options: Options) -> String {
    let lines = &stage.hint.details;
    let item = |line: &String| {
        format!(
            "<li{}>{}</li>",
            if line.starts_with(' ') { " class=\"inner\"" } else { "" },
            safe(line.trim_start())
        )
    };
    let list = format!("<ul>{}</ul>", lines.iter().map(item).join(""));
    let details = match lines.len() {
        0 => String::new(),
        1..=LINES_SHOWN => list,
        count => format!(
            "<details><summary>The argument, in {}</summary>{list}</details>",
            counted(count as u64, "line")
        ),
    };
    let tables = if options.spaces {
        format!(
            "<div class=\"spaces\">{}</div>",
            spaces::of(puzzle.shape(), stage).iter().map(table).join("")
        )
    } else {
        String::new()
    };
    format!(
        "<section id=\"{id}\"><article><h2>{heading}</h2><p>{}</p>{details}</article>\n<figure>{}</figure>{tables}</section>\n",
        safe(&stage.hint.text),
        drawing(puzzle, stage)
    )
}

fn table(space: &spaces::Space) -> String {
    let row = |(row, entries): (usize, &Vec<String>)| {
        let entry = |(column, entry): (usize, &String)| {
            let tag = if row == 0 || column == 0 { "th" } else { "td" };
            format!("<{tag}>{}</{tag}>", safe(entry))
        };
        format!("<tr>{}</tr>", entries.iter().enumerate().map(entry).join(""))
    };
    format!(
        "<table><caption>{}</caption>{}</table>",
        space.caption(),
        space.table().iter().enumerate().map(row).join("")
    )
}
