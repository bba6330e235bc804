//! Clauses that exclude one solution and no other.

use unica_model::puzzle::{Grid, PerCell, Placement, Puzzle, Values};
use varisat::Lit;

use super::Variables;

/// Returns the clause "some cell that is not given differs from `solution`". If all cells are given, it names
/// them all where it can, since some tools mistake an empty clause for the end of the formula.
pub fn blocking_clause(puzzle: &Puzzle, variables: &Variables, solution: &Grid) -> Vec<Lit> {
    let all_given = puzzle.givens() == solution;
    let open =
        solution.placements().filter(|placement| all_given || puzzle.givens()[placement.cell].is_none());
    negated(variables, open)
}

/// A blocking clause without the placements that follow from its others by naked singles.
///
/// It is about a third as long, which keeps a long enumeration from slowing to a crawl.
pub(crate) fn short_blocking_clause(puzzle: &Puzzle, variables: &Variables, solution: &Grid) -> Vec<Lit> {
    let shape = puzzle.shape();
    let mut candidates = PerCell::new(shape, |cell| puzzle.candidates(cell));
    let mut settled: Vec<_> = shape.cells().filter(|&cell| !candidates[cell].has_several()).collect();
    let mut chosen = Vec::new();
    for placement in solution.placements() {
        while let Some(cell) = settled.pop() {
            let taken = candidates[cell];
            for &peer in shape.peers(cell) {
                if candidates[peer].has_several() {
                    candidates[peer] = candidates[peer] - taken;
                    settled.extend((!candidates[peer].has_several()).then_some(peer));
                }
            }
        }
        if candidates[placement.cell].has_several() {
            candidates[placement.cell] = Values::only(placement.value);
            settled.push(placement.cell);
            chosen.push(placement);
        }
    }
    negated(variables, chosen.into_iter())
}

fn negated(variables: &Variables, placements: impl Iterator<Item = Placement>) -> Vec<Lit> {
    placements.filter_map(|placement| variables.literal(placement)).map(|literal| !literal).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_cell_of_a_rectangle_blocks_its_solution() {
        let puzzle: Puzzle = "..343412..434321".parse().unwrap();
        let solution: Puzzle = "1234341221434321".parse().unwrap();
        let variables = Variables::full(&puzzle);
        let numbers = |clause: Vec<Lit>| clause.iter().map(|literal| literal.to_dimacs()).collect::<Vec<_>>();
        assert_eq!(numbers(blocking_clause(&puzzle, &variables, solution.givens())), [-1, -6, -34, -37]);
        assert_eq!(numbers(short_blocking_clause(&puzzle, &variables, solution.givens())), [-1]);
    }
}
