//! The techniques that join almost locked sets: ALS-XZ and ALS-XY-Wing.
//!
//! Two sets are *joined* by a value that they cannot both hold. In a row of joined sets, the first
//! or the last holds each value that both have, other than those that join them.

use itertools::Itertools;
use unica_model::puzzle::{Value, Values};
use unica_model::words::listed;

use super::sets::Als;
use super::{Figure, Flow, GO_ON, Hint, LinkKind, Offer, Position, Role};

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

/// Returns the values that `first` or `last` must hold when `joints` link them inward, keeping only those
/// that remove a candidate.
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

/// Makes the hint for a row of joined sets. Each of `joints` joins two neighbours in `sets`, and differs from
/// the next.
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
        [shared_out.concat(), a.locking(position.links(), joints), b.locking(position.links(), joints)]
            .concat();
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

/// Draws the sets and their joints. Each joint comes with the place of the first of its two sets.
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
