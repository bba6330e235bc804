//! The values that cells hold, and sets of them.

use std::fmt;
use std::num::NonZeroU8;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A value from 1 to 25, written `1`-`9` and then `A`-`P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(NonZeroU8);

impl Value {
    /// The largest value, and so the largest size of a shape.
    #[doc(hidden)]
    pub const MAX: usize = 25;

    /// Returns the value with this number, or `None` if the number is not from 1 to 25.
    #[inline]
    pub fn new(number: u8) -> Option<Value> {
        let in_range = if usize::from(number) <= Self::MAX { number } else { 0 };
        NonZeroU8::new(in_range).map(Value)
    }

    /// Returns the value's number, which counts from 1.
    #[inline]
    pub fn number(self) -> u8 {
        self.0.get()
    }

    /// Returns the number of a cell's content, or 0 for an empty cell.
    #[inline]
    #[doc(hidden)]
    pub fn number_or_zero(content: Option<Value>) -> u8 {
        content.map_or(0, Value::number)
    }

    /// Returns the value's place, which counts from 0.
    #[inline]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        usize::from(self.number() - 1)
    }

    /// The value that a digit or a letter of either case stands for.
    #[doc(hidden)]
    #[inline]
    pub fn from_symbol(symbol: char) -> Option<Value> {
        Value::new(symbol.to_digit(36)? as u8)
    }

    /// The ASCII symbol of a cell's content, `.` for an empty cell.
    #[inline]
    #[doc(hidden)]
    pub fn symbol(content: Option<Value>) -> u8 {
        // Without a branch, a loop over a grid is vectorised.
        let number = Value::number_or_zero(content);
        b'0' + number + u8::from(number > 9) * (b'A' - b'9' - 1) - u8::from(number == 0) * (b'0' - b'.')
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::from(Value::symbol(Some(*self))).fmt(f)
    }
}

/// A set of values: bit `k - 1` stands for value `k`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Values(u32);

impl Values {
    pub const NONE: Values = Values(0);

    /// The values from 1 to `size`.
    #[inline]
    pub fn up_to(size: usize) -> Values {
        Values((1 << size) - 1)
    }

    #[inline]
    pub fn only(value: Value) -> Values {
        Values(1 << value.index())
    }

    #[inline]
    pub fn from_bits(bits: u32) -> Values {
        Values(bits)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn contains(self, value: Value) -> bool {
        self.meets(Values::only(value))
    }

    #[inline]
    pub fn meets(self, other: Values) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn lowest(self) -> Option<Value> {
        Value::new(self.0.trailing_zeros() as u8 + 1)
    }

    /// The set's member, if it has exactly one.
    #[inline]
    pub fn single(self) -> Option<Value> {
        if self.has_several() { None } else { self.lowest() }
    }

    /// The members in ascending order.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Value> + Clone {
        std::iter::from_fn(move || {
            let lowest = self.lowest()?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

/// Writes the members' symbols without a separator.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().try_for_each(|value| write!(f, "{value}"))
    }
}

impl BitAnd for Values {
    type Output = Values;
    #[inline]
    fn bitand(self, other: Values) -> Values {
        Values(self.0 & other.0)
    }
}

impl BitOr for Values {
    type Output = Values;
    #[inline]
    fn bitor(self, other: Values) -> Values {
        Values(self.0 | other.0)
    }
}

impl BitOrAssign for Values {
    #[inline]
    fn bitor_assign(&mut self, other: Values) {
        self.0 |= other.0;
    }
}

impl Sub for Values {
    type Output = Values;
    #[inline]
    fn sub(self, other: Values) -> Values {
        Values(self.0 & !other.0)
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Values {
        values.into_iter().map(Values::only).collect()
    }
}

/// Collects the union of the sets.
impl FromIterator<Values> for Values {
    fn from_iter<I: IntoIterator<Item = Values>>(sets: I) -> Values {
        sets.into_iter().fold(Values::NONE, Values::bitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_run_through_digits_then_letters() {
        let symbols: String = Values::up_to(25).iter().map(|v| v.to_string()).collect();
        assert_eq!(symbols, "123456789ABCDEFGHIJKLMNOP");
        assert_eq!(Value::from_symbol('p'), Value::new(25));
        assert_eq!(['0', 'Q', '.', '٣'].map(Value::from_symbol), [None; 4]);
    }

    #[test]
    fn only_a_set_of_one_has_a_single() {
        assert_eq!(Values::NONE.single(), None);
        assert_eq!(Values::up_to(2).single(), None);
        assert_eq!((Values::up_to(25) - Values::up_to(24)).single(), Value::new(25));
    }
}
