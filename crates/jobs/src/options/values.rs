//! The kinds of value that options have.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::net::IpAddr;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use unica_model::Refusal;
use unica_model::charset::Charset;
use unica_model::format::read::{Alphabet, Corner, InputFormat, Variant};
use unica_model::format::write::table::TableFormat;
use unica_model::puzzle::{BoxSize, Status};
use unica_solve::engine::bdd::Order;
use unica_solve::engine::{ENGINES, Listing, Strategy};
use unica_solve::logic::Level;
use unica_solve::logic::human::{Repertoire, Technique};
use unica_solve::logic::ser::Ser;
use unica_solve::program::Program;

use super::{Choice, Declaration};

/// A value that is given as text.
pub trait Value: Sized {
    /// Parses `text`. A [`Refusal::Usage`] is reported with the option's name and the text.
    fn parse(text: &OsStr) -> Result<Self, Refusal>;

    /// Lists the values, if they can be listed.
    fn choices() -> Vec<Choice> {
        Vec::new()
    }
}

/// Parses the value of the option with this name.
pub fn parse<T: Value>(option: &'static str, text: &str) -> Result<T, Refusal> {
    Declaration::new(option, "").parse(T::parse, text.as_ref())
}

/// Implements [`Value`] for types whose `FromStr` has an error that a user can read.
macro_rules! parsed {
    ($($kind:ty),*) => {$(
        impl Value for $kind {
            fn parse(text: &OsStr) -> Result<Self, Refusal> {
                text.to_string_lossy().parse().map_err(Refusal::usage)
            }
        }
    )*};
}
parsed!(String, IpAddr, BoxSize, Variant, Alphabet, Charset, Corner, Repertoire, Ser, Technique);

macro_rules! whole_numbers {
    ($($kind:ty),*) => {$(
        impl Value for $kind {
            fn parse(text: &OsStr) -> Result<Self, Refusal> {
                let bounds = || format!("give a whole number from {} to {}", Self::MIN, Self::MAX);
                text.to_string_lossy().parse().map_err(|_| Refusal::Usage(bounds()))
            }
        }
    )*};
}
whole_numbers!(u16, u32, u64, usize, NonZeroU64, NonZeroUsize);

/// Implements [`Value`] for types that have `ALL` and `name`. The noun is for messages.
macro_rules! chosen_by_name {
    ($($kind:ty: $noun:literal),*) => {$(
        impl $crate::options::Value for $kind {
            fn parse(text: &std::ffi::OsStr) -> Result<Self, unica_model::Refusal> {
                Ok(Self::ALL[$crate::options::Choice::place(&Self::choices(), $noun, text)?])
            }

            fn choices() -> Vec<$crate::options::Choice> {
                Self::ALL.map(|one| $crate::options::Choice::new(one.name(), "")).into()
            }
        }
    )*};
}
pub(crate) use chosen_by_name;
chosen_by_name!(Order: "order", Status: "status", Strategy: "strategy", Level: "level");

impl Value for OsString {
    fn parse(text: &OsStr) -> Result<OsString, Refusal> {
        Ok(text.to_owned())
    }
}

impl Value for PathBuf {
    fn parse(text: &OsStr) -> Result<PathBuf, Refusal> {
        if text.is_empty() { Err(Refusal::usage("the name is empty")) } else { Ok(text.into()) }
    }
}

impl Value for Duration {
    fn parse(text: &OsStr) -> Result<Duration, Refusal> {
        match text.to_string_lossy().parse() {
            Ok(seconds) if seconds > 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            _ => Err(Refusal::usage("give a number of seconds above 0, such as 2.5")),
        }
    }
}

impl Value for Program {
    fn parse(text: &OsStr) -> Result<Program, Refusal> {
        let text = text.to_str().ok_or_else(|| Refusal::usage("the command is not Unicode"))?;
        Program::from_line(text).map_err(Refusal::Usage)
    }
}

impl Value for Listing {
    fn parse(text: &OsStr) -> Result<Listing, Refusal> {
        Ok(ENGINES[Choice::place(&Self::choices(), "engine", text)?])
    }

    fn choices() -> Vec<Choice> {
        ENGINES.map(|engine| Choice::new(engine.name, engine.summary).or(engine.aliases)).into()
    }
}

impl Value for InputFormat {
    fn parse(text: &OsStr) -> Result<InputFormat, Refusal> {
        Ok(InputFormat::ALL[Choice::place(&Self::choices(), "format", text)?])
    }

    fn choices() -> Vec<Choice> {
        let aliases = |format| -> &[&str] {
            match format {
                InputFormat::Iss => &[],
                InputFormat::Text => &["line", "lines", "grid", "drawn", "sdk", "sdm", "ss"],
                InputFormat::Json => &["jsonl"],
                InputFormat::Dimacs => &["cnf"],
                InputFormat::OpenSudoku => &["xml"],
                InputFormat::Workbook => &["xlsx", "ods"],
                InputFormat::Sdx | InputFormat::Csv | InputFormat::Tsv => &[],
            }
        };
        InputFormat::ALL.map(|format| Choice::new(format.name(), "").or(aliases(format))).into()
    }
}

impl Value for TableFormat {
    fn parse(text: &OsStr) -> Result<TableFormat, Refusal> {
        let place = Choice::place(&Self::choices(), "format", text)?;
        Ok([TableFormat::Csv, TableFormat::Tsv, TableFormat::JsonLines, TableFormat::Xlsx][place])
    }

    fn choices() -> Vec<Choice> {
        vec![
            Choice::new("csv", ""),
            Choice::new("tsv", ""),
            Choice::new("jsonl", "").or(&["ndjson"]),
            Choice::new("xlsx", ""),
        ]
    }
}

impl Value for RangeInclusive<usize> {
    fn parse(text: &OsStr) -> Result<Self, Refusal> {
        range(&text.to_string_lossy(), 0, usize::MAX)
    }
}

impl Value for RangeInclusive<Ser> {
    fn parse(text: &OsStr) -> Result<Self, Refusal> {
        range(&text.to_string_lossy(), Ser(0), Ser::STUCK)
    }
}

/// Parses `LOW..HIGH` or one number. Both ends count, and either may be left out.
fn range<T: FromStr<Err: Display> + Ord + Copy>(
    text: &str,
    least: T,
    most: T,
) -> Result<RangeInclusive<T>, Refusal> {
    let (low, high) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    let end = |end: &str, default| match end.trim() {
        "" if !text.trim().is_empty() => Ok(default),
        end => end.parse().map_err(|error| Refusal::Usage(format!("{error}; write a range as LOW..HIGH"))),
    };
    let range = end(low, least)?..=end(high, most)?;
    if range.is_empty() { Err(Refusal::usage("the lower end comes first")) } else { Ok(range) }
}
