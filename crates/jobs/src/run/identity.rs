//! What makes two runs the same: the job, and the options that bear on its output.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::options::Settings;

/// The version of resume files and of shards' labels.
pub(super) const VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Identity {
    pub job: String,
    pub options: Settings,
}

impl Identity {
    /// Gives what only this has and what only `other` has, or `None` if they are the same.
    pub fn difference(&self, other: &Identity) -> Option<(String, String)> {
        let [own, others] = [self, other].map(|it| [vec![it.job.clone()], it.options.words()].concat());
        let only_in = |these: &[String], those: &[String]| {
            let words = these.iter().filter(|word| !those.contains(word)).join(" ");
            if words.is_empty() { "nothing".to_owned() } else { words }
        };
        (own != others).then(|| (only_in(&own, &others), only_in(&others, &own)))
    }
}

/// Parses a resume file or a label of any version into the fields of the present one.
pub(super) fn read_versioned(bytes: &[u8], format: &str) -> Result<Json, String> {
    let mut json: Json = serde_json::from_slice(bytes).map_err(|error| error.to_string())?;
    match json["version"].as_u64() {
        Some(1) if json["format"] == format => migrate(&mut json).map_err(|error| error.to_string())?,
        Some(version) if json["format"] == format && version == u64::from(VERSION) => {}
        _ => return Err(format!("it is not version 1 or {VERSION} of the format {format}")),
    }
    Ok(json)
}

/// Version 1 has `command`: the job's name, and then `name=a,b` for each option that was typed.
fn migrate(json: &mut Json) -> serde_json::Result<()> {
    let command = Vec::<String>::deserialize(&json["command"])?;
    let arguments = Vec::<String>::deserialize(&json["arguments"]).unwrap_or_default();
    let mut options = Settings::default();
    for (name, text) in command.iter().filter_map(|word| word.split_once('=')) {
        match name {
            "boxes" => options.set("box", [text]),
            "variants" => options.set("variant", [text]),
            "killer" if text.is_empty() => options.set(name, ["true"]),
            // A path may hold a comma, so these come from the command line as it was typed.
            "puzzles" => {
                let typed = arguments.iter().tuple_windows().filter_map(|(before, word)| {
                    if before == "--puzzles" { Some(word.as_str()) } else { word.strip_prefix("--puzzles=") }
                });
                options.set(name, typed);
            }
            _ => options.set(name, [text]),
        }
    }
    json["job"] = json!(command.first());
    json["options"] = json!(options);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_gets_the_present_names_and_its_paths_whole() {
        let stored = json!({
            "format": "f",
            "version": 1,
            "command": ["job", "boxes=2x3", "killer=", "puzzles=a,b,c", "variants=latin,diagonal"],
            "arguments": ["job", "--puzzles", "a,b", "--puzzles=c"],
        });
        let read = read_versioned(stored.to_string().as_bytes(), "f").unwrap();
        let options = json!({"box": ["2x3"], "killer": ["true"], "puzzles": ["a,b", "c"], "variant": ["latin,diagonal"]});
        assert_eq!((&read["job"], &read["options"]), (&json!("job"), &options));
        assert!(read_versioned(br#"{"format": "f", "version": 3}"#, "f").is_err());
    }
}
