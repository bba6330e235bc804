//! 8 lanes, in the 128-bit vectors that the build target always has: SSE2, NEON, or else plain
//! integers. A mask is a vector with all or none of each lane's bits set.

use wide::i16x8;

use super::kernel::{self, Job};
use super::vector::{Lanes, Vector, Words};
use crate::engine::Answer;

const LANES: usize = 8;

pub(super) fn run(job: Job) -> Vec<Answer> {
    kernel::run::<Portable>(job)
}

/// A vector of 8 lanes. They are signed, because SSE2 has only the signed minimum.
#[derive(Clone, Copy)]
struct Portable(i16x8);

macro_rules! inlined {
    ($($method:item)*) => {$(#[inline(always)] $method)*};
}

impl Vector for Portable {
    const LANES: usize = LANES;
    type Mask = Self;
    type Route = [usize; LANES];

    inlined! {
        fn splat(word: u16) -> Self { Self(i16x8::splat(word as i16)) }
        fn load(words: &[u16]) -> Self {
            let words = &words[..LANES];
            Self(i16x8::new(std::array::from_fn(|lane| words[lane] as i16)))
        }
        fn store(self, words: &mut [u16]) { words[..LANES].copy_from_slice(self.0.cast_unsigned().as_array()) }

        fn and(self, other: Self) -> Self { Self(self.0 & other.0) }
        fn or(self, other: Self) -> Self { Self(self.0 | other.0) }
        fn xor(self, other: Self) -> Self { Self(self.0 ^ other.0) }
        fn without(self, other: Self) -> Self { Self(self.0 & !other.0) }
        fn add(self, other: Self) -> Self { Self(self.0 + other.0) }
        fn min(self, other: Self) -> Self { Self(self.0.min(other.0)) }
        fn to_high_byte(self) -> Self { Self(self.0 << 8) }
        fn count_ones(self) -> Self {
            let pairs = self.0 - ((self.0 >> 1) & i16x8::splat(0x55));
            let nibbles = (pairs & i16x8::splat(0x133)) + ((pairs >> 2) & i16x8::splat(0x33));
            Self((nibbles + (nibbles >> 4) + (nibbles >> 8)) & i16x8::splat(0xF))
        }

        fn equals(self, other: Self) -> Self { Self(self.0.simd_eq(other.0)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { yes.and(mask).or(no.without(mask)) }
        fn only_where(self, mask: Self) -> Self { self.and(mask) }
        fn lanes(mask: Self) -> Lanes { mask.0.to_bitmask() }

        fn route(sources: &Words) -> [usize; LANES] { std::array::from_fn(|lane| usize::from(sources[lane]) % LANES) }
        fn permute(self, route: [usize; LANES]) -> Self {
            let words = self.0.to_array();
            Self(i16x8::new(std::array::from_fn(|lane| words[route[lane]])))
        }
    }
}
