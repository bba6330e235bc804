//! Auxiliary variables, each declared as a function of the grid or of variables with lower numbers.
//!
//! Every solution then gives each of them exactly one value, so a clause that is true under those
//! values excludes no solution.

use serde::{Deserialize, Serialize};

use super::Literal;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "lowercase", deny_unknown_fields)]
pub enum Definition {
    Any {
        variable: Literal,
        of: Vec<Literal>,
    },
    All {
        variable: Literal,
        of: Vec<Literal>,
    },
    /// The values of the cells with these names add up to `total`.
    Sum {
        variable: Literal,
        cells: Vec<String>,
        total: u32,
    },
}

impl Definition {
    /// Whether this defines the variable after the `known` ones, from those alone.
    pub(super) fn follows(&self, known: Literal) -> bool {
        let (Definition::Any { variable, .. }
        | Definition::All { variable, .. }
        | Definition::Sum { variable, .. }) = self;
        *variable == known + 1
            && self.inputs().iter().all(|&input| input != 0 && (-known..=known).contains(&input))
    }

    /// The number of literals or cells.
    pub(super) fn width(&self) -> usize {
        match self {
            Definition::Any { of, .. } | Definition::All { of, .. } => of.len(),
            Definition::Sum { cells, .. } => cells.len(),
        }
    }

    pub(super) fn inputs(&self) -> &[Literal] {
        match self {
            Definition::Any { of, .. } | Definition::All { of, .. } => of,
            Definition::Sum { .. } => &[],
        }
    }

    /// The clauses that say what a gate does.
    pub(super) fn clauses(&self) -> Vec<Vec<Literal>> {
        // "All" is "any" with the output and the inputs negated.
        let (sign, variable) = match *self {
            Definition::Any { variable, .. } => (1, variable),
            Definition::All { variable, .. } => (-1, variable),
            Definition::Sum { .. } => return Vec::new(),
        };
        let (output, inputs) = (sign * variable, self.inputs().iter().map(move |input| sign * input));
        let needs_an_input = inputs.clone().chain([-output]).collect();
        inputs.map(move |input| vec![-input, output]).chain([needs_an_input]).collect()
    }
}
