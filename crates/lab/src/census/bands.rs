//! Counting full grids band by band, after Felgenhauer and Jarvis, and Pettersen's refinement.
//!
//! Bands constrain each other only through the sets of values in their columns. So a band is summed
//! up by a *split* for each box: how the box shares the values among its columns. The number of
//! grids is a sum, over the splits of all bands that fit together, of the product of the numbers of
//! bands with those splits. Relabelling values and reordering boxes changes neither factor, so the
//! top band is taken once from each class: 44 for 3x3.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use unica_model::puzzle::{BoxSize, Clock, Stop};

use super::{bits, factorial};

/// The set of values in each column of a box, in ascending order of the sets.
type Split = Vec<u16>;

/// Every split, by number, and what is needed to bring any band to one whose first box has split 0.
struct Splits {
    height: usize,
    all: Vec<Split>,
    numbers: FxHashMap<Split, usize>,
    /// `standard[a][b]` is what split `b` becomes when values are relabelled to make `a` split 0.
    standard: Vec<Vec<usize>>,
}

pub(super) fn grids(boxes: BoxSize, clock: &Clock) -> Result<BigUint, Stop> {
    // Transposing keeps the count. With tall boxes there are only two or three bands.
    let (height, width) = (boxes.height().max(boxes.width()), boxes.height().min(boxes.width()));
    let splits = Splits::new(height, width);
    let classes = splits.classes();
    let mut bands_with = vec![0; classes.iter().map(Vec::len).sum()];
    for class in &classes {
        let columns = splits.band(class[0]).iter().flat_map(|&split| splits.all[split].clone()).collect_vec();
        let bands = fillings(&columns);
        class.iter().for_each(|&member| bands_with[member] = bands);
    }

    let mut total = BigUint::ZERO;
    for class in &classes {
        clock.check()?;
        let below = splits.band(class[0]).iter().map(|&split| splits.below(split)).collect_vec();
        let product = |stacks: Vec<&Vec<usize>>| -> u64 {
            let number = |band| splits.number(stacks.iter().map(|stack| stack[band]));
            (0..width - 1).map(|band| bands_with[number(band)]).product()
        };
        let completions: u64 = below.iter().multi_cartesian_product().map(product).sum();
        total += BigUint::from(completions) * bands_with[class[0]] * class.len();
    }
    // The first box may have any split, and each box of the top band any order of its columns.
    Ok(total * splits.all.len() * factorial(width).pow(height as u32))
}

impl Splits {
    fn new(height: usize, width: usize) -> Splits {
        let mut all = ordered_splits(height, &vec![0; width]);
        all.retain(|split| split.is_sorted());
        let numbers = all.iter().cloned().zip(0..).collect();
        let mut splits = Splits { height, all, numbers, standard: Vec::new() };
        splits.standard = splits.all.iter().map(|from| splits.relabelling(&listed(from))).collect();
        splits
    }

    /// What each split becomes when `values` are renamed as those of split 0, column by column.
    fn relabelling(&self, values: &[u16]) -> Vec<usize> {
        let renamed: FxHashMap<u16, u16> = values.iter().copied().zip(listed(&self.all[0])).collect();
        let image = |&column: &u16| bits(column).map(|value| renamed[&value]).sum();
        self.all.iter().map(|split| self.numbers[&split.iter().map(image).sorted().collect_vec()]).collect()
    }

    /// The number of the band with these splits, once its first is made split 0.
    fn number(&self, mut band: impl Iterator<Item = usize>) -> usize {
        let standard = &self.standard[band.next().unwrap_or_default()];
        band.fold(0, |number, split| number * self.all.len() + standard[split])
    }

    /// The splits of the band with this number.
    fn band(&self, number: usize) -> Vec<usize> {
        let count = self.all.len();
        (0..self.height as u32).rev().map(|place| number / count.pow(place) % count).collect()
    }

    /// Gathers the numbers of all bands into classes. Each class is grown from one member by swaps of
    /// neighbouring boxes and of neighbouring values, or columns, of split 0.
    fn classes(&self) -> Vec<Vec<usize>> {
        let (height, values) = (self.height, listed(&self.all[0]));
        let swapped = |place: usize, length: usize| {
            let mut values = values.clone();
            values[place..place + 2 * length].rotate_left(length);
            self.relabelling(&values)
        };
        let of_values = (0..height - 1).map(|place| swapped(place, 1));
        let of_columns = (0..values.len() - height).step_by(height).map(|place| swapped(place, height));
        let relabellings = of_values.chain(of_columns).collect_vec();

        let mut is_met = vec![false; self.all.len().pow(height as u32 - 1)];
        let mut classes = Vec::new();
        for first in 0..is_met.len() {
            let (mut class, mut waiting) = (Vec::new(), vec![first]);
            while let Some(number) = waiting.pop() {
                if std::mem::replace(&mut is_met[number], true) {
                    continue;
                }
                class.push(number);
                let band = self.band(number);
                waiting
                    .extend(relabellings.iter().map(|to| self.number(band.iter().map(|&split| to[split]))));
                waiting.extend((1..height).map(|place| {
                    let mut band = band.clone();
                    band.swap(place - 1, place);
                    self.number(band.into_iter())
                }));
            }
            classes.extend((!class.is_empty()).then_some(class));
        }
        classes
    }

    /// Each way to fill the columns below a box with this split, as the splits of the lower boxes.
    fn below(&self, top: usize) -> Vec<Vec<usize>> {
        let mut stacks = vec![(self.all[top].clone(), Vec::new())];
        for _ in 1..self.all[top].len() {
            let extend = |(used, stack): (Vec<u16>, Vec<usize>)| {
                ordered_splits(self.height, &used).into_iter().map(move |columns| {
                    let split = self.numbers[&columns.iter().copied().sorted().collect_vec()];
                    let used = used.iter().zip(columns).map(|(used, column)| used | column).collect();
                    (used, [&stack[..], &[split]].concat())
                })
            };
            stacks = stacks.into_iter().flat_map(extend).collect();
        }
        stacks.into_iter().map(|(_, stack)| stack).collect()
    }
}

/// The values of a split, column by column.
fn listed(split: &[u16]) -> Vec<u16> {
    split.iter().flat_map(|&column| bits(column)).collect()
}

/// The ways to share all values among the columns of a box, none getting one that it has `used`.
fn ordered_splits(height: usize, used: &[u16]) -> Vec<Vec<u16>> {
    let sets = (0..1_u16 << (height * used.len())).filter(|set| set.count_ones() as usize == height);
    used.iter().fold(vec![Vec::new()], |starts, &used| {
        let extend = |start: Vec<u16>| {
            let barred = used | start.iter().sum::<u16>();
            sets.clone().filter(move |set| set & barred == 0).map(move |set| [&start[..], &[set]].concat())
        };
        starts.into_iter().flat_map(extend).collect()
    })
}

/// The number of bands whose columns hold these sets of values.
fn fillings(columns: &[u16]) -> u64 {
    /// The row has its `values` up to `column`, and `left` is what the columns have yet to place.
    fn extend(left: &mut [u16], column: usize, values: u16) -> u64 {
        if column == left.len() {
            return if left[0] == 0 { 1 } else { extend(left, 0, 0) };
        }
        // The rows are taken in the order of their first values.
        let choices = bits(left[column] & !values).take(if column == 0 { 1 } else { usize::MAX });
        let with = |value| {
            left[column] ^= value;
            let count = extend(left, column + 1, values | value);
            left[column] ^= value;
            count
        };
        choices.map(with).sum()
    }
    extend(&mut columns.to_vec(), 0, 0) * factorial(columns[0].count_ones() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classic_bands_fall_into_44_classes() {
        assert_eq!(Splits::new(3, 3).classes().len(), 44);
    }
}
