//! Virtual assignments, which divide primes out of the indices. The reduced indices are kept, with
//! no update, until they give a placement.

use num_integer::Integer;
use unica_model::puzzle::{Cell, House};

use super::{DeadEnd, Event, Model, PARTS, PRIMES};

/// `cells` of `house` must take the primes of `index`, so `others` cannot.
#[derive(Clone)]
pub(super) struct Virtual<'a> {
    pub name: &'static str,
    pub house: &'a House,
    pub cells: Vec<Cell>,
    pub index: u64,
    pub others: Vec<Cell>,
}

impl<'a> Model<'a> {
    pub(super) fn place_by_virtual_assignments(&mut self) -> Result<bool, DeadEnd> {
        self.record(|_| Event::Virtuals);
        while let Some(found) = self.subset(2).or_else(|| self.subset(3)).or_else(|| self.segment()) {
            self.record(|_| Event::Virtual(found.clone()));
            for &cell in &found.others {
                self.indices[cell] /= self.indices[cell].gcd(&found.index);
            }
            for cell in found.others {
                if self.eliminate(cell)? {
                    return Ok(true);
                }
            }
            if PARTS.into_iter().any(|part| self.select(part, 1) > 0) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns those of `cells` whose index shares a prime with `index`.
    fn sharing(&self, cells: impl IntoIterator<Item = Cell>, index: u64) -> Vec<Cell> {
        cells.into_iter().filter(|&cell| self.indices[cell].gcd(&index) > 1).collect()
    }

    /// A duale or a triale: `size` cells of a house whose indices have only so many primes in all.
    fn subset(&self, size: usize) -> Option<Virtual<'a>> {
        let primes_in = |index: u64| PRIMES.iter().filter(|&&prime| index.is_multiple_of(prime)).count();
        self.shape.houses().iter().find_map(|house| {
            let small: Vec<Cell> = house
                .cells
                .iter()
                .copied()
                .filter(|&cell| (2..=size).contains(&primes_in(self.indices[cell])))
                .collect();
            (0_u32..1 << small.len()).filter(|choice| choice.count_ones() as usize == size).find_map(
                |choice| {
                    let cells: Vec<Cell> = (0..small.len())
                        .filter(|place| choice >> place & 1 == 1)
                        .map(|place| small[place])
                        .collect();
                    let index =
                        Some(cells.iter().fold(1, |index: u64, &cell| index.lcm(&self.indices[cell])))
                            .filter(|&index| primes_in(index) == size)?;
                    let others =
                        self.sharing(house.cells.iter().copied().filter(|cell| !cells.contains(cell)), index);
                    (!others.is_empty()).then_some(Virtual {
                        name: if size == 2 { "duale" } else { "triale" },
                        house,
                        cells,
                        index,
                        others,
                    })
                },
            )
        })
    }

    /// A segmento: a prime that a line has only within one box leaves the rest of that box.
    fn segment(&self) -> Option<Virtual<'a>> {
        let overlaps = self.shape.overlaps().iter();
        overlaps.flat_map(|overlap| PRIMES.map(|prime| (overlap, prime))).find_map(|(overlap, index)| {
            let among = |cells: &[Cell]| self.sharing(cells.iter().copied(), index);
            let (cells, others) = (among(&overlap.shared), among(&overlap.rests[1]));
            let name = if cells.len() == 2 { "segmento-2" } else { "segmento-3" };
            let holds = cells.len() > 1 && !others.is_empty() && among(&overlap.rests[0]).is_empty();
            holds.then_some(Virtual {
                name,
                house: &self.shape.houses()[overlap.houses[0]],
                cells,
                index,
                others,
            })
        })
    }
}
