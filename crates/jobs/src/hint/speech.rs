//! A hint in words, at each level.

use itertools::Itertools;
use unica_model::puzzle::{Cell, Grid, House, HouseKind, Placement, Puzzle, Record, Status};
use unica_model::render::terminal::draw;
use unica_model::render::{Mark, Picture};
use unica_model::words::{counted, listed};
use unica_solve::logic::human::{End, Role, Stage};

use super::{Show, lead, techniques};
use crate::advice::{Restated, as_typed, note_on_symbols, paragraph};
use crate::explain::{Explanation, Move};

/// A place is named by at most so many of its cells.
const MOST_NAMED: usize = 6;

pub(super) struct Speaker<'a> {
    pub record: &'a Record,
    pub puzzle: &'a Puzzle,
    pub moves: &'a [Move],
    /// The moves as they were typed.
    pub played: &'a [String],
    pub input: Restated,
    pub show: Show,
}

/// Where to look.
struct Place {
    name: String,
    cells: Vec<Cell>,
}

impl Speaker<'_> {
    pub fn answer(&self, explanation: &mut Explanation) -> String {
        if explanation.has_no_solution() {
            return self.about_no_solution();
        } else if explanation.status() == Status::Unknown {
            let reason = explanation.verdict.reason.as_deref().unwrap_or_default();
            return self.remark(&format!(
                "There is no hint, since it is not known whether the puzzle has a solution: {reason}."
            ));
        }
        let steps = lead::steps(explanation);
        let empty = counted((self.puzzle.shape().cell_count() - self.grid().filled()) as u64, "empty cell");
        match (&steps[..], explanation.end()) {
            ([mistake], _) if mistake.technique == "mistake" => self.about_mistake(mistake),
            (_, Some(End::Ambiguous)) => self.remark(&format!(
                "No further cell can be deduced. The puzzle has several solutions, and each of the {empty} \
                     differs between them."
            )) + "\n"
                + &self.input.suggest("To see what would make it sound", "diagnose", &[]),
            ([], Some(End::Solved)) => self.remark("The grid is complete and correct."),
            ([], _) => self.remark(&format!("There is no hint. {}", explanation.closing().hint.text)),
            _ => self.about_steps(&steps, explanation.status() == Status::Multiple),
        }
    }

    /// The grid as the player has it, with any wrong entries.
    fn grid(&self) -> Grid {
        let mut grid = self.puzzle.givens().clone();
        for made in self.moves {
            if let Move::Place(at) = made {
                grid[at.cell] = Some(at.value);
            }
        }
        grid
    }

    fn drawing(&self, grid: &Grid, cells: &[Cell], mark: Mark) -> String {
        draw(&Picture::of(self.puzzle).showing(grid).marking(cells.to_vec(), mark))
            + &note_on_symbols(self.record, self.puzzle)
    }

    fn remark(&self, text: &str) -> String {
        self.drawing(&self.grid(), &[], Mark::Note) + &paragraph("", text)
    }

    fn about_no_solution(&self) -> String {
        let mut text = self.drawing(self.puzzle.givens(), &self.puzzle.clashing_cells(), Mark::Fault);
        let cause =
            self.puzzle.describe_clashes().first().map(|clash| format!(": {clash}")).unwrap_or_default();
        text += &paragraph("", &format!("This grid has no solution, so no hint would help{cause}."));
        text += &paragraph(
            "",
            if self.played.is_empty() {
                "If some values are your own, pass the printed givens as the puzzle and your grid as --played, to \
                 learn which are wrong."
            } else {
                "The fault is in the givens, and not in what you played."
            },
        );
        text + "\n" + &self.input.suggest("To look for a miscopied given", "diagnose", &[])
    }

    fn about_mistake(&self, mistake: &Stage) -> String {
        let wrong = mistake.hint.figure.cells.iter().map(|&(cell, _)| cell).collect_vec();
        let count = match wrong.len() {
            1 => "One of your moves is wrong".to_owned(),
            count => format!("{count} of your moves are wrong"),
        };
        let home = self.home(wrong[0]);
        let mut text = match self.show {
            Show::Where => self.drawing(&self.grid(), &home.cells, Mark::Note),
            _ => self.drawing(&self.grid(), &wrong, Mark::Fault),
        };
        let names = listed(wrong.iter().unique().map(|&cell| self.puzzle.shape().cell_name(cell)));
        match self.show {
            Show::Where => {
                text += &paragraph("", &format!("{count}. Look at {home}."));
                text + "\n" + &self.again("For the cell", self.played, &["--show", "technique"])
            }
            Show::Technique => {
                text += &paragraph("", &format!("{count}. Look at {names}."));
                text + "\n" + &self.again("For the reason", self.played, &["--show", "move"])
            }
            Show::Move => text + &argument("", &mistake.hint.text, &mistake.hint.details),
        }
    }

    fn about_steps(&self, steps: &[Stage], has_several_solutions: bool) -> String {
        let placements = steps.iter().flat_map(|step| step.hint.placements.clone()).collect_vec();
        let mut text = match self.show {
            Show::Move => self.moves_shown(steps, &placements),
            _ => self.places_shown(steps, &placements),
        };
        if has_several_solutions {
            text += &paragraph(
                "",
                "The puzzle has several solutions, so the hints may run out before it is full.",
            );
        }
        let next = match self.show {
            Show::Where => self.again("For the technique", self.played, &["--show", "technique"]),
            Show::Technique => self.again("For the move", self.played, &["--show", "move"]),
            Show::Move if self.grid().filled() + placements.len() == self.puzzle.shape().cell_count() => {
                return text + "That completes the grid.\n";
            }
            Show::Move => self.again("For the next hint", &self.played_after(steps, &placements), &[]),
        };
        text + "\n" + &next
    }

    /// Tells where to look, and on request the techniques.
    fn places_shown(&self, steps: &[Stage], placements: &[Placement]) -> String {
        let first = self.place(&steps[0]);
        let mut text = self.drawing(&self.grid(), &first.cells, Mark::Note);
        let prospect = match (placements.first(), steps.len()) {
            (Some(_), 1) => "It lets you fill a cell.".to_owned(),
            (Some(at), count) => format!(
                "It lets you rule out candidates, as the first of {count} steps that fill a cell in {}.",
                self.home(at.cell)
            ),
            (None, _) => "It lets you rule out candidates. This hint fills no cell.".to_owned(),
        };
        text += &paragraph("", &format!("Look at {}. {prospect}", first.name));
        if self.show == Show::Where {
            return text;
        }
        for (place, step) in steps.iter().enumerate() {
            let is_new = steps[..place].iter().all(|earlier| earlier.technique != step.technique);
            let meaning = techniques::meaning(step.technique).filter(|_| is_new);
            let meaning = meaning.map(|meaning| format!(": {meaning}")).unwrap_or_default();
            text += &match steps.len() {
                1 => paragraph("", &format!("The technique is {}{meaning}.", step.technique)),
                _ => paragraph(
                    &format!("  {}. ", place + 1),
                    &format!("{}, at {}{meaning}.", step.technique, self.place(step).name),
                ),
            };
        }
        text
    }

    /// Tells each step with its reason, below the grid with the new value or the cells that lose candidates.
    fn moves_shown(&self, steps: &[Stage], placements: &[Placement]) -> String {
        let mut grid = self.grid();
        for at in placements {
            grid[at.cell] = Some(at.value);
        }
        let changed = self.effects(steps, placements).iter().map(|made| made.candidate().cell).collect_vec();
        let mut text = self.drawing(&grid, &changed, Mark::Note);
        for (number, Stage { technique, hint, .. }) in (1..).zip(steps) {
            let lead = if steps.len() > 1 { format!("  {number}. ") } else { String::new() };
            text += &argument(&lead, &format!("{technique}: {}", hint.text), &hint.details);
        }
        let symbols = &self.record.details().symbols;
        for at in placements.iter().filter(|at| as_typed(at.value, symbols) != at.value.to_string()) {
            let name = self.puzzle.shape().cell_name(at.cell);
            text += &paragraph("", &format!("In your symbols, {name} is {}.", as_typed(at.value, symbols)));
        }
        text
    }

    /// What the player takes along. Eliminations that led to a cell are left out, since a player who keeps no
    /// pencil marks needs to hear them again.
    fn effects(&self, steps: &[Stage], placements: &[Placement]) -> Vec<Move> {
        if placements.is_empty() {
            steps.iter().flat_map(|step| &step.hint.eliminations).map(|&at| Move::Remove(at)).collect()
        } else {
            placements.iter().map(|&at| Move::Place(at)).collect()
        }
    }

    /// Gives the texts of `--played` once the steps are taken.
    fn played_after(&self, steps: &[Stage], placements: &[Placement]) -> Vec<String> {
        let spelled = |made: &Move| {
            let Placement { cell, value } = made.candidate();
            let sign = if matches!(made, Move::Place(_)) { '=' } else { '-' };
            format!("{}{sign}{}", self.puzzle.shape().cell_name(cell), as_typed(value, &self.input.symbols))
        };
        let (mut played, more) =
            (self.played.to_vec(), self.effects(steps, placements).iter().map(spelled).join(" "));
        match played.last_mut() {
            Some(last) if Move::is_list(last) => *last += &format!(" {more}"),
            _ => played.push(more),
        }
        played
    }

    fn again(&self, purpose: &str, played: &[String], more: &[&str]) -> String {
        let played = played.iter().flat_map(|text| ["--played", text]);
        self.input.suggest(purpose, "hint", &played.chain(more.iter().copied()).collect_vec())
    }

    /// The box of the cell, or on a shape without boxes its first house.
    fn home(&self, cell: Cell) -> &House {
        let houses = self.puzzle.shape().houses_of(cell);
        houses.min_by_key(|house| house.kind != HouseKind::Box).expect("every cell is in a row")
    }

    fn place(&self, Stage { technique, hint, .. }: &Stage) -> Place {
        let (shape, figure) = (self.puzzle.shape(), &hint.figure);
        let main = figure.houses.iter().filter(|&&(_, role)| role == Role::Main);
        let mut houses = main.map(|&(index, _)| &shape.houses()[index]).collect_vec();
        // The pattern of a naked single is its cell, which would be most of the move.
        if *technique == "naked-single" {
            houses = vec![self.home(hint.placements[0].cell)];
        }
        if !houses.is_empty() {
            let cells = houses.iter().flat_map(|house| house.cells.clone()).collect();
            return Place { name: listed(houses), cells };
        }
        let marked = figure.candidates.iter().map(|(candidate, _)| candidate.cell);
        let mut cells = figure.cells.iter().map(|&(cell, _)| cell).chain(marked).unique().collect_vec();
        if cells.is_empty() {
            cells = hint.placements.iter().chain(&hint.eliminations).map(|at| at.cell).unique().collect();
        }
        let mut names = cells.iter().take(MOST_NAMED).map(|&cell| shape.cell_name(cell)).collect_vec();
        if cells.len() > MOST_NAMED {
            names.push(counted((cells.len() - MOST_NAMED) as u64, "other cell"));
        }
        Place { name: listed(names), cells }
    }
}

/// Writes a reason, and below it the lines of its argument with their own indents.
fn argument(lead: &str, text: &str, details: &[String]) -> String {
    let mut written = paragraph(lead, text);
    for line in details {
        let indent = lead.len() + 2 + line.len() - line.trim_start().len();
        written += &paragraph(&" ".repeat(indent), line.trim_start());
    }
    written
}
