//! What a cage, a thermometer or another rule beyond the houses says by itself.

use unica_model::puzzle::{Cell, Constraint, Rule, Values};

use super::position::either;
use super::{Figure, Flow, GO_ON, Offer, Position, Role};
use crate::logic::fitting::{Part, THOROUGH};

pub(super) fn narrowing(position: &Position, offer: Offer) -> Flow {
    for rule in position.puzzle.rules().iter().filter(|rule| rule.kind().is_global()) {
        around_cells(position, rule, offer)?;
    }
    for part in position.parts().iter().filter(|part| !is_global_pair(part)) {
        position.tick()?;
        let eliminations = part.excluded(position.shape(), |cell| position.of(cell), THOROUGH);
        if !eliminations.is_empty() {
            let grounds = format!("The candidates must fit {}", part.describe(position.shape()));
            offer(position.removing(
                eliminations,
                grounds,
                Figure::default().cells(part.cells.clone(), Role::Main),
            ))?;
        }
    }
    GO_ON
}

pub(super) fn is_global_pair(part: &Part) -> bool {
    part.rule.kind().is_global() && matches!(part.constraints, [Constraint::Pair { .. }])
}

/// A rule that pairs cells everywhere is taken cell by cell, so that a step stays small.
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
