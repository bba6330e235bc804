//! The model's SVG drawings on a page, so that a puzzle is drawn in one place for both formats.
//!
//! This knows the part of SVG that those drawings use. Invariant: any other element, attribute or value is an error,
//! and is never skipped.

use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use svg::Node;

use super::path::{trace_circle, trace_data};
use super::{Page, font, shares, short};

/// The attributes that an element's outline or place is read from, and those that change nothing on paper.
const NO_STYLE: [&str; 12] =
    ["class", "d", "x", "y", "dx", "dy", "width", "height", "cx", "cy", "r", "transform"];

#[derive(Debug, thiserror::Error)]
#[error("a PDF cannot show the drawing's {0}")]
pub struct Unknown(String);

#[derive(Clone)]
struct Style {
    fill: Option<[u8; 3]>,
    stroke: Option<[u8; 3]>,
    stroke_width: f64,
    dashes: Vec<f32>,
    cap: LineCapStyle,
    join: LineJoinStyle,
    fill_opacity: f64,
    /// An element does not inherit this, since its group is made translucent as a whole.
    opacity: f64,
    font_size: f64,
    is_bold: bool,
    /// The share of a text that comes before its place.
    lead: f64,
}

const INITIAL: Style = Style {
    fill: Some([0; 3]),
    stroke: None,
    stroke_width: 1.0,
    dashes: Vec::new(),
    cap: LineCapStyle::ButtCap,
    join: LineJoinStyle::MiterJoin,
    fill_opacity: 1.0,
    opacity: 1.0,
    font_size: 16.0,
    is_bold: false,
    lead: 0.0,
};

impl Style {
    fn set(&mut self, name: &str, value: &str) -> Option<()> {
        match (name, value) {
            ("fill", _) => self.fill = paint(value)?,
            ("stroke", _) => self.stroke = paint(value)?,
            ("stroke-width", _) => self.stroke_width = value.parse().ok()?,
            ("stroke-dasharray", "none") => self.dashes.clear(),
            ("stroke-dasharray", _) => self.dashes = numbers(value)?.into_iter().map(short).collect(),
            ("stroke-linecap", "round") => self.cap = LineCapStyle::RoundCap,
            ("stroke-linecap", "square") => self.cap = LineCapStyle::ProjectingSquareCap,
            ("stroke-linejoin", "round") => self.join = LineJoinStyle::RoundJoin,
            ("fill-opacity", _) => self.fill_opacity = value.parse().ok()?,
            ("opacity", _) => self.opacity = value.parse().ok()?,
            ("font-size", _) => self.font_size = value.parse().ok()?,
            ("font-weight", "bold") => self.is_bold = true,
            ("text-anchor", "start") => self.lead = 0.0,
            ("text-anchor", "middle") => self.lead = 0.5,
            _ if NO_STYLE.contains(&name) => {}
            _ => return None,
        }
        Some(())
    }
}

/// Reads `none`, `white` or `#rrggbb`.
fn paint(value: &str) -> Option<Option<[u8; 3]>> {
    match value {
        "none" => Some(None),
        "white" => Some(Some([255; 3])),
        _ => {
            let digits = value.strip_prefix('#').filter(|digits| digits.len() == 6)?;
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            Some(Some([red, green, blue]))
        }
    }
}

fn numbers(list: &str) -> Option<Vec<f64>> {
    list.split_whitespace().map(|number| number.parse().ok()).collect()
}

fn attribute<'a>(node: &'a dyn Node, name: &str) -> Option<&'a str> {
    Some(node.get_attributes()?.get(name)?)
}

/// Reads lengths, each of which is 0 if it is left out.
fn lengths<const N: usize>(node: &dyn Node, names: [&str; N]) -> Option<[f64; N]> {
    let mut lengths = [0.0; N];
    for (length, name) in lengths.iter_mut().zip(names) {
        *length = attribute(node, name).unwrap_or("0").parse().ok()?;
    }
    Some(lengths)
}

fn transform(content: &mut Content, list: &str) -> Option<()> {
    for step in list.split_terminator(')') {
        let (name, arguments) = step.trim().split_once('(')?;
        let matrix = match (name, &numbers(arguments)?[..]) {
            ("translate", &[x, y]) => [1.0, 0.0, 0.0, 1.0, x, y],
            ("scale", &[factor]) => [factor, 0.0, 0.0, factor, 0.0, 0.0],
            ("rotate", &[degrees]) => {
                let (sine, cosine) = libm::sincos(degrees.to_radians());
                [cosine, sine, -sine, cosine, 0.0, 0.0]
            }
            _ => return None,
        };
        content.transform(matrix.map(|number| (number * 1e5).round() as f32 / 1e5));
    }
    Some(())
}

impl Page<'_> {
    /// Draws `drawing` with its origin at the point. `scale` is the points for one of its units.
    pub fn draw(&mut self, drawing: &dyn Node, (x, y): (f64, f64), scale: f64) -> Result<(), Unknown> {
        self.content.save_state().transform([scale as f32, 0.0, 0.0, scale as f32, short(x), short(y)]);
        self.draw_element(drawing, &INITIAL)?;
        self.content.restore_state();
        Ok(())
    }

    fn draw_element(&mut self, node: &dyn Node, inherited: &Style) -> Result<(), Unknown> {
        let mut style = Style { opacity: 1.0, ..inherited.clone() };
        for (name, value) in node.get_attributes().into_iter().flatten() {
            style.set(name, value).ok_or_else(|| Unknown(format!("{name}=\"{value}\"")))?;
        }
        self.content.save_state();
        if let Some(list) = attribute(node, "transform") {
            transform(&mut self.content, list).ok_or_else(|| Unknown(list.to_owned()))?;
        }
        match node.get_name() {
            "g" => self.draw_group(node, &style)?,
            "text" => self.draw_text(node, &style).ok_or_else(|| Unknown(node.to_string()))?,
            _ => self.draw_shape(node, &style).ok_or_else(|| Unknown(node.to_string()))?,
        }
        self.content.restore_state();
        Ok(())
    }

    fn draw_group(&mut self, group: &dyn Node, style: &Style) -> Result<(), Unknown> {
        let outer = (style.opacity < 1.0).then(|| std::mem::replace(&mut self.content, Content::new()));
        let earlier_groups = self.translucency.groups.len();
        for child in group.get_children().into_iter().flatten() {
            self.draw_element(&**child, style)?;
        }
        if let Some(outer) = outer {
            if self.translucency.groups.len() > earlier_groups {
                return Err(Unknown("translucent group within another".to_owned()));
            }
            let inner = std::mem::replace(&mut self.content, outer);
            self.paint_group(inner, style.opacity);
        }
        Ok(())
    }

    fn draw_text(&mut self, node: &dyn Node, style: &Style) -> Option<()> {
        let [child] = &node.get_children()?[..] else { return None };
        let escaped = child.to_string();
        let text = font::spelled(&quick_xml::escape::unescape(&escaped).ok()?);
        let [x, y, dx, dy] = lengths(node, ["x", "y", "dx", "dy"])?;
        let start = (x + dx - style.lead * font::width(&text, style.font_size), y + dy);
        self.set_opacities(style.opacity * style.fill_opacity, style.opacity * style.fill_opacity);
        self.write(&text, start, style.font_size, style.fill?, style.is_bold);
        Some(())
    }

    fn draw_shape(&mut self, node: &dyn Node, style: &Style) -> Option<()> {
        // PDF takes no path without a point.
        if attribute(node, "d") == Some("") {
            return Some(());
        }
        self.set_opacities(style.opacity * style.fill_opacity, style.opacity);
        let content = &mut self.content;
        if let Some([red, green, blue]) = style.fill.map(shares) {
            content.set_fill_rgb(red, green, blue);
        }
        if let Some([red, green, blue]) = style.stroke.map(shares) {
            content.set_stroke_rgb(red, green, blue).set_line_width(short(style.stroke_width));
            content.set_line_cap(style.cap).set_line_join(style.join);
            content.set_dash_pattern(style.dashes.iter().copied(), 0.0);
        }
        match node.get_name() {
            "path" => trace_data(content, attribute(node, "d")?)?,
            "rect" => {
                let [x, y, width, height] = lengths(node, ["x", "y", "width", "height"])?.map(short);
                content.rect(x, y, width, height);
            }
            "circle" => {
                let [x, y, radius] = lengths(node, ["cx", "cy", "r"])?;
                trace_circle(content, (x, y), radius);
            }
            _ => return None,
        }
        match (style.fill, style.stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, Some(_)) => content.stroke(),
            (None, None) => content.end_path(),
        };
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use svg::node::element::{Ellipse, Group, Path};

    use super::*;
    use crate::pdf::Document;

    fn operators(node: impl Node) -> Result<String, Unknown> {
        let mut document = Document::default();
        let mut page = document.page((100.0, 100.0));
        page.draw(&node, (0.0, 0.0), 1.0)?;
        Ok(String::from_utf8_lossy(&page.content.finish()).replace('\n', " "))
    }

    #[test]
    fn relative_steps_and_half_circles_end_where_svg_has_them() {
        let traced = operators(Path::new().set("d", "M10 10m0-2l2 2-2 2h-3v1zM0 5a5 5 0 0 0 0-10")).unwrap();
        assert!(traced.contains("10 8 m 12 10 l 10 12 l 7 12 l 7 13 l h 0 5 m"), "{traced}");
        assert!(traced.contains("2.76 5 5 2.76 5 0 c 5 -2.76 2.76 -5 0 -5 c"), "{traced}");
    }

    #[test]
    fn what_is_not_known_is_an_error() {
        let faint = || Group::new().set("opacity", 0.5);
        assert!(operators(Ellipse::new()).is_err());
        assert!(operators(faint().add(faint())).is_err());
        for (name, value) in [
            ("d", "M0 0Q1 1 2 0"),
            ("d", "M0 0a9 9 0 0 0 1 1"),
            ("fill", "red"),
            ("mask", "x"),
            ("transform", "skewX(1)"),
        ] {
            assert!(operators(Path::new().set("d", "M0 0h1").set(name, value)).is_err(), "{name}");
        }
    }
}
