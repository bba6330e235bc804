//! What a player has done so far, and which of it was wrong.

use std::num::NonZeroU64;
use std::path::Path;

use unica_model::Refusal;
use unica_model::puzzle::{Budget, Placement, Puzzle, Record, Shape, Status, Stop, Symbols, Value, Verdict};
use unica_model::words::listed;
use unica_solve::logic::Candidates;
use unica_solve::logic::human::{Figure, Hint, Role, Stage};

use crate::count::Solver;

/// These characters stand for an empty cell, unless they are values.
const BLANKS: &str = "._*0";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A placement is written as `r3c5=7`.
    Place(Placement),
    /// An elimination is written as `r3c5-7`.
    Remove(Placement),
}

impl Move {
    /// Reads the values of `--played`, each of which is a file or else the text itself.
    pub fn read_all(played: &[String], record: &Record, puzzle: &Puzzle) -> Result<Vec<Move>, Refusal> {
        let mut moves = Vec::new();
        for one in played {
            let text = if Path::new(one).is_file() {
                std::fs::File::open(one)
                    .and_then(unica_model::charset::read_text)
                    .map_err(|error| Refusal::unreadable(one, error))?
            } else {
                one.clone()
            };
            let read = Move::read(&text, puzzle, &record.details().symbols);
            moves.extend(read.map_err(|cause| Refusal::Usage(format!("--played: {cause}")))?);
        }
        Ok(moves)
    }

    /// Whether a value of `--played` is moves, and not a grid or a file.
    pub fn is_list(played: &str) -> bool {
        Move::is_named_by(played.trim_start()) && !Path::new(played).is_file()
    }

    /// The cell and the value that the move is about.
    pub fn candidate(self) -> Placement {
        let (Move::Place(at) | Move::Remove(at)) = self;
        at
    }

    /// Reads moves such as `r3c5=7 r1c2-46`, or the whole grid as it stands. Values are in `symbols`.
    pub fn read(text: &str, puzzle: &Puzzle, symbols: &Symbols) -> Result<Vec<Move>, String> {
        let words: Vec<&str> = text
            .split(|c: char| c.is_whitespace() || ",;".contains(c))
            .filter(|word| !word.is_empty())
            .collect();
        let value = |symbol: char| {
            let value = symbols.value_of(symbol).filter(|&value| puzzle.shape().values().contains(value));
            value.ok_or_else(|| format!("{symbol:?} is not a value of this puzzle"))
        };
        let moves = if words.first().is_none_or(|word| Move::is_named_by(word)) {
            let read = |word: &&str| {
                Move::named(word, puzzle.shape(), symbols, &value).map_err(|cause| format!("{word}: {cause}"))
            };
            words.iter().map(read).collect::<Result<Vec<_>, _>>()?.concat()
        } else {
            let filled =
                Move::grid_symbols(text, puzzle.shape(), symbols)?.into_iter().zip(puzzle.shape().cells());
            let filled = filled.filter(|&(symbol, _)| value(symbol).is_ok() || !BLANKS.contains(symbol));
            filled
                .map(|(symbol, cell)| Ok(Move::Place(cell.holding(value(symbol)?))))
                .collect::<Result<_, String>>()?
        };
        let mut kept = Vec::new();
        for made in moves {
            let Placement { cell, value } = made.candidate();
            match puzzle.givens()[cell] {
                None => kept.push(made),
                Some(given) if (given == value) == matches!(made, Move::Place(_)) => {}
                Some(given) => {
                    return Err(format!(
                        "{} is given as {given}, which no move can change",
                        puzzle.shape().cell_name(cell)
                    ));
                }
            }
        }
        Ok(kept)
    }

    /// Reads a symbol for each cell. Spaces, and the lines of a drawing, are passed over.
    fn grid_symbols(text: &str, shape: &Shape, symbols: &Symbols) -> Result<Vec<char>, String> {
        let is_content = |symbol: char| {
            symbol.is_alphanumeric() || BLANKS.contains(symbol) || symbols.value_of(symbol).is_some()
        };
        let words = text.split(|symbol| !is_content(symbol)).filter(|word| !word.is_empty());
        let numbers = words
            .clone()
            .map(|word| as_number(word, symbols).or(word.parse().ok()))
            .collect::<Option<Vec<char>>>();
        let cells = numbers.unwrap_or_else(|| words.flat_map(str::chars).collect());
        match shape.read_line(text) {
            _ if cells.len() == shape.cell_count() => Ok(cells),
            // Its holes are written as empty cells.
            Ok(grid) => Ok(grid.to_string().chars().collect()),
            Err(_) => Err(format!(
                "it is not a file, nor moves such as r3c5=7 and r1c2-4, nor a grid of {} cells (it has {})",
                shape.cell_count(),
                cells.len()
            )),
        }
    }

    /// Whether the word starts as the name of a cell does, and goes on as a move.
    fn is_named_by(word: &str) -> bool {
        word.starts_with(['r', 'R', 'l', 'L'])
            && word.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
            && word.contains(['=', '-', '<'])
    }

    fn named(
        word: &str,
        shape: &Shape,
        symbols: &Symbols,
        value: &dyn Fn(char) -> Result<Value, String>,
    ) -> Result<Vec<Move>, String> {
        let form = "write r3c5=7 to place a value, or r3c5-47 to remove candidates";
        let split = |sign| Some((sign, word.split_once(sign)?));
        let (sign, (name, values)) = ["<>", "!=", "-", "="].into_iter().find_map(split).ok_or(form)?;
        // Where a value may have two digits, 12 is not 1 and 2.
        let number = as_number(values, symbols).filter(|_| shape.size() > 9);
        let values = number.map_or(values.to_owned(), String::from);
        if values.is_empty() || sign == "=" && values.chars().count() > 1 {
            return Err(form.to_owned());
        }
        let cell = shape.cell_named(&name.to_lowercase()).ok_or("there is no such cell")?;
        let kind = if sign == "=" { Move::Place } else { Move::Remove };
        values.chars().map(|symbol| Ok(kind(cell.holding(value(symbol)?)))).collect()
    }

    pub fn name(self, shape: &Shape) -> String {
        match self {
            Move::Place(placement) => shape.placement_name(placement),
            Move::Remove(Placement { cell, value }) => format!("{}-{value}", shape.cell_name(cell)),
        }
    }

    /// Gives the puzzle after the move, or `None` if the move changes a cell that is filled.
    fn made_in(self, puzzle: &Puzzle) -> Option<Puzzle> {
        let at = self.candidate();
        match (self, puzzle.givens()[at.cell]) {
            (_, Some(held)) => ((held == at.value) == matches!(self, Move::Place(_))).then(|| puzzle.clone()),
            (Move::Place(_), None) => Some(puzzle.edited(&[at.into()])),
            (Move::Remove(_), None) => Some(puzzle.denying(at)),
        }
    }
}

/// The symbol that `word` stands for, if the values are written as numbers.
fn as_number(word: &str, symbols: &Symbols) -> Option<char> {
    char::from_digit(word.parse().ok().filter(|_| symbols.are_numbers)?, 36)
}

/// A move is wrong if it leaves no solution together with the right moves before it.
pub(super) struct Review {
    /// The puzzle with the right moves.
    pub played: Puzzle,
    pub right: Hint,
    wrong: Vec<Move>,
}

impl Review {
    pub fn none(puzzle: &Puzzle) -> Review {
        Review { played: puzzle.clone(), right: Hint::default(), wrong: Vec::new() }
    }

    /// The moves in a puzzle that has no solution are left aside.
    pub fn of(puzzle: &Puzzle, verdict: &Verdict, moves: &[Move], budget: &Budget) -> Result<Review, Stop> {
        let mut review = Review::none(puzzle);
        if matches!(verdict.status, Status::Contradictory | Status::Inconsistent) {
            return Ok(review);
        }
        let solver = Solver::default().with_budget(budget.start().remainder());
        for &made in moves {
            let Some(next) = made.made_in(&review.played) else {
                review.wrong.push(made);
                continue;
            };
            let is_right = verdict.solutions.iter().any(|solution| next.is_solved_by(solution))
                || verdict.status != Status::Unique && {
                    let count = solver.count(&next, Some(NonZeroU64::MIN));
                    count.stopped.map_or(Ok(count.solutions > 0), Err)?
                };
            match made {
                _ if !is_right => review.wrong.push(made),
                Move::Place(at) => review.right.placements.push(at),
                Move::Remove(at) => review.right.eliminations.push(at),
            }
            if is_right {
                review.played = next;
            }
        }
        Ok(review)
    }

    /// A step that names the wrong moves, and gives nothing else away.
    pub fn correction(&self, candidates: &Candidates) -> Option<Stage> {
        let shape = self.played.shape();
        let reason = |made: &Move| {
            let (at, name) = (made.candidate(), made.name(shape));
            let twin =
                shape.peers(at.cell).iter().find(|&&peer| self.played.givens()[peer] == Some(at.value));
            match (made, twin) {
                (Move::Remove(_), _) => format!("{name} removes a candidate that is needed."),
                (_, Some(&twin)) => {
                    format!("{name} clashes with the {} in {}.", at.value, shape.cell_name(twin))
                }
                (_, None) => format!("{name} leaves the puzzle without a solution."),
            }
        };
        let names = listed(self.wrong.iter().map(|made| made.name(shape)));
        let text = match &self.wrong[..] {
            [] => return None,
            [only] => format!("{} Take it back.", reason(only)),
            _ => format!("{names} are wrong. Take them back."),
        };
        let details = self.wrong.iter().filter(|_| self.wrong.len() > 1).map(reason).collect();
        let figure =
            Figure::default().cells(self.wrong.iter().map(|made| made.candidate().cell), Role::Extra);
        Some(Stage::new("mistake", Hint { text, details, figure, ..Hint::default() }, candidates))
    }
}
