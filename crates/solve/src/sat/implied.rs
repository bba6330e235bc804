//! Innies and outies for the formula. A solver learns such a sum only through a great many conflicts.

use std::collections::BTreeMap;

use unica_model::puzzle::{Equation, Puzzle};

use crate::innies::{Suggestions, Wanted, suggest};

pub(super) struct Implied {
    pub equation: Equation,
    /// The equations that add up to it. Each is the total of a house or is stated by a rule, with either sign.
    pub summands: Vec<Equation>,
}

pub(super) fn of(puzzle: &Puzzle) -> impl Iterator<Item = Implied> {
    let wanted = Wanted { most_terms: 4, most_terms_of_a_cage: 6 };
    let Suggestions { known, combinations } = suggest(puzzle, wanted);
    combinations.into_iter().map(move |parts| {
        let signed = |(place, sign): (usize, i64)| {
            if sign < 0 { known[place].negated() } else { known[place].clone() }
        };
        Implied::new(parts.into_iter().map(signed).collect())
    })
}

impl Implied {
    /// The sign is chosen so that the first cell is added.
    fn new(summands: Vec<Equation>) -> Implied {
        let mut terms = BTreeMap::new();
        summands
            .iter()
            .flat_map(|own| &own.terms)
            .for_each(|&(cell, by)| *terms.entry(cell).or_insert(0) += by);
        let terms = terms.into_iter().filter(|&(_, by)| by != 0).collect();
        let equation = Equation { terms, total: summands.iter().map(|own| own.total).sum() };
        if equation.terms.first().is_some_and(|&(_, by)| by < 0) {
            Implied {
                equation: equation.negated(),
                summands: summands.iter().map(Equation::negated).collect(),
            }
        } else {
            Implied { equation, summands }
        }
    }
}

#[cfg(test)]
mod tests {
    use unica_model::testing::variants::described;

    use super::*;

    #[test]
    fn a_cage_leaves_an_innie_and_one_that_sticks_out_an_outie() {
        let cages = r#"[{"type":"cage","sum":6,"cells":["r1c1","r1c2","r2c1"]},
            {"type":"cage","sum":8,"cells":["r3c3","r3c4","r2c4"]},{"type":"cage","sum":3,"cells":["r4c3","r4c4"]}]"#;
        let puzzle =
            described(&format!(r#""size":4,"box":[2,2],"rules":{cages}"#).replace('\n', ""), &".".repeat(16));
        let alone =
            |name, total| Equation { terms: vec![(puzzle.shape().cell_named(name).unwrap(), 1)], total };
        let found: Vec<Equation> = of(&puzzle).map(|implied| implied.equation).collect();
        assert!(found.contains(&alone("r2c2", 4)) && found.contains(&alone("r2c4", 1)), "{found:?}");
    }
}
