//! PDF for figures and sheets. A document embeds the glyphs that it uses as TrueType, which publishers ask for, and
//! has no date, so the same pages give the same bytes.
//!
//! Lengths are in points, from the top left corner of a page.

mod drawing;
pub mod font;
mod path;
mod subset;

use std::collections::BTreeSet;
use std::io::Read;

use flate2::Compression;
use flate2::read::ZlibEncoder;
use pdf_writer::types::{LineJoinStyle, TextRenderingMode};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};

pub use self::path::trace_circle;
use self::subset::Subset;

const FONT_KEY: Name = Name(b"F");
/// Bold text is outlined with a pen of this share of its size, which spares a second font.
const BOLD_OUTLINE: f64 = 0.04;
/// No drawing reaches this far from its origin.
const FARTHEST: f32 = 30_000.0;

#[derive(Default)]
pub struct Document {
    subset: Subset,
    pages: Vec<FinishedPage>,
}

struct FinishedPage {
    size: (f64, f64),
    deflated: Vec<u8>,
    translucency: Translucency,
}

#[derive(Default)]
struct Translucency {
    /// Each pair has the opacities of the fill and of the stroke, in hundredths.
    opacities: BTreeSet<[u8; 2]>,
    /// The contents of the groups that are made translucent as a whole.
    groups: Vec<Vec<u8>>,
}

pub struct Page<'a> {
    pub content: Content,
    size: (f64, f64),
    translucency: Translucency,
    document: &'a mut Document,
}

impl Document {
    /// Starts a page, which joins the document when it is finished.
    pub fn page(&mut self, size: (f64, f64)) -> Page<'_> {
        let mut content = Content::new();
        // PDF measures upwards from the bottom.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, size.1 as f32]);
        Page { content, size, translucency: Translucency::default(), document: self }
    }

    pub fn finish(self) -> Vec<u8> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        // pdfTeX warns of a figure whose version is above that of its own output.
        pdf.set_version(1, 4);
        let [catalog, tree] = [(); 2].map(|()| next.bump());
        let ids = Vec::from_iter(self.pages.iter().map(|_| (next.bump(), next.bump())));
        let font = self.subset.embed(&mut pdf, &mut next);
        pdf.catalog(catalog).pages(tree);
        pdf.pages(tree).kids(ids.iter().map(|&(id, _)| id)).count(ids.len() as i32);
        for (page, &(id, contents)) in self.pages.iter().zip(&ids) {
            let Translucency { opacities, groups } = &page.translucency;
            let group_ids = Vec::from_iter(groups.iter().map(|_| next.bump()));
            let mut writer = pdf.page(id);
            writer.parent(tree).media_box(Rect::new(0.0, 0.0, page.size.0 as f32, page.size.1 as f32));
            list_resources(writer.contents(contents).resources(), font, opacities, &group_ids);
            writer.finish();
            pdf.stream(contents, &page.deflated).filter(Filter::FlateDecode);
            for (group, &id) in groups.iter().zip(&group_ids) {
                let mut form = pdf.form_xobject(id, group);
                form.bbox(Rect::new(-FARTHEST, -FARTHEST, FARTHEST, FARTHEST)).group().transparency();
                list_resources(form.resources(), font, opacities, &[]);
            }
        }
        pdf.finish()
    }
}

fn list_resources(mut resources: Resources, font: Ref, opacities: &BTreeSet<[u8; 2]>, groups: &[Ref]) {
    resources.fonts().pair(FONT_KEY, font);
    if !opacities.is_empty() {
        let mut states = resources.ext_g_states();
        for &pair in opacities {
            let [fill, stroke] = pair.map(|hundredths| f32::from(hundredths) / 100.0);
            let mut state = states.insert(Name(opacity_key(pair).as_bytes())).dict();
            state.pair(Name(b"ca"), fill).pair(Name(b"CA"), stroke);
        }
    }
    if !groups.is_empty() {
        let mut forms = resources.x_objects();
        for (place, &id) in groups.iter().enumerate() {
            forms.pair(Name(group_key(place).as_bytes()), id);
        }
    }
}

fn opacity_key([fill, stroke]: [u8; 2]) -> String {
    format!("A{fill}-{stroke}")
}

fn group_key(place: usize) -> String {
    format!("G{place}")
}

impl Page<'_> {
    /// Shows text in the colour of the fill. `matrix` places the start of its baseline.
    pub fn show(&mut self, text: &str, size: f64, matrix: [f64; 6]) {
        self.content.begin_text().set_font(FONT_KEY, size as f32).set_text_matrix(matrix.map(short));
        self.content.show(Str(&self.document.subset.encode(text))).end_text();
    }

    /// Writes upright text whose baseline starts at the point.
    pub fn write(&mut self, text: &str, (x, y): (f64, f64), size: f64, colour: [u8; 3], is_bold: bool) {
        let [red, green, blue] = shares(colour);
        self.content.save_state().set_fill_rgb(red, green, blue);
        if is_bold {
            self.content.set_stroke_rgb(red, green, blue).set_line_width(short(size * BOLD_OUTLINE));
            self.content.set_line_join(LineJoinStyle::RoundJoin);
            self.content.set_text_rendering_mode(TextRenderingMode::FillStroke);
        }
        self.show(text, size, [1.0, 0.0, 0.0, -1.0, x, y]);
        self.content.restore_state();
    }

    fn set_opacities(&mut self, fill: f64, stroke: f64) {
        let pair = [fill, stroke].map(|opacity| (100.0 * opacity).round() as u8);
        if pair != [100; 2] {
            self.translucency.opacities.insert(pair);
            self.content.set_parameters(Name(opacity_key(pair).as_bytes()));
        }
    }

    /// Paints `group` as one layer, so that its parts do not show through each other.
    fn paint_group(&mut self, group: Content, opacity: f64) {
        self.set_opacities(opacity, opacity);
        self.content.x_object(Name(group_key(self.translucency.groups.len()).as_bytes()));
        self.translucency.groups.push(group.finish().to_vec());
    }

    pub fn finish(self) {
        let Page { content, size, translucency, document } = self;
        document.pages.push(FinishedPage { size, deflated: deflated(&content.finish()), translucency });
    }
}

pub fn short(length: f64) -> f32 {
    (length * 100.0).round() as f32 / 100.0
}

pub fn shares(colour: [u8; 3]) -> [f32; 3] {
    colour.map(|part| short(f64::from(part) / 255.0))
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    packed
}
