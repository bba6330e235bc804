//! Techniques that hold only because the solution is unique.
//!
//! A *deadly pattern* gives some cells two values each, so that if a solution kept to it, taking the
//! other value in every one of those cells would give a second solution. So some cell of it, a
//! *roof*, takes an *extra* candidate. For the second grid to be a solution, every house must keep
//! its values, and no cell of the pattern may be a given, forbid either value or come under a rule.

mod bug;
mod loops;

use itertools::Itertools;
use unica_model::puzzle::{Cell, Constraint, House, PerCell, Placement, Puzzle, Status, Values, Verdict};
use unica_model::words::listed;

pub(super) use self::bug::bug;
pub(super) use self::loops::{avoidable_rectangle, hidden_rectangle, longer_loop, rectangle};
use super::position::either;
use super::{Figure, Flow, GO_ON, Hint, Offer, Position, Role};

/// The proof that a puzzle has one solution.
#[derive(Clone, Debug)]
pub struct Uniqueness {
    /// The values among which a cell can change with only the houses to object.
    free: PerCell<Values>,
}

impl Uniqueness {
    /// Returns the proof if `verdict`, which must be the verdict on `puzzle`, shows that it is unique.
    pub(super) fn proved_by(verdict: &Verdict, puzzle: &Puzzle) -> Option<Uniqueness> {
        let is_unique = verdict.status == Status::Unique && puzzle.is_solved_by(verdict.solutions.first()?);
        let free = |cell| if puzzle.givens()[cell].is_some() { Values::NONE } else { puzzle.allowed(cell) };
        let mut free = PerCell::new(puzzle.shape(), free);
        puzzle.constraints().flat_map(Constraint::cells).for_each(|&cell| free[cell] = Values::NONE);
        is_unique.then_some(Uniqueness { free })
    }

    fn may_swap(&self, cell: Cell, values: Values) -> bool {
        (values - self.free[cell]).is_empty()
    }
}

/// A deadly pattern, and the ways out of it.
struct Trap<'p, 'a> {
    position: &'p Position<'a>,
    /// The roof cells, each with its extra candidates.
    roofs: Vec<(Cell, Values)>,
    /// The sentence that says what must not happen.
    danger: String,
    figure: Figure,
}

impl Trap<'_, '_> {
    fn extras(&self) -> Values {
        self.roofs.iter().map(|&(_, extras)| extras).collect()
    }

    fn roof_cells(&self) -> Vec<Cell> {
        self.roofs.iter().map(|&(cell, _)| cell).collect()
    }

    /// Offers the ways out of types 1, 2 (with 5), 4 and 3, as players number them.
    fn escape(&self, offer: Offer) -> Flow {
        let (position, roofs) = (self.position, self.roof_cells());
        let demand = format!("So {} is {}", position.one_of(&roofs), either(self.extras().iter()));
        match (&self.roofs[..], self.extras().single()) {
            ([], _) => return GO_ON,
            (&[(cell, extras)], _) => {
                return offer(self.hint(position.matching([cell], position.of(cell) - extras), demand));
            }
            (_, Some(extra)) => offer(self.hint(position.seen_by_all(&roofs, extra), demand.clone()))?,
            _ => {}
        }
        let houses = position.shape().houses_of(roofs[0]);
        for house in houses.filter(|house| roofs.iter().all(|&roof| house.contains(roof))) {
            self.by_confined_value(house, &demand, offer)?;
            self.by_subset(house, &demand, offer)?;
        }
        GO_ON
    }

    /// If one of two roofs must take a value of the pattern, the other must take an extra.
    fn by_confined_value(&self, house: &House, demand: &str, offer: Offer) -> Flow {
        let (position, roofs) = (self.position, self.roof_cells());
        for value in (position.of(roofs[0]) - self.extras()).iter().filter(|_| roofs.len() == 2) {
            if position.places(house, value) == roofs {
                let others = |&(roof, extras): &(Cell, Values)| {
                    position.matching([roof], position.of(roof) - extras - Values::only(value))
                };
                let reason =
                    format!("{demand}. As {value} has no other place in {house}, the other is {value}");
                let hint = self.hint(self.roofs.iter().flat_map(others).collect(), reason);
                offer(Hint { figure: hint.figure.houses([house], Role::Second), ..hint })?;
            }
        }
        GO_ON
    }

    /// The roofs count as one cell with the extras as its candidates, which may be part of a naked subset.
    fn by_subset(&self, house: &House, demand: &str, offer: Offer) -> Flow {
        const MOST_PARTNERS: usize = 4;
        let (position, roofs) = (self.position, self.roof_cells());
        let fits = |cell| (position.of(cell) | self.extras()).len() <= MOST_PARTNERS + 1;
        let others =
            position.open_cells(house).filter(|&cell| !roofs.contains(&cell) && fits(cell)).collect_vec();
        for partners in (1..=MOST_PARTNERS).flat_map(|count| others.iter().copied().combinations(count)) {
            let values = position.among(&partners) | self.extras();
            if values.len() != partners.len() + 1 {
                continue;
            }
            let members = partners.iter().map(|&cell| (cell, position.of(cell))).chain(self.roofs.clone());
            let lost = values.iter().flat_map(|value| {
                let holders = members.clone().filter(|(_, own)| own.contains(value)).map(|(cell, _)| cell);
                position.seen_by_all(&holders.collect_vec(), value)
            });
            let reason = format!(
                "{demand}. That cell and {} take up {} in {house}",
                position.all_of(&partners),
                listed(values.iter())
            );
            let hint = self.hint(lost.collect(), reason);
            let figure = hint.figure.marks(position.matching(partners.clone(), values), Role::Second);
            offer(Hint { figure: figure.cells(partners, Role::Second), ..hint })?;
        }
        GO_ON
    }

    fn hint(&self, eliminations: Vec<Placement>, reason: String) -> Hint {
        let extras = self.roofs.iter().flat_map(|&(roof, extras)| self.position.matching([roof], extras));
        let figure = self.figure.clone().marks(extras, Role::Extra);
        self.position.removing(eliminations, format!("{} {reason}", self.danger), figure)
    }
}
