//! Innies and outies. Houses that share no cell have a known total. So have the cells that their cages
//! and other sums leave over, less the cells by which those stick out.

use itertools::Itertools;
use unica_model::puzzle::{Cell, Constraint, Equation, House, HouseKind, Rule, Value};
use unica_model::words::listed;

use super::{Figure, Flow, GO_ON, Offer, Position, Role};
use crate::logic::fitting::{THOROUGH, fitting};

const MOST_OPEN_CELLS: usize = 6;

/// The cells that are left when some sums are taken from some houses.
pub(super) struct Remainder<'a> {
    houses: Vec<&'a House>,
    rules: Vec<&'a Rule>,
    /// The equation is about the open cells alone.
    pub constraint: Constraint,
}

pub(super) fn innies_and_outies(position: &Position, offer: Offer) -> Flow {
    for remainder in position.remainders() {
        position.tick()?;
        let cells = remainder.constraint.cells();
        let offered = cells.iter().map(|&cell| position.of(cell)).collect_vec();
        let kept = fitting(&remainder.constraint, &offered, position.shape(), THOROUGH);
        let lost = |(&cell, kept)| position.matching([cell], position.of(cell) - kept);
        let eliminations = cells.iter().zip(kept).flat_map(lost).collect_vec();
        if !eliminations.is_empty() {
            let figure = Figure::default()
                .houses(remainder.houses.iter().copied(), Role::Main)
                .cells(cells.to_vec(), Role::Second);
            offer(position.removing(eliminations, remainder.derivation(position), figure))?;
        }
    }
    GO_ON
}

impl<'a> Remainder<'a> {
    /// Lists those with few open cells, the fewest first.
    pub fn all(position: &Position<'a>) -> Vec<Remainder<'a>> {
        let equations =
            |rule: &'a Rule| rule.constraints().iter().filter_map(move |own| Some((rule, own.equation()?)));
        let stated = position.puzzle.rules().iter().flat_map(equations).collect_vec();
        if stated.is_empty() {
            return Vec::new();
        }
        let houses = position.shape().houses();
        let runs = (1..=position.shape().size())
            .flat_map(|count| houses.windows(count))
            .map(|run| run.iter().collect_vec());
        let boxes = houses.iter().filter(|house| house.kind == HouseKind::Box).take(Value::MAX);
        let areas =
            runs.filter(|run| run.iter().map(|house| house.kind).all_equal()).chain(boxes.combinations(2));
        // A sum is taken if so many of each hundred of its cells are inside.
        let mut all = areas
            .cartesian_product([100, 51, 1])
            .filter_map(|(area, share)| Remainder::of(position, area, &stated, share))
            .collect_vec();
        all.sort_by_key(|own| (own.constraint.cells().len(), own.houses.len()));
        all.into_iter().unique_by(|own| own.constraint.cells().to_vec()).collect()
    }

    fn of(
        position: &Position,
        houses: Vec<&'a House>,
        stated: &[(&'a Rule, Equation)],
        share: usize,
    ) -> Option<Remainder<'a>> {
        let (shape, mut rules) = (position.shape(), Vec::new());
        let mut total = (houses.len() * shape.size() * (shape.size() + 1) / 2) as i64;
        let mut counted = vec![0_i64; shape.cell_count()];
        houses.iter().flat_map(|house| &house.cells).for_each(|cell| counted[cell.index()] += 1);
        for (rule, equation) in stated {
            let open = equation.terms.iter().filter(|term| position.is_open(term.0));
            let inside = open.clone().filter(|&&(cell, by)| by > 0 && counted[cell.index()] >= by).count();
            if inside > 0 && 100 * inside >= share * open.count() {
                equation.terms.iter().for_each(|&(cell, by)| counted[cell.index()] -= by);
                total -= equation.total;
                rules.push(*rule);
            }
        }
        let mut terms: Vec<(Cell, i64)> = Vec::new();
        for (cell, by) in shape.cells().zip(counted).filter(|&(_, by)| by != 0) {
            match position.placed()[cell] {
                Some(value) => total -= by * i64::from(value.number()),
                None => terms.push((cell, by)),
            }
        }
        let sign = if terms.iter().all(|&(_, by)| by < 0) { -1 } else { 1 };
        let (cells, coefficients): (Vec<Cell>, _) =
            terms.into_iter().map(|(cell, by)| (cell, sign * by)).unzip();
        (!rules.is_empty() && (1..=MOST_OPEN_CELLS).contains(&cells.len())).then(|| Remainder {
            houses,
            rules,
            constraint: Constraint::Linear { cells, coefficients, total: sign * total },
        })
    }

    /// Writes the equation as in `r1c1 + r1c2 - r4c3 = 7`.
    pub fn equation(&self, position: &Position) -> String {
        let Some(Equation { terms, total }) = self.constraint.equation() else { return String::new() };
        let term = |&(cell, by): &(Cell, i64)| {
            let times = if by.abs() == 1 { String::new() } else { format!("{} × ", by.abs()) };
            format!("{} {times}{}", if by < 0 { '-' } else { '+' }, position.name(cell))
        };
        format!(
            "{} = {total}",
            terms.iter().sorted_by_key(|term| term.1 < 0).map(term).join(" ").trim_start_matches("+ ")
        )
    }

    /// Says in a sentence how the equation comes about.
    pub fn derivation(&self, position: &Position) -> String {
        let (shape, size) = (position.shape(), position.shape().size());
        let rules = self.rules.iter().dedup_by(|a, b| std::ptr::eq(**a, **b));
        let brief = |rule: &&Rule| {
            format!(
                "the {} at {}",
                rule.noun(),
                rule.cells().first().map_or(String::new(), |&cell| shape.cell_name(cell))
            )
        };
        format!(
            "The total of {} is {}. Taking away {}, and what is placed, leaves {}",
            listed(&self.houses),
            self.houses.len() * size * (size + 1) / 2,
            listed(rules.map(brief)),
            self.equation(position)
        )
    }
}
