//! The rules of a puzzle for a player who has nothing but its drawing, perhaps in black and white.
//!
//! Invariant: the drawing and these words together give the whole puzzle. What a sign leaves in doubt is spelled out.

mod legibility;

use itertools::Itertools;

use self::legibility::{Company, Legibility};
use super::key::{meaning, sign_in_words};
use crate::puzzle::rule::sign::{Ends, Figure, Mark, Sign};
use crate::puzzle::rule::{Argument, CANDIDATES, Form, Scope};
use crate::puzzle::{Cell, Layout, Puzzle, Regions, Rule, Shape, Value};
use crate::words::listed;

pub struct Instructions {
    /// They may hold a user's text, such as the name of a rule.
    pub paragraphs: Vec<String>,
    /// Whether they name cells, so that the drawing should number its rows and columns.
    pub names_cells: bool,
}

impl Instructions {
    pub fn of(puzzle: &Puzzle) -> Instructions {
        let (shape, company) = (puzzle.shape(), Company::of(puzzle));
        let judged = company.rules.iter().map(|&rule| (rule, company.legibility(rule))).collect_vec();
        let (mut paragraphs, mut spelled_out) = (vec![houses(puzzle)], unseen_in_the_grid(puzzle));
        if !puzzle.marked_cells().is_empty() {
            paragraphs.push(CANDIDATES.meaning.to_owned());
        }
        let (mut keyed, mut doubtful) = (Vec::new(), Vec::new());
        for &(rule, legibility) in &judged {
            match sign_in_words(rule) {
                Some(sign) => {
                    keyed.push(((sign, meaning(rule)), rule, legibility));
                    if legibility == Legibility::Doubtful {
                        doubtful.push(in_full(rule, shape));
                    }
                }
                None if rule.kind().is_global() => paragraphs.push(meaning(rule)),
                None => spelled_out.push(sentence(&with_meaning(rule, shape))),
            }
        }
        let is_by_colour = |legibility: Legibility| legibility == Legibility::ByColour;
        for key @ (sign, meaning) in keyed.iter().map(|(key, ..)| key).unique() {
            let own = keyed.iter().filter(|(other, ..)| other == key).collect_vec();
            paragraphs.push(if own.iter().any(|&&(.., legibility)| is_by_colour(legibility)) {
                let places = listed(own.iter().map(|(_, rule, _)| whereabouts(rule, shape)));
                format!("{sign} {places}: {meaning}")
            } else {
                format!("{sign}: {meaning}")
            });
        }
        if !doubtful.is_empty() {
            spelled_out.push(format!("Where the drawing may leave doubt: {}.", doubtful.join("; ")));
        }
        let names_cells = !spelled_out.is_empty() || judged.iter().any(|&(_, own)| is_by_colour(own));
        paragraphs.extend(spelled_out);
        if names_cells {
            paragraphs.push(match shape.plan().layout {
                Layout::Cube => "Cells are named by layer, row and column: l1r2c3.".to_owned(),
                _ => "Cells are named by row and column, from the top left: r2c3.".to_owned(),
            });
        }
        Instructions { paragraphs, names_cells }
    }
}

/// States the rules that every puzzle of this plan has.
fn houses(puzzle: &Puzzle) -> String {
    let (plan, size) = (puzzle.shape().plan(), puzzle.shape().size());
    let houses = match plan.regions {
        Regions::None => "row and column",
        Regions::Boxes(_) => "row, column and box",
        Regions::Jigsaw(_) => "row, column and region",
    };
    let last = char::from(Value::symbol(Value::new(size as u8)));
    let digits = match size {
        1 => "1".to_owned(),
        2..=9 => format!("1 to {last}"),
        10 => "1 to 9 and A".to_owned(),
        _ => format!("1 to 9 and A to {last}"),
    };
    let rule = format!("{houses} holds {digits} once");
    let (mut text, part) = match &plan.layout {
        Layout::Square => (format!("Each {rule}."), None),
        Layout::Overlapping(corners) => {
            let starts = listed(corners.iter().map(|(row, column)| format!("r{}c{}", row + 1, column + 1)));
            let grids = if plan.is_samurai() {
                format!("each of the five {size}x{size} grids")
            } else {
                format!("each of the {size}x{size} grids that start at {starts} (by row and column)")
            };
            (format!("In {grids}, each {rule}."), Some("grid"))
        }
        Layout::Cube => {
            let slices = "The same row of all layers makes another such grid, and so does the same column.";
            (format!("The layers lie on top of each other. In each, every {rule}. {slices}"), Some("layer"))
        }
    };
    if let Some(part) = part {
        let is_global = |rule: &Rule| rule.kind().is_global();
        if puzzle.shape().rules().iter().any(is_global) {
            text += &format!(" Diagonals, windows and places in boxes are those of each {part}.");
        }
        if plan.layout == Layout::Cube && puzzle.rules().iter().any(is_global) {
            text += " Steps between cells stay within a layer.";
        }
    }
    if size > 9 && !puzzle.rules().is_empty() {
        text += " A counts as 10, B as 11, and so on.";
    }
    text
}

/// Spells out the regions and the candidates that the drawing cannot show.
fn unseen_in_the_grid(puzzle: &Puzzle) -> Vec<String> {
    let (shape, mut sentences) = (puzzle.shape(), Vec::new());
    if let Regions::Jigsaw(labels) = &shape.plan().regions {
        for label in labels.iter().unique() {
            let cells = shape.cells().filter(|cell| labels[cell.index()] == *label).collect_vec();
            if shape.areas(&cells).len() > 1 {
                sentences.push(format!("One region is {}.", names(&cells, shape)));
            }
        }
    }
    for cell in puzzle.marked_cells() {
        if puzzle.candidates(cell).is_empty() {
            let what = puzzle.givens()[cell].map_or("any digit".to_owned(), |given| given.to_string());
            sentences.push(format!("The cell {} does not allow {what}.", shape.cell_name(cell)));
        }
    }
    sentences
}

fn names(cells: &[Cell], shape: &Shape) -> String {
    listed(cells.iter().map(|&cell| shape.cell_name(cell)))
}

fn sentence(phrase: &str) -> String {
    let mut characters = phrase.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Says just enough to find the rule's sign.
fn whereabouts(rule: &Rule, shape: &Shape) -> String {
    let (cells, name) = (rule.cells(), |cell: Cell| shape.cell_name(cell));
    match rule.kind().sign {
        Sign::Line(..) => format!("from {} to {}", name(cells[0]), name(cells[cells.len() - 1])),
        Sign::Figure(_) => format!("at {}", names(cells, shape)),
        _ => format!("at {}", name(cells.iter().copied().fold(cells[0], Cell::min))),
    }
}

/// Names a rule with all its cells, the part that each plays, and all its arguments.
fn in_full(rule: &Rule, shape: &Shape) -> String {
    let (kind, cells) = (rule.kind(), rule.cells());
    let mut phrase = match kind.sign {
        Sign::Groups(_, groups) => {
            let group =
                |group: &[Cell]| format!("({})", group.iter().map(|&cell| shape.cell_name(cell)).join(", "));
            format!("the {} at {}", rule.noun(), listed(groups(rule).into_iter().map(group)))
        }
        _ => rule.describe(shape),
    };
    phrase += &match kind.sign {
        Sign::Line(_, Ends::Bulb) => ", from its bulb".to_owned(),
        Sign::Line(_, Ends::Arrow) if rule.number() > 0 => {
            format!(", whose pill is {}", names(&cells[..rule.number() as usize], shape))
        }
        Sign::Line(_, Ends::Arrow | Ends::Ring) => ", from its circle".to_owned(),
        Sign::Line(_, Ends::Circles) => ", from circle to circle".to_owned(),
        Sign::Line(_, Ends::Diamonds) => ", from diamond to diamond".to_owned(),
        Sign::Mark(Mark::Chevron) => ", the larger first".to_owned(),
        Sign::Figure(Figure::Segments) => {
            format!(
                ", with '{}' lit (a to f go clockwise from the top, and g is the middle)",
                rule.text("segments")
            )
        }
        _ => String::new(),
    };
    for (parameter, argument) in kind.parameters.iter().zip(rule.arguments()) {
        match (kind.sign, parameter.form, argument) {
            (Sign::Trace, _, Argument::Numbers(numbers)) if !numbers.is_empty() => {
                phrase += &format!(", with {} ({})", parameter.name, numbers.iter().join(", "));
            }
            (_, _, Argument::Rows(rows)) if rows.is_empty() => {
                phrase += &format!(", with no {}", parameter.name)
            }
            (_, _, Argument::Rows(rows)) => {
                let rows = rows.iter().map(|row| format!("({})", row.iter().join(",")));
                phrase += &format!(", with {} {}", parameter.name, rows.format(" "));
            }
            // The noun has only the start of a long text, and the meaning may not have it at all.
            (_, Form::Text, Argument::Text(text))
                if *text != rule.first_argument() && !kind.meaning.contains('#') =>
            {
                phrase += &format!(", with the whole {} {text}", parameter.name);
            }
            _ => {}
        }
    }
    phrase
}

/// Spells out a rule that has no sign, together with what it means.
fn with_meaning(rule: &Rule, shape: &Shape) -> String {
    if rule.kind().scope == Scope::Enclosing {
        let parts = rule.enclosed().iter().map(|part| format!("[{}]", sentence(&with_meaning(part, shape))));
        format!("{} {}", meaning(rule), parts.format(" "))
    } else if rule.is(&CANDIDATES) {
        let values = rule.numbers("values").iter().join(", ");
        format!("the digit at {} is one of ({values}).", names(rule.cells(), shape))
    } else {
        format!("{}: {}", in_full(rule, shape), meaning(rule))
    }
}

#[cfg(test)]
mod tests;
