//! The sets of values that can fill a cage.
//!
//! The native search and the checker each find them by code of their own, so that one mistake cannot sway them all.

use unica_model::puzzle::Values;

/// Lists the sets of `count` values from 1 to `size` that add up to `sum`, or gives `None` if they are over `most`.
pub(super) fn sets_of(size: usize, count: usize, sum: u32, most: usize) -> Option<Vec<Values>> {
    let sum = sum as usize;
    if count > size || sum > count * size {
        return Some(Vec::new());
    }
    // An entry counts the ways to take so many values above a number, with such a sum.
    let at = |above: usize, taken: usize, total: usize| (above * (count + 1) + taken) * (sum + 1) + total;
    let mut ways = vec![0_usize; at(size + 1, 0, 0)];
    ways[at(size, 0, 0)] = 1;
    for (above, taken, total) in itertools::iproduct!((0..size).rev(), 0..=count, 0..=sum) {
        let with_next =
            if taken > 0 && total > above { ways[at(above + 1, taken - 1, total - above - 1)] } else { 0 };
        ways[at(above, taken, total)] = with_next + ways[at(above + 1, taken, total)];
    }
    let set_of_rank = |mut rank: usize| {
        let (mut bits, mut taken, mut total) = (0, count, sum);
        for above in 0..size {
            let with_next = ways[at(above, taken, total)] - ways[at(above + 1, taken, total)];
            if rank < with_next {
                (bits, taken, total) = (bits | 1 << above, taken - 1, total - above - 1);
            } else {
                rank -= with_next;
            }
        }
        Values::from_bits(bits)
    };
    let all = ways[at(0, count, sum)];
    (all <= most).then(|| (0..all).map(set_of_rank).collect())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn they_are_the_combinations_with_that_sum() {
        for (count, sum) in itertools::iproduct!(0..=10, 0..=46) {
            let combinations = Values::up_to(9).iter().combinations(count);
            let fitting =
                combinations.filter(|set| set.iter().map(|it| u32::from(it.number())).sum::<u32>() == sum);
            assert_eq!(sets_of(9, count, sum, 12), Some(fitting.map(Values::from_iter).collect()));
        }
        assert_eq!((sets_of(9, 4, 20, 11), sets_of(25, 12, 156, 600)), (None, None));
    }
}
