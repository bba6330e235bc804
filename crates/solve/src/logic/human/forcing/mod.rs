//! Forcing chains. An assumption that leads to a dead end is false, and what follows from every
//! member of a choice is true.

mod extras;
mod net;
mod proof;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::net::{Net, Reach};
use self::proof::Proof;
use super::links::{Choice, Subject};
use super::position::either;
use super::{Figure, Flow, GO_ON, Hint, Offer, Position, Role};

/// A nested search takes time that grows with the square of the number of candidates. This is a few
/// more than an empty 9x9 grid has.
const MOST_CANDIDATES_TO_NEST: usize = 750;

/// Finds assumptions that lead to a dead end within one value.
pub(super) fn nishio(position: &Position, offer: Offer) -> Flow {
    let mut net = Net::new(position, Reach::OneValue);
    refutations(position, |candidate| net.refute(candidate, usize::MAX), offer)
}

/// Finds chains of plain links that agree, from each candidate of a cell or each place for a value in a house.
pub(super) fn multiple(position: &Position, offer: Offer) -> Flow {
    agreements(position, Reach::Static, offer)
}

/// Finds chains in which each link may count on all that has followed before it.
pub(super) fn dynamic(position: &Position, offer: Offer) -> Flow {
    let mut net = Net::new(position, Reach::Dynamic);
    refutations(position, |candidate| net.refute(candidate, usize::MAX), offer)?;
    agreements(position, Reach::Dynamic, offer)
}

/// Finds dynamic chains that have dynamic chains within them.
pub(super) fn nested(position: &Position, offer: Offer) -> Flow {
    if position.links().candidates.len() > MOST_CANDIDATES_TO_NEST {
        return GO_ON;
    }
    let mut net = Net::new(position, Reach::Dynamic);
    [2, 8, usize::MAX]
        .into_iter()
        .try_for_each(|steps| refutations(position, |candidate| net.refute_nested(candidate, steps), offer))
}

/// Offers each candidate that `refute` refutes, the one with the shortest proof first.
fn refutations(position: &Position, mut refute: impl FnMut(usize) -> Option<Proof>, offer: Offer) -> Flow {
    let mut proofs = Vec::new();
    for (number, &candidate) in position.links().candidates.iter().enumerate() {
        position.tick()?;
        if position.knowledge.may_be_refuted(candidate) {
            proofs.extend(refute(number).map(|proof| (candidate, proof)));
        }
    }
    proofs.sort_by_cached_key(|(_, proof)| proof.length());
    for (candidate, proof) in proofs {
        let grounds = format!(
            "If {} is {}, then in the end {}",
            position.name(candidate.cell),
            candidate.value,
            proof.describe_dead_end(position).unwrap_or_default()
        );
        let hint = position.removing(vec![candidate], grounds, proof.draw(position, Figure::default()));
        offer(Hint { details: proof.tell(position), ..hint })?;
    }
    GO_ON
}

fn agreements(position: &Position, reach: Reach, offer: Offer) -> Flow {
    let links = position.links();
    let mut net = Net::new(position, reach);
    let mut consequences: Vec<FxHashMap<(usize, bool), usize>> = Vec::new();
    for candidate in 0..links.candidates.len() {
        position.tick()?;
        let facts = net.supposing(candidate, usize::MAX, |net, _| net.consequences());
        consequences
            .push(facts.into_iter().map(|(other, is_true, lines)| ((other, is_true), lines)).collect());
    }
    let mut found = Vec::new();
    for (number, choice) in links.choices.iter().enumerate().filter(|(_, choice)| choice.members.len() > 1) {
        for &fact @ (target, is_true) in consequences[choice.members[0]].keys() {
            let mut lines = choice.members.iter().map(|&member| consequences[member].get(&fact).copied());
            found.extend(
                lines.fold_options(0, usize::saturating_add).map(|lines| (lines, !is_true, number, target)),
            );
        }
    }
    found.sort_unstable();
    found.into_iter().try_for_each(|(_, is_false, choice, target)| {
        offer(agreement(position, &mut net, &links.choices[choice], target, !is_false))
    })
}

fn agreement(position: &Position, net: &mut Net, choice: &Choice, target: usize, is_true: bool) -> Hint {
    let links = position.links();
    let (options, found) = (links.named(choice.members.iter().copied()), links.candidates[target]);
    let cases = match choice.subject {
        Subject::Cell(cell) => format!("{} is {}", position.name(cell), either(position.of(cell).iter())),
        Subject::Place(value, house) => {
            format!(
                "The {value} of {house} is in {}",
                either(options.iter().map(|option| position.name(option.cell)))
            )
        }
    };
    let outcome =
        format!("{} is {}{}", position.name(found.cell), if is_true { "" } else { "not " }, found.value);
    let (mut figure, mut details) = (Figure::default().subject(choice.subject, Role::Main), Vec::new());
    for &member in &choice.members {
        let proof = net.supposing(member, usize::MAX, |net, start| net.proof(&[target], start));
        figure = proof.draw(position, figure);
        let end = if is_true { String::new() } else { format!(", so {outcome}") };
        details.push(format!("{}{end}.", proof.relay(position)));
    }
    let (placements, eliminations) =
        if is_true { (vec![found], Vec::new()) } else { (Vec::new(), vec![found]) };
    let text = format!("{cases}, and in each case {outcome}.");
    Hint { placements, eliminations, text, details, figure: figure.marks(options, Role::Extra) }
}
