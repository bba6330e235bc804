//! The options of a run as a front end gathers them.

use std::collections::BTreeMap;
use std::ffi::OsString;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;
use unica_model::Refusal;
use unica_model::refusal::named;

use super::{Arity, Declaration, Options};

/// The texts that were given for each option. In JSON it is an object with a list of strings for each.
#[derive(Clone, Debug, Default)]
pub struct Settings(BTreeMap<String, Vec<OsString>>);

impl Settings {
    pub fn set(&mut self, name: &str, texts: impl IntoIterator<Item = impl Into<OsString>>) {
        self.0.insert(name.replace('-', "_"), texts.into_iter().map(Into::into).collect());
    }

    pub fn with(mut self, name: &str, text: impl ToString) -> Settings {
        self.set(name, [text.to_string()]);
        self
    }

    pub fn without(mut self, name: &str) -> Settings {
        self.0.remove(name);
        self
    }

    pub fn get(&self, name: &str) -> &[OsString] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether the option was given, and is not a flag that was turned off.
    pub fn has(&self, name: &str) -> bool {
        self.get(name).iter().any(|text| text != "false")
    }

    pub fn read<O: Options>(&self) -> Result<O, Refusal> {
        O::read(&Declaration::new("", ""), self)
    }

    /// Refuses an option that is not declared, a value that does not parse, and options that conflict.
    pub fn check(&self, declarations: &[Declaration]) -> Result<(), Refusal> {
        for name in self.0.keys() {
            let option = named("option", name, declarations, |option| option.name)?;
            for text in option.texts(self, option.arity == Arity::List) {
                option.parse(option.check, &text)?;
            }
            let mut others = declarations.iter().filter(|other| option.conflicts.contains(&other.name));
            if let Some(other) = others.find(|other| self.has(name) && self.has(other.name)) {
                return Err(Refusal::Usage(format!(
                    "{} cannot be used with {}",
                    option.flag(),
                    other.flag()
                )));
            }
        }
        Ok(())
    }

    /// All that bears on the output: the defaults are filled in, and incidental options are left out.
    pub fn completed(&self, declarations: &[Declaration]) -> Settings {
        let mut complete = self.clone();
        for option in declarations {
            let texts = option.texts(self, option.arity == Arity::List);
            if option.is_incidental || texts.is_empty() {
                complete.0.remove(option.name);
            } else {
                complete.set(option.name, texts);
            }
        }
        complete
    }

    /// Each option as `name=a,b`. Two settings mean the same if these are equal.
    pub fn words(&self) -> Vec<String> {
        let joined = |texts: &[OsString]| texts.iter().map(|text| text.to_string_lossy()).join(",");
        self.0.iter().map(|(name, texts)| format!("{name}={}", joined(texts))).collect()
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let texts =
            |texts: &[OsString]| texts.iter().map(|text| text.to_string_lossy().into_owned()).collect_vec();
        serializer.collect_map(self.0.iter().map(|(name, given)| (name, texts(given))))
    }
}

/// A number or a flag may stand for its text, one value for a list of one, and `null` for none.
impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Settings, D::Error> {
        let text = |json: &Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned);
        let mut settings = Settings::default();
        for (name, json) in BTreeMap::<String, Json>::deserialize(deserializer)? {
            match &json {
                Json::Null => {}
                Json::Array(items) => settings.set(&name, items.iter().map(text)),
                one => settings.set(&name, [text(one)]),
            }
        }
        Ok(settings)
    }
}
