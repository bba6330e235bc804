//! Singles, locked candidates and subsets: the steps of the rule levels, as hints.

use std::ops::ControlFlow;

use unica_model::puzzle::Values;

use super::{Figure, Flow, GO_ON, Hint, Offer, Position, Role};
use crate::logic::{Pattern, Step, locked, singles, subsets};

pub(super) fn full_house(position: &Position, offer: Offer) -> Flow {
    for house in position.shape().houses() {
        let mut open = position.open_cells(house);
        if let (Some(cell), None) = (open.next(), open.next())
            && let Some(value) = position.of(cell).single()
        {
            let text =
                format!("{} is the last empty cell of {house}, so it must be {value}.", position.name(cell));
            offer(Hint::placing(cell.holding(value), text, Figure::default().houses([house], Role::Main)))?;
        }
    }
    GO_ON
}

/// Offers the hidden singles. Those of boxes come first, since they are easier to see.
pub(super) fn hidden_single(position: &Position, offer: Offer) -> Flow {
    let mut steps: Vec<Step> = singles::all_hidden(position).collect();
    steps.sort_by_key(|step| matches!(step.pattern, Pattern::HiddenSingle(_, house) if house.is_line()));
    steps.into_iter().try_for_each(|step| offer(hint(position, step)))
}

pub(super) fn naked_single(position: &Position, offer: Offer) -> Flow {
    singles::all_naked(position).try_for_each(|step| offer(hint(position, step)))
}

pub(super) fn locked<const BY_LINE: bool>(position: &Position, offer: Offer) -> Flow {
    flow(locked::find(position, BY_LINE, |step| offer(hint(position, step)).break_value()))
}

pub(super) fn naked_subset<const N: usize>(position: &Position, offer: Offer) -> Flow {
    flow(subsets::find_naked::<N, 1, _>(position, |step| offer(hint(position, step)).break_value()))
}

pub(super) fn hidden_subset<const N: usize>(position: &Position, offer: Offer) -> Flow {
    flow(subsets::find_hidden::<N, 1, _>(position, |step| offer(hint(position, step)).break_value()))
}

fn flow(taken: Option<()>) -> Flow {
    taken.map_or(GO_ON, ControlFlow::Break)
}

fn hint(position: &Position, step: Step) -> Hint {
    let figure = Figure::default();
    let figure = match &step.pattern {
        Pattern::NakedSingle(single) => figure.cells([single.cell], Role::Main),
        Pattern::Rule { .. } => figure,
        Pattern::HiddenSingle(_, house) => figure.houses([*house], Role::Main),
        Pattern::Locked { value, house, crossing } => figure
            .houses([*house], Role::Main)
            .houses([*crossing], Role::Second)
            .marks(position.matching(position.open_cells(house), Values::only(*value)), Role::Main),
        Pattern::NakedSubset { house, cells, values } | Pattern::HiddenSubset { house, cells, values } => {
            figure
                .houses([*house], Role::Main)
                .cells(cells.clone(), Role::Main)
                .marks(position.matching(cells.clone(), *values), Role::Main)
        }
    };
    match step.placement() {
        Some(placement) => Hint::placing(placement, step.describe(position.shape()), figure),
        None => position.removing(step.eliminations, step.pattern.describe(position.shape()), figure),
    }
}
