//! 32 lanes. Only AVX-512 F and BW are used, which every AVX-512 server and desktop has.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{self, Job};
use super::vector::{Lanes, Vector, Words, intrinsics};
use crate::engine::Answer;

#[target_feature(enable = "avx512f,avx512bw,bmi1,popcnt")]
pub(super) fn run(job: Job) -> Vec<Answer> {
    kernel::run::<Avx512>(job)
}

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw") && super::avx2::is_supported()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

const MAJORITY_TRUTH_TABLE: i32 = 0b1110_1000;
const ONES_IN_FIVE_BITS: Words =
    [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4, 1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5];

impl Vector for Avx512 {
    const LANES: usize = 32;
    type Mask = __mmask32;
    type Route = __m512i;

    intrinsics! {
        fn splat(word: u16) -> Self { Self(_mm512_set1_epi16(word as i16)) }
        fn load(words: &[u16]) -> Self { Self(_mm512_loadu_si512(words[..Self::LANES].as_ptr().cast())) }
        fn store(self, words: &mut [u16]) { _mm512_storeu_si512(words[..Self::LANES].as_mut_ptr().cast(), self.0) }

        fn and(self, other: Self) -> Self { Self(_mm512_and_si512(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm512_or_si512(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm512_add_epi16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu16(self.0, other.0)) }
        fn to_high_byte(self) -> Self { Self(_mm512_slli_epi16::<8>(self.0)) }
        fn majority(a: Self, b: Self, c: Self) -> Self {
            Self(_mm512_ternarylogic_epi32::<MAJORITY_TRUTH_TABLE>(a.0, b.0, c.0))
        }
        fn count_ones(self) -> Self {
            let table = Self::load(&ONES_IN_FIVE_BITS);
            table.permute(self.0).add(table.permute(_mm512_srli_epi16::<5>(self.0)))
        }

        fn equals(self, other: Self) -> __mmask32 { _mm512_cmpeq_epi16_mask(self.0, other.0) }
        fn select(mask: __mmask32, yes: Self, no: Self) -> Self { Self(_mm512_mask_blend_epi16(mask, no.0, yes.0)) }
        fn permute(self, route: __m512i) -> Self { Self(_mm512_permutexvar_epi16(route, self.0)) }
    }

    #[inline(always)]
    fn lanes(mask: __mmask32) -> Lanes {
        mask
    }

    #[inline(always)]
    fn route(sources: &Words) -> __m512i {
        Self::load(sources).0
    }
}
