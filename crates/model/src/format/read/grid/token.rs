//! One cell as it is written, before the rest of its grid gives it a meaning.

use std::borrow::Cow;

use crate::format::read::fault::Fault;
use crate::puzzle::{Value, Values};

/// The ways in which programs write a missing value.
const MISSING: [&str; 14] =
    ["-1", "-1.0", "..", "--", "__", "null", "NULL", "None", "nil", "NA", "<NA>", "nan", "NaN", "missing"];

/// One cell as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Token {
    Blank,
    Symbol(char),
    /// Written with two digits; this is the symbol of that number.
    Number(char),
    PencilMarks(Values),
    /// A value that a player filled in, as `u4`.
    Entered,
}

pub(in super::super) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '_' | '*' | '-' | '·' | '•' | '□')
}

impl Token {
    pub fn of_character(character: char) -> Token {
        if is_blank(character) { Token::Blank } else { Token::Symbol(character) }
    }

    /// A cell that stands apart from the others, in a grid of this size.
    pub fn of_word(word: &str, size: usize) -> Option<Token> {
        let mut characters = word.chars();
        match (characters.next(), characters.next()) {
            (None, _) => return Some(Token::Blank),
            (Some(only), None) => return Some(Token::of_character(only)),
            (Some('u'), Some('1'..='9')) if word.len() == 2 => return Some(Token::Entered),
            _ if MISSING.contains(&word) => {
                return Some(Token::Blank);
            }
            _ => {}
        }
        let marks: Option<Values> = word.chars().map(|digit| Value::new(digit.to_digit(10)? as u8)).collect();
        if let Some(marks) = marks
            && size <= 9
        {
            return (marks.len() == word.len()).then_some(Token::PencilMarks(marks));
        }
        let number = word
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && word.starts_with(|c: char| c.is_ascii_digit()))?;
        Some(Token::Number(char::from_digit(number as u32, 36)?.to_ascii_uppercase()))
    }

    pub fn is_blank_or_zero(self) -> bool {
        matches!(self, Token::Blank | Token::Symbol('0'))
    }

    pub fn symbol(self) -> Option<char> {
        match self {
            Token::Symbol(symbol) | Token::Number(symbol) => Some(symbol),
            _ => None,
        }
    }
}

/// The tokens of cells that stand apart, in a grid of this size.
pub(in super::super) fn tokens_of<'a>(
    words: impl Iterator<Item = &'a str>,
    size: usize,
) -> Result<Vec<Token>, Fault> {
    let token = |(place, word): (usize, &str)| {
        let cell = || format!("r{}c{}", place / size + 1, place % size + 1);
        Token::of_word(word, size).ok_or_else(|| Fault::Symbol { cell: cell(), text: word.into() })
    };
    words.enumerate().map(token).collect()
}

/// Undoes what terminals, word processors and input methods do to text.
pub(in super::super) fn tidy(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && !matches!(byte, 0 | 0x1A)) {
        return text.into();
    }
    let plain = |character: char| match character {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(character as u32 - 0xFEE0),
        '\u{A0}' | '\u{202F}' | '\u{3000}' => Some(' '),
        // A byte order mark can start any line of files that were joined.
        '\u{FEFF}' | '\u{200B}' => None,
        _ => Some(character),
    };
    text.trim_end_matches(['\0', '\u{1A}'])
        .replace('…', "...")
        .chars()
        .filter_map(plain)
        .collect::<String>()
        .into()
}
