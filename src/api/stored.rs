//! A record as text, to be sent to another process.
//!
//! It is read back without the readers, so no option and no guess can change what it means.

use serde::{Deserialize, Serialize};

use super::{Record, Refusal};
use crate::puzzle::{self, Claim, Details, Grid, Puzzle, Shape, Spec, Value};

#[derive(Serialize, Deserialize)]
struct Stored {
    content: Content,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    claim: Option<StoredClaim>,
}

#[derive(Serialize, Deserialize)]
enum Content {
    Classic(String),
    Spec(Spec),
    Unreadable(String),
}

#[derive(Serialize, Deserialize)]
enum StoredClaim {
    Missing,
    Grid(String),
    NotAGrid(Box<str>),
    Destroyed,
}

fn grid(line: &str) -> Grid {
    line.chars().map(Value::from_symbol).collect()
}

impl Record {
    /// One line from which [`Record::restore`] gives back the puzzle or the reason why there is none, the
    /// id and the claimed solution. The line is no file format, and may change between releases.
    ///
    /// ```
    /// let record = unica::Reader::default().parse("1.....1..3.....2", Some("1423321423414132"))?;
    /// let restored = unica::Record::restore(&record.store())?;
    /// assert_eq!((restored.puzzle(), restored.claimed_solution()), (record.puzzle(), record.claimed_solution()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn store(&self) -> String {
        let content = match self.puzzle() {
            Ok(puzzle) if puzzle.is_plain() && puzzle.shape().is_classic() => {
                Content::Classic(puzzle.givens().to_string())
            }
            Ok(puzzle) => Content::Spec(Spec::of(puzzle)),
            Err(cause) => Content::Unreadable(cause.to_string()),
        };
        let details = self.0.details();
        let claim = details.claim.as_ref().map(|claim| match claim {
            Claim::Missing => StoredClaim::Missing,
            Claim::Grid(grid) => StoredClaim::Grid(grid.to_string()),
            Claim::NotAGrid(cause) => StoredClaim::NotAGrid(cause.clone()),
            Claim::Destroyed => StoredClaim::Destroyed,
        });
        serde_json::to_string(&Stored { content, id: details.id.clone(), claim }).expect("it is plain data")
    }

    /// The record of which [`Record::store`] made `line`.
    pub fn restore(line: &str) -> Result<Record, Refusal> {
        let Stored { content, id, claim } = serde_json::from_str(line).map_err(Refusal::new)?;
        let puzzle = match content {
            Content::Classic(givens) => {
                Ok(Puzzle::new(Shape::classic(), grid(&givens)).map_err(Refusal::new)?)
            }
            Content::Spec(spec) => Ok(spec.to_puzzle().map_err(Refusal::new)?),
            Content::Unreadable(cause) => Err(cause.into()),
        };
        let claim = claim.map(|claim| match claim {
            StoredClaim::Missing => Claim::Missing,
            StoredClaim::Grid(line) => Claim::Grid(grid(&line)),
            StoredClaim::NotAGrid(cause) => Claim::NotAGrid(cause),
            StoredClaim::Destroyed => Claim::Destroyed,
        });
        let details =
            (id.is_some() || claim.is_some()).then(|| Details { id, claim, ..Details::default() }.into());
        Ok(Record(puzzle::Record { details, ..puzzle::Record::alone(puzzle) }))
    }
}
