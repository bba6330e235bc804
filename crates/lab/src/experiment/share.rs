//! The part of a study's units of work that one process does.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;
use unica_jobs::batch::Shard;

use super::ExperimentError;
use super::provenance::Provenance;

#[derive(Default)]
pub enum Share {
    #[default]
    Whole,
    One(Shard),
    /// The shards have done all the work.
    Merged {
        /// There is one provenance for each shard.
        provenances: Vec<Json>,
        /// There is a line of JSON for each unit, in order.
        results: Vec<Vec<u8>>,
    },
}

/// What a shard has in place of findings.
#[derive(Debug)]
pub struct ShardResults {
    /// The units of all the shards together.
    pub total: u64,
    pub provenance: Json,
    /// There is a line of JSON for each of the shard's units.
    pub results: Vec<u8>,
}

impl Share {
    /// Whether the unit at this place is to be done here.
    pub(super) fn has(&self, place: usize) -> bool {
        match self {
            Share::Whole => true,
            Share::One(shard) => shard.has(place as u64),
            Share::Merged { .. } => false,
        }
    }

    /// The results of all `total` units, given those that were done here. A shard's study ends here.
    pub(super) fn complete<R: Serialize + DeserializeOwned>(
        self,
        own: Vec<R>,
        total: usize,
        provenance: &mut Provenance,
    ) -> Result<Vec<R>, ExperimentError> {
        match self {
            Share::Whole => Ok(own),
            Share::One(_) => {
                let results =
                    own.iter().flat_map(|result| format!("{}\n", serde_json::json!(result)).into_bytes());
                let provenance = serde_json::json!(provenance);
                Err(ExperimentError::ShardDone(Box::new(ShardResults {
                    total: total as u64,
                    provenance,
                    results: results.collect(),
                })))
            }
            Share::Merged { provenances, results } => {
                if !provenance.adopt(&provenances) || results.len() != total {
                    let cause = "the manifest or its puzzles are not the same for every shard and here";
                    return Err(ExperimentError::Failed(cause.to_owned()));
                }
                let results: Result<_, _> = results.iter().map(|line| serde_json::from_slice(line)).collect();
                results.map_err(|error| {
                    ExperimentError::Failed(format!("a shard has a result of another kind: {error}"))
                })
            }
        }
    }
}
