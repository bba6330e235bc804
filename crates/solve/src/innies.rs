//! Innies and outies: sums that no rule states, and that make a killer or a little killer tractable.
//!
//! This only suggests which equations to add up. Each engine adds them itself, and any sum of true equations is true,
//! so a fault here can cost time but cannot sway a verdict.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unica_model::puzzle::{Cell, Constraint, Equation, House, HouseKind, Layout, Puzzle, Shape};

/// With more equations than this, looking for tight sums takes too long.
const MOST_CLIMBED: usize = 200;

/// A stated sum is tightened if it is one standard deviation off the average, and then kept if it is three.
const PROMISING: f64 = 1.0;
const TIGHT: f64 = 9.0;

/// A tight sum is too large to be of use if its norm times the grid's size is above this.
const MOST_SPREAD: usize = 800;

/// Some equations to add up. Each is given by its place among [`Suggestions::known`], and has a sign.
pub(crate) type Combination = Vec<(usize, i64)>;

#[derive(Default)]
pub(crate) struct Suggestions {
    /// The total of each house, in their order, and then the equations that the rules state.
    pub known: Vec<Equation>,
    pub combinations: Vec<Combination>,
}

/// The sums that an engine has a use for.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub most_terms: usize,
    /// A plain sum of cells that share a house may be longer.
    pub most_terms_of_a_cage: usize,
}

pub(crate) fn suggest(puzzle: &Puzzle, wanted: Wanted) -> Suggestions {
    let (shape, stated) =
        (puzzle.shape(), puzzle.constraints().filter_map(Constraint::equation).collect_vec());
    if stated.is_empty() {
        return Suggestions::default();
    }
    let mut seen: FxHashSet<Vec<Cell>> =
        stated.iter().map(|own| own.terms.iter().map(|term| term.0).sorted().collect()).collect();
    let known = shape.houses().iter().map(House::equation).chain(stated).collect_vec();
    let (mut sum, mut combinations) = (Sum::new(shape, &known), Vec::new());
    let stated = shape.houses().len()..known.len();

    // Each choice says whether to take an equation away, given the numbers of its terms that cancel and that do not.
    let choices: [fn(usize, usize) -> bool; 3] = [|_, out| out == 0, |within, out| within > out, |_, _| true];
    for area in areas(shape) {
        sum.clear();
        area.iter().for_each(|&house| sum.add(house, 1));
        let touching = stated.clone().filter(|&place| sum.cancelled_by(place) > 0).collect_vec();
        for takes in choices {
            for &place in &touching {
                let within = sum.cancelled_by(place);
                if within > 0 && takes(within, known[place].terms.len() - within) && !sum.has(place) {
                    sum.add(place, -1);
                }
            }
            if sum.parts.len() > area.len() && sum.is_short(wanted) && seen.insert(sum.cells()) {
                combinations.push(sum.parts.clone());
            }
        }
    }
    for start in stated.clone().filter(|_| known.len() <= MOST_CLIMBED) {
        sum.clear();
        sum.add(start, 1);
        if sum.tightness() >= PROMISING {
            sum.climb();
            let is_small = sum.norm as usize * shape.size() <= MOST_SPREAD;
            if sum.tightness() >= TIGHT && is_small && seen.insert(sum.cells()) {
                combinations.push(sum.parts.clone());
            }
        }
    }
    Suggestions { known, combinations }
}

/// Lists groups of houses that share no cell, by their indexes.
fn areas(shape: &Shape) -> Vec<Vec<usize>> {
    let mut areas = (0..shape.houses().len()).map(|house| vec![house]).collect_vec();
    if shape.plan().layout == Layout::Square {
        let of_kind = |kind| shape.houses().iter().positions(|house| house.kind == kind).collect_vec();
        for lines in [HouseKind::Row, HouseKind::Column].map(of_kind) {
            areas.extend((2..=lines.len()).flat_map(|length| lines.windows(length).map(Vec::from)));
        }
        areas.extend(of_kind(HouseKind::Box).into_iter().combinations(2));
    }
    areas
}

/// A sum of equations that is being built.
struct Sum<'a> {
    shape: &'a Shape,
    known: &'a [Equation],
    parts: Combination,
    coefficients: Vec<i64>,
    /// The sum of the coefficients' squares.
    norm: i64,
    /// Twice the amount by which the total is above that of average values.
    excess: i64,
}

impl<'a> Sum<'a> {
    fn new(shape: &'a Shape, known: &'a [Equation]) -> Sum<'a> {
        Sum { shape, known, parts: Vec::new(), coefficients: vec![0; shape.cell_count()], norm: 0, excess: 0 }
    }

    fn clear(&mut self) {
        self.parts.clear();
        self.coefficients.fill(0);
        (self.norm, self.excess) = (0, 0);
    }

    fn has(&self, place: usize) -> bool {
        self.parts.iter().any(|part| part.0 == place)
    }

    /// Gives the norm and the excess that adding an equation would lead to.
    fn after(&self, place: usize, sign: i64) -> (i64, i64) {
        let (equation, mut norm, mut excess) = (&self.known[place], self.norm, self.excess);
        for &(cell, by) in &equation.terms {
            norm += by * (by + 2 * sign * self.coefficients[cell.index()]);
            excess -= sign * by * (self.shape.size() as i64 + 1);
        }
        (norm, excess + 2 * sign * equation.total)
    }

    fn add(&mut self, place: usize, sign: i64) {
        (self.norm, self.excess) = self.after(place, sign);
        self.known[place].terms.iter().for_each(|&(cell, by)| self.coefficients[cell.index()] += sign * by);
        self.parts.push((place, sign));
    }

    fn cancelled_by(&self, place: usize) -> usize {
        self.known[place]
            .terms
            .iter()
            .filter(|&&(cell, by)| by == 1 && self.coefficients[cell.index()] > 0)
            .count()
    }

    fn cells(&self) -> Vec<Cell> {
        self.shape.cells().filter(|cell| self.coefficients[cell.index()] != 0).collect()
    }

    fn is_short(&self, wanted: Wanted) -> bool {
        let is_cage = |cells: Vec<Cell>| {
            cells.iter().map(|cell| self.coefficients[cell.index()]).all_equal()
                && self.shape.houses_of(cells[0]).any(|house| cells.iter().all(|&cell| house.contains(cell)))
        };
        match self.norm as usize {
            0 => self.excess != 0,
            terms => {
                terms <= wanted.most_terms || terms <= wanted.most_terms_of_a_cage && is_cage(self.cells())
            }
        }
    }

    /// The square of the number of standard deviations by which the total is off that of random values.
    fn tightness(&self) -> f64 {
        self.tightness_of((self.norm, self.excess))
    }

    fn tightness_of(&self, (norm, excess): (i64, i64)) -> f64 {
        3.0 * (excess as f64).powi(2) / (norm.max(1) as f64 * (self.shape.size().pow(2) as f64 - 1.0))
    }

    /// Adds the equation that makes the sum tightest, for as long as one that overlaps it makes it tighter.
    fn climb(&mut self) {
        while self.parts.len() < self.known.len() {
            let overlaps = |&place: &usize| {
                self.known[place].terms.iter().any(|term| self.coefficients[term.0.index()] != 0)
            };
            let is_free = |&place: &usize| place < self.shape.houses().len() || !self.has(place);
            let moves = (0..self.known.len()).filter(overlaps).filter(is_free).cartesian_product([1, -1]);
            let rated = moves.map(|(place, sign)| (self.tightness_of(self.after(place, sign)), place, sign));
            match rated.max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((tightness, place, sign)) if tightness > self.tightness() => self.add(place, sign),
                _ => return,
            }
        }
    }
}
