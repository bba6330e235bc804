//! The thin layer between the 9x9 searches and the processor's vectors. It holds all their `unsafe`.
//!
//! The searches are written once, over a [`Path`]. Everything that they call on a vector is
//! `#[inline(always)]`, so that it is compiled inside the path's entry point with that path's instructions. A
//! closure is compiled without them unless it has that attribute too, which is why [`three!`] and [`nine!`] are
//! macros.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod simd;

use std::ops::{BitAnd, BitOr, BitXor, Not};

pub use self::simd::Simd;

/// The vectors of one instruction set.
pub(super) trait Path {
    type Plane: Plane;
    type Boxes: Boxes;
}

/// Work that any path can do. [`Simd::run`] is the only way to a path, and implementations must be
/// `#[inline(always)]`.
pub(super) trait Task {
    type Output;

    fn run<P: Path>(self) -> Self::Output;
}

pub(super) trait Logic:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// Gives the bits that at least two of the three have.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        a & b | (a | b) & c
    }

    /// Gives `yes` where this has a bit, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        no ^ (yes ^ no) & self
    }

    /// Adds three bits, and gives the sum's low bit and its high bit.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (a ^ b ^ c, a & b | (a ^ b) & c)
    }

    fn any(self) -> bool;
}

/// One bit for each of many *lanes*, and so also a set of lanes. Lane `i` is bit `i % 64` of word `i / 64`.
pub(super) trait Plane: Logic {
    const WORDS: usize;
    const LANES: usize = 64 * Self::WORDS;

    fn splat(word: u64) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    /// Shifts each word up by 1 to 63 bits.
    fn shift_up(self, bits: u32) -> Self;
    /// Shifts each word down by 1 to 63 bits.
    fn shift_down(self, bits: u32) -> Self;
    /// Moves word `i` to `i ^ pattern`.
    fn swap_words(self, pattern: usize) -> Self;

    /// Runs `work` as a function of its own with this path's instructions, so that it has all the registers.
    fn outlined<R>(work: impl FnOnce() -> R) -> R;

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(u64::MAX)
    }

    #[inline(always)]
    fn count(self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn insert_if(&mut self, lane: usize, condition: bool) {
        self.words_mut()[lane / 64 % Self::WORDS] |= u64::from(condition) << (lane % 64);
    }

    /// Lists the lanes in ascending order.
    #[inline(always)]
    fn lanes(self) -> Members<Self> {
        Members { bits: self.words()[0], word: 0, set: self }
    }
}

pub(super) struct Members<V> {
    set: V,
    word: usize,
    /// The bits of that word that are still to come.
    bits: u64,
}

impl<V: Plane> Iterator for Members<V> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.set.words().get(self.word)?;
        }
        let lane = 64 * self.word + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(lane)
    }
}

/// A u16 for each box of one grid. The fourth of each four, and the last four, are padding.
///
/// ```text
///    0  1  2  (3)
///    4  5  6  (7)
///    8  9 10 (11)
///   (12 13 14 15)
/// ```
pub(super) trait Boxes: Logic {
    fn new(words: [u16; 16]) -> Self;
    fn words(self) -> [u16; 16];
    /// Adds word by word, and wraps around on overflow.
    fn plus(self, other: Self) -> Self;
    /// Sets all the bits of each word that is zero, and clears the others.
    fn is_zero(self) -> Self;
    /// Gives each box the word of the box that is `STEPS` to its right, 1 or 2, going round.
    fn along_band<const STEPS: usize>(self) -> Self;
    /// Gives each box the word of the box that is `STEPS` below it, 1 or 2, going round.
    fn along_stack<const STEPS: usize>(self) -> Self;

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.plus(Self::new([u16::MAX; 16]))
    }
}

/// Makes an array of the expression's values for 0, 1 and 2.
macro_rules! three {
    (|$index:ident| $entry:expr) => {
        [
            {
                let $index: usize = 0;
                $entry
            },
            {
                let $index: usize = 1;
                $entry
            },
            {
                let $index: usize = 2;
                $entry
            },
        ]
    };
}

/// Makes an array of the expression's values for 0 to 8.
macro_rules! nine {
    (|$index:ident| $entry:expr) => {
        nine!(@ $index, $entry, 0 1 2 3 4 5 6 7 8)
    };
    (@ $index:ident, $entry:expr, $($each:literal)*) => {
        [$({ let $index: usize = $each; $entry }),*]
    };
}

/// Runs an expression through [`Plane::outlined`].
macro_rules! outlined {
    ($plane:ty, $work:expr) => {
        <$plane>::outlined(
            #[inline(always)]
            || $work,
        )
    };
}

pub(super) use {nine, outlined, three};

/// Has the calling function align its stack for vectors. Without this the compiler spills them to addresses that
/// straddle cache lines in some runs, which are then half as long again.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn align_stack<V>() {
    std::hint::black_box(&mut std::mem::MaybeUninit::<V>::uninit());
}

/// Keeps the compiler from moving loads and stores across this point, and costs nothing. The inner loops have
/// more values than the processor has registers, and are written in the order that spills the fewest.
#[inline(always)]
pub(super) fn in_order() {
    std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
}

/// Defines methods as expressions of intrinsics.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($(fn $name:ident $(<const $constant:ident: usize>)? ($($parameters:tt)*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $(<const $constant: usize>)? ($($parameters)*) -> $result {
            // SAFETY: Only the file's `run` hands out its vector types, and `run` may be called only on a
            // processor with these instructions. Each cast is between a vector and an array of integers of
            // the same size, whose alignment is no stricter.
            unsafe { $body }
        }
    )*};
}

/// Implements the operators of [`Logic`] for a vector type.
#[cfg(target_arch = "x86_64")]
macro_rules! operators {
    ($vector:ty: $and:ident, $or:ident, $xor:ident, $ones:expr) => {
        operators!(@ $vector: BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor);

        impl std::ops::Not for $vector {
            type Output = Self;
            intrinsics! { fn not(self) -> Self { Self($xor(self.0, $ones)) } }
        }
    };
    (@ $vector:ty: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;
            intrinsics! { fn $method(self, other: Self) -> Self { Self($intrinsic(self.0, other.0)) } }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
use {intrinsics, operators};
