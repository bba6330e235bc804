//! What users ask, built on the engines.

pub(crate) mod check;
pub(crate) mod claim;
pub(crate) mod diagnose;
pub(crate) mod exchange;
pub(crate) mod prove;
mod reconcile;
pub(crate) mod solver;

use crate::engine::{ENGINES, Listing};
use crate::words::listed;

/// A name that no engine has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no engine called {0:?}; there are {known}", known = listed(ENGINES.map(|engine| engine.name)))]
pub struct UnknownEngine(String);

fn engine_named(name: &str) -> Result<Listing, UnknownEngine> {
    Listing::named(name).ok_or_else(|| UnknownEngine(name.to_owned()))
}
