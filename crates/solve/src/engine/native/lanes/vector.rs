//! The few operations on vectors of u16 lanes that the kernel needs.
//!
//! Everything that uses them is `#[inline(always)]`, so that it is compiled inside each path's
//! entry point, with that path's instructions.

/// A set of lanes: bit `i` stands for lane `i`.
pub(super) type Lanes = u32;

/// The lanes of the widest vector.
pub(super) const MOST_LANES: usize = 32;

/// A u16 for each lane; those past a vector's own lanes mean nothing.
pub(super) type Words = [u16; MOST_LANES];

pub(super) trait Vector: Copy {
    const LANES: usize;
    /// A yes or no for each lane, in the form that `select` takes.
    type Mask: Copy;
    /// A rearrangement of lanes, in the form that `permute` takes.
    type Route: Copy;

    fn splat(word: u16) -> Self;
    /// Reads the first `LANES` words.
    fn load(words: &[u16]) -> Self;
    /// Writes the first `LANES` words.
    fn store(self, words: &mut [u16]);

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Keeps the bits that are not in `other`.
    fn without(self, other: Self) -> Self;
    /// Adds lane by lane, wrapping around on overflow.
    fn add(self, other: Self) -> Self;
    /// Takes the minimum lane by lane. Every word must be below 2¹⁵.
    fn min(self, other: Self) -> Self;
    /// Counts the set bits in each lane. Every word must be below 2⁹.
    fn count_ones(self) -> Self;
    /// Shifts left by 8.
    fn to_high_byte(self) -> Self;

    fn equals(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn lanes(mask: Self::Mask) -> Lanes;

    /// The route by which lane `i` takes the word of lane `sources[i]`.
    fn route(sources: &Words) -> Self::Route;
    fn permute(self, route: Self::Route) -> Self;

    /// The bits that at least two of the three have.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        a.and(b).or(c.and(a.or(b)))
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.equals(Self::splat(0))
    }

    /// Keeps the lanes of `mask`, and sets the others to zero.
    #[inline(always)]
    fn only_where(self, mask: Self::Mask) -> Self {
        Self::select(mask, self, Self::splat(0))
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self.and(self.add(Self::splat(u16::MAX)))
    }

    #[inline(always)]
    fn words(self) -> Words {
        let mut words = [0; MOST_LANES];
        self.store(&mut words);
        words
    }
}

/// The members of a set of lanes, in ascending order.
#[inline(always)]
pub(super) fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// Implements methods of [`Vector`] as expressions of intrinsics.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: The vector type is private to its file, where only `run` uses it, and `run`
            // may be called only on a processor with these instructions. Loads and stores are
            // unaligned, and go through a slice that was just cut to the vector's length.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "x86_64")]
pub(super) use intrinsics;
