//! The sets of values that can fill a cage, found by other code than any solver's.
//!
//! A set that is missed here would let a false clause pass.

use unica_model::puzzle::Values;

/// Lists the sets of `count` numbers from 1 to `highest` that add up to `sum`, or gives `None` if they are over `most`.
pub(super) fn sets(highest: u32, count: u32, sum: u32, most: usize) -> Option<Vec<Values>> {
    // So many different numbers up to a bound make every sum from their least to their greatest.
    let can_make = |bound: u32, count: u32, sum: u32| {
        let least = count * (count + 1) / 2;
        count <= bound && (least..=least + count * (bound - count)).contains(&sum)
    };
    // An entry has the numbers chosen so far, the bound on the others, and their sum. Each grows into a set.
    let mut partial = Vec::from_iter(can_make(highest, count, sum).then_some((0_u32, highest, sum)));
    for others in (0..count).rev() {
        let mut longer = Vec::new();
        for (chosen, bound, rest) in partial {
            for next in (1..=bound.min(rest)).filter(|&next| can_make(next - 1, others, rest - next)) {
                longer.push((chosen | 1 << (next - 1), next - 1, rest - next));
            }
        }
        if longer.len() > most {
            return None;
        }
        partial = longer;
    }
    Some(partial.into_iter().map(|(chosen, ..)| Values::from_bits(chosen)).collect())
}

/// Lists sets of values, among them each whose allowed counts can take up so many cells. It gives `None` unless each
/// value allows at most one count besides 0, and the values are few.
pub(super) fn sets_taking_up(cells: usize, allowed: &[u128]) -> Option<Vec<Values>> {
    let mut partial = vec![(0_u32, 0)];
    for (index, counts) in allowed.iter().enumerate() {
        let mut others = (1..=cells).filter(|count| counts >> count & 1 == 1);
        let (count, None, 0..16) = (others.next(), others.next(), index) else { return None };
        let with_it = partial.iter().filter_map(|&(set, taken)| Some((set | 1 << index, taken + count?)));
        partial.extend(Vec::from_iter(with_it.filter(|&(_, taken)| taken <= cells)));
    }
    Some(
        partial
            .into_iter()
            .filter(|&(_, taken)| taken == cells)
            .map(|(set, _)| Values::from_bits(set))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_are_all_the_subsets_with_that_size_and_sum() {
        let total = |set: &Values| set.iter().map(|value| u32::from(value.number())).sum::<u32>();
        for (count, sum) in (0..=11).flat_map(|count| (0..=56).map(move |sum| (count, sum))) {
            let mut found = sets(10, count, sum, 100).unwrap();
            found.sort_by_key(|set| set.bits());
            let all = (0..1 << 10).map(Values::from_bits);
            assert_eq!(
                found,
                Vec::from_iter(all.filter(|set| set.len() == count as usize && total(set) == sum))
            );
        }
        assert_eq!((sets(9, 4, 20, 11), sets(25, 12, 156, 4096)), (None, None));
    }
}
