//! The files that the page offers to save, and the links to other sites.

use std::io::{self, Cursor};
use std::path::Path;

use axum::Json;
use serde::Deserialize;
use serde_json::json;
use unica_jobs::options::Options;
use unica_jobs::prove::{ProofFormat, Prover};
use unica_jobs::{encode, sheets};
use unica_model::format::write::fpuzzles::{ON_FPUZZLES, ON_SUDOKUPAD, link};
use unica_model::puzzle::Budget;
use unica_model::render::{Picture, svg};
use unica_proof::{CLAIM_FILE, DRAT_FILE, FORMULA_FILE};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{About, Answer, Posed};
use crate::error::HttpError;

pub(super) fn links(About { puzzle: Posed(puzzle) }: About, _: Budget) -> Answer {
    let on = |site| link(site, &puzzle, None, None).map_err(HttpError::failed);
    Ok(Json(json!({"f-puzzles": on(ON_FPUZZLES)?, "SudokuPad": on(ON_SUDOKUPAD)?})))
}

pub(super) fn sheet(About { puzzle: Posed(puzzle) }: About, budget: Budget) -> Result<Vec<u8>, HttpError> {
    Ok(sheets::to_pdf(&[(puzzle, None)], &sheets::Options::defaults(), budget)?.bytes)
}

pub(super) fn cnf(About { puzzle: Posed(puzzle) }: About, _: Budget) -> Result<Vec<u8>, HttpError> {
    let options = encode::Options::defaults();
    Ok(options.formula(&puzzle, &options.encoding()?)?.dimacs())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shown {
    puzzle: Posed,
    /// A solution to write into the empty cells.
    solution: Option<String>,
}

pub(super) fn picture(
    Shown { puzzle: Posed(puzzle), solution }: Shown,
    _: Budget,
) -> Result<Vec<u8>, HttpError> {
    let solution =
        solution.map(|line| puzzle.shape().read_line(&line)).transpose().map_err(HttpError::bad)?;
    let picture = Picture::of(&puzzle).showing(solution.as_ref().unwrap_or(puzzle.givens()));
    Ok(svg::draw(&[(picture, Vec::new())]).into_bytes())
}

/// A zip archive that unpacks to a folder for `unica verify`.
pub(super) fn certificate(
    About { puzzle: Posed(puzzle) }: About,
    budget: Budget,
) -> Result<Vec<u8>, HttpError> {
    let unwritten = |error| HttpError::failed(format!("cannot write the certificate: {error}"));
    let scratch = unica_solve::scratch::Scratch::temporary().map_err(unwritten)?;
    let folder = scratch.path().join("certificate");
    Prover::new(ProofFormat::Drat, false)
        .certify(&puzzle, None, &folder, &budget.start())
        .map_err(HttpError::failed)?;
    packed(&folder).map_err(unwritten)
}

fn packed(folder: &Path) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for name in [CLAIM_FILE, FORMULA_FILE, DRAT_FILE].into_iter().filter(|name| folder.join(name).exists()) {
        archive.start_file(format!("certificate/{name}"), SimpleFileOptions::default())?;
        io::copy(&mut std::fs::File::open(folder.join(name))?, &mut archive)?;
    }
    Ok(archive.finish()?.into_inner())
}
