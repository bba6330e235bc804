//! The pages as a PDF.

use unica_model::Refusal;

use super::Paper;
use super::figure::{Figure, LINE_HEIGHT, TEXT_SIZE, lines};
use super::layout::{GAP, HEADING_HEIGHT, Layout, MARGIN, PADDING, Page};
use crate::pdf::{self, Document};

const HEADING_SIZE: f64 = 14.0;
const BLACK: [u8; 3] = [0; 3];

/// What stands on a page, one below the other.
enum Block<'a> {
    Line(&'a str),
    /// A line of a caption. The first has the figure's number before it.
    Caption {
        figure: &'a Figure,
        line: &'a str,
        is_first: bool,
    },
    Drawing {
        figure: &'a Figure,
        scale: f64,
    },
}

pub(super) fn write(pages: &[Page], layout: &Layout) -> Result<Vec<u8>, Refusal> {
    let (mut document, size) = (Document::default(), layout.paper.unwrap_or(Paper::A4).size());
    for page in pages {
        let mut sheet = document.page(size);
        sheet.write(page.heading, (MARGIN, MARGIN + HEADING_SIZE), HEADING_SIZE, BLACK, true);
        let mut top = MARGIN + HEADING_HEIGHT;
        for block in text(&page.common, layout.area.0) {
            block.draw(&mut sheet, (MARGIN, top))?;
            top += block.height();
        }
        for (place, placed) in page.figures.iter().enumerate() {
            let (figure, width) = (placed.figure, page.slot.0);
            let x = MARGIN + (width + GAP.0) * (place % page.columns) as f64;
            let mut y = top + GAP.1 + (page.slot.1 + GAP.1) * (place / page.columns) as f64;
            let caption = figure.caption_lines(width).into_iter().enumerate();
            let caption = caption.map(|(place, line)| Block::Caption { figure, line, is_first: place == 0 });
            let drawing = Block::Drawing { figure, scale: placed.scale };
            for block in caption.chain([drawing]).chain(text(&placed.rules, width)) {
                // Only a figure that is alone on its page can be too long for it.
                if y + block.height() > size.1 - MARGIN {
                    sheet.finish();
                    (sheet, y) = (document.page(size), MARGIN);
                }
                block.draw(&mut sheet, (x, y))?;
                y += block.height();
            }
        }
        sheet.finish();
    }
    Ok(document.finish())
}

fn text<'a>(paragraphs: &'a [&str], width: f64) -> impl Iterator<Item = Block<'a>> {
    paragraphs.iter().flat_map(move |paragraph| lines(paragraph, width)).map(Block::Line)
}

impl Block<'_> {
    fn height(&self) -> f64 {
        match self {
            Block::Line(_) | Block::Caption { .. } => LINE_HEIGHT,
            Block::Drawing { figure, scale } => figure.frame.1 * scale + 2.0 * PADDING,
        }
    }

    /// Draws it with its upper left corner at the point.
    fn draw(&self, sheet: &mut pdf::Page, (x, y): (f64, f64)) -> Result<(), Refusal> {
        let baseline = y + TEXT_SIZE;
        match *self {
            Block::Line(line) => sheet.write(line, (x, baseline), TEXT_SIZE, BLACK, false),
            Block::Caption { figure, line, is_first } => {
                if is_first {
                    sheet.write(&figure.number, (x, baseline), TEXT_SIZE, BLACK, true);
                }
                sheet.write(line, (x + figure.caption_indent(), baseline), TEXT_SIZE, BLACK, false);
            }
            Block::Drawing { figure, scale } => {
                let inset = figure.inset as f64 * scale;
                let drawn = sheet.draw(&figure.drawing(), (x + inset, y + PADDING + inset), scale);
                drawn.map_err(|error| Refusal::Unsupported(format!("puzzle {}: {error}", figure.number)))?;
            }
        }
        Ok(())
    }
}
