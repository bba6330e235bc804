//! Checks the answers of a race against each other.

use std::collections::HashMap;

use super::{Outcome, Row};

/// Whether the rows about one puzzle and its isomorphs can all be true.
fn agree(rows: &[&mut Row]) -> bool {
    let most = rows.iter().map(|row| row.solutions).max().unwrap_or(0);
    let is_unique = most == 1 && rows.iter().any(|row| row.exact);
    let mut hashes = HashMap::new();
    rows.iter().all(|row| {
        let is_same = |hash| *hashes.entry(row.isomorph).or_insert(hash) == hash;
        (!row.exact || row.solutions == most)
            && row.solution_hash.as_ref().filter(|_| is_unique).is_none_or(is_same)
    })
}

/// Fills the column `agree`. A row that is marked as disputed stays so, since the other side may have been taken out.
pub fn cross_check(rows: &mut [Row]) {
    let mut by_puzzle: HashMap<(String, usize), Vec<&mut Row>> = HashMap::new();
    rows.iter_mut().for_each(|row| by_puzzle.entry((row.set.clone(), row.puzzle)).or_default().push(row));
    for rows in by_puzzle.into_values() {
        let all_agree = agree(&rows);
        for row in rows {
            row.agree = Some(all_agree && row.outcome != Outcome::Wrong && row.agree != Some(false));
        }
    }
}
