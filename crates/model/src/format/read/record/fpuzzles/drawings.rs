//! The free drawings and the colours of f-puzzles.
//!
//! They often stand for rules that only the text explains. So each must be the picture of a rule that the data has,
//! or be known to say nothing.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use super::is_set;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::format::read::record::vocabulary::{singular, words_of};
use crate::puzzle::rule::sign::{Ends, Figure, Sign};
use crate::puzzle::rule::{KINDS, Rule};
use crate::puzzle::{Cell, Puzzle};

pub(super) const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// SudokuPad keeps notes in cages whose value starts with one of these and a colon.
const NOTES: [&str; 7] = ["title", "author", "rules", "solution", "msgcorrect", "msgincorrect", "msgvalid"];
/// The words of the usual statements of rules. None of them can single out a cell by its look.
const PLAIN_WORDS: &str = "a adjacent all along and anti antiking antiknight apart apply applies are arrow at be box \
    boxes bulb by cage can cannot cell chess circle classic clue column consecutive contain corner diagonal digit \
    each end every exactly from identical in increase is its killer king knight left main may move must no normal not \
    number of on once one or orthogonally regular repeat row rule s same separated so standard strictly sudoku sum \
    that the thermo thermometer to top total value within written x";

type Cells = BTreeSet<Cell>;

/// Gives the name and the text of a cage that is a note.
pub(super) fn note(cage: &Json) -> Option<(&str, &str)> {
    let (name, text) = cage["value"].as_str()?.split_once(':')?;
    NOTES.contains(&name.trim()).then(|| (name.trim(), text.trim()))
}

pub(super) fn account(object: &Map<String, Json>, puzzle: &Puzzle, options: &Options) -> Result<(), Fault> {
    let rules = puzzle.shape().rules().iter().chain(puzzle.rules()).collect_vec();
    for key in KEYS.into_iter().filter(|key| !options.ignores(key)) {
        let Some(json) = object.get(key).filter(|json| is_set(json)) else { continue };
        let is_harmless = |drawing: &Json| is_harmless(key, drawing, object, puzzle, &rules);
        if !json.as_array().is_some_and(|drawings| drawings.iter().all(is_harmless)) {
            let cause = "has a drawing that is no picture of a rule, and may stand for one".to_owned();
            return Err(Fault::Unaccounted { name: key.into(), cause });
        }
    }
    let cells = object["grid"].as_array().into_iter().flatten().filter_map(Json::as_array).flatten();
    let (in_groups, is_explained): (Cells, bool) = (
        rules.iter().flat_map(|rule| tinted(rule)).collect(),
        object.get("ruleset").and_then(Json::as_str).is_some_and(leaves_colours_out),
    );
    for (json, cell) in cells.zip(puzzle.shape().cells()) {
        let is_coloured = |key: &&str| is_set(&json[key]) && !options.ignores(key) && !options.ignores("c");
        if let Some(key) = ["c", "cArray"].into_iter().find(is_coloured)
            && !is_explained
            && !in_groups.contains(&cell)
        {
            return Err(Fault::Unaccounted {
                name: key.into(),
                cause: "colours cells, which may be a rule".to_owned(),
            });
        }
    }
    Ok(())
}

/// Whether the rules are written out in words that cannot be about a colour. Any other word might be, in any language.
fn leaves_colours_out(ruleset: &str) -> bool {
    let is_plain = |word: &str| {
        word.chars().all(char::is_numeric)
            || PLAIN_WORDS.split_whitespace().any(|known| known == word || known == singular(word))
    };
    ruleset.contains(char::is_alphabetic) && words_of(ruleset).split(' ').all(is_plain)
}

/// The cells that a setter would colour to show this rule.
fn tinted(rule: &Rule) -> Vec<Cell> {
    match rule.kind().sign {
        Sign::Groups(..) | Sign::Shading | Sign::Figure(_) => rule.cells().to_vec(),
        _ => Vec::new(),
    }
}

fn is_harmless(
    key: &str,
    drawing: &Json,
    object: &Map<String, Json>,
    puzzle: &Puzzle,
    rules: &[&Rule],
) -> bool {
    if let Some(source) = drawing["fromConstraint"].as_str() {
        let mut spellings = KINDS.iter().flat_map(|kind| kind.fpuzzles);
        return spellings.any(|own| {
            own.add_on.is_some_and(|name| source.contains(name)) && object.get(own.key).is_some_and(is_set)
        });
    }
    let named = |names: &Json| -> Option<Cells> {
        names.as_array()?.iter().map(|name| puzzle.shape().cell_named(name.as_str()?)).collect()
    };
    let has = |cells: &Cells, own: &[Cell]| own.iter().copied().collect::<Cells>() == *cells;
    let (value, cells) =
        (drawing["value"].as_str().unwrap_or_default(), named(&drawing["cells"]).unwrap_or_default());
    let is_blank = !is_set(&drawing["value"]) || drawing["value"] == "";
    match key {
        "cage" if note(drawing).is_some() || ["FOW", "FOGLIGHT"].contains(&&*value.to_uppercase()) => true,
        "line" => drawing["lines"].as_array().is_some_and(|lines| {
            let is_line = |rule: &&&Rule| matches!(rule.kind().sign, Sign::Line(..));
            let traces = |cells: Cells| rules.iter().filter(is_line).any(|rule| has(&cells, rule.cells()));
            lines.iter().all(|line| named(line).is_some_and(traces))
        }),
        "cage" if is_blank => rules.iter().any(|rule| match rule.kind().sign {
            Sign::Groups(_, groups) => groups(rule).into_iter().any(|group| has(&cells, group)),
            Sign::Shading => has(&cells, rule.cells()),
            _ => false,
        }),
        // The editor has no inequality signs, so setters draw one over a short thermometer.
        "text" if ["<", ">", "^", "v"].contains(&value) => rules
            .iter()
            .any(|rule| matches!(rule.kind().sign, Sign::Line(_, Ends::Bulb)) && has(&cells, rule.cells())),
        "circle" | "rectangle" if is_blank => rules.iter().any(|rule| {
            let is_on = |end: Option<&Cell>| end.is_some_and(|&end| has(&cells, &[end]));
            match rule.kind().sign {
                Sign::Line(_, Ends::Circles | Ends::Diamonds) => {
                    is_on(rule.cells().first()) || is_on(rule.cells().last())
                }
                Sign::Line(_, Ends::Bulb) => is_on(rule.cells().first()),
                Sign::Figure(Figure::Disc | Figure::Square) => rule.cells().iter().map(Some).any(is_on),
                _ => false,
            }
        }),
        _ => false,
    }
}
