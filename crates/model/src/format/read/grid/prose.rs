//! Finds a full grid of a known shape in free text, such as a model's answer.

use super::look::is_numbering;
use super::row::is_bar;
use super::spelling::to_grid;
use super::token::Token;
use crate::puzzle::{Grid, Shape, Symbols};

/// A line with one of these lists a column or a box, which is no row of the grid.
const OTHER_HOUSES: [&str; 6] = ["column", "col", "box", "block", "subgrid", "square"];

pub(in super::super) fn last_full_grid(text: &str, shape: &Shape, symbols: &Symbols) -> Option<Grid> {
    // Above 9x9, `12` is one cell or two, and only the count can tell.
    let readings = if shape.size() > 9 { &[false, true][..] } else { &[false] };
    let found = readings.iter().filter_map(|&has_numbers| Search { shape, symbols, has_numbers }.last(text));
    found.max_by_key(|&(line, _)| line).map(|(_, grid)| grid)
}

struct Search<'a> {
    shape: &'a Shape,
    symbols: &'a Symbols,
    has_numbers: bool,
}

impl Search<'_> {
    /// The last full grid, and the line on which it ends.
    fn last(&self, text: &str) -> Option<(usize, Grid)> {
        let (size, cells) = (self.shape.size(), self.shape.cell_count());
        // The rows in a run of lines that have one each, and the cells of lines that have nothing else.
        let (mut rows, mut wrapped, mut last): (Vec<Vec<Token>>, Vec<Token>, _) =
            (Vec::new(), Vec::new(), None);
        for (number, line) in text.lines().chain(["end"]).enumerate() {
            let line = line.replace("\\hline", "");
            if !line.contains(char::is_alphanumeric) && !line.contains(['.', '_']) {
                continue;
            }
            let (runs, has_words) = self.runs(&line);
            let label = line
                .trim_start_matches(|c: char| !c.is_alphabetic())
                .split(|c: char| !c.is_alphabetic())
                .next();
            let is_other_house = label.is_some_and(|label| OTHER_HOUSES.contains(&&*label.to_lowercase()));
            let row =
                if is_other_house { None } else { runs.iter().rev().find_map(|run| self.row(run, &rows)) };
            if row.is_none() {
                last = self.of_rows(&std::mem::take(&mut rows)).map(|grid| (number, grid)).or(last);
            }
            rows.extend(row);
            if has_words || runs.len() != 1 {
                last = self.full(&std::mem::take(&mut wrapped)).map(|grid| (number, grid)).or(last);
            } else if runs[0].len() != size {
                wrapped.extend(&runs[0]);
            }
            for run in runs.iter().filter(|run| run.len() == cells) {
                last = self.full(run).map(|grid| (number + 1, grid)).or(last);
            }
        }
        last
    }

    /// The runs of cells on a line, and whether it has other words too.
    fn runs(&self, line: &str) -> (Vec<Vec<Token>>, bool) {
        let is_separator = |c: char| c.is_whitespace() || is_bar(c) || ",;&/\\*`'\"[](){}<>=".contains(c);
        let (mut runs, mut has_words) = (vec![Vec::new()], false);
        for part in line.split(':') {
            for word in part.split(is_separator).filter(|word| !word.is_empty()) {
                match self.cells(word) {
                    // A whole grid stands alone, whatever numbers are near it.
                    Some(cells) if cells.len() == self.shape.cell_count() => runs.extend([cells, Vec::new()]),
                    Some(cells) => {
                        if let Some(run) = runs.last_mut() {
                            run.extend(&cells);
                        }
                    }
                    None => {
                        has_words = true;
                        runs.push(Vec::new());
                    }
                }
            }
            runs.push(Vec::new());
        }
        runs.retain(|run| !run.is_empty());
        (runs, has_words)
    }

    fn cells(&self, word: &str) -> Option<Vec<Token>> {
        // A full stop after a value ends the sentence; a grid that ends in a blank is not full anyway.
        let word = Some(word.trim_end_matches('.')).filter(|word| !word.is_empty()).unwrap_or(word);
        let is_cell = |token: &Token| {
            token.is_blank_or_zero()
                || token
                    .symbol()
                    .and_then(|symbol| self.symbols.value_of(symbol))
                    .is_some_and(|value| self.shape.values().contains(value))
        };
        let tokens = match self.has_numbers {
            true => vec![Token::of_word(word, self.shape.size())?],
            false => word.chars().map(Token::of_character).collect(),
        };
        // A dash alone starts an item of a list.
        (word != "-" && tokens.iter().all(is_cell)).then_some(tokens)
    }

    /// The row that a run is, without the number before it.
    fn row(&self, run: &[Token], above: &[Vec<Token>]) -> Option<Vec<Token>> {
        let size = self.shape.size();
        let number = run[0].symbol().and_then(|symbol| symbol.to_digit(36)).map(|number| number as usize);
        // The numbers of the columns may stand above the first row.
        let is_numbered =
            run.len() == size + 1 && [above.len() % size + 1, above.len()].map(Some).contains(&number);
        (run.len() == size || is_numbered).then(|| run[run.len() - size..].to_vec())
    }

    fn of_rows(&self, rows: &[Vec<Token>]) -> Option<Grid> {
        let size = self.shape.size();
        let has_header = rows.len() == size + 1 && {
            let number = |token: &Token| {
                token.symbol().and_then(|symbol| symbol.to_digit(36)).unwrap_or(0).to_string()
            };
            is_numbering(&rows[0].iter().map(number).collect::<Vec<_>>())
        };
        let rows = &rows[usize::from(has_header)..];
        // With a row too many or too few, nobody can say where a grid starts.
        if !rows.len().is_multiple_of(size) {
            return None;
        }
        rows.chunks(size).rev().find_map(|grid| self.full(&grid.concat()))
    }

    fn full(&self, tokens: &[Token]) -> Option<Grid> {
        let grid = (tokens.len() == self.shape.cell_count())
            .then(|| to_grid(tokens, self.shape, self.symbols).ok())??;
        (grid.filled() == tokens.len()).then_some(grid)
    }
}
