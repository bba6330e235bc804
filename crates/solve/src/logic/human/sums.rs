//! Innies and outies. Houses that share no cell have a known total. So have the cells that their cages
//! leave over, and the cells by which their cages stick out.

use itertools::Itertools;
use unica_model::puzzle::{Cell, Constraint, House, Placement, Value};
use unica_model::words::listed;

use super::{Figure, Flow, GO_ON, Hint, Offer, Position, Role};

const MOST_HOUSES: usize = 4;
const MOST_OPEN_CELLS: usize = 4;

type Cage<'a> = (&'a [Cell], i64);

pub(super) fn innies_and_outies(position: &Position, offer: Offer) -> Flow {
    let cages = position.puzzle.constraints().filter_map(|constraint| match constraint {
        Constraint::Distinct { cells, sum: Some(sum) } => Some((&cells[..], i64::from(*sum))),
        _ => None,
    });
    let cages = cages.collect_vec();
    let runs = (1..=MOST_HOUSES).flat_map(|count| position.shape().houses().windows(count));
    for houses in runs.filter(|_| !cages.is_empty()) {
        position.tick()?;
        let area = houses.iter().flat_map(|house| house.cells.iter().copied()).collect_vec();
        if !area.iter().all_unique() {
            continue;
        }
        let total = houses.len() as i64 * position.shape().values().iter().map(number).sum::<i64>();
        let (names, is_inside) = (listed(houses), |cell: &Cell| area.contains(cell));

        let (caged, sum) = apart(cages.iter().filter(|(cells, _)| cells.iter().all(is_inside)));
        let innies = area.iter().copied().filter(|cell| !caged.contains(cell)).collect_vec();
        let grounds = format!("The cages within {names} take {sum} of the total of {total}");
        if !caged.is_empty() {
            adding_up(position, houses, &innies, total - sum, &grounds).map_or(GO_ON, &mut *offer)?;
        }

        let (caged, sum) = apart(cages.iter().filter(|(cells, _)| cells.iter().any(is_inside)));
        let outies = caged.iter().copied().filter(|cell| !is_inside(cell)).collect_vec();
        let grounds = format!("The cages that cover {names} add up to {sum}, of which {total} lies inside");
        if caged.len() - outies.len() == area.len() {
            adding_up(position, houses, &outies, sum - total, &grounds).map_or(GO_ON, &mut *offer)?;
        }
    }
    GO_ON
}

fn number(value: Value) -> i64 {
    value.number().into()
}

/// The cells and the sum of the cages, without any that overlaps an earlier one.
fn apart<'a>(cages: impl Iterator<Item = &'a Cage<'a>>) -> (Vec<Cell>, i64) {
    let (mut caged, mut total) = (Vec::new(), 0);
    for &(cells, sum) in cages {
        if !cells.iter().any(|cell| caged.contains(cell)) {
            caged.extend(cells);
            total += sum;
        }
    }
    (caged, total)
}

fn adding_up(position: &Position, houses: &[House], cells: &[Cell], sum: i64, grounds: &str) -> Option<Hint> {
    let open = cells.iter().copied().filter(|&cell| position.is_open(cell)).sorted().collect_vec();
    if !(1..=MOST_OPEN_CELLS).contains(&open.len()) {
        return None;
    }
    let placed: i64 = cells.iter().filter_map(|&cell| position.placed()[cell]).map(number).sum();
    let mut unused = position.matching(open.clone(), position.shape().values());
    each_filling(position, &open, sum - placed, &mut Vec::new(), &mut |filling| {
        unused.retain(|candidate| !filling.contains(candidate));
    });
    let grounds = format!(
        "{grounds}. {} leaves {} for {}",
        if placed > 0 { format!("With {placed} placed in the other cells, that") } else { "That".to_owned() },
        sum - placed,
        position.all_of(&open)
    );
    let figure = Figure::default().houses(houses, Role::Main).cells(open, Role::Second);
    Some(position.removing(unused, grounds, figure))
}

fn each_filling(
    position: &Position,
    cells: &[Cell],
    sum: i64,
    filling: &mut Vec<Placement>,
    visit: &mut dyn FnMut(&[Placement]),
) {
    let Some((&cell, rest)) = cells.split_first() else { return visit(filling) };
    for value in position.of(cell).iter() {
        let fits = if rest.is_empty() { number(value) == sum } else { number(value) < sum };
        if fits && !filling.iter().any(|held| held.value == value && position.sees(held.cell, cell)) {
            filling.push(cell.holding(value));
            each_filling(position, rest, sum - number(value), filling, visit);
            filling.pop();
        }
    }
}
