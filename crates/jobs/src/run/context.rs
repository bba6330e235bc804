//! All that a command is started with.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use unica_model::Refusal;
use unica_model::puzzle::Budget;

use super::checkpoint::Checkpoint;
use super::draft::companions;
use super::identity::Identity;
use super::{Console, Level};
use crate::batch::Shard;
use crate::options::{Common, Declaration, Options, Settings};

const MOST_THREADS: usize = 1024;

pub struct Context {
    /// The name of the command.
    pub job: String,
    pub settings: Settings,
    pub common: Common,
    pub threads: NonZeroUsize,
    pub shard: Option<Shard>,
    pub console: Arc<dyn Console>,
    declarations: Vec<Declaration>,
}

/// Checks a number of threads. The default is one for each core.
pub fn thread_count(given: Option<usize>) -> Result<NonZeroUsize, Refusal> {
    let Some(count) = given else {
        return Ok(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    };
    let allowed = NonZeroUsize::new(count).filter(|_| count <= MOST_THREADS);
    allowed.ok_or_else(|| {
        Refusal::bad_value("threads", count, format!("give a number from 1 to {MOST_THREADS}"))
    })
}

/// Gives the seed of an unfinished run that is this one in all else, so that it can go on.
fn seed_of_unfinished(job: &str, name: &str, settings: &Settings, options: &[Declaration]) -> Option<u64> {
    let [_, resume, _] = companions(Path::new(settings.get("output").last()?));
    let earlier = Checkpoint::read(&resume).ok()??.identity;
    let seed = earlier.options.get(name).last()?.to_str()?.parse().ok()?;
    let own = Identity { job: job.to_owned(), options: settings.clone().with(name, seed).completed(options) };
    earlier.difference(&own).is_none().then_some(seed)
}

impl Context {
    /// Checks the settings, and draws a seed if the command needs one and has none.
    pub fn new(
        job: &str,
        declarations: Vec<Declaration>,
        mut settings: Settings,
        (threads, shard): (NonZeroUsize, Option<Shard>),
        console: Arc<dyn Console>,
    ) -> Result<Context, Refusal> {
        settings.check(&declarations)?;
        if let Some(seed) = declarations.iter().find(|option| option.is_drawn && !settings.has(option.name)) {
            if shard.is_some() {
                return Err(Refusal::usage("the shards of a run need the same --seed"));
            }
            let drawn = seed_of_unfinished(job, seed.name, &settings, &declarations)
                .unwrap_or_else(|| RandomState::new().hash_one(()) >> 16);
            console.tell(Level::Notice, &format!("The seed is {drawn}."));
            settings = settings.with(seed.name, drawn);
        }
        Ok(Context {
            job: job.to_owned(),
            common: settings.read()?,
            settings,
            threads,
            shard,
            console,
            declarations,
        })
    }

    pub fn options<O: Options>(&self) -> Result<O, Refusal> {
        self.settings.read()
    }

    /// The time for each engine on each puzzle.
    pub fn budget(&self) -> Budget {
        self.common.limit(Budget::default())
    }

    /// What must be the same for a run to be resumed.
    pub(super) fn identity(&self) -> Identity {
        let mut options = self.settings.completed(&self.declarations);
        if let Some(shard) = self.shard {
            options = options.with("shard", shard);
        }
        Identity { job: self.job.clone(), options }
    }

    /// Refuses to go on from a run that was not this one. An option that it lacks counts as the default.
    pub(super) fn require_same(&self, earlier: &Identity) -> Result<(), String> {
        let earlier =
            Identity { job: earlier.job.clone(), options: earlier.options.completed(&self.declarations) };
        match earlier.difference(&self.identity()) {
            Some((theirs, own)) => {
                Err(format!("the earlier run had other arguments: {theirs} where this has {own}"))
            }
            None => Ok(()),
        }
    }
}
