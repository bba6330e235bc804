//! A puzzle as a link with f-puzzles data, which SudokuPad opens too.
//!
//! Neither program draws the rules that come from add-ons, so each of those has a drawing as well.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::foreign::{Inexpressible, own_regions, read_back, require_small_grid, rules};
use crate::puzzle::rule::sign::{Colour, Ends, Figure, Frame, Sign};
use crate::puzzle::rule::spelling::{Fpuzzles, Item, ItemValue};
use crate::puzzle::rule::{ALL_DIFFERENT, CLONE, Rule, THERMO};
use crate::puzzle::{Cell, Constraint, Grid, Puzzle, Regions, Relation, Shape, Value};
use crate::render::rules_in_words;

pub const ON_FPUZZLES: &str = "https://www.f-puzzles.com/?load=";
pub const ON_SUDOKUPAD: &str = "https://sudokupad.app/fpuzzles";

/// Writes a link that starts with `site`.
pub fn link(
    site: &str,
    puzzle: &Puzzle,
    title: Option<&str>,
    solution: Option<&Grid>,
) -> Result<String, Inexpressible> {
    let written = |title: Option<&str>| {
        let json = Json::from(data(puzzle, title, solution)?).to_string();
        read_back(format!("{site}{}", lz_str::compress_to_base64(&json)), puzzle)
    };
    // A title that names a rule which the puzzle lacks would have the link refused.
    let link = require_small_grid(puzzle).and_then(|()| written(title).or_else(|_| written(None)));
    link.map_err(|what| Inexpressible { format: "f-puzzles", what })
}

fn data(puzzle: &Puzzle, title: Option<&str>, solution: Option<&Grid>) -> Result<Map<String, Json>, String> {
    let shape = puzzle.shape();
    let (mut data, mut marked) = (Data { shape, fields: Map::new() }, puzzle.marked_cells());
    let mut written = Vec::new();
    for rule in rules(puzzle) {
        if data.add(rule).is_some() {
            written.push(rule.clone());
            continue;
        }
        for constraint in rule.constraints() {
            if let Constraint::Limit { cell, .. } = constraint {
                marked.push(*cell);
            } else {
                let plain = plain_rule(constraint, shape).filter(|plain| data.add(plain).is_some());
                written.push(plain.ok_or_else(|| rule.describe(shape))?);
            }
        }
    }
    let regions = own_regions(shape);
    let cell = |cell: Cell| {
        let mut fields = Map::new();
        if let Some(value) = puzzle.givens()[cell] {
            fields.extend([("value".to_owned(), value.number().into()), ("given".to_owned(), true.into())]);
        } else if marked.contains(&cell) {
            fields.insert(
                "givenPencilMarks".to_owned(),
                puzzle.allowed(cell).iter().map(Value::number).collect(),
            );
        }
        fields.extend(
            regions.as_ref().map(|regions| ("region".to_owned(), regions.get(cell.index()).copied().into())),
        );
        fields
    };
    let houses = match shape.plan().regions {
        Regions::None => "row and column",
        Regions::Boxes(_) => "row, column and box",
        Regions::Jigsaw(_) => "row, column and region",
    };
    let basics = format!("Each {houses} holds the digits 1 to {} once.", shape.size());
    let marks = (!marked.is_empty()).then(|| crate::puzzle::rule::CANDIDATES.meaning.to_owned());
    let ruleset = [basics].into_iter().chain(marks).chain(rules_in_words(&written)).join("\n");

    let mut fields = Map::from_iter([("size".to_owned(), shape.size().into())]);
    fields.extend(title.map(|title| ("title".to_owned(), title.into())));
    fields.insert("ruleset".to_owned(), ruleset.into());
    fields.insert(
        "grid".to_owned(),
        json!(shape.cells().map(cell).collect_vec().chunks(shape.size()).collect_vec()),
    );
    fields.extend(data.fields);
    let numbers =
        |grid: &Grid| grid.contents().iter().map(|&content| Value::number_or_zero(content)).collect();
    fields.extend(solution.map(|grid| ("solution".to_owned(), numbers(grid))));
    Ok(fields)
}

/// Restates a constraint of a rule that f-puzzles lacks as a rule that it has.
fn plain_rule(constraint: &Constraint, shape: &Shape) -> Option<Rule> {
    let cells = constraint.cells().to_vec();
    let rule = |kind, cells| Rule::new(kind, cells, Vec::new(), shape).ok();
    match constraint {
        Constraint::House { .. } | Constraint::Distinct { sum: None, .. } => rule(&ALL_DIFFERENT, cells),
        Constraint::Pair { relation, .. } => {
            let is = |allows: fn(i64, i64) -> bool| *relation == Relation::new(shape.values(), allows);
            if is(|a, b| a == b) {
                rule(&CLONE, cells)
            } else if is(|a, b| a > b) {
                rule(&THERMO, vec![cells[1], cells[0]])
            } else {
                rule(&THERMO, cells).filter(|_| is(|a, b| a < b))
            }
        }
        _ => None,
    }
}

struct Data<'a> {
    shape: &'a Shape,
    fields: Map<String, Json>,
}

impl Data<'_> {
    fn push(&mut self, key: &str, item: Json) {
        if let Json::Array(items) = self.fields.entry(key).or_insert_with(|| json!([])) {
            items.push(item);
        }
    }

    fn name(&self, cell: Cell) -> String {
        self.shape.cell_name(cell).to_uppercase()
    }

    fn names(&self, cells: &[Cell]) -> Vec<String> {
        cells.iter().map(|&cell| self.name(cell)).collect()
    }

    /// Adds the rule under its own key, or gives `None` if it has none.
    fn add(&mut self, rule: &Rule) -> Option<()> {
        let spellings = rule.kind().fpuzzles;
        if rule.kind().is_global() {
            for &Fpuzzles { key, form, .. } in spellings {
                match form {
                    Item::Negative => self.push("negative", key.into()),
                    _ => _ = self.fields.insert(key.to_owned(), true.into()),
                }
            }
            return spellings.first().map(|_| ());
        }
        let (spelling, items) = spellings.iter().find_map(|&own| Some((own, self.items(rule, own)?)))?;
        items.into_iter().for_each(|item| self.push(spelling.key, item));
        if let Some(source) = spelling.add_on {
            for (key, mut drawing) in self.drawings(rule) {
                drawing["fromConstraint"] = source.into();
                self.push(key, drawing);
            }
        }
        Some(())
    }

    /// The place of a rule's clue, such as `R0C3`, and the way in which it looks.
    fn clue(&self, rule: &Rule) -> Option<(String, (isize, isize))> {
        let (down, across) = rule.kind().scope.direction(rule.cells(), self.shape)?;
        let (row, column) = self.shape.position(rule.cells()[0]);
        Some((format!("R{}C{}", row as isize + 1 - down, column as isize + 1 - across), (down, across)))
    }

    fn items(&self, rule: &Rule, spelling: Fpuzzles) -> Option<Vec<Json>> {
        let (cells, number, size) = (self.names(rule.cells()), rule.number(), self.shape.size());
        let mut item = match spelling.form {
            Item::Switch | Item::Negative => return None,
            Item::House if cells.len() != size => return None,
            Item::Cell | Item::Area => return Some(cells.iter().map(|cell| json!({"cell": cell})).collect()),
            Item::Cells if !rule.numbers("values").is_empty() => {
                json!({"cells": cells, "values": rule.numbers("values")})
            }
            Item::Cells | Item::House => json!({"cells": cells}),
            Item::Clone => json!({"cells": cells[..cells.len() / 2], "cloneCells": cells[cells.len() / 2..]}),
            Item::Lines => json!({"lines": [cells]}),
            Item::Arrow | Item::Pill => {
                let (head, shaft) = rule.cells().split_at(number.max(1) as usize);
                let line = [&[self.shape.nearest(head, shaft[0])], shaft].concat();
                json!({"lines": [self.names(&line)], "cells": self.names(head)})
            }
            Item::Clue => match self.clue(rule)? {
                (place, (0, _) | (_, 0)) => json!({"cell": place}),
                (place, (down, across)) => {
                    let direction =
                        format!("{}{}", if down < 0 { 'U' } else { 'D' }, if across < 0 { 'L' } else { 'R' });
                    json!({"cell": place, "cells": cells, "direction": direction})
                }
            },
        };
        let value = match spelling.value {
            ItemValue::Words(words) => {
                words.iter().find(|word| word.1 == number || spelling.form == Item::Pill)?.0.to_owned()
            }
            ItemValue::From(least) if number < least => return None,
            ItemValue::From(_) | ItemValue::NumberOr(_) => number.to_string(),
            ItemValue::Implied(usual) => (number == usual(size as i64)).then(String::new)?,
        };
        if !value.is_empty() {
            item["value"] = value.into();
        }
        Some(vec![item])
    }

    fn drawings(&self, rule: &Rule) -> Vec<(&'static str, Json)> {
        let cells = self.names(rule.cells());
        let on_end = |key, cell: &String, Colour { code, .. }, fill: &str, side: f64| {
            let angle = if key == "rectangle" { 45 } else { 0 };
            (
                key,
                json!({"cells": [cell], "baseC": fill, "outlineC": code, "width": side, "height": side, "angle": angle}),
            )
        };
        match rule.kind().sign {
            Sign::Line(colour, ends) => {
                let line = ("line", json!({"lines": [cells], "outlineC": colour.code, "width": 0.25}));
                let both = [&cells[0], &cells[cells.len() - 1]];
                let figures = match ends {
                    Ends::Bulb => vec![on_end("circle", both[0], colour, colour.code, 0.7)],
                    Ends::Circles => both.map(|end| on_end("circle", end, colour, "#FFFFFF", 0.8)).into(),
                    Ends::Diamonds => {
                        both.map(|end| on_end("rectangle", end, colour, "#FFFFFF", 0.55)).into()
                    }
                    _ => Vec::new(),
                };
                [vec![line], figures].concat()
            }
            Sign::Figure(Figure::Tint(Colour { code, .. })) => {
                let tint = |cell| json!({"cells": [cell], "baseC": format!("{code}40"), "outlineC": "#00000000", "width": 1, "height": 1});
                cells.iter().map(|cell| ("rectangle", tint(cell))).collect()
            }
            Sign::Clue(frame) => {
                let place = self.clue(rule).map(|(place, _)| place);
                let text = |value: String, size: f64| {
                    ("text", json!({"cells": [place], "value": value, "fontC": "#000000", "size": size}))
                };
                vec![
                    text(if frame == Frame::Circle { "◯" } else { "□" }.to_owned(), 1.2),
                    text(rule.number().to_string(), 0.6),
                ]
            }
            _ => Vec::new(),
        }
    }
}
