//! Auxiliary variables, each declared as a function of variables with lower numbers.
//!
//! Every solution then gives each of them exactly one value, so their clauses exclude no solution.

use serde::{Deserialize, Serialize};

use super::Literal;

/// `variable` is true exactly when `any` or `all` of the literals are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Definition {
    variable: Literal,
    is: Gate,
    of: Vec<Literal>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Gate {
    Any,
    All,
}

impl Definition {
    /// Whether this defines the variable after the `known` ones, from those alone.
    pub fn follows(&self, known: Literal) -> bool {
        self.variable == known + 1
            && self.of.iter().all(|&input| input != 0 && (-known..=known).contains(&input))
    }

    /// The clauses that say so.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<Literal>> {
        // "All" is "any" with the output and the inputs negated.
        let sign = match self.is {
            Gate::Any => 1,
            Gate::All => -1,
        };
        let (output, inputs) = (sign * self.variable, self.of.iter().map(move |input| sign * input));
        let needs_an_input = inputs.clone().chain([-output]).collect();
        inputs.map(move |input| vec![-input, output]).chain([needs_an_input])
    }
}
