//! The best finds of a hunt as a table, and those of its shards as one.

use std::cmp::Reverse;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unica_jobs::check::Checker;
use unica_jobs::run::shard::{Shards, Work};
use unica_jobs::run::{Context, Destination, Exit, Output};
use unica_model::Refusal;
use unica_model::format::write::table::{Field, Table, TableFormat};
use unica_model::puzzle::{Puzzle, Spec, Status};
use unica_model::words::{counted, grouped};
use unica_solve::logic::ser::Ser;

use super::Goal;
use crate::hunt::request::class_of;

/// A shard's label holds this.
#[derive(Serialize, Deserialize)]
pub struct Harvest {
    pub goal: Goal,
    /// The number of finds that are wanted, and the merit that they are to have.
    pub wanted: usize,
    pub target: Option<i32>,
    /// Each has its merit, and the best come first.
    pub finds: Vec<(i32, Spec)>,
}

/// A puzzle that is more than its givens needs its spec.
pub fn table(goal: Goal, board: &Puzzle, format: TableFormat) -> Table {
    let further = [(goal == Goal::Hard).then_some("ser"), (!board.fits_a_line()).then_some("spec")];
    Table::new(format, &["puzzle", "clues"].into_iter().chain(further.into_iter().flatten()).collect_vec())
}

impl Harvest {
    fn puzzles(&self) -> Result<Vec<(i32, Puzzle)>, Refusal> {
        let read = |(merit, spec): &(i32, Spec)| spec.to_puzzle().map(|puzzle| (*merit, puzzle));
        self.finds.iter().map(read).try_collect().map_err(|error| Refusal::Rejected(error.to_string()))
    }

    /// Writes the table. All the engines confirm each find first, since it may have come from a file.
    pub fn write(&self, table: &Table, output: Output) -> Result<(), Refusal> {
        let finds = self.puzzles()?;
        let verdicts = Checker::default().check_all(finds.iter().map(|(_, puzzle)| puzzle));
        if let Some(((_, puzzle), _)) =
            finds.iter().zip(verdicts).find(|(_, own)| own.status != Status::Unique)
        {
            output.abandon(false);
            return Err(Refusal::Disputed(format!(
                "the engines do not confirm that {} is unique",
                puzzle.givens()
            )));
        }
        let row = |(merit, puzzle): &(i32, Puzzle)| {
            let field = |name: &String| match name.as_str() {
                "puzzle" => Field::Text(puzzle.shape().line(puzzle.givens()).into()),
                "clues" => Field::Number(puzzle.givens().filled() as u64),
                "ser" => Field::Json(Ser(*merit as u8).value().into()),
                _ => Field::Json(Spec::of(puzzle).to_json()),
            };
            table.names.iter().map(field).collect_vec().into_iter()
        };
        output.complete(&[table.header(), table.rows(finds.iter().map(row))].concat())
    }

    /// Says whether the target was reached.
    pub fn conclude(&self, context: &Context) -> Exit {
        let reached =
            self.finds.iter().filter(|(merit, _)| self.target.is_none_or(|target| *merit >= target)).count();
        if reached == self.wanted {
            return Exit::Done;
        }
        let kind = self.target.map(|target| format!(" with {} or better", self.goal.describe(target)));
        let (reached, wanted) = (grouped(reached as u64), counted(self.wanted as u64, "puzzle"));
        context.console.error(&format!("only {reached} of {wanted}{}", kind.unwrap_or_default()));
        Exit::Unmet
    }
}

/// Writes the best finds of all the shards, one of each class.
pub fn merge(context: &Context, shards: &Shards, destination: &Destination) -> Result<Exit, Refusal> {
    let damaged = || Refusal::Rejected("a shard's label does not hold its finds".to_owned());
    let (mut finds, mut last) = (Vec::new(), None);
    for work in shards.works() {
        let Work::Hunt { harvest, .. } = work else { return Err(damaged()) };
        finds.extend(last.insert(Harvest::deserialize(harvest).map_err(|_| damaged())?).puzzles()?);
    }
    let (mut whole, own) = last.zip(shards.table()).ok_or_else(damaged)?;
    let table = Table { format: destination.table_format()?.unwrap_or(own.format), ..own.clone() };
    finds.sort_by_key(|&(merit, _)| Reverse(merit));
    let best = finds.iter().unique_by(|(_, puzzle)| class_of(puzzle)).take(whole.wanted);
    whole.finds = best.map(|(merit, puzzle)| (*merit, Spec::of(puzzle))).collect();
    whole.write(&table, destination.open(&shards.sources(), context)?.holding(&table)?)?;
    Ok(whole.conclude(context))
}
