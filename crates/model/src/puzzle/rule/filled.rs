//! A rule on a full grid, which is what a plain meaning looks at.

use std::ops::Deref;

use itertools::Itertools;

use super::Rule;
use super::parts::pairs_apart;
use crate::puzzle::{Cell, Grid, Shape, Value};

pub(super) struct Filled<'a> {
    rule: &'a Rule,
    pub shape: &'a Shape,
    pub grid: &'a Grid,
    /// The largest value.
    pub size: i64,
    /// The numbers in the rule's cells, in their order.
    pub values: Vec<i64>,
}

impl Deref for Filled<'_> {
    type Target = Rule;

    fn deref(&self) -> &Rule {
        self.rule
    }
}

impl<'a> Filled<'a> {
    pub fn new(rule: &'a Rule, shape: &'a Shape, grid: &'a Grid) -> Filled<'a> {
        let filled = Filled { rule, shape, grid, size: shape.size() as i64, values: Vec::new() };
        Filled { values: rule.cells.iter().map(|&cell| filled.at(cell)).collect(), ..filled }
    }

    pub fn at(&self, cell: Cell) -> i64 {
        Value::number_or_zero(self.grid[cell]).into()
    }

    pub fn total(&self, cells: &[Cell]) -> i64 {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    /// The number of the rule's cells that hold `value`.
    pub fn count(&self, value: i64) -> i64 {
        self.values.iter().filter(|&&own| own == value).count() as i64
    }

    pub fn all_differ(&self) -> bool {
        self.values.iter().all_unique()
    }

    /// Whether each value and the next pass the test.
    pub fn each_link(&self, test: impl Fn(i64, i64) -> bool) -> bool {
        self.values.windows(2).all(|link| test(link[0], link[1]))
    }

    /// Whether all pairs of cells that are one of these steps apart pass the test, except those that a heeded rule
    /// marks.
    pub fn each_pair_apart(&self, steps: &[(isize, isize)], test: impl Fn(i64, i64) -> bool) -> bool {
        pairs_apart(self.shape, steps).all(|[a, b]| test(self.at(a), self.at(b)) || self.is_marked([a, b]))
    }
}
