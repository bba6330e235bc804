//! How a record writes its values.

use std::sync::Arc;

use super::{Grid, Shape, Value};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    /// A character for each value, unless they are `1`-`9` and then `A`-`P`.
    pub alphabet: Option<Arc<[char]>>,
    /// Whether each symbol is written as the number that it stands for in base 36.
    pub are_numbers: bool,
    /// The shape, if a line has spaces for its holes. Such a line has the standard symbols.
    pub holes: Option<Shape>,
}

impl Symbols {
    pub const STANDARD: Symbols = Symbols { alphabet: None, are_numbers: false, holes: None };

    /// The standard symbols for a grid of this shape.
    pub fn of(shape: &Shape) -> Symbols {
        Symbols { holes: shape.has_holes().then(|| shape.clone()), ..Symbols::STANDARD }
    }

    /// Finds the value of a symbol. Letters match in either case, unless the alphabet has both cases.
    pub fn value_of(&self, symbol: char) -> Option<Value> {
        let Some(alphabet) = &self.alphabet else { return Value::from_symbol(symbol) };
        let exact = alphabet.iter().position(|&own| own == symbol);
        let place =
            exact.or_else(|| alphabet.iter().position(|own| own.to_lowercase().eq(symbol.to_lowercase())))?;
        Value::new(place as u8 + 1)
    }

    /// Appends `grid` as one line in these symbols.
    #[inline]
    pub fn write_line(&self, grid: &Grid, text: &mut Vec<u8>) {
        if *self == Symbols::STANDARD {
            return grid.write_line(text);
        } else if let Some(shape) = &self.holes {
            return text.extend(shape.line(grid).bytes());
        }
        let spell = |&content: &Option<Value>| {
            let own = content.and_then(|value| self.alphabet.as_ref()?.get(value.index()).copied());
            let symbol = own.unwrap_or(Value::symbol(content).into());
            match symbol.to_digit(36) {
                Some(number) if self.are_numbers => number.to_string(),
                _ => symbol.to_string(),
            }
        };
        let cells: Vec<String> = grid.contents().iter().map(spell).collect();
        text.extend(cells.join(if self.are_numbers { " " } else { "" }).bytes());
    }
}
