//! Short stand-ins for puzzles, so that millions can be compared in little memory.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::{Canonical, labelling};
use crate::puzzle::{BoxSize, Grid, Puzzle, Spec, Value};

/// 96 bits of a hash. Among ten million different puzzles, two share one with a chance below 1e-15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Fingerprint(pub [u32; 3]);

impl Fingerprint {
    /// Hashes the puzzle as it stands, with its shape and its rules.
    pub fn of(puzzle: &Puzzle) -> Fingerprint {
        match puzzle.shape().boxes() {
            Some(boxes) if puzzle.is_plain() => Fingerprint::of_grid(puzzle.givens(), boxes),
            _ => {
                let mut rules = puzzle.all_rules();
                rules.sort_by_cached_key(|rule| {
                    (rule.kind().name, rule.cells().to_vec(), rule.number(), rule.first_argument())
                });
                Fingerprint::of_bytes(Spec::of(&puzzle.with_only(rules)).to_json().to_string().as_bytes(), 0)
            }
        }
    }

    /// Gives one fingerprint for all equivalent puzzles, or `None` if the puzzle has more than givens and boxes.
    pub fn of_class(puzzle: &Puzzle) -> Option<Fingerprint> {
        let boxes = puzzle.shape().boxes().filter(|_| puzzle.is_plain())?;
        let form = match Canonical::of(puzzle) {
            Ok(canonical) => canonical.form,
            Err(_) => labelling::representative(puzzle.givens(), boxes),
        };
        Some(Fingerprint::of_grid(&form, boxes))
    }

    /// Gives the fingerprint of the plain puzzle with these givens and boxes.
    pub fn of_grid(grid: &Grid, boxes: BoxSize) -> Fingerprint {
        let (mut bytes, cells) = ([0; Value::MAX * Value::MAX], grid.contents());
        bytes.iter_mut().zip(cells).for_each(|(byte, content)| *byte = content.map_or(0, Value::number));
        Fingerprint::of_bytes(&bytes[..cells.len()], boxes.width() as u64)
    }

    fn of_bytes(bytes: &[u8], seed: u64) -> Fingerprint {
        let hash = xxh3_128_with_seed(bytes, seed);
        Fingerprint([0, 32, 64].map(|shift| (hash >> shift) as u32))
    }
}
