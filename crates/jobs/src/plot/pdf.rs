//! A figure as a PDF of one page. It embeds the glyphs that it uses as TrueType, which publishers ask for, and
//! has no date, so the same figure gives the same bytes.

use std::collections::BTreeMap;
use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;
use xxhash_rust::xxh3::xxh3_64;

use super::figure::{Colour, Figure, Mark, Outline, Pen, Point, TEXT_SIZE};
use super::font::{self, FACE};

const FONT_KEY: Name = Name(b"F");
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A cubic curve is closest to a quarter circle with its handles at this share of the radius.
const HANDLE: f64 = 0.5523;

impl Figure {
    pub fn to_pdf(&self) -> Vec<u8> {
        let (mut content, mut subset) = (Content::new(), Subset::default());
        // PDF measures upwards from the bottom.
        content
            .transform([1.0, 0.0, 0.0, -1.0, 0.0, self.height as f32])
            .set_line_join(LineJoinStyle::RoundJoin);
        for mark in &self.marks {
            match *mark {
                Mark::Shape { ref outline, pen, fill } => draw(&mut content, outline, pen, fill),
                Mark::Text { ref text, at: (x, y), anchor, is_turned } => {
                    let lead = anchor.lead(text);
                    let matrix = if is_turned {
                        [0.0, -1.0, -1.0, 0.0, x, y + lead]
                    } else {
                        [1.0, 0.0, 0.0, -1.0, x - lead, y]
                    };
                    content.set_fill_gray(0.0).begin_text().set_font(FONT_KEY, TEXT_SIZE as f32);
                    content.set_text_matrix(matrix.map(short)).show(Str(&subset.encode(text))).end_text();
                }
            }
        }
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        // pdfTeX warns of a figure whose version is above that of its own output.
        pdf.set_version(1, 4);
        let [catalog, pages, page, drawing] = [(); 4].map(|()| next.bump());
        let font = subset.embed(&mut pdf, &mut next);
        pdf.catalog(catalog).pages(pages);
        pdf.pages(pages).kids([page]).count(1);
        pdf.page(page)
            .parent(pages)
            .media_box(Rect::new(0.0, 0.0, self.width as f32, self.height as f32))
            .contents(drawing)
            .resources()
            .fonts()
            .pair(FONT_KEY, font);
        pdf.stream(drawing, &deflated(&content.finish())).filter(Filter::FlateDecode);
        pdf.finish()
    }
}

fn short(length: f64) -> f32 {
    (length * 100.0).round() as f32 / 100.0
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    packed
}

fn draw(content: &mut Content, outline: &Outline, pen: Option<Pen>, fill: Option<Colour>) {
    let shares = |colour: Colour| colour.map(|part| short(f64::from(part) / 255.0));
    if let Some([red, green, blue]) = fill.map(shares) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(Pen { colour, width, dashes }) = pen {
        let [red, green, blue] = shares(colour);
        content.set_stroke_rgb(red, green, blue).set_line_width(short(width));
        content.set_dash_pattern(dashes.iter().copied().map(short), 0.0);
    }
    match *outline {
        Outline::Line(ref points) => trace(content, points),
        Outline::Polygon(ref points) => trace(content, points).close_path(),
        Outline::Circle { centre, radius } => trace_circle(content, centre, radius),
    };
    match (pen, fill) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.stroke(),
        (None, _) => content.fill_nonzero(),
    };
}

fn trace<'a>(content: &'a mut Content, points: &[Point]) -> &'a mut Content {
    content.move_to(short(points[0].0), short(points[0].1));
    for &(x, y) in &points[1..] {
        content.line_to(short(x), short(y));
    }
    content
}

fn trace_circle(content: &mut Content, (x, y): Point, radius: f64) -> &mut Content {
    content.move_to(short(x + radius), short(y));
    for (across, down) in [(radius, 0.0), (0.0, radius), (-radius, 0.0), (0.0, -radius)] {
        // The point lies so far towards the start of this quarter, and so far towards its end.
        let point = |start: f64, end: f64| {
            [x + start * across - end * down, y + start * down + end * across].map(short)
        };
        let ([x1, y1], [x2, y2], [x3, y3]) = (point(1.0, HANDLE), point(HANDLE, 1.0), point(0.0, 1.0));
        content.cubic_to(x1, y1, x2, y2, x3, y3);
    }
    content.close_path()
}

/// The glyphs that a figure uses, numbered anew.
#[derive(Default)]
struct Subset {
    numbers: GlyphRemapper,
    /// The character of each new number, by which readers search and copy the text.
    characters: BTreeMap<u16, char>,
}

impl Subset {
    fn encode(&mut self, text: &str) -> Vec<u8> {
        let code = |character: char| {
            let number = self.numbers.remap(font::glyph(character).0);
            self.characters.insert(number, if number == 0 { char::REPLACEMENT_CHARACTER } else { character });
            number.to_be_bytes()
        };
        text.chars().flat_map(code).collect()
    }

    /// Writes the objects of the font, and returns the one that a page refers to.
    fn embed(&self, pdf: &mut Pdf, next: &mut Ref) -> Ref {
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
