//! Engines as users name them.

use unica_model::Refusal;
use unica_solve::engine::{Engine, Listing, Settings};

use crate::options::Value;

/// A name that no engine has, or an engine whose outside program is missing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct UnknownEngine(Refusal);

impl From<UnknownEngine> for Refusal {
    fn from(error: UnknownEngine) -> Refusal {
        error.0
    }
}

pub fn engine_named(name: &str) -> Result<Listing, UnknownEngine> {
    Value::parse(name.as_ref()).map_err(UnknownEngine)
}

pub fn build(listing: Listing, settings: &Settings) -> Result<Box<dyn Engine>, UnknownEngine> {
    (listing.build)(settings).map_err(|cause| UnknownEngine(Refusal::Usage(cause)))
}
