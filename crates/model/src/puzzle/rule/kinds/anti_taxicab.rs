//! The anti-taxicab rule. The distance between two cells is their rows apart plus their columns apart.

use super::*;

pub const ANTI_TAXICAB: Kind = Kind {
    name: "anti-taxicab",
    noun: "anti-taxicab rule",
    meaning: "Two cells that hold the same digit are not that many steps apart, counting rows plus columns.",
    holds: |rule| {
        rule.shape.cells().array_combinations().all(|[a, b]| {
            let (at_a, at_b) = (rule.shape.position(a), rule.shape.position(b));
            let distance = at_a.0.abs_diff(at_b.0) + at_a.1.abs_diff(at_b.1);
            rule.at(a) != rule.at(b) || rule.at(a) != distance as i64
        })
    },
    constraints: |_, shape| {
        require_single_grid(shape)?;
        // Cells in one row or column differ anyway.
        let at_distance = |far: isize| {
            let steps = (1..far).flat_map(|down| [(down, far - down), (down, down - far)]).collect_vec();
            relate(shape, pairs_apart(shape, &steps), |a, b| a != b || a != far as i64)
        };
        (2..=shape.size() as isize).map(at_distance).flatten_ok().collect()
    },
    words: "taxicab",
    iss: Iss::Flags(&["AntiTaxicab"]),
    ..DEFAULTS
};
