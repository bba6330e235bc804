//! What one line of text holds: cells, a border, or something else.

use super::fault::Fault;
use super::lines::LONGEST_LINE;
use crate::puzzle::{BoxSize, Grid, Puzzle, Shape, Symbols, Value};

/// A line with more symbols than this is no row of a drawing, not even a mistyped one.
const LONGEST_ROW: usize = 30;
/// An id is shorter than this and its grid is not, so that neither is taken for the other.
const SHORTEST_GRID_WITH_ID: usize = 81;

pub(super) enum Line {
    /// Nothing, or only a comment.
    Empty,
    Border,
    /// A row of a drawing, a title, or a whole 4x4 grid: the lines around it decide.
    Short {
        text: Box<str>,
        row: Result<Row, Fault>,
    },
    /// Meant as a whole grid.
    Long {
        id: Option<Box<str>>,
        row: Result<Row, Fault>,
    },
}

/// The cells on a line, and how they were written.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub cells: Vec<Option<Value>>,
    /// After how many cells each bar between cells stands.
    pub bars: Vec<usize>,
    /// The same for each run of spaces, with its length.
    gaps: Vec<(usize, usize)>,
    spelling: Spelling,
}

#[derive(Clone, Copy, Default)]
struct Spelling {
    zero: bool,
    other_blank: bool,
    upper_case: bool,
    lower_case: bool,
}

/// The common case, kept apart for speed: 81 digits and dots with nothing else.
#[inline]
pub(super) fn plain_classic(line: &[u8]) -> Option<Puzzle> {
    let mut digits: [u8; 81] = line.try_into().ok()?;
    for byte in &mut digits {
        *byte = if *byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    }
    Puzzle::classic(&digits)
}

impl Line {
    pub fn classify(line: &[u8]) -> Line {
        if line.len() > LONGEST_LINE {
            return Line::Long { id: None, row: Err(Fault::LineTooLong) };
        }
        let text = String::from_utf8_lossy(line);
        // A byte order mark can start any line of files that were joined.
        let text = without_comment(text.trim_start_matches('\u{FEFF}'));
        if text.trim().is_empty() {
            return Line::Empty;
        } else if is_border(text) {
            return Line::Border;
        } else if text.chars().filter(|&c| !c.is_whitespace() && !is_bar(c)).count() <= LONGEST_ROW {
            return Line::Short { text: text.trim().into(), row: Row::parse(text, 0) };
        }
        if let [id, grid] = text.split_whitespace().take(3).collect::<Vec<_>>()[..]
            && id.len() < SHORTEST_GRID_WITH_ID
            && grid.len() >= SHORTEST_GRID_WITH_ID
        {
            let before = text.trim_end().chars().count() - grid.chars().count();
            return Line::Long { id: Some(id.into()), row: Row::parse(text, before) };
        }
        Line::Long { id: None, row: Row::parse(text, 0) }
    }
}

/// A `#` starts a comment at the start of a line or after a space.
fn without_comment(text: &str) -> &str {
    let starts_word = |&at: &usize| text[..at].chars().next_back().is_none_or(char::is_whitespace);
    text.match_indices('#').map(|(at, _)| at).find(starts_word).map_or(text, |at| &text[..at])
}

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '│' | '┃' | '║')
}

fn is_border(text: &str) -> bool {
    let is_rule = |c| matches!(c, '-' | '=' | '─' | '━' | '═');
    let is_joint = |c| matches!(c, '+' | '*' | '.' | ':' | '\'' | '\u{2500}'..='\u{257F}');
    let fits = |c: char| is_rule(c) || is_joint(c) || is_bar(c) || c.is_whitespace();
    let is_empty_grid = text.trim().len() == 81 && text.trim().bytes().all(|byte| byte == b'-');
    text.contains(is_rule) && text.chars().all(fits) && !is_empty_grid
}

impl Row {
    /// Reads the cells after the first `skipped` characters.
    fn parse(text: &str, skipped: usize) -> Result<Row, Fault> {
        let mut row = Row::default();
        let (mut spaces, mut bar) = (0, false);
        for (place, character) in (1..).zip(text.chars()).skip(skipped) {
            if character.is_whitespace() || is_bar(character) {
                (spaces, bar) = (spaces + 1, bar || is_bar(character));
                continue;
            }
            let before = row.cells.len();
            row.bars.extend((before > 0 && bar).then_some(before));
            row.gaps.extend((before > 0 && spaces > 0).then_some((before, spaces)));
            (spaces, bar) = (0, false);
            row.cells.push(Value::from_symbol(character));
            match character {
                '1'..='9' => {}
                'A'..='P' => row.spelling.upper_case = true,
                'a'..='p' => row.spelling.lower_case = true,
                '0' => row.spelling.zero = true,
                '.' | '_' | '*' | '-' | 'x' | 'X' | '·' => row.spelling.other_blank = true,
                char::REPLACEMENT_CHARACTER => return Err(Fault::NotText(place)),
                _ => return Err(Fault::Character { place, character }),
            }
        }
        Ok(row)
    }

    /// The width of the boxes that the row shows, by its bars or else by its widest gaps.
    pub fn box_width(&self) -> Option<usize> {
        let widest = self.gaps.iter().map(|&(_, spaces)| spaces).max();
        let widest: Vec<usize> =
            self.gaps.iter().filter(|gap| Some(gap.1) == widest).map(|gap| gap.0).collect();
        interval(if self.bars.is_empty() { &widest } else { &self.bars }, self.cells.len())
    }

    /// Whether spaces only set off equal groups, rather than stand for blanks or part numbers.
    pub fn is_evenly_spaced(&self) -> bool {
        let gaps: Vec<usize> = self.gaps.iter().map(|&(before, _)| before).collect();
        gaps.is_empty() || interval(&gaps, self.cells.len()).is_some()
    }

    /// Reads the row as a whole grid.
    pub fn into_puzzle(self, boxes: Option<BoxSize>) -> Result<(Puzzle, Symbols), Fault> {
        let found = self.cells.len();
        let sizes = (0..=Value::MAX).filter_map(BoxSize::usual_for);
        // For the message about a wrong count, 9x9 is the best guess even when another is nearer.
        let likeliest = sizes.min_by_key(|boxes| match boxes.size().pow(2).abs_diff(found) {
            0 => 0,
            _ if *boxes == BoxSize::CLASSIC && found < 200 => 1,
            distance => distance + 1,
        });
        let boxes = boxes.or(likeliest).unwrap_or(BoxSize::CLASSIC);
        if found != boxes.size().pow(2) {
            Err(if found <= LONGEST_ROW {
                Fault::Fragment(found)
            } else {
                Fault::CellCount { found, size: boxes.size() }
            })
        } else if !self.is_evenly_spaced() {
            Err(Fault::UnevenSpacing)
        } else {
            assemble(&[&self], boxes)
        }
    }
}

/// The distance between `marks`, if they divide `length` into equal parts.
pub(super) fn interval(marks: &[usize], length: usize) -> Option<usize> {
    let &first = marks.first()?;
    (length.is_multiple_of(first) && marks.iter().copied().eq((first..length).step_by(first)))
        .then_some(first)
}

/// The puzzle whose cells are those of `rows`, end to end.
pub(super) fn assemble(rows: &[&Row], boxes: BoxSize) -> Result<(Puzzle, Symbols), Fault> {
    let givens: Grid = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
    let any = |trait_of: fn(Spelling) -> bool| rows.iter().any(|row| trait_of(row.spelling));

    // Large grids are also written with values from 0, as 0-F. Only the top value rules that out.
    let top_is_missing =
        givens.contents().iter().flatten().max().is_some_and(|top| top.index() + 1 < boxes.size());
    if boxes.size() > 9 && any(|row| row.zero) && (top_is_missing || any(|row| row.other_blank)) {
        return Err(Fault::AmbiguousZero);
    }
    let symbols = if any(|row| row.lower_case) && !any(|row| row.upper_case) {
        Symbols::LowerCase
    } else {
        Symbols::UpperCase
    };
    Ok((Puzzle::new(Shape::with_boxes(boxes), givens)?, symbols))
}
