//! Lines through cells: thermometers, arrows and whispers.

use super::{Kind, Parameter, TWO_OR_MORE, links, relate};
use crate::puzzle::Constraint;

pub const THERMO: Kind = Kind {
    name: "thermo",
    noun: "thermometer",
    parameter: None,
    cell_counts: TWO_OR_MORE,
    constraints: |rule, shape| {
        // Neighbours would do, but then two givens with a gap between them would not clash.
        let rest_from = |place: usize| rule.cells[place + 1..].iter().take(shape.size());
        let pairs = rule
            .cells
            .iter()
            .enumerate()
            .flat_map(|(place, &low)| rest_from(place).map(move |&high| [low, high]));
        relate(shape, pairs, |low, high| low < high)
    },
};

pub const ARROW: Kind = Kind {
    name: "arrow",
    noun: "arrow",
    parameter: None,
    cell_counts: TWO_OR_MORE,
    constraints: |rule, _| Ok(vec![Constraint::Addition { cells: rule.cells.clone() }]),
};

pub(crate) const WHISPER: Kind = Kind {
    name: "whisper",
    noun: "whisper of #",
    parameter: Some(Parameter::Min),
    cell_counts: TWO_OR_MORE,
    constraints: |rule, shape| relate(shape, links(&rule.cells), |a, b| a.abs_diff(b) >= rule.number),
};
