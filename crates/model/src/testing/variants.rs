//! Random puzzles with rules of every kind, and their solutions by the rules' plain meanings.
//!
//! A rule is drawn from its kind's declaration alone, so a new kind is tested without a line here.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{random_cell, random_puzzle, reference_solutions, seeded};
use crate::puzzle::rule::*;
use crate::puzzle::{Cell, Grid, Puzzle, Shape};

const TEXTS: [&str; 9] =
    ["11", "02", "1203", "2114", "0412", ".*[13]", "(1|2.)+.?", "[^2]{2,3}.*", "[1-35-9].*4.*"];

static LATIN_SQUARES: LazyLock<Vec<Grid>> =
    LazyLock::new(|| reference_solutions(&described(r#""size":4"#, &".".repeat(16)), usize::MAX));

/// The puzzle with these fields of JSON and these givens.
pub fn described(fields: &str, givens: &str) -> Puzzle {
    super::puzzle(&format!(r#"{{"version":1,{fields},"givens":"{givens}"}}"#))
}

fn random_cells(rng: &mut ChaCha8Rng, scope: Scope, shape: &Shape) -> Vec<Cell> {
    let (mut cells, count) = (vec![random_cell(rng, shape)], rng.random_range(1..=shape.size().clamp(6, 7)));
    match scope {
        Scope::Grid | Scope::Enclosing => Vec::new(),
        Scope::Sightline | Scope::Diagonal => {
            let (down, across) =
                (rng.random_range(0..3_u8) as isize - 1, rng.random_range(0..3_u8) as isize - 1);
            let first = shape.ray(cells[0], (-down, -across)).take(shape.size()).last().unwrap();
            shape.ray(first, (down, across)).take(shape.size()).collect()
        }
        _ => {
            while cells.len() < if scope == Scope::Pair { 2 } else { count } {
                let near = shape.beside(cells[cells.len() - 1]).collect_vec();
                let next =
                    if rng.random_bool(0.7) { *near.choose(rng).unwrap() } else { random_cell(rng, shape) };
                if !cells.contains(&next) || rng.random_bool(0.15) {
                    cells.push(next);
                }
            }
            cells
        }
    }
}

fn random_argument(rng: &mut ChaCha8Rng, form: Form, cells: usize, shape: &Shape) -> Argument {
    let size = shape.size() as i64;
    let mut some = |count: usize, least: i64, most: i64| {
        (0..count).map(|_| rng.random_range(least..=most)).collect_vec()
    };
    let (few, choice) = (some(1, 1, 3)[0] as usize, some(1, 0, 2)[0]);
    match form {
        Form::From(least) => {
            Argument::Number(some(1, least, [4, 2 * size, size * size / 2 + 2][choice as usize])[0])
        }
        Form::Signed => Argument::Number(some(1, -2 * size, 4 * size)[0]),
        Form::ValueSet => Argument::Numbers(some(shape.size(), 1, size)),
        Form::Values => Argument::Numbers(some(few, 1, size)),
        Form::Numbers if choice == 0 => Argument::Numbers(some(cells, -3, 3)),
        Form::Numbers => Argument::Numbers(some(few + 1 - choice as usize, 1, 3)),
        Form::Rows(2) => {
            let pairs = (0..shape.size().pow(2) * few / 3).map(|_| some(2, 1, size)).collect_vec();
            let mirrored = pairs.iter().flat_map(|pair| [vec![pair[0], pair[1]], vec![pair[1], pair[0]]]);
            Argument::Rows(if choice == 0 {
                mirrored.filter(|pair| pair[0] != pair[1]).collect()
            } else {
                pairs
            })
        }
        Form::Rows(_) => {
            let row = |_| [some(1, 1, 3), some(1, 1, size), some(1, 1, 3)].concat();
            Argument::Rows((0..3 * shape.size()).map(row).collect())
        }
        Form::Letters(letters) => Argument::Text(letters.chars().filter(|_| rng.random_bool(0.2)).collect()),
        Form::Text => Argument::Text((*TEXTS.choose(rng).unwrap()).to_owned()),
        Form::Name => Argument::Text(["", "own. <rule>~"][choice as usize % 2].to_owned()),
        Form::Rules => {
            let local = KINDS.iter().filter(|kind| !kind.is_global()).collect_vec();
            let mut inner =
                || Some(**local.choose(rng).unwrap()).and_then(|kind| random_rule(rng, kind, shape));
            Argument::Rules(std::iter::repeat_with(&mut inner).flatten().take(few).collect())
        }
    }
}

/// Draws cells and arguments, and gives the rule if they make one.
pub fn random_rule(rng: &mut ChaCha8Rng, kind: &'static Kind, shape: &Shape) -> Option<Rule> {
    let cells = random_cells(rng, kind.scope, shape);
    let arguments =
        kind.parameters.iter().map(|own| random_argument(rng, own.form, cells.len(), shape)).collect();
    Rule::new(kind, cells, arguments, shape).ok()
}

/// Draws some rules, the first of a kind that `seed` picks in turn. Most are true of `hidden`.
fn random_rules(rng: &mut ChaCha8Rng, seed: u64, hidden: &Grid, shape: &Shape) -> Vec<Rule> {
    let mut rules = Vec::new();
    for number in 0..rng.random_range(1..6) {
        let any = [*KINDS.choose(rng).unwrap(), *KINDS.choose(rng).unwrap(), &CAGE];
        let kind = if number == 0 { KINDS[seed as usize % KINDS.len()] } else { *any.choose(rng).unwrap() };
        let is_free =
            rng.random_bool(if number == 0 { 0.25 } else { 0.03 }) || number == 0 && kind.is_global();
        let drawn = (0..if kind.is_global() { 1 } else { 300 }).filter_map(|_| random_rule(rng, kind, shape));
        rules.extend(drawn.into_iter().find(|rule| is_free || rule.holds_in(hidden, shape)));
    }
    // Without most of their marks, hardly any grid obeys the negative rules.
    let marks = [(&KROPKI_WHITE, 0), (&KROPKI_BLACK, 0), (&SUM, 5), (&SUM, 10)];
    let marks =
        marks.into_iter().filter(|(kind, _)| rules.iter().any(|rule| rule.kind().heeds(kind))).collect_vec();
    for (a, b) in shape.cells().flat_map(|a| shape.beside(a).filter(move |&b| b < a).map(move |b| (a, b))) {
        let drawn =
            marks.iter().filter_map(|&(kind, number)| Rule::numbered(kind, vec![a, b], number, shape).ok());
        rules.extend(drawn.into_iter().find(|mark| mark.holds_in(hidden, shape)));
    }
    rules
}

/// Draws a 4x4 puzzle with few givens, and finds its solutions.
pub fn arbitrary(seed: u64) -> (Puzzle, Vec<Grid>) {
    let rng = &mut seeded(seed);
    let regions = [r#","box":[2,2]"#, "", r#","regions":"AAABCABBCCDBCDDD""#].choose(rng).unwrap();
    let blank = described(&format!(r#""size":4{regions}"#), &".".repeat(16));
    let squares = LATIN_SQUARES.iter().filter(|square| blank.is_solved_by(square)).collect_vec();
    let hidden = *squares.choose(rng).unwrap();
    let rules = random_rules(rng, seed, hidden, blank.shape());
    let givens = hidden.contents().iter().map(|value| value.filter(|_| rng.random_bool(0.12))).collect();
    let puzzle = blank.with_givens(givens).with_rules(rules);
    let solutions = squares.into_iter().filter(|square| puzzle.is_solved_by(square)).cloned().collect();
    (puzzle, solutions)
}

/// Draws a larger puzzle, whose rules' cells are mostly empty, and finds its solutions.
pub fn planted(seed: u64, boxes: &str) -> (Puzzle, Vec<Grid>) {
    let rng = &mut seeded(seed);
    let full = random_puzzle(rng, boxes, 1.0);
    let rules = random_rules(rng, seed, full.givens(), full.shape());
    let mut cells = full.shape().cells().collect_vec();
    cells.shuffle(rng);
    cells.sort_by_key(|cell| rules.iter().take(5).all(|rule| !rule.cells().contains(cell)));
    // Givens go, those of the rules first, for as long as the grids that the houses allow can be listed.
    let (mut givens, mut grids) = (full.givens().clone(), Vec::new());
    for some in cells[..cells.len().min(60)].chunks(6) {
        let mut fewer = givens.clone();
        some.iter().for_each(|&cell| fewer[cell] = None);
        match reference_solutions(&full.with_givens(fewer.clone()), 300) {
            more if more.len() < 300 => (givens, grids) = (fewer, more),
            _ => break,
        }
    }
    let puzzle = full.with_givens(givens).with_rules(rules);
    grids.retain(|grid| puzzle.is_solved_by(grid));
    (puzzle, grids)
}

/// Gives so many puzzles for each kind of rule on 4x4, and one each on 6x6, 9x9 and 12x12.
pub fn of_every_kind(rounds: u64) -> impl Iterator<Item = (Puzzle, Vec<Grid>)> {
    let kinds = KINDS.len() as u64;
    let larger = iproduct!(["2x3", "3x3", "3x4"], 0..kinds).map(|(boxes, seed)| planted(seed, boxes));
    (0..rounds * kinds).map(arbitrary).chain(larger)
}
