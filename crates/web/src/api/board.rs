//! All that the editor needs to know about a shape and its rules, so that it has no geometry of its own.

use axum::Json;
use itertools::{Itertools, iproduct};
use serde_json::json;
use svg::node::element::Group;
use unica_model::puzzle::rule::Scope;
use unica_model::puzzle::{BoxSize, Budget, Grid, Layout, Puzzle, Regions, Rule, Shape, Spec};
use unica_model::render::svg::{Board, CELL, LABEL_DEPTH};
use unica_model::render::{self, Picture};

use super::{About, Answer};

pub(super) fn describe(About { puzzle }: About, _: Budget) -> Answer {
    let (puzzle, shape) = (&puzzle.0, puzzle.0.shape());
    let (board, empty) = (Board::of(puzzle), puzzle.with_givens(Grid::empty(shape)));
    let (unfilled, label_widths) = (Picture::of(&empty), board.label_widths());
    let cell = |cell| {
        let (x, y) = board.corner(cell);
        let (allowed, top) =
            (unfilled.values(cell).iter().join(""), if label_widths[cell] > 0 { LABEL_DEPTH } else { 0 });
        json!({"name": shape.cell_name(cell), "x": x, "y": y, "allowed": allowed, "top": top})
    };
    let rule = |rule: &Rule| {
        let enclosed = rule.enclosed().iter().map(|part| part.describe(shape)).collect_vec();
        let cells = rule.cells().iter().map(|cell| cell.index()).collect_vec();
        json!({"text": rule.describe(shape), "cells": cells, "enclosed": enclosed})
    };
    Ok(Json(json!({
        "puzzle": Spec::of(puzzle),
        "givens": puzzle.givens().to_string(),
        "shape": shape.to_string(),
        "symbols": shape.values().iter().join(""),
        "legend": render::caption(puzzle),
        "extent": board.extent(),
        "side": CELL,
        "cells": shape.cells().map(cell).collect_vec(),
        "backdrop": backdrop(puzzle, &[]),
        "rules": puzzle.all_rules().iter().map(rule).collect_vec(),
        "rays": {"sightline": rays(Scope::Sightline, shape), "diagonal": rays(Scope::Diagonal, shape)},
        "regions": regions(shape),
        "usualBox": BoxSize::default_for(shape.size()).map(|boxes| [boxes.height(), boxes.width()]),
    })))
}

/// Lists the places for an outside clue: its cells, and the step down and across that leads from it to the first.
fn rays(scope: Scope, shape: &Shape) -> Vec<serde_json::Value> {
    let mut rays = Vec::new();
    for (first, down, across) in iproduct!(shape.cells(), -1..=1, -1..=1) {
        let step = (down, across);
        if step != (0, 0) && shape.step(first, (-down, -across)).is_none() {
            let cells = shape.ray(first, step).collect_vec();
            if scope.direction(&cells, shape) == Some(step) {
                rays.push(
                    json!({"cells": cells.iter().map(|cell| cell.index()).collect_vec(), "step": step}),
                );
            }
        }
    }
    rays
}

/// Gives the region of each cell, from 0, if the shape can have others. A Latin square starts from its rows.
fn regions(shape: &Shape) -> Option<Vec<usize>> {
    let region = |cell| match &shape.plan().regions {
        Regions::Boxes(boxes) => boxes.number_at(shape.position(cell)),
        Regions::Jigsaw(labels) => usize::from(labels[cell.index()]),
        Regions::None => shape.position(cell).0,
    };
    (shape.plan().layout == Layout::Square).then(|| shape.cells().map(region).collect())
}

/// The lines, labels and signs, as an SVG group.
pub(super) fn backdrop(puzzle: &Puzzle, blamed: &[Rule]) -> String {
    let board = Board::of(puzzle);
    let group = Group::new().set("xmlns", "http://www.w3.org/2000/svg");
    group.add(board.backdrop_blaming(blamed)).add(board.labels()).to_string()
}
