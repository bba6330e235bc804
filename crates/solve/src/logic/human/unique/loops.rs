//! Deadly patterns of two values: cells of which every house has two or none. Four make a rectangle.
//!
//! The argument is about the solution, and not about the candidates that are left. So a cell may
//! have lost one of the two values, or may even be solved, as long as it is not a given.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unica_model::puzzle::{Cell, House, Value, Values};
use unica_model::words::listed;

use super::super::links::holding;
use super::super::{Figure, Flow, GO_ON, Hint, LinkKind, Offer, Position, Role};
use super::{Trap, Uniqueness};

pub(in super::super) fn rectangle(position: &Position, offer: Offer) -> Flow {
    each_loop(position, 4..=4, false, &mut |found| {
        found.trap().escape(offer)?;
        found.by_diagonal(offer)
    })
}

pub(in super::super) fn hidden_rectangle(position: &Position, offer: Offer) -> Flow {
    each_loop(position, 4..=4, false, &mut |found| found.by_opposite_corner(offer))
}

/// Finds rectangles in which the player has solved some cells.
pub(in super::super) fn avoidable_rectangle(position: &Position, offer: Offer) -> Flow {
    each_loop(position, 4..=4, true, &mut |found| {
        let has_solved_cell = found.cells.iter().any(|&cell| !position.is_open(cell));
        if has_solved_cell { found.trap().escape(offer) } else { GO_ON }
    })
}

pub(in super::super) fn longer_loop(position: &Position, offer: Offer) -> Flow {
    [6..=6, 8..=14]
        .into_iter()
        .try_for_each(|sizes| each_loop(position, sizes, false, &mut |found| found.trap().escape(offer)))
}

struct Loop<'p, 'a> {
    position: &'p Position<'a>,
    uniqueness: &'p Uniqueness,
    sizes: RangeInclusive<usize>,
    takes_solved_cells: bool,
    values: Values,
    cells: Vec<Cell>,
    /// Which of the two values each cell would take. The two cells of a house are on different sides.
    sides: Vec<bool>,
}

fn each_loop(
    position: &Position,
    sizes: RangeInclusive<usize>,
    takes_solved_cells: bool,
    visit: &mut dyn FnMut(&Loop) -> Flow,
) -> Flow {
    let Some(uniqueness) = &position.knowledge.uniqueness else { return GO_ON };
    let mut seen = FxHashSet::default();
    for start in position.shape().cells().filter(|&cell| position.is_open(cell) != takes_solved_cells) {
        position.tick()?;
        let pairs = position.shape().values().iter().map(|other| position.of(start) | Values::only(other));
        for values in pairs.filter(|&values| values.len() == 2 && uniqueness.may_swap(start, values)).unique()
        {
            let (cells, sides, sizes) = (vec![start], vec![false], sizes.clone());
            Loop { position, uniqueness, sizes, takes_solved_cells, values, cells, sides }.grow(
                &mut |found| {
                    let is_new = seen.insert((values, found.cells.iter().copied().sorted().collect_vec()));
                    if is_new { visit(found) } else { GO_ON }
                },
            )?;
        }
    }
    GO_ON
}

impl<'p, 'a> Loop<'p, 'a> {
    /// Gives a partner to the first cell that is alone in one of its houses.
    fn grow(&mut self, visit: &mut dyn FnMut(&Loop) -> Flow) -> Flow {
        let shape = self.position.shape();
        let lonely = self.cells.iter().zip(&self.sides).find_map(|(&cell, &side)| {
            Some((shape.houses_of(cell).find(|house| self.sides_in(house).count() == 1)?, !side))
        });
        let Some((house, side)) = lonely else {
            return if self.sizes.contains(&self.cells.len()) { visit(self) } else { GO_ON };
        };
        if self.cells.len() == *self.sizes.end() {
            return GO_ON;
        }
        for &cell in &house.cells {
            let has_room = |house| self.sides_in(house).all(|other| other != side);
            if self.admits(cell) && shape.houses_of(cell).all(has_room) {
                self.cells.push(cell);
                self.sides.push(side);
                if self.has_few_roofs() {
                    self.grow(visit)?;
                }
                self.cells.pop();
                self.sides.pop();
            }
        }
        GO_ON
    }

    fn sides_in(&self, house: &House) -> impl Iterator<Item = bool> {
        self.cells.iter().zip(&self.sides).filter(|&(&cell, _)| house.contains(cell)).map(|(_, &side)| side)
    }

    fn admits(&self, cell: Cell) -> bool {
        self.position.of(cell).meets(self.values)
            && (self.takes_solved_cells || self.position.is_open(cell))
            && self.uniqueness.may_swap(cell, self.values)
            && !self.cells.contains(&cell)
    }

    fn roofs(&self) -> impl Iterator<Item = (Cell, Values)> {
        let extras = self.cells.iter().map(|&cell| (cell, self.position.of(cell) - self.values));
        extras.filter(|(_, extras)| !extras.is_empty())
    }

    /// Whether some way out might still remove a candidate.
    fn has_few_roofs(&self) -> bool {
        let extras: Values = self.roofs().map(|(_, extras)| extras).collect();
        *self.sizes.end() == 4 || self.roofs().count() <= 2 || !extras.has_several()
    }

    fn trap(&self) -> Trap<'p, 'a> {
        let (position, cells) = (self.position, self.cells.iter().copied().sorted().collect_vec());
        let danger = format!(
            "If {} held only {}, the two could be swapped there, and the solution would not be unique.",
            position.all_of(&cells),
            listed(self.values.iter())
        );
        let open = cells.iter().copied().filter(|&cell| position.is_open(cell));
        let figure = Figure::default()
            .marks(position.matching(open, self.values), Role::Main)
            .cells(cells, Role::Main);
        Trap { position, roofs: self.roofs().sorted_by_key(|&(roof, _)| roof).collect(), danger, figure }
    }

    fn is_floor(&self, cell: Cell) -> bool {
        (self.position.of(cell) - self.values).is_empty()
    }

    /// Returns each corner of a rectangle with the one opposite and the two beside it, which see both.
    fn corners(&self) -> impl Iterator<Item = (Cell, Cell, [Cell; 2])> {
        self.cells.iter().filter_map(|&corner| {
            let others = self.cells.iter().copied().filter(|&cell| cell != corner);
            let (beside, opposite): (Vec<Cell>, Vec<Cell>) =
                others.partition(|&cell| self.position.sees(corner, cell));
            let (beside, [opposite]): ([Cell; 2], [Cell; 1]) =
                (beside.try_into().ok()?, opposite.try_into().ok()?);
            beside
                .iter()
                .all(|&cell| self.position.sees(opposite, cell))
                .then_some((corner, opposite, beside))
        })
    }

    /// A house in which the two cells are the value's only places.
    fn confining(&self, value: Value, a: Cell, b: Cell) -> Option<&'a House> {
        let houses = self.position.shape().common_houses(a, b);
        houses.into_iter().find(|house| self.position.places(house, value) == [a.min(b), a.max(b)])
    }

    /// Type 6: with a value in either roof, the floors take the other, which forces it into the other roof.
    fn by_diagonal(&self, offer: Offer) -> Flow {
        for (roof, other, floors) in self.corners() {
            if roof > other
                || self.is_floor(roof)
                || self.is_floor(other)
                || !floors.iter().all(|&cell| self.is_floor(cell))
            {
                continue;
            }
            for value in self.values.iter() {
                let link = |roof| {
                    floors
                        .into_iter()
                        .find_map(|floor| Some((roof, floor, self.confining(value, roof, floor)?)))
                };
                let (Some(one), Some(two)) = (link(roof), link(other)) else { continue };
                let reason = format!(
                    "That would follow if {} were {value}, since {value} has no places but these corners in {} and {}",
                    self.position.one_of(&[roof, other]),
                    one.2,
                    two.2
                );
                offer(self.linked(
                    self.trap().hint(holding(&[roof, other], value), reason),
                    value,
                    [one, two],
                ))?;
            }
        }
        GO_ON
    }

    /// With one value in a corner, both its neighbours must take the other, and the opposite floor follows.
    fn by_opposite_corner(&self, offer: Offer) -> Flow {
        for (corner, _, beside) in self.corners().filter(|&(_, opposite, _)| self.is_floor(opposite)) {
            for value in self.values.iter() {
                let links = beside.map(|cell| Some((corner, cell, self.confining(value, corner, cell)?)));
                let [Some(one), Some(two)] = links else { continue };
                let other = self.values - Values::only(value);
                let reason = format!(
                    "That would follow if {} were {other}, since the {value}s of {} and {} would then be in {}",
                    self.position.name(corner),
                    one.2,
                    two.2,
                    self.position.all_of(&beside)
                );
                let trap = Trap { roofs: Vec::new(), ..self.trap() };
                offer(self.linked(
                    trap.hint(self.position.matching([corner], other), reason),
                    value,
                    [one, two],
                ))?;
            }
        }
        GO_ON
    }

    fn linked(&self, mut hint: Hint, value: Value, links: [(Cell, Cell, &House); 2]) -> Hint {
        for (a, b, _) in links {
            hint.figure = hint.figure.link(&[a.holding(value)], &[b.holding(value)], LinkKind::Strong);
        }
        hint
    }
}
