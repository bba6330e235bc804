//! The rules beyond the houses, in the numbers of the candidates.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use unica_model::puzzle::{Cell, Placement, Values};

use super::super::{Position, rules};
use crate::logic::fitting::QUICK;

pub(super) struct Extras<'p, 'a> {
    position: &'p Position<'a>,
    /// For each candidate, those that a rule of the whole grid sets against it.
    pub conflicts: Vec<Vec<usize>>,
    /// For each part of a rule, the candidates of its cells. The parts that `conflicts` has are left empty.
    pub scopes: Vec<Vec<usize>>,
    /// A cache of what each rule excludes when certain candidates are false. The same few cases come up again
    /// and again.
    known: FxHashMap<(usize, Vec<usize>), Rc<[Placement]>>,
}

impl<'p, 'a> Extras<'p, 'a> {
    pub fn new(position: &'p Position<'a>) -> Extras<'p, 'a> {
        let (links, all) = (position.links(), position.puzzle.rules());
        let numbers = |cell: Cell, values: Values| {
            position.matching([cell], values).into_iter().filter_map(|candidate| links.number(candidate))
        };
        let conflicts = |&Placement { cell, value }: &Placement| {
            let global = all.iter().filter(|rule| rule.kind().is_global());
            let neighbours = global.flat_map(|rule| rules::neighbours(rule, cell, Values::only(value)));
            neighbours.flat_map(|(other, left)| numbers(other, position.of(other) - left)).collect()
        };
        let scope =
            |cells: &[Cell]| cells.iter().flat_map(|&cell| numbers(cell, position.of(cell))).collect();
        Extras {
            position,
            conflicts: links.candidates.iter().map(conflicts).collect(),
            scopes: position
                .parts()
                .iter()
                .map(|part| scope(if rules::is_global_pair(part) { &[] } else { &part.cells }))
                .collect(),
            known: FxHashMap::default(),
        }
    }

    /// Returns the candidates that the rule has no room for once those in `gone` are false.
    pub fn excluded(&mut self, rule: usize, gone: &[usize]) -> Rc<[Placement]> {
        let position = self.position;
        let narrow = || {
            let gone = position.links().named(gone.iter().copied());
            let lost = |cell| gone.iter().filter(|gone| gone.cell == cell).map(|gone| gone.value).collect();
            position.parts()[rule]
                .excluded(position.shape(), |cell| position.of(cell) - lost(cell), QUICK)
                .into()
        };
        self.known.entry((rule, gone.to_vec())).or_insert_with(narrow).clone()
    }
}
