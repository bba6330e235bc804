//! Rules beyond rows, columns and regions. A rule is plain data: a kind, some cells and a number.
//! Its kind turns that into [`Constraint`]s, so a new kind needs no change to any solver.

mod cages;
mod dots;
mod houses;
mod limits;
mod lines;
mod narrow;
mod neighbours;

use std::ops::RangeInclusive;

pub(crate) use self::cages::ALL_DIFFERENT;
pub use self::cages::CAGE;
pub use self::dots::SUM;
pub(crate) use self::dots::{KROPKI_BLACK, KROPKI_NEGATIVE, KROPKI_WHITE};
pub(crate) use self::houses::{DIAGONAL, FALLING_DIAGONAL, RISING_DIAGONAL, WINDOKU};
pub use self::limits::CANDIDATES;
pub(crate) use self::limits::{SEGMENT_NAMES, SEGMENTS};
pub(crate) use self::lines::WHISPER;
pub use self::lines::{ARROW, THERMO};
pub(crate) use self::neighbours::{ANTI_KING, ANTI_KNIGHT, NON_CONSECUTIVE};
use super::{Cell, Constraint, Relation, Shape};
use crate::words::{counted, listed};

pub const KINDS: [&Kind; 18] = [
    &DIAGONAL,
    &FALLING_DIAGONAL,
    &RISING_DIAGONAL,
    &WINDOKU,
    &ANTI_KNIGHT,
    &ANTI_KING,
    &NON_CONSECUTIVE,
    &CAGE,
    &ALL_DIFFERENT,
    &THERMO,
    &ARROW,
    &WHISPER,
    &SUM,
    &KROPKI_WHITE,
    &KROPKI_BLACK,
    &KROPKI_NEGATIVE,
    &CANDIDATES,
    &SEGMENTS,
];

const NO_CELLS: RangeInclusive<usize> = 0..=0;
const ONE_OR_MORE: RangeInclusive<usize> = 1..=usize::MAX;
const TWO_OR_MORE: RangeInclusive<usize> = 2..=usize::MAX;

#[derive(Debug)]
pub struct Kind {
    /// The name is the `type` of the rule in JSON.
    pub name: &'static str,
    /// What a message calls such a rule; `#` stands for the rule's number.
    noun: &'static str,
    pub parameter: Option<Parameter>,
    cell_counts: RangeInclusive<usize>,
    /// Turns a rule into constraints, or says why the shape cannot have the rule.
    constraints: fn(&Rule, &Shape) -> Result<Vec<Constraint>, String>,
}

/// What a rule's number is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Sum,
    Min,
    /// The number has a bit for each value.
    Values,
    /// The number has a bit for each of [`SEGMENT_NAMES`].
    Segments,
}

impl Parameter {
    /// The name of the parameter's field in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Parameter::Sum => "sum",
            Parameter::Min => "min",
            Parameter::Values => "values",
            Parameter::Segments => "segments",
        }
    }
}

impl Kind {
    pub fn named(name: &str) -> Option<&'static Kind> {
        KINDS.into_iter().find(|kind| kind.name == name)
    }

    /// Whether a rule of this kind holds for the whole grid, and so names no cells.
    pub fn is_global(&self) -> bool {
        self.cell_counts == NO_CELLS
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Kind) -> bool {
        self.name == other.name
    }
}

impl Eq for Kind {}

/// A rule that is well formed for one plan of shape. It may be impossible to obey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    kind: &'static Kind,
    cells: Vec<Cell>,
    number: u32,
    constraints: Vec<Constraint>,
}

impl Rule {
    /// Makes a rule, or says what is malformed. `number` is 0 for a kind without a parameter.
    pub fn new(kind: &'static Kind, cells: Vec<Cell>, number: u32, shape: &Shape) -> Result<Rule, String> {
        if !kind.cell_counts.contains(&cells.len()) {
            let (least, most) = (*kind.cell_counts.start(), *kind.cell_counts.end());
            let more = if least < most { " or more" } else { "" };
            return Err(format!("it names {}, and takes {least}{more}", counted(cells.len() as u64, "cell")));
        }
        // A whisper may cross itself or close to a loop.
        let is_repeat = |place: &usize| {
            let start = if *kind == WHISPER { place - 1 } else { 0 };
            cells[start..*place].contains(&cells[*place])
        };
        if let Some(place) = (1..cells.len()).find(is_repeat) {
            return Err(format!("it names {} twice", shape.cell_name(cells[place])));
        }
        let rule = Rule { kind, cells, number, constraints: Vec::new() };
        Ok(Rule { constraints: (kind.constraints)(&rule, shape)?, ..rule })
    }

    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn number(&self) -> u32 {
        self.number
    }

    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    pub(super) fn adds_houses(&self) -> bool {
        matches!(self.constraints.first(), Some(Constraint::House { .. }))
    }

    /// Names the rule in a phrase such as "the cage of 12 at r1c1 and r1c2".
    pub fn describe(&self, shape: &Shape) -> String {
        let noun = self.kind.noun.replace('#', &self.number.to_string());
        match self.cells[..] {
            [] => format!("the {noun}"),
            _ => format!("the {noun} at {}", listed(self.cells.iter().map(|&cell| shape.cell_name(cell)))),
        }
    }
}

/// Adjusts each rule to the others. The adjustment stays even if some of them are dropped later.
pub(super) fn settle(rules: &mut [Rule]) {
    dots::exempt_dotted_pairs(rules);
}

/// Makes a constraint for each of `pairs`. They share one relation, which `allows` states on numbers.
fn relate(
    shape: &Shape,
    pairs: impl IntoIterator<Item = [Cell; 2]>,
    allows: impl Fn(u32, u32) -> bool,
) -> Result<Vec<Constraint>, String> {
    let relation = Relation::new(shape.values(), allows);
    Ok(pairs.into_iter().map(|cells| Constraint::Pair { cells, relation: relation.clone() }).collect())
}

/// Pairs each cell with the next.
fn links(cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    cells.windows(2).map(|link| [link[0], link[1]])
}

#[cfg(test)]
mod tests;
