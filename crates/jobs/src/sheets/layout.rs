//! Which figures share a page, and how large each is. Lengths are in points.

use unica_model::render::svg::CELL;

use super::Paper;
use super::figure::{Figure, LINE_HEIGHT, lines};

pub(super) const MM: f64 = 72.0 / 25.4;
pub(super) const MARGIN: f64 = 12.0 * MM;
pub(super) const HEADING_HEIGHT: f64 = 22.0;
/// The gaps between columns and between rows.
pub(super) const GAP: (f64, f64) = (10.0 * MM, 5.0 * MM);
/// A drawing stands this far from its caption and from its rules.
pub(super) const PADDING: f64 = 1.0 * MM;
/// A browser has other fonts, and may need a further line here and there.
const SLACK: f64 = LINE_HEIGHT;

/// In a smaller cell, a digit is under 6 points.
const SMALLEST_CELL: f64 = 3.5 * MM;
/// In a smaller cell, the sum of a cage is under 4 points.
const SMALLEST_CELL_WITH_SMALL_PRINT: f64 = 5.0 * MM;
/// Unless the user sets their number, puzzles share a page only if a player can write in the cells.
const WRITABLE_CELL: f64 = 7.0 * MM;
const LARGEST_CELL: f64 = 20.0 * MM;
/// A figure that is alone keeps this share of the page for its drawing, even if its words must go on overleaf.
const SHARE_OF_A_LONE_DRAWING: f64 = 0.6;

pub(super) struct Layout {
    /// Without a paper, the pages fit on either.
    pub paper: Option<Paper>,
    /// The width and height within the margins.
    pub area: (f64, f64),
    per_page: Option<usize>,
}

pub(super) struct Page<'a> {
    pub heading: &'static str,
    /// The rules that all its figures have, which stand once below the heading.
    pub common: Vec<&'a str>,
    pub columns: usize,
    /// The width and height that each figure may take.
    pub slot: (f64, f64),
    pub figures: Vec<Placed<'a>>,
}

pub(super) struct Placed<'a> {
    pub figure: &'a Figure,
    /// The rules that stand below it.
    pub rules: Vec<&'a str>,
    /// The points for one unit of the drawing.
    pub scale: f64,
}

impl Paper {
    pub(super) fn size(self) -> (f64, f64) {
        match self {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        }
    }
}

impl Page<'_> {
    fn smallest_cell(&self) -> f64 {
        self.figures.iter().map(Placed::cell).fold(f64::INFINITY, f64::min)
    }

    fn is_legible(&self) -> bool {
        self.figures.iter().all(|placed| placed.cell() >= smallest_cell(placed.figure))
    }
}

impl Placed<'_> {
    fn cell(&self) -> f64 {
        self.scale * CELL as f64
    }
}

fn smallest_cell(figure: &Figure) -> f64 {
    if figure.has_small_print() { SMALLEST_CELL_WITH_SMALL_PRINT } else { SMALLEST_CELL }
}

fn height_of(paragraphs: &[&str], width: f64) -> f64 {
    LINE_HEIGHT * paragraphs.iter().map(|paragraph| lines(paragraph, width).len()).sum::<usize>() as f64
}

/// What differs between the pages of puzzles and those of solutions.
struct Series {
    heading: &'static str,
    /// The most figures on a page, if they are small, of a middle size, or large.
    most: [usize; 3],
    /// Figures share a page only if their cells are at least so large.
    least_cell: f64,
}

const PUZZLES: Series = Series { heading: "Puzzles", most: [9, 4, 1], least_cell: WRITABLE_CELL };
const SOLUTIONS: Series = Series { heading: "Solutions", most: [16, 9, 4], least_cell: SMALLEST_CELL };
/// The numbers of figures that fill a page evenly.
const COUNTS: [usize; 6] = [16, 9, 6, 4, 2, 1];

impl Series {
    fn most_with(&self, figure: &Figure) -> usize {
        match figure.bulk() {
            0..=6 => self.most[0],
            7..=12 => self.most[1],
            _ => self.most[2],
        }
    }
}

impl Layout {
    pub fn new(paper: Option<Paper>, per_page: Option<usize>) -> Layout {
        let (width, height) = paper.map_or((Paper::A4.size().0, Paper::Letter.size().1), Paper::size);
        Layout { paper, area: (width - 2.0 * MARGIN, height - 2.0 * MARGIN), per_page }
    }

    /// Says why the puzzle cannot be read on a page with as many of its like as the user asks for, if it cannot.
    pub fn admit(&self, figure: &Figure) -> Result<(), String> {
        let fits = |&slots: &usize| self.page(PUZZLES.heading, &vec![figure; slots], slots).is_legible();
        let asked = self.per_page.unwrap_or(1);
        match (2..=asked).rev().find(fits).unwrap_or(1) {
            slots if slots == asked => Ok(()),
            slots => Err(format!(
                "its cells would be under {:.1} mm; give --per-page {slots}",
                smallest_cell(figure) / MM
            )),
        }
    }

    /// Gives the side of a cell in millimetres, if that is too small to read even on a page of its own.
    pub fn cramped_cell(&self, figure: &Figure) -> Option<f64> {
        let page = self.page(PUZZLES.heading, &[figure], 1);
        (!page.is_legible()).then(|| page.smallest_cell() / MM)
    }

    pub fn pages_of_puzzles<'a>(&self, figures: &'a [Figure]) -> Vec<Page<'a>> {
        let Some(slots) = self.per_page else { return self.pages(&PUZZLES, figures) };
        // Puzzles whose rules differ need more words than the same one repeated, so a page may take fewer.
        paginate(figures, |rest| {
            let page = |slots: usize| self.page(PUZZLES.heading, &rest[..slots.min(rest.len())], slots);
            (2..=slots).rev().map(page).find(Page::is_legible).unwrap_or_else(|| page(1))
        })
    }

    pub fn pages_of_solutions<'a>(&self, figures: &'a [Figure]) -> Vec<Page<'a>> {
        self.pages(&SOLUTIONS, figures)
    }

    /// Gives each page as many of the next figures as suit their size.
    fn pages<'a>(&self, series: &Series, figures: &'a [Figure]) -> Vec<Page<'a>> {
        // A short list has no more slots than it needs, or than a large figure gets.
        let needed = figures.len().max(series.most[2]);
        let enough = COUNTS.into_iter().rev().find(|&count| count >= needed).unwrap_or(COUNTS[0]);
        paginate(figures, |rest| {
            let mut best: Option<Page> = None;
            for slots in COUNTS.into_iter().filter(|&slots| slots <= enough) {
                let suited = rest.iter().take(slots).take_while(|figure| slots <= series.most_with(figure));
                let page = self.page(series.heading, &Vec::from_iter(suited.copied()), slots);
                let taken = best.as_ref().map_or(0, |best| best.figures.len());
                // Half a page gains nothing for a figure that has no neighbour.
                let is_of_use = page.figures.len() > taken.max(usize::from(slots == 2));
                if is_of_use && (slots == 1 || page.smallest_cell() >= series.least_cell) {
                    best = Some(page);
                }
            }
            best.expect("any figure can have a page of its own")
        })
    }

    /// Arranges the figures in so many slots, in the number of columns that makes their cells largest.
    fn page<'a>(&self, heading: &'static str, figures: &[&'a Figure], slots: usize) -> Page<'a> {
        let arranged =
            (1..=slots).map(|columns| self.arranged(heading, figures, (columns, slots.div_ceil(columns))));
        let better = |best: Page<'a>, page: Page<'a>| {
            if page.smallest_cell() > best.smallest_cell() { page } else { best }
        };
        arranged.reduce(better).expect("a page has a slot")
    }

    fn arranged<'a>(
        &self,
        heading: &'static str,
        figures: &[&'a Figure],
        (columns, rows): (usize, usize),
    ) -> Page<'a> {
        let mut common: Vec<&str> = Vec::new();
        if let [first, others @ ..] = figures
            && !others.is_empty()
        {
            let shared =
                first.rules.iter().filter(|rule| others.iter().all(|other| other.rules.contains(rule)));
            common.extend(shared.map(String::as_str));
        }
        let above = HEADING_HEIGHT + height_of(&common, self.area.0) + GAP.1;
        let share = |whole: f64, gap: f64, count: usize| (whole + gap) / count as f64 - gap;
        let slot = (share(self.area.0, GAP.0, columns), share(self.area.1 - above - SLACK, GAP.1, rows));
        let place = |&figure: &&'a Figure| {
            let rules =
                Vec::from_iter(figure.rules.iter().map(String::as_str).filter(|rule| !common.contains(rule)));
            let words = LINE_HEIGHT * figure.caption_lines(slot.0).len() as f64 + height_of(&rules, slot.0);
            let mut height = slot.1 - words - 2.0 * PADDING;
            if columns * rows == 1 {
                let needed = figure.frame.1 * WRITABLE_CELL / CELL as f64;
                height = height.max(
                    needed.max(SHARE_OF_A_LONE_DRAWING * slot.1).min(slot.1 - LINE_HEIGHT - 2.0 * PADDING),
                );
            }
            let scale =
                (slot.0 / figure.frame.0).min(height / figure.frame.1).min(LARGEST_CELL / CELL as f64);
            Placed { figure, rules, scale }
        };
        let figures = figures.iter().map(place).collect();
        Page { heading, common, columns, slot, figures }
    }
}

/// Calls `next_page` with the figures that are left, until none is.
fn paginate<'a>(figures: &'a [Figure], next_page: impl Fn(&[&'a Figure]) -> Page<'a>) -> Vec<Page<'a>> {
    let (figures, mut pages, mut done) = (Vec::from_iter(figures), Vec::new(), 0);
    while done < figures.len() {
        let page = next_page(&figures[done..]);
        done += page.figures.len();
        pages.push(page);
    }
    pages
}
