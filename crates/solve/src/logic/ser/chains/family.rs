//! The families of forcing chains, with their names and base ratings.

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in super::super) enum Forcing {
    /// Contradictions within one digit.
    Nishio,
    /// Agreements of cells and houses, on a grid that does not change.
    Multiple,
    /// Contradictions and agreements of every kind, with the inner rules of a level from 0 to 5.
    Dynamic(u8),
}

impl Forcing {
    pub(super) fn name(self) -> &'static str {
        match self {
            Forcing::Nishio => "nishio",
            Forcing::Multiple => "multiple-forcing-chain",
            Forcing::Dynamic(0) => "dynamic-forcing-chain",
            Forcing::Dynamic(1) => "dynamic-forcing-chain-plus",
            Forcing::Dynamic(_) => "nested-forcing-chain",
        }
    }

    pub(super) fn base(self) -> f64 {
        match self {
            Forcing::Nishio => 7.5,
            Forcing::Multiple => 8.0,
            Forcing::Dynamic(level) => 8.5 + 0.5 * f64::from(level),
        }
    }
}
