//! The part of the font that a document embeds.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;
use xxhash_rust::xxh3::xxh3_64;

use super::deflated;
use super::font::{self, FACE};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The glyphs that a document uses, numbered anew.
#[derive(Default)]
pub(super) struct Subset {
    numbers: GlyphRemapper,
    /// The character of each new number, by which readers search and copy the text.
    characters: BTreeMap<u16, char>,
}

impl Subset {
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |character: char| {
            let number = self.numbers.remap(font::glyph(character).0);
            self.characters.insert(number, if number == 0 { char::REPLACEMENT_CHARACTER } else { character });
            number.to_be_bytes()
        };
        text.chars().flat_map(code).collect()
    }

    /// Writes the objects of the font, and returns the one that a page refers to.
    pub fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, program, unicode] = [(); 5].map(|()| next.bump());
        let file = subsetter::subset(font::file(), 0, &self.numbers).expect("the built-in font is valid");
        // Six capitals tell subsets apart, which matters once several figures are in one document.
        let tag = xxh3_64(&file).to_le_bytes().into_iter().take(6).map(|byte| char::from(b'A' + byte % 26));
        let name = format!("{}+{}", String::from_iter(tag), font::NAME);
        let (name, bounds) = (Name(name.as_bytes()), FACE.global_bounding_box());
        let scaled = |units: i16| (1000.0 * font::ems(units)) as f32;
        let width = |glyph: u16| scaled(FACE.glyph_hor_advance(GlyphId(glyph)).unwrap_or(0) as i16);

        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(unicode);
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, self.numbers.remapped_gids().map(width));
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                scaled(bounds.x_min),
                scaled(bounds.y_min),
                scaled(bounds.x_max),
                scaled(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(scaled(FACE.ascender()))
            .descent(scaled(FACE.descender()))
            .cap_height(1000.0 * font::CAP_HEIGHT as f32)
            .stem_v(80.0)
            .font_file2(program);
        pdf.stream(program, &deflated(&file))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Length1"), file.len() as i32);
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&number, &character) in &self.characters {
            map.pair(number, character);
        }
        pdf.cmap(unicode, &map.finish());
        font
    }
}
