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
    stated: Stated,
}

/// The rules as a spec listed them, if the puzzle has no others. Their order and their repeats change no puzzle.
#[derive(Clone, Debug, Default)]
struct Stated(Option<Arc<[Rule]>>);

impl PartialEq for Stated {
    fn eq(&self, _: &Stated) -> bool {
        true
    }
}

impl Eq for Stated {}

impl Extras {
    fn none(shape: &Shape) -> Box<Extras> {
        let allowed = PerCell::new(shape, |_| shape.values());
        Box::new(Extras { allowed, rules: Arc::default(), stated: Stated::default() })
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
        let extras = self.extras.get_or_insert_with(|| Extras::none(&self.shape));
        extras.allowed[cell] = extras.allowed[cell] & values.into_iter().collect();
        extras.stated = Stated::default();
    }

    /// Returns a copy of the puzzle with further rules, which must have been made for its plan.
    #[doc(hidden)]
    pub fn with_rules(&self, added: impl IntoIterator<Item = Rule>) -> Puzzle {
        match self.extras.as_ref().and_then(|extras| extras.stated.0.as_ref()) {
            Some(stated) => self.stating(stated.iter().cloned().chain(added).collect()),
            None => self.settled(self.all_rules(), added),
        }
    }

    /// Returns a puzzle with the same plan and givens, and these rules in place of its own, as if a spec listed them.
    #[doc(hidden)]
    pub fn stating(&self, rules: Vec<Rule>) -> Puzzle {
        let mut puzzle = self.settled(Vec::new(), rules.iter().cloned());
        if let Some(extras) = &mut puzzle.extras {
            extras.stated = Stated(Some(rules.into()));
        }
        puzzle
    }

    /// Lists the rules as the puzzle's spec had them or, if it came from no spec, as its spec would.
    #[doc(hidden)]
    pub fn stated_rules(&self) -> Vec<Rule> {
        let stated = self.extras.as_ref().and_then(|extras| extras.stated.0.as_ref());
        stated.map_or_else(|| self.all_rules(), |stated| stated.to_vec())
    }

    fn settled(&self, mut rules: Vec<Rule>, added: impl IntoIterator<Item = Rule>) -> Puzzle {
        for rule in added {
            if !rule.kind().is_global() || rules.iter().all(|known| known.kind() != rule.kind()) {
                rules.push(rule);
            }
        }
        settle(&mut rules, &self.shape);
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
        extras.rules = rules.into_iter().filter(|rule| !rule.is(&CANDIDATES)).collect();
        Puzzle { shape, givens: self.givens.clone(), extras: (!is_plain).then_some(extras) }
    }

    /// Lists all that the puzzle adds to its plan: the rules of its shape, its own rules, and its candidates.
    #[doc(hidden)]
    #[inline]
    pub fn all_rules(&self) -> Vec<Rule> {
        let candidates =
            self.marked_cells().into_iter().map(|cell| Rule::candidates(cell, self.allowed(cell)));
        self.shape.rules().iter().chain(self.rules()).cloned().chain(candidates).collect()
    }

    /// Lists the cells that allow less than their rules do, and so have given pencil marks.
    #[doc(hidden)]
    pub fn marked_cells(&self) -> Vec<Cell> {
        let mut by_rules = Extras::none(&self.shape).allowed;
        limits(self.rules()).for_each(|(cell, values)| by_rules[cell] = by_rules[cell] & values);
        self.shape.cells().filter(|&cell| self.allowed(cell) != by_rules[cell]).collect()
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
