//! Choosing where the dead ends have been: the heuristic known as dom/wdeg.

use unica_model::puzzle::{Cell, PerCell, Placement, Shape, Values};

use super::network::Network;

/// What a cell gains when a choice in it leads straight to a dead end.
const BLAME_OF_A_CHOICE: f32 = 3.0;

/// What a value with two places in a house is worth, against a cell with two candidates.
const WORTH_OF_TWO_PLACES: f32 = 0.8;

/// A cell starts with the number of its houses and rules, and gains each time a dead end shows in one of them.
pub(super) struct Weights(PerCell<f32>);

impl Weights {
    pub fn new(network: &Network) -> Weights {
        Weights(PerCell::new(network.shape, |cell| {
            let filters: u32 = network.readers(cell).iter().map(|word| word.count_ones()).sum();
            (network.shape.houses_of(cell).count() + network.arcs.of(cell).len() + filters as usize) as f32
        }))
    }

    pub fn of(&self, cell: Cell) -> f32 {
        self.0[cell]
    }

    pub fn blame(&mut self, cells: &[Cell], choice: Option<Placement>) {
        cells.iter().for_each(|&cell| self.0[cell] += 1.0);
        if let Some(choice) = choice {
            self.0[choice.cell] += BLAME_OF_A_CHOICE;
        }
    }

    /// Picks the cell with the fewest candidates for its weight or, if that does better, a value with two places.
    pub fn choose(&self, shape: &Shape, candidates: &PerCell<Values>) -> Option<Placement> {
        let (mut best, mut best_score) = (None, 0.0);
        for cell in shape.cells().filter(|&cell| candidates[cell].has_several()) {
            let score = 2.0 * self.0[cell] / candidates[cell].len() as f32;
            if score > best_score {
                (best, best_score) = (Some(cell), score);
            }
        }
        let cell = best?;
        let mut choice = cell.holding(candidates[cell].lowest()?);
        if candidates[cell].len() == 2 {
            return Some(choice);
        }
        for house in shape.houses() {
            let (mut once, mut twice, mut thrice) = (Values::NONE, Values::NONE, Values::NONE);
            for &cell in &house.cells {
                thrice |= twice & candidates[cell];
                twice |= once & candidates[cell];
                once |= candidates[cell];
            }
            for &cell in &house.cells {
                let score = WORTH_OF_TWO_PLACES * self.0[cell];
                if let Some(value) =
                    (candidates[cell] & (twice - thrice)).lowest().filter(|_| score > best_score)
                {
                    (choice, best_score) = (cell.holding(value), score);
                }
            }
        }
        Some(choice)
    }
}
