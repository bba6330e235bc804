//! The finds of [`berthier`] as hints. Each technique offers one, a shortest.

use itertools::Itertools;
use unica_model::puzzle::{Placement, Stop};
use unica_model::words::{counted, listed};

use super::links::Subject;
use super::{Figure, Flow, GO_ON, Hint, LinkKind, Offer, Position, Role};
use crate::logic::berthier::{self, Chain, Link, Trial, Variable};

/// The time that whips and braids take grows exponentially with their length.
const LONGEST: usize = 12;

/// For depths 1, 2 and 3, the most candidates among which trials are made. The time grows with their number
/// to the power of the depth.
const MOST_CANDIDATES: [usize; 3] = [usize::MAX, 750, 320];

pub(super) fn bivalue_chain(position: &Position, offer: Offer) -> Flow {
    offered(
        berthier::bivalue_chain(position, usize::MAX, position.clock),
        |chain| hint(position, &chain),
        offer,
    )
}

pub(super) fn whip(position: &Position, offer: Offer) -> Flow {
    offered(berthier::whip(position, LONGEST, position.clock), |chain| hint(position, &chain), offer)
}

pub(super) fn braid(position: &Position, offer: Offer) -> Flow {
    offered(berthier::braid(position, LONGEST, position.clock), |chain| hint(position, &chain), offer)
}

pub(super) fn trial_and_error(position: &Position, offer: Offer) -> Flow {
    let count = position.links().candidates.len();
    let depth = MOST_CANDIDATES.iter().filter(|&&most| count <= most).count();
    offered(berthier::trial(position, depth, position.clock), |trial| trial_hint(position, trial), offer)
}

fn offered<T>(found: Result<Option<T>, Stop>, hint: impl FnOnce(T) -> Hint, offer: Offer) -> Flow {
    found.map_or(Flow::Break(()), |found| found.map(hint).map_or(GO_ON, offer))
}

fn subject(variable: Variable) -> Subject {
    match variable {
        Variable::Cell(cell) => Subject::Cell(cell),
        Variable::Place(house, value) => Subject::Place(value, house),
    }
}

/// A link in words: what it forces, or the dead end.
fn tell(position: &Position, link: &Link) -> String {
    match link.right {
        Some(right) => subject(link.variable).forcing(position.shape(), right),
        None => subject(link.variable).left_empty().describe(position.shape()),
    }
}

fn hint(position: &Position, chain: &Chain) -> Hint {
    let target = position.shape().placement_name(chain.target);
    let clash = match chain.links.last() {
        Some(Link { right: Some(_), .. }) => format!(", against {target}"),
        _ => String::new(),
    };
    let grounds = format!(
        "Length {}. If {target}, then {}{clash}",
        chain.links.len(),
        chain.links.iter().map(|link| tell(position, link)).format(", then ")
    );
    position.removing(vec![chain.target], grounds, draw(position, chain))
}

fn trial_hint(position: &Position, Trial { refuted, chain }: Trial) -> Hint {
    if refuted.is_empty() {
        return hint(position, &chain);
    }
    let name = |&candidate: &Placement| position.shape().placement_name(candidate);
    let grounds = format!(
        "If {}, then trials within this one remove {}, and singles lead to a dead end",
        name(&chain.target),
        counted(refuted.len() as u64, "candidate")
    );
    let start = [
        format!("Suppose {}.", name(&chain.target)),
        format!("  Trials rule out, in this order, {}.", listed(refuted.iter().map(name))),
    ];
    let details =
        start.into_iter().chain(chain.links.iter().map(|link| format!("Then {}.", tell(position, link))));
    let figure = draw(position, &chain).marks(refuted, Role::Second);
    Hint { details: details.collect(), ..position.removing(vec![chain.target], grounds, figure) }
}

fn draw(position: &Position, chain: &Chain) -> Figure {
    let are_rivals = |a: Placement, b: Placement| {
        if a.cell == b.cell {
            a.value != b.value
        } else {
            a.value == b.value && position.sees(a.cell, b.cell)
        }
    };
    let (mut figure, mut truths) = (Figure::default(), vec![chain.target]);
    for &Link { variable, left, right } in &chain.links {
        if let Some(&source) = truths.iter().rfind(|&&truth| are_rivals(truth, left)) {
            figure = figure.link(&[source], &[left], LinkKind::Weak);
        }
        figure = match right {
            Some(right) => figure.link(&[left], &[right], LinkKind::Forces).marks([right], Role::Main),
            None => figure.subject(subject(variable), Role::Second),
        };
        figure = figure.marks([left], Role::Second);
        truths.extend(right);
    }
    match chain.links.last().and_then(|link| link.right) {
        Some(last) => figure.link(&[last], &[chain.target], LinkKind::Weak),
        None => figure,
    }
}
