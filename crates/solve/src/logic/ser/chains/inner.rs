//! The rules that a nested chain applies under its assumption, once plain links give no more.

use unica_model::puzzle::{Clock, Stop};

use super::super::board::Board;
use super::super::geometry::Group;
use super::super::step::Effect;
use super::super::subsets::{Confinement, Pattern};
use super::super::{locked, subsets};
use super::family::Forcing;
use super::memo::{Memo, Remembered};
use super::propagation::Find;
use super::shortlist::{Chain, Shortlist};
use super::{forcing, linear};

const PATTERNS: [fn(&Board) -> Vec<Confinement>; 4] = [
    locked::all,
    |board| subsets::all(board, Pattern::Hidden, 2),
    |board| subsets::all(board, Pattern::Naked, 2),
    |board| subsets::all(board, Pattern::Fish, 2),
];

/// Returns the families of inner chains that a level uses. `None` stands for the chains without branches.
fn chains_at(level: u8) -> &'static [Option<Forcing>] {
    match level {
        ..=1 => &[],
        2 => &[None],
        3 => &[None, Some(Forcing::Multiple)],
        4 => &[Some(Forcing::Dynamic(0))],
        _ => &[Some(Forcing::Dynamic(0)), Some(Forcing::Dynamic(2))],
    }
}

/// Searches for the forcing chains of `family` with these inner rules, which may in turn search for chains.
pub(super) fn search(
    board: &Board,
    family: Forcing,
    memo: &mut Memo,
    clock: &Clock,
    shortlist: &mut Shortlist,
) -> Result<(), Stop> {
    forcing::search(board, family, &mut |scratch, level| finds(board, scratch, level, memo, clock), shortlist)
}

/// All the finds on `scratch` of the first rule that has one with a parent.
fn finds(
    origin: &Board,
    scratch: &Board,
    level: u8,
    memo: &mut Memo,
    clock: &Clock,
) -> Result<Vec<Find>, Stop> {
    clock.check()?;
    let has_a_parent = |find: &Find| !find.parents.is_empty();
    let mut finds = Vec::new();
    for pattern in PATTERNS {
        finds.extend(pattern(scratch).into_iter().map(|find| of_pattern(origin, find)).filter(has_a_parent));
        if !finds.is_empty() {
            return Ok(finds);
        }
    }
    for &family in chains_at(level) {
        let chains = memo.chains(family, scratch, |memo| all_chains(scratch, family, memo, clock))?;
        finds.extend(chains.iter().map(|chain| of_chain(origin, scratch, chain)).filter(has_a_parent));
        if !finds.is_empty() {
            break;
        }
    }
    Ok(finds)
}

/// Finds all the chains of `family` on `scratch`, the best first.
fn all_chains(
    scratch: &Board,
    family: Option<Forcing>,
    memo: &mut Memo,
    clock: &Clock,
) -> Result<Vec<Remembered>, Stop> {
    let mut shortlist = Shortlist::of_all(scratch);
    match family {
        None => linear::search(scratch, &mut shortlist),
        Some(family) => search(scratch, family, memo, clock, &mut shortlist)?,
    }
    let remembered = |Chain { rank, effect, support, .. }| {
        let mut eliminations = match effect {
            Effect::Remove(candidates) => candidates,
            Effect::Place(candidate) => scratch.among(1 << candidate.cell(), !(1 << candidate.digit())),
        };
        eliminations.sort_unstable();
        let chain = (support.fingerprint(), rank.complexity);
        Remembered { eliminations, groups: support.groups.into(), chain }
    };
    Ok(shortlist.into_sorted().into_iter().map(remembered).collect())
}

fn of_pattern(origin: &Board, Confinement { bases, cover, mut eliminations }: Confinement) -> Find {
    let parents = bases.iter().flat_map(|&base| base.members(origin.left(base) & !cover)).collect();
    eliminations.sort_unstable();
    Find { eliminations, parents, chain: None }
}

fn of_chain(origin: &Board, scratch: &Board, chain: &Remembered) -> Find {
    let gone = |&group: &Group| group.members(origin.left(group) & !scratch.left(group));
    Find {
        eliminations: chain.eliminations.clone(),
        parents: chain.groups.iter().flat_map(gone).collect(),
        chain: Some(chain.chain),
    }
}
