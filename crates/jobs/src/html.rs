//! A page that needs no other file, and runs no script.

use quick_xml::escape::escape;
use unica_model::words::printable;

const STYLE: &str = "\
body { font: 16px/1.5 system-ui, sans-serif; color: #1a1a1a; background: white; max-width: 62em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: 1em 0 }
th, td { padding: .2em .8em; border-bottom: 1px solid #ddd; text-align: right }
th:first-child, td:first-child { text-align: left }
figure { margin: 1em 0; overflow-x: auto }
figure svg { vertical-align: top }
figcaption { max-width: 46em; font-size: .9em; color: #444 }
pre { background: #f5f5f5; padding: 1em; overflow-x: auto }";

/// A page that escapes all text as it is added.
pub struct Page(String);

pub fn element(tag: &str, text: &str) -> String {
    let lines: Vec<_> = text.lines().map(printable).collect();
    format!("<{tag}>{}</{tag}>", escape(lines.join("\n")))
}

/// All that comes before a page's content.
pub(super) fn opening(title: &str, style: &str) -> String {
    let title = element("title", title);
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{title}\n<style>\n{style}\n</style>\n"
    )
}

impl Page {
    pub fn new(title: &str) -> Page {
        Page(opening(title, STYLE) + &element("h1", title) + "\n")
    }

    /// Adds the text in an element such as `h2`, `p` or `pre`.
    pub fn text(&mut self, tag: &str, text: &str) {
        self.0 += &(element(tag, text) + "\n");
    }

    /// The first row is the header.
    pub fn table(&mut self, rows: &[Vec<String>]) {
        let row = |(place, cells): (usize, &Vec<String>)| {
            format!(
                "<tr>{}</tr>\n",
                cells
                    .iter()
                    .map(|cell| element(if place == 0 { "th" } else { "td" }, cell))
                    .collect::<String>()
            )
        };
        self.0 += &format!("<table>\n{}</table>\n", rows.iter().enumerate().map(row).collect::<String>());
    }

    /// `svg` is not escaped, so it must be the program's own.
    pub fn figure(&mut self, svg: &str, caption: Option<&str>) {
        let caption = caption.map(|caption| element("figcaption", caption)).unwrap_or_default();
        self.0 += &format!("<figure>{svg}{caption}</figure>\n");
    }

    pub fn finish(self) -> String {
        self.0 + "</html>\n"
    }
}
