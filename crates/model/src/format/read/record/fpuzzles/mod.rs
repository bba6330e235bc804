//! The f-puzzles format: JSON, which links carry compressed by lz-string.

mod drawings;
mod rules;

use serde_json::{Map, Value as Json};

use super::claim;
use super::terms::Terms;
use super::vocabulary::words_of;
use crate::format::read::entry::{Entry, Reading};
use crate::format::read::fault::Fault;
use crate::format::read::grid::spelling::shape_for;
use crate::format::read::options::Options;
use crate::puzzle::rule::{EVEN, Kind, ODD};
use crate::puzzle::{BoxSize, Claim, Grid, Layout, Plan, Puzzle, Regions, Rule, Shape, Symbols, Value};

/// lz-string can unpack n characters to some n²/10, and its decoder has no limit of its own.
const LONGEST_DATA: usize = 16_000;

/// Fields that change nothing about the solutions. Fog only hides clues from the player.
const HARMLESS: [&str; 13] = [
    "fogofwar",
    "foglight",
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "metadata",
    "successMessage",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
const KNOWN_IN_A_CELL: [&str; 13] = [
    "c",
    "cArray",
    "parity",
    "highlightArray",
    "value",
    "given",
    "region",
    "_region",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "highlight",
    "candidates",
];

/// Unpacks lz-string's Base64. What is damaged gives a text that is no JSON.
pub(super) fn unpack(data: &str) -> Result<String, Fault> {
    if data.len() > LONGEST_DATA {
        return Err(Fault::Other(format!(
            "the link's data is over {LONGEST_DATA} characters long; save its JSON instead"
        )));
    }
    let wide = lz_str::decompress_from_base64(&data.replace(' ', "+").replace('-', "/"));
    Ok(String::from_utf16_lossy(&wide.unwrap_or_default()))
}

pub(super) fn read_compressed(line: u64, data: &str, options: &Options) -> Entry {
    match unpack(data).map(|text| serde_json::from_str(&text)) {
        Ok(Ok(Json::Object(object))) if is_one(&object) => read(line, &object, options),
        Ok(_) => Entry::new(line, Err(Fault::Other("the f-puzzles data is damaged or cut short".to_owned()))),
        Err(fault) => Entry::new(line, Err(fault)),
    }
}

pub(super) fn is_one(object: &Map<String, Json>) -> bool {
    object.contains_key("size") && object.get("grid").is_some_and(|grid| grid[0][0].is_object())
}

pub(super) fn is_set(json: &Json) -> bool {
    !matches!(json, Json::Null | Json::Bool(false)) && json.as_array().is_none_or(|items| !items.is_empty())
}

pub(super) fn read(line: u64, object: &Map<String, Json>, options: &Options) -> Entry {
    let mut terms = Terms::default();
    let metadata = object.get("metadata").and_then(Json::as_object).into_iter().flatten();
    for (name, json) in object.iter().filter(|(name, _)| HARMLESS.contains(&name.as_str())).chain(metadata) {
        // SudokuPad's switches are words too, which the rules themselves must bear out.
        let text = match json {
            Json::String(text) if ["title", "ruleset", "rules"].contains(&name.as_str()) => text,
            Json::Bool(true) => name,
            _ => continue,
        };
        if !options.ignores(name) {
            terms.add_text(&without_stock_phrase(text, object), false, || format!("its {name}"), options);
        }
    }
    let notes = object.get("cage").and_then(Json::as_array).into_iter().flatten().filter_map(drawings::note);
    for (name, text) in notes.filter(|(name, _)| ["title", "rules"].contains(name) && !options.ignores(name))
    {
        terms.add_text(text, false, || format!("its {name}"), options);
    }
    let mut entry = terms.applied_to(Entry::new(line, described(object, options)), options);
    if let Some(solution) = object.get("solution").filter(|json| is_set(json)) {
        entry = claim::attached(entry, solution.into(), options);
        // Setters leave cells of a solution out to keep them from being checked.
        entry
            .details
            .claim
            .take_if(|claim| !matches!(claim, Claim::Grid(grid) if !grid.contents().contains(&None)));
    }
    entry
}

/// Setters list "Normal cage rules" among their other rules whether or not they drew a cage. Like any rule about
/// marks it binds only those that are drawn, and every drawing is accounted for.
fn without_stock_phrase(text: &str, object: &Map<String, Json>) -> String {
    let has_rules = object.iter().any(|(key, json)| !HARMLESS.contains(&key.as_str()) && is_set(json));
    let is_stock = |sentence: &&str| {
        has_rules && ["normal cage rules", "standard cage rules"].contains(&&*words_of(sentence))
    };
    text.split_inclusive(['.', '\n']).filter(|sentence| !is_stock(sentence)).collect()
}

/// Some programs write numbers as strings.
pub(super) fn number(json: &Json) -> Option<u64> {
    json.as_u64().or_else(|| json.as_str()?.parse().ok())
}

fn described(object: &Map<String, Json>, options: &Options) -> Reading {
    let malformed =
        || Fault::Other("the f-puzzles grid does not have the cells and values of its size".to_owned());
    let size =
        object["size"].as_u64().filter(|&size| size <= Value::MAX as u64).ok_or_else(malformed)? as usize;
    let of_size = |json| Json::as_array(json).filter(|items| items.len() == size).ok_or_else(malformed);
    let mut cells = Vec::new();
    for row in of_size(&object["grid"])? {
        for cell in of_size(row)? {
            let mut fields = cell.as_object().ok_or_else(malformed)?.iter();
            if let Some((name, _)) = fields.find(|(name, json)| {
                !KNOWN_IN_A_CELL.contains(&name.as_str()) && is_set(json) && !options.ignores(name)
            }) {
                return Err(Fault::UnknownRule((**name).into()));
            }
            cells.push(cell);
        }
    }
    let value = |json: &Json| {
        number(json)
            .and_then(|number| Value::new(number.try_into().ok()?))
            .filter(|value| value.index() < size)
            .ok_or_else(malformed)
    };
    let given = |cell: &&Json| match &cell["given"] {
        flag if *flag == true || *flag == 1 => value(&cell["value"]).map(Some),
        flag if flag.is_null() || *flag == false || *flag == 0 => Ok(None),
        flag => Err(Fault::Other(format!("`given` is {flag}, which is neither true nor false"))),
    };
    let givens: Grid = cells.iter().map(given).collect::<Result<_, _>>()?;

    let shape = match regions(&cells, size)? {
        Regions::Boxes(shown) => shape_for(size, Some(shown), options)?,
        regions => Shape::new(Plan { size, layout: Layout::Square, regions })?,
    };
    let mut puzzle = Puzzle::new(shape.clone(), givens.clone())?;
    let mut rules = rules::read(object, &shape, options)?;
    for (cell, json) in shape.cells().zip(cells) {
        // The editor keeps a cell's marks when a given replaces them.
        if let Some(marks) = json["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty())
            && givens[cell].is_none()
        {
            puzzle.restrict(cell, marks.iter().map(value).collect::<Result<Vec<_>, _>>()?);
        }
        if is_set(&json["parity"]) && !options.ignores("parity") {
            let is_named = |kind: &&Kind| {
                json["parity"].as_str().is_some_and(|word| word.eq_ignore_ascii_case(kind.name))
            };
            let kind = [&ODD, &EVEN].into_iter().find(is_named).ok_or(Fault::UnknownRule("parity".into()))?;
            rules.push(Rule::new(kind, vec![cell], Vec::new(), &shape).map_err(Fault::Other)?);
        }
    }
    let puzzle = puzzle.with_rules(rules);
    drawings::account(object, &puzzle, options)?;
    Ok((puzzle, Symbols::STANDARD))
}

/// A cell that names no region is in its usual box, and one whose region is null is in none.
fn regions(cells: &[&Json], size: usize) -> Result<Regions, Fault> {
    // A size without boxes starts out with its rows as regions.
    let usual = |place: usize| {
        BoxSize::default_for(size).map_or(place / size, |boxes| boxes.number_at((place / size, place % size)))
    };
    let region =
        |(place, cell): (usize, &&Json)| cell.get("region").map_or(Some(usual(place) as u64), number);
    let labels: Vec<u64> =
        cells.iter().enumerate().filter_map(region).map(|label| label.saturating_add(1)).collect();
    match labels.len() {
        0 => Ok(Regions::None),
        found if found < cells.len() => Err(Fault::UnknownRule("cells outside all regions".into())),
        _ => Ok(Regions::labelled(size, &labels)?),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::format::read::testing::{self, *};

    fn link(change: impl FnOnce(&mut Json)) -> String {
        let cell =
            |cell: char| cell.to_digit(10).map_or(json!({}), |value| json!({"value": value, "given": true}));
        let grid: Vec<Vec<Json>> = rows(GRID).iter().map(|row| row.chars().map(cell).collect()).collect();
        let mut puzzle = json!({"size": 9, "title": "t", "antiknight": false, "arrow": [], "grid": grid});
        change(&mut puzzle);
        format!("https://www.f-puzzles.com/?load={}", lz_str::compress_to_base64(&puzzle.to_string()))
    }

    #[test]
    fn only_the_setters_values_and_marks_are_the_puzzle() {
        let link = link(|puzzle| {
            puzzle["grid"][0][1] = json!({"value": 7, "centerPencilMarks": [4, 7]});
            puzzle["grid"][0][2] = json!({"givenPencilMarks": [4, 5]});
        });
        let mut expected = GRID.parse::<Puzzle>().unwrap();
        expected.restrict(crate::puzzle::Cell::at(2), [4, 5].into_iter().filter_map(Value::new));
        for link in [
            link.clone(),
            link.replace("www.f-puzzles.com/?load=", "example.org/fpuzzles").replace('+', "%2B"),
        ] {
            assert_eq!(records(link, &Options::default())[0].puzzle, Ok(expected.clone()));
        }
    }

    fn with(fields: Json) -> String {
        link(|puzzle| puzzle.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone()))
    }

    #[test]
    fn a_link_brings_its_rules() {
        let line = json!([{"lines": [["R5C1", "R5C2"]]}]);
        let link = with(json!({
            "diagonal+": true, "antiking": true, "nonconsecutive": true, "negative": ["ratio"],
            "killercage": [{"cells": ["R1C1", "R1C2"], "value": "9"}, {"cells": ["R2C1", "R2C2"]}],
            "thermometer": [{"lines": [["R3C1", "R3C2"], ["R3C1", "R4C1"]]}],
            "arrow": [{"cells": ["R9C1"], "lines": [["R9C1", "R9C2", "R9C3"]]}],
            "difference": [{"cells": ["R6C1", "R6C2"]}], "ratio": [{"cells": ["R7C1", "R7C2"], "value": "2"}],
            "xv": [{"cells": ["R8C1", "R8C2"], "value": "X"}], "odd": [{"cell": "R9C9"}],
            "whispers": line, "line": line,
        }));
        let puzzle = records(link, &Options::default()).remove(0).puzzle.unwrap();
        let rules: Vec<String> =
            puzzle.all_rules().iter().map(|rule| rule.describe(puzzle.shape())).collect();
        let expected = "the rising diagonal; the arrow at r9c1, r9c2 and r9c3; the anti-king rule; \
            the rule that all Kropki dots are shown; \
            the cage of 9 at r1c1 and r1c2; the group of different values at r2c1 and r2c2; \
            the thermometer at r3c1 and r3c2; the thermometer at r3c1 and r4c1; \
            the white dot at r6c1 and r6c2; the black dot at r7c1 and r7c2; the sum of 10 at r8c1 and r8c2; \
            the odd mark at r9c9; the whisper of 5 at r5c1 and r5c2";
        assert_eq!(rules.join("; "), expected);
        assert_eq!(puzzle.allowed(crate::puzzle::Cell::at(80)).to_string(), "13579");
    }

    #[test]
    fn what_other_programs_add_is_harmless_and_a_solution_is_a_claim() {
        let link = link(|puzzle| {
            puzzle["grid"][0][0] =
                json!({"value": "1", "given": 1, "givenPencilMarks": [2], "region": "0", "_region": 0});
            puzzle["metadata"] = json!({"author": "Knight", "rules": "Normal sudoku rules apply."});
            puzzle["solution"] = SOLUTION.chars().map(|cell| json!(cell.to_digit(10))).collect();
        });
        for text in [&link, link.split_once("load=").unwrap().1] {
            assert_eq!(records(text, &Options::default())[0].puzzle, Ok(puzzle(GRID)));
            assert_eq!(read_with(text, &Options::default()), [format!("{GRID} {SOLUTION}")]);
        }
        assert_unreadable(with(json!({"metadata": {"antiknight": true}})), "--variant anti-knight");
        assert_unreadable(with(json!({"ruleset": "Both diagonals hold 1 to 9."})), "--variant diagonal");
    }

    #[test]
    fn clues_look_inwards_and_dots_settle_the_negative_rules() {
        let rules = |fields| rules_of(with(fields)).join("; ");
        let clues = json!({
            "xsum": [{"cell": "R10C2", "value": "7"}, {"cell": "R0C2"}],
            "littlekillersum": [{"cell": "R3C10", "direction": "UL", "value": 9}],
            "maximum": [{"cell": "R5C5"}, {"cell": "R7C7"}, {"cell": "R5C6"}],
        });
        let expected = "the X-sum of 7 from r9c2 to r1c2; the little killer of 9 from r2c9 to r1c8; \
            the maximum at r5c5 and r5c6; the maximum at r7c7";
        assert_eq!(rules(clues), expected);
        let dot = |value: &str| json!([{"cells": ["R1C1", "R1C2"], "value": value}]);
        assert!(
            rules(json!({"nonconsecutive": true, "ratio": dot("")}))
                .starts_with("the rule that all white dots")
        );
        assert!(
            rules(json!({"nonconsecutive": true, "negative": ["ratio"], "ratio": dot("3")}))
                .contains("all black dots")
        );
    }

    #[test]
    fn written_rules_and_colours_must_be_borne_out_by_the_data() {
        let beside_a_dot =
            |ruleset: &str| with(json!({"difference": [{"cells": ["R1C1", "R1C2"]}], "ruleset": ruleset}));
        for (ruleset, word) in [
            ("Purple lines are renbans.", "'renbans'"),
            ("Digits in a cage add up to its clue.", "'cage'"),
            ("Normal killer rules.", "'killer'"),
            ("Clues outside are sandwich sums.", "'sandwich'"),
            ("White dots join consecutive digits. All possible dots are given.", "'negative'"),
        ] {
            assert_unreadable(beside_a_dot(ruleset), word);
        }
        for harmless in
            ["Not all dots are given. There is no negative constraint.", "Kropki dots. Normal cage rules."]
        {
            assert_eq!(rules_of(beside_a_dot(harmless)).len(), 1);
        }
        assert_unreadable(with(json!({"ruleset": "Normal cage rules."})), "'cage'");
        let coloured = |ruleset: Json| {
            link(|puzzle| (puzzle["grid"][0][1]["c"], puzzle["ruleset"]) = ("#FFA0A0".into(), ruleset))
        };
        assert_eq!(testing::read(coloured("Normal sudoku rules apply.".into())), [GRID]);
        for ruleset in
            ["Red cells are prime.", "Normal rules. Marked cells sum to 9.", "Rote Zellen sind prim."]
        {
            assert_unreadable(coloured(ruleset.into()), "colours cells");
        }
        assert_unreadable(coloured(Json::Null), "colours cells");
    }

    #[test]
    fn a_rule_that_is_not_understood_is_refused_by_name() {
        let pair = ["R1C1", "R1C2"];
        let cases = [
            (json!({"quantum": [{"cell": "R1C1"}]}), "'quantum'"),
            (json!({"sandwichsum": [{"cell": "R0C0", "value": "7"}]}), "must be a row or a column"),
            (json!({"sandwichsum": [{"cell": "R2C2", "value": "7"}]}), "does not look into the grid"),
            (json!({"cage": [{"cells": pair}]}), "'cage' has a drawing"),
            (json!({"cage": [{"cells": pair, "value": "DR7"}]}), "'cage' has a drawing"),
            (json!({"line": [{"lines": [pair]}]}), "'line' has a drawing"),
            (json!({"line": [{"lines": [pair], "fromConstraint": "Renban"}]}), "'line' has a drawing"),
            (json!({"negative": ["sum"]}), "'negative sum'"),
            (json!({"ratio": [{"cells": pair, "value": "x"}]}), "'ratio x'"),
            (json!({"arrow": [{"cells": pair, "lines": [["R1C3", "R1C4"]]}]}), "start in its circle"),
            (json!({"killercage": [{"cells": pair, "value": "<9"}]}), "'killercage <9'"),
            (json!({"killercage": [{"cells": ["R1C10"]}]}), "killercage: \"R1C10\" is not a cell"),
        ];
        for (fields, cause) in cases {
            assert_unreadable(with(fields), cause);
        }
        assert_unreadable(
            link(|puzzle| puzzle["grid"][0][2]["region"] = json!(1)),
            "region \"1\" has 8 cells",
        );
        assert_unreadable(&link(|_| ())[..120], "cut short");
    }
}
