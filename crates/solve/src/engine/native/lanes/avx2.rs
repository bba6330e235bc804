//! 16 lanes, in two halves of 8. A mask is a vector with all or none of each lane's bits set.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{self, Job};
use super::vector::{Lanes, Vector, Words, intrinsics};
use crate::engine::Answer;

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn run(job: Job) -> Vec<Answer> {
    kernel::run::<Avx2>(job)
}

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt")
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

/// A byte shuffle cannot cross between the halves, so a route is two: one of the vector as it
/// is, and one of the vector with its halves swapped. Each gives zero where the other applies.
#[derive(Clone, Copy)]
struct Shuffles {
    straight: __m256i,
    crossed: __m256i,
}

impl Vector for Avx2 {
    const LANES: usize = 16;
    type Mask = Self;
    type Route = Shuffles;

    intrinsics! {
        fn splat(word: u16) -> Self { Self(_mm256_set1_epi16(word as i16)) }
        fn load(words: &[u16]) -> Self { Self(_mm256_loadu_si256(words[..Self::LANES].as_ptr().cast())) }
        fn store(self, words: &mut [u16]) { _mm256_storeu_si256(words[..Self::LANES].as_mut_ptr().cast(), self.0) }

        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu16(self.0, other.0)) }
        fn to_high_byte(self) -> Self { Self(_mm256_slli_epi16::<8>(self.0)) }
        fn count_ones(self) -> Self {
            let table = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibbles = Self::splat(0x0F0F);
            let low = _mm256_shuffle_epi8(table, self.and(nibbles).0);
            let high = _mm256_shuffle_epi8(table, Self(_mm256_srli_epi16::<4>(self.0)).and(nibbles).0);
            Self(_mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1)))
        }

        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi16(self.0, other.0)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { Self(_mm256_blendv_epi8(no.0, yes.0, mask.0)) }
        fn lanes(mask: Self) -> Lanes {
            let bytes = _mm_packs_epi16(_mm256_castsi256_si128(mask.0), _mm256_extracti128_si256::<1>(mask.0));
            _mm_movemask_epi8(bytes) as Lanes
        }

        fn route(sources: &Words) -> Shuffles {
            let (sources, upper_half) = (Self::load(sources), Self::splat(8));
            let own_half = Self(_mm256_set_m128i(_mm_set1_epi16(8), _mm_setzero_si128()));
            let stays = sources.and(upper_half).equals(own_half);
            // Word w of a half is its bytes 2w and 2w + 1; a byte with its top bit set selects zero.
            let bytes = Self(_mm256_mullo_epi16(sources.without(upper_half).0, Self::splat(0x0202).0)).add(Self::splat(0x0100));
            let zero = Self::splat(0x8080);
            Shuffles { straight: Self::select(stays, bytes, zero).0, crossed: Self::select(stays, zero, bytes).0 }
        }
        fn permute(self, route: Shuffles) -> Self {
            let swapped = _mm256_permute2x128_si256::<1>(self.0, self.0);
            Self(_mm256_shuffle_epi8(self.0, route.straight)).or(Self(_mm256_shuffle_epi8(swapped, route.crossed)))
        }
    }

    #[inline(always)]
    fn only_where(self, mask: Self) -> Self {
        self.and(mask)
    }
}
