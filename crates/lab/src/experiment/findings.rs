//! What a study gives: a page that is built from top to bottom, and the files beside it.

use unica_jobs::html::Page;
use unica_jobs::plot::Figure;
use unica_model::format::write::table::{Field, Table, TableFormat};

use super::latex;
use super::ledger::REPORT_FILE;
use super::manifest::plain;

pub(super) const FIGURES_FILE: &str = "figures.tex";
const FIGURES_HEAD: &str = "% Needs \\usepackage{graphicx}, and this folder in \\graphicspath.\n";

/// The name and the content of each file.
pub(super) type Files = Vec<(String, Vec<u8>)>;

/// The header, and then the other rows.
pub(super) type Rows = Vec<Vec<String>>;

enum Block {
    Text(&'static str, String),
    Table(Rows),
    Figure { name: String, svg: String, caption: String },
}

#[derive(Default)]
pub(super) struct Findings {
    parts: Vec<Block>,
    files: Files,
    pub conclusion: Conclusion,
}

/// What a report says around the findings.
pub(super) struct Cover<'a> {
    /// The study's name, which goes into the labels for LaTeX.
    pub name: &'a str,
    pub title: &'a str,
    pub notes: Option<&'a str>,
    /// Texts that end the page as they are.
    pub appendices: &'a [String],
}

/// What the user is told at the end.
#[derive(Default)]
pub struct Conclusion {
    /// The main table, for a program and for a terminal.
    pub csv: String,
    pub text: String,
    /// The verdict is one sentence, or is empty.
    pub verdict: String,
    /// What was asked for and is not among the results.
    pub remarks: Vec<String>,
    pub has_dispute: bool,
    /// Whether an outside program failed, or a claim of the manifest does not hold.
    pub has_failure: bool,
}

impl Findings {
    pub fn heading(&mut self, text: &str) {
        self.parts.push(Block::Text("h2", text.to_owned()));
    }

    pub fn text(&mut self, text: &str) {
        self.parts.push(Block::Text("p", text.to_owned()));
    }

    /// Adds a sentence to the page, which the user is also told at the end.
    pub fn remark(&mut self, text: String) {
        self.text(&text);
        self.conclusion.remarks.push(text);
    }

    /// Adds a table to the page and as `NAME.csv`. The first one added is the main table.
    pub fn table(&mut self, name: &str, rows: Rows) {
        if self.conclusion.csv.is_empty() {
            (self.conclusion.csv, self.conclusion.text) = (to_csv(&rows), aligned(&rows));
        }
        self.file(format!("{name}.csv"), to_csv(&rows));
        self.show(rows);
    }

    /// Adds a table to the page alone.
    pub fn show(&mut self, rows: Rows) {
        self.parts.push(Block::Table(rows));
    }

    /// Adds a table as `NAME.csv` alone.
    pub fn data(&mut self, name: &str, rows: Rows) {
        self.file(format!("{name}.csv"), to_csv(&rows));
    }

    /// Adds a figure to the page, and as `NAME.svg` and `NAME.pdf`.
    pub fn figure(&mut self, name: &str, figure: &Figure, caption: String) {
        let svg = figure.to_svg();
        self.file(format!("{name}.svg"), svg.clone());
        self.file(format!("{name}.pdf"), figure.to_pdf());
        self.parts.push(Block::Figure { name: name.to_owned(), svg, caption });
    }

    pub fn file(&mut self, name: String, content: impl Into<Vec<u8>>) {
        self.files.push((name, content.into()));
    }

    /// Gives the report with the files beside it, and the conclusion.
    pub fn finish(mut self, cover: Cover) -> (Files, Conclusion) {
        let (mut page, mut floats) = (Page::new(cover.title), Vec::new());
        cover.notes.iter().for_each(|notes| page.text("p", notes));
        for part in &self.parts {
            match part {
                Block::Text(tag, text) => page.text(tag, text),
                Block::Table(rows) => page.table(rows),
                Block::Figure { name, svg, caption } => {
                    page.figure(svg, Some(caption));
                    floats.push(latex::figure(&plain(cover.name), name, caption));
                }
            }
        }
        cover.appendices.iter().for_each(|text| page.text("pre", text));
        if !floats.is_empty() {
            self.file(FIGURES_FILE.to_owned(), FIGURES_HEAD.to_owned() + &floats.join("\n"));
        }
        self.file(REPORT_FILE.to_owned(), page.finish());
        (self.files, self.conclusion)
    }
}

fn to_csv(rows: &Rows) -> String {
    let table = Table { format: TableFormat::Csv, names: Vec::new() };
    // Text that starts with a minus sign is defused, which a number must not be.
    let field = |cell: &String| match cell.parse::<f64>() {
        Ok(number) if number < 0.0 && number.is_finite() => Field::Real(number),
        _ => Field::Text(cell.clone().into()),
    };
    String::from_utf8_lossy(&table.rows(rows.iter().map(|row| row.iter().map(field)))).into_owned()
}

/// Lays the rows out in columns, the first aligned to the left and the others to the right.
pub(super) fn aligned(rows: &Rows) -> String {
    let room = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let rest: String =
            (1..row.len()).map(|column| format!("  {:>1$}", row[column], room(column))).collect();
        format!("{:1$}{rest}", row[0], room(0)).trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Gives the share in percent, or an empty string if the whole is 0.
pub(super) fn share(part: usize, whole: usize) -> String {
    if whole == 0 { String::new() } else { format!("{:.2}", 100.0 * part as f64 / whole as f64) }
}
