//! The record of a row of fields, once it is known which is the puzzle.

use super::choice::Choice;
use super::content::{Content, Field};
use super::names::Role;
use super::terms::Terms;
use super::{claim, field};
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::grid::row::{Row, Split};
use crate::format::read::grid::spelling::is_map;
use crate::format::read::grid::token::Token;
use crate::format::read::grid::whole::Whole;
use crate::format::read::options::Options;
use crate::puzzle::{Claim, Grid, Plan, Puzzle, Regions, Shape, Symbols};

pub(in super::super) fn read(line: u64, fields: &[Field], choice: Choice, options: &Options) -> Entry {
    let spec = choice.spec.filter(|&spec| !fields[spec].content.is_unset());
    let read = |options: &Options| {
        let entry = field::read(line, fields[spec.unwrap_or(choice.puzzle)].content, options);
        match spec {
            Some(spec) if spec != choice.puzzle => {
                with_givens_of(fields[choice.puzzle], fields[spec], entry, options)
            }
            _ => entry,
        }
    };
    let mut entry = match choice.solution.map(|solution| fields[solution].content) {
        Some(claim) => claim::claiming(read, claim, options),
        None => read(options),
    };
    let mut terms = Terms::default();
    terms.add_name(fields[choice.puzzle].name, options);
    for (place, &other) in
        fields.iter().enumerate().filter(|&(place, _)| place != choice.puzzle && Some(place) != spec)
    {
        let is_claim = Some(place) == choice.solution;
        if is_claim && (other.name.role == Role::Solution || options.solution_column.is_some()) {
            continue;
        }
        match account_for_grid(other, fields[choice.puzzle], &entry, options) {
            Some(Err(fault)) => entry.puzzle = Err(fault),
            None if !is_claim => terms.add_field(other, options),
            _ => {}
        }
    }
    if spec.is_some() {
        terms.forget_words();
    }
    terms.applied_to(entry, options).named(&choice.id.map(|id| fields[id].content.text()).unwrap_or_default())
}

/// A spec's givens are usually written again beside it. If they differ, only the user can choose.
fn with_givens_of(grid: Field, spec: Field, mut entry: Entry, options: &Options) -> Entry {
    if let (Ok(puzzle), Some(givens)) = (&entry.puzzle, in_its_symbols(grid.content, &entry, options))
        && givens != *puzzle.givens()
    {
        entry.puzzle = match options.column {
            Some(_) => Ok(puzzle.with_givens(givens)),
            None => Err(Fault::SeveralGrids([grid, spec].map(|field| (*field.name.text).into()).into())),
        };
    }
    entry
}

/// A field as a grid of the entry's shape and symbols.
fn in_its_symbols(content: Content, entry: &Entry, options: &Options) -> Option<Grid> {
    let puzzle = entry.puzzle.as_ref().ok()?;
    match claim::read(content, puzzle, &entry.details.symbols, options) {
        Claim::Grid(grid) if grid.contents().len() == puzzle.shape().cell_count() => Some(grid),
        _ => None,
    }
}

/// Judges another field that is a grid; gives `None` if it is none. It is harmless if it is a
/// solution, a mask of the givens, or the puzzle with more cells filled.
fn account_for_grid(
    other: Field,
    chosen: Field,
    entry: &Entry,
    options: &Options,
) -> Option<Result<(), Fault>> {
    let puzzle = entry.puzzle.as_ref().ok()?;
    let may_be_grid = matches!(other.name.role, Role::Puzzle | Role::Unknown | Role::Mask | Role::Id);
    let cells = puzzle.shape().cell_count();
    if !may_be_grid || other.content.is_number() {
        return None;
    }
    let text = other.content.text();
    if !(cells..40 * cells).contains(&text.len()) {
        return None;
    }
    let refusal = |cause: &str| {
        Some(Err(Fault::Unaccounted { name: (*other.name.text).into(), cause: cause.to_owned() }))
    };
    let marks = text.to_lowercase().replace("true", "1").replace("false", "0");
    let [words, characters] = [Split::Words, Split::Characters].map(|split| Row::split(&marks, split).cells);
    let symbols = [words, characters].into_iter().find(|symbols| symbols.len() == cells).unwrap_or_default();
    if !symbols.is_empty() && symbols.iter().all(|symbol| ["0", "1"].contains(symbol)) {
        let agrees = |(symbol, given): (&&str, &Option<_>)| (*symbol == "1") == given.is_some();
        let agreements = symbols.iter().zip(puzzle.givens().contents()).filter(|&pair| agrees(pair)).count();
        // A mask may mark the givens or the blanks, but one over a full grid is there to hide cells.
        let fits = [0, cells].contains(&agreements);
        return if fits { Some(Ok(())) } else { refusal("is a mask that does not match the givens") };
    } else if !other.content.is_grid() {
        return None;
    } else if is_a_map(&symbols, puzzle) {
        return refusal("is a map of regions or cages; only a field called regions is read as one");
    } else if options.column.is_some() {
        return Some(Ok(()));
    }
    let several =
        || Some(Err(Fault::SeveralGrids([chosen, other].map(|field| (*field.name.text).into()).into())));
    match in_its_symbols(other.content, entry, options) {
        Some(grid) if grid.filled() == cells => Some(Ok(())),
        Some(grid) if puzzle.givens().placements().all(|given| grid[given.cell] == Some(given.value)) => {
            Some(Ok(()))
        }
        Some(_) => several(),
        None if field::read(0, other.content, options).puzzle.is_ok() => several(),
        None if symbols.is_empty() => None,
        None => refusal("has an entry for each cell, and so may be a rule"),
    }
}

fn is_a_map(symbols: &[&str], puzzle: &Puzzle) -> bool {
    let tokens: Option<Vec<Token>> = symbols.iter().map(|symbol| Token::of_word(symbol, 36)).collect();
    tokens.is_some_and(|tokens| is_map(&tokens, puzzle.shape().size()))
}

/// Gives a grid the jigsaw regions of the map beside it, as the Interactive Sudoku Solver writes them.
fn with_regions(entry: Entry, map: &str) -> Entry {
    let jigsaw = |puzzle: Puzzle| {
        let regions = Regions::labelled(puzzle.shape().size(), &map.chars().collect::<Vec<_>>());
        let plan = Plan {
            regions: regions.ok().filter(|_| puzzle.is_bare()).ok_or(Fault::Map)?,
            ..puzzle.shape().plan().clone()
        };
        Ok(Puzzle::new(Shape::new(plan)?, puzzle.givens().clone())?)
    };
    // It spells the values of a 16x16 grid from A to P.
    let is_from_a = |letters: &[char]| letters.iter().copied().eq('A'..='P');
    let symbols = if entry.details.symbols.alphabet.as_deref().is_some_and(is_from_a) {
        Symbols::STANDARD
    } else {
        entry.details.symbols
    };
    Entry::new(entry.line, entry.puzzle.and_then(jigsaw).map(|puzzle| (puzzle, symbols)))
}

/// The record of a line of text with a whole grid on it, and perhaps its solution.
pub(in super::super) fn read_line(line: u64, whole: &Whole, options: &Options) -> Entry {
    let read = |word: &str, options: &Options| field::read_word(line, word, options);
    let is_open = |word: &str| Content::Text(word).is_open();
    let is_map = |word: &String| matches!(read(word, options).puzzle, Err(Fault::Map));
    let claiming =
        |puzzle, solution| claim::claiming(|options| read(puzzle, options), Content::Text(solution), options);
    let entry = match &whole.grids[..] {
        [only] => read(only, options),
        // A stray space or comma has broken the grid.
        [a, b] if a.len() + b.len() <= 81 && a.len() != b.len() => {
            Entry::new(line, Err(Fault::UnevenSpacing))
        }
        [first, second] if !is_open(second) && Content::Text(second).is_grid() && !is_map(second) => {
            claiming(first, second)
        }
        [first, second] if !is_open(first) && !is_map(first) && !is_map(second) => claiming(second, first),
        [first, second] if is_open(first) && is_map(second) => with_regions(read(first, options), second),
        several if several.iter().any(is_map) => Entry::new(line, Err(Fault::Map)),
        several => Entry::new(line, Err(Fault::GridsOnALine(several.len()))),
    };
    let mut terms = Terms::default();
    terms.add_text(&whole.remark, false, || "the text beside the grid".to_owned(), options);
    terms.applied_to(entry, options).named(&whole.id)
}
