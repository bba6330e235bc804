//! Text for a newcomer: paragraphs, and commands that can be pasted.

use itertools::Itertools;
use unica_model::puzzle::{Puzzle, Record, Symbols, Value};
use unica_model::words::printable;

use crate::options::Reading;
use crate::run::{Context, Input};

const COLUMNS: usize = 80;

/// Breaks the text into lines. The later ones are indented as far as `lead` is long.
pub(crate) fn paragraph(lead: &str, text: &str) -> String {
    let margin = " ".repeat(lead.len());
    let options = textwrap::Options::new(COLUMNS).initial_indent(lead).subsequent_indent(&margin);
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false);
    textwrap::fill(&printable(text), options) + "\n"
}

/// Says how the values are written, if the input has other symbols.
pub(crate) fn note_on_symbols(record: &Record, puzzle: &Puzzle) -> String {
    let (symbols, standard) = (&record.details().symbols, puzzle.shape().values());
    if symbols.alphabet.is_none() && !(symbols.are_numbers && standard.len() > 9) {
        return String::new();
    }
    let own = standard.iter().map(|value| as_typed(value, symbols)).join(if symbols.are_numbers {
        " "
    } else {
        ""
    });
    paragraph("", &format!("The values are written here as {standard}, for your symbols {own}."))
}

/// Writes a value as an input with these symbols has it.
pub(crate) fn as_typed(value: Value, symbols: &Symbols) -> String {
    let own = symbols.alphabet.as_ref().and_then(|alphabet| alphabet.get(value.index()).copied());
    let symbol = own.unwrap_or(Value::symbol(Some(value)).into());
    match symbol.to_digit(36) {
        Some(number) if symbols.are_numbers => number.to_string(),
        _ => symbol.to_string(),
    }
}

/// The arguments with which another command reads the same input.
pub(crate) struct Restated {
    words: String,
    /// The symbols that these arguments have the values in.
    pub symbols: Symbols,
}

impl Restated {
    /// Restates an input that is this one puzzle. What came through a pipe is written out.
    pub fn puzzle(context: &Context, input: &Input, record: &Record, puzzle: &Puzzle) -> Restated {
        match typed_inputs(context, input) {
            Some(inputs) => Restated {
                words: inputs + &reading_options(context),
                symbols: record.details().symbols.clone(),
            },
            None => Restated { words: shell_words::join([puzzle.to_string()]), symbols: Symbols::STANDARD },
        }
    }

    /// Restates any input. What came through a pipe is called `FILE`.
    pub fn collection(context: &Context, input: &Input) -> Restated {
        let inputs = typed_inputs(context, input).unwrap_or_else(|| "FILE".to_owned());
        Restated { words: inputs + &reading_options(context), symbols: Symbols::STANDARD }
    }

    /// Writes what a command is for, and below that the command with this input and `more` arguments.
    pub fn suggest(&self, purpose: &str, command: &str, more: &[&str]) -> String {
        let line = format!("unica {command} {} {}", self.words, shell_words::join(more));
        format!("{purpose}:\n  {}\n", line.trim_end())
    }
}

/// Gives `None` if the inputs cannot be read again, or would not survive being pasted.
fn typed_inputs(context: &Context, input: &Input) -> Option<String> {
    input.length()?;
    let typed: Vec<&str> =
        context.settings.get("inputs").iter().map(|it| it.to_str()).collect::<Option<_>>()?;
    let is_plain = |text: &&str| !text.starts_with('-') && !text.contains(char::is_control);
    typed.iter().all(is_plain).then(|| shell_words::join(typed))
}

/// Gives the options that bear on what is read, each after a space.
fn reading_options(context: &Context) -> String {
    let quoted = |text: &str| shell_words::quote(&printable(text)).into_owned();
    Reading::spelled(&context.settings, quoted).iter().flat_map(|option| [" ", option]).collect()
}
