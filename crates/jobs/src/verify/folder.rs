//! The certificates in a folder, and whether they are all that it must hold.

use std::path::{Path, PathBuf};

use unica_model::Refusal;
use unica_model::puzzle::Puzzle;
use unica_model::words::{grouped, listed};
use unica_proof::CLAIM_FILE;

use crate::prove::inventory::{INVENTORY_FILE, Inventory, digest_of, entries};

const MOST_GAPS_NAMED: usize = 10;

pub(super) struct Folder {
    pub path: PathBuf,
    /// Each certificate comes with its number, if it has one.
    pub certificates: Vec<(Option<u64>, PathBuf)>,
    pub warning: Option<String>,
    /// What the names alone show to be missing or unfinished.
    faults: Vec<String>,
    inventory: Option<Inventory>,
}

/// The accepted certificates that an inventory speaks of.
#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    count: u64,
    digest: u64,
}

impl Folder {
    pub fn is_inventory(path: &Path) -> bool {
        path.ends_with(INVENTORY_FILE) && path.is_file()
    }

    /// Finds the folder itself if it holds a claim, and all in it that has a number or holds one.
    pub fn open(path: &Path) -> Result<Folder, Refusal> {
        // A shell makes `DIR/*` into the certificates and this file, which then answers for their being all there.
        if Folder::is_inventory(path) {
            let parent = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
            return Ok(Folder { certificates: Vec::new(), ..Folder::open(parent)? });
        }
        let has_claim = |path: &Path| path.join(CLAIM_FILE).symlink_metadata().is_ok();
        let (mut certificates, mut drafts, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        if has_claim(path) {
            certificates.push((None, path.to_owned()));
        }
        for entry in entries(path)? {
            if entry.is_draft {
                drafts.push(entry.path);
            } else if entry.number.is_some() || has_claim(&entry.path) {
                certificates.push((entry.number, entry.path));
            }
        }
        let inventory = Inventory::read(path).unwrap_or_else(|cause| {
            faults.push(format!("cannot read {INVENTORY_FILE}: {cause}"));
            None
        });
        let numbers = || certificates.iter().filter_map(|&(number, _)| number);
        if certificates.is_empty() {
            faults.push("it holds no certificate".to_owned());
        } else if let Some(gaps) = gaps(numbers(), inventory.map_or(0, |inventory| inventory.records)) {
            faults.push(format!("it has no certificate for {gaps}"));
        }
        match &drafts[..] {
            [] => {}
            [only] => faults.push(format!("{} was never finished", only.display())),
            [first, more @ ..] => faults.push(format!(
                "{} and {} more were never finished",
                first.display(),
                grouped(more.len() as u64)
            )),
        }
        if inventory.is_some_and(|inventory| inventory.digest.is_none()) {
            faults.push("`prove` has not certified the whole of its input".to_owned());
        }
        let warning =
            (inventory.is_none() && faults.is_empty()).then(|| numbers().max()).flatten().map(|last| {
                format!(
                    "{} has no {INVENTORY_FILE}, so nothing shows whether {last} is its last certificate",
                    path.display()
                )
            });
        Ok(Folder { path: path.to_owned(), certificates, warning, faults, inventory })
    }

    pub fn note_accepted(&self, seen: &mut Seen, number: u64, puzzle: &Puzzle) {
        if self.inventory.is_some_and(|inventory| number <= inventory.records) {
            *seen =
                Seen { count: seen.count + 1, digest: seen.digest.wrapping_add(digest_of(number, puzzle)) };
        }
    }

    /// Says why the folder is not whole, if it is not.
    pub fn fault(&self, seen: Seen) -> Option<String> {
        if !self.faults.is_empty() {
            return Some(self.faults.join("; "));
        }
        // A rejected certificate has been reported by itself, and its puzzle is not known.
        let Inventory { records, digest } = self.inventory?;
        (seen.count == records && digest != Some(seen.digest)).then(|| {
            "its certificates are not for the puzzles that `prove` was given, in their order".to_owned()
        })
    }
}

/// Names the numbers from 1 that are missing among these ascending ones, which must reach `last`.
fn gaps(numbers: impl Iterator<Item = u64>, last: u64) -> Option<String> {
    let (mut gaps, mut before) = (Vec::new(), 0);
    for number in numbers.map(u128::from).chain([u128::from(last) + 1]) {
        match number.saturating_sub(before) {
            0 | 1 => {}
            _ if gaps.len() == MOST_GAPS_NAMED => {
                return Some(listed(gaps.into_iter().chain(["more".to_owned()])));
            }
            2 => gaps.push((before + 1).to_string()),
            _ => gaps.push(format!("{} to {}", before + 1, number - 1)),
        }
        before = number;
    }
    (!gaps.is_empty()).then(|| listed(gaps))
}
