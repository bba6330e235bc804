//! Rules as a spec lists them.

use itertools::Itertools;
use serde_json::{Map, Value as Json, json};

use super::{Argument, Form, KINDS, Kind, Parameter, Rule, RuleList};
use crate::puzzle::Shape;
use crate::words::listed;

type Fields = Map<String, Json>;

/// Each error has the rule's place in its list, from 1.
#[derive(Debug, thiserror::Error)]
pub enum RuleError {
    #[error("rule {0} has no `type`")]
    NoType(usize),
    #[error("rule {0} has the unknown type {1:?}; there are {known}", known = listed(KINDS.iter().map(|kind| kind.name)))]
    UnknownType(usize, String),
    #[error("rule {number} ({kind}): {cause}")]
    Malformed { number: usize, kind: &'static str, cause: String },
}

pub(in crate::puzzle) fn read_rules<'a>(
    objects: impl IntoIterator<Item = &'a Fields>,
    shape: &Shape,
) -> Result<Vec<Rule>, RuleError> {
    let mut list = RuleList::default();
    for (number, fields) in (1..).zip(objects) {
        let name = fields.get("type").and_then(Json::as_str).ok_or(RuleError::NoType(number))?;
        let kind = Kind::named(name).ok_or_else(|| RuleError::UnknownType(number, name.to_owned()))?;
        let pushed = read_rule(kind, fields, shape).and_then(|rule| list.push(rule));
        pushed.map_err(|cause| RuleError::Malformed { number, kind: kind.name, cause })?;
    }
    Ok(list.rules)
}

fn read_rule(kind: &'static Kind, fields: &Fields, shape: &Shape) -> Result<Rule, String> {
    let is_known =
        |key: &str| ["type", "cells"].contains(&key) || kind.parameters.iter().any(|own| own.name == key);
    if let Some(key) = fields.keys().find(|key| !is_known(key)) {
        return Err(format!("it takes no field {key:?}"));
    }
    let cell = |name: &Json| {
        let cell = name.as_str().and_then(|name| shape.cell_named(name));
        cell.ok_or_else(|| format!("{name} is not a cell of the grid"))
    };
    let cells = match fields.get("cells") {
        Some(names) => names.as_array().ok_or("`cells` is not a list")?.iter().map(cell).try_collect()?,
        None if kind.scope.names_cells() => return Err("it has no `cells`".to_owned()),
        None => Vec::new(),
    };
    let arguments = kind.parameters.iter().map(|&own| read_argument(own, fields.get(own.name), shape));
    Rule::new(kind, cells, arguments.try_collect()?, shape)
}

fn read_argument(parameter: Parameter, json: Option<&Json>, shape: &Shape) -> Result<Argument, String> {
    let Some(json) = json else {
        return omitted(parameter.form).ok_or_else(|| format!("it has no `{}`", parameter.name));
    };
    let whole =
        |json: &Json| json.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64);
    let wholes = |json: &Json| json.as_array()?.iter().map(whole).collect::<Option<Vec<i64>>>();
    let argument = match parameter.form {
        Form::From(_) | Form::Signed => whole(json).map(Argument::Number),
        Form::ValueSet | Form::Values | Form::Numbers => wholes(json).map(Argument::Numbers),
        Form::Rows(_) => {
            json.as_array().and_then(|rows| rows.iter().map(wholes).collect()).map(Argument::Rows)
        }
        Form::Letters(_) | Form::Text | Form::Name => {
            json.as_str().map(|text| Argument::Text(text.to_owned()))
        }
        Form::Rules => {
            let objects = json.as_array().and_then(|rules| rules.iter().map(Json::as_object).collect());
            let rules = objects.map(|objects: Vec<&Fields>| read_rules(objects, shape));
            rules.transpose().map_err(|error| format!("its {error}"))?.map(Argument::Rules)
        }
    };
    argument.ok_or_else(|| parameter.refusal(json))
}

/// The argument that a missing field stands for, if the field may be missing.
fn omitted(form: Form) -> Option<Argument> {
    match form {
        Form::Numbers => Some(Argument::Numbers(Vec::new())),
        Form::Name => Some(Argument::Text(String::new())),
        _ => None,
    }
}

pub(in crate::puzzle) fn write_rule(rule: &Rule, shape: &Shape) -> Fields {
    let mut fields = Map::from_iter([("type".to_owned(), rule.kind.name.into())]);
    if rule.kind.scope.names_cells() {
        fields.insert("cells".to_owned(), rule.cells.iter().map(|&cell| shape.cell_name(cell)).collect());
    }
    for (parameter, argument) in rule.kind.parameters.iter().zip(&rule.arguments) {
        if omitted(parameter.form).as_ref() != Some(argument) {
            fields.insert(parameter.name.to_owned(), argument.to_json(shape));
        }
    }
    fields
}

impl Argument {
    pub(super) fn to_json(&self, shape: &Shape) -> Json {
        match self {
            Argument::Number(number) => json!(number),
            Argument::Numbers(numbers) => json!(numbers),
            Argument::Rows(rows) => json!(rows),
            Argument::Text(text) => json!(text),
            Argument::Rules(rules) => rules.iter().map(|rule| Json::from(write_rule(rule, shape))).collect(),
        }
    }
}
