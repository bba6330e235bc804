//! Bivalue chains: each variable has just a left and a right candidate, each left is linked to the
//! right before it, and both ends are linked to the target. No step depends on an earlier one, so
//! the search is breadth first.

use super::chain::{Chain, Hop};
use super::network::{Candidate, Network, State};

pub(super) fn shortest<'a>(
    network: &Network<'a>,
    state: &State,
    target: Candidate,
    longest: usize,
) -> Option<Chain<'a>> {
    let mut is_reached = vec![false; network.candidate_count()];
    let mut layer: Vec<Vec<Hop>> = vec![Vec::new()];
    for _ in 0..longest {
        for hops in std::mem::take(&mut layer) {
            let last = hops.last().and_then(|hop| hop.right).unwrap_or(target);
            let is_new = |candidate| {
                candidate != target
                    && hops.iter().all(|hop| hop.left != candidate && hop.right != Some(candidate))
            };
            for cut in network.cuts(last) {
                let (variable, both) = (cut.variable(), state.of(cut.variable()));
                if both.count_ones() != 2 {
                    continue;
                }
                let lower = both & both.wrapping_neg();
                for left_bit in [lower, both ^ lower].into_iter().filter(|bit| cut.bits & bit != 0) {
                    let [left, right] = [left_bit, both ^ left_bit].map(|bit| network.member(variable, bit));
                    if is_reached[right] || !is_new(left) || !is_new(right) {
                        continue;
                    }
                    is_reached[right] = true;
                    let longer = [&hops[..], &[Hop { variable, left, right: Some(right) }]].concat();
                    if network.cut(target, variable) & (both ^ left_bit) != 0 {
                        return Some(Chain::new(network, target, &longer));
                    }
                    layer.push(longer);
                }
            }
        }
        if layer.is_empty() {
            break;
        }
    }
    None
}
