//! What a piece of text looks like, before it is read. These tests are lenient, so that a damaged
//! grid is reported and not skipped.

use super::number;
use super::row::{Row, Split};
use super::token::{Token, is_blank, tidy};

/// With no more symbols than this, a line may be one row of a drawing.
pub(in super::super) const LONGEST_ROW: usize = 29;

pub(in super::super) fn is_digit_or_blank(character: char) -> bool {
    character.is_ascii_digit() || is_blank(character) || matches!(character, 'x' | 'X')
}

/// Whether a word was surely meant as a grid larger than 4x4, though it may be a damaged one.
/// Hashes and other long ids have too many letters.
pub(in super::super) fn is_long_grid(word: &str) -> bool {
    let count = |kind: fn(char) -> bool| word.chars().filter(|&c| kind(c)).count();
    let (length, plain) = (count(|_| true), count(|c| is_digit_or_blank(c) || c == '+'));
    length > LONGEST_ROW && (10 * plain >= 9 * length || 4 * count(is_blank) >= length)
        || length >= 72
            && (10 * plain >= 7 * length || count(|c| c.is_alphanumeric() || is_blank(c)) == length)
}

pub(in super::super) fn is_small_grid(word: &str) -> bool {
    word.len() == 16 && word.chars().all(|c| is_digit_or_blank(c) && !('5'..='9').contains(&c))
}

/// Whether a field was meant as a grid, in any spelling.
pub(in super::super) fn is_grid(field: &str) -> bool {
    let field = &*tidy(field);
    let cells = Row::split(field, Split::Characters).cells.concat();
    let is_in_spaces = field.len() == 81 && field.contains(' ') && number::is_digits(&cells);
    let plain = cells.chars().filter(|&c| is_digit_or_blank(c)).count();
    is_small_grid(&cells) && !field.contains(':')
        || is_long_grid(field.trim()) && !field.trim().contains(' ')
        || plain > LONGEST_ROW && 2 * plain > cells.len()
        || is_in_spaces
        || number::is_scientific(field.trim())
}

pub(in super::super) fn has_blanks(text: &str) -> bool {
    !number::is_scientific(text) && text.contains(|c| is_blank(c) || matches!(c, '0' | 'x' | 'X'))
}

/// Whether spaces stand for blanks: the text has no other kind, and is just long enough for a 9x9
/// grid. Spaces at its end prove nothing if it also starts with some.
pub(in super::super) fn has_spaces_as_blanks(text: &str) -> bool {
    let fits = text.len() == 81 || text.len() > 81 && text.trim_end().len() <= 81 && !text.starts_with(' ');
    fits && is_digits_and_spaces(text) && !Row::split(text, Split::Words).is_pencil_marks()
}

pub(in super::super) fn is_digits_and_spaces(text: &str) -> bool {
    text.contains(' ')
        && text.chars().all(|c| matches!(c, '1'..='9' | ' '))
        && (!Row::split(text, Split::Characters).is_evenly_spaced() || text.contains("     "))
}

/// Whether a field could be one cell of a grid.
pub(in super::super) fn is_cell(field: &str) -> bool {
    Token::of_word(tidy(field).trim(), 9).is_some_and(|token| !matches!(token, Token::PencilMarks(_)))
        || Token::of_word(field.trim(), 25).is_some()
}

/// Whether the words count up from 0, 1 or A, as the labels of rows and columns do.
pub(in super::super) fn is_numbering(words: &[impl AsRef<str>]) -> bool {
    let number = |word: &str| word.trim_start_matches(['r', 'c', 'R', 'C', 'V', 'X']).parse::<usize>().ok();
    let letters: String = words.iter().map(|word| word.as_ref().trim().to_ascii_uppercase()).collect();
    let counts_from = |first| {
        words.iter().zip(first..).all(|(word, expected)| number(word.as_ref().trim()) == Some(expected))
    };
    let is_alphabet = letters.len() == words.len()
        && ["ABCDEFGHIJKLMNOPQRSTUVWXY", "ABCDEFGHJ"].iter().any(|all| all.starts_with(&letters));
    words.len() >= 4 && (counts_from(0) || counts_from(1) || is_alphabet)
}
