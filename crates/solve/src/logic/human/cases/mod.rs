//! Going through the few ways in which a rule, a cell or a value of a house can turn out.
//!
//! A candidate goes if every case excludes it. A case drops out first if it would leave no way for something else.
//! Nothing is followed further than that, so none of this is a forcing chain.

mod table;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use unica_model::puzzle::Values;
use unica_model::words::{counted, listed};

pub(super) use self::table::Table;
use self::table::{Case, Topic};
use super::chains::{self, Kinds};
use super::position::either;
use super::{Figure, Flow, GO_ON, Hint, LinkKind, Offer, Position, Role};

/// The details of a step list at most so many cases.
const MOST_TOLD: usize = 24;

/// Finds the candidates that every case of one topic excludes.
pub(super) fn pointing(position: &Position, offer: Offer) -> Flow {
    let Some(table) = position.cases() else { return GO_ON };
    table.topics.iter().try_for_each(|topic| hint(position, table, topic, &[]).map_or(GO_ON, &mut *offer))
}

/// Finds the same, once the cases that would leave another topic without one have dropped out.
pub(super) fn interplay(position: &Position, offer: Offer) -> Flow {
    let Some(table) = position.cases() else { return GO_ON };
    for topic in &table.topics {
        position.tick()?;
        let (mut common, mut stoppers) = (None::<FixedBitSet>, Vec::new());
        for case in &topic.cases {
            let is_stopped = |other: &&Topic| other.cases.iter().all(|own| case.excludes(own));
            let stopper = table.topics.iter().find(is_stopped);
            if stopper.is_none() {
                common.get_or_insert_with(|| case.excluded.clone()).intersect_with(&case.excluded);
            }
            stoppers.push(stopper);
            if common.as_ref().is_some_and(FixedBitSet::is_clear) {
                break;
            }
        }
        if stoppers.len() == topic.cases.len() && stoppers.iter().any(Option::is_some) {
            hint(position, table, topic, &stoppers).map_or(GO_ON, &mut *offer)?;
        }
    }
    GO_ON
}

/// `stoppers` has, for each case that drops out, the topic that it would leave without a case.
fn hint(position: &Position, table: &Table, topic: &Topic, stoppers: &[Option<&Topic>]) -> Option<Hint> {
    let cases = topic.cases.iter().zip(stoppers.iter().copied().chain(std::iter::repeat(None)));
    let left = cases.clone().filter(|(_, stopper)| stopper.is_none()).map(|(case, _)| case).collect_vec();
    let mut common = left.first()?.excluded.clone();
    for case in &left {
        common.intersect_with(&case.excluded);
        common.minimum()?;
    }
    let links = position.links();
    let spelled = |case: &Case| {
        listed(
            links
                .named(case.members.iter().copied())
                .into_iter()
                .map(|own| position.shape().placement_name(own)),
        )
    };
    let mut used = Vec::new();
    let mut note_rules = |case: &Case, targets: &mut dyn Iterator<Item = usize>| {
        let by_rule = targets.filter(|&target| case.members.iter().all(|&own| !links.rivals[own][target]));
        used.extend(
            by_rule.filter_map(|target| case.members.iter().find_map(|&own| table.reason(own, target))),
        );
    };
    for (case, stopper) in cases.clone() {
        match stopper {
            Some(other) => note_rules(
                case,
                &mut other
                    .cases
                    .iter()
                    .filter_map(|own| own.members.iter().copied().find(|&member| case.excluded[member])),
            ),
            None => note_rules(case, &mut common.ones()),
        }
    }
    let others = stoppers.iter().flatten().unique_by(|other| &other.name).collect_vec();
    let count = topic.cases.len();
    let mut grounds = format!(
        "There {} {} to {} {}.",
        if count == 1 { "is" } else { "are" },
        counted(count as u64, "way"),
        topic.verb,
        topic.name
    );
    if !others.is_empty() {
        let names = either(others.iter().map(|other| &other.name));
        grounds += &format!(" Of these, {} would leave none for {names}.", count - left.len());
    }
    let values = |numbers: &mut dyn Iterator<Item = usize>| {
        numbers.map(|own| links.candidates[own].value).collect::<Values>()
    };
    let lost = values(&mut common.ones());
    let has_the_lost = |case: &&Case| (lost - values(&mut case.members.iter().copied())).is_empty();
    grounds += &match left[..] {
        [only] => format!(" That leaves {}", spelled(only)),
        _ if left[0].members.len() > 1 && left.iter().all(has_the_lost) => {
            format!(
                " Each {} has {}",
                if others.is_empty() { "of them" } else { "other way" },
                listed(lost.iter())
            )
        }
        _ if others.is_empty() => " One of them holds".to_owned(),
        _ => format!(" One of the other {} holds", left.len()),
    };
    grounds += &table.naming(position, used);
    let mut figure = Figure::default().cells(topic.cells(position), Role::Main);
    for other in &others {
        figure = figure.cells(
            other.cells(position).into_iter().filter(|cell| !topic.cells(position).contains(cell)),
            Role::Second,
        );
    }
    let told = |(case, stopper): (&Case, Option<&Topic>)| match stopper {
        Some(other) => format!("{}: no way is left for {}.", spelled(case), other.name),
        None => format!("{}.", spelled(case)),
    };
    let derivations = [topic]
        .into_iter()
        .chain(others.iter().map(|other| **other))
        .filter_map(|own| own.derivation.clone());
    let details = derivations
        .chain(cases.take(if topic.cases.len() <= MOST_TOLD { MOST_TOLD } else { 0 }).map(told))
        .collect();
    Some(Hint { details, ..position.removing(links.named(common.ones()), grounds, figure) })
}

/// Finds alternating chains in which a weak link may be two candidates that a rule does not allow together.
pub(super) fn chain(position: &Position, offer: Offer) -> Flow {
    let Some(table) = position.cases() else { return GO_ON };
    let (links, linked) = (position.links(), position.with_rivals(table.linked()));
    let offer: Offer = &mut |mut hint: Hint| {
        let numbers = |candidates: &[_]| candidates.iter().filter_map(|&own| links.number(own)).collect_vec();
        let weak = hint.figure.links.iter().filter(|link| link.kind == LinkKind::Weak);
        let mut pairs = weak
            .flat_map(|link| numbers(&link.from).into_iter().cartesian_product(numbers(&link.to)))
            .collect_vec();
        let strong = hint.figure.links.iter().filter(|link| link.kind == LinkKind::Strong).collect_vec();
        let ends = match (strong.first(), strong.last()) {
            (Some(first), Some(last)) if 2 * strong.len() > hint.figure.links.len() => {
                numbers(&[&first.from[..], &last.to].concat())
            }
            _ => strong.iter().flat_map(|link| numbers(&[&link.from[..], &link.to].concat())).collect(),
        };
        pairs.extend(ends.into_iter().cartesian_product(numbers(&hint.eliminations)));
        let by_rule = pairs.into_iter().filter(|&(a, b)| !links.rivals[a][b]);
        let naming = table.naming(position, by_rule.filter_map(|(a, b)| table.reason(a, b)).collect());
        if let Some(rules) = naming.strip_prefix(", under ") {
            hint.text += &format!(" The links count on {rules}.");
        }
        offer(hint)
    };
    let plain = Kinds { cells: true, houses: true, groups: false, sets: false };
    [plain, Kinds { groups: true, ..plain }, Kinds { groups: true, sets: true, ..plain }]
        .into_iter()
        .try_for_each(|kinds| chains::find(&linked, kinds, offer))
}
