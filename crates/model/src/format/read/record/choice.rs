//! Which field of a record is its puzzle. Where two could be, nothing is chosen.

use super::content::Field;
use super::field::holds_prose;
use super::names::Role;
use crate::format::read::fault::{Fault, Quoted};
use crate::format::read::options::Options;

/// The places of the fields that make the record.
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Choice {
    pub puzzle: usize,
    /// The whole puzzle as JSON, which says more than its givens.
    pub spec: Option<usize>,
    pub solution: Option<usize>,
    pub id: Option<usize>,
}

/// The places of the fields with a role, the likeliest first.
pub(super) fn with_role(fields: &[Field], role: Role) -> Vec<usize> {
    let mut places: Vec<usize> = (0..fields.len()).filter(|&place| fields[place].name.role == role).collect();
    places.sort_by_key(|&place| fields[place].name.rank);
    places
}

/// The place of the puzzle, when the user has named none.
pub(in super::super) fn puzzle_among(fields: &[Field], options: &Options) -> Result<usize, Fault> {
    let quoted = |place: usize| match &*fields[place].name.text {
        "" => Quoted::from(&*(place + 1).to_string()),
        name => Quoted::from(name),
    };
    let is_grid = |place: &usize| fields[*place].content.is_grid_with(options);
    let is_open = |place: &usize| fields[*place].content.is_open();
    let could_be_it = |place: &usize| {
        matches!(
            fields[*place].name.role,
            Role::Puzzle | Role::Unknown | Role::Id | Role::Remark | Role::Size | Role::Switch
        ) || fields[*place].name.is("original")
    };
    let named = with_role(fields, Role::Puzzle);
    let best = named.iter().copied().find(is_grid);
    let whole = || named.iter().copied().find(|&place| fields[place].content.is_whole_puzzle());
    if let Some(best) = best.filter(is_open).or_else(whole) {
        return Ok(best);
    }
    let others = || (0..fields.len()).filter(could_be_it).filter(|&place| Some(place) != best);
    let (open, full): (Vec<usize>, Vec<usize>) = others().filter(is_grid).partition(is_open);
    let in_prose = others().find(|&place| holds_prose(fields[place].content, options));
    // A field that is named as the puzzle may only number it, or ask for it in words.
    let is_left_empty = |place: &&usize| {
        let content = fields[**place].content;
        content.is_unset() && !content.is_number()
    };
    let solutions: Vec<usize> = [Role::Solution, Role::OtherSolution]
        .into_iter()
        .flat_map(|role| with_role(fields, role))
        .filter(is_grid)
        .collect();
    let left_empty = if in_prose.is_none() { named.iter().find(is_left_empty) } else { None };
    if let (None, Some(&stated)) = (best, with_role(fields, Role::Spec).first().or(left_empty)) {
        return Ok(stated);
    }
    match (best, &open[..], in_prose) {
        (Some(best), &[other, ..], _) | (Some(best), _, Some(other)) if !options.are_answers => {
            Err(Fault::PuzzleElsewhere(quoted(best), quoted(other)))
        }
        (Some(best), ..) => Ok(best),
        (None, &[only], _) => Ok(only),
        (None, [_, _, ..], _) => Err(Fault::SeveralGrids(open.into_iter().take(20).map(quoted).collect())),
        (None, [], Some(prose)) => Ok(prose),
        (None, [], None) => match (
            named.iter().find(|&&place| !fields[place].content.is_number()),
            &full[..],
            solutions.first(),
        ) {
            (Some(&damaged), ..) => Ok(damaged),
            (None, [], Some(&answer)) if options.are_answers => Ok(answer),
            (None, _, Some(&solution)) => match with_role(fields, Role::Mask).first() {
                Some(&mask) => Err(Fault::Masked(quoted(mask), quoted(solution))),
                None => Err(Fault::NoPuzzle(quoted(solution))),
            },
            (None, &[only], None) => Ok(only),
            (None, [], None) => named.first().copied().ok_or(Fault::NoGrid),
            (None, ..) => Err(Fault::SeveralGrids(full.into_iter().take(20).map(quoted).collect())),
        },
    }
}

/// The place of the claimed solution, when the user has named none.
pub(super) fn solution_among(fields: &[Field], puzzle: Option<usize>) -> Option<usize> {
    let others = |role| with_role(fields, role).into_iter().filter(|&place| Some(place) != puzzle);
    let is_full = |place: &usize| fields[*place].content.is_grid() && !fields[*place].content.is_open();
    others(Role::Solution).find(|&place| !is_count(fields[place])).or_else(|| {
        [Role::OtherSolution, Role::Puzzle, Role::Id, Role::Unknown]
            .into_iter()
            .flat_map(others)
            .find(is_full)
    })
}

/// Under a name such as `solutions` or `target`, a number is a count or a label. As an answer, it is a bad one.
pub(super) fn is_count(field: Field) -> bool {
    field.content.is_number()
        && !["solution", "answer", "response", "reply", "completion"].iter().any(|name| field.name.is(name))
}

pub(super) fn id_among(fields: &[Field]) -> Option<usize> {
    let is_grid = |&place: &usize| fields[place].name.is("label") && fields[place].content.is_grid();
    with_role(fields, Role::Id).into_iter().find(|place| !is_grid(place))
}

impl Choice {
    /// Finds the other fields, once the puzzle's is known.
    pub fn around(fields: &[Field], puzzle: usize, solution: Option<usize>) -> Choice {
        Choice {
            puzzle,
            spec: with_role(fields, Role::Spec).first().copied(),
            solution: solution.or_else(|| solution_among(fields, Some(puzzle))),
            id: id_among(fields).filter(|&id| id != puzzle),
        }
    }
}
