//! The f-puzzles format: JSON, which links carry compressed by lz-string.

use serde_json::{Map, Value as Json};

use super::fault::Fault;
use super::options::Options;
use super::sink::Reading;
use super::spelling::boxes_for;
use crate::puzzle::{BoxSize, Grid, Puzzle, Shape, Symbols, Value};

/// lz-string can unpack n characters to some n²/10, and its decoder has no limit of its own.
const LONGEST_DATA: usize = 16_000;

/// Fields that change nothing about the solutions. Drawings are not among them, since they often
/// stand for rules that only the text explains.
const HARMLESS: [&str; 9] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
];
const HARMLESS_IN_A_CELL: [&str; 8] = [
    "value",
    "given",
    "region",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "highlight",
    "candidates",
];

pub(super) fn read_compressed(data: &str, options: &Options) -> Reading {
    if data.len() > LONGEST_DATA {
        return Err(Fault::Other(format!(
            "the f-puzzles data is over {LONGEST_DATA} characters long; save its JSON instead"
        )));
    }
    let text = lz_str::decompress_from_base64(&data.replace(' ', "+").replace('-', "/"))
        .map(|wide| String::from_utf16_lossy(&wide));
    match text.and_then(|text| serde_json::from_str(&text).ok()) {
        Some(Json::Object(object)) if is_one(&object) => read(&object, options),
        _ => Err(Fault::Other("the f-puzzles data is damaged or cut short".to_owned())),
    }
}

pub(super) fn is_one(object: &Map<String, Json>) -> bool {
    object.contains_key("size") && object.get("grid").is_some_and(|grid| grid[0][0].is_object())
}

fn refuse_rules(object: &Map<String, Json>, harmless: &[&str]) -> Result<(), Fault> {
    let is_set = |json: &Json| {
        !matches!(json, Json::Null | Json::Bool(false))
            && json.as_array().is_none_or(|items| !items.is_empty())
    };
    match object.iter().find(|(name, json)| !harmless.contains(&name.as_str()) && is_set(json)) {
        Some((name, _)) => Err(Fault::UnknownRule(if name == "c" { "coloured cells" } else { name }.into())),
        None => Ok(()),
    }
}

pub(super) fn read(object: &Map<String, Json>, options: &Options) -> Reading {
    refuse_rules(object, &HARMLESS)?;
    let malformed =
        || Fault::Other("the f-puzzles grid does not have the cells and values of its size".to_owned());
    let size =
        object["size"].as_u64().filter(|&size| size <= Value::MAX as u64).ok_or_else(malformed)? as usize;
    let of_size = |json| Json::as_array(json).filter(|items| items.len() == size).ok_or_else(malformed);
    let mut cells = Vec::new();
    for row in of_size(&object["grid"])? {
        for cell in of_size(row)? {
            refuse_rules(cell.as_object().ok_or_else(malformed)?, &HARMLESS_IN_A_CELL)?;
            cells.push(cell);
        }
    }
    let value = |json: &Json| {
        json.as_u64()
            .and_then(|number| Value::new(number.try_into().ok()?))
            .filter(|value| value.index() < size)
            .ok_or_else(malformed)
    };
    let given = |cell: &&Json| (cell["given"] == true).then(|| value(&cell["value"])).transpose();
    let givens: Grid = cells.iter().map(given).collect::<Result<_, _>>()?;

    let shape = Shape::with_boxes(boxes_for(size, Some(boxes(&cells, size)?), options)?);
    let mut puzzle = Puzzle::new(shape.clone(), givens)?;
    for (cell, json) in shape.cells().zip(cells) {
        if let Some(marks) = json["givenPencilMarks"].as_array().filter(|marks| !marks.is_empty()) {
            puzzle.restrict(cell, marks.iter().map(value).collect::<Result<Vec<_>, _>>()?);
        }
    }
    Ok((puzzle, Symbols::STANDARD))
}

/// The boxes that the cells' regions make. A cell that names no region is in its usual box.
fn boxes(cells: &[&Json], size: usize) -> Result<BoxSize, Fault> {
    let box_of = |boxes: BoxSize, place: usize| {
        place / size / boxes.height() * boxes.height() + place % size / boxes.width()
    };
    let regions = BoxSize::usual_for(size).and_then(|usual| {
        let region = |(place, cell): (usize, &&Json)| {
            cell.get("region").map_or(Some(box_of(usual, place) as u64), Json::as_u64)
        };
        cells.iter().enumerate().map(region).collect::<Option<Vec<u64>>>()
    });
    let fits = |boxes: &BoxSize| {
        let pairs = (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        regions.as_ref().is_some_and(|regions| {
            pairs.clone().all(|(a, b)| (regions[a] == regions[b]) == (box_of(*boxes, a) == box_of(*boxes, b)))
        })
    };
    let all = (2..size)
        .filter(|&height| size.is_multiple_of(height))
        .filter_map(|height| BoxSize::new(height, size / height).ok());
    all.into_iter().find(fits).ok_or(Fault::UnknownRule("irregular regions".into()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::super::testing::*;
    use super::*;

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
        let mut expected = puzzle(GRID);
        expected.restrict(crate::puzzle::Cell::at(2), [4, 5].into_iter().filter_map(Value::new));
        for link in [
            link.clone(),
            link.replace("www.f-puzzles.com/?load=", "example.org/fpuzzles").replace('+', "%2B"),
        ] {
            assert_eq!(records(link, &Options::default())[0].puzzle, Ok(expected.clone()));
        }
    }

    #[test]
    fn a_rule_that_is_not_understood_is_refused_by_name() {
        assert_unreadable(link(|puzzle| puzzle["antiknight"] = json!(true)), "'antiknight'");
        assert_unreadable(link(|puzzle| puzzle["killercage"] = json!([{"cells": ["R1C1"]}])), "'killercage'");
        assert_unreadable(link(|puzzle| puzzle["grid"][0][2]["region"] = json!(1)), "'irregular regions'");
        assert_unreadable(&link(|_| ())[..120], "cut short");
    }
}
