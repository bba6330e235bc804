//! Orthogonal Latin squares from a group, for every order that is not of the form 4k + 2.

use super::Square;

/// The tables of `row + column` and `a * row + column`, in a ring where `a` and `a - 1` are both
/// invertible. With the order 2^k * odd and k not 1, it is the product of the integers modulo
/// `odd`, where `a` is 2, and the binary polynomials modulo x^k + x + 1, where `a` is x.
pub(super) fn from_a_group(order: usize) -> [Square; 2] {
    let power = 1 << order.trailing_zeros();
    let odd = order / power;
    let sum = |a: usize, b: usize| (a / power + b / power) % odd * power + (a ^ b) % power;
    let times_x = |bits: usize| if 2 * bits < power { 2 * bits } else { (2 * bits) ^ power ^ 0b11 };
    let multiple = |a: usize| 2 * (a / power) % odd * power + times_x(a % power);
    [Square::new(order, sum), Square::new(order, |row, column| sum(multiple(row), column))]
}
