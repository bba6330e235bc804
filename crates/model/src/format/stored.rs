//! A record as text, to be sent to another process.
//!
//! It is read back without the readers, so no option and no guess can change what it means.

use serde::{Deserialize, Serialize};

use crate::Refusal;
use crate::puzzle::{Claim, Details, Grid, Puzzle, Record, Shape, Spec, Value};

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

fn damaged(cause: impl ToString) -> Refusal {
    Refusal::Unreadable(cause.to_string())
}

fn grid(line: &str) -> Grid {
    line.chars().map(Value::from_symbol).collect()
}

impl Record {
    /// Gives one line that holds the puzzle or the reason why there is none, the id and the claimed solution.
    pub fn store(&self) -> String {
        let content = match &self.puzzle {
            Ok(puzzle) if puzzle.is_plain() && puzzle.shape().is_classic() => {
                Content::Classic(puzzle.givens().to_string())
            }
            Ok(puzzle) => Content::Spec(Spec::of(puzzle)),
            Err(cause) => Content::Unreadable(self.locate(cause)),
        };
        let details = self.details();
        let claim = details.claim.as_ref().map(|claim| match claim {
            Claim::Missing => StoredClaim::Missing,
            Claim::Grid(grid) => StoredClaim::Grid(grid.to_string()),
            Claim::NotAGrid(cause) => StoredClaim::NotAGrid(cause.clone()),
            Claim::Destroyed => StoredClaim::Destroyed,
        });
        serde_json::to_string(&Stored { content, id: details.id.clone(), claim }).expect("it is plain data")
    }

    /// Gives back the record of which [`Record::store`] made `line`.
    pub fn restore(line: &str) -> Result<Record, Refusal> {
        let Stored { content, id, claim } = serde_json::from_str(line).map_err(damaged)?;
        let puzzle = match content {
            Content::Classic(givens) => Ok(Puzzle::new(Shape::classic(), grid(&givens)).map_err(damaged)?),
            Content::Spec(spec) => Ok(spec.to_puzzle().map_err(damaged)?),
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
        Ok(Record { details, ..Record::alone(puzzle) })
    }
}
