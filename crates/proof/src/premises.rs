//! What a clause may follow from: the constraints of the puzzle and of its branches, the sums that they imply, and the
//! diagrams that they vouch for.

use std::collections::{BTreeMap, HashSet};

use unica_model::puzzle::{Cell, Clock, Constraint, Equation, House, PerCell, Puzzle, Shape, Stop};

use super::diagram::Diagram;
use super::entailment::{Claim, KnownSets, Premise, Supposition};

pub(super) struct Premises<'a> {
    shape: &'a Shape,
    list: Vec<Premise>,
    /// The places of the premises that speak of each cell.
    of_cell: PerCell<Vec<usize>>,
    /// The number of branches. Those of one constraint are numbered together, before any within them.
    pub branches: usize,
    known_sets: KnownSets,
    /// The equations that always hold, with their terms in order. They are gathered when first needed.
    equations: Option<HashSet<Equation>>,
    /// Each diagram, with the branches in which it has a path. `None` stands for every solution.
    diagrams: Vec<(Diagram, Vec<Option<usize>>)>,
    diagrams_of: PerCell<Vec<usize>>,
}

impl<'a> Premises<'a> {
    pub fn of(puzzle: &'a Puzzle, clock: &Clock) -> Result<Premises<'a>, Stop> {
        let shape = puzzle.shape();
        let mut premises = Premises {
            shape,
            list: Vec::new(),
            of_cell: PerCell::new(shape, |_| Vec::new()),
            branches: 0,
            known_sets: KnownSets::new(),
            equations: None,
            diagrams: Vec::new(),
            diagrams_of: PerCell::new(shape, |_| Vec::new()),
        };
        puzzle.constraints().try_for_each(|constraint| premises.add(constraint, None, clock))?;
        Ok(premises)
    }

    fn add(&mut self, constraint: &Constraint, branch: Option<usize>, clock: &Clock) -> Result<(), Stop> {
        clock.check()?;
        let Constraint::AnyOf { branches, .. } = constraint else {
            self.push(constraint.clone(), branch);
            return Ok(());
        };
        let numbers = self.branches..self.branches + branches.len();
        self.branches = numbers.end;
        self.list.push(Premise { claim: Claim::OneOf(numbers.clone()), branch });
        for (number, inner) in numbers.zip(branches) {
            inner.iter().try_for_each(|constraint| self.add(constraint, Some(number), clock))?;
        }
        Ok(())
    }

    fn push(&mut self, constraint: Constraint, branch: Option<usize>) {
        constraint.cells().iter().for_each(|&cell| self.of_cell[cell].push(self.list.len()));
        self.list.push(Premise { claim: Claim::new(constraint, self.shape, &mut self.known_sets), branch });
    }

    /// Adds the sum of some equations, or gives `None` if one of them need not hold.
    pub fn add_sum_of(&mut self, summands: Vec<Equation>) -> Option<()> {
        let shape = self.shape;
        let in_order = |mut equation: Equation| {
            equation.terms.sort_unstable();
            equation
        };
        let known = self.equations.get_or_insert_with(|| {
            let always = self.list.iter().filter(|premise| premise.branch.is_none());
            let stated = always.filter_map(|premise| premise.claim.constraint()?.equation());
            let all = shape.houses().iter().map(House::equation).chain(stated);
            all.flat_map(|equation| [equation.negated(), equation]).map(in_order).collect()
        });
        let (mut terms, mut total) = (BTreeMap::new(), 0);
        for summand in summands.into_iter().map(in_order) {
            let summand = known.get(&summand)?;
            summand.terms.iter().for_each(|&(cell, by)| *terms.entry(cell).or_insert(0) += by);
            total += summand.total;
        }
        let (cells, coefficients): (Vec<Cell>, Vec<i64>) =
            terms.into_iter().filter(|&(_, by)| by != 0).unzip();
        let sees_all_before = |place: usize| {
            cells[..place].iter().all(|&other| shape.common_houses(cells[place], other).next().is_some())
        };
        let is_cage = coefficients.iter().all(|&by| by == 1) && (0..cells.len()).all(sees_all_before);
        let constraint = match u32::try_from(total) {
            Ok(sum) if is_cage => Constraint::Distinct { cells, sum: Some(sum) },
            _ => Constraint::Linear { cells, coefficients, total },
        };
        self.push(constraint, None);
        Some(())
    }

    /// Adds a diagram, and gives its number.
    pub fn add_diagram(&mut self, diagram: Diagram, clock: &Clock) -> usize {
        let mut branches = Vec::new();
        for premise in self.of_cell[diagram.cells[0]].iter().map(|&place| &self.list[place]) {
            let vouches = |constraint| diagram.is_vouched_for_by(constraint, self.shape, clock);
            if !branches.contains(&None)
                && !branches.contains(&premise.branch)
                && premise.claim.constraint().is_some_and(vouches)
            {
                branches.push(premise.branch);
            }
        }
        diagram.cells.iter().for_each(|&cell| self.diagrams_of[cell].push(self.diagrams.len()));
        self.diagrams.push((diagram, branches));
        self.diagrams.len() - 1
    }

    /// Whether some premise cannot be met under the supposition.
    pub fn contradict(&self, supposition: &Supposition, clock: &Clock) -> bool {
        let cuts = |number: usize| {
            let (diagram, branches) = &self.diagrams[number];
            branches.iter().any(|&branch| supposition.is_in(branch)) && diagram.is_cut_by(number, supposition)
        };
        let breaks = |premise: &Premise| clock.check().is_ok() && supposition.breaks(premise);
        match (supposition.diagram(), supposition.cell()) {
            (Some(number), _) => cuts(number),
            (_, Some(cell)) => {
                self.of_cell[cell].iter().any(|&place| breaks(&self.list[place]))
                    || self.diagrams_of[cell].iter().copied().any(cuts)
            }
            _ => self.list.iter().any(breaks) || (0..self.diagrams.len()).any(cuts),
        }
    }
}
