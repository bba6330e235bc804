//! `explain`: its options and its columns.

use itertools::Itertools;
use serde_json::json;
use unica_model::Refusal;
use unica_model::format::write::table::Field;
use unica_model::puzzle::{Budget, Placement, Puzzle, Status, Verdict};
use unica_model::render::wrap;
use unica_solve::logic::human::{Repertoire, Stage, Technique};

use super::Explanation;
use super::trace::{self, Format, Options};
use crate::job::{self, DefaultOutput, Form, Job, Kind, Selection, Writer};
use crate::run::{Chunk, Exit, Item};

/// A whole path, without the candidates before each step.
pub struct Path {
    pub verdict: Verdict,
    pub steps: Vec<Step>,
    pub end: Step,
}

pub struct Step {
    pub technique: &'static str,
    pub placements: Vec<Placement>,
    pub eliminations: Vec<Placement>,
    pub text: String,
}

impl Path {
    pub fn of(puzzle: &Puzzle, repertoire: &Repertoire, budget: Budget) -> Path {
        let step = |Stage { technique, hint, .. }: Stage| Step {
            technique,
            placements: hint.placements,
            eliminations: hint.eliminations,
            text: [vec![hint.text], hint.details].concat().join("\n"),
        };
        let mut explanation = Explanation::new(puzzle, &[], repertoire, budget);
        let steps = explanation.by_ref().map(step).collect();
        Path { steps, end: step(explanation.closing()), verdict: explanation.verdict }
    }
}

type Column = job::Column<Path, ()>;

const COLUMNS: &[Column] = &[
    Column::SOURCE,
    Column::INDEX,
    Column::ID,
    Column::PUZZLE,
    Column::new("status", Kind::Text, "The verdict in one word", |row| {
        Some(Field::Word(row.finding.map_or(Status::Unreadable, |path| path.verdict.status).name()))
    }),
    Column::new("outcome", Kind::Text, "solved, contradiction, ambiguous, stuck or stopped", |row| {
        Some(Field::Word(row.finding?.end.technique))
    }),
    Column::new("reason", Kind::Text, "The outcome in words, or what the engines dispute", |row| {
        match row.finding {
            Some(path) => Some(path.verdict.dispute().unwrap_or(&path.end.text).into()),
            None => row.cause(),
        }
    }),
    Column::new("steps", Kind::Steps, "Each step's technique, placements, eliminations and text", |row| {
        let shape = row.puzzle()?.shape();
        let names = |all: &[Placement]| all.iter().map(|&one| shape.placement_name(one)).collect_vec();
        let object = |Step { technique, placements, eliminations, text }: &Step| json!({"technique": technique, "placements": names(placements), "eliminations": names(eliminations), "text": text});
        Some(Field::Json(row.finding?.steps.iter().map(object).collect()))
    }),
    Column::SPEC,
];

pub(crate) fn list_of_techniques() -> String {
    let family = |(family, names): (&str, Vec<&str>)| {
        wrap(&format!("  {family}: {}", names.join(", ")), 100).join("\n")
    };
    format!(
        "Techniques, by family (also: basic, default, all):\n{}",
        Technique::families().into_iter().map(family).join("\n")
    )
}

pub struct Explain {
    repertoire: Repertoire,
    budget: Budget,
}

impl Job for Explain {
    const NAME: &str = "explain";
    const ABOUT: &str = "Solve each puzzle as a player would, and say why each step holds";
    const DETAILS: &str = "\
Examples:
  unica explain puzzle.txt -o path.html
  unica explain puzzles.txt -o traces.jsonl
  unica explain 1.....1..3.....2 --played \"r1c2=4 r1c3=3\" --next";

    type Options = Options;
    type Finding = Path;
    type Need = ();

    const COLUMNS: &[Column] = COLUMNS;
    const FORMS: &[(Form, Writer<Explain>)] = &[
        (
            Form::new("text", "The steps in sentences", &[]),
            Writer::Whole(|context, options, input| trace::write(context, &options, input, Format::Text)),
        ),
        (
            Form::new(
                "jsonl",
                "A step a line, with its record's source, index and id; with --columns, a table",
                &["jsonl", "ndjson"],
            )
            .or(&["ndjson"]),
            Writer::Whole(|context, options, input| trace::write(context, &options, input, Format::Jsonl)),
        ),
        (
            Form::new("html", "A page with a drawing for each step", &["html", "htm"]).or(&["htm"]),
            Writer::Whole(|context, options, input| trace::write(context, &options, input, Format::Html)),
        ),
        (
            Form::new("svg", "The drawing of one hint, with --next", &["svg"]),
            Writer::Whole(|context, options, input| trace::write(context, &options, input, Format::Svg)),
        ),
    ];
    const OUTPUT: DefaultOutput = DefaultOutput::FirstForm;

    fn new(options: Options, _: &Selection<Path, ()>, budget: Budget) -> Result<Explain, Refusal> {
        if options.next || options.spaces || !options.played.is_empty() {
            return Err(Refusal::usage("--next, --played and --spaces do not apply to a table"));
        }
        Ok(Explain { repertoire: options.techniques, budget })
    }

    fn work(&self, items: &[Item]) -> Vec<Path> {
        items.iter().map(|item| Path::of(item.puzzle, &self.repertoire, self.budget.clone())).collect()
    }

    fn remark(&self, item: Item, path: &Path, chunk: &mut Chunk) -> Option<Status> {
        if let Some(dispute) = path.verdict.dispute() {
            chunk.report_error(Exit::Disagreement, item.record, dispute);
        }
        Some(path.verdict.status)
    }
}
