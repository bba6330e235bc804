//! SudokuPad's own formats. They store pictures and not rules, so only the parts that are exact are read: givens,
//! regions, killer cages and the flags for global rules. These are restated as f-puzzles data.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::fpuzzles::{self, is_set, number};
use crate::format::read::entry::Entry;
use crate::format::read::fault::Fault;
use crate::format::read::options::Options;
use crate::puzzle::{Claim, Value};

type Object = Map<String, Json>;

/// The keys that the short dialect abbreviates, as far as they are read or refused by name.
const SHORT_KEYS: [(&str, &str); 10] = [
    ("ce", "cells"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("v", "value"),
    ("t", "title"),
    ("cs", "cellSize"),
];
const HARMLESS: [&str; 9] =
    ["id", "cellSize", "settings", "videos", "vd", "duration", "d", "foglight", "source"];

fn damaged() -> Fault {
    Fault::Other("the SudokuPad data is damaged or cut short".to_owned())
}

/// Reads what follows `scl` or `ctc`, which is JSON or its short dialect.
pub(super) fn read(line: u64, data: &str, options: &Options) -> Entry {
    let restated = fpuzzles::unpack(data).and_then(|text| {
        let parsed = serde_json::from_str(&text).ok().or_else(|| json5::from_str(&as_json5(&text)?).ok());
        restated(parsed.as_ref().and_then(Json::as_object).ok_or_else(damaged)?, options)
    });
    let (object, has_guess) = match restated {
        Ok(restated) => restated,
        Err(fault) => return Entry::new(line, Err(fault)),
    };
    let mut entry = fpuzzles::read(line, &object, options);
    if let Ok(puzzle) = &entry.puzzle
        && has_guess
        && !matches!(&entry.details.claim, Some(Claim::Grid(solution)) if puzzle.is_solved_by(solution))
    {
        let cause =
            "a SudokuPad cage does not say that it is a killer's, and no stored solution bears that out";
        entry.puzzle = Err(Fault::Other(cause.to_owned()));
    }
    entry
}

/// Reads what follows `scf`. A character is a digit and up to five blanks, and flags follow after stars.
pub(super) fn read_compact(line: u64, data: &str, options: &Options) -> Entry {
    let (mut parts, mut digits, mut object) = (data.split('*'), Vec::new(), Map::new());
    for character in parts.next().unwrap_or_default().chars() {
        let Some(index) = ('0'..='9').chain('A'..='Z').chain('a'..='x').position(|own| own == character)
        else {
            return Entry::new(line, Err(damaged()));
        };
        digits.extend([index % 10].into_iter().chain(std::iter::repeat_n(0, index / 10)));
    }
    if digits.len() != 81 {
        return Entry::new(line, Err(damaged()));
    }
    let cell = |&digit: &usize| if digit == 0 { json!({}) } else { json!({"value": digit, "given": true}) };
    object.insert("size".to_owned(), 9.into());
    object.insert(
        "grid".to_owned(),
        digits.chunks(9).map(|row| row.iter().map(cell).collect::<Json>()).collect(),
    );
    for flag in parts {
        let window = |(top, left): (usize, usize)| json!({"cells": (0..9).map(|place| format!("R{}C{}", top + place / 3, left + place % 3)).collect_vec()});
        match flag.split_at_checked(1) {
            Some(("x", "")) => {
                object.extend(["diagonal+", "diagonal-"].map(|key| (key.to_owned(), true.into())))
            }
            Some(("w", "")) => {
                _ = object
                    .insert("extraregion".to_owned(), json!([(2, 2), (2, 6), (6, 2), (6, 6)].map(window)))
            }
            Some(("t", title)) => _ = object.insert("title".to_owned(), title.into()),
            Some(("a", _)) => {}
            _ => return Entry::new(line, Err(Fault::UnknownRule((*format!("*{flag}")).into()))),
        }
    }
    fpuzzles::read(line, &object, options)
}

/// Rewrites the short dialect, which has `t` and `f` for truth, bare colours, and nothing for an empty object.
fn as_json5(text: &str) -> Option<String> {
    let (mut json, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let is_in_word = |c: char| c.is_alphanumeric() || "#.-+_".contains(c);
        let length = match first {
            '\'' | '"' => {
                let mut is_escaped = false;
                let is_end = |c: char| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = c == '\\';
                        c == first
                    }
                };
                2 + rest[1..].find(is_end)?
            }
            _ if is_in_word(first) => rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        match token {
            "t" | "f" if !after.starts_with(':') => json += if token == "t" { "true" } else { "false" },
            "," if json.ends_with([',', '[']) => json += "{},",
            "]" if json.ends_with([',', '[']) => json += "{}]",
            _ if is_in_word(first) && serde_json::from_str::<Json>(token).is_err() => {
                json += &format!("'{token}'")
            }
            _ => json += token,
        }
        rest = after;
    }
    Some(json)
}

/// Looks up a field under its long name or its short one.
fn field<'a>(json: &'a Json, name: &str) -> &'a Json {
    let short = SHORT_KEYS.iter().find(|(_, long)| *long == name).and_then(|(short, _)| json.get(short));
    short.unwrap_or(&json[name])
}

fn items(json: &Json) -> impl Iterator<Item = &Json> {
    json.as_array().into_iter().flatten()
}

/// Gives the f-puzzles data, and whether it rests on a guess.
fn restated(object: &Object, options: &Options) -> Result<(Object, bool), Fault> {
    let (mut restated, whole) = (Map::new(), Json::from(object.clone()));
    for (key, json) in object.iter().filter(|(_, json)| is_set(json)) {
        match SHORT_KEYS.iter().find(|(short, _)| short == key).map_or(&**key, |(_, long)| long) {
            name if HARMLESS.contains(&name) || options.ignores(name) => {}
            "cells" | "regions" | "cages" => {}
            "global" => {
                let switch = |word: &Json| (word.as_str().unwrap_or("global").to_owned(), Json::from(true));
                restated.extend(items(json).map(switch));
            }
            "metadata" | "metaData" => {
                restated.extend(json.as_object().into_iter().flatten().filter_map(note))
            }
            "title" | "author" | "rules" | "solution" => restated.extend(note((key, json))),
            name => {
                let cause = "of a SudokuPad puzzle is a drawing, whose meaning cannot be told".to_owned();
                return Err(Fault::Unaccounted { name: name.into(), cause });
            }
        }
    }
    let grid = grid(&whole)?;
    restated.extend([("size".to_owned(), grid.len().into()), ("grid".to_owned(), grid.into())]);
    let (mut cages, mut has_guess) = (Vec::new(), false);
    for cage in items(field(&whole, "cages")).filter(|_| !options.ignores("cages")) {
        let (value, cells) = (field(cage, "value"), field(cage, "cells"));
        let cells: Vec<String> = items(cells).map(|at| position(at).map(cell_name)).try_collect()?;
        if cells.is_empty() {
            let stated = value.as_str().and_then(|text| text.split_once(':'));
            restated
                .extend(stated.and_then(|(name, text)| note((&name.trim().to_owned(), &text.trim().into()))));
        } else if cage["unique"] == false {
            return Err(Fault::UnknownRule("a cage that allows repeats".into()));
        } else {
            has_guess |= cage["unique"] != true;
            cages.push(
                json!({"cells": cells, "value": if is_set(&cage["sum"]) { &cage["sum"] } else { value }}),
            );
        }
    }
    restated.insert("killercage".to_owned(), cages.into());
    Ok((restated, has_guess))
}

/// Restates a field of the metadata, unless it says nothing of the puzzle.
fn note((name, json): (&String, &Json)) -> Option<(String, Json)> {
    let lines =
        || json.as_str().map_or_else(|| items(json).filter_map(Json::as_str).join("\n"), String::from);
    match &**name {
        "title" | "t" => Some(("title".to_owned(), lines().into())),
        "rules" => Some(("ruleset".to_owned(), lines().into())),
        "solution" => Some((name.clone(), json.clone())),
        // A switch that is not known is refused by its name.
        _ if *json == true || *json == "true" => Some((name.clone(), true.into())),
        _ => None,
    }
}

fn position(json: &Json) -> Result<[usize; 2], Fault> {
    let place =
        |json: &Json| number(json).filter(|&place| place < Value::MAX as u64).map(|place| place as usize);
    place(&json[0]).zip(place(&json[1])).map(Into::into).ok_or_else(damaged)
}

fn cell_name([row, column]: [usize; 2]) -> String {
    format!("R{}C{}", row + 1, column + 1)
}

fn grid(puzzle: &Json) -> Result<Vec<Vec<Json>>, Fault> {
    let cell = |json: &Json| {
        let is_known = |key: &String| ["v", "value", "given", "pencilMarks", "centremarks"].contains(&&**key);
        if let Some((key, _)) =
            json.as_object().into_iter().flatten().find(|(key, own)| !is_known(key) && is_set(own))
        {
            return Err(Fault::UnknownRule((**key).into()));
        } else if is_set(&json["pencilMarks"]) || is_set(&json["centremarks"]) {
            return Err(Fault::UnknownRule("pencil marks in SudokuPad's format".into()));
        }
        let value = field(json, "value");
        Ok(
            json!({"value": value, "given": is_set(value) && *value != "" && json["given"] != false, "region": null}),
        )
    };
    let rows = items(field(puzzle, "cells")).map(|row| items(row).map(cell).try_collect());
    let mut grid: Vec<Vec<Json>> = rows.try_collect()?;
    if grid.is_empty() || grid.iter().any(|row| row.len() != grid.len()) {
        return Err(Fault::UnknownRule("a grid that is not square".into()));
    }
    for (number, region) in items(field(puzzle, "regions")).enumerate() {
        for at in items(region) {
            let [row, column] = position(at)?;
            let cell = grid.get_mut(row).and_then(|cells| cells.get_mut(column)).ok_or_else(damaged)?;
            if !std::mem::replace(&mut cell["region"], number.into()).is_null() {
                return Err(Fault::UnknownRule("regions that overlap".into()));
            }
        }
    }
    // Without regions the boxes may only be drawn, or taken for granted.
    if grid[0][0]["region"].is_null() {
        return Err(Fault::Other(
            "the SudokuPad puzzle does not say which boxes or regions it has".to_owned(),
        ));
    }
    Ok(grid)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::read::testing::{self, *};

    const REGIONS: &str = "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],\
        [[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]";

    fn link(text: &str) -> String {
        format!("https://sudokupad.app/scl{}", lz_str::compress_to_base64(text))
    }

    fn short(fields: &str) -> String {
        link(&format!(
            "{{id:'a',cs:50,ce:[[{{v:1}},,,],[,,{{v:1}},],[,{{v:3}},,],[,,,]],re:{REGIONS},{fields}}}"
        ))
    }

    #[test]
    fn both_dialects_give_the_exact_parts() {
        let rows =
            r#"[[{"value":1},{},{},{}],[{},{},{"value":"1"},{}],[{},{"value":3},{},{}],[{},{},{},{}]]"#;
        let cages = r#"[{"cells":[[0,0],[0,1]],"value":"3","unique":true},{"value":"title: A 'test'"}]"#;
        let long =
            link(&format!(r#"{{"cells":{rows},"regions":{REGIONS},"cages":{cages},"global":["antiking"]}}"#));
        let short = short(
            r"ca:[{ce:[[0,0],[0,1]],v:3,unique:t,c:#0,c1:CFCFCF},{v:'title: A \'test\''}],metadata:{antiking:t}",
        );
        for text in [long, short] {
            assert_eq!(rules_of(&text), ["the anti-king rule", "the cage of 3 at r1c1 and r1c2"]);
            assert_eq!(
                records(&text, &Options::default())[0].puzzle.as_ref().unwrap().givens().to_string(),
                "1.....1..3......"
            );
        }
    }

    #[test]
    fn a_guess_needs_the_stored_solution_and_a_drawing_is_refused() {
        let guessed =
            |solution: &str| short(&format!("ca:[{{ce:[[0,0],[0,1]],v:3}},{{v:'solution: {solution}'}}]"));
        assert_eq!(rules_of(guessed("1234341223414123")).len(), 1);
        assert_unreadable(guessed("1423321423414132"), "no stored solution bears that out");
        assert_unreadable(
            short("l:[{wp:[[0.5,0.5],[0.5,1.5]],c:CFCFCF,th:12}]"),
            "'lines' of a SudokuPad puzzle",
        );
        assert_unreadable(short("metadata:{rules:'Digits rise along thermometers.'}"), "'thermometers'");
        assert_unreadable(&short("t:'a'")[..90], "cut short");
    }

    #[test]
    fn the_compact_format_has_givens_and_flags() {
        // `A` is an empty cell and one more, and `o` is six empty cells.
        let link = |flags: &str| format!("https://sudokupad.app/scf5A3{}Uf{flags}", "o".repeat(11) + "A");
        assert_eq!(testing::read(link("")), [format!("5..3{}1....", ".".repeat(72))]);
        assert_eq!(rules_of(link("*x*tA%20title*aSomeone")), ["the rising diagonal", "the falling diagonal"]);
        assert_eq!(rules_of(link("*w")).len(), 4);
        assert_unreadable(link("*q"), "'*q'");
        assert_unreadable(link("1"), "cut short");
    }
}
