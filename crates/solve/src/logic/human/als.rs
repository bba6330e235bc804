//! Almost locked sets: N cells of a house with N + 1 values. If they lose one, they hold all the rest.
//!
//! Two sets are *joined* by a value that they cannot both hold. In a row of joined sets, the first
//! or the last holds each value that both have, other than those that join them.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unica_model::puzzle::{Cell, Placement, Value, Values};
use unica_model::words::listed;

use super::links::Group;
use super::{Figure, Flow, GO_ON, Hint, LinkKind, Offer, Position, Role};

/// A house with many open cells has too many sets to try, and only its small ones are of use.
fn largest_set(open_cells: usize) -> usize {
    if open_cells <= 9 { open_cells.saturating_sub(1) } else { 4 }
}

pub(super) struct Als {
    pub cells: Vec<Cell>,
    pub values: Values,
    /// The places of each value, in the order of the values.
    pub groups: Vec<Group>,
}

impl Als {
    /// The smallest first.
    pub fn all(position: &Position) -> Vec<Als> {
        let mut found = FxHashSet::default();
        for house in position.shape().houses() {
            let open = position.open_cells(house).collect_vec();
            gather(position, largest_set(open.len()), &mut Vec::new(), &open, &mut found);
        }
        let set = |cells: Vec<Cell>| {
            let values = position.among(&cells);
            let places =
                |value| cells.iter().copied().filter(|&cell| position.of(cell).contains(value)).collect();
            let groups = values.iter().map(|value| position.links().group(places(value), value)).collect();
            Als { cells, values, groups }
        };
        found.into_iter().sorted_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).map(set).collect()
    }

    pub fn group(&self, value: Value) -> &Group {
        &self.groups[(self.values & Values::up_to(value.index())).len()]
    }

    fn joints(&self, other: &Als) -> Values {
        (self.values & other.values)
            .iter()
            .filter(|&value| self.group(value).excludes(other.group(value)))
            .collect()
    }

    /// What goes if the set holds all its values but `spared`.
    pub fn locking(&self, position: &Position, spared: Values) -> Vec<Placement> {
        position
            .links()
            .named((self.values - spared).iter().flat_map(|value| self.group(value).rivals.ones()))
    }
}

fn gather(
    position: &Position,
    largest: usize,
    cells: &mut Vec<Cell>,
    rest: &[Cell],
    found: &mut FxHashSet<Vec<Cell>>,
) {
    let values = position.among(cells).len();
    if values == cells.len() + 1 {
        found.insert(cells.clone());
    }
    if cells.len() < largest && values <= largest + 1 {
        for (place, &cell) in rest.iter().enumerate() {
            cells.push(cell);
            gather(position, largest, cells, &rest[place + 1..], found);
            cells.pop();
        }
    }
}

/// For each set, the sets that it is joined to and the values that join them.
fn neighbours(position: &Position) -> std::ops::ControlFlow<(), Vec<Vec<(usize, Values)>>> {
    let sets = position.almost_locked_sets();
    let mut neighbours = vec![Vec::new(); sets.len()];
    for (a, set) in sets.iter().enumerate() {
        position.tick()?;
        for (b, joints) in sets[..a].iter().map(|other| set.joints(other)).enumerate() {
            if !joints.is_empty() {
                neighbours[a].push((b, joints));
                neighbours[b].push((a, joints));
            }
        }
    }
    std::ops::ControlFlow::Continue(neighbours)
}

/// The values that one of the two holds if `joints` are their links inward, and that remove something.
fn pinching(first: &Als, last: &Als, joints: [Value; 2]) -> Values {
    let shared = (first.values & last.values) - joints.into_iter().collect();
    shared.iter().filter(|&value| !first.group(value).rivals.is_disjoint(&last.group(value).rivals)).collect()
}

pub(super) fn xz(position: &Position, offer: Offer) -> Flow {
    let (sets, neighbours) = (position.almost_locked_sets(), neighbours(position)?);
    let pairs = neighbours.iter().enumerate().flat_map(|(a, others)| {
        others.iter().filter(move |&&(b, _)| a < b).map(move |&(b, joints)| (&sets[a], &sets[b], joints))
    });
    for (a, b, joints) in pairs.sorted_by_key(|(a, b, _)| a.cells.len() + b.cells.len()) {
        match joints.iter().collect_vec()[..] {
            [joint] => row(position, &[a, b], &[joint]),
            [x, y, ..] => ring(position, [a, b], [x, y]),
            [] => None,
        }
        .map_or(GO_ON, &mut *offer)?;
    }
    GO_ON
}

pub(super) fn xy_wing(position: &Position, offer: Offer) -> Flow {
    let (sets, mut wings) = (position.almost_locked_sets(), Vec::new());
    for (pivot, others) in sets.iter().zip(neighbours(position)?) {
        position.tick()?;
        let arms = others
            .iter()
            .flat_map(|&(set, joints)| joints.iter().map(move |joint| (set, joint)))
            .collect_vec();
        for [&(a, x), &(b, y)] in arms.iter().array_combinations() {
            if a != b && x != y && !pinching(&sets[a], &sets[b], [x, y]).is_empty() {
                wings.push(([&sets[a], pivot, &sets[b]], [x, y]));
            }
        }
    }
    wings.sort_by_key(|(sets, _)| sets.iter().map(|set| set.cells.len()).sum::<usize>());
    wings.iter().filter_map(|(sets, joints)| row(position, sets, joints)).try_for_each(offer)
}

/// Each of `joints` joins two neighbours in `sets`, and differs from the next.
pub(super) fn row(position: &Position, sets: &[&Als], joints: &[Value]) -> Option<Hint> {
    let (first, last) = (sets.first()?, sets.last()?);
    let values = pinching(first, last, [*joints.first()?, *joints.last()?]);
    values.lowest()?;
    let rivals = |value| position.links().common_rivals(first.group(value), last.group(value));
    let relay = (1..)
        .zip(joints)
        .map(|(place, joint)| format!("{} has {joint}, so {} has not", letter(place - 1), letter(place)));
    let (ends, each) = (listed(values.iter()), if values.has_several() { "one of " } else { "" });
    let grounds = format!(
        "{} If A lacks {each}{ends}, then {}, and has all its other values. So A or {} has {}{ends}",
        introduce(position, sets),
        relay.format("; then "),
        letter(joints.len()),
        if values.has_several() { "each of " } else { "" },
    );
    let ends =
        values.iter().flat_map(|value| [first, last].map(|set| set.group(value).candidates())).flatten();
    let figure =
        draw(sets, joints.iter().enumerate().map(|(place, &joint)| (place, joint))).marks(ends, Role::Main);
    Some(position.removing(values.iter().flat_map(rivals).collect(), grounds, figure))
}

/// Two sets that are joined twice share out those two values, so each holds all its others.
fn ring(position: &Position, [a, b]: [&Als; 2], [x, y]: [Value; 2]) -> Option<Hint> {
    let joints: Values = [x, y].into_iter().collect();
    let shared_out = [x, y].map(|joint| position.links().common_rivals(a.group(joint), b.group(joint)));
    let eliminations =
        [shared_out.concat(), a.locking(position, joints), b.locking(position, joints)].concat();
    (!eliminations.is_empty()).then(|| {
        let grounds = format!(
            "{} They cannot both have {x}, nor both {y}. So one has {x}, the other has {y}, and each has all its other values",
            introduce(position, &[a, b])
        );
        position.removing(eliminations, grounds, draw(&[a, b], [(0, x), (0, y)]))
    })
}

fn letter(place: usize) -> String {
    let letter = char::from(b'A' + (place % 26) as u8);
    if place < 26 { letter.into() } else { format!("{letter}{}", place / 26) }
}

fn introduce(position: &Position, sets: &[&Als]) -> String {
    let one = |(place, set): (usize, &&Als)| {
        format!("{} is {} with {}", letter(place), position.all_of(&set.cells), listed(set.values.iter()))
    };
    format!(
        "Each of these sets has all of its values but one: {}.",
        sets.iter().enumerate().map(one).format("; ")
    )
}

/// A joint comes with the place of the first of its two sets.
fn draw(sets: &[&Als], joints: impl IntoIterator<Item = (usize, Value)>) -> Figure {
    let mut figure = Figure::default();
    for (place, set) in sets.iter().enumerate() {
        figure = figure.cells(set.cells.clone(), [Role::Main, Role::Second, Role::Extra][place % 3]);
    }
    for (place, joint) in joints {
        let [from, to] = [place, place + 1].map(|place| sets[place].group(joint).candidates());
        figure = figure.link(&from, &to, LinkKind::Weak).marks([from, to].concat(), Role::Second);
    }
    figure
}
