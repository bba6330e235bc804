//! 128 lanes, in the vectors that the build target always has: SSE2, NEON, or else plain integers.

use wide::{u16x16, u64x2};

use super::{Boxes, Logic, Path, Plane};

pub(super) struct Portable;

impl Path for Portable {
    type Plane = u64x2;
    type Boxes = u16x16;
}

macro_rules! inlined {
    ($($method:item)*) => {$(#[inline(always)] $method)*};
}

impl Logic for u64x2 {
    inlined! {
        fn any(self) -> bool { self.to_array() != [0; 2] }
    }
}

impl Plane for u64x2 {
    const WORDS: usize = 2;

    inlined! {
        fn splat(word: u64) -> Self { Self::new([word; 2]) }
        fn words(&self) -> &[u64] { self.as_array() }
        fn words_mut(&mut self) -> &mut [u64] { self.as_mut_array() }
        fn shift_up(self, bits: u32) -> Self { self << bits }
        fn shift_down(self, bits: u32) -> Self { self >> bits }
        fn swap_words(self, pattern: usize) -> Self {
            let [low, high] = self.to_array();
            if pattern == 0 { self } else { Self::new([high, low]) }
        }
    }

    #[inline(never)]
    fn outlined<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

impl Logic for u16x16 {
    inlined! {
        fn any(self) -> bool { self != Self::ZERO }
    }
}

impl Boxes for u16x16 {
    inlined! {
        fn new(words: [u16; 16]) -> Self { Self::from(words) }
        fn words(self) -> [u16; 16] { self.to_array() }
        fn plus(self, other: Self) -> Self { self + other }
        fn is_zero(self) -> Self { self.simd_eq(Self::ZERO) }
        fn along_band<const STEPS: usize>(self) -> Self {
            let words = self.to_array();
            Self::from(std::array::from_fn(|at| words[at / 4 * 4 + turned(at % 4, STEPS)]))
        }
        fn along_stack<const STEPS: usize>(self) -> Self {
            let words = self.to_array();
            Self::from(std::array::from_fn(|at| words[4 * turned(at / 4, STEPS) + at % 4]))
        }
    }
}

/// Moves a place from 0 to 2 on by some steps, and leaves the padding where it is.
#[inline(always)]
fn turned(place: usize, steps: usize) -> usize {
    if place == 3 { 3 } else { (place + steps) % 3 }
}
