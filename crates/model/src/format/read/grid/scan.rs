//! Cuts lines of text into grids and the notes between them. No word of a line is lost on the way.

use super::canvas;
use super::classify::{Line, without_markup};
use super::drawing::{self, Drawing};
use super::literal::{self, Literal};
use super::whole::Whole;
use crate::format::read::entry::Entry;
use crate::format::read::options::Options;
use crate::format::read::record::iss;
use crate::format::read::record::iss::lines::IssLines;
use crate::puzzle::Shape;

/// A literal that has shown no grid within so many lines is given up.
const LONGEST_LITERAL: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(in super::super) enum Style {
    Listed,
    Drawn,
}

#[expect(
    clippy::large_enum_variant,
    reason = "only a few are held at a time, and a box would cost each grid"
)]
pub(in super::super) enum Piece {
    /// An empty line.
    Gap,
    /// A line that may be a title, or what is left of a grid.
    Prose(u64, String),
    /// Words that are surely no grid: a comment, or the code around a literal.
    Comment(u64, String),
    /// A comment within the lines of a grid that is still to be given.
    Remark(u64, String),
    Whole(u64, Whole),
    Grid(Style, Entry),
}

pub(in super::super) struct Scanner {
    drawing: Drawing,
    /// The open literal and its lines since its last grid, which are read as plain text if it has none.
    literal: Option<(Literal, Vec<(u64, String)>)>,
    /// The samurai or cube that the user named, and its rows so far.
    canvas: Option<(Shape, Vec<(u64, String)>)>,
    iss: IssLines,
    pub pieces: Vec<Piece>,
}

impl Scanner {
    pub fn new(options: &Options, is_saved_game: bool) -> Scanner {
        let canvas = options.large_shape().ok().flatten().map(|shape| (shape, Vec::new()));
        let drawing = Drawing::new(is_saved_game);
        Scanner { drawing, literal: None, canvas, iss: IssLines::default(), pieces: Vec::new() }
    }

    /// The pieces of a whole text.
    pub fn pieces_of(text: &str, options: &Options) -> Vec<Piece> {
        let mut scanner = Scanner::new(options, false);
        text.replace("\r\n", "\n").split(['\n', '\r']).for_each(|line| scanner.push(0, line, options));
        scanner.flush(options);
        scanner.pieces
    }

    /// Whether no grid is under way, and a whole one on the next line would be an ordinary one.
    pub fn is_at_rest(&self) -> bool {
        self.drawing.is_empty() && self.literal.is_none() && self.canvas.is_none() && self.iss.is_empty()
    }

    pub fn is_in_literal(&self) -> bool {
        self.literal.is_some()
    }

    pub fn push(&mut self, number: u64, line: &str, options: &Options) {
        let line = &*without_markup(line);
        if self.iss.is_empty() && iss::is_one(line) {
            self.flush(options);
        }
        if self.iss.take(number, line, options, &mut self.pieces) {
            return;
        }
        if self
            .literal
            .as_ref()
            .is_some_and(|(_, lines)| lines.len() > LONGEST_LITERAL || !literal::continues(line))
        {
            self.close_literal(options);
        }
        if self.literal.is_none() && literal::opens(line) {
            self.literal = Some(Default::default());
        }
        let Some((literal, lines)) = &mut self.literal else { return self.push_plain(number, line, options) };
        lines.push((number, line.to_owned()));
        if !literal.push(number, line, options) {
            self.close_literal(options);
        } else if !literal.found.is_empty() {
            lines.drain(..lines.len() - 1);
            let found = std::mem::take(&mut literal.found);
            self.take_from_literal(found, options);
        }
    }

    /// Ends the grid that is under way.
    pub fn flush(&mut self, options: &Options) {
        self.iss.close(options, &mut self.pieces);
        self.close_literal(options);
        self.close_drawing(options);
    }

    fn close_literal(&mut self, options: &Options) {
        let Some((mut literal, lines)) = self.literal.take() else { return };
        literal.finish(lines.last().map_or(0, |(number, _)| *number), options);
        if literal.has_grid {
            self.take_from_literal(literal.found, options);
        } else {
            lines.iter().for_each(|(number, line)| self.push_plain(*number, line, options));
        }
    }

    fn take_from_literal(&mut self, found: Vec<literal::Found>, options: &Options) {
        self.close_drawing(options);
        self.pieces.extend(found.into_iter().map(|found| match found {
            literal::Found::Note(number, text) => Piece::Comment(number, text),
            literal::Found::Grid(entry) => Piece::Grid(Style::Drawn, entry),
        }));
    }

    fn push_plain(&mut self, number: u64, line: &str, options: &Options) {
        let piece = match Line::classify(line) {
            Line::Comment if !self.drawing.is_empty() => return self.remark(number, line),
            Line::Comment => return self.pieces.push(Piece::Comment(number, line.to_owned())),
            Line::Prose => Piece::Prose(number, line.trim().to_owned()),
            Line::Foreign(fault) => Piece::Grid(Style::Listed, Entry::new(number, Err(fault))),
            // The bands of a samurai may stand apart, and a row of it may be all dashes.
            Line::Empty if self.canvas.as_ref().is_some_and(|(_, rows)| !rows.is_empty()) => return,
            Line::Border(_) if self.canvas.is_some() => return,
            Line::Row(_) | Line::Whole(_) if self.canvas.is_some() => {
                return self.push_to_canvas(number, line, options);
            }
            Line::Whole(whole) => Piece::Whole(number, whole),
            Line::Empty => {
                if !self.drawing.push_empty(number, options) {
                    return;
                }
                Piece::Gap
            }
            Line::Border(text) => {
                self.remark(number, &line[text.len()..]);
                if self.drawing.push_border(number, text) {
                    self.close_drawing(options);
                }
                return;
            }
            Line::Row(text) => {
                self.remark(number, &line[text.len()..]);
                if self.drawing.push_row(number, text, options) {
                    self.close_drawing(options);
                }
                return;
            }
        };
        self.close_drawing(options);
        self.pieces.push(piece);
    }

    fn remark(&mut self, number: u64, text: &str) {
        if !text.trim().is_empty() {
            self.pieces.push(Piece::Remark(number, text.to_owned()));
        }
    }

    fn push_to_canvas(&mut self, number: u64, line: &str, options: &Options) {
        let Some((shape, rows)) = &self.canvas else { return };
        let is_whole = canvas::height(line, shape) == 1;
        let is_last = rows.first().is_some_and(|(_, first)| rows.len() + 1 == canvas::height(first, shape));
        if is_whole {
            self.close_drawing(options);
        }
        if let Some((_, rows)) = &mut self.canvas {
            rows.push((number, line.to_owned()));
        }
        if is_whole || is_last {
            self.close_drawing(options);
        }
    }

    fn close_drawing(&mut self, options: &Options) {
        if let Some((shape, rows)) = &mut self.canvas
            && !rows.is_empty()
        {
            let style = if rows.len() == 1 { Style::Listed } else { Style::Drawn };
            let entry = match canvas::read(&rows.iter().map(|(_, row)| &**row).collect::<Vec<_>>(), shape) {
                Ok(read) => Entry::new(rows[0].0, Ok(read)),
                Err((place, fault)) => Entry::new(rows[place].0, Err(fault)),
            };
            rows.clear();
            self.pieces.push(Piece::Grid(style, entry));
        }
        let (style, entries) = match self.drawing.close(options) {
            drawing::Found::Drawn(entries) => (Style::Drawn, entries),
            drawing::Found::Listed(entries) => (Style::Listed, entries),
        };
        self.pieces.extend(entries.into_iter().map(|entry| Piece::Grid(style, entry)));
    }
}
