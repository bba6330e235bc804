//! `rate`: its options and its columns.

use itertools::Itertools;
use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Puzzle, Status};
use unica_model::render::terminal::draw;
use unica_model::render::{Mark, Picture};
use unica_solve::logic::ser::Ser;

use super::{Explained, Rater, Ratings, Scales, Score, Until};
use crate::job::{self, Drawing, Job, Kind, Row, Selection};
use crate::run::{Chunk, Item};

crate::options! {
    pub struct Options {
        /// Rate each puzzle's minlex form, so that equivalent puzzles get one SER
        canonical: bool,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Difficulty,
    /// The Explainer's path is followed up to this point.
    Path(Until),
    Type,
    W,
    B,
    TeDepth,
    Backdoors,
}

const WHOLE_PATH: &[Need] = &[Need::Path(Until::Solved)];

type Column = job::Column<Ratings, Need>;

const COLUMNS: &[Column] = &[
    Column::PUZZLE,
    Column::new("ser", Kind::Real, "The value of the hardest step", |row| ser(row, Explained::er))
        .needs(WHOLE_PATH),
    Column::new("ep", Kind::Real, "The same up to the first placement", |row| ser(row, Explained::ep))
        .needs(&[Need::Path(Until::FirstPlacement)]),
    Column::new("ed", Kind::Real, "The value of the first step", |row| ser(row, Explained::ed))
        .needs(&[Need::Path(Until::FirstStep)]),
    Column::new("hardest", Kind::Text, "The technique that gives the SER", |row| {
        Some(Field::Word(row.finding?.explained.as_ref()?.hardest()?))
    })
    .needs(WHOLE_PATH),
    Column::new("type", Kind::Integer, "From 1 (singles) to 5 (a hypothesis)", |row| {
        Some(row.finding?.five_types?.into())
    })
    .needs(&[Need::Type]),
    Column::new("reason", Kind::Text, "Why a rating is missing or only a bound", |row| match row.finding {
        Some(ratings) => Some(ratings.reason()?.into()),
        None => row.cause(),
    }),
    Column::new("difficulty", Kind::Text, "From easy to extreme, for any shape and rules", |row| {
        Some(field(row.finding?.assessment?.difficulty, |word| Field::Word(word.name())))
    })
    .needs(&[Need::Difficulty])
    .on_request(),
    Column::new("technique", Kind::Text, "The hardest technique that it needs", |row| {
        Some(Field::Word(row.finding?.assessment?.technique?))
    })
    .needs(&[Need::Difficulty])
    .on_request(),
    Column::new("w", Kind::Real, "The longest whip that is needed", |row| {
        Some(field(row.finding?.w?, Field::from))
    })
    .needs(&[Need::W])
    .on_request(),
    Column::new("b", Kind::Real, "The longest braid that is needed", |row| {
        Some(field(row.finding?.b?, Field::from))
    })
    .needs(&[Need::B])
    .on_request(),
    Column::new("te_depth", Kind::Real, "The depth of trial and error", |row| {
        Some(field(row.finding?.te_depth?, Field::from))
    })
    .needs(&[Need::TeDepth])
    .on_request(),
    Column::new("backdoor_size", Kind::Real, "The fewest cells to be told for singles to solve it", |row| {
        Some(field(row.finding?.backdoor_size?, Field::from))
    })
    .needs(&[Need::Backdoors])
    .on_request(),
    Column::new("backdoors", Kind::Integer, "The number of such sets of cells", |row| {
        Some(Field::Number(row.finding?.backdoors?))
    })
    .needs(&[Need::Backdoors])
    .on_request(),
    Column::new("ser_steps", Kind::List, "The Explainer's steps", |row| {
        Some(Field::list(row.finding?.explained.as_ref()?.steps.iter().map(ToString::to_string)))
    })
    .needs(WHOLE_PATH)
    .on_request(),
    Column::SOURCE.on_request(),
    Column::INDEX.on_request(),
    Column::ID.on_request(),
    Column::CLUES.on_request(),
    Column::new("status", Kind::Text, "The verdict in one word", |row| {
        Some(Field::Word(row.finding.map_or(Status::Unreadable, |ratings| ratings.status).name()))
    })
    .on_request(),
    Column::SPEC,
];

/// As JSON, a whole SER keeps its decimal.
fn ser(row: Row<'_, Ratings>, read: fn(&Explained) -> Score<Ser>) -> Option<Field<'_>> {
    Some(field(read(row.finding?.explained.as_ref()?), |ser| Field::Json(ser.value().into())))
}

fn field<'a, T: ToString>(score: Score<T>, number: impl Fn(T) -> Field<'a>) -> Field<'a> {
    match score {
        Score::Exactly(value) => number(value),
        Score::AtLeast(bound) => Field::AtLeast(bound.to_string()),
        Score::Infinite => Field::Infinite,
    }
}

impl Options {
    /// Gives the rater that works out just these `needs`.
    pub fn rater(&self, needs: &[Need], budget: Budget) -> Rater {
        let ser = needs
            .iter()
            .filter_map(|need| if let Need::Path(until) = need { Some(*until) } else { None })
            .max();
        let [difficulty, five_types, w, b, te_depth, backdoors] =
            [Need::Difficulty, Need::Type, Need::W, Need::B, Need::TeDepth, Need::Backdoors]
                .map(|need| needs.contains(&need));
        Rater::new(
            Scales { difficulty, ser, five_types, w, b, te_depth, backdoors, canonical: self.canonical },
            budget,
        )
    }
}

pub fn default_columns() -> Selection<Ratings, Need> {
    Selection::defaults(COLUMNS)
}

pub struct Rate {
    rater: Rater,
    has_reasons: bool,
}

impl Job for Rate {
    const NAME: &str = "rate";
    const ABOUT: &str = "Rate each puzzle: from easy to extreme, by Sudoku Explainer, or by Berthier";
    const DETAILS: &str = "\
Only a unique puzzle has a rating. One that runs out of time is a lower bound, as in >=9.5.

Examples:
  unica rate puzzles.txt --columns puzzle,difficulty,technique
  unica rate puzzles.txt --columns puzzle,ser,w,te_depth --timeout 10 -o ratings.csv";

    type Options = Options;
    type Finding = Ratings;
    type Need = Need;

    const COLUMNS: &[Column] = COLUMNS;
    const DRAW: Option<Drawing<Rate>> = Some(|_, item, ratings| in_words(item.puzzle, ratings));

    fn new(options: Options, selection: &Selection<Ratings, Need>, budget: Budget) -> Result<Rate, Refusal> {
        let mut needs = selection.all_needs().copied().collect_vec();
        // The drawing on a terminal says the difficulty.
        if !selection.is_table {
            needs.push(Need::Difficulty);
        }
        Ok(Rate { rater: options.rater(&needs, budget), has_reasons: selection.has("reason") })
    }

    fn work(&self, items: &[Item]) -> Vec<Ratings> {
        self.rater.rate_all(&Item::puzzles(items))
    }

    fn remark(&self, item: Item, ratings: &Ratings, chunk: &mut Chunk) -> Option<Status> {
        if !self.has_reasons
            && let Some(reason) = ratings.reason()
        {
            chunk.warn(item.record, &reason);
        }
        Some(ratings.status)
    }
}

fn in_words(puzzle: &Puzzle, ratings: &Ratings) -> String {
    const TYPES: [&str; 6] = [
        "the grid is full",
        "singles are enough",
        "it needs pairs, triples or intersections of a box and a line",
        "it needs quads, fish or uniqueness patterns",
        "it needs wings or chains",
        "it needs a hypothesis",
    ];
    let mut lines = Vec::from_iter(ratings.assessment.map(|assessment| assessment.sentence()));
    if let Some(explained) = &ratings.explained {
        let hardest = explained.hardest().map(|technique| format!(" ({technique})")).unwrap_or_default();
        let (er, ep, ed) = (explained.er(), explained.ep(), explained.ed());
        lines.push(format!("SER {er}{hardest}; up to the first placement {ep}, and the first step {ed}."));
    }
    lines.extend(ratings.five_types.map(|number| format!("Type {number} of 5: {}.", TYPES[number])));
    let lead = if lines.is_empty() { "No rating" } else { "Note" };
    lines.extend(ratings.reasons.iter().map(|reason| format!("{lead}: {reason}.")));
    draw(&Picture::of(puzzle).marking(puzzle.clashing_cells(), Mark::Fault)) + &lines.iter().join("\n") + "\n"
}
