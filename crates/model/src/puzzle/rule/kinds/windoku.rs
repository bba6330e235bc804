//! Windows have the size of a box, with one line between them and around them.

use super::diagonal::{houses_hold, in_each_square};
use super::*;

pub const WINDOKU: Kind = Kind {
    name: "windoku",
    noun: "windows",
    meaning: "Each shaded window holds each digit once.",
    holds: houses_hold,
    constraints: |_, shape| {
        let side = shape.size().isqrt();
        if side < 2 || side * side != shape.size() {
            return Err(format!("windows need a size of 4, 9, 16 or 25, and this is {}", shape.size()));
        }
        let starts = (0..side - 1).map(|place| 1 + place * (side + 1));
        let window = |(number, (top, left)): (usize, (usize, usize))| {
            in_each_square(shape, &format!("window {number}"), iproduct!(top..top + side, left..left + side))
        };
        Ok((1..).zip(iproduct!(starts.clone(), starts)).flat_map(window).collect())
    },
    sign: Sign::Shading,
    words: "windoku,disjoint",
    iss: Iss::Flags(&["Windoku"]),
    ..DEFAULTS
};
