//! The choice between a table and a job's other outputs.

use serde_json::Value as Json;
use unica_model::Refusal;
use unica_model::format::write::table::TableFormat;
use unica_model::format::write::text;
use unica_model::puzzle::{Grid, Puzzle, Spec};

use crate::options::{Choice, Declaration, Settings, Value};
use crate::run::Destination;

/// An output that is no table.
#[derive(Clone, Copy)]
pub struct Form {
    pub choice: Choice,
    /// An output with one of these extensions has this form.
    pub extensions: &'static [&'static str],
}

pub(crate) const LINES: Form =
    Form { choice: Choice::new("lines", "One grid a line, and nothing else").or(&["line"]), extensions: &[] };

/// Writes the givens or, where those do not say it all, JSON.
pub fn write_line(puzzle: &Puzzle, line: &mut Vec<u8>) {
    if text::line(puzzle, line).is_err() {
        line.extend(format!("{}\n", whole(puzzle, None)).bytes());
    }
}

/// Gives the spec of a puzzle, with a solution for which the output has no other place.
pub(crate) fn whole(puzzle: &Puzzle, solution: Option<&Grid>) -> Json {
    let mut json = Spec::of(puzzle).to_json();
    if let Some(solution) = solution {
        json["solution"] = solution.to_string().into();
    }
    json
}

impl Form {
    pub const fn new(name: &'static str, help: &'static str, extensions: &'static [&'static str]) -> Form {
        Form { choice: Choice::new(name, help), extensions }
    }

    /// Adds other names for `--format`.
    pub const fn or(self, aliases: &'static [&'static str]) -> Form {
        Form { choice: self.choice.or(aliases), ..self }
    }

    /// Declares the option `format`.
    pub fn declaration(forms: &[Form], help: &'static str) -> Declaration {
        let mut option = Declaration::new("format", help).alias("to");
        option.choices = forms.iter().map(|form| form.choice).collect();
        let is_free = |table: &Choice| forms.iter().all(|form| form.choice.name != table.name);
        option.choices.extend(TableFormat::choices().into_iter().filter(is_free));
        option
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Chosen {
    Table(TableFormat),
    /// The number is the form's place in its list.
    Form(usize),
}

impl Chosen {
    /// Decides by `--format`, or else by the output's extension, or else by whether columns are asked for.
    /// It gives `None` if none of these says anything.
    pub fn of(
        forms: &[Form],
        settings: &Settings,
        destination: &Destination,
    ) -> Result<Option<Chosen>, Refusal> {
        let wants_columns = !settings.get("columns").is_empty() || !settings.get("keep").is_empty();
        let (form, table) = match settings.get("format").last() {
            Some(name) => {
                let choices = Vec::from_iter(forms.iter().map(|form| form.choice));
                match Choice::place(&choices, "format", name) {
                    Ok(place) => (Some(place), TableFormat::parse(name).ok()),
                    Err(_) => (None, Some(TableFormat::parse(name)?)),
                }
            }
            None => {
                let extension = destination.extension().unwrap_or_default();
                let form = forms.iter().position(|form| form.extensions.contains(&&*extension));
                (form, destination.table_format().or_else(|refusal| form.map(|_| None).ok_or(refusal))?)
            }
        };
        match (form, table) {
            (Some(place), _) if !wants_columns => Ok(Some(Chosen::Form(place))),
            (_, Some(format)) => Ok(Some(Chosen::Table(format))),
            (Some(_), None) => Err(Refusal::usage("--columns and --keep apply only to tables")),
            (None, None) => Ok(wants_columns.then_some(Chosen::Table(TableFormat::Csv))),
        }
    }
}
