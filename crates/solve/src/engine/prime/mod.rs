//! Zamburlini's prime model, for grids up to 9x9.
//!
//! The values are the primes from 5 to 31, an empty cell is 1, and M is the product of all values. A
//! house's presence index is the product of its cells, and its assignment index is M divided by that.
//! An empty cell's candidate index is the greatest common divisor of its houses' assignment indices,
//! and so the product of its candidates. Two candidates make at least 35: an index up to 31 is one.

mod trace;
mod virtuals;

use num_integer::Integer;
use unica_model::puzzle::{
    Cell, Counter, Effort, Grid, House, HouseKind, PerCell, Puzzle, Shape, Stop, Value, Values,
};

use self::trace::Event;
pub use self::trace::trace;
use super::{Answer, End, Engine, Goal, Remark, Visitor, enumerate_by_deciding};

const PRIMES: [u64; 9] = [5, 7, 11, 13, 17, 19, 23, 29, 31];
/// The kinds of house that one pass goes through, in order.
const PARTS: [HouseKind; 3] = [HouseKind::Row, HouseKind::Column, HouseKind::Box];

pub(super) struct Prime;

fn product(values: Values) -> u64 {
    values.iter().map(|value| PRIMES[value.index()]).product()
}

/// Why a run ends before the grid is full.
enum DeadEnd {
    /// A contradiction or an inconsistency, with its place.
    Refuted(String),
    Stopped(Stop),
}

struct Model<'a> {
    puzzle: &'a Puzzle,
    shape: &'a Shape,
    cells: PerCell<u64>,
    /// The candidate indices; that of a filled cell is 1.
    indices: PerCell<u64>,
    /// The events of the run, which are recorded only for a trace.
    events: Option<Vec<Event<'a>>>,
}

impl Engine for Prime {
    fn enumerate(&self, puzzle: &Puzzle, effort: &mut Effort, visit: Visitor) -> End {
        enumerate_by_deciding(self, puzzle, effort, visit)
    }

    fn decide(&self, puzzle: &Puzzle, goal: Goal, effort: &mut Effort) -> Answer {
        let Some(mut model) = Model::new(puzzle) else { return Answer::new(0, Stop::Unsupported.into()) };
        match model.run(effort) {
            Ok(()) => Answer::deduced(&model.grid(), goal),
            Err(DeadEnd::Refuted(cause)) => Answer::new(0, End::Exhausted).with(Remark::Cause(cause)),
            Err(DeadEnd::Stopped(stop)) => Answer::new(0, stop.into()).with(Remark::Partial(model.grid())),
        }
    }
}

impl<'a> Model<'a> {
    fn new(puzzle: &'a Puzzle) -> Option<Model<'a>> {
        let shape = Some(puzzle.shape())
            .filter(|shape| shape.size() <= PRIMES.len() && shape.boxes().is_some() && !puzzle.has_rules())?;
        let cells =
            PerCell::new(shape, |cell| puzzle.givens()[cell].map_or(1, |value| PRIMES[value.index()]));
        Some(Model { puzzle, shape, cells, indices: PerCell::new(shape, |_| 1), events: None })
    }

    fn grid(&self) -> Grid {
        self.cells
            .iter()
            .map(|content| Value::new(PRIMES.iter().position(|prime| prime == content)? as u8 + 1))
            .collect()
    }

    fn missing(&self) -> usize {
        self.cells.iter().filter(|&&content| content == 1).count()
    }

    fn record(&mut self, event: impl FnOnce(&Model<'a>) -> Event<'a>) {
        if let Some(mut events) = self.events.take() {
            events.push(event(self));
            self.events = Some(events);
        }
    }

    fn run(&mut self, effort: &mut Effort) -> Result<(), DeadEnd> {
        if let Some(given) = self.puzzle.forbidden_givens().next() {
            return Err(DeadEnd::Refuted(format!(
                "{} does not allow {}",
                self.shape.cell_name(given.cell),
                given.value
            )));
        }
        loop {
            effort.clock.check().map_err(DeadEnd::Stopped)?;
            *effort.of(Counter::Passes) += 1;
            let before = self.missing();
            for part in PARTS {
                self.record(|_| Event::Part(*effort.of(Counter::Passes), part));
                self.update()?;
                self.select(part, usize::MAX);
            }
            if self.missing() == 0 {
                // The last selections have not been checked.
                return self.update();
            }
            self.record(|model| Event::Indices(model.indices.clone()));
            if self.missing() == before && !self.place_by_virtual_assignments()? {
                return Err(DeadEnd::Stopped(Stop::Stalled));
            }
        }
    }

    fn assignment_index(&self, house: &House) -> Result<u64, DeadEnd> {
        let presence = house.cells.iter().map(|&cell| self.cells[cell]).product();
        match product(self.shape.values()).div_rem(&presence) {
            (assignment, 0) => Ok(assignment),
            _ => Err(DeadEnd::Refuted(format!(
                "contradiction in {house}: its presence index {presence} does not divide M"
            ))),
        }
    }

    /// Recomputes the indices box by box, placing by elimination, for as long as it places anything.
    fn update(&mut self) -> Result<(), DeadEnd> {
        let shape = self.shape;
        shape.houses().iter().try_for_each(|house| self.assignment_index(house).map(drop))?;
        let mut before = usize::MAX;
        while std::mem::replace(&mut before, self.missing()) > before {
            for &cell in shape
                .houses()
                .iter()
                .filter(|house| house.kind == HouseKind::Box)
                .flat_map(|house| &house.cells)
            {
                if self.cells[cell] == 1 {
                    let common = |index: u64, house| Ok(index.gcd(&self.assignment_index(house)?));
                    self.indices[cell] =
                        shape.houses_of(cell).try_fold(product(self.puzzle.allowed(cell)), common)?;
                    self.eliminate(cell)?;
                }
            }
        }
        Ok(())
    }

    /// Fills an empty cell whose index is one prime, and returns whether it did.
    fn eliminate(&mut self, cell: Cell) -> Result<bool, DeadEnd> {
        match self.indices[cell] {
            1 => {
                return Err(DeadEnd::Refuted(format!(
                    "inconsistency in {}: its candidate index is 1",
                    self.shape.cell_name(cell)
                )));
            }
            prime @ ..=31 => self.place(cell, prime, None),
            _ => {}
        }
        Ok(self.cells[cell] != 1)
    }

    /// Places each prime that divides just one index in a house. Returns how many it placed, up to `most`.
    fn select(&mut self, part: HouseKind, most: usize) -> usize {
        let (shape, mut placed) = (self.shape, 0);
        for house in shape.houses().iter().filter(|house| house.kind == part) {
            for &prime in &PRIMES[..shape.size()] {
                let mut places = house.cells.iter().filter(|&&cell| self.indices[cell].is_multiple_of(prime));
                if let (Some(&cell), None, true) = (places.next(), places.next(), placed < most) {
                    self.place(cell, prime, Some(house));
                    placed += 1;
                }
            }
        }
        placed
    }

    fn place(&mut self, cell: Cell, prime: u64, selected_in: Option<&'a House>) {
        (self.cells[cell], self.indices[cell]) = (prime, 1);
        self.record(|_| Event::Placed { cell, prime, selected_in });
    }
}
