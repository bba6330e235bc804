//! The state of a hunt, and `NAME.pool`, the file from which it goes on. Each part has a limit, so that a hunt may
//! run for any time.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::path::Path;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use unica_jobs::run::write_whole;
use unica_model::Refusal;
use unica_model::puzzle::{Grid, Puzzle};
use unica_model::symmetry::Fingerprint;

use crate::hunt::request::class_of;

const FORMAT: &str = "unica-pool";
const VERSION: u32 = 1;
const LARGEST_FRONTIER: usize = 20_000;
/// A parent that is forgotten may be found and searched again.
const MOST_REMEMBERED: usize = 1_000_000;
pub const MOST_FINDS: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Entry {
    /// More is better. In the frontier it is the promise, and among the finds the merit.
    pub score: i32,
    pub class: Fingerprint,
    pub grid: Grid,
}

/// The best come first. Equal scores are in an order that the salt makes random.
type Ranking = BTreeMap<(Reverse<i32>, [u32; 3]), Entry>;

#[derive(Default)]
pub struct Pool {
    salt: u32,
    pub rounds: u64,
    /// The number of puzzles that have been sown, from the input or at random.
    pub sown: u64,
    /// The best merit since the last restart, and the round that brought it.
    pub peak: (i32, u64),
    frontier: Ranking,
    finds: Ranking,
    /// The classes whose neighbours have been searched, the oldest first.
    searched: VecDeque<Fingerprint>,
    /// The classes of the frontier and the searched ones.
    seen: FxHashSet<Fingerprint>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    /// All that must be the same for the hunt to go on.
    setup: Json,
    rounds: u64,
    sown: u64,
    peak: (i32, u64),
    /// Each entry is its score and its givens.
    frontier: Vec<(i32, String)>,
    finds: Vec<(i32, String)>,
    searched: VecDeque<Fingerprint>,
}

impl Pool {
    pub fn new(salt: u32) -> Pool {
        Pool { salt, ..Pool::default() }
    }

    fn key(&self, entry: &Entry) -> (Reverse<i32>, [u32; 3]) {
        (Reverse(entry.score), entry.class.0.map(|word| word ^ self.salt))
    }

    pub fn has_seen(&self, class: Fingerprint) -> bool {
        self.seen.contains(&class)
    }

    pub fn most_promising(&self) -> impl ExactSizeIterator<Item = &Entry> {
        self.frontier.values()
    }

    /// Lists the finds, the best first.
    pub fn finds(&self) -> impl Iterator<Item = &Entry> {
        self.finds.values()
    }

    /// Adds an entry to the frontier, unless its class has been seen.
    pub fn offer(&mut self, entry: Entry) {
        if self.seen.insert(entry.class) {
            self.frontier.insert(self.key(&entry), entry);
        }
        if self.frontier.len() > LARGEST_FRONTIER
            && let Some((_, worst)) = self.frontier.pop_last()
        {
            self.seen.remove(&worst.class);
        }
    }

    pub fn record(&mut self, find: Entry) {
        self.finds.entry(self.key(&find)).or_insert(find);
        if self.finds.len() > MOST_FINDS {
            self.finds.pop_last();
        }
    }

    pub fn forget_finds(&mut self, classes: &FxHashSet<Fingerprint>) {
        self.finds.retain(|_, find| !classes.contains(&find.class));
    }

    /// Gives up the present climb. Only the least promising entries are `kept`, since those lie farthest from its peak.
    pub fn restart(&mut self, kept: usize) {
        while self.frontier.len() > kept
            && let Some((_, entry)) = self.frontier.pop_first()
        {
            self.seen.remove(&entry.class);
        }
        self.peak = (0, self.rounds);
    }

    /// Takes the round's parents out of the frontier.
    pub fn end_round(&mut self, parents: usize) {
        self.rounds += 1;
        self.searched.extend((0..parents).filter_map(|_| Some(self.frontier.pop_first()?.1.class)));
        for class in self.searched.drain(..self.searched.len().saturating_sub(MOST_REMEMBERED)) {
            self.seen.remove(&class);
        }
    }

    pub fn save(&self, path: &Path, setup: &Json) -> Result<(), Refusal> {
        let entries =
            |ranking: &Ranking| ranking.values().map(|entry| (entry.score, entry.grid.to_string())).collect();
        let stored = Stored {
            format: FORMAT.to_owned(),
            version: VERSION,
            setup: setup.clone(),
            rounds: self.rounds,
            sown: self.sown,
            peak: self.peak,
            frontier: entries(&self.frontier),
            finds: entries(&self.finds),
            searched: self.searched.clone(),
        };
        let json = serde_json::to_string(&stored)
            .map_err(|error| Refusal::unwritable(path.display(), error.into()))?;
        write_whole(path, (json + "\n").as_bytes())
    }

    /// Fills a new pool from its file, and says whether there is one.
    pub fn load(&mut self, path: &Path, setup: &Json, board: &Puzzle) -> Result<bool, Refusal> {
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            read => read.map_err(|error| Refusal::unreadable(path.display(), error))?,
        };
        self.restore(&bytes, setup, board).map(|()| true).map_err(|cause| {
            let name = path.display();
            Refusal::Rejected(format!(
                "cannot go on from {name}: {cause}; choose another output, or delete {name}"
            ))
        })
    }

    fn restore(&mut self, bytes: &[u8], setup: &Json, board: &Puzzle) -> Result<(), String> {
        let stored = serde_json::from_slice(bytes).ok();
        let stored: Stored = stored
            .filter(|stored: &Stored| stored.format == FORMAT && stored.version == VERSION)
            .ok_or_else(|| format!("it is not version {VERSION} of the format {FORMAT}"))?;
        let mut fields = setup.as_object().into_iter().flatten();
        if let Some((name, _)) = fields.find(|&(name, own)| stored.setup.get(name) != Some(own)) {
            return Err(format!("its hunt had another {name}"));
        }
        let entry = |(score, line): (i32, String)| {
            let grid = board.shape().read_line(&line).map_err(|error| error.to_string())?;
            Ok::<_, String>(Entry { score, class: class_of(&board.with_givens(grid.clone())), grid })
        };
        (self.rounds, self.sown, self.peak) = (stored.rounds, stored.sown, stored.peak);
        self.searched = stored.searched;
        self.seen.extend(self.searched.iter().copied());
        for own in stored.frontier {
            self.offer(entry(own)?);
        }
        for own in stored.finds {
            self.record(entry(own)?);
        }
        Ok(())
    }
}
