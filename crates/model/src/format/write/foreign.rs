//! What the writers of other programs' formats share.

use crate::puzzle::{BoxSize, Layout, Puzzle, Regions, Rule, Shape};

/// The format has no way to say all of this puzzle.
#[derive(Debug, thiserror::Error)]
#[error("{format} cannot hold {what}; write the puzzle as jsonl or csv")]
pub struct Inexpressible {
    pub(super) format: &'static str,
    pub(super) what: String,
}

/// Both programs have single grids of up to 16 values.
pub(super) fn require_small_grid(puzzle: &Puzzle) -> Result<(), String> {
    let plan = puzzle.shape().plan();
    if plan.layout == Layout::Square && plan.size <= 16 { Ok(()) } else { Err(format!("a {plan}")) }
}

/// Lists the rules, without the pencil marks that the cells carry.
pub(super) fn rules(puzzle: &Puzzle) -> impl Iterator<Item = &Rule> {
    puzzle.shape().rules().iter().chain(puzzle.rules())
}

/// Gives the text if it reads back as the puzzle. Rules that each have a spelling may not have one together, as when
/// a negative rule would spare other pairs.
pub(super) fn read_back(text: String, puzzle: &Puzzle) -> Result<String, String> {
    match text.parse::<Puzzle>() {
        Ok(again) if again.says_the_same_as(puzzle) => Ok(text),
        Ok(_) => Err("these rules together".to_owned()),
        Err(cause) => Err(format!("this puzzle so that it reads back ({cause})")),
    }
}

/// Gives `None` if the shape has the boxes that both programs take for granted. Otherwise it gives the region of each
/// cell, from 0, and no region for a Latin square.
pub(super) fn own_regions(shape: &Shape) -> Option<Vec<usize>> {
    match &shape.plan().regions {
        Regions::Boxes(boxes) if Some(*boxes) == BoxSize::default_for(shape.size()) => None,
        Regions::Boxes(boxes) => {
            Some(shape.cells().map(|cell| boxes.number_at(shape.position(cell))).collect())
        }
        Regions::Jigsaw(labels) => Some(labels.iter().copied().map(usize::from).collect()),
        Regions::None => Some(Vec::new()),
    }
}
