//! Auxiliary variables, each declared as a function of the grid or of variables with lower numbers.
//!
//! Every solution then gives each of them exactly one value, so a clause that is true under those
//! values excludes no solution.

use serde::{Deserialize, Serialize};
use unica_model::puzzle::{Equation, Shape};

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
    /// All the constraints of this branch of a disjunction hold. Branches are numbered from 0.
    Branch {
        variable: Literal,
        number: usize,
    },
    /// A variable for each node of a decision diagram but its root, in order from `variable`.
    Diagram {
        variable: Literal,
        cells: Vec<String>,
        /// The lengths of runs of cells that share a house two by two.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        runs: Vec<usize>,
        /// For each cell and each node before it, the next node for each value, from 1, or 0 if there is none.
        nodes: Vec<Vec<String>>,
    },
    /// Defines no variable. The sum of these equations holds, since each is a house's or a rule's.
    Implied {
        by: Vec<Summand>,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summand {
    /// The cells, each with its coefficient, as in `1*r1c1 -1*r1c2`.
    pub terms: String,
    pub total: i64,
}

impl Summand {
    pub fn of(equation: &Equation, shape: &Shape) -> Summand {
        let terms = equation.terms.iter().map(|&(cell, by)| format!("{by}*{}", shape.cell_name(cell)));
        Summand { terms: terms.collect::<Vec<_>>().join(" "), total: equation.total }
    }

    pub(super) fn read(&self, shape: &Shape) -> Option<Equation> {
        let term = |word: &str| {
            word.split_once('*').and_then(|(by, name)| shape.cell_named(name).zip(by.parse().ok()))
        };
        Some(Equation { terms: self.terms.split(' ').map(term).collect::<Option<_>>()?, total: self.total })
    }
}

impl Definition {
    /// Whether version 1 of a certificate can have it.
    pub(super) fn is_of_version_1(&self) -> bool {
        matches!(self, Definition::Any { .. } | Definition::All { .. } | Definition::Sum { .. })
    }

    /// Whether this defines the variables after the `known` ones, from those alone.
    pub(super) fn follows(&self, known: Literal) -> bool {
        let (Definition::Any { variable, .. }
        | Definition::All { variable, .. }
        | Definition::Sum { variable, .. }
        | Definition::Branch { variable, .. }
        | Definition::Diagram { variable, .. }) = self
        else {
            return true;
        };
        *variable == known + 1
            && self.inputs().iter().all(|&input| input != 0 && (-known..=known).contains(&input))
    }

    /// The number of literals, cells or equations.
    pub(super) fn width(&self) -> usize {
        match self {
            Definition::Any { of, .. } | Definition::All { of, .. } => of.len(),
            Definition::Sum { cells, .. } | Definition::Diagram { cells, .. } => cells.len(),
            Definition::Branch { .. } => 0,
            Definition::Implied { by } => by.len(),
        }
    }

    pub(super) fn inputs(&self) -> &[Literal] {
        match self {
            Definition::Any { of, .. } | Definition::All { of, .. } => of,
            _ => &[],
        }
    }

    /// The clauses that say what a gate does.
    pub(super) fn clauses(&self) -> Vec<Vec<Literal>> {
        // "All" is "any" with the output and the inputs negated.
        let (sign, variable) = match *self {
            Definition::Any { variable, .. } => (1, variable),
            Definition::All { variable, .. } => (-1, variable),
            _ => return Vec::new(),
        };
        let (output, inputs) = (sign * variable, self.inputs().iter().map(move |input| sign * input));
        let needs_an_input = inputs.clone().chain([-output]).collect();
        inputs.map(move |input| vec![-input, output]).chain([needs_an_input]).collect()
    }
}
