//! Depth-first search in every lane, without a stack.
//!
//! A lane's pending nodes are nested sets of ways, so one number for each way holds them all: a way of *level* n
//! is open in the pending nodes 1 to n. An open way has the lane's depth as its level. Likewise each band and
//! digit has the depth of the pending guess that was made there, or 0.
//!
//! The numbers are bit-sliced, so one pass goes down in some lanes and back in others. Each is stored XOR the
//! depth, which makes "equals the depth" and "becomes the depth" the cheapest operations.

use super::super::vector::{Plane, outlined};
use super::choose::Guesses;
use super::ways::Ways;

/// A guess fixes one of the 54 pairs of a band and a digit, so a depth fits six bits.
const BITS: usize = 6;
/// The place of the guess after the levels of the six ways.
const GUESS: usize = 6;

/// One bit of all the numbers, by band and digit.
type Slice<V> = [[V; 7]; 54];

pub(super) struct Trail<V> {
    /// The number of pending nodes.
    depth: [V; BITS],
    /// There are only as many as the greatest depth so far has needed.
    slices: Vec<Slice<V>>,
}

/// What each lane does next. No lane is in two of the sets.
#[derive(Clone, Copy)]
pub(super) struct Moves<V> {
    /// These remember their node before they guess.
    pub push: V,
    /// These return to their last pending node, less the way that was tried there.
    pub pop: V,
    /// These forget their pending nodes.
    pub clear: V,
}

impl<V: Plane> Trail<V> {
    #[inline(always)]
    pub fn new() -> Trail<V> {
        Trail { depth: [V::none(); BITS], slices: Vec::with_capacity(BITS) }
    }

    /// The lanes that have a pending node.
    #[inline(always)]
    pub fn pending(&self) -> V {
        let [a, b, c, d, e, f] = self.depth;
        a | b | c | d | e | f
    }

    /// Makes the moves. Each lane that has a guess keeps the first way there, whether or not it pushes.
    #[inline(always)]
    pub fn step(&mut self, ways: &mut Ways<V>, guesses: &Guesses<V>, moves: Moves<V>) {
        let (old, mut carry, mut bits) = (self.depth, moves.push | moves.pop, 1);
        for (bit, (depth, was)) in self.depth.iter_mut().zip(old).enumerate() {
            (*depth, carry) = ((was ^ carry) & !moves.clear, carry & (was ^ moves.pop));
            if (was | *depth).any() {
                bits = bit + 1;
            }
        }
        while self.slices.len() < bits {
            self.slices.push([[V::none(); 7]; 54]);
        }
        match bits {
            1 => outlined!(V, self.pass::<1>(ways, guesses, &moves, &old)),
            2 => outlined!(V, self.pass::<2>(ways, guesses, &moves, &old)),
            3 => outlined!(V, self.pass::<3>(ways, guesses, &moves, &old)),
            4 => outlined!(V, self.pass::<4>(ways, guesses, &moves, &old)),
            5 => outlined!(V, self.pass::<5>(ways, guesses, &moves, &old)),
            _ => outlined!(V, self.pass::<BITS>(ways, guesses, &moves, &old)),
        }
    }

    /// The `old` depths and the new ones all fit `USED` bits, so the higher slices are zero before and after.
    #[inline(always)]
    fn pass<const USED: usize>(
        &mut self,
        ways: &mut Ways<V>,
        guesses: &Guesses<V>,
        &Moves { push, pop, clear }: &Moves<V>,
        old: &[V; BITS],
    ) {
        let (slices, mut change) = (&mut self.slices[..USED], [V::none(); USED]);
        for bit in 0..USED {
            change[bit] = old[bit] ^ self.depth[bit];
        }
        for (at, (ways, &guess)) in ways.as_flattened_mut().iter_mut().zip(guesses.as_flattened()).enumerate()
        {
            let mut refuted = pop;
            for slice in &*slices {
                refuted = refuted & !slice[at][GUESS];
            }
            let reset = guess & push | clear;
            for bit in 0..USED {
                let stored = &mut slices[bit][at][GUESS];
                *stored = (*stored ^ change[bit] ^ refuted & old[bit]) & !reset;
            }
            let mut has_earlier = V::none();
            for (way, is_open) in ways.iter_mut().enumerate() {
                let mut reopened = pop;
                for slice in &*slices {
                    reopened = reopened & !slice[at][way];
                }
                let open = *is_open | reopened;
                for bit in 0..USED {
                    let stored = &mut slices[bit][at][way];
                    *stored = (*stored ^ change[bit]) & !(open | clear);
                }
                *is_open = open & !has_earlier.select(guess, refuted);
                has_earlier = has_earlier | open;
            }
        }
    }
}
