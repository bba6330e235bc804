//! `run.json`: what produced the results.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;
use sha2::{Digest, Sha256};
use unica_model::puzzle::Spec;
use unica_solve::engine::native::Simd;

use super::manifest::Manifest;
use super::sets::Set;

pub(super) const FORMAT: &str = "unica-experiment";
/// Version 1 names neither its manifest nor its files.
pub(super) const VERSION: u32 = 2;

#[derive(Serialize)]
pub(super) struct Provenance {
    format: &'static str,
    version: u32,
    pub unica: &'static str,
    pub seed: u64,
    timeout: f64,
    /// The hash of the manifest's text, and that of its recipes.
    manifest_sha256: String,
    /// The hash of each set's puzzles and isomorphs, one `spec` a line.
    pub inputs_sha256: BTreeMap<String, String>,
    /// The version of each solver of a race that is not a part of unica, as far as it tells one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub solvers: BTreeMap<String, String>,
    /// The hash of the file of each outside program of a race.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub programs_sha256: BTreeMap<String, String>,
    pub processor: String,
    pub vector_path: String,
    system: String,
    /// How the results of a race are shown, which is where drawing them again starts from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presentation: Option<serde_json::Value>,
    /// The sets that must be the same for all the shards, but need not be the same when they are merged.
    #[serde(skip)]
    pub sets_of_shards: Vec<String>,
}

pub(super) fn sha256(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    parts
        .into_iter()
        .fold(Sha256::new(), Digest::chain_update)
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

impl Provenance {
    pub fn new(manifest: &Manifest) -> Provenance {
        let cpu_info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = cpu_info
            .lines()
            .find_map(|line| line.strip_prefix("model name")?.split_once(':'))
            .map(|(_, model)| model.trim());
        Provenance {
            format: FORMAT,
            version: VERSION,
            unica: env!("CARGO_PKG_VERSION"),
            seed: manifest.seed,
            timeout: manifest.timeout,
            manifest_sha256: sha256([&manifest.text]),
            inputs_sha256: BTreeMap::new(),
            solvers: BTreeMap::new(),
            programs_sha256: BTreeMap::new(),
            presentation: None,
            sets_of_shards: Vec::new(),
            processor: model.unwrap_or(std::env::consts::ARCH).to_owned(),
            vector_path: Simd::default().name().to_owned(),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
        }
    }

    /// `settings` are all that the work depends on beyond the manifest's text.
    pub fn record_settings(&mut self, manifest: &Manifest, settings: impl Iterator<Item = String>) {
        self.manifest_sha256 = sha256([manifest.text.clone()].into_iter().chain(settings));
    }

    pub fn record_inputs(&mut self, sets: &[Set]) {
        for set in sets {
            let specs =
                set.instances.iter().map(|instance| format!("{}\n", Spec::of(&instance.puzzle).to_json()));
            self.inputs_sha256.insert(set.name.clone(), sha256(specs));
        }
    }

    /// Names the shards' machines and solvers in place of those here, and says whether all else is the same.
    pub fn adopt(&mut self, shards: &[serde_json::Value]) -> bool {
        for name in &self.sets_of_shards {
            let hash = shards.first().and_then(|shard| shard["inputs_sha256"][name].as_str());
            self.inputs_sha256.insert(name.clone(), hash.unwrap_or_default().to_owned());
        }
        let own = serde_json::json!(self);
        let machine = [
            ("processor", &mut self.processor),
            ("vector_path", &mut self.vector_path),
            ("system", &mut self.system),
        ];
        for (key, field) in machine {
            *field = shards.iter().filter_map(|shard| shard[key].as_str()).unique().join("; ");
        }
        for (key, table) in [("solvers", &mut self.solvers), ("programs_sha256", &mut self.programs_sha256)] {
            let entries = shards.iter().filter_map(|shard| shard[key].as_object()).flatten();
            let by_name =
                entries.filter_map(|(name, value)| Some((name.clone(), value.as_str()?))).into_group_map();
            *table =
                by_name.into_iter().map(|(name, values)| (name, values.iter().unique().join("; "))).collect();
        }
        let study = ["seed", "timeout", "manifest_sha256", "inputs_sha256"];
        shards.iter().all(|shard| study.iter().all(|&key| shard[key] == own[key]))
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }
}
