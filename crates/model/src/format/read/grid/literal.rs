//! Array literals, as C, Python, NumPy, torch, Prolog, MiniZinc, R and MATLAB write them.
//!
//! All of these nest lists in brackets, and differ only in the words around them. Those words are given
//! back as notes. A list leaves as soon as it closes as a grid, so a long array of grids streams.

use serde_json::Value as Json;

use super::array;
use super::look::{LONGEST_ROW, is_long_grid};
use super::token::Token;
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::Value;

const DEEPEST: usize = 64;

#[expect(
    clippy::large_enum_variant,
    reason = "only a few are held at a time, and a box would cost each grid"
)]
pub(super) enum Found {
    Note(u64, String),
    Grid(Entry),
}

#[derive(Clone, Copy, PartialEq)]
enum Lexeme<'a> {
    Open(char),
    Close,
    /// MATLAB ends a row with a semicolon, and MiniZinc with a bar.
    RowEnd,
    /// The word just before a bracket, as in `array(`.
    Constructor(&'a str),
    Word(&'a str),
    Quoted(&'a str),
    Comment(&'a str),
}

fn lexemes(mut rest: &str) -> impl Iterator<Item = Lexeme<'_>> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let first = rest.chars().next()?;
        let (lexeme, length) = match first {
            '[' | '{' | '(' => (Lexeme::Open(first), 1),
            ']' | '}' | ')' => (Lexeme::Close, 1),
            ';' | '|' => (Lexeme::RowEnd, 1),
            '"' | '\'' if rest[1..].contains(first) => {
                let text = rest[1..].split(first).next()?;
                (Lexeme::Quoted(text), text.len() + 2)
            }
            _ if rest.starts_with("/*") => {
                let length = rest.find("*/").map_or(rest.len(), |end| end + 2);
                (Lexeme::Comment(&rest[..length]), length)
            }
            _ if ["#", "%", "//"].iter().any(|mark| rest.starts_with(mark)) => {
                (Lexeme::Comment(rest), rest.len())
            }
            _ => {
                let word = rest.split(|c: char| c.is_whitespace() || "[]{}(),;|".contains(c)).next()?;
                let is_constructor = rest[word.len()..].starts_with(['[', '{', '(']);
                (if is_constructor { Lexeme::Constructor(word) } else { Lexeme::Word(word) }, word.len())
            }
        };
        rest = &rest[length..];
        Some(lexeme)
    })
}

fn is_cell(word: &str) -> bool {
    Token::of_word(word, Value::MAX).is_some() && word != "="
}

/// Whether a line starts a literal. A row in brackets does not, since the drawing's reader joins rows.
pub(in super::super) fn opens(line: &str) -> bool {
    if !line.contains(['[', '{', '(']) {
        return false;
    }
    let (mut depth, mut deepest, mut cells, mut is_prose, mut has_rows) = (0_usize, 0, 0, false, false);
    for lexeme in lexemes(line) {
        match lexeme {
            Lexeme::Open(_) => (depth, deepest, is_prose) = (depth + 1, deepest.max(depth + 1), false),
            Lexeme::Close => depth = depth.saturating_sub(1),
            Lexeme::RowEnd => has_rows |= depth > 0,
            Lexeme::Word(word) | Lexeme::Quoted(word) if is_long_grid(word) => return false,
            Lexeme::Word(word) if !is_cell(word) => is_prose = true,
            Lexeme::Word(_) => cells += usize::from(depth > 0),
            Lexeme::Quoted(text) => cells += text.len().max(1),
            Lexeme::Constructor(_) | Lexeme::Comment(_) => {}
        }
    }
    if depth > 0 { !is_prose } else { cells >= 16 && (deepest > 1 || has_rows || line.contains(['"', '\''])) }
}

/// Whether a line can be the next of an open literal.
pub(super) fn continues(line: &str) -> bool {
    let has_brackets = line.contains(['[', '{', '(', ']', '}', ')']);
    lexemes(line).all(|lexeme| match lexeme {
        Lexeme::Word(word) | Lexeme::Quoted(word) if is_long_grid(word) => false,
        Lexeme::Word(word) => {
            has_brackets || is_cell(word) || word.contains('=') || word == "..." || line.contains(',')
        }
        _ => true,
    })
}

#[derive(Default)]
struct List {
    line: u64,
    is_in_parentheses: bool,
    /// R's `matrix` takes its cells by columns, unless a later argument says otherwise.
    is_matrix: bool,
    /// Words as strings, and lists as arrays.
    items: Vec<Json>,
    /// The number of items before each [`Lexeme::RowEnd`].
    row_ends: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Literal {
    open: Vec<List>,
    /// The words that are no cells, since the last grid.
    note: String,
    pub found: Vec<Found>,
    pub has_grid: bool,
}

impl Literal {
    /// Takes a line, and says whether a list is still open.
    pub fn push(&mut self, number: u64, line: &str, options: &Options) -> bool {
        let mut constructor = "";
        for lexeme in lexemes(line) {
            let is_matrix = ["matrix", "<-matrix", "=matrix"]
                .iter()
                .any(|name| constructor == *name || name.len() > 6 && constructor.ends_with(name));
            constructor = "";
            match (lexeme, self.open.last_mut()) {
                (Lexeme::Open(bracket), _) => {
                    self.open.push(List {
                        line: number,
                        is_in_parentheses: bracket == '(',
                        is_matrix,
                        ..List::default()
                    });
                    if self.open.len() > DEEPEST {
                        self.open.clear();
                        self.emit(Entry::new(
                            number,
                            Err(Fault::Other(format!("the brackets are nested over {DEEPEST} deep"))),
                        ));
                        return false;
                    }
                }
                (Lexeme::Close, _) => self.close(options),
                (Lexeme::RowEnd, Some(list)) => list.row_ends.push(list.items.len()),
                (Lexeme::RowEnd, None) => {}
                (Lexeme::Word(word) | Lexeme::Quoted(word), Some(list)) => list.items.push(word.into()),
                (Lexeme::Constructor(word), _) => {
                    constructor = word;
                    self.remark(word);
                }
                (Lexeme::Word(text) | Lexeme::Quoted(text) | Lexeme::Comment(text), _) => self.remark(text),
            }
        }
        !self.open.is_empty()
    }

    /// Closes what is still open, and gives the last words as a note.
    pub fn finish(&mut self, number: u64, options: &Options) {
        while !self.open.is_empty() {
            self.close(options);
        }
        self.flush_note(number);
    }

    fn remark(&mut self, text: &str) {
        self.note.extend([text, " "]);
    }

    fn flush_note(&mut self, number: u64) {
        if !self.note.is_empty() {
            self.found.push(Found::Note(number, std::mem::take(&mut self.note)));
        }
    }

    fn emit(&mut self, entry: Entry) {
        self.flush_note(entry.line);
        self.found.push(Found::Grid(entry));
        self.has_grid = true;
    }

    fn close(&mut self, options: &Options) {
        let Some(list) = self.open.pop() else { return };
        let (line, is_argument) = (list.line, self.open.last().is_some_and(|parent| parent.is_matrix));
        let mut items =
            if list.items.iter().any(Json::is_array) { self.sublists(list) } else { list.into_rows() };
        // A short flat list may be one row, which its parent decides.
        let may_be_row = items.len() <= LONGEST_ROW
            && items
                .iter()
                .all(|item| item.as_str().is_some_and(|word| is_cell(word) || !array::is_grid(&items)));
        if (is_argument || may_be_row)
            && let Some(parent) = self.open.last_mut()
        {
            match items.len() {
                0 => {}
                // A wrapped value, as in `np.int64(5)` or `Some(5)`.
                1 => parent.items.append(&mut items),
                _ => parent.items.push(items.into()),
            }
        } else if array::is_grid(&items) {
            self.emit(Entry::new(line, array::read(&items, options)));
        } else {
            items.iter().for_each(|item| self.leftover(line, item, options));
        }
    }

    /// The lists within a list. The words among them are other arguments.
    fn sublists(&mut self, list: List) -> Vec<Json> {
        let (mut lists, words): (Vec<Json>, Vec<Json>) = list.items.into_iter().partition(Json::is_array);
        let words: Vec<&str> = words.iter().filter_map(Json::as_str).collect();
        words.iter().for_each(|word| self.remark(word));
        if words.contains(&"...") && !list.is_in_parentheses {
            self.emit(Entry::new(list.line, Err(Fault::Abridged)));
            return Vec::new();
        }
        if let (true, [Json::Array(cells), ..]) = (list.is_matrix, &mut lists[..]) {
            let size = cells.len().isqrt();
            if !words.concat().contains("byrow=T") && size * size == cells.len() {
                *cells =
                    (0..cells.len()).map(|place| cells[place % size * size + place / size].clone()).collect();
            }
        }
        lists
    }

    /// Deals with an item of a list that is no grid.
    fn leftover(&mut self, line: u64, item: &Json, options: &Options) {
        match item {
            Json::Array(items) if array::is_grid(items) => {
                self.emit(Entry::new(line, array::read(items, options)))
            }
            Json::Array(items) if self.has_grid && items.len() >= 4 => {
                self.emit(Entry::new(line, Err(Fault::Fragment(items.len()))));
            }
            Json::Array(items) => items.iter().for_each(|item| self.leftover(line, item, options)),
            word if self.has_grid && word == "..." => self.emit(Entry::new(line, Err(Fault::Abridged))),
            word => self.remark(word.as_str().unwrap_or_default()),
        }
    }
}

impl List {
    /// The words in rows, if the row ends make a square of them.
    fn into_rows(mut self) -> Vec<Json> {
        self.row_ends.insert(0, 0);
        self.row_ends.push(self.items.len());
        self.row_ends.dedup();
        let rows = self.row_ends.len() - 1;
        if rows < 4 || self.items.len().abs_diff(rows * rows) > rows {
            return self.items;
        }
        self.row_ends.windows(2).map(|ends| self.items[ends[0]..ends[1]].into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use crate::format::read::testing::*;

    fn listed(open: &str, cell: &str, blank: &str, close: &str, between: &str) -> String {
        rows(GRID).iter().map(|row| format!("{open}{}{close}", separated(row, cell, blank))).join(between)
    }

    #[test]
    fn every_language_gives_the_same_grid() {
        let by_columns: String = (0..81).map(|place| &GRID[place % 9 * 9 + place / 9..][..1]).collect();
        let wrapped = |cell: char| format!("np.int64({})", cell.to_digit(10).unwrap_or(0));
        for literal in [
            format!("static int grid[9][9] = {{\n{},\n}};", listed("{", ",", "0", "}", ", /* row */\n")),
            format!("{{\n{}\n}}", listed("{", ",", "0", "}", ",\n")),
            format!("int[][] g = new int[][] {{ {} }};", listed("new int[] {", ", ", "0", "}", ", ")),
            format!("let g = vec![{}];", listed("vec![", ", ", "0", "]", ",\n")),
            format!("board = [{}]", listed("['", "', '", ".", "']", ",  # a row\n")),
            format!("board = (\n{}\n)", listed("\"", "", ".", "\"", ",\n")),
            format!("array([{}], dtype=int8)", listed("[", ", ", "0", "]", ",\n       ")),
            format!("tensor([[{}]],\n device='cuda:0')", listed("[", "., ", "0", ".]", ",\n ")),
            format!("[{}]", listed("[", " ", "0", "]", "\n ")),
            format!("problem(1, [{}]).", listed("[", ",", "_", "]", ",\n")),
            format!("n = 9;\nx = array2d(1..n, 1..n, [\n{}\n]);", listed("", ", ", "_", "", ",\n")),
            format!("start = [| {} |];", listed("", ", ", "0", "", "\n | ")),
            format!("A = [{}];", listed("", " ", "0", "", "; ")),
            format!("A = [{}];", listed("", " ", "NaN", "", "\n")),
            format!("m <- matrix(c({}), nrow = 9, byrow = TRUE)", listed("", ",", "NA", "", ",\n")),
            format!("m <- matrix(c({}), 9, 9)", separated(&by_columns, ",", "0")),
            format!("rbind({})", listed("c(", ",", "0", ")", ",\n")),
            format!(
                "[{}]",
                rows(GRID).iter().map(|row| format!("[{}]", row.chars().map(wrapped).join(", "))).join(", ")
            ),
        ] {
            assert_eq!(read(format!("{literal}\n{literal}\n")), [GRID; 2], "{literal}");
        }
    }

    #[test]
    fn an_array_of_grids_gives_each_and_a_damaged_one_is_reported() {
        let grid = format!("[{}]", listed("[", " ", "0", "]", "\n"));
        let read = read(format!("[{grid}\n\n{}\n ...\n{grid}]", grid.replacen("9 ", "", 1)));
        assert_eq!([&read[0], &read[2]], [GRID; 2]);
        assert!(read[1].contains("row 2 does not have 9 cells") && read[3].contains("abridged"), "{read:?}");
    }

    #[test]
    fn a_bracket_in_prose_swallows_nothing() {
        assert_eq!(read(format!("Too hard :(\n{}\n", rows(GRID).join("\n")))[0][..81], *GRID);
        assert_eq!(read(format!("puzzles = [\n'{GRID}',\n'{SKY_ONE}',\n]")), [GRID, SKY_ONE]);
    }
}
