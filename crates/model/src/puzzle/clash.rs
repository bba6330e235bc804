//! Givens that break a rule as they stand.

use itertools::Itertools;

use super::{Cell, ClassicCells, Constraint, Grid, House, Placement, Puzzle, Rule, Shape, Value, Values};
use crate::words::listed;

/// A value that stands more than once in a house.
pub struct Repeat<'a> {
    pub house: &'a House,
    pub value: Value,
    pub cells: Vec<Cell>,
}

/// The values that `grid` holds more than once in `house`.
fn repeated(grid: &Grid, house: &House) -> Values {
    let (mut once, mut twice) = (Values::NONE, Values::NONE);
    for value in house.cells.iter().filter_map(|&cell| grid[cell]) {
        twice |= once & Values::only(value);
        once |= Values::only(value);
    }
    twice
}

/// Tests a 9x9 grid for a repeat or a value above 9, without a branch. A house's sum has a counter for each value.
pub(super) fn has_repeat(cells: &ClassicCells) -> bool {
    const MORE_THAN_ONCE: u64 = 0xFFFF_FFFE_EEEE_EEEE;
    static COUNTERS: [u64; 256] = {
        let (mut counters, mut number) = ([1 << (4 * 9); 256], 0);
        while number <= 9 {
            counters[number] = 1 << (4 * number) >> 4;
            number += 1;
        }
        counters
    };
    let (mut sums, mut columns) = (0, [0; 9]);
    for band in cells.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (stack, in_box) in boxes.iter_mut().enumerate() {
                let mut in_triad = 0;
                for column in 3 * stack..3 * stack + 3 {
                    let counter = COUNTERS[usize::from(Value::number_or_zero(row[column]))];
                    (columns[column], in_triad) = (columns[column] + counter, in_triad + counter);
                }
                (*in_box, in_row) = (*in_box + in_triad, in_row + in_triad);
            }
            sums |= in_row;
        }
        sums |= boxes[0] | boxes[1] | boxes[2];
    }
    columns.iter().fold(sums, |sums, column| sums | column) & MORE_THAN_ONCE != 0
}

impl Repeat<'_> {
    fn describe(&self, shape: &Shape) -> String {
        let often = match self.cells.len() {
            2 => "twice".to_owned(),
            count => format!("in {count} cells"),
        };
        let cells = listed(self.cells.iter().map(|&cell| shape.cell_name(cell)));
        format!("{} has {} {often} ({cells})", self.house, self.value)
    }
}

impl Puzzle {
    /// Whether the givens break a rule as they stand.
    #[doc(hidden)]
    pub fn is_contradictory(&self) -> bool {
        match self.givens.as_classic() {
            Some(givens) if self.shape.is_classic() && self.is_plain() => has_repeat(givens),
            _ => {
                self.repeats().next().is_some()
                    || self.forbidden_givens().next().is_some()
                    || self.breaches().next().is_some()
            }
        }
    }

    /// Every repeated value, house by house.
    #[doc(hidden)]
    pub fn repeats(&self) -> impl Iterator<Item = Repeat<'_>> {
        self.shape.houses().iter().flat_map(move |house| {
            repeated(&self.givens, house).iter().map(move |value| {
                let cells = house.cells.iter().copied().filter(|&cell| self.givens[cell] == Some(value));
                Repeat { house, value, cells: cells.collect() }
            })
        })
    }

    /// The givens that their own cell does not allow.
    #[doc(hidden)]
    pub fn forbidden_givens(&self) -> impl Iterator<Item = Placement> {
        self.givens.placements().filter(|given| !self.allowed(given.cell).contains(given.value))
    }

    /// Each part of a rule that the givens break, with the givens that do.
    fn breaches(&self) -> impl Iterator<Item = (&Rule, Vec<Cell>)> {
        let parts =
            self.rules().iter().flat_map(|rule| rule.constraints().iter().map(move |part| (rule, part)));
        let broken = parts
            .filter(|(_, part)| !matches!(part, Constraint::Limit { .. }) && part.is_broken_by(&self.givens));
        broken.map(|(rule, part)| {
            // A rule's own order comes first, since a constraint may read its cells in another.
            let own = rule.cells().iter().filter(|cell| part.cells().contains(cell));
            let given = own.chain(part.cells()).copied().unique().filter(|&cell| self.givens[cell].is_some());
            let is_repeated = |&cell: &Cell| {
                given.clone().filter(|&other| self.givens[other] == self.givens[cell]).count() > 1
            };
            let has_repeat = part.is_distinct() && given.clone().any(|cell| is_repeated(&cell));
            (rule, given.clone().filter(|cell| !has_repeat || is_repeated(cell)).collect())
        })
    }

    /// The givens that take part in a clash, in reading order.
    #[doc(hidden)]
    pub fn clashing_cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.repeats().flat_map(|repeat| repeat.cells).collect();
        cells.extend(self.forbidden_givens().map(|given| given.cell));
        cells.extend(self.breaches().flat_map(|(_, cells)| cells));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// Each pair of givens that are equal and share a house, or that break a rule between them, in reading order.
    #[doc(hidden)]
    pub fn clashing_pairs(&self) -> Vec<[Cell; 2]> {
        let later_twins = |Placement { cell, value }| {
            let twins = self
                .shape
                .peers(cell)
                .iter()
                .filter(move |&&peer| peer > cell && self.givens[peer] == Some(value));
            twins.map(move |&twin| [cell, twin])
        };
        let mut pairs: Vec<[Cell; 2]> = self.givens.placements().flat_map(later_twins).collect();
        let by_rules = self.breaches().filter_map(|(_, cells)| <[Cell; 2]>::try_from(cells).ok());
        pairs.extend(by_rules.map(|[a, b]| [a.min(b), a.max(b)]));
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Returns a phrase for each broken rule. Every house with a repeat is named.
    #[doc(hidden)]
    pub fn describe_clashes(&self) -> Vec<String> {
        let forbidden =
            |given: Placement| format!("{} does not allow {}", self.shape.cell_name(given.cell), given.value);
        let repeats = self.repeats().map(|repeat| repeat.describe(&self.shape));
        let breach = |(rule, cells): (&Rule, Vec<Cell>)| {
            let givens = cells
                .iter()
                .filter_map(|&cell| Some(self.shape.placement_name(cell.holding(self.givens[cell]?))));
            let rule = rule.describe(&self.shape);
            match cells.len() {
                0 => format!("no grid obeys {rule}"),
                1 => format!("{} breaks {rule}", listed(givens)),
                _ => format!("{} break {rule}", listed(givens)),
            }
        };
        // Several parts of one rule may be broken by the same givens.
        let breaches = self.breaches().map(breach).unique();
        repeats.chain(self.forbidden_givens().map(forbidden)).chain(breaches).collect()
    }
}
