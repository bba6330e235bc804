//! What a puzzle has beyond its shape and its givens: limits on cells, and rules.

use std::sync::Arc;

use super::rule::{CANDIDATES, settle};
use super::{Cell, Constraint, PerCell, Placement, Puzzle, Rule, Shape, Value, Values};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Extras {
    /// The values that each cell allows, including the limits that `rules` set.
    allowed: PerCell<Values>,
    /// The rules other than candidates and those that add houses.
    rules: Arc<[Rule]>,
}

impl Extras {
    fn none(shape: &Shape) -> Box<Extras> {
        Box::new(Extras { allowed: PerCell::new(shape, |_| shape.values()), rules: Arc::default() })
    }
}

fn limits(rules: &[Rule]) -> impl Iterator<Item = (Cell, Values)> {
    rules.iter().flat_map(Rule::constraints).filter_map(|constraint| match *constraint {
        Constraint::Limit { cell, values } => Some((cell, values)),
        _ => None,
    })
}

impl Puzzle {
    /// Limits `cell` to those of its allowed values that are among `values`.
    ///
    /// # Panics
    /// If the cell belongs to a larger shape.
    pub fn restrict(&mut self, cell: Cell, values: impl IntoIterator<Item = Value>) {
        let allowed = &mut self.extras.get_or_insert_with(|| Extras::none(&self.shape)).allowed;
        allowed[cell] = allowed[cell] & values.into_iter().collect();
    }

    /// Returns a copy of the puzzle with further rules, which must have been made for its plan.
    #[doc(hidden)]
    pub fn with_rules(&self, added: impl IntoIterator<Item = Rule>) -> Puzzle {
        let mut rules = self.all_rules();
        for rule in added {
            if !rule.kind().is_global() || rules.iter().all(|known| known.kind() != rule.kind()) {
                rules.push(rule);
            }
        }
        settle(&mut rules);
        self.with_only(rules)
    }

    /// Returns a puzzle with the same plan and givens and only `rules`, which are some of [`Self::all_rules`].
    #[doc(hidden)]
    pub fn with_only(&self, rules: Vec<Rule>) -> Puzzle {
        let (of_shape, rules): (Vec<Rule>, Vec<Rule>) = rules.into_iter().partition(Rule::adds_houses);
        let shape = self.shape.with_rules(of_shape);
        let mut extras = Extras::none(&shape);
        limits(&rules).for_each(|(cell, values)| extras.allowed[cell] = extras.allowed[cell] & values);
        let is_plain = rules.is_empty();
        extras.rules = rules.into_iter().filter(|rule| *rule.kind() != CANDIDATES).collect();
        Puzzle { shape, givens: self.givens.clone(), extras: (!is_plain).then_some(extras) }
    }

    /// Lists all that the puzzle adds to its plan: the rules of its shape, its own rules, and its candidates.
    #[doc(hidden)]
    #[inline]
    pub fn all_rules(&self) -> Vec<Rule> {
        let mut by_rules = Extras::none(&self.shape).allowed;
        limits(self.rules()).for_each(|(cell, values)| by_rules[cell] = by_rules[cell] & values);
        let limited = self.shape.cells().filter(|&cell| self.allowed(cell) != by_rules[cell]);
        let candidates = limited.map(|cell| Rule::candidates(cell, self.allowed(cell)));
        self.shape.rules().iter().chain(self.rules()).cloned().chain(candidates).collect()
    }

    /// The rules other than candidates and those that add houses.
    #[doc(hidden)]
    #[inline]
    pub fn rules(&self) -> &[Rule] {
        self.extras.as_ref().map_or(&[], |extras| &extras.rules)
    }

    /// Lists the constraints that a solution must obey besides the houses and what each cell allows.
    #[doc(hidden)]
    #[inline]
    pub fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        let all = self.rules().iter().flat_map(Rule::constraints);
        all.filter(|constraint| !matches!(constraint, Constraint::Limit { .. }))
    }

    /// Whether [`Self::constraints`] lists any constraint.
    #[inline]
    #[doc(hidden)]
    pub fn has_rules(&self) -> bool {
        !self.is_plain() && self.constraints().next().is_some()
    }

    /// Whether the puzzle is nothing more than its shape and its givens.
    #[inline]
    #[doc(hidden)]
    pub fn is_plain(&self) -> bool {
        self.extras.is_none()
    }

    /// Whether the puzzle is plain and has only rows, columns and boxes.
    #[inline]
    #[doc(hidden)]
    pub fn is_bare(&self) -> bool {
        self.is_plain() && self.shape.boxes().is_some()
    }

    /// Whether the puzzle is bare and has the customary boxes, so that a line of givens reads back as it.
    #[inline]
    #[doc(hidden)]
    pub fn fits_a_line(&self) -> bool {
        let has_usual_boxes = || self.shape.boxes() == super::BoxSize::default_for(self.shape.size());
        self.is_bare() && (self.shape.is_classic() || has_usual_boxes())
    }

    /// The values that `cell` allows, whether or not it is given.
    #[doc(hidden)]
    #[inline]
    pub fn allowed(&self, cell: Cell) -> Values {
        self.extras.as_ref().map_or(self.shape.values(), |extras| extras.allowed[cell])
    }

    /// What each cell allows, unless the puzzle is plain.
    #[doc(hidden)]
    #[inline]
    pub fn pencil_marks(&self) -> Option<&[Values]> {
        self.extras.as_ref().map(|extras| &*extras.allowed)
    }

    /// The placements that [`Puzzle::allowed`] rules out, in the order of cells and values.
    #[doc(hidden)]
    #[inline]
    pub fn forbidden(&self) -> impl Iterator<Item = Placement> {
        let candidates = (!self.is_plain()).then(|| self.shape().placements());
        candidates.into_iter().flatten().filter(|at| !self.allowed(at.cell).contains(at.value))
    }
}
