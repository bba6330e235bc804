//! The rows of a race, arranged by set, number of givens, puzzle and contestant.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use unica_jobs::plot::Reading;
use unica_jobs::stats::median;

use super::{Outcome, Presentation, Row};

/// The repeats of one contestant on one instance. There is at least one.
pub(super) type Repeats<'a> = [&'a Row];

/// A puzzle or one of its isomorphs, with the repeats of each contestant in the order of the presentation.
pub(super) struct Instance<'a>(Vec<Vec<&'a Row>>);

/// The instances of a set that were made for one number of givens, or else all of the set.
pub(super) struct Group<'a> {
    pub set: &'a str,
    pub givens: Option<usize>,
    pub instances: Vec<Instance<'a>>,
}

impl<'a> Instance<'a> {
    /// Gives one of its rows, for what is true of the puzzle.
    pub fn row(&self) -> &'a Row {
        self.0[0][0]
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.0.iter().flatten().copied()
    }

    pub fn of(&self, contestant: usize) -> &Repeats<'a> {
        &self.0[contestant]
    }

    /// Finds the fastest of these contestants, who must be at least one.
    pub fn fastest(&self, contestants: &[usize]) -> usize {
        let times = contestants.iter().map(|&contestant| (contestant, time(self.of(contestant))));
        times.min_by(|(_, a), (_, b)| a.order(b)).expect("there is a contestant").0
    }
}

/// Gives the median time, unless that rests on an unsolved run.
pub(super) fn time(repeats: &Repeats) -> Reading {
    match median(repeats.iter().map(|row| row.seconds.unwrap_or(f64::INFINITY))) {
        Some(seconds) if seconds.is_finite() => Reading::Known(seconds),
        _ => commonest_ending(repeats.iter().copied()),
    }
}

/// Says how most of the unsolved runs ended.
pub(super) fn commonest_ending<'a>(rows: impl Iterator<Item = &'a Row>) -> Reading {
    let endings = rows.filter(|row| row.outcome != Outcome::Solved).map(|row| row.outcome.name());
    Reading::Unsolved(endings.sorted().dedup_with_count().max().map_or("unknown", |(_, ending)| ending))
}

/// Keeps the sets and the groups in the order of their first rows. It refuses rows that cannot be paired.
pub(super) fn arrange<'a>(rows: &'a [Row], presentation: &Presentation) -> Result<Vec<Group<'a>>, String> {
    let contestants = &presentation.contestants;
    let places: HashMap<&str, usize> =
        contestants.iter().map(|entrant| &*entrant.contestant).zip(0..).collect();
    let mut instances: HashMap<_, BTreeMap<_, Vec<Vec<&Row>>>> = HashMap::new();
    for row in rows {
        let Some(&place) = places.get(&*row.contestant) else { continue };
        let group = instances.entry((&*row.set, row.givens_asked)).or_default();
        group.entry((row.puzzle, row.isomorph)).or_insert_with(|| vec![Vec::new(); contestants.len()])[place]
            .push(row);
    }
    let sets = rows.iter().map(|row| &*row.set).unique().collect_vec();
    if sets.is_empty() {
        return Err("these contestants have no row in these sets".to_owned());
    } else if let Some(set) = sets.iter().duplicates_by(|set| set.to_lowercase()).next() {
        return Err(format!("two sets are called {set} but for their case, and their files would be one"));
    } else if !rows.iter().map(|row| row.task).all_equal() {
        return Err("its rows have different tasks, so they cannot be compared".to_owned());
    }
    let keys = rows.iter().map(|row| (&*row.set, row.givens_asked)).unique();
    let mut groups = Vec::new();
    for (set, givens) in keys.sorted_by_key(|(set, _)| sets.iter().position(|known| known == set)) {
        let Some(own) = instances.remove(&(set, givens)) else { continue };
        for ((puzzle, _), runs) in &own {
            for (entrant, repeats) in contestants.iter().zip(runs) {
                let is_repeated = !repeats.iter().map(|row| row.repeat).all_unique();
                if repeats.is_empty() || is_repeated {
                    let fault = if is_repeated { "the same run twice" } else { "no row" };
                    return Err(format!(
                        "{} has {fault} for puzzle {puzzle} of the set {set}",
                        entrant.contestant
                    ));
                }
            }
        }
        groups.push(Group { set, givens, instances: own.into_values().map(Instance).collect() });
    }
    Ok(groups)
}
