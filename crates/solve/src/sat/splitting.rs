//! Finds a small tree of case splits in which unit propagation closes every leaf.
//!
//! This is DPLL with look-ahead: of the clauses with two literals left, it splits on the one whose sides
//! together settle the most.

use unica_model::puzzle::{Clock, Placement, Puzzle, Stop};
use varisat::Lit;

use super::propagation::Propagator;
use super::{Encoding, Inference};

/// A search that assigns this many literals without reaching a solution is left to a solver that learns.
const MOST_FRUITLESS_ASSIGNMENTS: usize = 20_000_000;

/// A tree in preorder. At each split the placement holds first, and then does not.
#[derive(Debug, Default)]
pub struct Tree {
    pub splits: Vec<Placement>,
    /// The number of leaves that are solutions.
    pub solutions: u64,
}

pub struct Splitter(Inference);

impl Default for Splitter {
    /// Unit propagation on the default encoding is just naked and hidden singles, which is what the checker runs.
    fn default() -> Splitter {
        Splitter(Inference::new(Encoding::default()))
    }
}

impl Splitter {
    /// Gives the tree up to its `limit`-th solution, or `None` if the search is lost. The puzzle must have no
    /// rules beyond houses and candidates.
    pub fn tree(&self, puzzle: &Puzzle, limit: u64, clock: &Clock) -> Result<Option<Tree>, Stop> {
        debug_assert!(!puzzle.has_rules());
        self.0.with_root(puzzle, clock, |root, variables| {
            let Some(state) = root else { return Ok(Some(Tree::default())) };
            let mut search = Search { state, gains: Vec::new(), fruitless: 0 };
            let (mut tree, mut pending, mut is_consistent) = (Tree::default(), Vec::new(), true);
            while search.fruitless <= MOST_FRUITLESS_ASSIGNMENTS {
                if is_consistent && let Some(literal) = search.choose() {
                    clock.check()?;
                    tree.splits.push(variables.placements()[literal.index()]);
                    pending.push((search.state.assigned(), literal));
                    is_consistent = search.state.assume(literal);
                    continue;
                } else if is_consistent {
                    tree.solutions += 1;
                    search.fruitless = 0;
                }
                match pending.pop() {
                    Some((assigned, literal)) if tree.solutions < limit => {
                        search.state.undo(assigned);
                        is_consistent = search.state.assume(!literal);
                    }
                    _ => return Ok(Some(tree)),
                }
            }
            Ok(None)
        })
    }
}

struct Search<'a> {
    state: Propagator<'a>,
    /// For each variable, the gain of making it true at this node, or 0 if that is not yet known.
    gains: Vec<usize>,
    fruitless: usize,
}

impl Search<'_> {
    /// Gives the literal to split on, or `None` if none is open.
    fn choose(&mut self) -> Option<Lit> {
        let open = self.state.variables() - self.state.assigned();
        if open == 0 {
            return None;
        }
        self.gains.clear();
        self.gains.resize(self.state.variables(), 0);
        self.fruitless += open;
        let (mut best, mut best_score) = (None, 0);
        for pair in Vec::from_iter(self.state.pairs()) {
            let [first, second] = pair.map(|literal| self.gain(literal, open));
            if first * second > best_score {
                (best, best_score) = (Some(pair[usize::from(second > first)]), first * second);
            }
            if best_score == open * open {
                break;
            }
        }
        best.or_else(|| self.state.tightest())
    }

    /// Counts the variables that `literal` settles. A conflict settles all that are `open`.
    fn gain(&mut self, literal: Lit, open: usize) -> usize {
        if self.gains[literal.index()] == 0 {
            let before = self.state.assigned();
            let holds = self.state.assume(literal);
            let settled = self.state.assigned() - before;
            self.state.undo(before);
            self.fruitless += settled;
            self.gains[literal.index()] = if holds { settled } else { open };
        }
        self.gains[literal.index()]
    }
}
