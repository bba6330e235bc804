//! Some cells minus others make a total. Values may repeat.
//!
//! A cell that is subtracted counts down from the top value, so that all terms are added. Each is
//! measured from its least candidate; the slack is what they must then make up between them.

use smallvec::SmallVec;
use unica_model::puzzle::{Cell, Shape, Values};

use crate::engine::native::domains::Domains;

pub(in crate::engine::native) struct Sum {
    /// The cells that are added, followed by those that are subtracted.
    pub cells: Vec<Cell>,
    added: usize,
    /// The sum that the terms must reach, with each term counted from 0.
    total: i64,
    size: u32,
}

impl Sum {
    pub fn new(shape: &Shape, added: &[Cell], subtracted: &[Cell], total: i64) -> Sum {
        let total = total - added.len() as i64 + (subtracted.len() * shape.size()) as i64;
        Sum { cells: [added, subtracted].concat(), added: added.len(), total, size: shape.size() as u32 }
    }

    /// Converts the values of the cell at `place` to its terms, or its terms back to values.
    fn turned(&self, place: usize, bits: u32) -> u32 {
        if place < self.added { bits } else { bits.reverse_bits() >> (u32::BITS - self.size) }
    }

    pub fn apply(&self, node: &mut Domains) -> Option<()> {
        let (mut open, mut slack, mut range) = (SmallVec::<[(usize, u32); 16]>::new(), self.total, 0);
        for (place, &cell) in self.cells.iter().enumerate() {
            let terms = self.turned(place, node.candidates[cell].bits());
            let (least, most) = (terms.trailing_zeros(), terms.ilog2());
            slack -= i64::from(least);
            range += i64::from(most - least);
            open.extend((most > least).then_some((place, terms)));
        }
        if !(0..=range).contains(&slack) {
            return None;
        }
        // With plenty of room on both sides, nothing can be ruled out but by rare gaps.
        if slack >= i64::from(u64::BITS) || open.len() > 3 && slack.min(range - slack) >= i64::from(self.size)
        {
            return Some(());
        }
        let steps =
            |terms: u32| Values::from_bits(terms >> terms.trailing_zeros()).iter().map(|step| step.index());

        // Bit k of entry i is set if the first i open cells can make up k.
        let mut reached = SmallVec::<[u64; 17]>::from_elem(1, 1);
        for (count, &(_, terms)) in open.iter().enumerate() {
            reached.push(steps(terms).fold(0, |sums, step| sums | reached[count] << step));
        }
        let mut wanted = reached[open.len()] & 1 << slack;
        if wanted == 0 {
            return None;
        }
        for (&(place, terms), &before) in open.iter().zip(&reached).rev() {
            let (mut kept, mut earlier) = (0, 0);
            for step in steps(terms) {
                let leading_here = wanted >> step & before;
                earlier |= leading_here;
                kept |= u32::from(leading_here != 0) << step;
            }
            wanted = earlier;
            node.remove(
                self.cells[place],
                Values::from_bits(self.turned(place, terms & !(kept << terms.trailing_zeros()))),
            );
        }
        Some(())
    }
}
