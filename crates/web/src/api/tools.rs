//! A tool of the editor for each kind of rule, made from the kind's declaration.

use itertools::Itertools;
use serde_json::{Value as Json, json};
use unica_model::puzzle::rule::sign::{Mark, Sign};
use unica_model::puzzle::rule::{Form, KINDS, Kind, Parameter, Scope};

pub(super) fn all() -> Vec<Json> {
    KINDS.iter().sorted_by_key(|kind| family(kind)).map(|kind| tool(kind)).collect()
}

/// Gives the family's place in the menu, and its title.
fn family(kind: &Kind) -> (u8, &'static str) {
    match (kind.scope, kind.sign) {
        (Scope::Grid, _) => (5, "The whole grid"),
        (Scope::Enclosing, _) | (_, Sign::Trace) => (6, "Your own"),
        (_, Sign::Cage(..) | Sign::Shading | Sign::Groups(..)) => (0, "Cages and areas"),
        (_, Sign::Line(..) | Sign::Diagonals) => (1, "Lines"),
        (_, Sign::Mark(_)) => (2, "Between cells"),
        (_, Sign::Clue(_)) => (3, "Outside clues"),
        (_, Sign::Figure(_) | Sign::None) => (4, "In a cell"),
    }
}

fn tool(kind: &Kind) -> Json {
    let scope = match kind.scope {
        Scope::Grid => "grid",
        Scope::Enclosing => "enclosing",
        Scope::Pair => "pair",
        Scope::Cells(_) => "cells",
        Scope::Line(_) | Scope::List => "line",
        Scope::Sightline => "sightline",
        Scope::Diagonal => "diagonal",
    };
    let field = |(place, parameter): (usize, &Parameter)| {
        let label = if place == 0 && kind.meaning.contains('#') { ", N" } else { "" };
        let (entry, example) = entry(parameter.form);
        json!({"name": parameter.name, "label": format!("{}{label}", parameter.name), "entry": entry, "example": example})
    };
    json!({
        "type": kind.name,
        "title": kind.noun.replace(" of #", "").replace(" #", "").trim_start_matches("rule that ").trim_start_matches("rule of "),
        "family": family(kind).1,
        "meaning": kind.meaning.replace('#', "N"),
        "words": kind.words,
        "scope": scope,
        "isOrdered": matches!(kind.sign, Sign::Line(..) | Sign::Trace | Sign::Groups(..) | Sign::Mark(Mark::Chevron)),
        "fields": kind.parameters.iter().enumerate().map(field).collect_vec(),
    })
}

/// Says how the page reads an argument of this form from its field, and shows what to type there.
fn entry(form: Form) -> (&'static str, String) {
    match form {
        Form::From(_) => ("count", String::new()),
        Form::Signed => ("number", String::new()),
        Form::ValueSet | Form::Values => ("values", "1 2 3".to_owned()),
        Form::Numbers => ("numbers", "2 3".to_owned()),
        Form::Rows(width) => ("rows", format!("{}; {}", (1..=width).join(" "), (2..=width + 1).join(" "))),
        Form::Letters(letters) => ("text", letters.to_owned()),
        Form::Text => ("text", String::new()),
        Form::Name => ("text", "optional".to_owned()),
        Form::Rules => ("rules", String::new()),
    }
}
