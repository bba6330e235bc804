//! What a technique looks at, and the words in which it speaks of it.

use std::cell::OnceCell;
use std::fmt::Display;
use std::ops::{ControlFlow, Deref};

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use unica_model::puzzle::{Cell, Clock, House, PerCell, Placement, Puzzle, Value, Values, Verdict};
use unica_model::words::listed;

use super::cases::Table;
use super::links::Links;
use super::sets::Als;
use super::sums::Remainder;
use super::{Figure, Flow, Hint, Uniqueness};
use crate::logic::Candidates;
use crate::logic::fitting::Part;

/// What a solver has found out about a puzzle. Logic works without any of it.
#[derive(Clone, Debug, Default)]
pub struct Knowledge {
    pub uniqueness: Option<Uniqueness>,
    /// The values that each cell holds in some solution. No hint rests on them. They only spare the
    /// search for refutations that cannot exist.
    pub possible: Option<PerCell<Values>>,
}

impl Knowledge {
    /// Draws on `verdict`, which must be the verdict on `puzzle`. It tells nothing unless the puzzle is unique.
    pub fn of(verdict: &Verdict, puzzle: &Puzzle) -> Knowledge {
        let uniqueness = Uniqueness::proved_by(verdict, puzzle);
        let solution = verdict.solutions.first().filter(|_| uniqueness.is_some());
        let possible = solution.map(|grid| grid.placements().map(|held| Values::only(held.value)).collect());
        Knowledge { uniqueness, possible }
    }

    pub(super) fn may_be_refuted(&self, Placement { cell, value }: Placement) -> bool {
        self.possible.as_ref().is_none_or(|possible| !possible[cell].contains(value))
    }
}

pub(super) struct Position<'a> {
    pub puzzle: &'a Puzzle,
    pub knowledge: &'a Knowledge,
    pub clock: &'a Clock,
    candidates: &'a Candidates<'a>,
    links: OnceCell<Links<'a>>,
    sets: OnceCell<Vec<Als>>,
    parts: OnceCell<Vec<Part<'a>>>,
    remainders: OnceCell<Vec<Remainder<'a>>>,
    cases: OnceCell<Option<Table>>,
}

impl<'a> Deref for Position<'a> {
    type Target = Candidates<'a>;
    fn deref(&self) -> &Candidates<'a> {
        self.candidates
    }
}

impl<'a> Position<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        candidates: &'a Candidates<'a>,
        knowledge: &'a Knowledge,
        clock: &'a Clock,
    ) -> Position<'a> {
        let (links, sets, parts, remainders, cases) = Default::default();
        Position { puzzle, knowledge, clock, candidates, links, sets, parts, remainders, cases }
    }

    /// The same position, in which the candidates have these rivals.
    pub fn with_rivals(&self, rivals: Vec<FixedBitSet>) -> Position<'a> {
        let links = Links { rivals, ..Links::new(self.candidates) }.into();
        Position { links, ..Position::new(self.puzzle, self.candidates, self.knowledge, self.clock) }
    }

    pub fn parts(&self) -> &[Part<'a>] {
        self.parts.get_or_init(|| Part::all(self.puzzle))
    }

    pub fn remainders(&self) -> &[Remainder<'a>] {
        self.remainders.get_or_init(|| Remainder::all(self))
    }

    /// Gives `None` for a puzzle without rules, or with too many candidates, or if the clock has run out.
    pub fn cases(&self) -> Option<&Table> {
        self.cases.get_or_init(|| Table::new(self)).as_ref()
    }

    /// Breaks off a search once the clock has run out.
    pub fn tick(&self) -> Flow {
        self.clock.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }

    pub fn links(&self) -> &Links<'a> {
        self.links.get_or_init(|| Links::new(self.candidates))
    }

    pub fn almost_locked_sets(&self) -> &[Als] {
        self.sets.get_or_init(|| Als::all(self.candidates, self.links()))
    }

    pub fn open(&self) -> impl Iterator<Item = Cell> + Clone {
        self.shape().cells().filter(|&cell| self.is_open(cell))
    }

    /// The open cells of the house that may hold the value.
    pub fn places(&self, house: &House, value: Value) -> Vec<Cell> {
        self.open_cells(house).filter(|&cell| self.of(cell).contains(value)).collect()
    }

    /// Returns whether the two cells are peers. No cell sees itself.
    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        self.shape().peers(a).binary_search(&b).is_ok()
    }

    /// The candidates that go if one of `cells` is `value`.
    pub fn seen_by_all(&self, cells: &[Cell], value: Value) -> Vec<Placement> {
        let Some((&first, others)) = cells.split_first() else { return Vec::new() };
        let peers = self.shape().peers(first).iter().copied();
        peers
            .filter(|&peer| self.of(peer).contains(value) && self.is_open(peer))
            .filter(|&peer| others.iter().all(|&other| self.sees(other, peer)))
            .map(|peer| peer.holding(value))
            .collect()
    }

    pub fn name(&self, cell: Cell) -> String {
        self.shape().cell_name(cell)
    }

    /// Names the cells as in `r1c1, r1c2 and r1c3`.
    pub fn all_of(&self, cells: &[Cell]) -> String {
        listed(cells.iter().map(|&cell| self.name(cell)))
    }

    /// Names the cells as in `r1c1, r1c2 or r1c3`.
    pub fn one_of(&self, cells: &[Cell]) -> String {
        either(cells.iter().map(|&cell| self.name(cell)))
    }

    /// A hint whose text is `grounds` and then the effect.
    pub fn removing(&self, mut eliminations: Vec<Placement>, grounds: String, figure: Figure) -> Hint {
        eliminations.sort_unstable();
        eliminations.dedup();
        let text = format!("{grounds}, which rules out {}.", self.spell(&eliminations));
        Hint { eliminations, text, figure, ..Hint::default() }
    }

    /// Names the candidates as in `1 and 2 in r1c1; 3 in r1c2 and r1c3`.
    pub fn spell(&self, candidates: &[Placement]) -> String {
        let mut parts: Vec<(Values, Vec<Cell>)> = Vec::new();
        for cell in candidates.iter().map(|candidate| candidate.cell).unique() {
            let values = candidates.iter().filter(|own| own.cell == cell).map(|own| own.value).collect();
            match parts.iter_mut().find(|(known, _)| *known == values) {
                Some((_, cells)) => cells.push(cell),
                None => parts.push((values, vec![cell])),
            }
        }
        parts
            .iter()
            .map(|(values, cells)| format!("{} in {}", listed(values.iter()), self.all_of(cells)))
            .join("; ")
    }
}

/// Joins the items as in `a`, `a or b` and `a, b or c`.
pub(super) fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}
