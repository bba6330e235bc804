//! 8 lanes as a plain array, in loops that a compiler can turn into 128-bit vector instructions.
//! A mask is a vector with all or none of each lane's bits set.

use super::kernel::{self, Job};
use super::vector::{Lanes, Vector, Words};
use crate::engine::Answer;

const LANES: usize = 8;

pub(super) fn run(job: Job) -> Vec<Answer> {
    kernel::run::<Portable>(job)
}

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Portable([u16; LANES]);

impl Portable {
    #[inline(always)]
    fn lanewise(mut self, other: Portable, operation: impl Fn(u16, u16) -> u16) -> Portable {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl Vector for Portable {
    const LANES: usize = LANES;
    type Mask = Self;
    type Route = Self;

    #[inline(always)]
    fn splat(word: u16) -> Self {
        Portable([word; LANES])
    }

    #[inline(always)]
    fn load(words: &[u16]) -> Self {
        let mut vector = Self::splat(0);
        vector.0.copy_from_slice(&words[..LANES]);
        vector
    }

    #[inline(always)]
    fn store(self, words: &mut [u16]) {
        words[..LANES].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.lanewise(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.lanewise(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.lanewise(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.lanewise(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.lanewise(other, u16::wrapping_add)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        // The x86-64 baseline has only the signed minimum.
        self.lanewise(other, |a, b| (a as i16).min(b as i16) as u16)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.lanewise(self, |a, _| a.count_ones() as u16)
    }

    #[inline(always)]
    fn to_high_byte(self) -> Self {
        self.lanewise(self, |a, _| a << 8)
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        self.lanewise(other, |a, b| u16::from(a == b).wrapping_neg())
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        yes.and(mask).or(no.without(mask))
    }

    #[inline(always)]
    fn lanes(mask: Self) -> Lanes {
        (0..LANES).fold(0, |lanes, lane| lanes | Lanes::from(mask.0[lane] & 1 << lane))
    }

    #[inline(always)]
    fn route(sources: &Words) -> Self {
        Self::load(sources)
    }

    #[inline(always)]
    fn permute(self, route: Self) -> Self {
        route.lanewise(route, |source, _| self.0[usize::from(source) % LANES])
    }
}
