//! Fish: N parallel lines, the *base*, whose places for a value lie in N crossing lines, the *cover*.
//!
//! The base lines share no place, so they hold the value N times, and that uses up the cover. Places
//! outside the cover are *fins*: either one of them is true or the fish holds, so only candidates
//! that see every fin go.

use unica_model::puzzle::{Cell, House, Value};
use unica_model::words::listed;

use super::links::holding;
use super::{Figure, Flow, GO_ON, Hint, Offer, Position, Role};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Finned,
    /// Without its fins, some base line has one place.
    Sashimi,
}

pub(super) fn plain<const N: usize>(position: &Position, offer: Offer) -> Flow {
    find(position, N, Form::Plain, offer)
}

pub(super) fn finned<const N: usize>(position: &Position, offer: Offer) -> Flow {
    find(position, N, Form::Finned, offer)
}

pub(super) fn sashimi<const N: usize>(position: &Position, offer: Offer) -> Flow {
    find(position, N, Form::Sashimi, offer)
}

/// A line, and its places for the value.
type Line<'a> = (&'a House, Vec<Cell>);

struct Fish<'p, 'a> {
    position: &'p Position<'a>,
    value: Value,
    size: usize,
    form: Form,
    base: Vec<&'p Line<'a>>,
    /// The places of all the base lines.
    body: Vec<Cell>,
    cover: Vec<&'a House>,
    fins: Vec<Cell>,
}

fn find(position: &Position, size: usize, form: Form, offer: Offer) -> Flow {
    for value in position.shape().values().iter() {
        let lines = position.shape().houses().iter().filter(|house| house.is_line());
        let lines: Vec<Line> = lines
            .map(|line| (line, position.places(line, value)))
            .filter(|(_, places)| places.len() > 1)
            .collect();
        let (base, body, cover, fins) = Default::default();
        Fish { position, value, size, form, base, body, cover, fins }.extend_base(&lines, offer)?;
    }
    GO_ON
}

impl<'p, 'a> Fish<'p, 'a> {
    fn extend_base(&mut self, lines: &'p [Line<'a>], offer: Offer) -> Flow {
        if self.base.len() == self.size {
            return self.each_cover(0, &mut |fish| fish.hint().map_or(GO_ON, &mut *offer));
        }
        self.position.tick()?;
        for (place, line @ (house, places)) in lines.iter().enumerate() {
            let is_beside = self.base.first().is_none_or(|(first, _)| self.are_side_by_side(first, house));
            if !is_beside || places.iter().any(|place| self.body.contains(place)) {
                continue;
            }
            self.base.push(line);
            self.body.extend(places);
            // What cannot be covered now cannot be with more lines.
            if self.each_cover(0, &mut |_| Flow::Break(())).is_break() {
                self.extend_base(&lines[place + 1..], offer)?;
            }
            self.body.truncate(self.body.len() - places.len());
            self.base.pop();
        }
        GO_ON
    }

    /// Returns whether the two lines are parallel and some line crosses both. On a samurai or a cube, this
    /// spares the search the lines that lie far apart.
    fn are_side_by_side(&self, first: &House, other: &House) -> bool {
        let mut crossing = other.cells.iter().flat_map(|&cell| self.position.shape().houses_of(cell));
        first.kind == other.kind
            && crossing.any(|line| line.is_line() && line.cells.iter().any(|&cell| first.contains(cell)))
    }

    /// Shows `visit` each way to cover the body's cells from `next` on, or to count them among the fins.
    fn each_cover(&mut self, next: usize, visit: &mut dyn FnMut(&Self) -> Flow) -> Flow {
        let Some(&cell) = self.body.get(next) else { return visit(self) };
        if self.cover.iter().any(|line| line.contains(cell)) {
            return self.each_cover(next + 1, visit);
        }
        let parallel = self.base[0].0.kind;
        for line in
            self.position.shape().houses_of(cell).filter(|line| line.is_line() && line.kind != parallel)
        {
            if self.cover.len() < self.size && !self.fins.iter().any(|&fin| line.contains(fin)) {
                self.cover.push(line);
                let flow = self.each_cover(next + 1, visit);
                self.cover.pop();
                flow?;
            }
        }
        if self.form == Form::Plain {
            return GO_ON;
        }
        self.fins.push(cell);
        // A target must see every fin, and it can do so only along a house that is not a line.
        let shape = self.position.shape();
        let is_in_sight =
            |house: &House| !house.is_line() && house.cells.iter().any(|&cell| self.is_target(cell));
        let flow =
            if shape.houses_of(cell).any(is_in_sight) { self.each_cover(next + 1, visit) } else { GO_ON };
        self.fins.pop();
        flow
    }

    /// Whether the cell would lose the value if it were in the cover.
    fn is_target(&self, cell: Cell) -> bool {
        let position = self.position;
        let is_seen_by =
            |&fin: &Cell| position.shape().common_houses(fin, cell).any(|house| !house.is_line());
        position.of(cell).contains(self.value)
            && !self.body.contains(&cell)
            && self.fins.iter().all(is_seen_by)
    }

    fn hint(&self) -> Option<Hint> {
        let Fish { position, value, fins, .. } = self;
        let covered = |(_, places): &&Line| places.iter().filter(|place| !fins.contains(place)).count();
        let form = match self.base.iter().map(covered).min()? {
            0 => return None,
            1 => Form::Sashimi,
            _ if fins.is_empty() => Form::Plain,
            _ => Form::Finned,
        };
        let in_cover = self.cover.iter().flat_map(|line| position.open_cells(line));
        let targets: Vec<Cell> = in_cover.filter(|&cell| self.is_target(cell)).collect();
        if form != self.form || self.cover.len() < self.size || targets.is_empty() {
            return None;
        }
        let (base, mut cover): (Vec<&House>, _) =
            (self.base.iter().map(|line| line.0).collect(), self.cover.clone());
        cover.sort_by_key(|line| line.index);
        let mut grounds = format!("In {}, {value} fits only in {}", listed(&base), listed(&cover));
        grounds += &if fins.is_empty() {
            ". That uses up the value in each of those".to_owned()
        } else {
            format!(
                ", and in {}. So {} is {value}, or else the value is used up in each of those lines",
                position.all_of(fins),
                position.one_of(fins)
            )
        };
        let figure = Figure::default()
            .houses(base, Role::Main)
            .houses(cover, Role::Second)
            .marks(holding(&self.body, *value), Role::Main)
            .marks(holding(fins, *value), Role::Extra);
        Some(position.removing(holding(&targets, *value), grounds, figure))
    }
}
