//! Families of sets of the values 1 to 9, with a bit for each of the 512 sets.
//!
//! The sets that some different cells can hold together are found a cell at a time, each in a few shifts. Going back
//! from the sets that are wanted then leaves each cell just the candidates that are part of a filling.

use unica_model::puzzle::Values;

pub(super) const SIZE: usize = 9;

/// For each of the values 1 to 6, the bits of a word whose sets lack it. The higher values choose the word.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// For each sum, the sets that have it.
pub(super) static ADDING_UP: [Family; 46] = {
    let (mut families, mut set) = ([Family::EMPTY; 46], 0);
    while set < 1 << SIZE {
        let (mut sum, mut index) = (0, 0);
        while index < SIZE {
            sum += (set >> index & 1) * (index + 1);
            index += 1;
        }
        families[sum].0[set / 64] |= 1 << (set % 64);
        set += 1;
    }
    families
};

#[derive(Clone, Copy)]
pub(super) struct Family([u64; 8]);

impl Family {
    pub const EMPTY: Family = Family([0; 8]);

    #[inline]
    pub fn only(set: Values) -> Family {
        let mut family = Family::EMPTY;
        family.0[set.bits() as usize / 64 % 8] = 1 << (set.bits() % 64);
        family
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn and(&self, other: &Family) -> Family {
        Family(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    pub fn or(&self, other: &Family) -> Family {
        Family(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// Adds the value with this index to each set that lacks it, and drops the others.
    #[inline(always)]
    fn with(&self, index: usize) -> Family {
        Family(std::array::from_fn(|word| match index.checked_sub(6) {
            None => (self.0[word] & LACKING[index]) << (1 << index),
            Some(high) if word >> high & 1 == 1 => self.0[word ^ 1 << high],
            Some(_) => 0,
        }))
    }

    /// Takes the value with this index from each set that has it, and drops the others.
    #[inline(always)]
    fn without(&self, index: usize) -> Family {
        Family(std::array::from_fn(|word| match index.checked_sub(6) {
            None => self.0[word] >> (1 << index) & LACKING[index],
            Some(high) if word >> high & 1 == 0 => self.0[word | 1 << high],
            Some(_) => 0,
        }))
    }

    /// The sets that one more cell, with these candidates, can make of these.
    #[inline]
    pub fn extended(&self, candidates: Values) -> Family {
        let mut more = Family::EMPTY;
        each_index(
            candidates,
            #[inline(always)]
            |index| more = more.or(&self.with(index)),
        );
        more
    }

    /// Undoes [`Self::extended`] on `before`. Gives the sets that lead to these, and the candidates by which they do.
    #[inline]
    pub fn retraced(&self, before: &Family, candidates: Values) -> (Family, Values) {
        let (mut earlier, mut used) = (Family::EMPTY, 0);
        each_index(
            candidates,
            #[inline(always)]
            |index| {
                let leading_here = self.without(index).and(before);
                used |= u32::from(!leading_here.is_empty()) << index;
                earlier = earlier.or(&leading_here);
            },
        );
        (earlier, Values::from_bits(used))
    }

    /// The values that all the sets have.
    #[inline]
    pub fn common(&self) -> Values {
        let any = self.0.iter().fold(0, |any, word| any | word);
        let low = (0..6).map(|index| u32::from(any & LACKING[index] == 0) << index).sum::<u32>();
        let high = (0..8).fold(7, |high, word| if self.0[word] == 0 { high } else { high & word as u32 });
        Values::from_bits(low | high << 6)
    }
}

/// Visits the indexes of the values as constants, so that each shift is compiled for its own.
#[inline(always)]
fn each_index(values: Values, mut visit: impl FnMut(usize)) {
    macro_rules! unrolled {
        ($($index:literal)+) => { $(if values.bits() >> $index & 1 == 1 { visit($index) })+ };
    }
    unrolled!(0 1 2 3 4 5 6 7 8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_back_from_a_sum_leaves_the_candidates_of_its_fillings() {
        let [first, second] = [0b1_1100_0011, 0b1_1000_0110].map(Values::from_bits);
        let none = Family::only(Values::NONE);
        let one = none.extended(first);
        // Of 1, 2, 7, 8 or 9 and then 2, 3, 8 or 9, only 7 and 9 make 16 without a repeat.
        let wanted = one.extended(second).and(&ADDING_UP[16]);
        let (earlier, last) = wanted.retraced(&one, second);
        let shown =
            [earlier.retraced(&none, first).1, last, wanted.common()].map(|values| values.to_string());
        assert_eq!(shown, ["7", "9", "79"]);
    }
}
