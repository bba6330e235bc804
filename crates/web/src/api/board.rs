//! All that the editor needs to know about a shape and its rules, so that it has no geometry of its own.

use axum::Json;
use itertools::Itertools;
use serde_json::json;
use svg::node::element::Group;
use unica_model::puzzle::{Budget, Grid, Puzzle, Rule, Spec};
use unica_model::render::svg::{Board, CELL};
use unica_model::render::{self, Picture};

use super::{About, Answer};

pub(super) fn describe(About { puzzle }: About, _: Budget) -> Answer {
    let (puzzle, shape) = (&puzzle.0, puzzle.0.shape());
    let (board, empty) = (Board::of(puzzle), puzzle.with_givens(Grid::empty(shape)));
    let unfilled = Picture::of(&empty);
    let cell = |cell| {
        let (x, y) = board.corner(cell);
        json!({"name": shape.cell_name(cell), "x": x, "y": y, "allowed": unfilled.values(cell).iter().join("")})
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
    })))
}

/// The lines, labels and signs, as an SVG group.
pub(super) fn backdrop(puzzle: &Puzzle, blamed: &[Rule]) -> String {
    let board = Board::of(puzzle);
    let group = Group::new().set("xmlns", "http://www.w3.org/2000/svg");
    group.add(board.backdrop_blaming(blamed)).add(board.labels()).to_string()
}
