//! Sheets of puzzles to print, with the solutions on pages of their own.
//!
//! ```text
//!   figure        one puzzle or solution with its words, and its measures
//!   layout        which figures share a page, and how large each is
//!   html, pdf     the same pages in each format
//! ```
//!
//! Invariant: a sheet has all of a puzzle, or else the puzzle is refused. No puzzle is made illegible to share a page.

mod figure;
mod html;
mod layout;
mod pdf;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Grid, Puzzle, Record, Status};
use unica_model::words::counted;
use unica_solve::engine::AUTO;

use self::figure::Figure;
use self::layout::Layout;
use crate::check::Checker;
use crate::job::Form;
use crate::run::{Context, Destination, Output, Source};

const MOST_PUZZLES: u64 = 1000;
const MOST_PER_PAGE: usize = 24;
/// So many puzzles are solved at once, between two reports of progress.
const BATCH: usize = 16;

pub(crate) const HTML: Form =
    Form::new("html", "Sheets to print, with the solutions on the last", &["html", "htm"]);
pub(crate) const PDF: Form = Form::new("pdf", "The same sheets as a PDF", &["pdf"]);

crate::options! {
    pub struct Options {
        /// Puzzles on a page [default: by their size]
        #[option(value = "N")]
        per_page: Option<usize>,
        /// Size of the paper [default: a4; HTML fits either]
        paper: Option<Paper>,
        /// Leave out the pages of solutions
        no_solutions: bool,
    }
}

crate::choices! {
    pub enum Paper {
        A4 = "a4" | "A4",
        Letter = "letter" | "Letter",
    }
}

impl Options {
    /// Refuses these options for an output that is not sheets.
    pub(crate) fn refuse_if_given(&self) -> Result<(), Refusal> {
        if self.per_page.is_some() || self.paper.is_some() || self.no_solutions {
            return Err(Refusal::usage(
                "--per-page, --paper and --no-solutions apply only to sheets; name the output .pdf or .html",
            ));
        }
        Ok(())
    }
}

/// The file, and what its reader should hear about it.
#[derive(Debug)]
pub struct Printed {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

/// Makes the sheets that `convert` would write for these puzzles, each with its id if it has one.
///
/// `budget` holds for solving each puzzle. One that is not found to be unique is printed without a solution.
pub fn to_pdf(
    puzzles: &[(Puzzle, Option<String>)],
    options: &Options,
    budget: Budget,
) -> Result<Printed, Refusal> {
    admit_count(puzzles.len() as u64)?;
    let record = |(puzzle, id): &(Puzzle, Option<String>)| {
        let mut record = Record::alone(Ok(puzzle.clone()));
        record.details.get_or_insert_default().id = id.as_deref().map(Box::from);
        record
    };
    let mut sheets = Sheets::new(options, Medium::Pdf)?;
    sheets.add_records(&Vec::from_iter(puzzles.iter().map(record)), budget, |_| {})?;
    sheets.print()
}

pub(crate) fn admit_count(count: u64) -> Result<(), Refusal> {
    if count > MOST_PUZZLES {
        return Err(Refusal::Unsupported(format!("sheets hold at most {MOST_PUZZLES} puzzles")));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Medium {
    Html,
    Pdf,
}

impl Medium {
    pub fn open(
        self,
        destination: &Destination,
        inputs: &[Source],
        context: &Context,
    ) -> Result<Output, Refusal> {
        match self {
            Medium::Html => destination.open(inputs, context),
            Medium::Pdf => destination.open_pdf(inputs, context),
        }
    }
}

pub(crate) struct Entry {
    pub puzzle: Puzzle,
    /// The solution is there only if it is the only one.
    pub solution: Option<Grid>,
    pub caption: String,
}

pub(crate) struct Sheets {
    options: Options,
    medium: Medium,
    layout: Layout,
    puzzles: Vec<Figure>,
    solutions: Vec<Figure>,
    warnings: Vec<String>,
}

impl Sheets {
    pub fn new(options: &Options, medium: Medium) -> Result<Sheets, Refusal> {
        if let Some(count) = options.per_page.filter(|count| !(1..=MOST_PER_PAGE).contains(count)) {
            return Err(Refusal::bad_value(
                "per_page",
                count,
                format!("give a number from 1 to {MOST_PER_PAGE}"),
            ));
        }
        let paper = options.paper.or((medium == Medium::Pdf).then_some(Paper::A4));
        Ok(Sheets {
            options: options.clone(),
            medium,
            layout: Layout::new(paper, options.per_page),
            puzzles: Vec::new(),
            solutions: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// Adds a puzzle under this number, or refuses it if it cannot be printed.
    pub fn add(&mut self, number: u64, Entry { puzzle, solution, caption }: Entry) -> Result<(), Refusal> {
        let figure = self.figure(number, &puzzle, &caption).map_err(Refusal::Unsupported)?;
        if figure.has_spelled_characters {
            self.warnings.push(format!(
                "puzzle {number} has characters that a PDF cannot show, so they are written as [U+...]; \
                 HTML shows them"
            ));
        }
        if let Some(side) = self.layout.cramped_cell(&figure) {
            self.warnings
                .push(format!("puzzle {number} has cells of only {side:.1} mm; enlarge it to larger paper"));
        }
        self.puzzles.push(figure);
        if let Some(solution) = solution.filter(|_| !self.options.no_solutions) {
            self.solutions.push(Figure::of_solution(number, puzzle, solution));
        }
        Ok(())
    }

    fn figure(&self, number: u64, puzzle: &Puzzle, caption: &str) -> Result<Figure, String> {
        let figure = Figure::of_puzzle(number, puzzle, caption, self.medium);
        let figure = figure.and_then(|figure| self.layout.admit(&figure).map(|()| figure));
        figure.map_err(|cause| format!("puzzle {number} cannot be printed: {cause}"))
    }

    /// Solves and adds the records that are puzzles, each under its place in the list. `advance` hears how many
    /// are done.
    pub fn add_records(
        &mut self,
        records: &[Record],
        budget: Budget,
        mut advance: impl FnMut(u64),
    ) -> Result<(), Refusal> {
        let mut items = Vec::new();
        for (number, record) in (1..).zip(records) {
            let Ok(puzzle) = &record.puzzle else { continue };
            // What cannot be printed is refused before any search.
            let figure = self.figure(number, puzzle, &caption(record, puzzle, None));
            figure.map_err(|cause| Refusal::Unsupported(record.locate(&cause)))?;
            items.push((number, record, puzzle));
        }
        let checker = Checker::of(vec![(AUTO.name, AUTO.by_default())]).with_budget(budget);
        for batch in items.chunks(BATCH) {
            advance(batch[0].0 - 1);
            let puzzles = batch.iter().map(|&(.., puzzle)| puzzle);
            let verdicts = if self.options.no_solutions { Vec::new() } else { checker.check_all(puzzles) };
            let mut verdicts = verdicts.into_iter();
            for &(number, record, puzzle) in batch {
                let verdict = verdicts.next();
                if let Some(dispute) = verdict.as_ref().and_then(|verdict| verdict.dispute()) {
                    return Err(Refusal::Disputed(record.locate(dispute)));
                }
                let flaw = verdict.as_ref().and_then(|verdict| flaw(verdict.status));
                if let Some(flaw) = flaw {
                    let warning = format!("puzzle {number} {flaw}, so it is printed without a solution");
                    self.warnings.push(record.locate(&warning));
                }
                let unique = verdict.filter(|verdict| verdict.status == Status::Unique);
                let solution = unique.and_then(|verdict| verdict.solutions.into_iter().next());
                self.add(
                    number,
                    Entry { puzzle: puzzle.clone(), solution, caption: caption(record, puzzle, flaw) },
                )?;
            }
        }
        Ok(())
    }

    fn print(self) -> Result<Printed, Refusal> {
        let mut pages = self.layout.pages_of_puzzles(&self.puzzles);
        pages.extend(self.layout.pages_of_solutions(&self.solutions));
        let bytes = match self.medium {
            Medium::Html => html::write(&pages, &self.layout).into_bytes(),
            Medium::Pdf if pages.is_empty() => return Err(Refusal::usage("a PDF needs at least one puzzle")),
            Medium::Pdf => pdf::write(&pages, &self.layout)?,
        };
        Ok(Printed { bytes, warnings: self.warnings })
    }

    pub fn write_to(self, output: Output, context: &Context) -> Result<(), Refusal> {
        match self.print() {
            Ok(Printed { bytes, warnings }) => {
                for warning in &warnings {
                    context.console.warn(warning);
                }
                output.complete(&bytes)
            }
            Err(refusal) => {
                output.abandon(false);
                Err(refusal)
            }
        }
    }
}

/// Says why a puzzle has no solution to print, in words that follow its name.
fn flaw(status: Status) -> Option<&'static str> {
    match status {
        Status::Unique => None,
        Status::Multiple => Some("has several solutions"),
        Status::Contradictory | Status::Inconsistent => Some("cannot be solved"),
        _ => Some("is not known to be unique"),
    }
}

fn caption(record: &Record, puzzle: &Puzzle, flaw: Option<&str>) -> String {
    let mut caption = counted(puzzle.givens().filled() as u64, "given");
    if let Some(id) = record.id() {
        caption = format!("{id} · {caption}");
    }
    if let Some(flaw) = flaw {
        caption += &format!(" · It {flaw}.");
    }
    caption
}

#[cfg(test)]
mod tests;
