//! One step as SVG: the candidates, the pattern, its links and its effect. Roles and effects differ in
//! shape as well as in colour, so that they show in grey.

use itertools::Itertools;
use svg::Document;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};
use unica_model::puzzle::{Cell, PerCell, Placement, Puzzle, Value};
use unica_model::render::svg::{Board, CELL, LABEL_DEPTH};
use unica_model::render::{self, wrap};
use unica_model::words::printable;
use unica_solve::logic::human::{Link, LinkKind, Role, Stage};

type Point = (f64, f64);

const MARGIN: usize = 24;
const LINE_HEIGHT: usize = 20;
/// The width of a letter of the caption, in a wide font.
const LETTER: usize = 8;
const INK: &str = "#1a1a1a";
const SOLVED: &str = "#1f5fa8";
const LINK: &str = "#3c3c50";
const MAIN: &str = "#2f7fe0";
const SECOND: &str = "#f0a020";
const EXTRA: &str = "#a858d8";
const PLACED: &str = "#1fa050";
const REMOVED: &str = "#e03020";

/// Each colour and what it means.
pub const KEY: [(&str, &str); 5] = [
    (PLACED, "placed"),
    (REMOVED, "removed"),
    (MAIN, "the pattern, or what follows"),
    (SECOND, "its counterpart, or what is false"),
    (EXTRA, "a fin, an extra or a case"),
];

/// Draws an `svg` element that scales, and can stand many times in one page.
pub fn drawing(puzzle: &Puzzle, stage: &Stage) -> String {
    let (width, height) = Board::of(puzzle).extent();
    document(puzzle, stage, (width + MARGIN + 4, height + MARGIN + 4)).to_string()
}

/// Draws the step as a file of its own, with the step's words below.
pub(crate) fn captioned(puzzle: &Puzzle, stage: &Stage) -> String {
    let (width, height) = Board::of(puzzle).extent();
    let (width, text) = (width.max(9 * CELL), format!("{}: {}", stage.technique, stage.hint.text));
    let paragraphs = render::caption(puzzle).into_iter().chain([text]).chain(stage.hint.details.clone());
    let lines = paragraphs.flat_map(|paragraph| wrap(&printable(&paragraph), width / LETTER)).collect_vec();
    let (across, down) = (width + 2 * MARGIN, height + 2 * MARGIN + LINE_HEIGHT * lines.len());
    let mut document = document(puzzle, stage, (across, down)).set("width", across).set("height", down);
    for (number, line) in (1..).zip(lines) {
        let (indent, baseline) =
            (line.len() - line.trim_start().len(), MARGIN + height + 8 + LINE_HEIGHT * number);
        let text = Text::new(line.trim_start()).set("x", MARGIN + LETTER * indent).set("y", baseline);
        document = document.add(text.set("font-size", 14).set("fill", INK));
    }
    format!("{document}\n")
}

fn document(puzzle: &Puzzle, stage: &Stage, (width, height): (usize, usize)) -> Document {
    let across = (puzzle.shape().size() - 1).isqrt() + 1;
    let (board, pitch) = (Board::of(puzzle), (CELL - 6) as f64 / across as f64);
    let sheet = Sheet { puzzle, stage, label_widths: board.label_widths(), board, across, pitch };
    let grid = [
        sheet.shading(),
        sheet.board.backdrop(),
        sheet.board.labels(),
        sheet.links(),
        sheet.marks(),
        sheet.values(),
    ];
    let grid = grid
        .into_iter()
        .fold(Group::new(), Group::add)
        .set("transform", format!("translate({MARGIN} {MARGIN})"));
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("role", "img")
        .set("aria-label", format!("The grid at this step: {}", stage.technique))
        .add(
            Rectangle::new()
                .set("width", width)
                .set("height", height)
                .set("fill", "white")
                .set("class", "paper"),
        )
        .add(grid)
}

fn colour(role: Role) -> &'static str {
    match role {
        Role::Main => MAIN,
        Role::Second => SECOND,
        Role::Extra => EXTRA,
    }
}

/// Rounds to a tenth of a unit, which keeps a page small.
fn short(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

fn pair((x, y): Point) -> String {
    format!("{} {}", short(x), short(y))
}

/// The point at `distance` from `from` on the way to `to`.
fn towards(from: Point, to: Point, distance: f64) -> Point {
    let share = distance / span(from, to).max(f64::EPSILON);
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

fn span(a: Point, b: Point) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

struct Sheet<'a> {
    puzzle: &'a Puzzle,
    stage: &'a Stage,
    board: Board<'a>,
    label_widths: PerCell<usize>,
    /// The number of candidates in one row of a cell.
    across: usize,
    /// The distance from one candidate to the next.
    pitch: f64,
}

impl Sheet<'_> {
    /// The middle of a candidate.
    fn spot(&self, Placement { cell, value }: Placement) -> Point {
        let (x, y) = self.board.middle(cell);
        let rows = self.puzzle.shape().size().div_ceil(self.across);
        let offset = |place: usize, count: usize| place as f64 - (count - 1) as f64 / 2.0;
        // The rows move closer together to make room for a cage's label.
        let (shift, rise) = match self.label_widths[cell] {
            0 => (0.0, self.pitch),
            _ => (LABEL_DEPTH as f64 / 2.0 - 1.0, (CELL - LABEL_DEPTH - 4) as f64 / rows as f64),
        };
        (
            x as f64 + self.pitch * offset(value.index() % self.across, self.across),
            y as f64 + shift + rise * offset(value.index() / self.across, rows),
        )
    }

    fn squares(&self, cells: &[Cell], inset: usize) -> Path {
        let side = CELL - 2 * inset;
        let square = |&cell: &Cell| {
            let (x, y) = self.board.corner(cell);
            format!("M{} {}h{side}v{side}h-{side}z", x + inset, y + inset)
        };
        Path::new().set("d", cells.iter().map(square).join(""))
    }

    fn shading(&self) -> Group {
        let hint = &self.stage.hint;
        let houses = hint.figure.houses.iter().map(|&(house, role)| {
            self.squares(&self.puzzle.shape().houses()[house].cells, 0)
                .set("fill", colour(role))
                .set("opacity", 0.13)
        });
        let cells = hint.figure.cells.iter().map(|&(cell, role)| (cell, colour(role)));
        let cells = cells.chain(hint.placements.iter().map(|placement| (placement.cell, PLACED))).map(
            |(cell, colour)| {
                self.squares(&[cell], 2)
                    .set("fill", colour)
                    .set("fill-opacity", 0.13)
                    .set("stroke", colour)
                    .set("stroke-width", 1.5)
            },
        );
        houses.chain(cells).fold(Group::new(), Group::add)
    }

    fn links(&self) -> Group {
        let group = Group::new()
            .set("fill", "none")
            .set("stroke", LINK)
            .set("stroke-width", 1.5)
            .set("opacity", 0.8)
            .set("class", "links");
        self.stage.hint.figure.links.iter().filter_map(|link| self.link(link)).fold(group, Group::add)
    }

    /// A link joins the nearest members of its ends. It is bent, so that it misses what lies between them.
    fn link(&self, link: &Link) -> Option<Path> {
        let ends =
            link.from.iter().cartesian_product(&link.to).map(|(&from, &to)| (self.spot(from), self.spot(to)));
        let (from, to) = ends.min_by(|a, b| span(a.0, a.1).total_cmp(&span(b.0, b.1)))?;
        let bend = if span(from, to) < 1.5 * self.pitch { 1.3 } else { (30.0 / span(from, to)).min(0.3) };
        let control =
            ((from.0 + to.0) / 2.0 + bend * (to.1 - from.1), (from.1 + to.1) / 2.0 - bend * (to.0 - from.0));
        let [from, to] = [from, to].map(|end| towards(end, control, self.pitch / 2.0));
        let mut path = format!("M{}Q{} {}", pair(from), pair(control), pair(to));
        if link.kind == LinkKind::Forces {
            let back = towards(to, control, 6.0);
            let (x, y) = ((to.1 - back.1) / 2.0, (back.0 - to.0) / 2.0);
            path += &format!(
                "M{}L{}L{}",
                pair((back.0 + x, back.1 + y)),
                pair(to),
                pair((back.0 - x, back.1 - y))
            );
        }
        let path = Path::new().set("d", path);
        Some(if link.kind == LinkKind::Weak { path.set("stroke-dasharray", "3 3") } else { path })
    }

    fn marks(&self) -> Group {
        let (hint, radius) = (&self.stage.hint, short(self.pitch / 2.0));
        let disc = |candidate, colour| {
            let (x, y) = self.spot(candidate);
            Circle::new()
                .set("cx", short(x))
                .set("cy", short(y))
                .set("r", radius)
                .set("fill", colour)
                .set("stroke", colour)
        };
        let is_changed =
            |candidate| hint.eliminations.contains(candidate) || hint.placements.contains(candidate);
        let mut group = Group::new().set("fill-opacity", 0.4);
        for &(candidate, role) in
            hint.figure.candidates.iter().filter(|(candidate, _)| !is_changed(candidate))
        {
            let ((x, y), side) = (self.spot(candidate), short(1.8 * radius));
            let square = Rectangle::new().set("x", short(x - side / 2.0)).set("y", short(y - side / 2.0));
            group = match role {
                Role::Main => group.add(disc(candidate, MAIN)),
                Role::Second => group.add(
                    square.set("width", side).set("height", side).set("fill", SECOND).set("stroke", SECOND),
                ),
                Role::Extra => {
                    group.add(disc(candidate, EXTRA).set("stroke-width", 2.5).set("stroke-dasharray", "2 2"))
                }
            };
        }
        for &candidate in &hint.eliminations {
            let (x, y) = self.spot(candidate);
            let slash = format!("M{}L{}", pair((x - radius, y + radius)), pair((x + radius, y - radius)));
            group = group
                .add(disc(candidate, REMOVED))
                .add(Path::new().set("d", slash).set("stroke", REMOVED).set("stroke-width", 1.3));
        }
        hint.placements
            .iter()
            .fold(group, |group, &placement| group.add(disc(placement, PLACED).set("stroke-width", 2.5)))
    }

    fn values(&self) -> Group {
        let Stage { placed, candidates, .. } = self.stage;
        let written = |values: Vec<(Value, Point)>, size: f64, colour| {
            let text = |(value, (x, y)): (Value, Point)| {
                Text::new(value.to_string()).set("x", short(x)).set("y", short(y + 0.35 * size))
            };
            values
                .into_iter()
                .map(text)
                .fold(Group::new().set("font-size", short(size)).set("fill", colour), Group::add)
        };
        let large = |is_given: bool| {
            let cells =
                placed.placements().filter(|held| self.puzzle.givens()[held.cell].is_some() == is_given);
            cells
                .map(|held| (held.value, self.board.middle(held.cell)))
                .map(|(value, (x, y))| (value, (x as f64, y as f64)))
                .collect()
        };
        let open = self.puzzle.shape().cells().filter(|&cell| placed[cell].is_none());
        let small = open.flat_map(|cell| {
            candidates[cell].iter().map(move |value| (value, self.spot(cell.holding(value))))
        });
        Group::new()
            .set("text-anchor", "middle")
            .add(written(large(true), 28.0, INK).set("font-weight", "bold").set("class", "given"))
            .add(written(large(false), 28.0, SOLVED).set("class", "solved"))
            .add(written(small.collect(), 0.86 * self.pitch, "#333333").set("class", "pencil"))
    }
}
