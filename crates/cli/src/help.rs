//! The help that `-h` gives, which fits on one screen, and the commands in groups. Clap writes `--help`.

use std::ffi::OsString;

use anstyle::Style;
use clap::{Arg, Command};

const COLUMNS: usize = 80;
const MOST_LINES: usize = 40;
/// An option with more values than this leaves their list to `--help`.
const MOST_CHOICES: usize = 7;

const HEADING: Style = Style::new().bold().underline();
const NAME: Style = Style::new().bold();

const USAGE: &str = "\
unica GRID|FILE        says whether it is sound, and how hard it is
       unica COMMAND ...      `unica COMMAND -h` has the options

A GRID is its cells in reading order, with . or 0 for an empty one: all in one
argument, or a row in each.";

/// The first group is what most people want. A command that is not listed comes last, under "Other".
const GROUPS: &[(&str, &[&str])] = &[
    ("Start here", &["describe", "hint", "solve", "generate", "serve"]),
    ("Puzzles", &["check", "rate", "explain", "diagnose", "count", "enumerate", "minimise"]),
    ("Collections", &["audit", "convert", "canon", "shuffle", "stats"]),
    ("Proofs and SAT", &["prove", "verify", "expand", "encode", "decode"]),
    ("Research", &["hunt", "experiment", "redraw", "merge", "census", "design"]),
];

fn groups(program: &Command) -> Vec<(&'static str, Vec<&Command>)> {
    let members = |names: &[&str]| names.iter().filter_map(|name| program.find_subcommand(name)).collect();
    let mut all: Vec<_> = GROUPS.iter().map(|&(heading, names)| (heading, members(names))).collect();
    let is_listed = |command: &&Command| GROUPS.iter().any(|(_, names)| names.contains(&command.get_name()));
    all.push(("Other", program.get_subcommands().filter(|command| !is_listed(command)).collect()));
    all
}

/// Gives clap's template for `unica --help`.
pub fn template(program: &Command) -> String {
    let mut text = format!("{{about}}\n\n{HEADING}Usage:{HEADING:#} {USAGE}\n");
    for (heading, commands) in groups(program) {
        text += &section(heading, commands.into_iter().map(command_entry).collect());
    }
    text + &format!("\n{HEADING}Options:{HEADING:#}\n{{options}}{{after-help}}")
}

/// Gives the short help of the command that the `arguments` name. `program` must be built.
pub fn short(program: &Command, arguments: &[OsString]) -> String {
    let mut command = program;
    for word in arguments.iter().skip(1) {
        command = command.find_subcommand(word).unwrap_or(command);
    }
    if std::ptr::eq(command, program) { of_program(program) } else { of_command(command) }
}

fn of_program(program: &Command) -> String {
    let mut groups = groups(program).into_iter();
    let mut text = format!("{}\n{HEADING}Usage:{HEADING:#} {USAGE}\n", wrapped("", &about(program)));
    if let Some((heading, commands)) = groups.next() {
        text += &section(heading, commands.into_iter().map(command_entry).collect());
    }
    let names =
        |commands: Vec<&Command>| Vec::from_iter(commands.into_iter().map(Command::get_name)).join(", ");
    text +=
        &section("More commands", groups.map(|(heading, all)| (heading.to_owned(), names(all))).collect());
    text + "\n`unica --help` says what each command does.\n" + &examples(program)
}

/// Leaves out the options that are declared as advanced, and then the last of the others until the help fits.
fn of_command(command: &Command) -> String {
    let mut options: Vec<&Arg> = command.get_arguments().filter(|option| option.get_id() != "help").collect();
    options.sort_by_key(|option| (!option.is_positional(), option.is_global_set()));
    let mut shown = options.clone();
    shown.retain(|option| !option.is_hide_short_help_set());
    loop {
        let mut text = wrapped("", &about(command));
        text += &format!("\n{}\n", command.clone().render_usage().ansi());
        text += &section("Commands", command.get_subcommands().map(command_entry).collect());
        text += &section("Options", shown.iter().copied().map(option_entry).collect());
        let others = options.iter().filter(|option| !shown.contains(option)).filter_map(|own| own.get_long());
        let others = Vec::from_iter(others.map(|name| format!("--{name}"))).join(", ");
        text += &format!("\n{}", wrapped("", &format!("`--help` says more, and also has {others}.")));
        text += &examples(command);
        let can_go = |option: &&Arg| {
            !option.is_positional() && !option.is_required_set() && option.get_short().is_none()
        };
        match shown.iter().rposition(can_go) {
            Some(last) if height(&text) > MOST_LINES => _ = shown.remove(last),
            _ => return text,
        }
    }
}

/// Counts the lines that the text takes on the screen, which breaks a long example.
fn height(text: &str) -> usize {
    let plain = anstream::adapter::strip_str(text).to_string();
    plain.lines().map(|line| line.chars().count().div_ceil(COLUMNS).max(1)).sum()
}

fn about(command: &Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}

/// The examples end the details of every command. They are not wrapped, so that they can be pasted.
fn examples(command: &Command) -> String {
    let details = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines = details.rfind("Example").and_then(|start| details[start..].split_once('\n'));
    lines.map_or(String::new(), |(heading, lines)| format!("\n{HEADING}{heading}{HEADING:#}\n{lines}\n"))
}

fn command_entry(command: &Command) -> (String, String) {
    (command.get_name().to_owned(), about(command))
}

fn option_entry(option: &Arg) -> (String, String) {
    let letter = option.get_short().map(|letter| format!("-{letter}, ")).unwrap_or_default();
    let mut notes = Vec::from_iter(option.get_help().map(ToString::to_string));
    if option.get_action().takes_values() {
        let choices = option.get_possible_values();
        let choices = Vec::from_iter(choices.iter().map(|choice| choice.get_name()));
        if choices.len() > MOST_CHOICES {
            notes.push("[values: see --help]".to_owned());
        } else if !choices.is_empty() {
            notes.push(format!("[values: {}]", choices.join(", ")));
        }
        notes.extend(option.get_default_values().iter().map(|text| format!("[default: {}]", text.display())));
    }
    (format!("{letter}{option}"), notes.join(" ").trim().to_owned())
}

/// Writes names and their texts in two columns under a heading, or nothing if there are none.
fn section(heading: &str, entries: Vec<(String, String)>) -> String {
    let Some(width) = entries.iter().map(|(name, _)| name.len()).max() else { return String::new() };
    let mut text = format!("\n{HEADING}{heading}:{HEADING:#}\n");
    for (name, about) in entries {
        text += &wrapped(&format!("  {name:width$}  "), &about).replacen(
            &name,
            &format!("{NAME}{name}{NAME:#}"),
            1,
        );
    }
    text
}

fn wrapped(lead: &str, text: &str) -> String {
    let margin = " ".repeat(lead.len());
    let options = textwrap::Options::new(COLUMNS).initial_indent(lead).subsequent_indent(&margin);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) + "\n"
}
