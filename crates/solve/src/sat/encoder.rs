//! Writes the clauses that a recipe asks for. It owns no solver.

use std::convert::Infallible;

use unica_model::puzzle::{House, PerCell, Puzzle, Value, Values};
use varisat::{ExtendFormula, Lit};

use super::at_most_one::{binary, commander, pairwise, product, sequential};
use super::recipe::{AtLeastOne, AtMostOne, Constraints};
use super::rules::RuleEncoder;
use super::triads::Triads;
use super::{Recipe, Variables, implied};

/// A recipe, and whether to simplify its clauses by the givens.
#[derive(Clone, Debug)]
pub struct Encoding {
    pub recipe: Recipe,
    pub reduce: bool,
}

impl Default for Encoding {
    fn default() -> Encoding {
        Encoding { recipe: Recipe::default(), reduce: true }
    }
}

impl Encoding {
    /// Writes into an empty `formula` clauses whose models are the solutions of `puzzle`.
    pub fn encode(&self, puzzle: &Puzzle, formula: &mut impl ExtendFormula) -> Variables {
        let Ok(variables) = self.encode_while(puzzle, formula, |_| Ok::<(), Infallible>(()));
        variables
    }

    /// Encodes until `may_go_on` fails, which is asked after each house and each constraint. The formula is of no
    /// use after a failure.
    pub fn encode_while<F: ExtendFormula, E>(
        &self,
        puzzle: &Puzzle,
        formula: &mut F,
        may_go_on: impl Fn(&F) -> Result<(), E>,
    ) -> Result<Variables, E> {
        let mut variables = if self.reduce { Variables::reduced(puzzle) } else { Variables::full(puzzle) };
        // Claim the x_i_j_k first, so that auxiliary variables follow them.
        for _ in variables.placements() {
            formula.new_var();
        }
        let mut encoder =
            Encoder { encoding: self, puzzle, variables: &variables, triads: Triads::default(), formula };
        encoder.cells();
        for house in puzzle.shape().houses() {
            encoder.house(house);
            may_go_on(encoder.formula)?;
        }
        encoder.givens();
        let mut rules = RuleEncoder::new(puzzle, &mut variables, formula);
        for constraint in puzzle.constraints() {
            rules.encode(constraint);
            may_go_on(rules.formula)?;
        }
        for implied in implied::of(puzzle) {
            rules.encode_implied(implied);
            may_go_on(rules.formula)?;
        }
        Ok(variables)
    }
}

struct Encoder<'a, F> {
    encoding: &'a Encoding,
    puzzle: &'a Puzzle,
    variables: &'a Variables,
    triads: Triads,
    formula: &'a mut F,
}

impl<F: ExtendFormula> Encoder<'_, F> {
    fn cells(&mut self) {
        let constraints = self.encoding.recipe.for_cells(self.puzzle.shape());
        let mut group = Vec::new();
        for cell in self.puzzle.shape().cells() {
            if self.encoding.reduce && self.puzzle.givens()[cell].is_some() {
                continue;
            }
            group.clear();
            group.extend(
                self.puzzle
                    .shape()
                    .values()
                    .iter()
                    .filter_map(|value| self.variables.literal(cell.holding(value))),
            );
            self.constrain(constraints, &group, |_, _| true);
        }
    }

    fn house(&mut self, house: &House) {
        let (shape, recipe) = (self.puzzle.shape(), &self.encoding.recipe);
        let constraints = recipe.for_house(house, shape);
        let is_pairwise =
            |house: &House| recipe.for_house(house, shape).at_most_one == Some(AtMostOne::Pairwise);
        // Each earlier house that already states some of this one's pairs sets a bit in the cells that they share.
        let earlier = (shape.overlaps().iter())
            .filter(|overlap| recipe.deduplicate && overlap.houses[1] == house.index)
            .filter(|overlap| is_pairwise(&shape.houses()[overlap.houses[0]]));
        let mut stated = PerCell::new(shape, |_| 0_u32);
        for (bit, overlap) in (0..u32::BITS).zip(earlier) {
            overlap.shared.iter().for_each(|&cell| stated[cell] |= 1 << bit);
        }
        let placements = self.variables.placements();
        let is_new_pair =
            |a: Lit, b: Lit| stated[placements[a.index()].cell] & stated[placements[b.index()].cell] == 0;

        let mut group = Vec::new();
        for value in self.unsettled_values(house).iter() {
            group.clear();
            group.extend(house.cells.iter().filter_map(|cell| self.variables.literal(cell.holding(value))));
            self.constrain(constraints, &group, is_new_pair);
            self.constrain_triads(constraints, house, value);
        }
    }

    /// The values whose group in `house` needs clauses.
    fn unsettled_values(&self, house: &House) -> Values {
        let given = house.cells.iter().filter_map(|&cell| self.puzzle.givens()[cell]);
        let settled = if self.encoding.reduce { given.collect() } else { Values::NONE };
        self.puzzle.shape().values() - settled
    }

    fn constrain(&mut self, constraints: Constraints, group: &[Lit], is_new_pair: impl Fn(Lit, Lit) -> bool) {
        if constraints.at_least_one == Some(AtLeastOne::Clause) {
            self.formula.add_clause(group);
        }
        match constraints.at_most_one {
            Some(AtMostOne::Pairwise) => pairwise(self.formula, group, is_new_pair),
            Some(AtMostOne::Sequential) => sequential(self.formula, group),
            Some(AtMostOne::Commander) => commander(self.formula, group),
            Some(AtMostOne::Product) => product(self.formula, group),
            Some(AtMostOne::Binary) => binary(self.formula, group),
            Some(AtMostOne::Triads) | None => {}
        }
    }

    fn constrain_triads(&mut self, constraints: Constraints, house: &House, value: Value) {
        let at_least_one = constraints.at_least_one == Some(AtLeastOne::Triads);
        let at_most_one = constraints.at_most_one == Some(AtMostOne::Triads);
        if !at_least_one && !at_most_one {
            return;
        }
        for group in self.triads.groups(self.puzzle.shape(), house, value, self.variables, self.formula) {
            if at_least_one {
                self.formula.add_clause(&group);
            }
            if at_most_one {
                pairwise(self.formula, &group, |_, _| true);
            }
        }
    }

    fn givens(&mut self) {
        if self.encoding.reduce {
            // Reduction drops each group that a given satisfies, and would drop a clash with it.
            if self.puzzle.is_contradictory() {
                self.formula.add_clause(&[]);
            }
            return;
        }
        let literal = |placement| self.variables.literal(placement);
        let given = self.puzzle.givens().placements().filter_map(literal);
        let forbidden = self.puzzle.forbidden().filter_map(literal);
        for unit in given.chain(forbidden.map(|literal| !literal)) {
            self.formula.add_clause(&[unit]);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::path::Path;

    use varisat::CnfFormula;

    use super::*;

    fn formula(recipe: &str, grid: &str) -> CnfFormula {
        let encoding = Encoding { recipe: Recipe::load(Path::new(recipe)).unwrap(), reduce: false };
        let mut formula = CnfFormula::new();
        encoding.encode(&grid.parse().unwrap(), &mut formula);
        formula
    }

    #[test]
    fn the_encodings_have_their_published_sizes() {
        let sizes = ["minimal", "efficient", "extended", "rapin", "compact", "triads"].map(|recipe| {
            let formula = formula(recipe, &".".repeat(81));
            (formula.var_count(), formula.len())
        });
        assert_eq!(sizes, [(729, 8829), (729, 11745), (729, 11988), (729, 7371), (729, 10530), (1215, 7695)]);
    }

    #[test]
    fn compact_is_extended_without_its_duplicates() {
        let grid = format!("{:.<36}", "12.4");
        let (compact, extended) = (formula("compact", &grid), formula("extended", &grid));
        let distinct: HashSet<_> = extended.iter().collect();
        assert_eq!(compact.iter().collect::<HashSet<_>>(), distinct);
        assert_eq!(compact.len(), distinct.len());
    }
}
