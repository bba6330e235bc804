//! What can be asked of the generator, and what is known at once to be impossible.

use std::ops::RangeInclusive;

use unica_model::Refusal;
use unica_model::puzzle::{Cell, Layout, Puzzle, Shape};

use super::controlled::{MOST_CLASSIC_GIVENS, weight};
use super::shortcuts::Cells;
use super::symmetry::Orbit;
use super::{Criteria, Symmetry};

/// McGuire, Tugemann and Civario proved this bound by exhaustive search.
const FEWEST_CLASSIC_GIVENS: usize = 17;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    #[default]
    TopDown,
    BottomUp,
    ControlledBias,
}

impl Method {
    pub const ALL: [Method; 3] = [Method::TopDown, Method::BottomUp, Method::ControlledBias];

    pub fn name(self) -> &'static str {
        match self {
            Method::TopDown => "top-down",
            Method::BottomUp => "bottom-up",
            Method::ControlledBias => "controlled-bias",
        }
    }

    /// Gives the weight that takes the method's bias out of a mean, if that bias is known.
    pub fn weight_of(self, puzzle: &Puzzle) -> Option<f64> {
        (self == Method::ControlledBias).then(|| weight(puzzle.givens().filled(), puzzle.shape()))
    }
}

/// The default asks for minimal 9x9 puzzles, top down.
#[derive(Clone, Debug)]
pub struct Request {
    /// The shape and the rules. Its givens play no part.
    pub board: Puzzle,
    /// Whether each puzzle gets regions of its own in place of the boxes.
    pub is_jigsaw: bool,
    /// If set, each puzzle gets killer cages of up to this many cells.
    pub cages: Option<usize>,
    pub method: Method,
    pub symmetry: Symmetry,
    /// Exactly these cells are given.
    pub pattern: Option<Vec<Cell>>,
    pub givens: Option<RangeInclusive<usize>>,
    /// Digging stops at this many givens, or sooner if no more can go.
    pub floor: Option<usize>,
    /// Whether every single given must be needed, or one must not be.
    pub is_minimal: Option<bool>,
    pub difficulty: Criteria,
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            board: Puzzle::empty(&Shape::classic()),
            is_jigsaw: false,
            cages: None,
            method: Method::default(),
            symmetry: Symmetry::default(),
            pattern: None,
            givens: None,
            floor: None,
            is_minimal: None,
            difficulty: Criteria::default(),
            seed: 0,
        }
    }
}

pub(super) fn refuse_if(is_impossible: bool, cause: impl ToString) -> Result<(), Refusal> {
    if is_impossible { Err(Refusal::Impossible(cause.to_string())) } else { Ok(()) }
}

impl Request {
    /// Whether each puzzle is a line of givens on the usual boxes.
    pub fn is_bare(&self) -> bool {
        self.board.is_bare() && self.has_one_board()
    }

    pub(super) fn has_one_board(&self) -> bool {
        !self.is_jigsaw && self.cages.is_none()
    }

    pub fn is_classic(&self) -> bool {
        self.is_bare() && self.board.shape().is_classic()
    }

    /// Gives the orbits of the symmetry, if nothing rules the request out.
    pub(super) fn validate(&self) -> Result<Vec<Orbit>, Refusal> {
        let (shape, symmetry) = (self.board.shape(), self.symmetry.name());
        let orbits = (self.symmetry.orbits(shape))
            .ok_or_else(|| Refusal::Impossible(format!("the shape ({shape}) has no {symmetry} symmetry")))?;
        let (ser, givens) = (&self.difficulty.ser, &self.givens);
        if ser.as_ref().is_some_and(|range| range.is_empty())
            || givens.as_ref().is_some_and(|range| range.is_empty())
        {
            return Err(Refusal::usage("the lower end of a range comes first"));
        }
        let is_square = shape.plan().layout == Layout::Square;
        refuse_if(
            self.is_jigsaw && (!is_square || shape.size() < 4),
            "a jigsaw is one square of 4x4 or more",
        )?;
        refuse_if(
            self.cages.is_some_and(|largest| !(2..=shape.size()).contains(&largest)),
            format!("the largest cage must have from 2 to {} cells", shape.size()),
        )?;
        if self.method == Method::ControlledBias {
            let is_free =
                self.symmetry == Symmetry::None && self.is_minimal != Some(false) && self.has_one_board();
            refuse_if(
                !is_free,
                "controlled-bias makes minimal puzzles without symmetry, cages or jigsaw regions of their own",
            )?;
            refuse_if(
                shape.cell_count() > Cells::BITS as usize,
                format!(
                    "controlled-bias takes shapes of up to {} cells, since on larger ones hardly any attempt succeeds",
                    Cells::BITS
                ),
            )?;
            let is_beyond = shape.is_classic()
                && self.givens.as_ref().is_some_and(|range| *range.start() > MOST_CLASSIC_GIVENS);
            refuse_if(
                is_beyond,
                format!("controlled-bias looks at no more than {MOST_CLASSIC_GIVENS} givens"),
            )?;
        }
        if let Some(pattern) = &self.pattern {
            refuse_if(
                self.method != Method::TopDown,
                format!("a pattern has a search of its own, and cannot be made {}", self.method.name()),
            )?;
            let is_split = |orbit: &Orbit| {
                orbit.iter().any(|cell| pattern.contains(cell) != pattern.contains(&orbit[0]))
            };
            refuse_if(orbits.iter().any(is_split), format!("the pattern has no {symmetry} symmetry"))?;
            let is_outside = self.givens.as_ref().is_some_and(|range| !range.contains(&pattern.len()));
            refuse_if(
                is_outside,
                format!("the pattern has {} givens, which is outside the range", pattern.len()),
            )?;
        }
        let of_pattern = self.pattern.as_ref().map(|pattern| pattern.len()..=pattern.len());
        of_pattern.or(self.givens.clone()).map_or(Ok(()), |range| self.validate_givens(range, &orbits))?;
        self.difficulty.validate(self)?;
        Ok(orbits)
    }

    fn validate_givens(&self, range: RangeInclusive<usize>, orbits: &[Orbit]) -> Result<(), Refusal> {
        let (shape, most) = (self.board.shape(), *range.end());
        refuse_if(
            *range.start() > shape.cell_count(),
            format!("the grid has only {} cells", shape.cell_count()),
        )?;
        refuse_if(
            self.is_classic() && most < FEWEST_CLASSIC_GIVENS,
            format!(
                "no 9x9 puzzle with fewer than {FEWEST_CLASSIC_GIVENS} givens is unique (McGuire, Tugemann and Civario)"
            ),
        )?;
        let can_relabel = self.board.is_plain() && self.cages.is_none();
        refuse_if(
            can_relabel && most + 1 < shape.size(),
            format!(
                "with fewer than {} givens two values are missing, and can change places",
                shape.size() - 1
            ),
        )?;
        let mut is_reachable = vec![false; shape.cell_count() + 1];
        is_reachable[0] = true;
        for orbit in orbits {
            (orbit.len()..is_reachable.len())
                .rev()
                .for_each(|count| is_reachable[count] |= is_reachable[count - orbit.len()]);
        }
        let is_met =
            (0..).zip(is_reachable).any(|(count, is_reachable)| is_reachable && range.contains(&count));
        refuse_if(
            !is_met,
            format!("no pattern with {} symmetry has such a number of givens", self.symmetry.name()),
        )
    }
}
