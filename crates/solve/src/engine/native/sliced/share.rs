//! Gives the second branches of guesses to idle lanes, so that the last searches spread over the whole vector.

use super::super::vector::Plane;
use super::choose::Guesses;
use super::sweep::Marks;
use super::ways::Ways;

/// This many pairings are compared in a round.
const TRIED: usize = 8;

/// A pairing of each lane with another, which vectors can follow in a few instructions.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    /// Word `i` goes to `i ^ words`.
    words: usize,
    /// Each word is rotated up by so many bits, from 1 to 63.
    bits: u32,
}

impl Pairing {
    /// Finds a pairing that takes many of the `givers` to `idle` lanes. Each round tries other ones.
    #[inline(always)]
    pub fn best<V: Plane>(givers: V, idle: V, round: usize) -> Pairing {
        let mut best = (0, Pairing { words: 0, bits: 1 });
        for number in TRIED * round..TRIED * (round + 1) {
            let pairing = Pairing { words: number % V::WORDS, bits: 1 + (number % 63 * 11 % 63) as u32 };
            let pairs = (pairing.moved(givers) & idle).count();
            if pairs > best.0 {
                best = (pairs, pairing);
            }
        }
        best.1
    }

    #[inline(always)]
    pub fn moved<V: Plane>(self, plane: V) -> V {
        let swapped = plane.swap_words(self.words);
        swapped.shift_up(self.bits) | swapped.shift_down(64 - self.bits)
    }

    #[inline(always)]
    pub fn reversed(self) -> Pairing {
        Pairing { bits: 64 - self.bits, ..self }
    }

    /// The lane that is moved onto `lane`.
    #[inline(always)]
    pub fn source(self, lane: usize) -> usize {
        ((lane / 64) ^ self.words) * 64 + (lane + 64 - self.bits as usize) % 64
    }

    /// Gives each of the `takers` the node of its source, less the way that the source is about to try.
    #[inline(always)]
    pub fn share<V: Plane>(
        self,
        takers: V,
        ways: &mut Ways<V>,
        guesses: &Guesses<V>,
        marks: Option<&mut Marks<V>>,
    ) {
        for (ways, &guess) in ways.as_flattened_mut().iter_mut().zip(guesses.as_flattened()) {
            let mut has_earlier = V::none();
            for way in ways {
                let untried = *way & (has_earlier | !guess);
                has_earlier = has_earlier | *way;
                *way = takers.select(self.moved(untried), *way);
            }
        }
        if let Some(marks) = marks {
            for mark in marks.as_flattened_mut().as_flattened_mut() {
                *mark = takers.select(self.moved(*mark), *mark);
            }
        }
    }
}
