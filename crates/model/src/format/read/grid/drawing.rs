//! A run of rows: one or more drawn grids, or else a list of small ones.
//!
//! A run is judged only when it has ended, so that a missing or an extra row can never shift the
//! cells into a grid that the user did not mean.

use itertools::Itertools;

use super::look::{is_numbering, is_small_grid};
use super::row::{Row, Split, interval, is_bar};
use super::spelling::{assemble, shape_for};
use super::token::{Token, tokens_of};
use super::{canvas, lattice, line};
use crate::format::read::entry::{Entry, Reading};
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::{BoxSize, Value, Values};

const MOST_LINES: usize = 200_000;
/// Enough rows to tell the largest drawing from a list.
const ROWS_TO_DECIDE: usize = 32;
/// A row is never longer, so the rest of a line need not be kept.
const LONGEST_LINE: usize = 1000;

pub(super) enum Found {
    Drawn(Vec<Entry>),
    Listed(Vec<Entry>),
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Row,
    Border,
    Empty,
}

struct Stroke {
    kind: Kind,
    number: u64,
    text: String,
}

pub(super) struct Drawing {
    strokes: Vec<Stroke>,
    rows: usize,
    /// How many strokes came before the last empty line.
    paragraph: usize,
    is_saved_game: bool,
}

/// Each `push` says whether the run is over.
impl Drawing {
    pub fn new(is_saved_game: bool) -> Drawing {
        Drawing { strokes: Vec::new(), rows: 0, paragraph: 0, is_saved_game }
    }

    pub fn is_empty(&self) -> bool {
        self.strokes.is_empty()
    }

    fn push(&mut self, kind: Kind, number: u64, text: String) {
        if self.strokes.len() <= MOST_LINES {
            self.strokes.push(Stroke { kind, number, text: text.chars().take(LONGEST_LINE).collect() });
        }
    }

    pub fn push_row(&mut self, number: u64, text: String, options: &Options) -> bool {
        self.push(Kind::Row, number, text);
        self.rows += 1;
        self.rows == ROWS_TO_DECIDE && vote(&self.strokes, options).is_none()
    }

    /// Two frames in a row are the bottom of one grid and the top of the next.
    pub fn push_border(&mut self, number: u64, text: String) -> bool {
        let is_frame = |text: &str| text.contains(|c: char| !c.is_whitespace() && c != '-' && !is_bar(c));
        let follows_frame =
            self.strokes.last().is_some_and(|last| last.kind == Kind::Border && is_frame(&last.text));
        let is_over = follows_frame && is_frame(&text);
        self.push(Kind::Border, number, text);
        is_over || self.rows == 0 && self.strokes.len() > Value::MAX
    }

    /// An empty line ends the run if it follows a whole drawing or another empty line. After fewer
    /// rows it may stand between bands, where it cannot be told from one between grids.
    pub fn push_empty(&mut self, number: u64, options: &Options) -> bool {
        let paragraph = &self.strokes[self.paragraph..];
        let rows = rows_of(paragraph).count();
        let is_drawing =
            vote(paragraph, options).is_some_and(|(_, size)| self.paragraph == 0 || rows >= size);
        let is_over =
            paragraph.is_empty() || self.rows == 0 || is_drawing || in_spaces(paragraph, options).is_some();
        self.push(Kind::Empty, number, String::new());
        self.paragraph = self.strokes.len();
        is_over
    }

    pub fn close(&mut self, options: &Options) -> Found {
        let Drawing { mut strokes, is_saved_game, .. } =
            std::mem::replace(self, Drawing::new(self.is_saved_game));
        let Some(first) = rows_of(&strokes).next().map(|row| row.number) else {
            return Found::Listed(Vec::new());
        };
        if strokes.len() > MOST_LINES {
            return Found::Drawn(vec![Entry::new(first, Err(Fault::EndlessRun(MOST_LINES)))]);
        }
        let rows: Vec<&str> = rows_of(&strokes).map(|row| &*row.text).collect();
        if let Some(samurai) = canvas::samurai(&rows, options) {
            return Found::Drawn(vec![Entry::new(first, Ok(samurai))]);
        }
        strip_labels(&mut strokes);
        let drawn = vote(&strokes, options).map(|(split, size)| {
            restore_empty_rows(&mut strokes, split, size);
            Grids { strokes: &strokes, split, size, is_saved_game, options }.read()
        });
        match (drawn, in_spaces(&strokes, options)) {
            (Some(Ok(entries)), _) => Found::Drawn(entries),
            (_, Some(reading)) => Found::Drawn(vec![Entry::new(first, reading)]),
            (Some(Err((line, fault))), None) => Found::Drawn(vec![Entry::new(line, Err(fault))]),
            (None, None) => Found::Listed(
                rows_of(&strokes).map(|row| Entry::new(row.number, line::read(&row.text, options))).collect(),
            ),
        }
    }
}

fn rows_of(strokes: &[Stroke]) -> impl Iterator<Item = &Stroke> + Clone {
    strokes.iter().filter(|stroke| stroke.kind == Kind::Row)
}

/// How the rows split into cells, and the side of their grid, if over half of its rows are here.
fn vote(strokes: &[Stroke], options: &Options) -> Option<(Split, usize)> {
    let rows = rows_of(strokes).take(2 * ROWS_TO_DECIDE);
    let mut ballots = Vec::new();
    // Of equal votes the later wins, so that `5. 0.` are two cells.
    for split in [Split::Characters, Split::Words] {
        let split_rows: Vec<Row> = rows
            .clone()
            .filter(|row| split == Split::Words || !Row::split(&row.text, Split::Words).is_pencil_marks())
            .map(|row| Row::split(&row.text, split))
            .filter(Row::is_evenly_spaced)
            .collect();
        for size in (0..=Value::MAX).filter(|&size| options.allow_size(size)) {
            let voters = split_rows.iter().filter(|row| {
                row.cells.len() == size && (split == Split::Characters || has_cells_for_words(row))
            });
            let votes = voters.clone().count();
            // Sixteen cells are a row of a 16x16 grid or a whole 4x4 one; the values tell which.
            let are_small =
                || 2 * voters.clone().filter(|row| is_small_grid(&row.cells.concat())).count() > votes;
            let has_border = || {
                strokes.iter().any(|stroke| stroke.kind == Kind::Border && stroke.text.contains(['+', '┼']))
            };
            if size == 16
                && votes > 0
                && options
                    .boxes
                    .map_or_else(|| are_small() && !has_border(), |boxes| boxes.size() == 4 && !has_border())
            {
                return None;
            }
            let is_low = |cell: &&str| {
                cell.parse::<u8>().map_or(!cell.contains(char::is_alphabetic), |value| value <= 5)
            };
            if size == 25
                && votes > 0
                && options.is_latin()
                && voters.clone().all(|row| row.cells.iter().all(is_low))
            {
                return None;
            }
            ballots.extend((votes > size / 2).then_some((votes, split, size)));
        }
    }
    ballots.into_iter().max_by_key(|&(votes, ..)| votes).map(|(_, split, size)| (split, size))
}

/// Whether nearly every word is one cell, and not a group of them.
fn has_cells_for_words(row: &Row) -> bool {
    let size = row.cells.len();
    let is_cell = |word: &&&str| match Token::of_word(word, size) {
        Some(Token::Number(symbol)) => {
            symbol.to_digit(36) <= Some(size as u32) && (word.len() <= 2 || word.contains('.'))
        }
        Some(Token::PencilMarks(marks)) => (marks - Values::up_to(size)).is_empty(),
        token => token.is_some(),
    };
    size - row.cells.iter().filter(is_cell).count() <= size / 6
}

/// Removes the numbers or letters above the columns and before the rows of a single grid.
fn strip_labels(strokes: &mut Vec<Stroke>) {
    let first_word = |row: &Stroke| {
        Row::split(&row.text, Split::Words).cells.first().map(|word| (*word).to_owned()).unwrap_or_default()
    };
    let width =
        |row: &Stroke| Row::split(&row.text, Split::Characters).cells.len() - first_word(row).chars().count();
    let rows: Vec<&Stroke> = rows_of(strokes).take(Value::MAX + 2).collect();
    let header = Row::split(&rows[0].text, Split::Words).cells;
    let has_header = header.len() + 1 == rows.len() && is_numbering(&header);
    let body = &rows[usize::from(has_header)..];
    let labels: Vec<String> = body.iter().map(|row| first_word(row)).collect();
    let has_labels = is_numbering(&labels)
        && body.iter().all(|row| width(row) >= body.len())
        && body.iter().all(|row| Row::split(&row.text, Split::Words).cells.len() != body.len());
    // Without labels, numbers above the columns could be the first row of a grid with one too many.
    let is_ruled_off = strokes
        .iter()
        .skip_while(|stroke| stroke.kind != Kind::Row)
        .nth(1)
        .is_some_and(|next| next.kind != Kind::Row);
    if has_header && (has_labels || is_ruled_off) {
        let at = strokes.iter().position(|stroke| stroke.kind == Kind::Row).unwrap_or(0);
        strokes.drain(..=at);
    }
    if has_labels {
        for (row, label) in strokes.iter_mut().filter(|stroke| stroke.kind == Kind::Row).zip(labels) {
            row.text = row.text.replacen(&label, "", 1);
        }
    }
}

/// Where `-` is the blank, an empty row looks like a border.
fn restore_empty_rows(strokes: &mut [Stroke], split: Split, size: usize) {
    let Some(model) = rows_of(strokes).find(|row| row.text.contains('-')) else { return };
    let empty: String =
        model.text.trim().chars().map(|c| if c.is_alphanumeric() { '-' } else { c }).collect();
    if !rows_of(strokes).count().is_multiple_of(size) && Row::split(&empty, split).cells.len() == size {
        strokes
            .iter_mut()
            .filter(|stroke| stroke.text.trim() == empty)
            .for_each(|stroke| stroke.kind = Kind::Row);
    }
}

fn in_spaces(strokes: &[Stroke], options: &Options) -> Option<Reading> {
    let mut lines: Vec<&str> = rows_of(strokes).take(Value::MAX + 2).map(|row| &*row.text).collect();
    // A Markdown table must have a header, even an empty one. It has a bar for each row, itself included.
    if let [header, rule, ..] = strokes
        && (header.kind, rule.kind) == (Kind::Row, Kind::Border)
        && Row::split(&header.text, Split::Words).cells.is_empty()
        && header.text.matches(is_bar).count() == lines.len()
        && !rule.text.contains('+')
    {
        lines.remove(0);
    }
    let size = BoxSize::default_for(lines.len())?.size();
    let indentation =
        |stroke: &Stroke| stroke.text.bytes().take_while(|&byte| byte == b' ' || byte == b'\t').count();
    let drawn = || strokes.iter().filter(|stroke| stroke.kind != Kind::Empty);
    // Without a frame or a border, spaces on the left may be empty cells.
    let shows_margin = drawn().any(|stroke| stroke.kind == Kind::Border)
        || lines.iter().all(|line| line.trim_start().starts_with(is_bar));
    let margin = if shows_margin { drawn().map(indentation).min().unwrap_or(0) } else { 0 };
    let (cells, parts) = lattice::cells(&lines)
        .or_else(|| lattice::cells(&lines.iter().map(|line| &line[margin..]).collect::<Vec<_>>()))
        .filter(|(cells, _)| cells.contains(&String::new()) && !cells.contains(&"0".to_owned()))?;
    let shape = shape_for(size, BoxSize::new(parts, size / parts).ok(), options);
    Some(
        shape.and_then(|shape| assemble(&tokens_of(cells.iter().map(String::as_str), size)?, shape, options)),
    )
}

/// A run whose rows have `size` cells each.
struct Grids<'a> {
    strokes: &'a [Stroke],
    split: Split,
    size: usize,
    is_saved_game: bool,
    options: &'a Options,
}

impl Grids<'_> {
    /// Fails with the first fault in the shape of the run, and its line.
    fn read(&self) -> Result<Vec<Entry>, (u64, Fault)> {
        let size = self.size;
        let places: Vec<usize> =
            (0..self.strokes.len()).filter(|&place| self.strokes[place].kind == Kind::Row).collect();
        let is_title = |&&place: &&usize| {
            let cells = self.row(place).cells.len();
            cells != size && (self.strokes[place].text.contains(char::is_alphabetic) || 2 * cells < size)
        };
        // A mistyped first row looks like a title, but then the rows are too few.
        let titles = Some(places.iter().take_while(is_title).count())
            .filter(|titles| (places.len() - titles).is_multiple_of(size));
        let (titles, places) = places.split_at(titles.unwrap_or(0));
        let bars = places.first().map(|&first| self.row(first).bars).unwrap_or_default();
        for &place in places {
            let row = self.row(place);
            let fault = match row.cells.len() {
                found if found != size => Fault::RowLength { found, size },
                _ if row.bars != bars || !bars.is_empty() && interval(&bars, size).is_none() => {
                    Fault::IrregularBars
                }
                _ if !row.is_evenly_spaced() => Fault::UnevenSpacing,
                _ => continue,
            };
            return Err((self.strokes[place].number, fault));
        }
        if !places.len().is_multiple_of(size) {
            return Err((self.strokes[places[0]].number, Fault::RowCount { found: places.len(), size }));
        }
        let mut title = titles.iter().map(|&place| self.strokes[place].text.trim()).join(" ");
        let entry = |places: &[usize]| {
            Entry::new(self.strokes[places[0]].number, self.grid(places)).named(&std::mem::take(&mut title))
        };
        Ok(places.chunks(size).map(entry).collect())
    }

    fn row(&self, place: usize) -> Row<'_> {
        Row::split(&self.strokes[place].text, self.split)
    }

    /// The grid whose rows are the strokes at `places`.
    fn grid(&self, places: &[usize]) -> Reading {
        let size = self.size;
        let breaks: Vec<usize> = (1..size).filter(|&row| places[row] > places[row - 1] + 1).collect();
        let widths: Vec<Option<usize>> = places.iter().map(|&place| self.row(place).box_width()).collect();
        let width = if widths.iter().all(|&width| width == widths[0]) { widths[0] } else { None };
        let by_width = width.and_then(|width| BoxSize::new(size / width, width).ok());
        let by_height = interval(&breaks, size).and_then(|height| BoxSize::new(height, size / height).ok());
        let mut tokens = tokens_of(places.iter().flat_map(|&place| self.row(place).cells), size)?;
        for token in
            tokens.iter_mut().filter(|token| self.is_saved_game && matches!(token, Token::PencilMarks(_)))
        {
            *token = Token::Blank;
        }
        assemble(&tokens, shape_for(size, by_width.or(by_height), self.options)?, self.options)
    }
}
