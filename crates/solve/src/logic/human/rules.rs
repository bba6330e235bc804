//! What a cage, a thermometer or another rule beyond the houses says by itself.

use unica_model::puzzle::{Cell, Constraint, Rule, Values};

use super::position::either;
use super::{Figure, Flow, GO_ON, Offer, Position, Role};

pub(super) fn narrowing(position: &Position, offer: Offer) -> Flow {
    let (global, local): (Vec<&Rule>, _) =
        position.puzzle.rules().iter().partition(|rule| rule.kind().is_global());
    for rule in global {
        around_cells(position, rule, offer)?;
    }
    for rule in local {
        let eliminations = rule.narrow(|cell| position.of(cell));
        if !eliminations.is_empty() {
            let grounds = format!("The candidates must fit {}", rule.describe(position.shape()));
            let figure = Figure::default().cells(rule.cells().to_vec(), Role::Main);
            offer(position.removing(eliminations, grounds, figure))?;
        }
    }
    GO_ON
}

/// A rule that holds everywhere is taken cell by cell, so that a step stays small.
fn around_cells(position: &Position, rule: &Rule, offer: Offer) -> Flow {
    for cell in position.shape().cells() {
        let lost = |(other, left): (Cell, Values)| position.matching([other], position.of(other) - left);
        let eliminations: Vec<_> = neighbours(rule, cell, position.of(cell)).flat_map(lost).collect();
        if !eliminations.is_empty() {
            let grounds = format!(
                "{} is {}, and {} holds",
                position.name(cell),
                either(position.of(cell).iter()),
                rule.describe(position.shape())
            );
            offer(position.removing(eliminations, grounds, Figure::default().cells([cell], Role::Main)))?;
        }
    }
    GO_ON
}

/// The cells that the rule pairs with `cell`, and what each may hold while `cell` holds one of `values`.
pub(super) fn neighbours(rule: &Rule, cell: Cell, values: Values) -> impl Iterator<Item = (Cell, Values)> {
    rule.constraints().iter().filter_map(move |constraint| {
        let Constraint::Pair { cells, relation } = constraint else { return None };
        let side = cells.iter().position(|&own| own == cell)?;
        Some((cells[1 - side], relation.partners(side, values)))
    })
}
