//! `unica GRID` and `unica FILE`, which stand for `unica describe` with the same arguments.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::ArgMatches;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use unica_jobs::describe;
use unica_jobs::run::{Source, looks_like_row};

/// Parses the arguments, and puts the command into them if they have an input in its place.
pub fn parse(program: &mut clap::Command, arguments: &mut Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    let mut error = match program.try_get_matches_from_mut(&*arguments) {
        Ok(matches) => return Ok(matches),
        Err(error) => error,
    };
    program.build();
    let word = first_word(program, arguments).filter(|word| program.find_subcommand(word).is_none());
    let Some(word) = word.filter(|_| error.use_stderr()) else { return Err(error) };
    let is_folder = Path::new(word).is_dir();
    if is_input(word) {
        arguments.insert(1, describe::COMMAND.name.into());
        return program.try_get_matches_from_mut(&*arguments);
    }
    if error.kind() == ErrorKind::InvalidSubcommand {
        let tip = if is_folder {
            "a folder is no input either; name the files in it"
        } else {
            "there is no file of that name either, and it is no grid"
        };
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    Err(error)
}

/// Finds the first argument after the program that is neither an option of `describe` nor the value of one.
fn first_word<'a>(program: &clap::Command, arguments: &'a [OsString]) -> Option<&'a OsString> {
    let describe = program.find_subcommand(describe::COMMAND.name)?;
    let mut words = arguments.iter().skip(1);
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        if text == "--" {
            return words.next();
        } else if text == "-" || !text.starts_with('-') {
            return Some(word);
        }
        let name = text.trim_start_matches('-');
        let option = describe.get_arguments().find(|option| option.get_long() == Some(name));
        if option.is_some_and(|option| option.get_action().takes_values()) {
            words.next();
        }
    }
    None
}

/// No command has a dot or a slash, so a word with one is a file even if it is missing.
fn is_input(word: &OsStr) -> bool {
    let (text, path) = (word.to_string_lossy(), Path::new(word));
    !matches!(Source::from_argument(word), Source::File(_))
        || path.exists() && !path.is_dir()
        || text.contains(['.', '/', '\\'])
        || looks_like_row(&text)
}
