//! What the user can say about an input, where its content does not settle it.

use std::str::FromStr;
use std::sync::Arc;

use super::variant::Variant;
use crate::charset::Charset;
use crate::puzzle::{BoxSize, Shape, Value};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Option<InputFormat>,
    pub charset: Charset,
    pub boxes: Option<BoxSize>,
    pub variants: Vec<Variant>,
    pub symbols: Option<Alphabet>,
    /// The name of the column or field with the puzzle, or the column's number from 1.
    pub column: Option<String>,
    /// The name of the column or field with the claimed solution, or the column's number from 1.
    pub solution_column: Option<String>,
    /// The fields, and the words beside grids, that the user declares to be harmless.
    pub ignore: Vec<String>,
    /// Whether the grids are players' answers, which may stand under a solution's name with no puzzle beside them.
    pub are_answers: bool,
    /// A sheet's name, or its number from 1.
    pub sheet: Option<String>,
    /// Where a block of cells starts.
    pub corner: Option<Corner>,
    /// Whether a grid of digits that is too short has lost zeros on its left.
    pub pad_zeros: bool,
    /// The columns or fields to carry along.
    pub keep: Vec<String>,
    /// Whether to carry along all of them, with their names.
    pub keeps_row: bool,
}

impl Options {
    /// Whether 81 digits and dots mean what they usually do.
    pub(super) fn allow_plain_classic(&self) -> bool {
        self.symbols.is_none() && self.boxes.is_none_or(|boxes| boxes == BoxSize::CLASSIC)
    }

    /// Whether `--ignore` has this name or word, in any case and with any punctuation.
    pub(super) fn ignores(&self, name: &str) -> bool {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
        }
        self.ignore.iter().any(|ignored| letters(ignored).eq(letters(name)))
    }

    pub(super) fn is_latin(&self) -> bool {
        self.variants.contains(&Variant::Latin)
    }

    /// Whether a grid can have this side. Only a Latin square can have one that no boxes fit.
    pub(super) fn allow_size(&self, size: usize) -> bool {
        BoxSize::default_for(size).is_some() || self.is_latin() && (3..=Value::MAX).contains(&size)
    }

    /// The samurai or the cube that the variants name.
    pub(super) fn large_shape(&self) -> Result<Option<Shape>, String> {
        Variant::large_shape(&self.variants, self.boxes.unwrap_or(BoxSize::CLASSIC))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// One grid a line, or drawn grids.
    Text,
    /// A saved game, whose pencil marks are the player's and no part of the puzzle.
    Sdx,
    Csv,
    Tsv,
    Json,
    Dimacs,
    OpenSudoku,
    /// The text of the Interactive Sudoku Solver, in which only another `.Shape` starts another puzzle.
    Iss,
    Workbook,
}

impl InputFormat {
    pub const ALL: [InputFormat; 9] = {
        use InputFormat::*;
        [Text, Sdx, Csv, Tsv, Json, Dimacs, OpenSudoku, Iss, Workbook]
    };

    pub fn name(self) -> &'static str {
        match self {
            InputFormat::Text => "text",
            InputFormat::Sdx => "sdx",
            InputFormat::Csv => "csv",
            InputFormat::Tsv => "tsv",
            InputFormat::Json => "json",
            InputFormat::Dimacs => "dimacs",
            InputFormat::OpenSudoku => "opensudoku",
            InputFormat::Iss => "iss",
            InputFormat::Workbook => "workbook",
        }
    }
}

/// The symbols of the values in order, written out or as ranges: `0-F`, `1-9A-G`, `ACEKLOPRW`.
#[derive(Clone, Debug)]
pub struct Alphabet(pub(super) Arc<[char]>);

impl FromStr for Alphabet {
    type Err = String;

    fn from_str(text: &str) -> Result<Alphabet, String> {
        let (mut rest, mut symbols) = (&text.chars().collect::<Vec<_>>()[..], Vec::new());
        while let Some(&first) = rest.first() {
            if let [_, '-', last, ..] = *rest {
                let letters = if last.is_lowercase() { 'a'..='z' } else { 'A'..='Z' };
                let range: Vec<char> =
                    ('0'..='9').chain(letters).filter(|symbol| (first..=last).contains(symbol)).collect();
                if (range.first(), range.last()) != (Some(&first), Some(&last)) {
                    return Err(format!("{first}-{last} is not a range of digits and letters"));
                }
                symbols.extend(range);
                rest = &rest[3..];
            } else {
                symbols.push(first);
                rest = &rest[1..];
            }
        }
        if let Some(twice) = (0..symbols.len()).find(|&place| symbols[..place].contains(&symbols[place])) {
            Err(format!("{} is there twice", symbols[twice]))
        } else if symbols.iter().any(|&symbol| symbol == '.' || symbol.is_whitespace() || symbol.is_control())
        {
            Err("a dot or a space cannot be a symbol".to_owned())
        } else if BoxSize::default_for(symbols.len()).is_none() {
            Err(format!(
                "no grid up to {0}x{0} has {1} values; write them as in 0-F or 1-9A-G",
                Value::MAX,
                symbols.len()
            ))
        } else {
            Ok(Alphabet(symbols.into()))
        }
    }
}

/// A spreadsheet's cell such as `B3`; both numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    pub row: u64,
    pub column: usize,
}

impl FromStr for Corner {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Corner, &'static str> {
        let (letters, digits) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(0));
        let row = digits.parse::<u32>().ok().and_then(|row| row.checked_sub(1));
        let row = row.filter(|_| (1..=3).contains(&letters.len())).ok_or("write a cell as in B3")?;
        let number = |number, letter: u8| 26 * number + usize::from(letter.to_ascii_uppercase() - b'A') + 1;
        Ok(Corner { row: row.into(), column: letters.bytes().fold(0, number) - 1 })
    }
}

impl std::fmt::Display for Corner {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let places = std::iter::successors(Some(self.column), |&rest| (rest / 26).checked_sub(1));
        let letters: Vec<char> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
        write!(f, "{}{}", letters.iter().rev().collect::<String>(), self.row + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alphabets_are_ranges_or_lists() {
        let spelled =
            |text: &str| text.parse::<Alphabet>().map(|alphabet| alphabet.0.iter().collect::<String>());
        assert_eq!(spelled("0-F").unwrap(), "0123456789ABCDEF");
        assert_eq!(spelled("1-9a-c").unwrap(), "123456789abc");
        assert_eq!(spelled("♠♥♦♣").unwrap(), "♠♥♦♣");
        assert!(["1-7", "F-0", "AABC", "1-3.", ""].into_iter().all(|text| spelled(text).is_err()));
    }

    #[test]
    fn corners_are_named_as_spreadsheets_name_them() {
        assert_eq!("b3".parse(), Ok(Corner { row: 2, column: 1 }));
        for name in ["A1", "Z9", "AA10", "XFD1048576"] {
            assert_eq!(name.parse::<Corner>().unwrap().to_string(), name);
        }
        assert!(["", "B", "3", "B0", "é1"].into_iter().all(|name| name.parse::<Corner>().is_err()));
    }
}
