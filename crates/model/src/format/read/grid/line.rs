//! One grid on one line.

use super::look::{LONGEST_ROW, has_spaces_as_blanks, is_digit_or_blank, is_digits_and_spaces};
use super::row::{Row, Split};
use super::spelling::{assemble, shape_for};
use super::token::{Token, tidy, tokens_of};
use super::{canvas, number};
use crate::format::read::entry::Reading;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::{BoxSize, ClassicCells, Puzzle, Shape, Symbols, Value, Values};

/// This many givens without a letter show that a long line is really something else.
const GIVENS_WITH_A_LETTER: usize = 17;

/// The common case, kept apart for speed: 81 digits and dots with nothing else.
#[inline]
pub(in super::super) fn plain_cells(line: &[u8; 81]) -> Option<ClassicCells> {
    let (mut cells, mut kinds) = ([None; 81], 0);
    let (dot, zero, other) = (1, 2, 4);
    for (cell, &byte) in cells.iter_mut().zip(line) {
        let number = byte.wrapping_sub(b'0');
        let unless_dot = if number == 0 {
            zero
        } else if number > 9 {
            other
        } else {
            0_u8
        };
        kinds |= if byte == b'.' { dot } else { unless_dot };
        *cell = Value::new(number);
    }
    // Beside dots, a zero may be a value. In a map of regions, the last cell is like a neighbour.
    let may_be_map = (line[80] > b'0') & ((line[80] == line[79]) | (line[80] == line[71]));
    (kinds < dot | zero && !may_be_map).then_some(cells)
}

#[inline]
pub(in super::super) fn plain_classic(line: &[u8]) -> Option<Puzzle> {
    plain_cells(line.try_into().ok()?).map(Puzzle::of_classic)
}

pub(in super::super) fn read(text: &str, options: &Options) -> Reading {
    if options.allow_plain_classic()
        && let Some(puzzle) = plain_classic(text.as_bytes())
    {
        return Ok((puzzle, Symbols::STANDARD));
    }
    let text = &*without_entries(&tidy(text));
    if let Some(shape) = options.large_shape().map_err(Fault::Other)? {
        canvas::read(&[text], &shape).map_err(|(_, fault)| fault)
    } else if let Some(samurai) = canvas::samurai(&[text], options) {
        Ok(samurai)
    } else if text.trim().len() == 729 && text.trim().chars().all(is_digit_or_blank) {
        candidates(text.trim())
    } else {
        let (tokens, size) = tokens(text, options)?;
        assemble(&tokens, shape_for(size, None, options)?, options)
    }
}

/// HoDoKu writes a value that the player placed as `+5`.
fn without_entries(text: &str) -> String {
    let mut pieces = text.split('+');
    let first = pieces.next().unwrap_or_default().to_owned();
    let blanked = pieces.try_fold(first, |blanked, piece| {
        Some(blanked + "." + piece.strip_prefix(|c| matches!(c, '1'..='9'))?)
    });
    match blanked {
        Some(blanked) if blanked.len() == 81 && text.len() > 81 => blanked.replace('0', "."),
        _ => text.to_owned(),
    }
}

/// Nine characters for each cell, of which the k-th is k if that is a candidate.
fn candidates(text: &str) -> Reading {
    let mut sets = [Values::NONE; 81];
    for (place, character) in text.chars().enumerate() {
        match Value::from_symbol(character) {
            Some(value) if value.index() == place % 9 => sets[place / 9] |= Values::only(value),
            Some(_) => return Err(Fault::CandidatePlace(place + 1)),
            None => {}
        }
    }
    let shape = Shape::classic();
    let mut puzzle = Puzzle::new(shape.clone(), sets.iter().map(|set| set.single()).collect())?;
    for (cell, set) in shape.cells().zip(sets).filter(|&(_, set)| set.len() != 1 && set != shape.values()) {
        puzzle.restrict(cell, set.iter());
    }
    Ok((puzzle, Symbols::STANDARD))
}

/// The side of the grid that has this many cells.
pub(in super::super) fn size_of(cells: usize, options: &Options) -> Option<usize> {
    let size = options.boxes.map_or(cells.isqrt(), BoxSize::size);
    (size * size == cells && options.allow_size(size)).then_some(size)
}

/// The cells of a line, and the side of their grid.
pub(in super::super) fn tokens(text: &str, options: &Options) -> Result<(Vec<Token>, usize), Fault> {
    if has_spaces_as_blanks(text) && size_of(81, options).is_some() {
        return Ok((text[..81].replace(' ', ".").chars().map(Token::of_character).collect(), 9));
    }
    let mut digits = number::digits_of(text.trim())?;
    let size = options.boxes.map_or(9, BoxSize::size);
    let is_short_number = number::is_digits(&digits)
        && !digits.starts_with('0')
        && (size * size / 2..size * size).contains(&digits.len());
    if is_short_number && options.pad_zeros {
        digits = format!("{digits:0>0$}", size * size).into();
    }
    let (words, characters) = (Row::split(&digits, Split::Words), Row::split(&digits, Split::Characters));
    let found = characters.cells.len();
    match (size_of(found, options), size_of(words.cells.len(), options)) {
        (Some(side), _)
            if characters.is_evenly_spaced() && !(is_short_number && side < size && digits.contains('9')) =>
        {
            let cells = characters.cells.concat();
            let lacks_letters = cells.chars().all(is_digit_or_blank)
                && cells.matches(|c| matches!(c, '1'..='9')).count() >= GIVENS_WITH_A_LETTER;
            if side > 9 && lacks_letters && options.boxes.is_none() {
                return Err(Fault::NoLargeValue(side));
            }
            Ok((cells.chars().map(Token::of_character).collect(), side))
        }
        _ if is_digits_and_spaces(text) && text.len() < 100 && found < 81 => {
            Err(Fault::SpacesAsBlanks(text.len()))
        }
        (_, Some(side)) => Ok((tokens_of(words.cells.into_iter(), side)?, side)),
        _ if is_short_number && size == 9 && digits.contains('0') => Err(Fault::LeadingZeros(found)),
        (Some(_), _) => Err(Fault::UnevenSpacing),
        _ if found <= LONGEST_ROW => Err(Fault::Fragment(found)),
        _ => Err(wrong_count(
            if words.cells.len() > LONGEST_ROW && !characters.is_evenly_spaced() {
                words.cells.len()
            } else {
                found
            },
            options,
        )),
    }
}

pub(in super::super) fn wrong_count(found: usize, options: &Options) -> Fault {
    // 9x9 is the best guess even when another size is nearer.
    let likeliest = [9_usize, 16, 25].into_iter().min_by_key(|size| size.pow(2).abs_diff(found));
    Fault::CellCount { found, size: options.boxes.map(BoxSize::size).or(likeliest).unwrap_or(9) }
}
