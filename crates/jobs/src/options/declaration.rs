//! What a front end needs to know about an option.

use std::ffi::{OsStr, OsString};

use unica_model::Refusal;
use unica_model::refusal::named;

use super::{Settings, Value};

#[derive(Clone, Debug)]
pub struct Declaration {
    /// The name has underscores where the command line has hyphens.
    pub name: &'static str,
    pub help: &'static str,
    pub arity: Arity,
    pub default: Option<String>,
    /// The values that it takes, if they can be listed.
    pub choices: Vec<Choice>,
    pub value_name: Option<&'static str>,
    pub short: Option<char>,
    pub alias: Option<&'static str>,
    pub heading: Option<&'static str>,
    pub conflicts: &'static [&'static str],
    pub is_required: bool,
    pub is_positional: bool,
    pub is_common: bool,
    pub is_incidental: bool,
    pub is_local: bool,
    pub is_drawn: bool,
    pub is_advanced: bool,
    pub(super) check: fn(&OsStr) -> Result<(), Refusal>,
}

/// How many values an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Flag,
    One,
    /// Without a value, the option has the text `true`.
    ZeroOrOne,
    /// The values are separated by commas.
    List,
    /// The option is given once for each value, which may hold commas.
    Repeated,
}

impl Declaration {
    pub fn new(name: &'static str, help: &'static str) -> Declaration {
        Declaration {
            name: name.trim_start_matches("r#"),
            help: help.trim(),
            arity: Arity::One,
            default: None,
            choices: Vec::new(),
            value_name: None,
            short: None,
            alias: None,
            heading: None,
            conflicts: &[],
            is_required: false,
            is_positional: false,
            is_common: false,
            is_incidental: false,
            is_local: false,
            is_drawn: false,
            is_advanced: false,
            check: |_| Ok(()),
        }
    }

    /// Takes over the place in the help of the enclosing struct's field.
    pub fn within(self, group: &Declaration) -> Declaration {
        Declaration { heading: group.heading, is_advanced: group.is_advanced, ..self }
    }

    pub fn default(self, text: impl ToString) -> Declaration {
        Declaration { default: Some(text.to_string()), ..self }
    }

    /// Sets the word that stands for the value in the help.
    pub fn value(self, name: &'static str) -> Declaration {
        Declaration { value_name: Some(name), ..self }
    }

    pub fn short(self, letter: char) -> Declaration {
        Declaration { short: Some(letter), ..self }
    }

    /// Adds another name on the command line.
    pub fn alias(self, name: &'static str) -> Declaration {
        Declaration { alias: Some(name), ..self }
    }

    /// Sets the section of the help.
    pub fn heading(self, heading: &'static str) -> Declaration {
        Declaration { heading: Some(heading), ..self }
    }

    /// Names the options that cannot be given with this one.
    pub fn conflicts(self, conflicts: &'static [&'static str]) -> Declaration {
        Declaration { conflicts, ..self }
    }

    pub fn arity(self, arity: Arity) -> Declaration {
        Declaration { arity, ..self }
    }

    /// Demands at least one value of a list.
    pub fn required(self) -> Declaration {
        Declaration { is_required: true, ..self }
    }

    /// The command line takes the value without a name.
    pub fn positional(self) -> Declaration {
        Declaration { is_positional: true, ..self }
    }

    /// The command line takes the option for every command, and before the command too.
    pub fn common(self) -> Declaration {
        Declaration { is_common: true, ..self }
    }

    /// The option has no bearing on the output, so it may differ between shards and on resumption.
    pub fn incidental(self) -> Declaration {
        Declaration { is_incidental: true, ..self }
    }

    /// The option reads a file, starts a program or multiplies the output, so the page's server refuses it.
    pub fn local(self) -> Declaration {
        Declaration { is_local: true, ..self }
    }

    /// The command line draws a random number if none is given.
    pub fn drawn(self) -> Declaration {
        Declaration { is_drawn: true, ..self }
    }

    /// Few people need the option, so `-h` only names it.
    pub fn advanced(self) -> Declaration {
        Declaration { is_advanced: true, ..self }
    }

    pub(super) fn of<T: Value>(self) -> Declaration {
        Declaration { choices: T::choices(), check: |text| T::parse(text).map(drop), ..self }
    }

    /// The name as the command line writes it, as in `--node-limit`.
    pub fn flag(&self) -> String {
        format!("--{}", self.name.replace('_', "-"))
    }

    /// The texts that were given, or else the default.
    pub(super) fn texts(&self, settings: &Settings, is_list: bool) -> Vec<OsString> {
        let mut texts = settings.get(self.name).to_vec();
        if texts.is_empty() {
            texts.extend(self.default.as_ref().map(OsString::from));
        }
        let items = |text: &OsString| Vec::from_iter(text.to_string_lossy().split(',').map(OsString::from));
        if is_list { texts.iter().flat_map(items).collect() } else { texts }
    }

    /// Parses one text, and names this option and that text if it is refused.
    pub(super) fn parse<T>(
        &self,
        parse: fn(&OsStr) -> Result<T, Refusal>,
        text: &OsStr,
    ) -> Result<T, Refusal> {
        parse(text).map_err(|refusal| match refusal {
            Refusal::Usage(cause) => Refusal::bad_value(self.name, text.to_string_lossy(), cause),
            other => other,
        })
    }
}

/// One of the values that an option takes.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub name: &'static str,
    pub help: &'static str,
    pub aliases: &'static [&'static str],
}

impl Choice {
    pub const fn new(name: &'static str, help: &'static str) -> Choice {
        Choice { name, help: help.trim_ascii(), aliases: &[] }
    }

    pub const fn or(self, aliases: &'static [&'static str]) -> Choice {
        Choice { aliases, ..self }
    }

    /// Finds the place of the choice that has `text` as its name or as an alias.
    pub fn place(all: &[Choice], noun: &'static str, text: &OsStr) -> Result<usize, Refusal> {
        let text = text.to_string_lossy();
        match all.iter().position(|choice| choice.aliases.contains(&&*text)) {
            Some(place) => Ok(place),
            None => named(noun, &text, 0..all.len(), |&place| all[place].name),
        }
    }
}
