//! Why the rules refute a grid: a short chain of steps to a dead end.
//!
//! Each step rests on earlier ones, which removed the candidates that it needs to be gone. The
//! step taken next is always the one that rests on the fewest, and at the dead end all that it
//! does not rest on are dropped. The chain is short, though not always the shortest.

use std::collections::{HashMap, HashSet};

use fixedbitset::FixedBitSet;
use unica_model::puzzle::{Cell, Clock, Placement, Puzzle, Shape, Stop};

use super::{Candidates, Contradiction, Part, Pattern, QUICK, Step, simplest_step, singles};

pub struct Refutation<'a> {
    /// The steps, each of which follows from the givens and those before it.
    pub steps: Vec<Step<'a>>,
    pub contradiction: Contradiction<'a>,
    /// Whether the candidates at the start follow from the givens, with no limits on cells.
    is_from_givens: bool,
}

impl Refutation<'_> {
    /// A sentence for each step, and one for the dead end.
    pub fn sentences(&self, shape: &Shape) -> Vec<String> {
        let lead = match self.steps[..] {
            [] if self.is_from_givens => "By the givens alone,",
            [] => "From the start,",
            _ => "Now",
        };
        let end = format!("{lead} {}.", self.contradiction.describe(shape));
        self.steps.iter().map(|step| step.describe(shape)).chain([end]).collect()
    }
}

/// Returns the chain of steps by which the rules refute `puzzle`, if they do.
pub fn refute<'a>(puzzle: &'a Puzzle, clock: &Clock) -> Result<Option<Refutation<'a>>, Stop> {
    let (shape, parts) = (puzzle.shape(), Part::all(puzzle));
    let mut trail =
        Trail { candidates: Candidates::new(puzzle), steps: Vec::new(), removed_by: HashMap::new() };
    loop {
        clock.check()?;
        let dead_ends = Contradiction::all(&trail.candidates);
        if let Some(contradiction) =
            dead_ends.min_by_key(|end| trail.support(&end.premises(shape)).count_ones(..))
        {
            return Ok(Some(trail.cut_down_to(contradiction, puzzle)));
        }
        let singles = singles::all_naked(&trail.candidates).chain(singles::all_hidden(&trail.candidates));
        let single = singles.min_by_key(|step| trail.support(&step.premises(shape)).count_ones(..));
        let by_a_rule = || {
            parts
                .iter()
                .filter_map(|part| trail.fitting(part))
                .min_by_key(|step| trail.support(&step.premises(shape)).count_ones(..))
        };
        match single.or_else(by_a_rule).or_else(|| Some(simplest_step(&trail.candidates)?.1)) {
            Some(step) => trail.take(step),
            None => return Ok(None),
        }
    }
}

struct Trail<'a> {
    candidates: Candidates<'a>,
    /// The steps taken, each with the steps that it rests on, itself included.
    steps: Vec<(Step<'a>, FixedBitSet)>,
    /// The step that removed each candidate. One that is gone and is not here was removed by the givens.
    removed_by: HashMap<Placement, usize>,
}

impl<'a> Trail<'a> {
    /// The steps that it takes to remove all of `premises`.
    fn support(&self, premises: &[Placement]) -> FixedBitSet {
        let mut support = FixedBitSet::new();
        for &step in premises.iter().filter_map(|premise| self.removed_by.get(premise)) {
            support.union_with(&self.steps[step].1);
        }
        support
    }

    fn fitting(&self, part: &Part) -> Option<Step<'a>> {
        let shape = self.candidates.shape();
        let eliminations = part.excluded(shape, |cell| self.candidates.of(cell), QUICK);
        let lost = |&cell: &Cell| {
            (shape.values() - self.candidates.of(cell)).iter().map(move |value| cell.holding(value))
        };
        let pattern = || Pattern::Rule {
            description: part.describe(shape),
            gone: part.cells.iter().flat_map(lost).collect(),
        };
        (!eliminations.is_empty()).then(|| Step { pattern: pattern(), eliminations })
    }

    fn take(&mut self, step: Step<'a>) {
        let (shape, place, before) = (self.candidates.shape(), self.steps.len(), self.candidates.clone());
        let mut support = self.support(&step.premises(shape));
        support.grow_and_insert(place);
        self.candidates.apply(&step);
        for cell in shape.cells() {
            let removed = before.of(cell) - self.candidates.of(cell);
            self.removed_by.extend(removed.iter().map(|value| (cell.holding(value), place)));
        }
        self.steps.push((step, support));
    }

    fn cut_down_to(self, contradiction: Contradiction<'a>, puzzle: &Puzzle) -> Refutation<'a> {
        let shape = self.candidates.shape();
        let premises = contradiction.premises(shape);
        let mut steps: Vec<Step> =
            self.support(&premises).ones().map(|place| self.steps[place].0.clone()).collect();
        let used: HashSet<Placement> =
            steps.iter().flat_map(|step| step.premises(shape)).chain(premises).collect();
        for step in &mut steps {
            step.eliminations.retain(|candidate| used.contains(candidate));
        }
        Refutation { steps, contradiction, is_from_givens: puzzle.forbidden().next().is_none() }
    }
}
