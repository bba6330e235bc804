//! 256 lanes, or the boxes of a grid.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Boxes, Logic, Path, Plane, Task, align_stack, intrinsics, operators};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    align_stack::<Avx2>();
    task.run::<Avx2>()
}

/// The compiler honours `#[inline(never)]` only for a caller with the same instructions, so it takes two steps.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn call<R>(work: impl FnOnce() -> R) -> R {
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        align_stack::<Avx2>();
        work()
    }
    apart(work)
}

/// The path for AVX-512 uses this too, since that implies AVX2.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

impl Path for Avx2 {
    type Plane = Avx2;
    type Boxes = Avx2;
}

operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_set1_epi64x(-1));

impl Logic for Avx2 {
    intrinsics! {
        fn any(self) -> bool { _mm256_testz_si256(self.0, self.0) == 0 }
    }
}

impl Plane for Avx2 {
    const WORDS: usize = 4;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm256_set1_epi64x(word as i64)) }
        fn words(&self) -> &[u64] { transmute::<&Self, &[u64; 4]>(self) }
        fn words_mut(&mut self) -> &mut [u64] { transmute::<&mut Self, &mut [u64; 4]>(self) }
        fn shift_up(self, bits: u32) -> Self { Self(_mm256_sllv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn shift_down(self, bits: u32) -> Self { Self(_mm256_srlv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn swap_words(self, pattern: usize) -> Self {
            let halves = _mm256_xor_si256(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(2 * pattern as i32));
            Self(_mm256_permutevar8x32_epi32(self.0, halves))
        }
    }

    #[inline(always)]
    fn outlined<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: Only `run` hands out this type as a plane, and it has the same instructions.
        unsafe { call(work) }
    }
}

/// The controls of a shuffle of four that turn the first three by one place and by two.
const ONE_ON: i32 = 0b11_00_10_01;
const TWO_ON: i32 = 0b11_01_00_10;

impl Boxes for Avx2 {
    intrinsics! {
        fn new(words: [u16; 16]) -> Self { transmute::<[u16; 16], Self>(words) }
        fn words(self) -> [u16; 16] { transmute::<Self, [u16; 16]>(self) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi16(self.0, other.0)) }
        fn is_zero(self) -> Self { Self(_mm256_cmpeq_epi16(self.0, _mm256_setzero_si256())) }
        fn along_band<const STEPS: usize>(self) -> Self {
            let bytes = match STEPS {
                1 => _mm_setr_epi8(2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15),
                _ => _mm_setr_epi8(4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15),
            };
            Self(_mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(bytes)))
        }
        fn along_stack<const STEPS: usize>(self) -> Self {
            Self(if STEPS == 1 { _mm256_permute4x64_epi64::<ONE_ON>(self.0) } else { _mm256_permute4x64_epi64::<TWO_ON>(self.0) })
        }
    }
}
