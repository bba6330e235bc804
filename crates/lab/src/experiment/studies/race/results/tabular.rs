//! A table as floats for LaTeX with booktabs. It takes one column of the page if it fits, and else both.

use itertools::Itertools;
use unica_jobs::stats::{median, rounded};
use unica_model::words::grouped;

use super::summary::{Line, Role};
use super::table::{Cell, Column, Table, significant};
use crate::experiment::latex::escaped;

pub(super) const HEAD: &str = "% Needs \\usepackage{booktabs}.\n";
/// A longer table goes on in another float, since none may be taller than the page.
const MOST_ROWS: usize = 34;
/// These are in points: the narrowest usual column and page, and the least room between two columns of a table.
const COLUMN_WIDTH: f64 = 229.0;
const PAGE_WIDTH: f64 = 469.0;
const GAP: f64 = 4.0;
/// The sizes of type that a table may have, with their widths as a share of the first's.
const SIZES: [(&str, f64); 2] = [("footnotesize", 1.0), ("scriptsize", 0.94)];

/// One unit serves all the times of a table, so that they can be compared down a column.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    pub name: &'static str,
    seconds: f64,
}

impl Unit {
    pub fn of(table: &Table) -> Unit {
        let times =
            table.cells().filter_map(|cell| if let Cell::Time(time) = cell { Some(time) } else { None });
        match median(times).unwrap_or(1.0) {
            0.5.. => Unit { name: "s", seconds: 1.0 },
            0.0001.. => Unit { name: "ms", seconds: 1e-3 },
            _ => Unit { name: "µs", seconds: 1e-6 },
        }
    }
}

/// A cell's text, and the blank digits after it that bring the decimal points of its column into line.
#[derive(Default)]
struct Entry {
    text: String,
    padding: String,
    is_bold: bool,
}

impl Entry {
    fn plain(text: impl Into<String>) -> Entry {
        Entry { text: text.into(), ..Entry::default() }
    }

    /// Estimates the width in Computer Modern at 8 points. Most other fonts are narrower.
    fn width(&self) -> f64 {
        let width = |character: char| match character {
            ' ' | '.' | ',' | '-' | 'f' | 'i' | 'j' | 'l' => 2.7,
            '(' | ')' | 'r' | 's' | 't' => 3.4,
            'a'..='z' if !matches!(character, 'm' | 'w') => 4.5,
            '0'..='9' | '–' => 4.25,
            _ => 7.0,
        };
        let scale = if self.is_bold { 1.16 } else { 1.0 };
        scale * self.text.chars().map(width).sum::<f64>() + self.padding.chars().map(width).sum::<f64>()
    }

    fn to_latex(&self) -> String {
        let text =
            if self.is_bold { format!(r"\textbf{{{}}}", escaped(&self.text)) } else { escaped(&self.text) };
        if self.padding.is_empty() { text } else { format!(r"{text}\phantom{{{}}}", self.padding) }
    }
}

/// Gives the figure by which a column ranks a line, as it is printed. Lower is better.
fn score(column: Column, line: &Line) -> Option<f64> {
    match (column, column.cell(line)) {
        _ if !line.is_ranked() => None,
        (Column::Solved, Cell::Solved { count, .. }) => Some(-(count as f64)),
        (Column::Median | Column::Par2, Cell::Time(time)) => Some(rounded(time, 3)),
        _ => None,
    }
}

/// Whether the line is the best of its group, and some contestant is worse.
fn is_best(column: Column, line: &Line, table: &Table) -> bool {
    let Some(own) = score(column, line) else { return false };
    let group =
        table.lines.iter().filter(|other| other.is_ranked() && other.group.givens == line.group.givens);
    let scores = group.map(|other| score(column, other).unwrap_or(f64::INFINITY)).collect_vec();
    scores.iter().all(|&other| other >= own) && scores.iter().any(|&other| other > own)
}

/// Gives the column's title, and then its entry for each line.
fn entries(column: Column, table: &Table, unit: Unit) -> Vec<Entry> {
    let are_groups_alike = table.lines.iter().map(|line| line.times.len()).all_equal();
    let text = |cell: Cell| match cell {
        Cell::Time(time) => significant(time / unit.seconds, 3),
        Cell::Solved { count, .. } if are_groups_alike => grouped(count as u64),
        _ => cell.to_text(),
    };
    let decimals = |text: &str| text.split_once('.').map(|(_, decimals)| decimals.len());
    let cells = table.lines.iter().map(|line| column.cell(line));
    let is_aligned = |cell: &Cell| matches!(cell, Cell::Time(_) | Cell::Count(_));
    let most = cells.clone().filter(is_aligned).filter_map(|cell| decimals(&text(cell))).max();
    let entry = |(cell, line): (Cell, &&Line)| {
        let padding = match (most, decimals(&text(cell))) {
            (Some(most), Some(own)) if is_aligned(&cell) => "0".repeat(most - own),
            (Some(most), None) if is_aligned(&cell) => format!(".{}", "0".repeat(most)),
            _ => String::new(),
        };
        Entry { text: text(cell), padding, is_bold: is_best(column, line, table) }
    };
    [Entry::plain(column.title())].into_iter().chain(cells.zip(&table.lines).map(entry)).collect()
}

/// Divides the places of the lines among floats, between groups wherever a group fits one.
fn pages(table: &Table) -> Vec<Vec<usize>> {
    let (places, mut pages) = (Vec::from_iter(0..table.lines.len()), Vec::<Vec<usize>>::new());
    let groups = places.chunk_by(|&a, &b| table.lines[a].group.givens == table.lines[b].group.givens);
    for part in groups.flat_map(|group| group.chunks(MOST_ROWS)) {
        match pages.last_mut() {
            Some(page) if page.len() + part.len() <= MOST_ROWS => page.extend(part),
            _ => pages.push(part.to_vec()),
        }
    }
    pages
}

/// The commands that set a table of some width.
struct Layout {
    float: &'static str,
    size: &'static str,
    /// Half the room between two columns.
    separation: f64,
    begin: String,
    end: &'static str,
}

impl Layout {
    /// A table that fits a column is spread to its width.
    fn of(columns: &[Vec<Entry>], alignments: &str) -> Layout {
        let width: f64 =
            columns.iter().map(|column| column.iter().map(Entry::width).fold(0.0, f64::max)).sum();
        let gaps = (columns.len() - 1) as f64;
        match SIZES.into_iter().find(|(_, share)| share * width + gaps * GAP <= COLUMN_WIDTH) {
            Some((size, _)) => Layout {
                float: "table",
                size,
                separation: GAP / 2.0,
                begin: format!(
                    r"\begin{{tabular*}}{{\columnwidth}}{{@{{\extracolsep{{\fill}}}}{alignments}@{{}}}}"
                ),
                end: r"\end{tabular*}",
            },
            None => Layout {
                float: "table*",
                size: SIZES[0].0,
                separation: ((PAGE_WIDTH - width) / gaps / 2.0).floor().clamp(GAP / 2.0, 3.0 * GAP),
                begin: format!(r"\begin{{tabular}}{{@{{}}{alignments}@{{}}}}"),
                end: r"\end{tabular}",
            },
        }
    }
}

fn starts_group(lines: &[&Line], place: usize) -> bool {
    place == 0 || lines[place - 1].group.givens != lines[place].group.givens
}

/// Gives the columns that say whose line each is.
fn names(lines: &[&Line]) -> Vec<Vec<Entry>> {
    let (mut givens, mut labels) = (vec![Entry::plain("givens")], vec![Entry::plain("contestant")]);
    for (place, line) in lines.iter().enumerate() {
        let number = line.group.givens.filter(|_| starts_group(lines, place));
        givens.push(number.map(|number| Entry::plain(number.to_string())).unwrap_or_default());
        labels.push(Entry::plain(line.label));
    }
    if lines[0].group.givens.is_some() { vec![givens, labels] } else { vec![labels] }
}

/// `label` must be a plain name.
pub(super) fn floats(table: &Table, unit: Unit, label: &str, caption: &str) -> String {
    let (lines, mut columns) = (&table.lines, names(&table.lines));
    let alignments = "l".repeat(columns.len()) + &"r".repeat(table.columns.len());
    columns.extend(table.columns.iter().map(|&column| entries(column, table, unit)));
    let Layout { float, size, separation, begin, end } = Layout::of(&columns, &alignments);
    let row =
        |row: usize| format!(r"    {} \\", columns.iter().map(|column| column[row].to_latex()).join(" & "));

    let mut text = Vec::new();
    for page in pages(table) {
        text.push(format!("\n\\begin{{{float}}}[tbp]"));
        text.push(match page[0] {
            0 => format!("  \\caption{{{}}}\n  \\label{{tab:{label}}}", escaped(caption)),
            _ => format!(r"  \caption{{Continued from Table~\ref{{tab:{label}}}.}}"),
        });
        text.push(format!(r"  \smallskip\centering\{size}\setlength{{\tabcolsep}}{{{separation}pt}}"));
        text.extend([format!("  {begin}"), r"    \toprule".to_owned(), row(0)]);
        for &place in &page {
            if place == page[0] || starts_group(lines, place) {
                text.push(r"    \midrule".to_owned());
            } else if lines[place].role == Role::VirtualBest && lines[place].group.givens.is_none() {
                text.push(r"    \addlinespace".to_owned());
            }
            text.push(row(place + 1));
        }
        text.extend([r"    \bottomrule".to_owned(), format!("  {end}"), format!(r"\end{{{float}}}")]);
    }
    text.join("\n") + "\n"
}
