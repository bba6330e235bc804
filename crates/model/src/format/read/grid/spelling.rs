//! What the cells of a grid mean: which symbols are blanks, and which value each of the others is.
//!
//! Relabelling the values changes no verdict, but taking a value for a blank does. So only `0` and
//! `x`, which can be either, need proof.

use itertools::Itertools;

use super::token::Token;
use crate::format::read::entry::Reading;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::{BoxSize, Cell, Grid, Layout, Plan, Puzzle, Regions, Shape, Symbols, Value};

/// Stands for the letter that a puzzle does not show.
const UNNAMED: char = '?';

/// The shape of a grid of this size: with the boxes that are asked for, or shown, or usual.
pub(in super::super) fn shape_for(
    size: usize,
    shown: Option<BoxSize>,
    options: &Options,
) -> Result<Shape, Fault> {
    match options.boxes.or(shown).or(BoxSize::default_for(size)) {
        Some(boxes) if boxes.size() == size => Ok(Shape::with_boxes(boxes)),
        Some(boxes) => Err(Fault::NotTheBox { found: size, size: boxes.size() }),
        None if options.allow_size(size) => {
            Ok(Shape::new(Plan { size, layout: Layout::Square, regions: Regions::None })?)
        }
        None if (3..=Value::MAX).contains(&size) => Err(Fault::NoBoxes(size)),
        None => Err(Fault::Other(format!("no grid is {size}x{size}; the largest is {0}x{0}", Value::MAX))),
    }
}

/// Whether the cells show regions or cages: no symbol is too common, and equal ones cling together
/// in both directions, which in a puzzle or a solution they cannot.
pub(in super::super) fn is_map(tokens: &[Token], size: usize) -> bool {
    if tokens.len() != size * size || tokens.iter().any(|token| token.symbol().is_none()) {
        return false;
    }
    let across = tokens.chunks(size).flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]).count();
    let down = tokens.iter().zip(&tokens[size..]).filter(|(upper, lower)| upper == lower).count();
    3 * (across + down) >= tokens.len()
        && across.min(down) >= size
        && tokens.iter().counts_by(|token| token.symbol()).into_values().all(|count| count <= size)
}

/// One question mark is a cell that somebody could not read; many, and no other blank, are the blanks.
/// The same holds for what is left of a dot in another encoding.
fn unusual_blank(tokens: &[Token], size: usize) -> Option<Token> {
    let is_common = |blank: &Token| tokens.iter().filter(|&token| token == blank).count() > size;
    let common = ['?', char::REPLACEMENT_CHARACTER].map(Token::Symbol).into_iter().find(is_common)?;
    (!tokens.iter().any(|token| token.is_blank_or_zero())).then_some(common)
}

/// The puzzle with one cell for each of `tokens`.
pub(in super::super) fn assemble(tokens: &[Token], shape: Shape, options: &Options) -> Reading {
    if let Some(blank) = unusual_blank(tokens, shape.size()) {
        let usual = |&token: &Token| if token == blank { Token::Blank } else { token };
        return assemble(&tokens.iter().map(usual).collect::<Vec<_>>(), shape, options);
    } else if let Some(place) =
        tokens.iter().position(|token| token.symbol() == Some(char::REPLACEMENT_CHARACTER))
    {
        return Err(Fault::Charset(shape.cell_name(Cell::at(place))));
    } else if is_map(tokens, shape.size()) {
        return Err(Fault::Map);
    }
    let symbols =
        Symbols { alphabet: alphabet(tokens, shape.size(), options)?.map(Into::into), ..Symbols::STANDARD };
    let givens = to_grid(tokens, &shape, &symbols)?;
    let are_numbers = shape.size() > 9 && tokens.iter().any(|token| matches!(token, Token::Number(_)));
    let mut puzzle = Puzzle::new(shape.clone(), givens)?;
    let is_saved_game = tokens.contains(&Token::Entered);
    let has_blanks = || tokens.iter().any(|token| token.is_blank_or_zero());
    if !is_saved_game {
        for (cell, &token) in shape.cells().zip(tokens) {
            match token {
                Token::PencilMarks(_) if has_blanks() => {
                    return Err(Fault::MarksAmongBlanks(shape.cell_name(cell)));
                }
                Token::PencilMarks(marks) if !(marks - shape.values()).is_empty() => {
                    return Err(Fault::Symbol {
                        cell: shape.cell_name(cell),
                        text: (*marks.to_string()).into(),
                    });
                }
                Token::PencilMarks(marks) if marks != shape.values() => puzzle.restrict(cell, marks.iter()),
                _ => {}
            }
        }
    }
    Ok((puzzle, Symbols { are_numbers, ..symbols }))
}

/// `0` and `x` are blanks unless `symbols` has them.
pub(in super::super) fn to_grid(tokens: &[Token], shape: &Shape, symbols: &Symbols) -> Result<Grid, Fault> {
    let content = |(place, token): (usize, &Token)| {
        let Some(symbol) = token.symbol() else { return Ok(None) };
        match (symbols.value_of(symbol).filter(|&value| shape.values().contains(value)), token) {
            (Some(value), _) => Ok(Some(value)),
            (None, _) if matches!(symbol, '0' | 'x' | 'X') => Ok(None),
            (None, token) => {
                let text = match (token, symbol.to_digit(36)) {
                    (Token::Number(_), Some(number)) => number.to_string(),
                    _ => symbol.to_string(),
                };
                Err(Fault::Symbol { cell: shape.cell_name(Cell::at(place)), text: (*text).into() })
            }
        }
    };
    tokens.iter().enumerate().map(content).collect()
}

/// The symbols of the values, unless they are the standard ones.
pub(in super::super) fn alphabet(
    tokens: &[Token],
    size: usize,
    options: &Options,
) -> Result<Option<Vec<char>>, Fault> {
    if let Some(named) = &options.symbols {
        let found = named.0.len();
        return if found == size {
            Ok(Some(named.0.to_vec()))
        } else {
            Err(Fault::NotTheSymbols { found, size })
        };
    }
    let written: Vec<char> = tokens.iter().filter_map(|token| token.symbol()).collect();
    let count = |wanted: char| written.iter().filter(|symbol| symbol.eq_ignore_ascii_case(&wanted)).count();
    let has_blank = tokens.contains(&Token::Blank) || count('x') > size;
    let values = || written.iter().copied().filter(|&symbol| !matches!(symbol, '0' | 'x' | 'X'));
    let is_lower_case = values().any(char::is_lowercase) && !values().any(char::is_uppercase);
    let run = |first: u32| -> Vec<char> {
        let lower = (first..).take(size).filter_map(|number| char::from_digit(number, 36));
        lower.map(|symbol| if is_lower_case { symbol } else { symbol.to_ascii_uppercase() }).collect()
    };
    let highest = values().map(|symbol| symbol.to_digit(36).unwrap_or(u32::MAX)).max().unwrap_or(0) as usize;

    if highest > size && values().all(char::is_alphabetic) {
        // A value stands at most once in each row, so an x that is much commoner is the blank.
        let is_letter =
            |symbol: &char| *symbol != '0' && (!symbol.eq_ignore_ascii_case(&'x') || count('x') <= size + 1);
        let mut letters: Vec<char> = written.iter().copied().filter(is_letter).collect();
        let upper = |letter: &char| letter.to_uppercase().to_string();
        letters.sort_by_key(upper);
        letters.dedup_by_key(|letter| upper(letter));
        return match letters.len() {
            _ if letters.iter().all(|letter| run(10).iter().any(|own| own.eq_ignore_ascii_case(letter))) => {
                Ok(Some(run(10)))
            }
            found if found == size => Ok(Some(letters)),
            // A unique puzzle may leave out one value, and then nothing tells its letter.
            found if found + 1 == size => Ok(Some([letters, vec![UNNAMED]].concat())),
            found => Err(Fault::LetterCount { found, size }),
        };
    }
    let zero_is_a_value = match count('0') {
        0 => false,
        _ if highest >= size && (size <= 9 || !has_blank) => false,
        zeros if zeros > 2 * size || size <= 9 && !has_blank => false,
        zeros if size > 9 && highest < size && (has_blank && zeros <= size || zeros == size) => true,
        _ => return Err(Fault::AmbiguousZero),
    };
    Ok(if zero_is_a_value { Some(run(0)) } else { is_lower_case.then(|| run(1)) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read::testing::*;

    fn respelled(grid: &str, alphabet: &str, blank: char) -> String {
        let own = |symbol| {
            Value::from_symbol(symbol).map_or(blank, |value| alphabet.chars().nth(value.index()).unwrap())
        };
        grid.chars().map(own).collect()
    }

    fn large(boxes: &str, density: f64) -> String {
        random_puzzle(&mut seeded(1), boxes, density).givens().to_string()
    }

    #[test]
    fn each_alphabet_is_read_and_written_back() {
        let cases = [
            (large("4x4", 0.5), "0123456789ABCDEF", '*'),
            (large("4x4", 1.0), "0123456789abcdef", '.'),
            (large("4x4", 0.5), "123456789abcdefg", '0'),
            (large("4x4", 0.5), "ABCDEFGHIJKLMNOP", '0'),
            (large("5x5", 0.5), "ABCDEFGHIJKLMNOPQRSTUVWXY", '-'),
            (GRID.to_owned(), "abcdefghi", 'x'),
            (GRID.to_owned(), "ACEKLOPRX", '.'),
            (GRID.to_owned(), "αβγδεζηθι", '_'),
            (GRID.replace('9', "."), "ACEKLORW?", '.'),
        ];
        for (grid, alphabet, blank) in cases {
            let record = &records(respelled(&grid, alphabet, blank), &Options::default())[0];
            let (givens, mut line) = (record.puzzle.as_ref().unwrap().givens(), Vec::new());
            record.details().symbols.write_line(givens, &mut line);
            assert_eq!(
                (givens.to_string(), String::from_utf8(line).unwrap()),
                (grid.clone(), respelled(&grid, alphabet, '.'))
            );
        }
    }

    #[test]
    fn numbers_count_from_one_or_from_zero() {
        let grid = large("4x4", 0.5);
        for (first, blank) in [(1, "0"), (1, "."), (0, "-1")] {
            let number = |cell| {
                Value::from_symbol(cell).map_or(blank.to_owned(), |value| (value.index() + first).to_string())
            };
            let lines: Vec<String> =
                rows(&grid).iter().map(|row| row.chars().map(number).collect::<Vec<_>>().join(" ")).collect();
            assert_eq!([read(lines.join("\n")), read(lines.join(" "))].concat(), [&*grid; 2]);
        }
    }

    #[test]
    fn what_could_mean_two_things_is_refused_until_the_symbols_are_named() {
        let from_zero = rows(&respelled(GRID, "012345678", '.')).join("\n");
        let sparse = GRID.replace(['8', '9'], ".");
        let lacking_letters = respelled(&sparse, "ACEKLOPRW", '.');
        for (text, symbols, grid) in
            [(from_zero, "0-8", GRID.to_owned()), (lacking_letters, "ACEKLOPRW", sparse)]
        {
            assert_unreadable(&text, "--symbols");
            assert_eq!(
                read_with(&text, &Options { symbols: symbols.parse().ok(), ..Options::default() }),
                [grid]
            );
        }
        assert_unreadable(format!("{:.<256}", "0123456789ABCDEFG"), "0 could be a blank or a value");
        assert_unreadable(GRID.repeat(4), "no value is above 9");
    }
}
