//! `hint`: the next move, a little at a time.
//!
//! Each level repeats the one before and adds to it. No drawing has candidates, which would give other cells away.

mod lead;
mod speech;
mod techniques;

use std::time::Duration;

use unica_model::Refusal;
use unica_solve::logic::human::Repertoire;

use self::speech::Speaker;
use crate::advice::Restated;
use crate::command::Command;
use crate::explain::{Explanation, Move};
use crate::options::Arity;
use crate::run::{Context, Exit, Sources};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

pub const COMMAND: Command = Command::new::<Options>(
    "hint",
    "Give a little help: where to look, then the technique, then the move",
    "\
Each answer ends with the command that tells more. A half-filled grid works as the puzzle too, but only --played can \
tell which of your entries is wrong. --timeout is 60 seconds unless given.

Examples:
  unica hint puzzle.txt
  unica hint 1.....1..3.....2 --played \"r1c2=4 r1c3=2\" --show move",
    run,
);

crate::options! {
    struct Options {
        /// How much to give away
        #[option(value = "WHAT", default = "where")]
        show: Show,
        /// What you have filled in: the grid as it stands, or moves such as "r3c5=7 r1c2-46" (place 7; remove 4
        /// and 6), or a file of either
        #[option(arity = Arity::Repeated, value = "GRID|MOVES")]
        played: Vec<String>,
        sources: Sources,
    }
}

crate::choices! {
    enum Show {
        /// Where to look
        Where = "where",
        /// Also the technique
        Technique = "technique",
        /// Also the move, and why it holds
        Move = "move",
    }
}

fn run(context: &Context) -> Result<Exit, Refusal> {
    let Options { show, played, sources } = context.options()?;
    let mut input = sources.open(context)?;
    let (record, puzzle) = input.require_one("a hint is for one, so pass that one's grid")?;
    let moves = Move::read_all(&played, &record, &puzzle)?;
    let (repertoire, budget) = (Repertoire::default(), context.budget().or_timeout(DEFAULT_TIMEOUT));
    let mut explanation = Explanation::new(&puzzle, &moves, &repertoire, budget);
    if let Some(dispute) = explanation.verdict.dispute() {
        return Err(Refusal::Disputed(dispute.to_owned()));
    }
    let input = Restated::puzzle(context, &input, &record, &puzzle);
    let speaker = Speaker { record: &record, puzzle: &puzzle, moves: &moves, played: &played, input, show };
    context.console.show(&speaker.answer(&mut explanation))?;
    Ok(Exit::Done)
}
