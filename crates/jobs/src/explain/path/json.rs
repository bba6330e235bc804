//! A step as one JSON object.

use itertools::Itertools;
use serde_json::{Map, Value, json};
use unica_model::puzzle::{Placement, Puzzle, Record, Shape, Values};
use unica_solve::logic::human::{Figure, Link, Stage};

use super::{Options, spaces};

pub fn object(puzzle: &Puzzle, number: usize, stage: &Stage, options: Options) -> Value {
    let (shape, hint) = (puzzle.shape(), &stage.hint);
    let mut object = json!({
        "step": number,
        "technique": stage.technique,
        "placements": names(shape, &hint.placements),
        "eliminations": names(shape, &hint.eliminations),
        "text": hint.text,
        "details": hint.details,
        "pattern": pattern(shape, &hint.figure),
    });
    if options.spaces {
        let table = |space: spaces::Space| {
            let rows =
                space.rows.iter().map(|(_, entries)| entries.iter().map(Values::to_string).collect_vec());
            (space.name.to_owned(), json!(rows.collect_vec()))
        };
        object["spaces"] = spaces::of(shape, stage).into_iter().map(table).collect::<Map<_, _>>().into();
    }
    object
}

/// The line starts with the record's source, index and id.
pub fn line(record: &Record, puzzle: &Puzzle, number: usize, stage: &Stage, options: Options) -> String {
    let mut fields = Map::new();
    fields.insert("source".to_owned(), (*record.source).into());
    fields.insert("index".to_owned(), record.index.into());
    fields.insert("id".to_owned(), record.id().into());
    if let Value::Object(step) = object(puzzle, number, stage, options) {
        fields.extend(step);
    }
    format!("{}\n", Value::Object(fields))
}

fn names(shape: &Shape, candidates: &[Placement]) -> Vec<String> {
    candidates.iter().map(|&candidate| shape.placement_name(candidate)).collect()
}

fn pattern(shape: &Shape, figure: &Figure) -> Value {
    let houses = figure.houses.iter().map(|&(house, role)| (shape.houses()[house].to_string(), role.name()));
    let cells = figure.cells.iter().map(|&(cell, role)| (shape.cell_name(cell), role.name()));
    let candidates =
        figure.candidates.iter().map(|&(candidate, role)| (shape.placement_name(candidate), role.name()));
    let link = |link: &Link| json!({"from": names(shape, &link.from), "to": names(shape, &link.to), "kind": link.kind.name()});
    json!({
        "houses": houses.collect::<Value>(),
        "cells": cells.collect::<Value>(),
        "candidates": candidates.collect::<Value>(),
        "links": figure.links.iter().map(link).collect::<Value>(),
    })
}
