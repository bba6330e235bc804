//! The puzzle as exactly-one groups over the placements that are still open.
//!
//! A group with one member settles it, so those go first and need no diagram. Variables are numbered
//! as they are first met, which keeps those of one group close together.

use std::collections::HashSet;

use unica_model::puzzle::{Clock, Grid, PerCell, Placement, Puzzle, Stop, Values};

use super::{Constraint, Order, Plan};

type Group = Vec<Placement>;

pub(super) fn plan(puzzle: &Puzzle, order: Order, clock: &Clock) -> Result<Plan, Stop> {
    let (settled, mut groups) = open_groups(puzzle);
    // The sort is stable, so a group that has no member, and ends the work, comes first in every order.
    match order {
        Order::Reading => groups.sort_by_key(|group| group.last().map(|placement| placement.cell)),
        _ => groups.sort_by_key(Vec::len),
    }
    let (mut seen, mut plan) =
        (HashSet::new(), Plan { settled, variables: Vec::new(), constraints: Vec::new() });
    while !groups.is_empty() {
        clock.check()?;
        let novelty = |group: &Group| {
            let new = group.iter().filter(|placement| !seen.contains(*placement)).count();
            new as f64 / ((group.len() - new) as f64 + 0.5)
        };
        let least = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
        let next =
            (order == Order::Greedy).then(|| groups.iter().map(novelty).enumerate().min_by(least)).flatten();
        let group = groups.remove(next.map_or(0, |(place, _)| place));
        plan.variables.extend(group.iter().filter(|&&placement| seen.insert(placement)));
        plan.constraints.push(Constraint::ExactlyOne(group));
    }
    Ok(plan)
}

/// The placements that groups of one force, and the groups that those do not satisfy.
fn open_groups(puzzle: &Puzzle) -> (Grid, Vec<Group>) {
    let shape = puzzle.shape();
    let in_cells = shape.cells().map(|cell| shape.values().iter().map(|value| cell.holding(value)).collect());
    let in_houses = shape.houses().iter().flat_map(|house| {
        shape.values().iter().map(|value| house.cells.iter().map(|cell| cell.holding(value)).collect())
    });
    let mut groups: Vec<Group> = in_cells.chain(in_houses).collect();
    let (mut open, mut settled) = (PerCell::new(shape, |cell| puzzle.candidates(cell)), Grid::empty(shape));
    loop {
        let before = groups.len();
        groups.retain_mut(|group| {
            group.retain(|placement| open[placement.cell].contains(placement.value));
            if let [Placement { cell, value }] = group[..] {
                (settled[cell], open[cell]) = (Some(value), Values::only(value));
                shape.peers(cell).iter().for_each(|&peer| open[peer] = open[peer] - Values::only(value));
            }
            group.len() != 1
        });
        if groups.len() == before {
            return (settled, groups);
        }
    }
}
