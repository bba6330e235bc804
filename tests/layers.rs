//! Imports point one way, which is also what keeps the proof checker apart from the solvers.

use std::fs;
use std::path::Path;

/// A module may use those of earlier layers only.
const LAYERS: [&[&str]; 9] = [
    &["words", "charset"],
    &["puzzle", "batch", "stats"],
    &["program"],
    &["format", "sat", "logic", "proof", "symmetry"],
    &["engine", "render"],
    &["analysis"],
    &["experiment", "api"],
    &["web"],
    &["cli"],
];

/// The code under `path`, without its tests.
fn code(path: &Path) -> String {
    if path.is_dir() {
        let entries = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
        entries.filter(|entry| entry.file_stem().unwrap() != "tests").map(|entry| code(&entry)).collect()
    } else {
        fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()
    }
}

#[test]
fn no_module_uses_its_own_layer_or_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let entries = source.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for folder in entries.filter(|path| path.is_dir() && !path.ends_with("testing")) {
        let (module, code) = (folder.file_name().unwrap().to_str().unwrap(), code(&folder));
        let layer =
            LAYERS.iter().position(|layer| layer.contains(&module)).expect("every module has a layer");
        for other in LAYERS[layer..].concat().into_iter().filter(|&other| other != module) {
            assert!(!code.contains(&format!("crate::{other}")), "{module} uses {other}");
        }
        assert!(module != "proof" || !code.contains("varisat"));
    }
}
