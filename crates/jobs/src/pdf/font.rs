//! The one font of all figures and sheets. It is a part of the program, so they are the same on every machine.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub const NAME: &str = "DejaVuSansCondensed";
/// SVG and HTML do not hold the font, so they also name some that are no wider.
pub const FAMILIES: &str = "'DejaVu Sans Condensed', Helvetica, Arial, 'Liberation Sans', sans-serif";
pub const CAP_HEIGHT: f64 = 0.729;

pub static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(file(), 0).expect("the built-in font is valid"));

pub fn file() -> &'static [u8] {
    dejavu::sans_condensed::regular()
}

/// Gives the glyph for a character, which is an empty box if the font has none.
pub fn glyph(character: char) -> GlyphId {
    FACE.glyph_index(character).unwrap_or_default()
}

pub fn ems(units: impl Into<f64>) -> f64 {
    units.into() / f64::from(FACE.units_per_em())
}

/// Gives the width of a character in ems. One that the font lacks gets the room of an ideograph.
pub fn advance(character: char) -> f64 {
    FACE.glyph_index(character).and_then(|glyph| FACE.glyph_hor_advance(glyph)).map_or(1.0, ems)
}

pub fn width(text: &str, size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * size
}

/// Whether the character comes out right when its glyph simply follows the one before.
pub fn can_set(character: char) -> bool {
    // Hebrew and Arabic run from right to left, and the others are invisible.
    let needs_more = matches!(
        character,
        '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FFF9}'..='\u{FFFC}'
    );
    !needs_more && FACE.glyph_index(character).is_some()
}

/// Writes each character that cannot be set as its number in Unicode, so that none is lost.
pub fn spelled(text: &str) -> String {
    let mut spelled = String::new();
    for character in text.chars() {
        if can_set(character) {
            spelled.push(character);
        } else {
            spelled += &format!("[U+{:04X}]", u32::from(character));
        }
    }
    spelled
}
