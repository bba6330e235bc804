//! The pages as HTML. The browser sets the words, and goes on overleaf if they need more room than was measured.

use svg::Document;

use super::Paper;
use super::figure::{LINE_HEIGHT, TEXT_SIZE};
use super::layout::{GAP, HEADING_HEIGHT, Layout, MARGIN, PADDING, Page, Placed};
use crate::html::{element, opening};
use crate::pdf::font::FAMILIES;

pub(super) fn write(pages: &[Page], layout: &Layout) -> String {
    opening("Sudoku", &style(layout)) + &pages.iter().map(section).collect::<String>() + "</html>\n"
}

fn style(layout: &Layout) -> String {
    let size = match layout.paper {
        Some(Paper::A4) => "A4",
        Some(Paper::Letter) => "letter",
        None => "auto",
    };
    let (width, (across, down)) = (layout.area.0.floor(), GAP);
    format!(
        "\
@page {{ size: {size}; margin: {MARGIN:.1}pt }}
body {{ font: {TEXT_SIZE}pt/{LINE_HEIGHT}pt {FAMILIES}; color: #1a1a1a; background: white; width: {width}pt; margin: auto; overflow-wrap: anywhere }}
section {{ break-after: page }}
section:last-child {{ break-after: auto }}
@media screen {{ section {{ padding: 10mm 0; border-bottom: 1px solid #ddd }} }}
h1 {{ font-size: 14pt; line-height: {HEADING_HEIGHT}pt; margin: 0 }}
div {{ display: grid; gap: {down:.1}pt {across:.1}pt; margin-top: {down:.1}pt }}
figure {{ margin: 0; min-width: 0; break-inside: avoid }}
figure:only-child {{ break-inside: auto }}
figcaption {{ display: flex; gap: {TEXT_SIZE}pt }}
b {{ flex: none }}
p, span {{ margin: 0; white-space: pre-wrap }}
svg {{ display: block; max-width: 100%; margin: {PADDING:.1}pt 0; overflow: visible }}"
    )
}

fn section(page: &Page) -> String {
    let (heading, common) = (element("h1", page.heading), paragraphs(&page.common));
    let (columns, figures) = (page.columns, page.figures.iter().map(figure).collect::<String>());
    format!(
        "<section>\n{heading}{common}\n<div style=\"grid-template-columns: repeat({columns}, 1fr)\">\n{figures}</div>\n</section>\n"
    )
}

fn figure(Placed { figure, rules, scale }: &Placed) -> String {
    let ((width, height), inset) = (figure.frame, figure.inset);
    let drawing = Document::new()
        .set("viewBox", format!("-{inset} -{inset} {width} {height}"))
        .set("width", format!("{:.1}pt", width * scale))
        .add(figure.drawing());
    let (number, caption) = (element("b", &figure.number), element("span", &figure.caption));
    format!("<figure><figcaption>{number}{caption}</figcaption>{drawing}{}</figure>\n", paragraphs(rules))
}

fn paragraphs(texts: &[&str]) -> String {
    texts.iter().map(|text| element("p", text)).collect()
}
