//! Random 4x4 puzzles with rules, and their solutions by a reading of the JSON that shares nothing
//! with the model.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::{Value as Json, json};

use super::seeded;
use crate::puzzle::rule::{CAGE, KINDS};
use crate::puzzle::{Grid, Puzzle};

type Square = [[i64; 4]; 4];
type Place = (usize, usize);

static LATIN_SQUARES: LazyLock<Vec<Square>> = LazyLock::new(|| {
    let rows: Vec<[i64; 4]> = (1..=4).permutations(4).map(|row| row.try_into().unwrap()).collect();
    let fits = |square: &Square| (0..4).all(|column| square.iter().map(|row| row[column]).all_unique());
    iproduct!(&rows, &rows, &rows, &rows).map(|(a, b, c, d)| [*a, *b, *c, *d]).filter(fits).collect()
});

/// The puzzle with these fields of JSON and these givens.
pub fn described(fields: &str, givens: &str) -> Puzzle {
    super::puzzle(&format!(r#"{{"version":1,{fields},"givens":"{givens}"}}"#))
}

fn places() -> impl Iterator<Item = Place> + Clone {
    iproduct!(0..4, 0..4)
}

fn named(rule: &Json) -> Vec<Place> {
    let place = |name: &Json| {
        name.as_str()
            .map(str::as_bytes)
            .map(|name| (usize::from(name[1] - b'1'), usize::from(name[3] - b'1')))
    };
    rule["cells"].as_array().into_iter().flatten().filter_map(place).collect()
}

fn obeys(square: &Square, rule: &Json, all: &[Json]) -> bool {
    let at = |(row, column): Place| square[row][column];
    let held: Vec<i64> = named(rule).into_iter().map(at).collect();
    let links = || held.iter().copied().tuple_windows::<(i64, i64)>();
    let differ = |is_in: fn(&Place) -> bool| places().filter(is_in).map(at).all_unique();
    let apart = |steps: &[(usize, usize)]| {
        let is_step = |(a, b): &(Place, Place)| steps.contains(&(a.0.abs_diff(b.0), a.1.abs_diff(b.1)));
        iproduct!(places(), places()).filter(is_step).collect_vec().into_iter()
    };
    let (white, black) = (|a: i64, b: i64| (a - b).abs() == 1, |a: i64, b: i64| a == 2 * b || b == 2 * a);
    let is_dotted = |a, b| {
        all.iter().any(|dot| {
            dot["type"].as_str().unwrap().starts_with("kropki")
                && [vec![a, b], vec![b, a]].contains(&named(dot))
        })
    };
    match rule["type"].as_str().unwrap() {
        "diagonal" => differ(|at| at.0 == at.1) && differ(|at| at.0 + at.1 == 3),
        "falling-diagonal" => differ(|at| at.0 == at.1),
        "rising-diagonal" => differ(|at| at.0 + at.1 == 3),
        "windoku" => differ(|at| matches!(at, (1 | 2, 1 | 2))),
        "anti-knight" => apart(&[(1, 2), (2, 1)]).all(|(a, b)| at(a) != at(b)),
        "anti-king" => apart(&[(1, 1)]).all(|(a, b)| at(a) != at(b)),
        "non-consecutive" => apart(&[(0, 1), (1, 0)]).all(|(a, b)| !white(at(a), at(b))),
        "cage" => held.iter().all_unique() && held.iter().sum::<i64>() == rule["sum"],
        "all-different" => held.iter().all_unique(),
        "thermo" => links().all(|(a, b)| a < b),
        "arrow" => held[0] == held[1..].iter().sum::<i64>(),
        "whisper" => links().all(|(a, b)| (a - b).abs() >= rule["min"].as_i64().unwrap()),
        "sum" => held[0] + held[1] == rule["sum"],
        "kropki-white" => white(held[0], held[1]),
        "kropki-black" => black(held[0], held[1]),
        "kropki-negative" => apart(&[(0, 1), (1, 0)])
            .all(|(a, b)| !white(at(a), at(b)) && !black(at(a), at(b)) || is_dotted(a, b)),
        "candidates" => held.iter().all(|&value| rule["values"].as_array().unwrap().contains(&json!(value))),
        "segments" => {
            let shown = |value: &i64| ["bc", "abged", "abgcd", "fgbc"][*value as usize - 1];
            held.iter()
                .all(|value| rule["segments"].as_str().unwrap().chars().all(|lit| shown(value).contains(lit)))
        }
        other => panic!("{other} has no plain reading here"),
    }
}

/// Draws a puzzle and finds its solutions. Most rules are true of one hidden square, so that some puzzles have one.
pub fn arbitrary(seed: u64) -> (Puzzle, Vec<Grid>) {
    let rng = &mut seeded(seed);
    let regions = *["AABBAABBCCDDCCDD", "AAAABBBBCCCCDDDD", "AAABCABBCCDBCDDD"].choose(rng).unwrap();
    let has_regions = |square: &&Square| {
        places()
            .zip(regions.chars())
            .map(|((row, column), region)| (region, square[row][column]))
            .all_unique()
    };
    let squares: Vec<&Square> = LATIN_SQUARES.iter().filter(has_regions).collect();
    let hidden = **squares.choose(rng).unwrap();
    let name = |&(row, column): &Place| format!("r{}c{}", row + 1, column + 1);

    let mut rules = Vec::new();
    for number in 0..rng.random_range(1..6) {
        let kind = if number == 0 {
            KINDS[seed as usize % KINDS.len()]
        } else {
            *[*KINDS.choose(rng).unwrap(), &CAGE].choose(rng).unwrap()
        };
        let is_free = rng.random_bool(if number == 0 { 0.3 } else { 0.03 });
        let mut draw = || {
            let mut cells = places().collect_vec();
            cells.shuffle(rng);
            cells.truncate(if kind.name == "sum" || kind.name.starts_with("kropki") {
                2
            } else {
                rng.random_range(2..6)
            });
            let mut rule = json!({"type": kind.name, "cells": cells.iter().map(name).collect_vec()});
            match kind.parameter.map(|parameter| parameter.name()) {
                Some("values") => rule["values"] = (1..=4).filter(|_| rng.random_bool(0.7)).collect(),
                Some("segments") => {
                    rule["segments"] =
                        "abcdefg".chars().filter(|_| rng.random_bool(0.2)).collect::<String>().into()
                }
                Some(field) => rule[field] = rng.random_range(1..if field == "min" { 4 } else { 11 }).into(),
                None if kind.is_global() => rule = json!({"type": kind.name}),
                None => {}
            }
            rule
        };
        rules.extend((0..100).map(|_| draw()).find(|rule| is_free || obeys(&hidden, rule, &[])));
    }
    // Without most of its dots, hardly any square obeys the negative rule.
    if rules.iter().any(|rule| rule["type"] == "kropki-negative") {
        let pairs = iproduct!(places(), places())
            .filter(|(a, b)| a < b && a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1);
        for (a, b) in pairs {
            let dots = ["kropki-white", "kropki-black"]
                .map(|dot| json!({"type": dot, "cells": [name(&b), name(&a)]}));
            rules.extend(dots.into_iter().find(|dot| obeys(&hidden, dot, &[])));
        }
    }

    let given: Vec<Place> = places().filter(|_| rng.random_bool(0.12)).collect();
    let line = |square: &Square, is_shown: &dyn Fn(&Place) -> bool| {
        places()
            .map(|at| if is_shown(&at) { square[at.0][at.1].to_string() } else { ".".to_owned() })
            .join("")
    };
    let givens = line(&hidden, &|at| given.contains(at));
    let solves = |square: &&Square| {
        line(square, &|at| given.contains(at)) == givens
            && rules.iter().all(|rule| obeys(square, rule, &rules))
    };
    let solutions = squares
        .into_iter()
        .filter(solves)
        .map(|square| Grid::from_line(&line(square, &|_| true)).unwrap())
        .collect();
    let regions =
        if regions.starts_with("AAAA") { String::new() } else { format!(r#""regions":"{regions}","#) };
    (described(&format!(r#""size":4,{regions}"rules":{}"#, json!(rules)), &givens), solutions)
}
