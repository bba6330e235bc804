//! Singles: a cell with one candidate, and a value with one place in a house.

use unica_model::puzzle::Values;

use super::{Candidates, Pattern, Step};

pub(super) fn naked<'a>(candidates: &Candidates<'a>) -> Option<Step<'a>> {
    all_naked(candidates).next()
}

pub(super) fn hidden<'a>(candidates: &Candidates<'a>) -> Option<Step<'a>> {
    all_hidden(candidates).next()
}

pub(super) fn all_naked<'a>(candidates: &Candidates<'a>) -> impl Iterator<Item = Step<'a>> {
    let open = candidates.shape().cells().filter(|&cell| candidates.is_open(cell));
    let placements = open.filter_map(|cell| Some(cell.holding(candidates.of(cell).single()?)));
    placements.map(|placement| Step { pattern: Pattern::NakedSingle(placement), eliminations: Vec::new() })
}

pub(super) fn all_hidden<'a>(candidates: &Candidates<'a>) -> impl Iterator<Item = Step<'a>> {
    candidates.shape().houses().iter().flat_map(move |house| {
        let (mut once, mut twice) = (Values::NONE, Values::NONE);
        for cell in candidates.open_cells(house) {
            twice |= once & candidates.of(cell);
            once |= candidates.of(cell);
        }
        (once - twice).iter().filter_map(move |value| {
            let cell = candidates.open_cells(house).find(|&cell| candidates.of(cell).contains(value))?;
            Some(Step {
                pattern: Pattern::HiddenSingle(cell.holding(value), house),
                eliminations: Vec::new(),
            })
        })
    })
}
