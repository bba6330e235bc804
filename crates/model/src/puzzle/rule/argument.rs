//! What a rule takes besides its cells.

use itertools::Itertools;

use super::Rule;
use crate::puzzle::Shape;
use crate::words::listed;

/// The largest number that a rule takes. Sums of such numbers stay far from overflowing.
const LARGEST: i64 = u32::MAX as i64;
const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The name of the field in JSON.
    pub name: &'static str,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A whole number, from this one up.
    From(i64),
    /// A whole number of either sign.
    Signed,
    /// Values of the grid, in which neither order nor repeats count.
    ValueSet,
    /// Values of the grid, in which repeats count.
    Values,
    /// Whole numbers of either sign. The field may be left out if there are none.
    Numbers,
    /// Lists of so many whole numbers each.
    Rows(usize),
    /// Some of these letters, in which neither order, case nor repeats count.
    Letters(&'static str),
    Text,
    /// What the user calls the rule. The field may be left out.
    Name,
    Rules,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Number(i64),
    Numbers(Vec<i64>),
    Rows(Vec<Vec<i64>>),
    Text(String),
    Rules(Vec<Rule>),
}

impl Form {
    pub const fn called(self, name: &'static str) -> Parameter {
        Parameter { name, form: self }
    }

    /// Says what an argument of this form is, after "is not".
    pub(super) fn description(self) -> String {
        match self {
            Form::From(least) => format!("a whole number from {least}"),
            Form::Signed => "a whole number".to_owned(),
            Form::ValueSet | Form::Values => "a list of values".to_owned(),
            Form::Numbers => "a list of whole numbers".to_owned(),
            Form::Rows(width) => format!("a list of lists of {width} whole numbers"),
            Form::Letters(letters) => format!("some of the letters {letters}"),
            Form::Text => "text".to_owned(),
            Form::Name => format!("a line of at most {LONGEST_NAME} characters"),
            Form::Rules => "a list of rules".to_owned(),
        }
    }
}

impl Parameter {
    /// Gives the argument in its standard spelling, or says why it is not one for this parameter.
    pub(super) fn admit(self, argument: Argument, shape: &Shape) -> Result<Argument, String> {
        let is_small = |number: &i64| (-LARGEST..=LARGEST).contains(number);
        let fits = match (self.form, &argument) {
            (Form::From(least), Argument::Number(number)) => (least..=LARGEST).contains(number),
            (Form::Signed, Argument::Number(number)) => is_small(number),
            (Form::ValueSet | Form::Values, Argument::Numbers(numbers)) => {
                if let Some(number) =
                    numbers.iter().find(|number| !(1..=shape.size() as i64).contains(number))
                {
                    return Err(format!("{number} is not a value of the grid"));
                }
                let sorted = numbers.iter().copied().sorted();
                let is_set = self.form == Form::ValueSet;
                return Ok(Argument::Numbers(if is_set {
                    sorted.dedup().collect()
                } else {
                    sorted.collect()
                }));
            }
            (Form::Numbers, Argument::Numbers(numbers)) => numbers.iter().all(is_small),
            (Form::Rows(width), Argument::Rows(rows)) => {
                rows.iter().all(|row| row.len() == width && row.iter().all(is_small))
            }
            (Form::Letters(letters), Argument::Text(text)) => {
                let text = text.to_ascii_lowercase();
                if text.chars().all(|letter| letters.contains(letter)) {
                    return Ok(Argument::Text(letters.chars().filter(|&own| text.contains(own)).collect()));
                }
                false
            }
            (Form::Text, Argument::Text(_)) => true,
            (Form::Name, Argument::Text(name)) => *name == Argument::name(name),
            (Form::Rules, Argument::Rules(rules)) => match rules.iter().find(|rule| rule.kind.is_global()) {
                Some(global) => {
                    return Err(format!("it cannot enclose {}, a rule of the whole grid", global.kind.name));
                }
                None if rules.is_empty() => return Err("it encloses no rule".to_owned()),
                None => true,
            },
            _ => false,
        };
        if fits { Ok(argument) } else { Err(self.refusal(&argument.to_json(shape))) }
    }

    pub(super) fn refusal(self, json: &serde_json::Value) -> String {
        let shown: String = json.to_string().chars().take(LONGEST_NAME).collect();
        format!("`{}` is {shown}, which is not {}", self.name, self.form.description())
    }
}

impl Argument {
    /// Cuts a text down to what [`Form::Name`] takes.
    pub fn name(text: &str) -> String {
        text.chars().filter(|character| !character.is_control()).take(LONGEST_NAME).collect()
    }
}

/// An accessor gives nothing, or 0, for an argument that the rule's kind does not have.
impl Rule {
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    fn argument(&self, name: &str) -> Option<&Argument> {
        self.arguments.get(self.kind.parameters.iter().position(|own| own.name == name)?)
    }

    /// The first argument, where that is a number.
    pub fn number(&self) -> i64 {
        if let Some(&Argument::Number(number)) = self.arguments.first() { number } else { 0 }
    }

    pub fn numbers(&self, name: &str) -> &[i64] {
        if let Some(Argument::Numbers(numbers)) = self.argument(name) { numbers } else { &[] }
    }

    pub fn rows(&self, name: &str) -> &[Vec<i64>] {
        if let Some(Argument::Rows(rows)) = self.argument(name) { rows } else { &[] }
    }

    pub fn text(&self, name: &str) -> &str {
        if let Some(Argument::Text(text)) = self.argument(name) { text } else { "" }
    }

    pub fn enclosed(&self) -> &[Rule] {
        if let Some(Argument::Rules(rules)) = self.arguments.first() { rules } else { &[] }
    }

    /// What the user calls a rule of their own.
    pub fn own_name(&self) -> Option<&str> {
        Some(self.text("name")).filter(|name| !name.is_empty())
    }

    /// The first argument in words, as it stands for `#` in a declaration.
    pub fn first_argument(&self) -> String {
        match self.arguments.first() {
            Some(Argument::Number(number)) => number.to_string(),
            Some(Argument::Numbers(numbers)) => listed(numbers),
            Some(Argument::Text(text)) => Argument::name(text),
            _ => String::new(),
        }
    }
}
