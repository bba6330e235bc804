//! Where to guess: in the band with the fewest ways, at the first digit with two, or else the first with more.
//!
//! A way fixes three triads at once, so the trees are a third smaller than with guesses at cells.

use super::super::vector::Plane;
use super::ways::Ways;

/// A band has at most 54 ways.
const BITS: usize = 6;

/// For each band and digit, the lanes that guess there.
pub(super) type Guesses<V> = [[V; 9]; 6];

/// Chooses a guess in each of `lanes`, and returns those that have one. The others have only one way left for
/// each digit.
#[inline(always)]
pub(super) fn choose<V: Plane>(ways: &Ways<V>, lanes: V, guesses: &mut Guesses<V>) -> V {
    let (mut pairs, mut fewest, mut is_best_so_far) = ([[V::none(); 9]; 6], [V::all(); BITS], [V::none(); 6]);
    for band in 0..6 {
        let (mut sum, mut open) = ([V::none(); BITS], V::none());
        for (digit, ways) in ways[band].iter().enumerate() {
            let (first, second) = (V::add(ways[0], ways[1], ways[2]), V::add(ways[3], ways[4], ways[5]));
            let (ones, (twos, fours)) = (first.0 ^ second.0, V::add(first.1, second.1, first.0 & second.0));
            let mut carry = sum[0] & ones;
            sum[0] = sum[0] ^ ones;
            (sum[1], carry) = V::add(sum[1], twos, carry);
            (sum[2], carry) = V::add(sum[2], fours, carry);
            for bit in &mut sum[3..] {
                (*bit, carry) = (*bit ^ carry, *bit & carry);
            }
            (pairs[band][digit], guesses[band][digit]) = (twos & !(ones | fours), twos | fours);
            open = open | twos | fours;
        }
        let mut is_less = V::none();
        for bit in 0..BITS {
            is_less = V::majority(!sum[bit], fewest[bit], is_less);
        }
        is_best_so_far[band] = open & is_less;
        for bit in 0..BITS {
            fewest[bit] = is_best_so_far[band].select(sum[bit], fewest[bit]);
        }
    }
    let mut left = lanes;
    for band in (0..6).rev() {
        let mut here = left & is_best_so_far[band];
        left = left ^ here;
        for pair in &mut pairs[band] {
            (*pair, here) = (here & *pair, here & !*pair);
        }
        for (guess, &pair) in guesses[band].iter_mut().zip(&pairs[band]) {
            (*guess, here) = (pair | here & *guess, here & !*guess);
        }
    }
    lanes ^ left
}
