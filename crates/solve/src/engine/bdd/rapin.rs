//! Rapin's plain formulation, over all the x_i_j_k: each cell holds some value, and x_i_j_k implies
//! that no peer holds k. Of a given's implication only the consequence is kept.

use unica_model::puzzle::{Cell, Grid, Placement, Puzzle};

use super::{Constraint, Order, Plan};

pub(super) fn plan(puzzle: &Puzzle, order: Order) -> Plan {
    let shape = puzzle.shape();
    let in_peers =
        |Placement { cell, value }| shape.peers(cell).iter().map(|peer| peer.holding(value)).collect();
    let mut constraints: Vec<Constraint> =
        puzzle.givens().placements().map(|given| Constraint::NoneOf(in_peers(given))).collect();
    let mut cells: Vec<Cell> = shape.cells().collect();
    cells.sort_by_key(|&cell| {
        (
            puzzle.givens()[cell].is_none(),
            if order == Order::RapinFewest { puzzle.unseen(cell).len() } else { 0 },
        )
    });
    for cell in cells {
        let (open, closed): (Vec<Placement>, _) = shape
            .values()
            .iter()
            .map(|value| cell.holding(value))
            .partition(|at| puzzle.candidates(cell).contains(at.value));
        constraints.extend([Constraint::NoneOf(closed), Constraint::AtLeastOne(open.clone())]);
        let implications = open.into_iter().filter(|_| puzzle.givens()[cell].is_none());
        constraints
            .extend(implications.map(|placement| Constraint::Excludes(placement, in_peers(placement))));
    }
    Plan { settled: Grid::empty(shape), variables: shape.placements().collect(), constraints }
}
