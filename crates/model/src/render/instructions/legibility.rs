//! How much of each rule a reader can take from its sign on paper.
//!
//! The judgement is cautious, since a needless sentence costs a line and a misread sign costs the puzzle.

use itertools::Itertools;

use crate::puzzle::rule::sign::{Ends, Figure, Mark, Sign};
use crate::puzzle::{Cell, PerCell, Puzzle, Rule, Shape};
use crate::render::key::{is_familiar, needs_a_tag};
use crate::render::svg::{Board, CELL, LABEL_ROOM};

const LETTERS: usize = 26;
/// A dot or a tag has room for two digits, and a clue's frame for no more.
const LARGEST_IN_A_FRAME: i64 = 99;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Legibility {
    Clear,
    /// The sign shows the cells, but only its colour or a small tag tells it from the sign of another rule.
    ByColour,
    /// The sign does not show the cells, their order or the clue beyond doubt.
    Doubtful,
}

/// The rules of one puzzle, which share a drawing.
pub(super) struct Company<'a> {
    shape: &'a Shape,
    pub rules: Vec<&'a Rule>,
    label_widths: PerCell<usize>,
    /// The rows in which a label is too long for its cell, and so may cover another.
    crowded_rows: Vec<usize>,
}

impl<'a> Company<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Company<'a> {
        let (shape, widths) = (puzzle.shape(), Board::of(puzzle).label_widths());
        let crowded = shape.cells().filter(|&cell| widths[cell] > LABEL_ROOM);
        Company {
            shape,
            rules: shape.rules().iter().chain(puzzle.rules()).collect(),
            crowded_rows: crowded.map(|cell| shape.position(cell).0).collect(),
            label_widths: widths,
        }
    }

    pub fn legibility(&self, rule: &Rule) -> Legibility {
        let sign = rule.kind().sign;
        let is_a_twin = |other: &Rule| other.kind() != rule.kind() && look_alike(sign, other.kind().sign);
        if rule.kind().is_global() {
            Legibility::Clear
        } else if !self.shows_all(rule) {
            Legibility::Doubtful
        } else if !is_familiar(sign) && self.others(rule).any(is_a_twin) || self.has_a_tag(rule) {
            Legibility::ByColour
        } else {
            Legibility::Clear
        }
    }

    fn others(&self, rule: &Rule) -> impl Iterator<Item = &'a Rule> {
        self.rules.iter().copied().filter(move |&other| !std::ptr::eq(other, rule))
    }

    fn has_a_tag(&self, rule: &Rule) -> bool {
        needs_a_tag(rule, self.rules.iter().copied())
    }

    fn shows_all(&self, rule: &Rule) -> bool {
        let cells = rule.cells();
        let overlapping = || self.others(rule).filter(|other| meet(cells, other.cells()));
        let overlaps_a_cage = || overlapping().any(|other| self.is_outlined(other));
        match rule.kind().sign {
            Sign::None | Sign::Trace | Sign::Diagonals => false,
            Sign::Shading if rule.adds_houses() => self.is_one_area(cells) && !self.touches_a_tint(rule),
            Sign::Shading | Sign::Cage(..) => self.is_clear_cage(cells) && !overlaps_a_cage(),
            Sign::Groups(_, groups) => {
                let lettered = self.rules.iter().filter(|own| matches!(own.kind().sign, Sign::Groups(..)));
                let groups = groups(rule);
                lettered.count() <= LETTERS
                    && cells.iter().all_unique()
                    && groups.iter().all(|group| self.is_clear_cage(group))
                    && (!rule.arguments().is_empty() || self.are_shifted_copies(&groups))
                    && !overlaps_a_cage()
            }
            Sign::Line(_, ends) => self.is_clear_line(rule, ends),
            Sign::Mark(mark) => self.is_clear_mark(rule, mark),
            Sign::Figure(Figure::Tint(_)) => !self.touches_a_tint(rule),
            // The cells of such a rule belong together, which their figures do not show.
            Sign::Figure(Figure::Ring) if self.others(rule).any(|other| other.is(rule.kind())) => false,
            Sign::Figure(_) => {
                !overlapping().any(|other| matches!(other.kind().sign, Sign::Figure(_) | Sign::Line(..)))
            }
            Sign::Clue(_) => {
                let place = self.place_of_clue(rule);
                rule.number() <= LARGEST_IN_A_FRAME
                    && self.others(rule).all(|other| self.place_of_clue(other) != place)
            }
        }
    }

    fn is_outlined(&self, rule: &Rule) -> bool {
        match rule.kind().sign {
            Sign::Cage(..) | Sign::Groups(..) => true,
            Sign::Shading => !rule.adds_houses(),
            // A quadruple that is no circle is drawn as a cage.
            Sign::Mark(Mark::Quadruple) => !self.is_a_quadruple(rule),
            _ => false,
        }
    }

    fn is_one_area(&self, cells: &[Cell]) -> bool {
        self.shape.areas(cells).len() == 1
    }

    fn is_clear_cage(&self, cells: &[Cell]) -> bool {
        let is_crowded = |&first: &Cell| {
            self.crowded_rows.contains(&self.shape.position(first).0)
                || self.rules.iter().any(|rule| self.meets_the_label(rule, first))
        };
        self.is_one_area(cells) && !cells.iter().min().is_some_and(is_crowded)
    }

    /// Whether the rule's sign is a mark on the top of the cell, where the cell's label reaches.
    fn meets_the_label(&self, rule: &Rule, cell: Cell) -> bool {
        let has = |step| self.shape.step(cell, step).is_some_and(|other| rule.cells().contains(&other));
        // A mark is on the left corner, or else no nearer than the middle of the top, less the radius of a dot.
        let start = if has((-1, -1)) { 0 } else { CELL / 2 - 5 };
        self.label_widths[cell] > start
            && matches!(rule.kind().sign, Sign::Mark(_))
            && has((0, 0))
            && has((-1, 0))
    }

    /// In grey, tints that touch run into one another.
    fn touches_a_tint(&self, rule: &Rule) -> bool {
        let around =
            rule.cells().iter().flat_map(|&cell| self.shape.beside(cell).chain([cell])).collect_vec();
        let is_one_tint = |other: &Rule| other.is(rule.kind()) && !rule.adds_houses();
        self.others(rule)
            .filter(|other| is_tinted(other) && !is_one_tint(other))
            .any(|other| other.kind().is_global() || meet(&around, other.cells()))
    }

    /// The letter on the groups of a clone does not show which cell goes with which.
    fn are_shifted_copies(&self, groups: &[&[Cell]]) -> bool {
        let steps = |group: &&[Cell]| group.iter().map(|&cell| self.offset(group[0], cell)).collect_vec();
        groups.iter().map(steps).all_equal()
    }

    fn offset(&self, from: Cell, to: Cell) -> (isize, isize) {
        let [from, to] = [from, to].map(|cell| self.shape.position(cell));
        (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
    }

    fn are_neighbours(&self, a: Cell, b: Cell) -> bool {
        let (down, across) = self.offset(a, b);
        down.abs().max(across.abs()) == 1 && self.shape.step(a, (down, across)).is_some()
    }

    fn is_clear_line(&self, rule: &Rule, ends: Ends) -> bool {
        let cells = rule.cells();
        let is_a_path = cells.len() > 1
            && cells.iter().all_unique()
            && cells.windows(2).all(|link| self.are_neighbours(link[0], link[1]))
            && (ends != Ends::Joined || self.are_neighbours(cells[0], cells[cells.len() - 1]));
        // A reader takes a pill from left to right, or downwards.
        let pill = &cells[..if ends == Ends::Arrow { rule.number() as usize } else { 0 }];
        let runs = |step| pill.windows(2).all(|link| self.offset(link[0], link[1]) == step);
        let is_in_the_way = |other: &Rule| {
            // Thermometers that share only their bulb, and arrows that share only their circle, stay apart.
            let shares_its_start = other.is(rule.kind())
                && matches!(ends, Ends::Bulb | Ends::Arrow)
                && pill.is_empty()
                && other.cells()[0] == cells[0];
            matches!(other.kind().sign, Sign::Line(..) | Sign::Trace)
                && meet(&cells[usize::from(shares_its_start)..], other.cells())
        };
        is_a_path && (runs((0, 1)) || runs((1, 0))) && !self.others(rule).any(is_in_the_way)
    }

    fn is_clear_mark(&self, rule: &Rule, mark: Mark) -> bool {
        let cells = rule.cells();
        let is_in_place = match mark {
            Mark::Quadruple => self.is_a_quadruple(rule),
            _ => self.shape.beside(cells[0]).contains(&cells[1]) && rule.number() <= LARGEST_IN_A_FRAME,
        };
        let middle = self.middle(cells);
        let covers_it = |other: &Rule| match other.kind().sign {
            Sign::Mark(_) => self.middle(other.cells()) == middle,
            Sign::Line(..) => {
                other.cells().get(..2).is_some_and(|link| self.middle(link) == middle)
                    && self.has_a_tag(other)
            }
            _ => false,
        };
        is_in_place
            && !self.others(rule).any(covers_it)
            && !cells.iter().any(|&cell| self.meets_the_label(rule, cell))
    }

    fn is_a_quadruple(&self, rule: &Rule) -> bool {
        let is_a_block = rule.cells().len() == 4
            && rule.cells().iter().array_combinations().all(|[&a, &b]| self.are_neighbours(a, b));
        is_a_block && rule.numbers("values").len() <= 4
    }

    /// Gives the mean of the cells' positions, in half cells.
    fn middle(&self, cells: &[Cell]) -> (usize, usize) {
        let positions = cells.iter().map(|&cell| self.shape.position(cell));
        let (rows, columns) = positions.fold((0, 0), |sums, own| (sums.0 + own.0, sums.1 + own.1));
        (2 * rows / cells.len(), 2 * columns / cells.len())
    }

    fn place_of_clue(&self, rule: &Rule) -> Option<(isize, isize)> {
        let (down, across) = rule.kind().scope.direction(rule.cells(), self.shape)?;
        let (row, column) = self.shape.position(rule.cells()[0]);
        Some((row as isize - down, column as isize - across))
    }
}

fn meet(cells: &[Cell], others: &[Cell]) -> bool {
    cells.iter().any(|cell| others.contains(cell))
}

fn is_tinted(rule: &Rule) -> bool {
    match rule.kind().sign {
        Sign::Groups(..) | Sign::Figure(Figure::Tint(_) | Figure::Peak | Figure::Pit) => true,
        Sign::Shading => rule.adds_houses(),
        _ => false,
    }
}

/// Whether the first sign could be taken for the second in grey.
fn look_alike(sign: Sign, other: Sign) -> bool {
    match (sign, other) {
        (Sign::Line(_, Ends::Plain | Ends::Joined), Sign::Line(_, Ends::Plain | Ends::Joined)) => true,
        (Sign::Line(_, ends), Sign::Line(_, others)) => ends == others,
        (Sign::Cage(..), Sign::Cage(..)) | (Sign::Groups(..), Sign::Groups(..)) => true,
        (Sign::Figure(Figure::Tint(_)), Sign::Figure(Figure::Tint(_) | Figure::Square) | Sign::Shading) => {
            true
        }
        _ => false,
    }
}
