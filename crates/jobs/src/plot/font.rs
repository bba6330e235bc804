//! The one font of all figures. It is a part of the program, so a figure is the same on every machine.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub(super) const NAME: &str = "DejaVuSansCondensed";
/// An SVG does not hold the font, so it also names some that are no wider.
pub(super) const FAMILIES: &str = "'DejaVu Sans Condensed', Helvetica, Arial, 'Liberation Sans', sans-serif";
pub(super) const CAP_HEIGHT: f64 = 0.729;

pub(super) static FACE: LazyLock<Face> =
    LazyLock::new(|| Face::parse(file(), 0).expect("the built-in font is valid"));

pub(super) fn file() -> &'static [u8] {
    dejavu::sans_condensed::regular()
}

/// Gives the glyph for a character, which is an empty box if the font has none.
pub(super) fn glyph(character: char) -> GlyphId {
    FACE.glyph_index(character).unwrap_or_default()
}

pub(super) fn ems(units: impl Into<f64>) -> f64 {
    units.into() / f64::from(FACE.units_per_em())
}

/// Gives the width of a character in ems. One that the font lacks gets the room of an ideograph.
pub(super) fn advance(character: char) -> f64 {
    FACE.glyph_index(character).and_then(|glyph| FACE.glyph_hor_advance(glyph)).map_or(1.0, ems)
}
