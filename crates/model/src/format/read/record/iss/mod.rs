//! The text of the Interactive Sudoku Solver (ISS): a run of items such as `.Cage~10~R1C1~R1C2`.

mod items;
pub(in crate::format::read) mod lines;
mod rules;

use std::collections::HashMap;

use itertools::Itertools;

use self::items::{Item, parse};
use crate::format::read::entry::Reading;
use crate::format::read::fault::Fault;
use crate::format::read::grid::spelling::shape_for;
use crate::format::read::options::Options;
use crate::puzzle::rule::{ALL_DIFFERENT, RuleList};
use crate::puzzle::{
    BoxSize, Cell, Grid, Layout, Plan, Puzzle, Regions, Rule, Shape, Symbols, Value, Values,
};

/// Whether a line starts as such a text does.
pub(in crate::format::read) fn is_one(line: &str) -> bool {
    let line = line.trim_start();
    let rest = line.trim_start_matches('.');
    let (name, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len()));
    // A row of a grid in letters may start with a dot too.
    let is_word = name.starts_with(char::is_uppercase) && name.matches(char::is_lowercase).count() >= 4;
    rest.len() < line.len()
        && match after.strip_prefix('~') {
            Some(argument) => argument.contains(char::is_alphanumeric),
            None => {
                (is_word || ["Or", "And", "End"].contains(&name))
                    && (after.is_empty() || after.trim_start().starts_with('.'))
                    && !after.split('.').any(|item| item.contains(char::is_numeric) && !item.contains('~'))
            }
        }
}

/// Reads a text that is one puzzle. If it has several lines that may each be a puzzle, it is `in_doubt`.
pub(in crate::format::read) fn read(text: &str, in_doubt: bool, options: &Options) -> Reading {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let lines: Vec<String> = lines.map(|line| line.split_whitespace().collect()).collect();
    let (text, ends) = (
        lines.concat(),
        lines.iter().scan(0, |end, line| Some(*end + line.len()).inspect(|now| *end = *now)),
    );
    let ends = ends.collect_vec();
    let (layout, items): (Vec<Item>, Vec<Item>) =
        parse(&text)?.into_iter().partition(|item| ["Shape", "NoBoxes", "Jigsaw"].contains(&item.name));
    let (shape, extra_regions) = shape(&layout, options)?;

    let (mut givens, mut limits, mut line_of) = (Grid::empty(&shape), Vec::new(), HashMap::new());
    for item in items.iter().filter(|item| item.name.is_empty()) {
        let line = ends.partition_point(|&end| end <= item.start);
        for (cell, values) in rules::candidates(item, &shape).map_err(|cause| item.fault(cause))? {
            let is_given_again = values.single().is_some() && *line_of.entry(cell).or_insert(line) != line;
            if is_given_again && in_doubt {
                return Err(Fault::IssLines);
            } else if values.single().is_some() && givens[cell].is_none() {
                givens[cell] = values.single();
            } else {
                limits.push((cell, values));
            }
        }
    }
    let mut list = RuleList::default();
    for cells in extra_regions {
        Rule::new(&ALL_DIFFERENT, cells, Vec::new(), &shape)
            .and_then(|rule| list.push(rule))
            .map_err(Fault::Other)?;
    }
    let has_its_boxes = shape.plan().box_size().is_some();
    rules::Reader { shape: &shape, has_its_boxes }
        .add_all(items.iter().filter(|item| !item.name.is_empty()), &mut list)?;
    if let Some(negative) = list
        .rules
        .iter()
        .filter(|own| own.kind().is_global())
        .unique_by(|own| own.kind().name)
        .find(|own| list.rules.iter().any(|other| encloses_a_mark(other, own)))
    {
        return Err(Fault::Other(format!("the {} is ambiguous with a mark inside .Or", negative.noun())));
    }
    let mut puzzle = Puzzle::new(shape, givens)?;
    if !list.rules.is_empty() {
        puzzle = puzzle.with_rules(list.rules);
    }
    let is_news = |&(cell, values): &(Cell, Values)| puzzle.givens()[cell].map(Values::only) != Some(values);
    for (cell, values) in limits.into_iter().filter(is_news).collect_vec() {
        puzzle.restrict(cell, values.iter());
    }
    Ok((puzzle, Symbols::STANDARD))
}

/// Whether `rule` encloses a mark that would spare its cells from the `negative` rule.
fn encloses_a_mark(rule: &Rule, negative: &Rule) -> bool {
    rule.enclosed()
        .iter()
        .any(|inner| negative.kind().heeds(inner.kind()) || encloses_a_mark(inner, negative))
}

/// Gives the shape, and the regions of a jigsaw that it cannot hold: those on top of boxes, or of a partial layout.
fn shape(items: &[Item], options: &Options) -> Result<(Shape, Vec<Vec<Cell>>), Fault> {
    let named = |name: &'static str| items.iter().filter(move |item| item.name == name);
    let sizes: Vec<usize> = named("Shape").map(size).try_collect()?;
    let size = sizes.first().copied().unwrap_or(9);
    if !sizes.iter().all_equal() {
        return Err(Fault::Other("it has two different items .Shape".to_owned()));
    } else if let Some(item) = named("NoBoxes").find(|item| !item.arguments.is_empty()) {
        return Err(item.fault("it takes no arguments"));
    }
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    for item in named("Jigsaw") {
        pieces.extend(jigsaw(item, size).map_err(|cause| item.fault(cause))?);
    }
    if let Some(boxes) = BoxSize::default_for(size).filter(|_| named("NoBoxes").next().is_none()) {
        return Ok((shape_for(size, Some(boxes), options)?, pieces));
    }
    let label = |place: usize| pieces.iter().position(|piece| piece.contains(&Cell::at(place)));
    let labels: Option<Vec<usize>> = (0..size * size).map(label).collect();
    let regions = match labels.filter(|_| pieces.len() == size) {
        Some(labels) => Regions::labelled(size, &labels).inspect(|_| pieces.clear())?,
        None => Regions::None,
    };
    Ok((Shape::new(Plan { size, layout: Layout::Square, regions })?, pieces))
}

fn size(item: &Item) -> Result<usize, Fault> {
    let sides = item.arguments.first().and_then(|sides| sides.split_once('x'));
    let sides =
        sides.and_then(|(rows, columns)| Some((rows.parse::<usize>().ok()?, columns.parse::<usize>().ok()?)));
    let (size, columns) = sides.ok_or_else(|| item.fault("it takes a size such as 9x9"))?;
    let is_usual =
        |values: &str| values.is_empty() || values == size.to_string() || values == format!("1-{size}");
    match item.arguments[1..] {
        _ if size != columns => Err(Fault::UnknownRule("a grid that is not square".into())),
        _ if !(1..=Value::MAX).contains(&size) => {
            Err(item.fault(format!("the size must be from 1 to {}", Value::MAX)))
        }
        [] => Ok(size),
        [values] if is_usual(values) => Ok(size),
        [values, ..] if !is_usual(values) => Err(Fault::UnknownRule((*format!("values {values}")).into())),
        _ => Err(Fault::UnknownRule((*format!("grid {}", item.arguments[2..].join("~"))).into())),
    }
}

/// Lists the regions. One symbol may have another number of cells, which are then in no region.
fn jigsaw(item: &Item, size: usize) -> Result<Vec<Vec<Cell>>, String> {
    let layout = match item.arguments[..] {
        [layout] if layout.chars().count() == size * size => layout,
        _ => return Err(format!("it takes a symbol for each of the {} cells", size * size)),
    };
    let cells = |symbol: char| layout.chars().positions(|own| own == symbol).map(Cell::at).collect_vec();
    let (whole, others): (Vec<_>, Vec<_>) =
        layout.chars().unique().map(cells).partition(|piece| piece.len() == size);
    if others.len() > 1 {
        Err(format!("{} of its regions do not have {size} cells", others.len()))
    } else {
        Ok(whole)
    }
}

#[cfg(test)]
mod tests;
