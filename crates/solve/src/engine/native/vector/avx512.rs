//! 512 lanes. Only the parts F, BW and VL are used, which every AVX-512 server and desktop has.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::{self, Avx2};
use super::{Logic, Path, Plane, Task, align_stack, intrinsics, operators};

pub(super) fn is_supported() -> bool {
    avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,popcnt")]
pub(super) fn run<T: Task>(task: T) -> T::Output {
    align_stack::<Avx512>();
    task.run::<Avx512>()
}

/// The compiler honours `#[inline(never)]` only for a caller with the same instructions, so it takes two steps.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,popcnt")]
fn call<R>(work: impl FnOnce() -> R) -> R {
    #[target_feature(enable = "avx512f,avx512bw,avx512vl,bmi1,popcnt")]
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        align_stack::<Avx512>();
        work()
    }
    apart(work)
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512(__m512i);

impl Path for Avx512 {
    type Plane = Avx512;
    /// A grid needs no wider vector, but gains from the 32 registers and the logic of three inputs.
    type Boxes = Avx2;
}

operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_set1_epi64(-1));

/// The truth tables of three inputs. A formula of them gives its own table.
const A: i32 = 0xF0;
const B: i32 = 0xCC;
const C: i32 = 0xAA;

// The compiler joins any two operators into one instruction by itself, but not the three or four of these.
impl Logic for Avx512 {
    intrinsics! {
        fn majority(a: Self, b: Self, c: Self) -> Self {
            Self(_mm512_ternarylogic_epi64::<{ A & B | (A | B) & C }>(a.0, b.0, c.0))
        }
        fn select(self, yes: Self, no: Self) -> Self {
            Self(_mm512_ternarylogic_epi64::<{ A & B | !A & C }>(self.0, yes.0, no.0))
        }
        fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
            (Self(_mm512_ternarylogic_epi64::<{ A ^ B ^ C }>(a.0, b.0, c.0)), Self::majority(a, b, c))
        }
        fn any(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }
}

impl Plane for Avx512 {
    const WORDS: usize = 8;

    intrinsics! {
        fn splat(word: u64) -> Self { Self(_mm512_set1_epi64(word as i64)) }
        fn words(&self) -> &[u64] { transmute::<&Self, &[u64; 8]>(self) }
        fn words_mut(&mut self) -> &mut [u64] { transmute::<&mut Self, &mut [u64; 8]>(self) }
        fn shift_up(self, bits: u32) -> Self { Self(_mm512_sllv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn shift_down(self, bits: u32) -> Self { Self(_mm512_srlv_epi64(self.0, Self::splat(bits.into()).0)) }
        fn swap_words(self, pattern: usize) -> Self {
            let sources = Self(_mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7)) ^ Self::splat(pattern as u64);
            Self(_mm512_permutexvar_epi64(sources.0, self.0))
        }
    }

    #[inline(always)]
    fn outlined<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: Only `run` hands out this type, and it has the same instructions.
        unsafe { call(work) }
    }
}
