//! Propagation in every lane at once, without a branch or a shuffle.
//!
//! A band is three boxes in a line, horizontal or vertical. It is a 3x3 matrix of triads, the
//! three cells that a line and a box share:
//!
//! ```text
//!             box 0     box 1     box 2
//!   line 0  | a b c  |  . . .  |  . . . |     A triad holds exactly three digits, and a
//!   line 1  | . . .  |  . . .  |  . . . |     digit is in exactly one triad of each line
//!   line 2  | . . .  |  . . .  |  . . . |     and in exactly one triad of each box.
//! ```
//!
//! Those two facts give naked and hidden singles, pointing, claiming and the triples within a triad.

use super::vector::{Lanes, Vector};
use super::{ALL_DIGITS, CELLS};

/// What a sweep found in each lane.
pub(super) struct Swept {
    /// The lanes whose node has no solution.
    pub dead: Lanes,
    /// The lanes that the second half of the sweep left unchanged. They are near enough to a fixpoint to guess.
    pub stalled: Lanes,
    /// The lanes that the whole sweep left unchanged, so that it checked every house as it now stands.
    pub quiet: Lanes,
}

/// Passes over the three horizontal bands and then the three vertical ones.
#[inline(always)]
pub(super) fn sweep<V: Vector>(cells: &mut [V; CELLS]) -> Swept {
    let (none, all) = (V::splat(0), V::splat(ALL_DIGITS));
    let mut signs = Signs { changed: none, smallest: all, covered: all };
    for band in 0..3 {
        propagate::<V, 9, 1>(&mut cells[27 * band..][..27], &mut signs);
    }
    let changed_across = std::mem::replace(&mut signs.changed, none);
    for band in 0..3 {
        propagate::<V, 1, 9>(&mut cells[3 * band..][..75], &mut signs);
    }
    Swept {
        dead: V::lanes(signs.smallest.is_zero()) | !V::lanes(signs.covered.equals(all)),
        stalled: V::lanes(signs.changed.is_zero()),
        quiet: V::lanes(signs.changed.or(changed_across).is_zero()),
    }
}

/// What the passes have seen so far.
struct Signs<V> {
    /// The candidates removed.
    changed: V,
    /// The least of the cells, which is zero if one is empty.
    smallest: V,
    /// The digits that have a place in every line and box.
    covered: V,
}

/// Runs the body with `$index` as 0, 1 and 2. A loop would leave unrolling to the optimiser's
/// mood, and only constant indexes keep the small arrays below in registers.
macro_rules! thrice {
    (|$index:ident| $body:expr) => {{
        {
            let $index: usize = 0;
            $body;
        }
        {
            let $index: usize = 1;
            $body;
        }
        {
            let $index: usize = 2;
            $body;
        }
    }};
}

/// One pass over a band whose lines are `ACROSS` apart and whose cells in a line are `ALONG` apart.
#[inline(always)]
fn propagate<V: Vector, const ACROSS: usize, const ALONG: usize>(band: &mut [V], signs: &mut Signs<V>) {
    let at = |line: usize, boxed: usize, member: usize| line * ACROSS + (3 * boxed + member) * ALONG;
    let none = V::splat(0);

    // For each triad: the digits that it may hold, and those that it must.
    let (mut may, mut must) = ([[none; 3]; 3], [[none; 3]; 3]);
    thrice!(|l| thrice!(|b| {
        let triad = [band[at(l, b, 0)], band[at(l, b, 1)], band[at(l, b, 2)]];
        may[l][b] = union(triad);
        let has_at_most_three = may[l][b].without_lowest().without_lowest().without_lowest().is_zero();
        must[l][b] = union(singles(triad)).or(may[l][b].only_where(has_at_most_three));
    }));

    // It must also hold a digit that no other triad of its line, or of its box, may hold.
    let (mut twice_in_line, mut twice_in_box) = ([none; 3], [none; 3]);
    thrice!(|i| {
        let (line, boxed) = (may[i], [may[0][i], may[1][i], may[2][i]]);
        twice_in_line[i] = V::majority(line[0], line[1], line[2]);
        twice_in_box[i] = V::majority(boxed[0], boxed[1], boxed[2]);
        signs.covered = signs.covered.and(union(line)).and(union(boxed));
    });
    thrice!(|l| thrice!(
        |b| must[l][b] = must[l][b].or(may[l][b].without(twice_in_line[l].and(twice_in_box[b])))
    ));

    thrice!(|l| thrice!(|b| {
        let own = must[l][b];
        let taken =
            must[l][(b + 1) % 3].or(must[l][(b + 2) % 3]).or(must[(l + 1) % 3][b]).or(must[(l + 2) % 3][b]);
        let has_room = own.without_lowest().without_lowest().is_zero();
        let allowed = own.or(may[l][b].only_where(has_room)).without(taken);

        let triad = [band[at(l, b, 0)], band[at(l, b, 1)], band[at(l, b, 2)]];
        let placed = singles(triad);
        let with_one_place = own.without(V::majority(triad[0], triad[1], triad[2]));
        thrice!(|m| {
            let needed = triad[m].and(with_one_place);
            let kept = needed.or(triad[m].only_where(needed.is_zero()));
            let narrowed = kept.and(allowed).without(placed[(m + 1) % 3].or(placed[(m + 2) % 3]));
            signs.changed = signs.changed.or(triad[m].xor(narrowed));
            signs.smallest = signs.smallest.min(narrowed);
            band[at(l, b, m)] = narrowed;
        });
    }));
}

#[inline(always)]
fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.or(b).or(c)
}

/// Each cell's candidate if it has only one, and nothing otherwise.
#[inline(always)]
fn singles<V: Vector>(mut triad: [V; 3]) -> [V; 3] {
    thrice!(|m| triad[m] = triad[m].only_where(triad[m].without_lowest().is_zero()));
    triad
}
