//! The files under `samples/`, for the page's menu.

use std::sync::Arc;

use serde_json::{Value as Json, json};
use unica_model::puzzle::{Budget, Spec};

use super::read::Upload;
use crate::error::HttpError;

macro_rules! samples {
    ($($name:literal),*) => { &[$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("UNICA_SAMPLES"), "/", $name))),*] };
}

const GROUPS: [(&str, &[&str]); 3] = [
    ("Classic", samples!["puzzles.txt"]),
    (
        "Shapes",
        samples![
            "shapes.txt",
            "variants/boxes.json",
            "variants/latin.json",
            "variants/jigsaw.json",
            "variants/twin.json",
            "variants/samurai.json",
            "variants/cube.json"
        ],
    ),
    (
        "Rules",
        samples![
            "variants/diagonal.json",
            "variants/windoku.json",
            "variants/killer.json",
            "variants/thermo.json",
            "variants/arrow.json",
            "variants/kropki.json",
            "variants/sums.json",
            "variants/whisper.json",
            "variants/lines.json",
            "variants/sum-lines.json",
            "variants/marks.json",
            "variants/areas.json",
            "variants/outside.json",
            "variants/little-killer.json",
            "variants/own.json",
            "variants/anti-knight.json",
            "variants/anti-king.json",
            "variants/non-consecutive.json",
            "variants/candidates.json",
            "variants/segments.json"
        ],
    ),
];

pub(super) fn all(budget: &Budget) -> Result<Vec<Json>, HttpError> {
    let (upload, mut samples) = (Upload::default(), Vec::new());
    for (family, files) in GROUPS {
        let mut records = Vec::new();
        for &text in files {
            let mut reader = upload.open(text.into(), Arc::default(), budget)?;
            while reader.read_into(&mut records, 16).map_err(|error| upload.unreadable(&error))? {}
        }
        samples.extend(records.iter().filter_map(|record| {
            Some(json!({"title": record.id()?, "family": family, "puzzle": Spec::of(record.puzzle.as_ref().ok()?)}))
        }));
    }
    Ok(samples)
}
