//! Graeco-Latin squares of order 10, 14, 18 and so on, by a search for a quasi-difference matrix.
//!
//! Such a square is a list of plots (row, column, first symbol, second symbol) in which any two of
//! the four coordinates take each pair of values once. Let the values be the integers modulo an odd
//! m, and u extra ones that addition leaves alone. The extra values make a small square among
//! themselves. All other plots come from a few *starters*, by adding 0 to m - 1 to every coordinate.
//! That works if each extra value is in each coordinate of one starter, and each two coordinates
//! have each difference in one starter. The starters are found by hill climbing.

use itertools::Itertools;
use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use unica_model::puzzle::{Clock, Stop};

use super::Square;
use super::group::from_a_group;

/// A climb that has not ended after this many steps for each difference is begun again.
const PATIENCE: usize = 500;

/// `None` stands for an extra value. A starter has at most one.
type Starter = [Option<usize>; 4];

struct Climb {
    modulus: usize,
    starters: Vec<Starter>,
    /// The starter that has each difference, for each two coordinates in either order.
    owners: [[Vec<Option<Starter>>; 4]; 4],
}

/// The order must be even and at least 10.
pub(super) fn pair(order: usize, rng: &mut impl Rng, clock: &Clock) -> Result<[Square; 2], Stop> {
    // The extra values are as many as there can be, since the starters without one are the hard ones to fit.
    let extras = ((order - 1) / 3 - 1) | 1;
    let modulus = order - extras;
    let starters = loop {
        clock.check()?;
        if let Some(starters) = Climb::new(modulus).run(extras, rng) {
            break starters;
        }
    };

    let (small, mut pair) = (from_a_group(extras), [(); 2].map(|()| Square::new(order, |_, _| 0)));
    let mut plant = |[row, column, first, second]: [usize; 4]| {
        (pair[0][(row, column)], pair[1][(row, column)]) = (first, second);
    };
    for cell in small[0].cells() {
        plant([cell.0, cell.1, small[0][cell], small[1][cell]].map(|extra| modulus + extra));
    }
    let mut next_extra = [modulus; 4];
    for starter in starters {
        for shift in 0..modulus {
            plant(
                [0, 1, 2, 3].map(|at| starter[at].map_or(next_extra[at], |value| (value + shift) % modulus)),
            );
        }
        (0..4).filter(|&at| starter[at].is_none()).for_each(|at| next_extra[at] += 1);
    }
    Ok(pair)
}

impl Climb {
    fn new(modulus: usize) -> Climb {
        let owners = std::array::from_fn(|_| std::array::from_fn(|_| vec![None; modulus]));
        Climb { modulus, starters: Vec::new(), owners }
    }

    /// Each step adds a starter, in place of at most one other.
    fn run(mut self, extras: usize, rng: &mut impl Rng) -> Option<Vec<Starter>> {
        for _ in 0..PATIENCE * self.modulus {
            let with_gap = |gap| self.starters.iter().filter(|&starter| gap_of(starter) == gap).count();
            let gap = if with_gap(None) < self.modulus - 2 * extras {
                None
            } else {
                let Some(at) = (0..4).filter(|&at| with_gap(Some(at)) < extras).choose(rng) else {
                    return Some(self.starters);
                };
                Some(at)
            };
            let starter = self.draw(gap, rng)?;
            let rivals = self.differences(starter).filter_map(|(a, b, by)| self.owners[a][b][by]);
            match rivals.unique().collect_vec()[..] {
                [] => {}
                // With one starter missing, exchanges never change how far it is from fitting.
                _ if self.starters.len() + 1 == self.modulus + 2 * extras => {
                    self.remove(*self.starters.iter().filter(|other| gap_of(other).is_some()).choose(rng)?);
                    continue;
                }
                [rival] if gap_of(&rival).is_some() => self.remove(rival),
                _ => continue,
            }
            self.starters.push(starter);
            self.assign(starter, Some(starter));
        }
        None
    }

    /// A starter whose differences from one of its coordinates are all free.
    fn draw(&self, gap: Option<usize>, rng: &mut impl Rng) -> Option<Starter> {
        let mut coordinates = (0..4).filter(|&at| Some(at) != gap).collect_vec();
        coordinates.shuffle(rng);
        let (pivot, mut starter) = (coordinates.pop()?, Starter::default());
        starter[pivot] = Some(0);
        for at in coordinates {
            starter[at] = Some(self.owners[pivot][at].iter().positions(Option::is_none).choose(rng)?);
        }
        Some(starter)
    }

    fn differences(&self, starter: Starter) -> impl Iterator<Item = (usize, usize, usize)> + use<> {
        let (modulus, pairs) = (self.modulus, (0..4).cartesian_product(0..4).filter(|(a, b)| a != b));
        pairs.filter_map(move |(a, b)| Some((a, b, (starter[b]? + modulus - starter[a]?) % modulus)))
    }

    fn remove(&mut self, starter: Starter) {
        self.starters.retain(|&other| other != starter);
        self.assign(starter, None);
    }

    fn assign(&mut self, starter: Starter, owner: Option<Starter>) {
        self.differences(starter).for_each(|(a, b, by)| self.owners[a][b][by] = owner);
    }
}

fn gap_of(starter: &Starter) -> Option<usize> {
    starter.iter().position(Option::is_none)
}
